#include "host/driver/vulkan_options.h"

#include "base/text.h"

namespace dxilc::driver {
namespace {

void rejectWhatSpirvLacks(const OptionDraft& o) {
  const std::pair<bool, std::string_view> lacks[] = {{o.usesDescriptorHeap, "-fspv-use-descriptor-heap"},
                                                     {o.isRootSignatureTarget, "a root signature's profile"},
                                                     {o.debug.slim, "-Zs"},
                                                     {o.debug.putsPdbInPrivate, "-Qpdb_in_private"},
                                                     {!o.outputs.pdb.empty(), "-Fd"},
                                                     {!o.outputs.reflection.empty(), "-Fre"},
                                                     {!o.outputs.reflectionJson.empty(), "-Fre-json"},
                                                     {o.showsStatistics, "-stats"},
                                                     {!o.outputs.rootSignature.empty(), "-Frs"},
                                                     {!o.outputs.shaderHash.empty(), "-Fsh"},
                                                     {!o.outputs.privateData.empty(), "-getprivate"},
                                                     {!o.edits.privateData.empty(), "-setprivate"},
                                                     {!o.edits.rootSignature.empty(), "-setrootsignature"},
                                                     {!o.edits.checkedRootSignature.empty(), "-verifyrootsignature"},
                                                     {o.edits.extractsRootSignature, "-extractrootsignature"},
                                                     {!o.exports.empty(), "-exports"}};
  for (const auto& [isGiven, option] : lacks)
    if (isGiven)
      throw OptionError{fmt::format("{} is not supported with -spirv", option)};
  if (o.layoutChoices > 1)
    throw OptionError{"only one of -fvk-use-gl-layout, -fvk-use-dx-layout and -fvk-use-scalar-layout can be used"};
  if (!o.vulkan.shifts.empty() && !o.vulkan.registers.empty())
    throw OptionError{"-fvk-bind-register cannot be used together with a shift"};
}

} // namespace

bool setTargetEnvironment(OptionDraft& o, std::string_view value) {
  constexpr std::pair<std::string_view, u8> minors[] = {{"vulkan1.0", 0}, {"vulkan1.1", 3},    {"vulkan1.1spirv1.4", 4},
                                                        {"vulkan1.2", 5}, {"universal1.5", 5}, {"vulkan1.3", 6}};
  const auto* found = std::ranges::find(minors, value, &std::pair<std::string_view, u8>::first);
  if (found != std::end(minors))
    o.spirvVersion.minor = found->second;
  return found != std::end(minors);
}

bool setSpirvDebug(OptionDraft& o, std::string_view value) {
  spirv::DebugOptions& debug = o.spirvDebug;
  const bool isRich = isAmong(value, "vulkan vulkan-with-source rich rich-with-source");
  o.debug.full = o.choosesSpirvDebug = true;
  debug.isNonSemantic |= isRich;
  debug.givesLines |= isRich || value == "line";
  debug.holdsSources |= value.ends_with("source") || value == "line";
  debug.namesFiles |= value != "tool";
  if (value == "tool" || isRich)
    debug.tool = fmt::format("dxilc {}", versionText());
  return isRich || isAmong(value, "file source line tool");
}

bool setIdLimit(OptionDraft& o, std::string_view value) {
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), o.vulkan.idLimit, 16);
  return error == std::errc{} && end == value.data() + value.size();
}

bool setLocationOrder(OptionDraft& o, std::string_view value) {
  o.vulkan.sortsLocationsByName = value == "alpha";
  return value == "alpha" || value == "decl";
}

bool bindRegister(OptionDraft& o, std::string_view set) {
  const std::string_view name = o.earlierValues[0];
  ops::BoundRegister& bound = o.vulkan.registers.emplace_back(ops::BoundRegister{name.empty() ? '\0' : name[0]});
  return name.find_first_of("btus") == 0 && parseDecimal(name.substr(1), bound.number) &&
         parseDecimal(o.earlierValues[1], bound.space) && parseDecimal(o.earlierValues[2], bound.slot.binding) &&
         parseDecimal(set, bound.slot.set);
}

void settleVulkan(OptionDraft& options) {
  rejectWhatSpirvLacks(options);
  options.source.target.spirv = options.spirvVersion;
  ops::VulkanOptions& vulkan = options.vulkan;
  vulkan.defaultSet = options.emit.autoBindingSpace.value_or(0);
  vulkan.packsLocations = options.emit.packOptimized;
  vulkan.preservesSpecialFloats = options.emit.strictFloats;
  if (options.emit.denormals.value_or(emit::Denormals::Any) != emit::Denormals::Any)
    vulkan.preservesDenormals = options.emit.denormals == emit::Denormals::Preserve;
  if (options.debug.full && !options.choosesSpirvDebug)
    for (const std::string_view part : {"line", "tool"})
      setSpirvDebug(options, part);
  // What is left of it is for containers.
  options.debug = {};
}

} // namespace dxilc::driver
