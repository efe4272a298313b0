#include "host/llc/compile.h"

#include "host/driver/compilation.h"

#include <algorithm>

namespace dxilc::llc {
namespace {

class LlvmCompilation final : public driver::Compilation {
public:
  LlvmCompilation(const Options& options, const std::string& contents)
      : Compilation(options), profile_(options.profile), import_(options.import), contents_(contents) {}

private:
  void runPhases() override {
    llvm_import::Source source(contents_, options_.input == "-" ? "<stdin>" : options_.input, diagnostics_);
    endPhase("parse");
    if (options_.debug.full)
      module_.debug.emplace(sources_.nextExpansionLoc());
    source.importInto(module_, import_, options_.debug.full ? &sources_ : nullptr);
    if (options_.debug.full)
      keepProvenance(source);
    checkExpectations();
    endPhase("import");
    compileModule();
  }

  void keepProvenance(const llvm_import::Source& source) {
    if (sources_.files().empty())
      diagnostics_.warning(Warning::Unnamed, SourceLoc::None, "-Zi finds no lines in the IR; give Clang -g");
    for (const auto& [path, text] : source.programFiles())
      provenance_.files.push_back({path, text});
    resolveScopes(module_);
  }

  void checkExpectations() {
    const Target& target = module_.target;
    const std::string profile =
        fmt::format("{}_{}_{}", profilePrefixOf(target.stage), target.shaderModel.major, target.shaderModel.minor);
    if (!profile_.empty() && profile_ != profile)
      diagnostics_.error(SourceLoc::None, "-T gives the profile '{}', but the module is for '{}'", profile_, profile);
    const auto isExpected = [&](const ir::EntryPoint& entry) { return entry.name == options_.entryPoint; };
    if (!options_.entryPoint.empty() && std::ranges::none_of(module_.entryPoints, isExpected))
      diagnostics_.error(SourceLoc::None, "-E gives '{}', but the module has no such entry point", options_.entryPoint);
  }

  const std::string& profile_;
  const llvm_import::Options& import_;
  const std::string& contents_;
};

} // namespace

driver::Result compile(const Options& options, const std::string& contents) {
  return LlvmCompilation(options, contents).run();
}

} // namespace dxilc::llc
