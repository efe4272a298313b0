#include "host/driver/option_table.h"

#include "host/driver/text_outputs.h"
#include "host/driver/vulkan_options.h"

#include <algorithm>

#include <limits>

namespace dxilc::driver {
namespace {

/// Sets `field` to the choice that is named, in any letter case.
template <class T>
bool choose(T& field, std::string_view name,
            std::initializer_list<std::pair<std::string_view, std::type_identity_t<T>>> choices) {
  std::string lowerCase(name);
  for (char& c : lowerCase)
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 32) : c;
  for (const auto& [choiceName, choice] : choices)
    if (choiceName == lowerCase) {
      field = choice;
      return true;
    }
  return false;
}

bool setLanguage(OptionDraft& o, std::string_view value) {
  return choose(o.language, value,
                {{"2016", Language::Hlsl2016},
                 {"2017", Language::Hlsl2017},
                 {"2018", Language::Hlsl2018},
                 {"2021", Language::Hlsl2021},
                 {"202x", Language::Hlsl202x}});
}

bool setDenormals(OptionDraft& o, std::string_view value) {
  using emit::Denormals;
  return choose(o.emit.denormals, value,
                {{"any", Denormals::Any}, {"preserve", Denormals::Preserve}, {"ftz", Denormals::FlushToZero}});
}

bool setLinkage(OptionDraft& o, std::string_view value) {
  o.choosesLinkage = true;
  return choose(o.externalByDefault, value, {{"internal", false}, {"external", true}});
}

bool setRootSignatureVersion(OptionDraft& o, std::string_view value) {
  return choose(o.emit.rootSignatureVersion, value, {{"rootsig_1_0", {1, 0}}, {"rootsig_1_1", {1, 1}}});
}

bool setValidator(OptionDraft& o, std::string_view value) {
  constexpr u8 newestMinor = previewShaderModel.minor;
  o.validator = parseVersion(value, '.');
  return o.validator &&
         (o.validator == Version{0, 0} || (o.validator->major == 1 && o.validator->minor <= newestMinor));
}

bool setBindingSpace(OptionDraft& o, std::string_view value) {
  return parseDecimal(value, o.emit.autoBindingSpace.emplace());
}

bool setEncoding(OptionDraft& o, std::string_view value) {
  using enum TextEncoding;
  return choose(o.textEncoding, value,
                {{"utf8", Utf8}, {"utf16", Utf16}, {"utf32", Utf32}, {"wide", sizeof(wchar_t) == 2 ? Utf16 : Utf32}});
}

bool setDiagnosticFormat(OptionDraft& o, std::string_view value) {
  using enum DiagnosticFormat;
  return choose(o.diagnosticStyle.format, value,
                {{"clang", Clang}, {"msvc", Msvc}, {"msvc-fallback", Msvc}, {"vi", Vi}, {"sarif", Sarif}});
}

bool setColor(OptionDraft& o, std::string_view value) {
  o.choosesColor = value != "auto";
  return choose(o.diagnosticStyle.color, value, {{"always", true}, {"never", false}, {"auto", false}});
}

bool addPathMapping(OptionDraft& o, std::string_view value) {
  const size_t equals = value.find('=');
  if (equals == 0 || equals == std::string_view::npos)
    return false;
  o.storedPaths.add(value.substr(0, equals), value.substr(equals + 1));
  return true;
}

bool setErrorLimit(OptionDraft& o, std::string_view value) {
  const bool isValid = parseDecimal(value, o.errorLimit);
  if (o.errorLimit == 0)
    o.errorLimit = std::numeric_limits<u32>::max();
  return isValid;
}

bool setHeaderVariable(OptionDraft& o, std::string_view value) {
  o.headerVariable = value;
  return isHeaderVariable(value);
}

bool changesNothing(OptionDraft& /*o*/, std::string_view /*value*/) { return true; }

// A handler that runs one expression, in which `o` is the options and `v` the value.
#define DO(expression) [](OptionDraft& o, [[maybe_unused]] std::string_view v) { return (void)(expression), true; }

// clang-format off
constexpr OptionSpec specs[] = {
  {"T",                            "<profile>", DO(o.profile = v),                           "Target, such as cs_6_6, lib_6_8 or rootsig_1_1"},
  {"E",                            "<name>",    DO(o.entryPoint = v),                        "Entry point (default: main)"},
  {"HV",                           "<version>", setLanguage,                                 "HLSL version: 2016, 2017, 2018, 2021 (default) or 202x"},
  {"D",                            "<macro>",   DO(o.source.defines.emplace_back(v)),        "Define NAME or NAME=VALUE"},
  {"I",                            "<folder>",  DO(o.source.includeFolders.emplace_back(v)), "Search this folder for headers"},
  {"enable-16bit-types",           "",          DO(o.source.target.native16Bit = true),      "Use 16-bit types in place of minimum precision"},
  {"flegacy-macro-expansion",      "",          DO(o.source.legacyMacroExpansion = true),    "Expand the operands of ## first, as FXC does"},
  {"ignore-line-directives",       "",          DO(o.source.ignoreLineDirectives = true),    "Ignore #line"},
  {"Zpr",                          "",          DO(o.rowMajor = true),                       "Matrices are row-major by default"},
  {"Zpc",                          "",          DO(o.columnMajor = true),                    "Matrices are column-major by default"},
  {"Gec",                          "",          DO(o.backwardCompatible = true),             "Backward compatibility: HLSL 2016 with writable globals"},
  {"enable-payload-qualifiers",    "",          DO(o.enablesPayloadQualifiers = true),       "Use payload access qualifiers (default from SM 6.7)"},
  {"disable-payload-qualifiers",   "",          DO(o.disablesPayloadQualifiers = true),      "Ignore payload access qualifiers"},

  {"Od",                           "",          DO(o.setOptimized(false)),                   "Do only what valid DXIL needs"},
  {"O0",                           "",          DO(o.setOptimized(false)),                   "The same as -Od"},
  {"O1",                           "",          DO(o.setOptimized(true)),                    ""},
  {"O2",                           "",          DO(o.setOptimized(true)),                    ""},
  {"O3",                           "",          DO(o.setOptimized(true)),                    "Optimise (default); -O1 and -O2 do the same"},
  {"Gis",                          "",          DO(o.setStrictFloats()),                     "Strict IEEE arithmetic"},
  {"Gfa",                          "",          DO(o.avoidBranches = true),                  "Avoid branches"},
  {"Gfp",                          "",          DO(o.preferBranches = true),                 "Prefer branches"},
  {"denorm",                       "<mode>",    setDenormals,                                "Denormal floats: any, preserve or ftz"},
  {"precise-output",               "<name>",    DO(o.preciseOutputs.emplace_back(v)),        "Make the output with this semantic precise"},
  {"all-resources-bound",          "",          DO(o.emit.allResourcesBound = true),         "Promise that every resource is bound"},
  {"res-may-alias",                "",          DO(o.emit.resourcesMayAlias = true),         "Assume that resources may alias"},
  {"auto-binding-space",           "<space>",   setBindingSpace,                             "Give implicit registers in this space, in libraries too"},
  {"flegacy-resource-reservation", "",          DO(o.emit.reserveUnusedRegisters = true),    "Keep the registers of unused resources free"},
  {"pack-prefix-stable",           "",          DO(o.packPrefixStable = true),               "Pack signatures so that appending moves nothing (default)"},
  {"pack-optimized",               "",          DO(o.emit.packOptimized = true),             "Pack signatures tightly"},
  {"exports",                      "<list>",    DO(o.exports.emplace_back(v)),               "A library's exports: NAME[,NAME...][=INTERNAL][;...]"},
  {"export-shaders-only",          "",          DO(o.exportShadersOnly = true),              "Export only a library's shaders"},
  {"default-linkage",              "<linkage>", setLinkage,                                  "Linkage of a library's functions: internal or external"},
  {"rootsig-define",               "<macro>",   DO(o.source.capturedMacro = v),              "Take the root signature from this macro"},
  {"force-rootsig-ver",            "<profile>", setRootSignatureVersion,                     "rootsig_1_0 or rootsig_1_1 (default)"},
  {"validator-version",            "<version>", setValidator,                                "Write DXIL for this validator (default: 1.9, or 1.10 for 6.10)"},
  {"Vd",                           "",          DO(o.validate = false),                      "Do not validate or sign"},

  {"Qstrip-reflect",               "",          DO(o.edits.stripsReflection = true),         "Leave reflection out of the container"},
  {"Qkeep-reflect-in-dxil",        "",          DO(o.emit.keepReflectionInProgram = true),   "Keep reflection in the DXIL part too"},
  {"Qstrip-rootsignature",         "",          DO(o.edits.stripsRootSignature = true),      "Leave the root signature out of the container"},
  {"setrootsignature",             "<file>",    DO(o.edits.rootSignature = v),               "Take the root signature from this container"},
  {"verifyrootsignature",          "<file>",    DO(o.edits.checkedRootSignature = v),        "Check the shader against the root signature in this container"},
  {"extractrootsignature",         "",          DO(o.edits.extractsRootSignature = true),    "Make -Fo write only the root signature"},
  {"setprivate",                   "<file>",    DO(o.edits.privateData = v),                 "Add this file as private data"},
  {"getprivate",                   "<file>",    DO(o.outputs.privateData = v),               "Write the private data"},
  {"Qstrip-priv",                  "",          DO(o.edits.stripsPrivateData = true),        "Leave private data out of the container"},

  {"Zi",                           "",          DO(o.debug.full = true),                     "Debug information: line tables and sources"},
  {"Zs",                           "",          DO(o.debug.slim = true),                     "A small PDB: only sources, arguments and reflection"},
  {"Fd",                           "<file>",    DO(o.outputs.pdb = v),                       "Write the PDB; in this folder, if it ends with a slash"},
  {"Qembed-debug",                 "",          DO(o.debug.embeds = true),                   "Put the debug information in the container"},
  {"Qstrip-debug",                 "",          DO(o.debug.strips = true),                   "Leave it out of the container"},
  {"Qsource-in-debug-module",      "",          DO(o.debug.keepsSourcesInModule = true),     "Keep a PDB's sources in its module, for older tools"},
  {"Qpdb-in-private",              "",          DO(o.debug.putsPdbInPrivate = true),         "Put the PDB in the container as private data"},
  {"Zsb",                          "",          DO(o.debug.hashesBinary = true),             "Hash only the code (default)"},
  {"Zss",                          "",          DO(o.debug.hashesSource = true),             "Hash the sources and arguments too"},
  {"ffile-prefix-map",             "=<map>",    addPathMapping,                              "OLD=NEW: in outputs, call the folder OLD by the name NEW"},
  {"recompile",                    "",          DO(o.stored.recompiles = true),              "Compile again from the sources and arguments that the input holds"},
  {"list-sources",                 "",          DO(o.stored.lists = true),                   "Print those arguments, and the names of those sources"},
  {"extract-sources",              "<folder>",  DO(o.stored.folder = v),                     "Write those sources into this folder"},

  {"Fo",                           "<file>",    DO(o.outputs.object = v),                    "Write the container"},
  {"Fc",                           "<file>",    DO(o.outputs.listing = v),                   "Write the listing"},
  {"Fh",                           "<file>",    DO(o.outputs.header = v),                    "Write the container as a C array"},
  {"Vn",                           "<name>",    setHeaderVariable,                           "Name of that array (default: g_ and the entry point)"},
  {"Fe",                           "<file>",    DO(o.outputs.diagnostics = v),               "Write warnings and errors"},
  {"Fre",                          "<file>",    DO(o.outputs.reflection = v),                "Write the reflection"},
  {"Fre-json",                     "<file>",    DO(o.outputs.reflectionJson = v),            "Write the reflection as JSON"},
  {"Frs",                          "<file>",    DO(o.outputs.rootSignature = v),             "Write the root signature"},
  {"Fsh",                          "<file>",    DO(o.outputs.shaderHash = v),                "Write the shader's hash"},
  {"P",                            "",          DO(o.action = Action::Preprocess),           "Only preprocess, to the input's name with .i"},
  {"Po",                           "",          DO(o.action = Action::Preprocess),           ""},
  {"Fi",                           "<file>",    DO(o.outputs.preprocessed = v),              "Where -P writes"},
  {"M",                            "",          DO(o.action = Action::ListDependencies),     "Only print the files that are read, as a make rule"},
  {"MD",                           "",          DO(o.writesDependencies = true),             "Write that rule to the input's name with .d"},
  {"MF",                           "<file>",    DO(o.outputs.dependencies = v),              "Write that rule to this file"},
  {"encoding",                     "<name>",    setEncoding,                                 "Of text that is written: utf8 (default), utf16, utf32, wide"},
  {"fsyntax-only",                 "",          DO(o.action = Action::CheckSyntax),          "Only check the source"},
  {"dumpbin",                      "",          DO(o.action = Action::Disassemble),          "The input is a container or a PDB"},
  {"link",                         "",          DO(o.action = Action::Link),                 "The input is a list of libraries, A;B..., to link"},
  {"assemble",                     "",          DO(o.action = Action::Assemble),             "The input is a listing, to make a container of"},
  {"reoptimize",                   "",          DO(o.action = Action::Reoptimize),           "The input is a shader's container, to optimise again"},

  {"spirv",                        "",          DO(o.targetsSpirv = true),                   "Write SPIR-V for Vulkan, and not DXIL"},
    {"fspv-target-env",              "=<name>",   setTargetEnvironment,                        "vulkan1.0 (default) to vulkan1.3, vulkan1.1spirv1.4 or universal1.5"},
    {"fspv-extension",               "=<name>",   DO(o.vulkan.extensions.emplace_back(v)),     "Use only the extensions listed so; KHR stands for all of Khronos's"},
    {"fspv-entrypoint-name",         "=<name>",   DO(o.vulkan.entryPointName = v),             "The entry point's name in the module"},
    {"fspv-reflect",                 "",          DO(o.vulkan.recordsHlsl = true),             "Record semantics, counters and HLSL's types"},
    {"fspv-debug",                   "=<what>",   setSpirvDebug,                               "file, source, line, tool, vulkan or vulkan-with-source"},
    {"fspv-flatten-resource-arrays", "",          DO(o.vulkan.flattensResourceArrays = true),  "Give each element of an array of resources a binding"},
    {"fspv-preserve-bindings",       "",          DO(o.vulkan.preservesBindings = true),       "Keep unused resources"},
    {"fspv-preserve-interface",      "",          DO(o.vulkan.preservesInterface = true),      "Keep unused inputs"},
    {"fspv-enable-maximal-reconvergence", "",          DO(o.vulkan.reconvergesMaximally = true),    "Ask for maximal reconvergence"},
    {"fspv-use-vulkan-memory-model", "",          DO(o.vulkan.usesVulkanMemoryModel = true),   "Use Vulkan's memory model"},
    {"fspv-use-unknown-image-format", "",          DO(o.vulkan.unknownImageFormats = true),     "Do not infer the formats of images"},
    {"fspv-use-legacy-buffer-matrix-order", "",          DO(o.vulkan.rawMatricesByRow = true),        "Byte-address buffers hold matrices by rows"},
    {"fspv-use-descriptor-heap",     "",          DO(o.usesDescriptorHeap = true),             ""},
    {"fspv-use-emulated-heap",       "",          DO(o.usesDescriptorHeap = false),            ""},
    {"fspv-max-id",                  "<id>",      setIdLimit,                                  "The most ids that a module may have, in hexadecimal"},
    {"fvk-b-shift",                  "<shift> <space>", addShift<'b'>,                               "Add to the bindings of b registers in a space, or in `all`"},
    {"fvk-t-shift",                  "<shift> <space>", addShift<'t'>,                               "Likewise for t"},
    {"fvk-u-shift",                  "<shift> <space>", addShift<'u'>,                               "Likewise for u"},
    {"fvk-s-shift",                  "<shift> <space>", addShift<'s'>,                               "Likewise for s"},
    {"fvk-auto-shift-bindings",      "",          DO(o.vulkan.shiftsImplicitBindings = true),  "Shift resources that have no register too"},
    {"fvk-bind-register",            "<register> <space> <binding> <set>", bindRegister,                                "Bind a register; every resource then needs this"},
    {"vkbr",                         "<register> <space> <binding> <set>", bindRegister,                                ""},
    {"fvk-bind-globals",             "<binding> <set>", bindSlot<&ops::VulkanOptions::globals>,      "Bind $Globals"},
    {"fvk-bind-resource-heap",       "<binding> <set>", bindSlot<&ops::VulkanOptions::resourceHeap>, "Bind ResourceDescriptorHeap"},
    {"fvk-bind-sampler-heap",        "<binding> <set>", bindSlot<&ops::VulkanOptions::samplerHeap>,  "Bind SamplerDescriptorHeap"},
    {"fvk-bind-counter-heap",        "<binding> <set>", bindSlot<&ops::VulkanOptions::counterHeap>,  "Bind the counters of the heap's buffers"},
    {"fvk-use-gl-layout",            "",          setLayout<ops::BufferLayout::OpenGl>,        "Lay out buffers by std140 and std430"},
    {"fvk-use-dx-layout",            "",          setLayout<ops::BufferLayout::DirectX>,       "Lay out buffers as Direct3D does"},
    {"fvk-use-scalar-layout",        "",          setLayout<ops::BufferLayout::Scalar>,        "Lay out buffers as C does"},
    {"fvk-stage-io-order",           "=<order>",  setLocationOrder,                            "Give locations by decl (default) or alpha"},
    {"fvk-invert-y",                 "",          DO(o.vulkan.invertsY = true),                "Negate the y of an output position"},
    {"fvk-use-dx-position-w",        "",          DO(o.vulkan.invertsW = true),                "Give a pixel's position the w that Direct3D gives"},
    {"fvk-support-nonzero-base-vertex", "",          DO(o.vulkan.subtractsBaseVertex = true),     "Count SV_VertexID from the draw's first vertex"},
    {"fvk-support-nonzero-base-instance", "",          DO(o.vulkan.subtractsBaseInstance = true),   "Count SV_InstanceID from the draw's first instance"},
    {"WX",                           "",          DO(o.warningOptions.emplace_back("error")),  "Treat warnings as errors"},
  {"W",                            "+<name>",   DO(o.warningOptions.emplace_back(v)),        "Turn a warning on; also no-<name> and [no-]error=<name>"},
  {"all-warnings",                 "",          DO(o.warningOptions.emplace_back("all")),    ""},
  {"no-warnings",                  "",          DO(o.suppressWarnings = true),               "Give no warnings"},
  {"w",                            "",          DO(o.suppressWarnings = true),               ""},
  {"ferror-limit",                 "=<count>",  setErrorLimit,                               "Stop after this many errors (default: 20; 0: never)"},
  {"fdiagnostics-format",          "=<format>", setDiagnosticFormat,                         "clang (default), msvc, vi or sarif"},
  {"fdiagnostics-color",           "",          DO(setColor(o, "always")),                   ""},
  {"fdiagnostics-color",           "=<when>",   setColor,                                    "always, never or auto (default)"},
  {"fno-diagnostics-color",        "",          DO(setColor(o, "never")),                    ""},
  {"fno-color-diagnostics",        "",          DO(setColor(o, "never")),                    ""},
  {"fdiagnostics-show-option",     "",          DO(o.diagnosticStyle.showOption = true),     ""},
  {"fno-diagnostics-show-option",  "",          DO(o.diagnosticStyle.showOption = false),    ""},
  {"fshow-column",                 "",          DO(o.diagnosticStyle.showColumn = true),     ""},
  {"fno-show-column",              "",          DO(o.diagnosticStyle.showColumn = false),    ""},
  {"fno-caret-diagnostics",        "",          DO(o.diagnosticStyle.showSource = false),    ""},
  {"H",                            "",          DO(o.showIncludes = true),                   "Print each header as it is read"},
  {"Vi",                           "",          DO(o.showIncludes = true),                   ""},
  {"print-after-all",              "",          DO(o.printAfterAll = true),                  "Print the IR after each step"},
  {"stats",                        "",          DO(o.showsStatistics = true),                "Print the counts of instructions, memory operations, local bytes and live values"},
  {"ftime-report",                 "",          DO(o.timeReport = true),                     "Print the time of each phase"},
  {"Qunused-arguments",            "",          DO(o.ignoresUnknownOptions = true),          "Skip options that are not known"},
  {"h",                            "",          DO(o.action = Action::ShowHelp),             ""},
  {"help",                         "",          DO(o.action = Action::ShowHelp),             "Print this text"},
  {"help-hidden",                  "",          DO(o.action = Action::ShowHelp),             ""},
  {"?",                            "",          DO(o.action = Action::ShowHelp),             ""},
  {"version",                      "",          DO(o.action = Action::ShowVersion),          "Print the version"},

#define ACCEPTED(name, value) {name, value, changesNothing, ""},
#define UNSUPPORTED(name, value) {name, value, nullptr, ""},
#include "host/driver/other_options.def"
};
// clang-format on

#undef DO
#undef ACCEPTED
#undef UNSUPPORTED

} // namespace

std::span<const OptionSpec> optionTable() { return specs; }

std::optional<Version> parseVersion(std::string_view text, char separator) {
  const size_t at = text.find(separator);
  Version version;
  if (at == std::string_view::npos || !parseDecimal(text.substr(0, at), version.major) ||
      !parseDecimal(text.substr(at + 1), version.minor))
    return std::nullopt;
  return version;
}

std::string helpText() {
  std::string text = "Compiles HLSL to DXIL or SPIR-V.\n\nUsage: dxilc -T <profile> [options] <file>\n"
                     "       dxilc --batch <file of command lines> [-j <threads>] [options for each]\n\n"
                     "Options start with - or /, and @<file> reads more of them from a file.\n\n";
  for (const OptionSpec& spec : specs) {
    if (spec.help.empty())
      continue;
    const std::string_view gap = spec.value.starts_with('<') ? " " : "";
    const std::string usage = fmt::format("-{}{}{}", spec.name, gap, spec.value.substr(spec.value.starts_with('+')));
    appendFormat(text, "  {:<31} {}\n", usage, spec.help);
  }
  return text;
}

std::string_view versionText() { return DXILC_VERSION; }

} // namespace dxilc::driver
