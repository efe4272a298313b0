#pragma once

#include "run/exec/resource.h"

/// Runs SPIR-V on a Vulkan driver for the CPU, which is lavapipe.
namespace dxilc::test::vulkan {

/// The options under which `dispatch` can tell a binding's register.
constexpr std::string_view shiftedRegisters = "-fspv-target-env=vulkan1.3 -fvk-t-shift 1000 all -fvk-u-shift 2000 all "
                                              "-fvk-b-shift 3000 all -fvk-s-shift 4000 all";

bool hasDevice();

/// Runs a compute shader in waves of four. Throws std::runtime_error.
void dispatch(std::span<const u8> module, exec::Bindings& bindings, std::array<u32, 3> groupCount);

} // namespace dxilc::test::vulkan
