#pragma once

#include "support/hlsl.h"

/// As support/hlsl.h, for SPIR-V. Its tools are optional: spirv-val on the PATH, and lavapipe.
namespace dxilc::test {

/// Whether both are there. Where DXILC_REQUIRE_VULKAN is set, it throws if not.
bool hasVulkanTools();

/// Throws std::runtime_error unless spirv-val accepts the module, by the rules that the flags promise to keep.
void validateSpirv(std::span<const u8> module, std::string_view flags);
/// The module, which spirv-val has accepted if it is installed.
std::vector<u8> compileSpirv(std::string_view source, std::string_view flags = {});

/// As `runWords`, but for the last words that are zero, which are left out.
Uints runOnVulkan(std::string_view source, const RunOptions& options = {});

} // namespace dxilc::test
