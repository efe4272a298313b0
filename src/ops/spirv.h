// SPIR-V's numbers: Khronos's headers, and what is newer than the oldest release of them that the build accepts.
#pragma once

#include <string_view>

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

#include "ops/operands.h"

namespace dxilc::ops {

inline constexpr auto opQuadAll = static_cast<spv::Op>(5110);
inline constexpr auto opQuadAny = static_cast<spv::Op>(5111);
inline constexpr auto quadControlCapability = static_cast<spv::Capability>(5087);
inline constexpr auto maximallyReconvergesMode = static_cast<spv::ExecutionMode>(6023);
inline constexpr auto requireFullQuadsMode = static_cast<spv::ExecutionMode>(5089);

inline constexpr std::string_view glslInstructions = "GLSL.std.450";

/// What HLSL calls the device. Under Vulkan's memory model, the Device scope would need a feature of its own.
constexpr spv::Scope deviceScope(bool usesVulkanMemoryModel) {
  return usesVulkanMemoryModel ? spv::Scope::QueueFamily : spv::Scope::Device;
}

/// Whether an instruction that is no branch ends its block.
constexpr bool endsBlock(spv::Op op) {
  using enum spv::Op;
  return op == OpKill || op == OpTerminateInvocation || op == OpIgnoreIntersectionKHR || op == OpTerminateRayKHR ||
         op == OpEmitMeshTasksEXT || op == OpUnreachable;
}

constexpr spv::Op atomicOpcodeOf(AtomicOp op) {
  using enum spv::Op;
  constexpr std::array opcodes{OpAtomicIAdd, OpAtomicAnd,  OpAtomicOr,   OpAtomicXor,     OpAtomicSMin,
                               OpAtomicSMax, OpAtomicUMin, OpAtomicUMax, OpAtomicExchange};
  return opcodes[static_cast<u32>(op)];
}

} // namespace dxilc::ops
