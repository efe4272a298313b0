#pragma once

#include "base/diagnostics.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ir/module.h"

namespace dxilc::dxil_import {

class Lines;

/// Another module with the same resources, which has their names and annotations, as that of a STAT part does.
struct Reflection {
  const dxil::Module* module = nullptr;
  const dxil::Shader* shader = nullptr;
};

/// Reads one of `shader.entryPoints` into `module`, which is empty but for its target. The source is a finished shader,
/// or a library of any compiler: every call is then expanded in place, and all of llvm.global_ctors run first. An entry
/// point has already run those of the library that it was compiled in, so the caller must take them off the list.
///
/// With `lines`, the instructions keep their places in the source, and its local variables are described.
///
/// A finished shader keeps all of its resources. The root signature is the entry point's, or else the shader's.
///
/// Needs: `shader` is the decoded metadata of `source`, with reflection if there is any and `reflection` is not given.
/// All outlive `module`. Nothing need be valid. Throws CompileAborted after an error.
void importShader(const dxil::Module& source, const dxil::Shader& shader, u32 entryPoint, ir::Module& module,
                  Diagnostics& diagnostics, Reflection reflection = {}, Lines* lines = nullptr);

} // namespace dxilc::dxil_import
