#include "base/text.h"
#include "host/driver/option_table.h"
#include "host/driver/text_outputs.h"
#include "host/driver/vulkan_options.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace dxilc::driver {
namespace {

template <class... Args> [[noreturn]] void reject(fmt::format_string<Args...> pattern, Args&&... args) {
  throw OptionError{fmt::format(pattern, std::forward<Args>(args)...)};
}

/// An option with its value. One with no spec is an input file, or an option that is not known.
struct ParsedArgument {
  std::string_view text;
  const OptionSpec* spec = nullptr;
  std::string_view value;
  /// The values before that, of an option that takes several.
  std::span<const std::string> earlierValues;

  bool isUnknownOption() const { return !spec && text.size() > 1 && text[0] == '-'; }
  bool isInput() const { return !spec && !isUnknownOption(); }
};

bool startsWithName(std::string_view text, std::string_view name) {
  const auto isSame = [](char wanted, char c) { return wanted == (c == '_' ? '-' : c); };
  return text.size() >= name.size() && std::equal(name.begin(), name.end(), text.begin(), isSame);
}

bool matches(const OptionSpec& spec, std::string_view text, bool hasSlash) {
  if (!startsWithName(text, spec.name))
    return false;
  const std::string_view rest = text.substr(spec.name.size());
  if (spec.value.empty())
    return rest.empty();
  if (spec.value.starts_with('='))
    return rest.starts_with('=');
  // `/include/a.hlsl` is a path.
  return !hasSlash || spec.name.size() <= 2 || !rest.starts_with('/');
}

/// The option with the longest name that fits, and what is joined to it.
ParsedArgument matchOption(std::string_view argument) {
  ParsedArgument parsed{argument};
  if (argument.size() < 2 || (argument[0] != '-' && argument[0] != '/'))
    return parsed;
  const std::string_view text = argument.substr(argument.starts_with("--") ? 2 : 1);
  for (const OptionSpec& spec : optionTable())
    if (matches(spec, text, argument[0] == '/') && (!parsed.spec || spec.name.size() > parsed.spec->name.size()))
      parsed.spec = &spec;
  if (parsed.spec)
    parsed.value = text.substr(parsed.spec->name.size());
  return parsed;
}

std::vector<ParsedArgument> matchOptions(std::span<const std::string> arguments) {
  std::vector<ParsedArgument> all;
  for (size_t at = 0; at < arguments.size(); ++at) {
    if (arguments[at].empty())
      continue;
    ParsedArgument& parsed = all.emplace_back(matchOption(arguments[at]));
    if (!parsed.spec)
      continue;
    const std::string_view form = parsed.spec->value;
    if (parsed.value.empty() && form.starts_with('<')) {
      const size_t count = std::ranges::count(form, '<');
      at += count;
      if (at >= arguments.size())
        reject("option '{}' needs a value: {}", parsed.text, form);
      parsed.value = arguments[at];
      parsed.earlierValues = arguments.subspan(at + 1 - count, count - 1);
    } else if (parsed.value.starts_with('=')) {
      parsed.value.remove_prefix(1);
    } else if (form.starts_with('<')) {
      // Callers of DXC's library pass "-HV 2021" as one argument.
      parsed.value.remove_prefix(std::min(parsed.value.find_first_not_of(' '), parsed.value.size()));
    }
  }
  return all;
}

/// `/Data/a.hlsl` reads as -D, but is the input if nothing else is.
void recoverAbsoluteInput(std::vector<ParsedArgument>& all) {
  if (std::ranges::any_of(all, &ParsedArgument::isInput))
    return;
  const auto path = std::find_if(all.rbegin(), all.rend(), [](const ParsedArgument& parsed) {
    return parsed.text.starts_with('/') && parsed.text.find_first_of("/.", 1) != std::string_view::npos;
  });
  if (path != all.rend())
    path->spec = nullptr;
}

void applyArgument(OptionDraft& options, const ParsedArgument& parsed, std::vector<std::string_view>& inputs) {
  if (parsed.isUnknownOption())
    return;
  options.earlierValues = parsed.earlierValues;
  if (parsed.isInput())
    inputs.push_back(parsed.text);
  else if (!parsed.spec->apply)
    reject("option '{}' is not supported", parsed.text);
  else if (parsed.earlierValues.size() + 1 < static_cast<size_t>(std::ranges::count(parsed.spec->value, '<')))
    reject("option '{}' needs a value: {}", parsed.text, parsed.spec->value);
  else if (!parsed.spec->apply(options, parsed.value))
    reject("invalid value '{}{}{}' for -{}. {}", fmt::join(parsed.earlierValues, " "),
           parsed.earlierValues.empty() ? "" : " ", parsed.value, parsed.spec->name, parsed.spec->help);
}

/// Only the first value goes with the option's name.
void recordValues(std::vector<container::Argument>& recorded, std::string name, const ParsedArgument& parsed) {
  for (const std::string& value : parsed.earlierValues)
    recorded.push_back({std::exchange(name, {}), value});
  recorded.push_back({std::move(name), std::string(parsed.value)});
}

/// Keeps the user's spelling, since DXC's tools read these, and DXC does not take every spelling that dxilc does.
void recordOption(std::vector<container::Argument>& recorded, const ParsedArgument& parsed) {
  const std::string_view text = parsed.text.substr(parsed.text.starts_with("--") ? 2 : 1);
  if (!parsed.spec || !parsed.spec->value.starts_with('<'))
    recorded.push_back({std::string(text)});
  else if (!parsed.value.empty())
    recordValues(recorded, std::string(text.substr(0, parsed.spec->name.size())), parsed);
}

std::vector<container::Argument> recordOf(const OptionDraft& options, std::span<const ParsedArgument> all) {
  // The code does not depend on these, and DXC's library, which recompiles from the record, refuses them.
  constexpr std::string_view unrecorded =
      "Fc Fh Vn Fre-json stats getprivate verifyrootsignature extractrootsignature "
      "nologo Cc Ni No Lx v verbose disable-exception-handling fshow-source-location "
      "fspell-checking ffile-prefix-map";
  std::vector<container::Argument> recorded;
  if (!options.entryPoint.empty())
    recorded.push_back({"E", options.entryPoint});
  recorded.push_back({"T", options.profile});
  for (const ParsedArgument& parsed : all)
    if (parsed.spec && !isAmong(parsed.spec->name, "E T") && !isAmong(parsed.spec->name, unrecorded))
      recordOption(recorded, parsed);
  for (container::Argument& argument : recorded)
    if (argument.name != "E" && argument.name != "T" && argument.name != "D")
      argument.value = options.storedPaths.apply(argument.value);
  return recorded;
}

void settleInput(OptionDraft& options, std::vector<std::string_view> inputs) {
  // FXC's and older DXC's form is `-P out.i in.hlsl`.
  if (options.action == Action::Preprocess && inputs.size() == 2 && options.outputs.preprocessed.empty() &&
      options.preprocessPosition < 2) {
    options.outputs.preprocessed = inputs[options.preprocessPosition];
    inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(options.preprocessPosition));
  }
  if (inputs.empty())
    reject("no input file; see --help");
  // Build scripts that pass stray words rely on DXC taking the last.
  options.input = inputs.back();
}

constexpr u8 newestShaderModel = previewShaderModel.minor;

/// Build scripts that were written for FXC name shader models 4.0 to 5.1.
void raiseOldProfile(OptionDraft& options) {
  const std::string_view profile = options.profile, prefix = profile.substr(0, profile.find('_'));
  const std::string_view model = profile.substr(prefix.size());
  if (stageOfProfilePrefix(prefix).value_or(Stage::Invalid) > Stage::Compute ||
      (model != "_4_0" && model != "_4_1" && model != "_5_0" && model != "_5_1"))
    return;
  options.emit.reserveUnusedRegisters |= model != "_5_1";
  options.profile = fmt::format("{}_6_0", prefix);
  options.raisedProfile = true;
}

void settleProfile(OptionDraft& options) {
  raiseOldProfile(options);
  const std::string_view profile = options.profile;
  if (profile == "rootsig_1_0" || profile == "rootsig_1_1") {
    options.isRootSignatureTarget = true;
    options.emit.rootSignatureVersion = {1, static_cast<u8>(profile.back() - '0')};
    return;
  }
  const size_t split = profile.find('_');
  const std::optional<Stage> stage = stageOfProfilePrefix(profile.substr(0, split));
  std::optional<Version> model = parseVersion(profile.substr(split + 1), '_');
  if (stage && model && model->atLeast(6, newestShaderModel + 1))
    reject("profile '{}' is not supported: the newest shader model is 6.{}", profile, newestShaderModel);
  if (profile == "lib_6_x")
    model = {6, offlineMinorVersion};
  const u8 oldest = stage == Stage::Mesh || stage == Stage::Amplification ? 5 : stage == Stage::Library ? 1 : 0;
  if (!stage || !model || !model->atLeast(6, oldest))
    reject("invalid profile '{}': expected vs, ps, gs, hs, ds, cs, ms, as or lib, with a shader model from _6_{} on",
           profile, oldest);
  options.source.target.stage = *stage;
  options.source.target.shaderModel = *model;
}

void settleValidator(OptionDraft& options) {
  Target& target = options.source.target;
  const u8 model = target.shaderModel.minor;
  const bool hasNoValidator = target.stage == Stage::Library && (model < 3 || model == offlineMinorVersion);
  if (hasNoValidator && model < 3 && options.validate)
    reject("profile '{}' cannot be validated, and needs -Vd", options.profile);
  const Version usual{1, std::max(target.validator.minor, model)};
  target.validator = options.validator.value_or(hasNoValidator ? Version{0, 0} : usual);
  if (target.validator.major == 0)
    options.validate = false;
  else if (hasNoValidator || target.validator.minor < model)
    reject("validator version {}.{} does not know the profile '{}'", target.validator.major, target.validator.minor,
           options.profile);
}

void settleLanguage(OptionDraft& options) {
  const Version model = options.source.target.shaderModel;
  options.source.language =
      options.language.value_or(options.backwardCompatible ? Language::Hlsl2016 : Language::Hlsl2021);
  options.optimizer.unrollFailureIsWarning = options.source.language < Language::Hlsl2017;
  options.optimizer.keepsUninitializedReads = !options.targetsSpirv;
  options.payloadQualifiers =
      (options.enablesPayloadQualifiers || model.atLeast(6, 7)) && !options.disablesPayloadQualifiers;
  options.externalByDefault |= model.minor == offlineMinorVersion && !options.choosesLinkage;
  if (options.source.target.stage == Stage::Library)
    options.entryPoint.clear();
  else if (options.entryPoint.empty())
    options.entryPoint = "main";
  if (options.isRootSignatureTarget && options.source.capturedMacro.empty())
    options.source.capturedMacro = options.entryPoint;
}

void checkCombinations(const OptionDraft& o) {
  const Target& target = o.source.target;
  const std::pair<bool, std::string_view> faults[] = {
      {o.rowMajor && o.columnMajor, "-Zpr and -Zpc cannot be used together"},
      {o.avoidBranches && o.preferBranches, "-Gfa and -Gfp cannot be used together"},
      {o.packPrefixStable && o.emit.packOptimized, "-pack-prefix-stable and -pack-optimized cannot be used together"},
      {o.backwardCompatible && o.source.language > Language::Hlsl2016, "-Gec needs -HV 2016"},
      {target.native16Bit && (!target.shaderModel.atLeast(6, 2) || o.source.language < Language::Hlsl2018),
       "-enable-16bit-types needs shader model 6.2 and HLSL 2018, or later"},
      {o.emit.denormals && !target.shaderModel.atLeast(6, 2), "-denorm needs shader model 6.2 or later"},
      {o.payloadQualifiers && !target.shaderModel.atLeast(6, 6),
       "-enable-payload-qualifiers needs shader model 6.6 or later"},
      {target.stage != Stage::Library && (!o.exports.empty() || o.exportShadersOnly || o.choosesLinkage),
       "-exports, -export-shaders-only and -default-linkage need a library profile"},
      {o.isRootSignatureTarget && !o.outputs.listing.empty(), "a root signature has no listing for -Fc"},
      {!o.headerVariable.empty() && o.outputs.header.empty(), "-Vn needs -Fh"},
      {o.debug.full && o.debug.slim, "-Zi and -Zs cannot be used together"},
      {o.debug.hashesBinary && o.debug.hashesSource, "-Zsb and -Zss cannot be used together"},
      {o.debug.keepsSourcesInModule && o.debug.slim, "-Qsource_in_debug_module and -Zs cannot be used together"},
      {o.debug.embeds && !o.debug.full, "-Qembed_debug needs -Zi"},
      {o.debug.hashesSource && !o.debug.isOn(), "-Zss needs -Zi or -Zs"},
      {o.debug.isOn() && o.action == Action::Disassemble, "-Zi and -Zs need source, which -dumpbin does not read"},
      {o.action == Action::Assemble && (o.debug.isOn() || o.targetsSpirv || !o.profile.empty()),
       "-assemble takes its target and its debug information from the listing, and not from -T, -spirv, -Zi or -Zs"},
      {o.action == Action::Link && (o.targetsSpirv || o.isRootSignatureTarget || !o.source.capturedMacro.empty()),
       "-link makes DXIL of DXIL, and cannot take -spirv, -rootsig-define or a root signature's profile"},
      {o.action == Action::Reoptimize && (o.debug.isOn() || o.targetsSpirv || !o.profile.empty()),
       "-reoptimize keeps the container's target and no debug information, so it takes no -T, -spirv, -Zi or -Zs"},
      {o.outputs.pdb.size() > container::maxDebugNameSize, "the path after -Fd is too long"},
      {o.debug.putsPdbInPrivate + o.edits.stripsPrivateData + !o.edits.privateData.empty() > 1,
       "only one of -Qpdb_in_private, -Qstrip_priv and -setprivate can be used"},
      {o.edits.stripsRootSignature && !o.edits.rootSignature.empty(),
       "-Qstrip_rootsignature and -setrootsignature cannot be used together"},
      {o.edits.extractsRootSignature && o.outputs.object.empty(), "-extractrootsignature needs -Fo"}};
  for (const auto& [isFault, message] : faults)
    if (isFault)
      reject("{}", message);
}

std::string withExtension(std::string_view path, std::string_view extension) {
  const size_t last = path.find_last_of("./\\");
  return std::string(last != std::string_view::npos && path[last] == '.' ? path.substr(0, last) : path)
      .append(extension);
}

void settleOutputs(OptionDraft& options) {
  OutputPaths& outputs = options.outputs;
  if (options.action == Action::Preprocess && outputs.preprocessed.empty())
    outputs.preprocessed = withExtension(options.input, ".i");
  if (options.writesDependencies && outputs.dependencies.empty())
    outputs.dependencies = withExtension(options.input, ".d");
  if (options.action == Action::Compile && !outputs.dependencies.empty() && !outputs.namesCompiledProduct())
    options.action = Action::ListDependencies;
  options.wanted = {.listing = !outputs.listing.empty() || !outputs.header.empty() ||
                               (options.action == Action::Disassemble && options.printsListing()),
                    .reflection = !outputs.reflection.empty(),
                    .reflectionJson = !outputs.reflectionJson.empty()};
  if (options.headerVariable.empty())
    options.headerVariable = headerVariableFor(options.entryPoint);
}

} // namespace

std::vector<container::Argument> pairArguments(std::span<const std::string> words) {
  std::vector<container::Argument> pairs;
  for (const ParsedArgument& parsed : matchOptions(words))
    if (!parsed.isInput())
      recordOption(pairs, parsed);
  return pairs;
}

Options parseOptions(std::span<const std::string> arguments, std::string_view defaultInput) {
  std::vector<ParsedArgument> all = matchOptions(arguments);
  if (defaultInput.empty())
    recoverAbsoluteInput(all);
  OptionDraft options;
  std::vector<std::string_view> inputs;
  for (const ParsedArgument& parsed : all) {
    if (options.action != Action::Preprocess)
      options.preprocessPosition = inputs.size();
    applyArgument(options, parsed, inputs);
    if (options.action == Action::ShowHelp || options.action == Action::ShowVersion)
      return options;
  }

  const auto unknown = std::ranges::find_if(all, &ParsedArgument::isUnknownOption);
  if (unknown != all.end() && !options.ignoresUnknownOptions)
    reject("unknown option '{}'", unknown->text);
  if (inputs.empty() && !defaultInput.empty())
    inputs.push_back(defaultInput);
  settleInput(options, std::move(inputs));
  if (options.stored.any()) {
    settleOutputs(options); // The rest make sense only together with the stored options.
    return options;
  }
  if (!options.profile.empty())
    settleProfile(options);
  else if (options.action != Action::Preprocess && options.action != Action::Disassemble &&
           options.action != Action::Assemble && options.action != Action::Reoptimize)
    reject("no target profile; give one with -T, such as '-T cs_6_0'");
  options.targetsSpirv ? settleVulkan(options) : settleValidator(options);
  settleLanguage(options);
  checkCombinations(options);
  settleOutputs(options);
  if (options.debug.isOn())
    options.debug.arguments = recordOf(options, all);
  if (options.spirvDebug.isNonSemantic)
    options.spirvDebug.arguments = fmt::format("{} {}", fmt::join(container::wordsOf(recordOf(options, all)), " "),
                                               options.storedPaths.apply(options.input));
  return options;
}

} // namespace dxilc::driver
