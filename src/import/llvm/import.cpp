#include "import/llvm/import.h"

#include "import/llvm/control_flow.h"
#include "import/llvm/dialects.h"
#include "import/llvm/entry_points.h"
#include "import/llvm/needed_types.h"
#include "import/llvm/prepare.h"
#include "import/llvm/signatures.h"
#include "import/llvm/unsupported.h"

#include <cstdio>
#include <deque>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <variant>

namespace dxilc::llvm_import {
namespace {

/// Those of the entry points come first.
std::vector<FlowPlan> planFunctions(llvm::Module& source, ir::Module& module) {
  std::vector<llvm::Function*> functions = entryFunctionsOf(source, module.target.stage);
  for (llvm::Function* entry : functions) {
    module.entryPoints.push_back(describeEntryPoint(*entry, module));
    expandCalls(*entry);
  }
  for (llvm::Function& function : source)
    if (isExported(function))
      functions.push_back(&function);
  const auto exports = std::span(functions).subspan(module.entryPoints.size());
  isolateExports(exports);
  for (llvm::Function* function : exports)
    expandCalls(*function);

  std::vector<FlowPlan> plans;
  plans.reserve(functions.size());
  for (llvm::Function* function : functions)
    plans.push_back(planFlow(*function));
  bindLooseHandles(source, functions);
  return plans;
}

/// Entry points cannot call out of the module, so their globals are their own.
void translateFunctions(std::span<const FlowPlan> plans, const Surroundings& surroundings, const Options& options) {
  ir::Module& module = surroundings.module;
  ir::EntryPoint noEntry;
  noEntry.properties.stage = Stage::Library;
  SharedVariables shared;
  std::deque<Context> contexts;
  std::deque<Memory> memories;
  for (size_t i = 0; i < plans.size(); ++i) {
    const bool isEntry = i < module.entryPoints.size();
    const auto id = static_cast<ir::FunctionId>(module.functions.size());
    if (isEntry)
      module.entryPoints[i].function = id;
    else
      module.exports.push_back(id);
    module.functions.push_back({.name = module.arena.save(plans[i].function().getName())});
    Context& context =
        contexts.emplace_back(surroundings, isEntry ? module.entryPoints[i] : noEntry, module.functions.back());
    if (hasSignatures(context.entry))
      context.semantics = {options.inputSemantics, options.outputSemantics,
                           readSignatures(plans[i].function(), context.entry, module)};
    context.pointers.analyse(plans[i]);
    memories.emplace_back(context, plans[i], isEntry ? nullptr : &shared);
  }
  for (size_t i = 0; i < plans.size(); ++i) {
    translateBody(contexts[i], memories[i], plans[i]);
    checkSemanticCounts(contexts[i]);
  }
}

void importModule(const ParsedModule& parsed, ir::Module& module, const Options& options, SourceManager* places) {
  llvm::Module& source = *parsed.module;
  module.target = targetOf(source);
  const Layout layout(source.getDataLayout(), parsed.alignsVectorsAsElements);
  if (parsed.alignsVectorsAsElements)
    pinLayout(source, layout);
  const std::vector<FlowPlan> plans = planFunctions(source, module);
  if (const auto count = std::ranges::count_if(module.entryPoints, hasSignatures);
      count != 1 && !(options.inputSemantics.empty() && options.outputSemantics.empty()))
    fail("semantics can be given for one vertex or pixel shader, and the module has {}", count);

  Arena arena;
  Shapes shapes(layout, arena, module.target.native16Bit, std::ranges::any_of(plans, computesInt64));
  Resources resources(source, module, shapes);
  resources.collect(plans);
  std::optional<LineTable> lines;
  if (places)
    lines.emplace(source, plans, *places);
  translateFunctions(plans, {module, shapes, resources, lines ? &*lines : nullptr}, options);
}

} // namespace

template <class Step> auto Source::reporting(Step&& step) const {
  try {
    return step();
  } catch (const Unsupported& fault) {
    const std::string place = fault.line != 0 ? fmt::format("{}:{}:{}", name_, fault.line, fault.column) : name_;
    const std::string age =
        version_ != 0 && version_ < oldestVersion
            ? fmt::format("LLVM {} wrote this IR, and only that of {} to {} is read in full: ", version_, oldestVersion,
                          newestVersion)
            : "";
    diagnostics_.fatal(SourceLoc::None, "{}: {}{}", place, age, fault.message);
  }
}

Source::Source(const std::string& contents, std::string name, Diagnostics& diagnostics)
    : name_(std::move(name)), diagnostics_(diagnostics), version_(versionOf(contents)),
      context_(std::make_unique<llvm::LLVMContext>()) {
  parsed_ = reporting([&] {
    // Intrinsics change their meaning between versions, so what still parses could be a wrong shader.
    if (version_ > newestVersion)
      fail("LLVM {} wrote this IR, and the newest that can be read is {}", version_, newestVersion);
    return readGuarded(contents);
  });
}

/// LLVM's readers trust their input, and may crash on what is damaged.
ParsedModule Source::readGuarded(const std::string& contents) {
  std::variant<ParsedModule, std::exception_ptr> outcome;
  const bool returned = llvm::CrashRecoveryContext().RunSafely([&] {
    try {
      outcome = readModule(contents, name_, *context_);
    } catch (...) {
      outcome = std::current_exception();
    }
  });
  if (const auto* error = std::get_if<std::exception_ptr>(&outcome))
    std::rethrow_exception(*error);
  if (returned)
    return std::get<ParsedModule>(std::move(outcome));
  llvm::BuryPointer(std::move(context_));
  fail("LLVM's reader failed, so the IR is probably damaged");
}

Source::~Source() = default;

void Source::importInto(ir::Module& module, const Options& options, SourceManager* places) {
  reporting([&] { importModule(parsed_, module, options, places); });
}

std::vector<SourceText> Source::programFiles() const {
  return reporting([&] { return sourceTextsOf(*parsed_.module); });
}

void exitOnFatalErrors() {
  llvm::CrashRecoveryContext::Enable();
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
    std::fprintf(stderr, "error: LLVM cannot go on: %s\n", reason);
    std::_Exit(EXIT_FAILURE);
  });
}

} // namespace dxilc::llvm_import
