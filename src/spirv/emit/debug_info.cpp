#include "spirv/emit/debug_info.h"

#include "spirv/emit/instructions.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace dxilc::spirv {
namespace {

/// The names of the members, and of the component if that has a home of its own, that lead to a home.
std::string pathOf(const ir::Home& home, const ir::DebugType& type) {
  std::string path;
  partAt(type, home.firstSlot, [&](const ir::DebugType& outer, u32 position) {
    if (outer.kind == ir::DebugType::Struct)
      appendFormat(path, ".{}", outer.members[position].name);
    else if (outer.kind == ir::DebugType::Vector && home.dimensions.front().count < outer.count)
      appendFormat(path, ".{}", "xyzw"[position]);
  });
  return path;
}

} // namespace

DebugInfo::DebugInfo(Writer& writer, const DebugOptions& options, const SourceManager& sources)
    : writer_(writer), options_(options), sources_(writer, options, sources), types_(sources_) {}

void DebugInfo::beginFunction(const ir::EntryPoint& entry) {
  beginBlock();
  if (options_.namesFiles)
    sources_.positionOf(entry.loc);
  if (!options_.isNonSemantic)
    return;
  const Id unit = sources_.unit(entry.loc), function = idOf(outermost_ = writer_.module[entry.function].scope);
  sources_.describe(NonSemanticShaderDebugInfo100DebugEntryPoint,
                    {function, unit, sources_.string(options_.tool), sources_.string(options_.arguments)});
  sources_.describe(NonSemanticShaderDebugInfo100DebugFunctionDefinition, {function, writer_.function()}, Writer::Code);
}

Id DebugInfo::idOf(ir::ScopeId id) {
  if (id == ir::ScopeId::None)
    id = outermost_;
  if (const auto found = scopes_.find(id); found != scopes_.end())
    return found->second;
  const ir::Scope& scope = tables()[id];
  const DebugSources::Position at = sources_.positionOf(scope.loc);
  if (scope.parent != ir::ScopeId::None) {
    const Id block =
        sources_.describe(NonSemanticShaderDebugInfo100DebugLexicalBlock,
                          {at.source, writer_.uint32(at.line), writer_.uint32(at.column), idOf(scope.parent)});
    return scopes_[id] = block;
  }
  const Id flags = writer_.uint32(NonSemanticShaderDebugInfo100FlagIsPublic);
  Operands signature{flags};
  for (const ir::DebugType* type : scope.signature)
    signature.push_back(types_.of(type));
  const Id type = sources_.describe(NonSemanticShaderDebugInfo100DebugTypeFunction, signature);
  const Operands rest{sources_.string(scope.name), flags, writer_.uint32(at.line)};
  return scopes_[id] = sources_.describeAt(NonSemanticShaderDebugInfo100DebugFunction, scope.name, type, scope.loc,
                                           sources_.unit(), rest);
}

Id DebugInfo::idOf(ir::LocationId site) {
  if (site == ir::LocationId::None)
    return 0;
  if (const auto found = calls_.find(site); found != calls_.end())
    return found->second;
  const ir::Location& call = tables()[site];
  Operands operands{writer_.uint32(sources_.positionOf(call.loc).line), idOf(call.scope)};
  if (const Id outer = idOf(call.inlinedAt))
    operands.push_back(outer);
  return calls_[site] = sources_.describe(NonSemanticShaderDebugInfo100DebugInlinedAt, operands);
}

void DebugInfo::enterScope(ir::ScopeId scope, ir::LocationId inlinedAt) {
  Operands operands{idOf(scope), idOf(inlinedAt)};
  if (last_.scope == operands[0] && last_.inlinedAt == operands[1])
    return;
  last_.scope = operands[0];
  last_.inlinedAt = operands[1];
  operands.resize(last_.inlinedAt != 0 ? 2 : 1);
  sources_.describe(NonSemanticShaderDebugInfo100DebugScope, operands, Writer::Code);
}

void DebugInfo::writeLine(SourceLoc loc) {
  const ir::Location location = writer_.module.debug ? tables().locationOf(loc) : ir::Location{loc};
  if (options_.isNonSemantic)
    enterScope(location.scope, location.inlinedAt);
  const DebugSources::Position at = sources_.positionOf(location.loc);
  if (last_.source == at.source && last_.line == at.line)
    return;
  last_.source = at.source;
  last_.line = at.line;
  if (!options_.isNonSemantic)
    return writer_.perform(spv::Op::OpLine, {at.source, at.line, at.column});
  const Id line = writer_.uint32(at.line), column = writer_.uint32(at.column);
  sources_.describe(NonSemanticShaderDebugInfo100DebugLine, {at.source, line, line, column, column}, Writer::Code);
}

Id DebugInfo::describeLocal(const ir::Variable& variable, std::string_view name, Id type) {
  Operands rest{writer_.uint32(NonSemanticShaderDebugInfo100FlagIsLocal)};
  if (variable.argument != 0)
    rest.push_back(writer_.uint32(variable.argument));
  return sources_.describeAt(NonSemanticShaderDebugInfo100DebugLocalVariable, name, type, variable.loc,
                             idOf(variable.scope), rest);
}

Id DebugInfo::idOf(ir::VariableId id) {
  Id& known = variables_[id];
  const ir::Variable& variable = tables()[id];
  return known != 0 ? known : known = describeLocal(variable, variable.name, types_.of(variable.type));
}

Id DebugInfo::emptyExpression() {
  if (emptyExpression_ == 0)
    emptyExpression_ = sources_.describe(NonSemanticShaderDebugInfo100DebugExpression, {});
  return emptyExpression_;
}

/// A constant of 16 or 64 bits must not make the module need a capability that its code does not.
bool DebugInfo::isAffordable(Value value) const {
  if (!value.isConstant())
    return value.isInst();
  const ir::Type type = writer_.module.constants[value].type;
  if (type.width() == 16)
    return writer_.has(type.isFloat() ? Capability::Float16 : Capability::Int16);
  return type.width() != 64 || writer_.has(type.isFloat() ? Capability::Float64 : Capability::Int64);
}

void DebugInfo::write(const ir::DebugNote& note, Code& code) {
  if (note.isOfHome())
    return writeDeclaration(note.home(), code);
  if (!note.givesValue())
    return moveTo(note.loc());
  const ir::Instance& instance = tables()[note.instance()];
  const ir::Variable& variable = tables()[instance.variable];
  enterScope(variable.scope, instance.inlinedAt);
  const Id value =
      code.values.any(isAffordable(note.value) ? note.value : writer_.module.constants.undef(ir::Scalar::I32));
  Operands operands = types_.pathTo(*variable.type, note.slot);
  operands.insert(operands.begin(), {idOf(instance.variable), value, emptyExpression()});
  sources_.describe(NonSemanticShaderDebugInfo100DebugValue, operands, Writer::Code);
}

/// A home is an array of scalars. Unless its variable is just that, it is shown as a variable of its own.
void DebugInfo::writeDeclaration(ir::HomeId id, Code& code) {
  const ir::Home& home = tables()[id];
  if (home.size() != writer_.module[home.object].count)
    return;
  const ir::Instance& instance = tables()[home.instance];
  const ir::Variable& variable = tables()[instance.variable];
  const ir::DebugType& type = variable.type->plain();
  const bool isWhole = type.kind == ir::DebugType::Array && type.element->plain().kind <= ir::DebugType::Enum;
  Id& part = parts_[{instance.variable, home.firstSlot}];
  if (part == 0)
    part = isWhole ? idOf(instance.variable)
                   : describeLocal(variable, fmt::format("{}{}[]", variable.name, pathOf(home, type)),
                                   types_.arrayOf(partAt(type, home.firstSlot).type, home.size()));
  enterScope(variable.scope, instance.inlinedAt);
  sources_.describe(NonSemanticShaderDebugInfo100DebugDeclare,
                    {part, writer_.idOf(variableOf(code, home.object)), emptyExpression()}, Writer::Code);
}

/// `memory` is the resource that was declared at the same place, if any. $Globals has that of its first constant.
Id DebugInfo::valueOfGlobal(const ir::Variable& variable, const ir::Resource* memory) {
  const bool isOwn = memory && (memory->resourceClass != ops::ResourceClass::CBuffer || !variable.isConst);
  if (const Id id = isOwn ? writer_.writtenIdOf(memory->variable) : 0)
    return id;
  if (variable.constant.size() != 1 || variable.constant[0].type.width() != 32)
    return sources_.none();
  const ir::Constant& constant = variable.constant[0];
  return writer_.idOf(writer_.declarations.constant(writer_.declarations.typeOf(constant.type), constant.bits));
}

void DebugInfo::finish() {
  if (!options_.isNonSemantic || writer_.module.entryPoints.empty())
    return;
  HashMap<SourceLoc, const ir::Resource*> memories;
  for (const ir::Resource& resource : writer_.module.resources)
    if (resource.loc != SourceLoc::None)
      memories.try_emplace(resource.loc, &resource);
  const Id flags = writer_.uint32(NonSemanticShaderDebugInfo100FlagIsDefinition);
  for (u32 index = 0; index < tables().variables.size(); ++index) {
    const ir::Variable& variable = tables().variables[index];
    if (variable.global != ir::VariableId::None)
      continue;
    if (variable.scope != ir::ScopeId::None) {
      idOf(ir::VariableId{index});
      continue;
    }
    const Id type = types_.of(variable.type);
    const Operands rest{sources_.string(variable.name), valueOfGlobal(variable, memories[variable.loc]), flags};
    sources_.describeAt(NonSemanticShaderDebugInfo100DebugGlobalVariable, variable.name, type, variable.loc,
                        sources_.unit(), rest);
  }
}

} // namespace dxilc::spirv
