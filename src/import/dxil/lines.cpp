#include "import/dxil/lines.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

using dxil::MetadataId;

/// Damaged scopes and calls may form a cycle.
constexpr u32 longestChain = 256;

std::string_view withoutDot(std::string_view path) {
  return path.starts_with("./") || path.starts_with(".\\") ? path.substr(2) : path;
}

} // namespace

Lines::Lines(const dxil::Module& source, std::span<const container::SourceText> files, SourceManager& sources,
             ir::Module& module)
    : source_(source), module_(module), debug_(module.debug.emplace(sources.nextExpansionLoc())) {
  u32 start = 1;
  for (const auto& [path, text] : files) {
    const SourceFile& added = sources.addFile(std::string(path), std::string(text) + '\n');
    sources.beginSegment({&added, added.path, SourceLoc{start}});
    std::vector<u32>& starts = lineStarts_[withoutDot(path)] = {start};
    for (const char c : added.text)
      if (++start; c == '\n')
        starts.push_back(start);
  }
}

MetadataId Lines::fieldOf(MetadataId node, std::string_view name) const {
  return MetadataId{static_cast<u32>(debugField(source_[node], name))};
}

SourceLoc Lines::placeOf(MetadataId scope, u32 line, u32 column) const {
  const auto file = lineStarts_.find(withoutDot(source_[fieldOf(fieldOf(scope, "file"), "filename")].text));
  if (file == lineStarts_.end() || line == 0 || line >= file->second.size())
    return SourceLoc::None;
  const u32 first = file->second[line - 1];
  return SourceLoc{first + std::clamp(column, 1U, file->second[line] - first) - 1};
}

SourceLoc Lines::placeOf(MetadataId node) const {
  const dxil::DebugLocation at = locationAt(node);
  return placeOf(node, at.line, at.column);
}

dxil::DebugLocation Lines::locationAt(MetadataId site) const {
  const auto number = [&](std::string_view name) { return static_cast<u32>(debugField(source_[site], name)); };
  return {number("line"), number("column"), fieldOf(site, "scope"), fieldOf(site, "inlinedAt")};
}

ir::ScopeId Lines::scopeOf(MetadataId node, u32 depth) {
  if (const auto known = scopes_.find(node); known != scopes_.end())
    return known->second;
  const dxil::DebugKind kind = depth < longestChain ? source_[node].debugKind : dxil::DebugKind::None;
  if (kind != dxil::DebugKind::LexicalBlock && kind != dxil::DebugKind::LexicalBlockFile)
    return scopes_[node] = debug_.add(ir::Scope{.loc = placeOf(node), .name = source_[fieldOf(node, "name")].text});
  const ir::ScopeId parent = scopeOf(fieldOf(node, "scope"), depth + 1);
  return scopes_[node] = kind == dxil::DebugKind::LexicalBlock ? debug_.add(ir::Scope{parent, placeOf(node)}) : parent;
}

void Lines::beginFunction(const dxil::Function& function) {
  const auto first = std::ranges::find_if(function.debugLocations,
                                          [](const dxil::DebugLocation& at) { return at.scope != MetadataId::Null; });
  if (first == function.debugLocations.end())
    return;
  dxil::DebugLocation outermost = *first;
  for (u32 depth = 0; depth < longestChain && outermost.inlinedAt != MetadataId::Null; ++depth)
    outermost = locationAt(outermost.inlinedAt);
  ir::Function& imported = module_.functions.back();
  imported.scope = debug_.functionOf(scopeOf(outermost.scope));
  imported.loc = debug_[imported.scope].loc;
}

bool Lines::isInFunction(ir::ScopeId scope, ir::LocationId inlinedAt) const {
  return inlinedAt != ir::LocationId::None || debug_.functionOf(scope) == module_.functions.back().scope;
}

ir::LocationId Lines::callOf(MetadataId site, ir::LocationId call, u32 depth) {
  if (site == MetadataId::Null || depth == longestChain)
    return call;
  if (const auto known = calls_.find({site, call}); known != calls_.end())
    return known->second;
  const ir::LocationId added = debug_.add(locate(locationAt(site), call, depth + 1));
  return calls_[{site, call}] = added;
}

ir::Location Lines::locate(const dxil::DebugLocation& location, ir::LocationId call, u32 depth) {
  const ir::LocationId inlinedAt = callOf(location.inlinedAt, call, depth);
  const ir::ScopeId scope = scopeOf(location.scope);
  return {placeOf(location.scope, location.line, location.column),
          isInFunction(scope, inlinedAt) ? scope : ir::ScopeId::None, inlinedAt};
}

SourceLoc Lines::numberOf(const dxil::DebugLocation& location, ir::LocationId call) {
  const ir::Location found = location.scope != MetadataId::Null ? locate(location, call, 0) : ir::Location{};
  // Code with no line of its own belongs to its call.
  if (found.loc == SourceLoc::None)
    return call == ir::LocationId::None ? SourceLoc::None : debug_.numberOf(ir::Location(debug_[call]));
  return debug_.numberOf(found);
}

} // namespace dxilc::dxil_import
