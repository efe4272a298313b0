#include "hlsl/lower/d3d/library/exports.h"

#include "hlsl/lower/d3d/dxc_habits.h"
#include "hlsl/lower/d3d/library/lists.h"
#include "hlsl/lower/d3d/library/mangling.h"

namespace dxilc::lower::d3d {
namespace {

using sema::Modifier;

/// One name that -exports gives.
struct ExportRequest {
  std::string_view name;
  /// The function's own name, or its symbol.
  std::string_view internal;
  bool isMet = false;
};

/// A command line spells a symbol's first byte as an escape.
constexpr std::string_view escapedSymbolPrefix = "\\01?";

std::string_view withoutMangling(std::string_view name) {
  if (!name.starts_with(escapedSymbolPrefix))
    return name;
  name.remove_prefix(escapedSymbolPrefix.size());
  return name.substr(0, name.find('@'));
}

std::vector<ExportRequest> parseRequests(const Unit& unit) {
  std::vector<ExportRequest> requests;
  for (const std::string_view option : unit.options.exports) {
    for (const std::string_view item : splitList(option, ';')) {
      const size_t equals = item.find('=');
      if (equals == 0 || equals == item.size() - 1)
        unit.diagnostics.fatal(SourceLoc::None, "-exports takes NAME or NAME[,NAME...]=INTERNAL, not '{}'", item);
      if (equals == std::string_view::npos)
        requests.push_back({withoutMangling(item), item});
      else
        for (const std::string_view name : splitList(item.substr(0, equals), ','))
          requests.push_back({withoutMangling(name), item.substr(equals + 1)});
    }
  }
  return requests;
}

bool isNamedBy(const Unit& unit, const sema::Function& function, std::string_view internal) {
  if (withoutMangling(internal) != function.name)
    return false;
  return !internal.starts_with(escapedSymbolPrefix) ||
         mangledName(unit, function).substr(2) == internal.substr(escapedSymbolPrefix.size());
}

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
  std::vector<ExportRequest> requests = parseRequests(unit);
  std::vector<Export> exports;
  for (const sema::Function* function : findCandidates(unit)) {
    if (requests.empty())
      exports.push_back({function, function->name});
    const size_t first = exports.size();
    for (ExportRequest& request : requests) {
      if (!isNamedBy(unit, *function, request.internal))
        continue;
      request.isMet = true;
      if (std::ranges::count(std::span(exports).subspan(first), request.name, &Export::name) == 0)
        exports.push_back({function, request.name});
    }
  }
  for (const ExportRequest& request : requests)
    if (!request.isMet)
      unit.diagnostics.fatal(SourceLoc::None, "-exports names '{}', which the library cannot export", request.internal);
  return exports;
}

} // namespace dxilc::lower::d3d
