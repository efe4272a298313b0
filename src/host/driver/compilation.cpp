#include "host/driver/compilation.h"

#include "dxil/container/root_signature.h"
#include "dxil/listing/listing.h"
#include "dxil/reflect/reflect.h"
#include "dxil/validate/validate.h"
#include "host/driver/sarif.h"
#include "host/driver/warning_options.h"
#include "host/driver/wording.h"
#include "ir/printer.h"
#include "opt/optimize.h"
#include "spirv/listing/listing.h"

#include <algorithm>
#include <cstring>

namespace dxilc::driver {
namespace {

std::vector<Diagnostic> upToLimit(std::span<const Diagnostic> diagnostics, u32 errorLimit) {
  Diagnostics kept;
  kept.setErrorLimit(errorLimit);
  try {
    kept.repeat(diagnostics);
  } catch (const CompileAborted&) {
    // It has said so.
  }
  return kept.all();
}

/// Notes stay with their message, and messages with no place come last.
void sortByPlace(std::vector<Diagnostic>& diagnostics, const SourceManager& sources) {
  std::vector<std::pair<u32, Diagnostic>> keyed;
  u32 key = 0;
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::Note)
      key = diagnostic.loc == SourceLoc::None ? ~0U : static_cast<u32>(sources.siteOf(diagnostic.loc));
    keyed.emplace_back(key, std::move(diagnostic));
  }
  std::ranges::stable_sort(keyed, {}, &std::pair<u32, Diagnostic>::first);
  for (size_t i = 0; i < keyed.size(); ++i)
    diagnostics[i] = std::move(keyed[i].second);
}

} // namespace

Result failure(std::string message) {
  return {.diagnostics = fmt::format("error: {}\n", message), .messages = {{.text = std::move(message)}}};
}

Compilation::Compilation(const Options& options, SymbolTable* keptSymbols)
    : options_(options), vulkan_(options.vulkan), sources_(options.storedPaths),
      symbols_(keptSymbols ? *keptSymbols : ownSymbols_.emplace()) {
  configureDiagnostics(diagnostics_, options);
}

Result Compilation::run() {
  const std::string_view origin =
      options_.action != Action::Compile ? std::string_view(options_.input) : "internal compiler error";
  const bool hasProgram = !options_.isRootSignatureTarget && !options_.edits.extractsRootSignature;
  try {
    runPhases();
    if (options_.showsStatistics && hasProgram && !result_.container.empty())
      reportStatistics();
    if (options_.wanted.listing && hasProgram && !result_.container.empty()) {
      result_.listing = spirv::isModule(result_.container) ? spirv::disassemble(result_.container)
                                                           : listing::disassemble(result_.container);
      endPhase("listing");
    }
  } catch (const CompileAborted&) {
    // The cause is among the diagnostics.
  } catch (const dxil::FormatError& error) {
    diagnostics_.error(SourceLoc::None, "{}: at byte {}: {}", origin, error.offset, error.message);
  } catch (const dxil::MetadataError& error) {
    diagnostics_.error(SourceLoc::None, "{}: the metadata is malformed: {}", origin, error.message);
  } catch (const spirv::FormatError& error) {
    diagnostics_.error(SourceLoc::None, "{}: the module is damaged at word {}", origin, error.word);
  } catch (const std::bad_alloc&) {
    return failure("out of memory");
  } catch (const std::exception& error) {
    return failure(fmt::format("internal compiler error: {}", error.what()));
  }

  collectDiagnostics();
  if (diagnostics_.hasErrors())
    return {false, result_.reuse, std::move(result_.diagnostics), std::move(result_.report),
            std::move(result_.messages)};
  result_.succeeded = true;
  return std::move(result_);
}

void Compilation::reportStatistics() {
  const std::optional<reflect::Statistics> counts =
      spirv::isModule(result_.container) ? std::nullopt : reflect::statisticsOf(result_.container);
  if (!counts)
    diagnostics_.fatal(SourceLoc::None, "-stats needs a DXIL program, which '{}' does not hold", options_.input);
  const bool hasEntry = options_.action == Action::Compile && !options_.entryPoint.empty();
  const std::string name = hasEntry ? options_.input + ": " + options_.entryPoint : options_.input;
  appendFormat(result_.report, "{}: {} instructions, {} memory operations, {} local bytes, {} peak live values\n", name,
               counts->instructions, counts->memoryOperations, counts->localBytes, counts->peakLiveValues);
}

void Compilation::collectDiagnostics() {
  std::vector<Diagnostic> all = std::move(earlierDiagnostics_);
  all.insert(all.end(), diagnostics_.all().begin(), diagnostics_.all().end());
  if (mixesPhases_) {
    sortByPlace(all, sources_);
    all = upToLimit(all, options_.errorLimit);
  }
  for (Diagnostic& diagnostic : all) {
    diagnostic.loc = module_.sourceOf(diagnostic.loc);
    result_.messages.push_back(resolve(diagnostic, sources_));
  }
  for (size_t begin = 0, end = 0; options_.showsMessagesApart && begin < all.size(); begin = end) {
    for (end = begin + 1; end < all.size() && all[end].severity == Severity::Note;)
      ++end;
    result_.messages[begin].shown =
        printDiagnostics(std::span(all).subspan(begin, end - begin), sources_, symbols_, options_.diagnosticStyle);
  }
  result_.diagnostics = options_.diagnosticStyle.format == DiagnosticFormat::Sarif
                            ? writeSarif(all, sources_)
                            : printDiagnostics(all, sources_, symbols_, options_.diagnosticStyle);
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

void Compilation::noteTime(std::string_view phase) {
  if (options_.timeReport) {
    const double seconds = std::chrono::duration<double>(Clock::now() - phaseStart_).count();
    const ProgramSize size = measureProgram();
    result_.phases.push_back({phase, seconds, size});
    appendFormat(result_.report, "{:<12}{:10.3f} ms {:10} {}\n", phase, seconds * 1000, size.count, size.unit);
    phaseStart_ = Clock::now();
  }
}

void Compilation::endPhase(std::string_view name) {
  noteTime(name);
  if (diagnostics_.hasErrors())
    throw CompileAborted{};
}

void Compilation::printFunction(std::string_view step, const ir::Function& function) {
  appendFormat(result_.report, "; after {}\n{}\n", step, ir::print(module_, function));
}

void Compilation::compileModule() {
  optimizeModule();
  module_.target.isVulkan() ? writeSpirv() : writeContainers();
}

void Compilation::writeSpirv() {
  const std::vector<u32> words = spirv::emitModule(module_, vulkan_, options_.spirvDebug, sources_, diagnostics_);
  result_.container.resize(words.size() * sizeof(u32));
  std::memcpy(result_.container.data(), words.data(), result_.container.size());
  endPhase("emit");
}

void Compilation::optimizeModule() {
  opt::Observer observer;
  if (options_.printAfterAll)
    observer = std::bind_front(&Compilation::printFunction, this);
  opt::optimize(module_, options_.optimizer, diagnostics_, observer);
  endPhase("optimise");
}

void Compilation::writeContainers() {
  emit::Options options = options_.emit;
  options.rootSignature = rootSignature_.text;
  options.rootSignatureLoc = rootSignature_.loc;
  options.rootSignatureMustFit = options_.validate;
  const std::unique_ptr<emit::Program> program = emit::emitProgram(module_, options, diagnostics_);
  endPhase("emit");

  if (options_.validate) {
    validate::Report report = validate::validateCompiled(program->module, program->shader);
    for (validate::Finding& finding : report.findings)
      if (causeOf(finding.rule) == validate::Cause::Source)
        finding.message = inTermsOfHlsl(finding.message, module_.sourceOf(finding.loc), sources_);
    validate::diagnose(report, diagnostics_);
    endPhase("validate");
  }

  const bool needsStatistics = !options_.edits.stripsReflection || options_.debug.slim || options_.wanted.reflection ||
                               options_.wanted.reflectionJson;
  container::PartList parts = assembleParts(*program, needsStatistics);
  addIdentity(parts, *program, provenance_, options_, result_);
  finishContainer(std::move(parts), editInputs_, options_, result_, diagnostics_);
  if (options_.validate)
    container::sign(result_.container);
  endPhase("container");
}

void Compilation::compileRootSignature() {
  using container::RootSignatureVersion;
  const RootSignatureVersion version =
      options_.emit.rootSignatureVersion.minor == 0 ? RootSignatureVersion::V1_0 : RootSignatureVersion::V1_1;
  try {
    const container::RootSignature signature = container::parseRootSignature(rootSignature_.text, version);
    if (const std::optional<std::string> fault =
            options_.validate ? container::verifyRootSignature(signature) : std::nullopt)
      diagnostics_.fatal(rootSignature_.loc, "root signature error: {}", *fault);
    result_.container = result_.rootSignature = rootSignatureContainerOf(container::writeRootSignature(signature));
  } catch (const container::RootSignatureSyntaxError& error) {
    diagnostics_.fatal(rootSignature_.loc, "root signature error: {}", error.message);
  }
  endPhase("container");
}

} // namespace dxilc::driver
