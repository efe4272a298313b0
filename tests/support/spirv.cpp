#include "support/spirv.h"

#include "base/format.h"
#include "host/driver/compile.h"
#include "vulkan-device/dispatch.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

namespace dxilc::test {
namespace {

bool hasValidator() {
  static const bool isFound = std::system("spirv-val --version >/dev/null 2>&1") == 0;
  return isFound;
}

std::string rulesOf(std::string_view flags) {
  const auto has = [&](std::string_view text) { return flags.find(text) != std::string_view::npos; };
  std::string_view target = has("spirv1.4") ? "vulkan1.1spv1.4" : "vulkan1.0";
  for (const std::string_view later : {"vulkan1.1", "vulkan1.2", "vulkan1.3"})
    if (has(later) && !has("spirv1.4"))
      target = later;
  const bool isScalar = has("-fvk-use-dx-layout") || has("-fvk-use-scalar-layout");
  return fmt::format("--target-env {} {}", target,
                     isScalar                    ? "--scalar-block-layout"
                     : has("-fvk-use-gl-layout") ? ""
                                                 : "--relax-block-layout");
}

Uints runModule(std::span<const u8> module, const RunOptions& options) {
  constexpr size_t outputSize = 65536;
  exec::Resource input{.bytes = std::vector<u8>(std::max<size_t>(options.input.size() * 4, 16))},
      output{.bytes = std::vector<u8>(outputSize)};
  for (size_t i = 0; i < options.input.size(); ++i)
    input.write(i * 4, exec::Scalar::I32, options.input[i].bits, false);
  exec::FixedBindings bindings;
  bindings.bind({exec::Table::ShaderResource}, input);
  bindings.bind({exec::Table::ConstantBuffer}, input);
  bindings.bind({exec::Table::UnorderedAccess}, output);
  vulkan::dispatch(module, bindings, options.groups);

  Uints words(output.bytes.size() / 4);
  std::memcpy(words.data(), output.bytes.data(), output.bytes.size());
  while (!words.empty() && words.back() == 0)
    words.pop_back();
  return words;
}

} // namespace

bool hasVulkanTools() {
  const bool hasBoth = hasValidator() && vulkan::hasDevice();
  if (!hasBoth && std::getenv("DXILC_REQUIRE_VULKAN"))
    throw std::runtime_error("spirv-val or lavapipe is missing");
  return hasBoth;
}

void validateSpirv(std::span<const u8> module, std::string_view flags) {
  if (!hasValidator())
    return;
  FILE* const validator = popen(fmt::format("spirv-val {} -", rulesOf(flags)).c_str(), "w");
  if (!validator)
    throw std::runtime_error("cannot start spirv-val");
  std::fwrite(module.data(), 1, module.size(), validator);
  if (pclose(validator) != 0)
    throw std::runtime_error(fmt::format("spirv-val rejects the module, with flags '{}'", flags));
}

std::vector<u8> compileSpirv(std::string_view source, std::string_view flags) {
  driver::Result result = runCompiler(source, fmt::format("-spirv {}", flags));
  if (!result.succeeded)
    throw std::runtime_error(fmt::format("with flags '{}':\n{}", flags, result.diagnostics));
  validateSpirv(result.container, flags);
  return std::move(result.container);
}

Uints runOnVulkan(std::string_view source, const RunOptions& options) {
  const std::string flags = fmt::format("{} {}", vulkan::shiftedRegisters, options.flags);
  Uints words = runModule(compileSpirv(source, flags), options);
  if (words != runModule(compileSpirv(source, flags + " -Od"), options))
    throw std::runtime_error("the words differ with -Od");
  return words;
}

} // namespace dxilc::test
