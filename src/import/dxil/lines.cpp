#include "import/dxil/lines.h"

#include "dxil/module/debug_info.h"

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

SourceLoc Lines::placeOf(MetadataId scope, u32 line, u32 column) {
  const auto file = lineStarts_.find(withoutDot(source_[fieldOf(fieldOf(scope, "file"), "filename")].text));
  if (file == lineStarts_.end() || line == 0 || line >= file->second.size())
    return SourceLoc::None;
  const u32 first = file->second[line - 1];
  return SourceLoc{first + std::clamp(column, 1U, file->second[line] - first) - 1};
}

ir::ScopeId Lines::functionAround(MetadataId scope) {
  for (u32 depth = 0; depth < longestChain && source_[scope].debugKind != dxil::DebugKind::Subprogram; ++depth)
    scope = fieldOf(scope, "scope");
  const auto [known, isNew] = scopes_.try_emplace(scope);
  if (isNew)
    known->second = debug_.add(ir::Scope{.loc = placeOf(scope, static_cast<u32>(debugField(source_[scope], "line")), 1),
                                         .name = source_[fieldOf(scope, "name")].text});
  return known->second;
}

ir::Location Lines::locate(const dxil::DebugLocation& location, ir::LocationId call, u32 depth) {
  if (const MetadataId site = location.inlinedAt; site != MetadataId::Null && depth < longestChain) {
    const std::pair key(site, call);
    const auto number = [&](std::string_view name) { return static_cast<u32>(debugField(source_[site], name)); };
    if (!calls_.contains(key)) {
      const dxil::DebugLocation at{number("line"), number("column"), fieldOf(site, "scope"),
                                   fieldOf(site, "inlinedAt")};
      const ir::LocationId added = debug_.add(locate(at, call, depth + 1));
      calls_.emplace(key, added);
    }
    call = calls_.at(key);
  }
  const SourceLoc place = placeOf(location.scope, location.line, location.column);
  if (call != ir::LocationId::None)
    return {place, functionAround(location.scope), call};
  if (ir::Function& function = module_.functions.back(); function.scope == ir::ScopeId::None) {
    function.scope = debug_.add(ir::Scope(debug_[functionAround(location.scope)]));
    function.loc = debug_[function.scope].loc;
  }
  return {place};
}

SourceLoc Lines::numberOf(const dxil::DebugLocation& location, ir::LocationId call) {
  const ir::Location found = location.scope != MetadataId::Null ? locate(location, call, 0) : ir::Location{};
  // Code with no line of its own belongs to its call.
  if (found.loc == SourceLoc::None)
    return call == ir::LocationId::None ? SourceLoc::None : debug_.numberOf(ir::Location(debug_[call]));
  return found.inlinedAt == ir::LocationId::None ? found.loc : debug_.numberOf(found);
}

} // namespace dxilc::dxil_import
