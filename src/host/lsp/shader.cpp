#include "host/lsp/shader.h"

#include "base/text.h"
#include "host/driver/checker_options.h"
#include "host/driver/warning_options.h"

namespace dxilc::lsp {
namespace {

using Arguments = std::vector<std::string>;

/// They come first, so that the user's own options can turn them off. The build does not have them, so -WX spares them.
void addEditorsWarnings(driver::Options& options) {
  Arguments names;
  for (const Warning warning : {Warning::Uninitialized, Warning::UnusedVariable, Warning::DivergentBarrier,
                                Warning::DivergentDerivative, Warning::DivergentIndex}) {
    names.emplace_back(optionNameOf(warning));
    names.push_back("no-error=" + names.back());
  }
  options.warningOptions.insert(options.warningOptions.begin(), names.begin(), names.end());
}

/// The folder from which `name` leads to a file of the workspace. Of several, the one nearest to the includer.
std::optional<std::string> folderHolding(const std::string& name, const FileKey& includer,
                                         std::span<const FileKey> workspace) {
  const std::string ending = '/' + preprocess::normalizePath(name);
  const FileKey* best = nullptr;
  const auto nearness = [&](const FileKey& key) { return std::ranges::mismatch(key, includer).in1 - key.begin(); };
  for (const FileKey& key : workspace)
    if (key.size() >= ending.size() && equalsIgnoringCase(key.substr(key.size() - ending.size()), ending) &&
        (!best || nearness(key) > nearness(*best)))
      best = &key;
  return best ? std::optional(best->substr(0, best->size() - ending.size() + 1)) : std::nullopt;
}

bool returnsSemantic(const sema::Function& function, ops::SemanticKind kind) {
  const auto is = [kind](std::string_view semantic) {
    return ops::semanticKindOf(semantic.substr(0, semantic.find_last_not_of("0123456789") + 1)) == kind;
  };
  const sema::Record* record = function.returnType->record;
  return is(function.semantic) || (record && std::ranges::any_of(record->fields, is, &sema::Field::semantic));
}

/// The -T and -E of the last function that looks like an entry point, or nothing.
Arguments guessEntryPoint(const sema::Program& program) {
  Arguments guess;
  for (const sema::Function* function : program.functions) {
    if (!function->body || function->owner || function->isInstance)
      continue;
    if (sema::find(function->attributes, sema::AttributeKind::Shader))
      return {"-Tlib_6_9"};
    const char* profile = sema::find(function->attributes, sema::AttributeKind::OutputTopology) ? nullptr
                          : sema::find(function->attributes, sema::AttributeKind::NumThreads)   ? "-Tcs_6_9"
                          : returnsSemantic(*function, ops::SemanticKind::Target)               ? "-Tps_6_9"
                          : returnsSemantic(*function, ops::SemanticKind::Position)             ? "-Tvs_6_9"
                                                                                                : nullptr;
    if (profile)
      guess = {profile, "-E", std::string(function->name)};
  }
  return guess;
}

} // namespace

Shader::Shader(Arguments arguments) : origin_(Origin::Batch), arguments_(std::move(arguments)), options_(parse()) {}

Shader::Shader(Arguments arguments, const FileKey& input)
    : origin_(Origin::Settings), arguments_(std::move(arguments)), input_(input) {
  try {
    options_ = parse();
  } catch (const driver::OptionError&) {
    origin_ = Origin::Guess;
    options_ = parse();
  }
}

driver::Options Shader::parse(const Arguments& more) const {
  Arguments all;
  if (origin_ == Origin::Guess)
    all = {"-Tcs_6_9"};
  for (const Arguments* part : {&guessedOptions_, &arguments_, &guessedFolders_, &more})
    all.insert(all.end(), part->begin(), part->end());
  driver::Options options = driver::parseOptions(all, input_);
  if (!input_.empty())
    options.input = input_;
  addEditorsWarnings(options);
  return options;
}

index::Request Shader::request() const {
  Diagnostics levels;
  driver::configureDiagnostics(levels, options_);
  return {options_.input, options_.source, driver::checkerOptionsOf(options_), levels.initialLevels()};
}

std::vector<FileKey> Shader::findHeaders(Files& files, std::span<const FileKey> workspace) {
  for (constexpr size_t mostFolders = 32;;) {
    const index::Analysis analysis(request(), files);
    const size_t known = guessedFolders_.size();
    for (const preprocess::Journal::Inclusion& inclusion : analysis.journal.inclusions) {
      if (inclusion.file || isFromBatch() || guessedFolders_.size() == mostFolders)
        continue;
      const auto folder = folderHolding(inclusion.name.substr(1, inclusion.name.size() - 2), input_, workspace);
      if (folder && std::ranges::count(guessedFolders_, "-I" + *folder) == 0)
        guessedFolders_.push_back("-I" + *folder);
    }
    if (guessedFolders_.size() == known)
      return filesOf(analysis, files);
    options_ = parse();
  }
}

u32 Shader::guessLanguage(Files& files) {
  const auto countErrors = [&] {
    options_ = parse();
    index::Analysis analysis(request(), files);
    analysis.check();
    return analysis.diagnostics.errorCount();
  };
  guessedOptions_.clear();
  u32 fewest = countErrors();
  for (const char* option : {"-enable-16bit-types", "-spirv", "-HV2018", "-HV202x", "-Tlib_6_9"}) {
    if (fewest == 0 || hasProfile())
      break;
    guessedOptions_.emplace_back(option);
    try {
      if (const u32 errors = countErrors(); errors < fewest) {
        fewest = errors;
        continue;
      }
    } catch (const driver::OptionError&) {
      // It does not go with the others.
    }
    guessedOptions_.pop_back();
  }
  options_ = parse();
  return fewest;
}

std::optional<driver::Options> Shader::optionsToCompile(const sema::Program& program) const {
  const Arguments guess = hasProfile() ? Arguments() : guessEntryPoint(program);
  // Settings serve every file, so a file need not have their entry point.
  const auto isEntryPoint = [&](const sema::Function* function) { return function->name == options_.entryPoint; };
  if (hasProfile()
          ? !isFromBatch() && !options_.entryPoint.empty() && std::ranges::none_of(program.functions, isEntryPoint)
          : guess.empty())
    return std::nullopt;
  try {
    driver::Options options = parse(guess);
    options.action = driver::Action::Compile;
    options.debug = {};
    options.edits = {};
    options.outputs = {};
    options.wanted = {.reflection = !options.source.target.isVulkan()};
    options.printAfterAll = options.showsStatistics = false;
    return options;
  } catch (const driver::OptionError&) {
    // The settings do not go with the guess.
    return std::nullopt;
  }
}

std::vector<FileKey> filesOf(const index::Analysis& analysis, Files& files) {
  std::vector<FileKey> keys;
  for (const SourceFile& file : analysis.sources.files())
    if (!index::isSynthetic(file))
      keys.push_back(files.keyOf(file.path));
  std::ranges::sort(keys);
  return keys;
}

} // namespace dxilc::lsp
