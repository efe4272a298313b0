#include "dxil/emit/debug_scopes.h"

#include "dxil/module/names.h"

namespace dxilc::emit {

using dxil::DebugKind;
using dxil::MetadataId;

DebugScopeWriter::DebugScopeWriter(DebugNodes& nodes, DebugTypeWriter& types, const ir::DebugInfo& debug)
    : nodes_(nodes), types_(types), debug_(debug), scopes_(debug.scopes.size()), variables_(debug.variables.size()) {}

void DebugScopeWriter::beginFunction(dxil::ValueId function, ir::ScopeId scope) {
  outermost_ = scope;
  scopes_[static_cast<u32>(scope)] =
      addSubprogram(debug_[scope], nodes_.module.function(function).name, nodes_.module.valueNode(function));
}

/// `function` is Null for one that was expanded in its callers.
DebugScopeWriter::Scope DebugScopeWriter::addSubprogram(const ir::Scope& scope, std::string_view symbol,
                                                        MetadataId function) {
  constexpr u64 prototyped = 1 << 8;
  std::vector<MetadataId> signature(std::max<size_t>(scope.signature.size(), 1));
  std::ranges::transform(scope.signature, signature.begin(), [&](const auto* type) { return types_.of(type); });
  const std::string_view name = dxil::unmangledName(symbol);
  const DebugNodes::Position position = nodes_.positionOf(scope.loc);
  const MetadataId variables = nodes_.promise();
  subprograms_.push_back(
      nodes_.node(DebugKind::Subprogram,
                  {{"name", nodes_.text(name)},
                   {"linkageName", name == symbol ? MetadataId::Null : nodes_.text(symbol)},
                   {"scope", position.file},
                   {"file", position.file},
                   {"line", position.line},
                   {"type", nodes_.node(DebugKind::SubroutineType, {{"types", nodes_.module.tuple(signature)}})},
                   {"isDefinition", 1},
                   {"scopeLine", position.line},
                   {"flags", prototyped},
                   {"function", function},
                   {"variables", variables}}));
  return {subprograms_.back(), position.file, variables};
}

const DebugScopeWriter::Scope& DebugScopeWriter::scopeOf(ir::ScopeId id) {
  Scope& written = scopes_[static_cast<u32>(id)];
  const ir::Scope& scope = debug_[id];
  if (written.node != MetadataId::Null)
    return written;
  if (scope.parent == ir::ScopeId::None)
    return written = addSubprogram(scope, scope.name, MetadataId::Null);
  const DebugNodes::Position position = nodes_.positionOf(scope.loc);
  return written = {nodes_.distinct(DebugKind::LexicalBlock, {{"scope", scopeOf(scope.parent).node},
                                                              {"file", position.file},
                                                              {"line", position.line},
                                                              {"column", position.column}}),
                    position.file};
}

/// A location has the file of its scope, so code from another file than its scope's needs one of its own.
MetadataId DebugScopeWriter::scopeInFile(const Scope& scope, MetadataId file) {
  if (file == scope.file || file == MetadataId::Null)
    return scope.node;
  MetadataId& block = fileBlocks_[u64{indexOf(scope.node)} << 32 | indexOf(file)];
  if (block == MetadataId::Null)
    block = nodes_.node(DebugKind::LexicalBlockFile, {{"scope", scope.node}, {"file", file}});
  return block;
}

MetadataId DebugScopeWriter::callOf(ir::LocationId site) {
  if (site == ir::LocationId::None)
    return MetadataId::Null;
  if (const auto found = calls_.find(site); found != calls_.end())
    return found->second;
  const dxil::DebugLocation at = locationOf(debug_[site]);
  return calls_[site] = nodes_.distinct(
             DebugKind::Location,
             {{"line", at.line}, {"column", at.column}, {"scope", at.scope}, {"inlinedAt", at.inlinedAt}});
}

dxil::DebugLocation DebugScopeWriter::locationOf(const ir::Location& location) {
  const MetadataId inlinedAt = callOf(location.inlinedAt);
  const Scope& scope = scopeOf(location.scope == ir::ScopeId::None ? outermost_ : location.scope);
  const DebugNodes::Position position = nodes_.positionOf(location.loc);
  return {position.line, position.column, scopeInFile(scope, position.file), inlinedAt};
}

/// PIX takes a parameter named "global.x" for the static variable x.
MetadataId DebugScopeWriter::nodeOf(ir::VariableId id) {
  MetadataId& node = variables_[static_cast<u32>(id)];
  if (node != MetadataId::Null)
    return node;
  const ir::Variable& variable = debug_[id];
  const bool isGlobal = variable.global != ir::VariableId::None;
  const DebugNodes::Position position = nodes_.positionOf(variable.loc);
  return node =
             nodes_.node(DebugKind::LocalVariable,
                         {{"tag", isGlobal || variable.argument != 0 ? dwarf::argumentVariable : dwarf::autoVariable},
                          {"name", nodes_.text((isGlobal ? "global." : "") + std::string(variable.name))},
                          {"arg", variable.argument},
                          {"scope", scopeOf(variable.scope).node},
                          {"file", position.file},
                          {"line", position.line},
                          {"type", types_.of(variable)}});
}

MetadataId DebugScopeWriter::finish() {
  std::vector<std::vector<MetadataId>> lists(scopes_.size());
  for (u32 index = 0; index < debug_.variables.size(); ++index)
    if (const ir::Variable& variable = debug_.variables[index];
        variable.scope != ir::ScopeId::None && variable.global == ir::VariableId::None)
      lists[static_cast<u32>(debug_.functionOf(variable.scope))].push_back(nodeOf(ir::VariableId{index}));
  for (size_t index = 0; index < scopes_.size(); ++index)
    if (scopes_[index].variables != MetadataId::Null)
      nodes_.define(scopes_[index].variables, nodes_.module.tuple(lists[index]));
  return nodes_.module.tuple(subprograms_);
}

} // namespace dxilc::emit
