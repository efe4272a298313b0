#include "hlsl/lower/d3d/library/exports.h"

#include "hlsl/lower/d3d/dxc_habits.h"
#include "hlsl/lower/d3d/library/mangling.h"
#include "ops/exports.h"

namespace dxilc::lower::d3d {
namespace {

using sema::Modifier;

bool hasExternalLinkage(const Unit& unit, const sema::Function& function) {
  if (function.modifiers.has(Modifier::Static) && !function.owner)
    return false;
  if (function.stage || function.modifiers.has(Modifier::Export))
    return true;
  const bool isExternalByDefault = unit.options.externalByDefault || !unit.options.exports.empty();
  return isExternalByDefault && !function.isInstance && !function.modifiers.has(Modifier::Inline);
}

std::vector<const sema::Function*> findCandidates(const Unit& unit) {
  std::vector<u8> isPatchFunction(unit.program.functions.size());
  for (const sema::Function* function : unit.program.functions)
    if (function->patchConstantFunction)
      isPatchFunction[function->patchConstantFunction->index] = 1;
  std::vector<const sema::Function*> candidates;
  for (const sema::Function* function : unit.program.functions) {
    if (function->body && !isPatchFunction[function->index] && hasExternalLinkage(unit, *function) &&
        (function->stage || !unit.options.exportShadersOnly))
      candidates.push_back(function);
  }
  dxc::sortByFirstMention(unit.program, candidates);
  return candidates;
}

} // namespace

std::vector<Export> chooseExports(const Unit& unit) {
  std::vector<ops::ExportRequest> requests = ops::parseExports(unit.options.exports, unit.diagnostics);
  std::vector<Export> exports;
  for (const sema::Function* function : findCandidates(unit)) {
    if (requests.empty())
      exports.push_back({function, function->name});
    const size_t first = exports.size();
    for (ops::ExportRequest& request : requests) {
      if (request.functionName() != function->name || !request.allows(mangledName(unit, *function)))
        continue;
      request.isMet = true;
      if (std::ranges::count(std::span(exports).subspan(first), request.name, &Export::name) == 0)
        exports.push_back({function, request.name});
    }
  }
  ops::checkExportsAreMet(requests, unit.diagnostics);
  return exports;
}

} // namespace dxilc::lower::d3d
