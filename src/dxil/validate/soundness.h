#pragma once

#include "dxil/module/shader.h"
#include "dxil/validate/validate.h"

namespace dxilc::validate {

/// Checks only what a reader of one entry point relies on: its properties and signatures and, in the given functions,
/// LLVM's rules, reducible flow and the prototypes of operations. A library that is only fit for linking passes too.
Report checkSoundness(const dxil::Module& module, const dxil::Shader& shader, u32 entryPoint,
                      std::span<const dxil::ValueId> functions);

} // namespace dxilc::validate
