#include "run/trace/source_model.h"

#include "dxil/module/dwarf.h"

#include <charconv>

namespace dxilc::trace {
namespace {

using dxil::DebugKind;
using dxil::MetadataId;

/// DXC describes a static that it has made a local of as a parameter of each function that uses it.
constexpr std::string_view demotedGlobalPrefix = "global.";

/// DXC splits a global into one for each field or component, which keeps the arrays around it. `path` has a number for
/// each split, as in ".0.2". The offsets that DXC gives such a piece do not hold for arrays, so they are of no use.
std::optional<Scattering> scatteringOfPiece(const Type& whole, std::string_view path) {
  Scattering scattering;
  for (const Type* type = &whole; !path.empty();) {
    for (; type->kind == Type::Kind::Array; type = type->element)
      scattering.dimensions.push_back({type->stride, type->count});
    const std::vector<Type::Member> members = storageMembersOf(*type);
    size_t index = members.size();
    path.remove_prefix(std::from_chars(path.data() + 1, path.data() + path.size(), index).ptr - path.data());
    if (index >= members.size())
      return std::nullopt;
    scattering.start += members[index].offset;
    type = members[index].type;
  }
  return scattering;
}

MetadataId subprogramAround(Node scope) {
  for (u32 depth = 0; scope.is(DebugKind::LexicalBlock) || scope.is(DebugKind::LexicalBlockFile); checkDepth(++depth))
    scope = scope["scope"];
  return scope.is(DebugKind::Subprogram) ? scope.id() : MetadataId::Null;
}

} // namespace

void SourceModel::findGlobals(exec::ProgramBuilder& builder) {
  if (const dxil::NamedMetadata* units = module_.findNamedMetadata("llvm.dbg.cu"))
    for (const MetadataId unit : units->operands)
      for (const Node global : Node(module_, unit)["globals"].items())
        addGlobal(global, builder);
}

void SourceModel::addGlobal(Node node, exec::ProgramBuilder& builder) {
  const dxil::ValueId value = node["variable"]->value;
  const std::string_view name = node.name().substr(0, node.name().find('.'));
  const bool isInMemory = kindOf(value) == dxil::ValueKind::Variable &&
                          (module_.variable(value).initializer != dxil::ValueId::None ||
                           module_.variable(value).addressSpace == dxil::address_space::groupShared);
  const bool isConstant =
      kindOf(value) == dxil::ValueKind::Constant && module_.constant(value).kind != dxil::ConstantKind::Expression;
  // Of the others, only statics can get a value later. The rest are in constant buffers.
  if (!isInMemory && !isConstant && node.number("isLocal") == 0)
    return;
  Variable* variable = globalOf(name, node);
  if (!variable)
    return;
  variable->owner = subprogramAround(node["scope"]);
  const std::optional<Scattering> piece = scatteringOfPiece(*variable->type, node.name().substr(name.size()));
  if (piece && isInMemory) {
    Storage& storage = addStorage(*variable, builder.fieldsOf(module_.variable(value).valueType), *piece);
    storage.pointer = builder.bitsOf(value).front().value_or(0);
    variable->storages.push_back(&storage);
    variable->isGroupShared = module_.variable(value).addressSpace == dxil::address_space::groupShared;
  } else if (piece && isConstant) {
    const exec::ProgramBuilder::Bits bits = builder.bitsOf(value);
    const std::vector<exec::Field>& fields = builder.fieldsOf(module_.typeOf(value));
    std::vector<Cell> cells(std::min(bits.size(), fields.size()));
    for (size_t i = 0; i < cells.size(); ++i)
      cells[i] = bits[i] ? Cell{*bits[i], static_cast<u8>(widthOf(fields[i].type))} : Cell{};
    variable->assign(piece->start, cells);
  }
}

Place SourceModel::placeOf(const dxil::DebugLocation& location, const Place& caller, u32 depth) {
  const Node scope(module_, location.scope);
  if (!scope || location.line == 0)
    return {};
  return {scopeOf(scope, location.inlinedAt, caller, depth), scope.fileName(), location.line};
}

Scope* SourceModel::scopeOf(Node node, MetadataId inlinedAt, const Place& caller, u32 depth) {
  checkDepth(++depth);
  const Expansion key{node.id(), inlinedAt, caller.scope, caller.line};
  if (const auto found = scopes_.find(key); found != scopes_.end())
    return &found->second;
  if (node.is(DebugKind::LexicalBlockFile))
    return scopeOf(node["scope"], inlinedAt, caller, depth);
  if (node.is(DebugKind::LexicalBlock)) {
    Scope* parent = scopeOf(node["scope"], inlinedAt, caller, depth);
    return &scopes_.try_emplace(key, Scope{node.id(), parent, parent->function}).first->second;
  }

  const Node site(module_, inlinedAt);
  const Place call =
      site ? placeOf({static_cast<u32>(site.number("line")), 0, site["scope"].id(), site["inlinedAt"].id()}, caller,
                     depth)
           : caller;
  Scope& function = scopes_[key];
  function = {.node = node.id(),
              .function = &function,
              .name = node.name(),
              .declaration = {&function, node.fileName(), static_cast<u32>(node.number("line"))},
              .call = call,
              .callDepth = call.scope ? call.scope->function->callDepth + 1 : 0};
  for (const Node retained : node["variables"].items())
    localOf(retained, inlinedAt, caller, depth);
  return &function;
}

Variable* SourceModel::variableOf(Node node, const dxil::DebugLocation& location, const Place& caller) {
  return localOf(node, location.inlinedAt, caller, 0);
}

Variable* SourceModel::localOf(Node node, MetadataId inlinedAt, const Place& caller, u32 depth) {
  if (!node.is(DebugKind::LocalVariable))
    return nullptr;
  if (node.name().starts_with(demotedGlobalPrefix))
    return globalOf(node.name().substr(demotedGlobalPrefix.size()), node);
  Scope* scope = scopeOf(node["scope"], inlinedAt, caller, depth);
  const auto [entry, isNew] = locals_.try_emplace({node.id(), inlinedAt, caller.scope, caller.line});
  if (isNew && (entry->second = addVariable(node.name(), node))) {
    Variable* variable = entry->second;
    variable->isParameter = node.number("tag") == dxil::dwarf::argumentVariable;
    variable->position = node.number("arg");
    const auto order = [](const Variable* each) {
      return std::pair(each->isParameter ? 0 : each->line, each->position);
    };
    scope->variables.insert(std::ranges::upper_bound(scope->variables, order(variable), {}, order), variable);
  }
  return entry->second;
}

Variable* SourceModel::globalOf(std::string_view name, Node node) {
  const auto [entry, isNew] = globalsByName_.try_emplace({name, node.fileName(), node.number("line")});
  if (isNew && (entry->second = addVariable(name, node))) {
    entry->second->isGlobal = true;
    globals.push_back(entry->second);
  }
  return entry->second;
}

Variable* SourceModel::addVariable(std::string_view name, Node node) {
  const Type& type = types_.of(node["type"]);
  if (type.cells.empty())
    return nullptr;
  types_.charge(type.cells.size());
  return &variables_.emplace_back(Variable{.name = name,
                                           .type = &type,
                                           .file = node.fileName(),
                                           .line = static_cast<u32>(node.number("line")),
                                           .cells = std::vector<Cell>(type.cells.size())});
}

Storage& SourceModel::addStorage(const Variable& variable, std::span<const exec::Field> fields,
                                 const Scattering& scattering) {
  types_.charge(fields.size() * (1 + scattering.dimensions.size()));
  return storages_.emplace_back(*variable.type, fields, scattering);
}

} // namespace dxilc::trace
