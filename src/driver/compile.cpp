#include "driver/compile.h"

#include "container/root_signature.h"
#include "driver/warning_options.h"
#include "ir/printer.h"
#include "listing/listing.h"
#include "lower/lower.h"
#include "opt/optimize.h"
#include "sema/check.h"
#include "syntax/parser.h"
#include "validate/validate.h"

#include <algorithm>
#include <chrono>

namespace dxilc::driver {
namespace {

std::vector<u8> signedContainerOf(std::span<const container::Part> parts) {
  std::vector<u8> file = container::writeContainer(parts);
  container::sign(file);
  return file;
}

std::vector<u8> rootSignatureContainerOf(container::Bytes serialized) {
  const container::Part part{container::PartKind::RootSignature, serialized};
  return signedContainerOf({&part, 1});
}

class Compilation {
public:
  Compilation(const Options& options, preprocess::FileSystem& files) : options_(options), files_(files) {
    configureDiagnostics(diagnostics_, options);
  }

  Result run(bool wantsListing);

private:
  using Clock = std::chrono::steady_clock;

  void compileSource();
  preprocess::Output preprocessSource();
  void parseAndCheck(preprocess::Output source);
  void reportErrorsBeforeSyntaxError(const syntax::TranslationUnit& unit);
  void lowerProgram();
  void optimizeModule();
  void writeContainers();
  void splitReflection(const container::Container& whole);
  void compileRootSignature();
  void loadContainer();

  sema::Options semaOptions() const;
  void printFunction(std::string_view step, const ir::Function& function);
  ProgramSize measureProgram() const;
  /// Notes the time, and stops the compile if there has been an error.
  void endPhase(std::string_view name);

  const Options& options_;
  preprocess::FileSystem& files_;
  SourceManager sources_;
  SymbolTable symbols_;
  Diagnostics diagnostics_;
  Arena syntaxArena_;
  std::unique_ptr<sema::Program> program_;
  ir::Module module_;
  preprocess::CapturedMacro rootSignature_{};
  /// Errors of meaning that precede the first syntax error, and so are shown before it.
  std::vector<Diagnostic> earlierErrors_;
  Clock::time_point phaseStart_ = Clock::now();
  Result result_;
};

/// The pipeline.
void Compilation::compileSource() {
  preprocess::Output source = preprocessSource();
  if (options_.action == Action::Preprocess || options_.action == Action::ListDependencies)
    return;
  if (options_.isRootSignatureTarget)
    return compileRootSignature();

  parseAndCheck(std::move(source));
  if (options_.action == Action::CheckSyntax)
    return;
  lowerProgram();
  optimizeModule();
  writeContainers();
}

Result Compilation::run(bool wantsListing) {
  try {
    if (options_.action == Action::Disassemble)
      loadContainer();
    else
      compileSource();
    if (wantsListing && !options_.isRootSignatureTarget && !result_.container.empty()) {
      result_.listing = listing::disassemble(result_.container);
      endPhase("listing");
    }
  } catch (const CompileAborted&) {
    // The cause is among the diagnostics.
  } catch (const dxil::FormatError& error) {
    const std::string_view file =
        options_.action == Action::Disassemble ? std::string_view(options_.input) : "internal compiler error";
    diagnostics_.error(SourceLoc::None, "{}: at byte {}: {}", file, error.offset, error.message);
  } catch (const std::bad_alloc&) {
    return {.diagnostics = "error: out of memory\n"};
  } catch (const std::exception& error) {
    return {.diagnostics = fmt::format("error: internal compiler error: {}\n", error.what())};
  }

  std::vector<Diagnostic> all = std::move(earlierErrors_);
  all.insert(all.end(), diagnostics_.all().begin(), diagnostics_.all().end());
  result_.diagnostics = printDiagnostics(all, sources_, symbols_, options_.diagnosticStyle);
  if (diagnostics_.hasErrors())
    return {false, std::move(result_.diagnostics), std::move(result_.report)};
  result_.succeeded = true;
  return std::move(result_);
}

/// Lines of source until there is IR, and then its instructions.
ProgramSize Compilation::measureProgram() const {
  ProgramSize size{0, module_.functions.empty() ? "lines" : "instructions"};
  for (const ir::Function& function : module_.functions)
    size.count += function.body.size();
  if (module_.functions.empty())
    for (const SourceFile& file : sources_.files())
      size.count += std::count(file.text.begin(), file.text.end(), '\n');
  return size;
}

void Compilation::endPhase(std::string_view name) {
  if (options_.timeReport) {
    const double seconds = std::chrono::duration<double>(Clock::now() - phaseStart_).count();
    const ProgramSize size = measureProgram();
    result_.phases.push_back({name, seconds, size});
    appendFormat(result_.report, "{:<12}{:10.3f} ms {:10} {}\n", name, seconds * 1000, size.count, size.unit);
    phaseStart_ = Clock::now();
  }
  if (diagnostics_.hasErrors())
    throw CompileAborted{};
}

preprocess::Output Compilation::preprocessSource() {
  preprocess::Output source =
      preprocess::preprocess(options_.input, options_.source, files_, sources_, symbols_, diagnostics_);
  result_.dependencies.push_back(options_.input);
  std::vector<bool> isListed(sources_.files().size());
  for (const auto [file, depth] : source.inclusions) {
    if (options_.showIncludes)
      appendFormat(result_.report, "; Opening file [{}], stack top [{}]\n", file->path, depth - 1);
    if (!isListed[file->index] && file->path != options_.input)
      result_.dependencies.push_back(file->path.substr(file->path.starts_with("./") ? 2 : 0));
    isListed[file->index] = true;
  }

  if (options_.action == Action::Preprocess)
    result_.preprocessed = printPreprocessed(source, sources_, symbols_);
  else if (source.capturedMacro)
    rootSignature_ = std::move(*source.capturedMacro);
  else if (options_.isRootSignatureTarget)
    diagnostics_.error(SourceLoc::None, "the root signature macro '{}' is not defined", options_.source.capturedMacro);
  endPhase("preprocess");
  return source;
}

sema::Options Compilation::semaOptions() const {
  return {.target = options_.source.target,
          .language = options_.source.language,
          .entryPoint = options_.entryPoint,
          .rowMajorByDefault = options_.rowMajor,
          .backwardCompatible = options_.backwardCompatible,
          .payloadQualifiers = options_.payloadQualifiers};
}

void Compilation::parseAndCheck(preprocess::Output source) {
  const syntax::ParseOptions parseOptions{options_.source.language, sema::classifyBuiltinName,
                                          options_.source.target.native16Bit};
  const syntax::TranslationUnit unit =
      syntax::parse(std::move(source), parseOptions, symbols_, syntaxArena_, diagnostics_);
  if (diagnostics_.hasErrors())
    reportErrorsBeforeSyntaxError(unit);
  endPhase("parse");
  program_ = sema::check(unit, semaOptions(), symbols_, diagnostics_);
  endPhase("check");
}

/// What checking says of the text after a syntax error may only be an echo of that error, and is left out.
void Compilation::reportErrorsBeforeSyntaxError(const syntax::TranslationUnit& unit) {
  const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  const SourceLoc limit =
      sources_.siteOf(std::find_if(diagnostics_.all().begin(), diagnostics_.all().end(), isError)->loc);
  Diagnostics checked;
  sema::Options options = semaOptions();
  options.entryPoint = {};
  try {
    sema::check(unit, options, symbols_, checked);
  } catch (const CompileAborted&) {
    // What it found up to then still counts.
  }
  bool isKept = false;
  for (const Diagnostic& diagnostic : checked.all()) {
    if (diagnostic.severity != Severity::Note)
      isKept = isError(diagnostic) && diagnostic.loc != SourceLoc::None && sources_.siteOf(diagnostic.loc) < limit;
    if (isKept)
      earlierErrors_.push_back(diagnostic);
  }
}

void Compilation::printFunction(std::string_view step, const ir::Function& function) {
  appendFormat(result_.report, "; after {}\n{}\n", step, ir::print(module_, function));
}

void Compilation::lowerProgram() {
  const std::vector<std::string_view> exports(options_.exports.begin(), options_.exports.end());
  const std::vector<std::string_view> preciseOutputs(options_.preciseOutputs.begin(), options_.preciseOutputs.end());
  lower::Options options;
  options.language = options_.source.language;
  options.rootSignature = rootSignature_.text;
  options.reserveUnusedResources = options_.emit.reserveUnusedRegisters;
  options.externalByDefault = options_.externalByDefault;
  options.exportShadersOnly = options_.exportShadersOnly;
  options.exports = exports;
  options.branchHint = options_.preferBranches  ? ir::Hint::Branch
                       : options_.avoidBranches ? ir::Hint::Flatten
                                                : ir::Hint::None;
  options.preciseOutputs = preciseOutputs;
  module_.target = options_.source.target;
  lower::lower(*program_, options, module_, diagnostics_);
  endPhase("lower");
  if (options_.printAfterAll)
    for (const ir::Function& function : module_.functions)
      printFunction("lowering", function);
}

void Compilation::optimizeModule() {
  opt::Options options;
  options.enabled = options_.emit.optimized;
  options.strictFloats = options_.emit.strictFloats;
  options.unrollFailureIsWarning = options_.source.language < Language::Hlsl2017;
  if (options_.printAfterAll)
    options.observer = [&](std::string_view step, const ir::Function& function) { printFunction(step, function); };
  opt::optimize(module_, options, diagnostics_);
  endPhase("optimise");
}

void Compilation::writeContainers() {
  emit::Options options = options_.emit;
  options.rootSignature = rootSignature_.text;
  options.rootSignatureLoc = rootSignature_.loc;
  options.stripReflection = options.stripReflection && options_.outputs.reflection.empty();
  const std::unique_ptr<emit::Program> program = emit::emitProgram(module_, options, diagnostics_);
  endPhase("emit");

  if (options_.validate) {
    validate::diagnose(validate::validateCompiled(program->module, program->shader), diagnostics_);
    endPhase("validate");
  }

  result_.container = emit::assembleContainer(*program, options);
  container::Container parts = container::readContainer(result_.container);
  if (const container::Part* hash = parts.find(container::PartKind::ShaderHash))
    result_.shaderHash.assign(hash->data.begin(), hash->data.end());
  if (!program->rootSignature.empty())
    result_.rootSignature = rootSignatureContainerOf(program->rootSignature);
  if (!options_.outputs.reflection.empty())
    splitReflection(parts);
  if (options_.validate)
    container::sign(result_.container);
  endPhase("container");
}

void Compilation::splitReflection(const container::Container& whole) {
  using container::PartKind;
  std::vector<container::Part> parts = whole.parts;
  std::erase_if(parts, [](const container::Part& part) {
    return part.kind != PartKind::Statistics && part.kind != PartKind::RuntimeData;
  });
  result_.reflection = container::writeContainer(parts);
  if (!options_.emit.stripReflection)
    return;
  parts = whole.parts;
  std::erase_if(parts, [](const container::Part& part) { return part.kind == PartKind::Statistics; });
  result_.container = container::writeContainer(parts);
}

void Compilation::compileRootSignature() {
  using container::RootSignatureVersion;
  const RootSignatureVersion version =
      options_.emit.rootSignatureVersion.minor == 0 ? RootSignatureVersion::V1_0 : RootSignatureVersion::V1_1;
  try {
    const container::RootSignature signature = container::parseRootSignature(rootSignature_.text, version);
    if (const std::optional<std::string> fault = options_.validate ? verifyRootSignature(signature) : std::nullopt)
      diagnostics_.fatal(rootSignature_.loc, "root signature error: {}", *fault);
    result_.container = result_.rootSignature = rootSignatureContainerOf(writeRootSignature(signature));
  } catch (const container::RootSignatureSyntaxError& error) {
    diagnostics_.fatal(rootSignature_.loc, "root signature error: {}", error.message);
  }
  endPhase("container");
}

void Compilation::loadContainer() {
  const std::optional<FileContents> file = files_.read(options_.input);
  if (!file)
    diagnostics_.fatal(SourceLoc::None, "cannot read '{}'", options_.input);
  if (file->bytes.empty())
    throw dxil::FormatError{0, "the file is empty"};
  result_.container.assign(file->bytes.begin(), file->bytes.end());
}

} // namespace

Result compile(const Options& options, preprocess::FileSystem& files, bool wantsListing) {
  const OutputPaths& outputs = options.outputs;
  return Compilation(options, files)
      .run(wantsListing || options.action == Action::Disassemble || !outputs.listing.empty() ||
           !outputs.header.empty());
}

} // namespace dxilc::driver
