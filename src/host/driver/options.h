#pragma once

#include "base/diagnostics_printer.h"
#include "base/path_map.h"
#include "dxil/container/debug_parts.h"
#include "dxil/emit/emit.h"
#include "hlsl/preprocess/preprocess.h"
#include "ops/vulkan.h"
#include "opt/options.h"
#include "spirv/emit/emit.h"

#include <span>

namespace dxilc::driver {

enum class Action : u8 {
  Compile,
  CheckSyntax,
  Preprocess,
  ListDependencies,
  Disassemble,
  Assemble,
  Reoptimize,
  Link,
  ShowHelp,
  ShowVersion
};
enum class TextEncoding : u8 { Utf8, Utf16, Utf32 };

/// The products that take time to make, which a compile leaves out unless they are wanted.
struct CostlyProducts {
  bool listing = false;
  bool reflection = false;
  bool reflectionJson = false;

  bool operator==(const CostlyProducts&) const = default;
};

/// Where each product goes. `compile` writes no file.
struct OutputPaths {
  std::string object;
  std::string listing;
  std::string header;
  std::string diagnostics;
  std::string preprocessed;
  std::string dependencies;
  std::string reflection;
  std::string rootSignature;
  std::string shaderHash;
  std::string reflectionJson;
  std::string privateData;
  /// A file, or a folder with a separator at its end.
  std::string pdb;

  bool namesPdbFolder() const { return pdb.ends_with('/') || pdb.ends_with('\\'); }
  std::string pathOfPdb(const std::string& debugName) const { return namesPdbFolder() ? pdb + debugName : pdb; }

  std::array<const std::string*, 12> all() const {
    return {&object,     &listing,       &header,     &diagnostics,    &preprocessed, &dependencies,
            &reflection, &rootSignature, &shaderHash, &reflectionJson, &privateData,  &pdb};
  }
  bool namesCompiledProduct() const {
    return !(object.empty() && listing.empty() && header.empty() && reflection.empty() && rootSignature.empty() &&
             shaderHash.empty() && reflectionJson.empty() && privateData.empty() && pdb.empty());
  }

  bool operator==(const OutputPaths&) const = default;
};

struct DebugOptions {
  /// -Zi: the sources and a module with line tables.
  bool full = false;
  /// -Zs: the sources and the reflection.
  bool slim = false;
  bool embeds = false;
  bool strips = false;
  bool keepsSourcesInModule = false;
  bool putsPdbInPrivate = false;
  /// -Zsb and -Zss.
  bool hashesBinary = false;
  bool hashesSource = false;
  /// Set by a caller that has no place for a PDB, so that none is made.
  bool discardsPdb = false;
  /// -Zi embeds, with a warning if it was not asked to. DXC's program and its older interfaces do so.
  bool embedsByDefault = false;
  /// What the container calls its PDB if there is no -Fd. It is set for -recompile.
  std::string formerPdb;
  /// The command line without its input, if `isOn`.
  std::vector<container::Argument> arguments;

  bool isOn() const { return full || slim; }
  bool embedsUnasked() const { return full && embedsByDefault && !embeds && !strips; }

  bool operator==(const DebugOptions&) const = default;
};

/// Changes to a container, be it just compiled or read with -dumpbin.
struct ContainerEdits {
  bool stripsReflection = false;
  bool stripsRootSignature = false;
  bool stripsPrivateData = false;
  /// The result is the root signature alone.
  bool extractsRootSignature = false;
  /// The paths of -setprivate, -setrootsignature and -verifyrootsignature.
  std::string privateData;
  std::string rootSignature;
  std::string checkedRootSignature;

  bool readsFiles() const { return !(privateData.empty() && rootSignature.empty() && checkedRootSignature.empty()); }
  bool readsFile(const std::string& path) const {
    return path == privateData || path == rootSignature || path == checkedRootSignature;
  }

  bool operator==(const ContainerEdits&) const = default;
};

/// What the program does with an input that holds the sources of an earlier compile.
struct StoredSourceUses {
  bool recompiles = false;
  bool lists = false;
  /// Where to extract them.
  std::string folder;

  bool any() const { return recompiles || lists || !folder.empty(); }

  bool operator==(const StoredSourceUses&) const = default;
};

/// A command line, checked and with its defaults filled in.
struct Options {
  Action action = Action::Compile;
  /// For the profiles rootsig_1_0 and rootsig_1_1, which compile `source.capturedMacro` alone.
  bool isRootSignatureTarget = false;
  /// A profile of shader model 4 or 5 was raised to 6.0.
  bool raisedProfile = false;
  std::string input;
  /// Empty for a library.
  std::string entryPoint;

  /// Holds the target and the language, which all phases use.
  preprocess::Options source;
  opt::Options optimizer;
  emit::Options emit;
  /// These two count only with -spirv.
  ops::VulkanOptions vulkan;
  spirv::DebugOptions spirvDebug;
  DebugOptions debug;
  PathMap storedPaths;
  ContainerEdits edits;
  StoredSourceUses stored;
  bool rowMajor = false;
  bool backwardCompatible = false;
  bool payloadQualifiers = false;
  bool preferBranches = false;
  bool avoidBranches = false;
  bool externalByDefault = false;
  bool exportShadersOnly = false;
  bool validate = true;
  std::vector<std::string> exports;
  std::vector<std::string> preciseOutputs;

  /// What followed each -W, in order. -WX is "error".
  std::vector<std::string> warningOptions;
  bool suppressWarnings = false;
  u32 errorLimit = 20;
  DiagnosticStyle diagnosticStyle;
  /// Whether an option set `diagnosticStyle.color`.
  bool choosesColor = false;
  /// Set by a caller that wants `Message::shown`.
  bool showsMessagesApart = false;

  bool showIncludes = false;
  bool printAfterAll = false;
  bool timeReport = false;
  bool showsStatistics = false;

  TextEncoding textEncoding = TextEncoding::Utf8;
  /// At first those that the command line asks for. A caller may add to them.
  CostlyProducts wanted;
  OutputPaths outputs;
  std::string headerVariable;

  void setOptimized(bool isOn) { optimizer.enabled = emit.optimized = isOn; }
  void setStrictFloats() { optimizer.strictFloats = emit.strictFloats = true; }
  /// Whether a program has nothing else to show for its work.
  bool printsListing() const {
    return !outputs.namesCompiledProduct() && edits.checkedRootSignature.empty() && !showsStatistics;
  }

  bool operator==(const Options&) const = default;
};

/// Thrown for a command line that cannot be obeyed.
struct OptionError {
  std::string message;
};

/// Reads DXC's command line, without the program's name. Throws OptionError.
/// With a `defaultInput`, the arguments need not name an input.
Options parseOptions(std::span<const std::string> arguments, std::string_view defaultInput = {});

/// The options among the words, each with its value. Throws OptionError.
std::vector<container::Argument> pairArguments(std::span<const std::string> words);

/// Splits at white space outside double quotes. A backslash escapes only a quote, so Windows paths need no care.
/// A `#` that starts a line starts a comment.
std::vector<std::string> splitArguments(std::string_view text);

/// A line of a file for --batch.
struct BatchJob {
  /// The file and the line, for messages.
  std::string origin;
  std::vector<std::string> arguments;
};

/// Leaves out the lines that have no arguments. Throws FileError.
std::vector<BatchJob> readBatch(const std::string& path);

/// Replaces each `@path` by the arguments in that file. Throws OptionError.
std::vector<std::string> expandResponseFiles(std::span<const std::string> arguments, preprocess::FileSystem& files);

std::string helpText();
/// Such as "0.1.0".
std::string_view versionText();

} // namespace dxilc::driver
