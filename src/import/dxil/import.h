#pragma once

#include "base/diagnostics.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ir/module.h"

namespace dxilc::dxil_import {

/// Reads one of `shader.entryPoints` into `module`, which is empty but for its target. The source is a finished shader,
/// or a library of any compiler: its global constructors then run first, and every call is expanded in place.
///
/// Needs: `shader` is the decoded metadata of `source`, with reflection if there is any. Both outlive `module`.
/// Throws CompileAborted after an error.
void importShader(const dxil::Module& source, const dxil::Shader& shader, u32 entryPoint, ir::Module& module,
                  Diagnostics& diagnostics);

} // namespace dxilc::dxil_import
