#include "host/driver/compile.h"

#include "hlsl/lower/lower.h"
#include "host/driver/assembly.h"
#include "host/driver/checker_options.h"
#include "host/driver/compilation.h"
#include "host/driver/compile_cache.h"
#include "host/driver/inspection.h"
#include "host/driver/linking.h"
#include "host/driver/reoptimization.h"
#include "lint/lint.h"

#include <algorithm>

namespace dxilc::driver {
namespace {

class HlslCompilation final : public Compilation {
public:
  HlslCompilation(const Options& options, preprocess::FileSystem& files, CompileCache::Contents* cache)
      : Compilation(options, cache ? &cache->symbols : nullptr), files_(files), cache_(cache) {}

private:
  void runPhases() override;
  preprocess::Output preprocessSource();
  void compileOnce(preprocess::Output source);
  void compileTokens(preprocess::Output source);
  const sema::Program& parseAndCheck(preprocess::Output source);
  void lowerProgram(const sema::Program& program);
  void listSources(const preprocess::Output& source);
  void remarkOnOptions();

  preprocess::FileSystem& files_;
  /// May be null.
  CompileCache::Contents* cache_;
  std::optional<FrontEnd> ownFrontEnd_;
};

/// The pipeline.
void HlslCompilation::runPhases() {
  editInputs_ = readEditInputs(options_.edits, files_, diagnostics_);
  preprocess::Output source = preprocessSource();
  if (options_.action == Action::Preprocess || options_.action == Action::ListDependencies)
    return;
  if (options_.isRootSignatureTarget)
    return diagnostics_.hasErrors() ? void() : compileRootSignature();

  if (options_.action == Action::CheckSyntax || diagnostics_.hasErrors()) {
    parseAndCheck(std::move(source));
    return;
  }
  cache_ ? compileOnce(std::move(source)) : compileTokens(std::move(source));
  remarkOnOptions();
}

void HlslCompilation::compileTokens(preprocess::Output source) {
  lowerProgram(parseAndCheck(std::move(source)));
  compileModule();
}

/// Takes the products of an earlier compile of the same tokens, or leaves them for a later one.
void HlslCompilation::compileOnce(preprocess::Output source) {
  std::optional<ResultCache::Key> key = ResultCache::keyOf(source, rootSignature_.text, options_);
  if (!key)
    return compileTokens(std::move(source));

  if (const ResultCache::Entry* earlier = cache_->results.find(*key)) {
    std::vector<std::string> dependencies = std::move(result_.dependencies);
    result_ = earlier->result;
    result_.dependencies = std::move(dependencies);
    result_.reuse = Reuse::Result;
    diagnostics_.repeat(earlier->warnings);
  } else {
    const size_t firstWarning = diagnostics_.all().size();
    compileTokens(std::move(source));
    if (diagnostics_.mayBeRepeated())
      cache_->results.keep(std::move(*key), result_, std::span(diagnostics_.all()).subspan(firstWarning));
  }
}

preprocess::Output HlslCompilation::preprocessSource() {
  preprocess::Output source = preprocess::preprocess(options_.input, options_.source, files_, sources_, symbols_,
                                                     diagnostics_, cache_ ? &cache_->tokens : nullptr);
  listSources(source);
  if (options_.action == Action::Preprocess)
    result_.preprocessed = printPreprocessed(source, sources_, symbols_);
  else if (source.capturedMacro)
    rootSignature_ = std::move(*source.capturedMacro);
  else if (options_.isRootSignatureTarget)
    diagnostics_.error(SourceLoc::None, "the root signature macro '{}' is not defined", options_.source.capturedMacro);
  noteTime("preprocess");
  return source;
}

void HlslCompilation::listSources(const preprocess::Output& source) {
  const SourceFile& mainFile = *std::ranges::find(sources_.files(), options_.input, &SourceFile::path);
  std::vector<container::SourceText>& texts = provenance_.files;
  texts.push_back({mainFile.storedPath, mainFile.text});
  result_.dependencies.push_back(options_.input);
  std::vector<bool> isListed(sources_.files().size());
  for (const SourceFile* file : source.inclusions) {
    if (isListed[file->index] || file->path == options_.input)
      continue;
    isListed[file->index] = true;
    // As in DXC, the number only counts the headers, and is no depth.
    if (options_.showIncludes)
      appendFormat(result_.report, "; Opening file [{}], stack top [{}]\n", file->path, texts.size() - 1);
    result_.dependencies.push_back(file->path.substr(file->path.starts_with("./") ? 2 : 0));
    texts.push_back({file->storedPath, file->text});
  }
  std::ranges::stable_sort(texts.begin() + 1, texts.end(), {}, &container::SourceText::path);
}

const sema::Program& HlslCompilation::parseAndCheck(preprocess::Output source) {
  FrontEnd* kept =
      cache_ ? cache_->frontEnds.prepare(source, checkerOptionsOf(options_), diagnostics_.initialLevels(), symbols_)
             : nullptr;
  FrontEnd& frontEnd = kept ? *kept : ownFrontEnd_.emplace(checkerOptionsOf(options_), symbols_);
  if (frontEnd.tokensSaved() != 0)
    result_.reuse = Reuse::Declarations;
  frontEnd.parse(std::move(source), diagnostics_);
  mixesPhases_ = diagnostics_.hasErrors();
  // The checker's errors may come first in the source, so the limit is applied again once all are in order.
  diagnostics_.setErrorLimit(std::max(options_.errorLimit, options_.errorLimit + diagnostics_.shownErrorCount()));
  noteTime("parse");
  const sema::Program& program =
      frontEnd.check({options_.entryPoint, options_.source.target.stage, options_.preciseOutputs}, diagnostics_);
  endPhase("check");
  return program;
}

void HlslCompilation::lowerProgram(const sema::Program& program) {
  const std::vector<std::string_view> exports(options_.exports.begin(), options_.exports.end());
  lower::Options options;
  options.language = options_.source.language;
  options.externalByDefault = options_.externalByDefault;
  options.payloadQualifiers = options_.payloadQualifiers;
  options.exportShadersOnly = options_.exportShadersOnly;
  options.unoptimized = !options_.optimizer.enabled;
  options.exports = exports;
  options.branchHint = options_.preferBranches  ? ir::Hint::Branch
                       : options_.avoidBranches ? ir::Hint::Flatten
                                                : ir::Hint::None;
  vulkan_.usesVulkanMemoryModel |= program.asksForVulkanMemoryModel;
  options.vulkan = &vulkan_;
  module_.target = options_.source.target;
  if (module_.target.isVulkan() ? options_.spirvDebug.isNonSemantic : options_.debug.full)
    module_.debug.emplace(sources_.nextExpansionLoc());
  lower::lower(program, options, module_, diagnostics_);
  endPhase("lower");

  if (lint::isWanted(diagnostics_)) {
    // It gets a module of its own, so that asking for a warning cannot change the program.
    ir::Module studied;
    studied.target = module_.target;
    Diagnostics echoes;
    lower::lower(program, options, studied, echoes);
    lint::warnOfFlow(studied, diagnostics_);
    endPhase("lint");
  }
}

/// As in DXC, -WX does not make errors of these.
void HlslCompilation::remarkOnOptions() {
  const auto remark = [&](std::string text) {
    if (!options_.suppressWarnings)
      earlierDiagnostics_.push_back({Severity::Warning, Warning::Unnamed, SourceLoc::None, std::move(text)});
  };
  if (options_.raisedProfile && !options_.source.target.isVulkan())
    remark("DXIL starts at shader model 6.0, so that is used in place of the profile's");
  if (options_.debug.embedsUnasked())
    remark("debug information has no file and is embedded in the container; give -Fd or -Qembed_debug");
}

} // namespace

Result compile(const Options& options, preprocess::FileSystem& files, CompileCache* cache) {
  switch (options.action) {
  case Action::Disassemble: return inspect(options, files);
  case Action::Assemble: return assemble(options, files);
  case Action::Reoptimize: return reoptimize(options, files);
  case Action::Link: return linkLibraries(options, files);
  default: return HlslCompilation(options, files, cache ? &cache->beginCompile() : nullptr).run();
  }
}

} // namespace dxilc::driver
