#pragma once

#include "dxil/module/module.h"
#include "dxil/module/shader.h"

namespace dxilc::emit {

/// The statistics that reflection gives in D3D12_SHADER_DESC.
std::vector<dxil::Counter> countInstructions(const dxil::Module& module);

} // namespace dxilc::emit
