#pragma once

#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ops/ops.h"

// What a module's code needs of a device. Validators insist on their own answers, so the faults of each version
// are kept.

namespace dxilc::container {

/// The shader flags that a validator compares. The others record options.
inline constexpr u64 checkedFlags = [] {
  using enum dxil::ShaderFlag;
  u64 mask = lowBits(static_cast<u32>(RequiresGroup) + 1);
  for (const dxil::ShaderFlag flag : {DisableOptimizations, DisableMathRefactoring, ForceEarlyDepthStencil,
                                      AllResourcesBound, Level9ComparisonFiltering, Rovs, NativeLowPrecision, Reserved})
    mask &= ~maskOf(flag);
  return mask;
}();

/// What `shader.flags` should be. Options are taken from it, and so is whether resources may alias.
u64 computeShaderFlags(const dxil::Module& module, const dxil::Shader& shader);

/// Shader flags as the D3D_SHADER_FEATURE bits of SFI0 and RDAT.
u64 featureBitsOf(u64 shaderFlags);

struct FunctionNeeds {
  u64 flags = 0;
  Version shaderModel{6, 0};
  /// Where it may run.
  ops::StageSet stages = 0xffff;
};

/// For each function of a library, with all that it calls.
std::vector<FunctionNeeds> needsOfFunctions(const dxil::Module& module, const dxil::Shader& shader);

/// The bytes of all groupshared variables.
u32 groupSharedBytes(const dxil::Module& module);

} // namespace dxilc::container
