#pragma once

#include "dxil/container/root_signature.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"

namespace dxilc::exec {

/// What the executor needs of a DXIL container.
struct Shader {
  /// Throws Error unless the container holds a compute, vertex or pixel shader. It does not validate the shader.
  /// A `debugProgram`, which is an ILDB part, takes the place of its DXIL part.
  explicit Shader(std::span<const u8> file, const container::Part* debugProgram = nullptr);

  const dxil::EntryPoint& entry() const { return metadata.entryPoints.front(); }

  /// Of the bitcode.
  u64 digest = 0;
  dxil::Module module;
  dxil::Shader metadata;
  std::optional<container::RootSignature> rootSignature;
};

} // namespace dxilc::exec
