#include "import/llvm/import.h"

#include "import/llvm/control_flow.h"
#include "import/llvm/entry_points.h"
#include "import/llvm/needed_types.h"
#include "import/llvm/prepare.h"
#include "import/llvm/unsupported.h"

#include <cstdio>
#include <deque>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

namespace dxilc::llvm_import {
namespace {

/// The plans of the entry points come first. Those cannot call out of the module, so their globals are their own.
void translateFunctions(std::span<const FlowPlan> plans, ir::Module& module, Shapes& shapes,
                        const Resources& resources) {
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
    Context& context = contexts.emplace_back(module, isEntry ? module.entryPoints[i] : noEntry, module.functions.back(),
                                             shapes, resources);
    context.pointers.analyse(plans[i]);
    memories.emplace_back(context, plans[i], isEntry ? nullptr : &shared);
  }
  for (size_t i = 0; i < plans.size(); ++i)
    translateBody(contexts[i], memories[i], plans[i]);
}

void importModule(llvm::Module& source, ir::Module& module) {
  module.target = targetOf(source);
  if (source.getDataLayoutStr().empty())
    source.setDataLayout(source.getTargetTriple().computeDataLayout());

  std::vector<FlowPlan> plans;
  for (llvm::Function* function : entryFunctionsOf(source, module.target.stage)) {
    module.entryPoints.push_back(describeEntryPoint(*function, module));
    plans.push_back(prepare(*function));
  }
  std::vector<llvm::Function*> exports;
  for (llvm::Function& function : source)
    if (isExported(function))
      exports.push_back(&function);
  isolateExports(exports);
  for (llvm::Function* function : exports)
    plans.push_back(prepare(*function));

  Arena arena;
  Shapes shapes(source.getDataLayout(), arena, module.target.native16Bit, std::ranges::any_of(plans, computesInt64));
  Resources resources(source, module, shapes);
  resources.collect(plans);
  translateFunctions(plans, module, shapes, resources);
}

} // namespace

Source::Source(const std::string& contents, const std::string& name, Diagnostics& diagnostics)
    : context_(std::make_unique<llvm::LLVMContext>()) {
  llvm::SMDiagnostic error;
  module_ = llvm::parseIR({contents, name}, error, *context_);
  if (!module_ && error.getLineNo() > 0)
    diagnostics.fatal(SourceLoc::None, "{}:{}:{}: {}\n{}", name, error.getLineNo(), error.getColumnNo() + 1,
                      error.getMessage().str(), error.getLineContents().str());
  if (!module_)
    diagnostics.fatal(SourceLoc::None, "{}: {}", name, error.getMessage().str());

  std::string faults;
  llvm::raw_string_ostream stream(faults);
  bool hasBrokenDebugInfo = false;
  if (!llvm::verifyModule(*module_, &stream, &hasBrokenDebugInfo))
    return;
  const auto broken = llvm::find_if(*module_, [](const llvm::Function& function) {
    return !function.isDeclaration() && llvm::verifyFunction(function);
  });
  const std::string place = broken != module_->end() ? fmt::format("in function '{}': ", broken->getName().str()) : "";
  diagnostics.fatal(SourceLoc::None, "{}: {}the IR is not valid: {}", name, place,
                    llvm::StringRef(faults).rtrim().str());
}

Source::~Source() = default;

void Source::importInto(ir::Module& module, Diagnostics& diagnostics) {
  const std::string& name = module_->getModuleIdentifier();
  try {
    importModule(*module_, module);
  } catch (const Unsupported& fault) {
    diagnostics.fatal(SourceLoc::None, "{}: {}", name, fault.message);
  }
  for (const ir::EntryPoint& entry : module.entryPoints)
    for (const ops::SignatureElement& output : entry.signatures.output)
      diagnostics.warning(Warning::Unnamed, SourceLoc::None,
                          "{}: the IR gives an output of '{}' no semantic; taking {}{}", name, entry.name, output.name,
                          output.semanticIndices.front());
}

void exitOnFatalErrors() {
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) {
    std::fprintf(stderr, "error: LLVM cannot go on: %s\n", reason);
    std::_Exit(EXIT_FAILURE);
  });
}

} // namespace dxilc::llvm_import
