#include "hlsl/lower/core/describer.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/flat_memory.h"

namespace dxilc::lower {
namespace {

using ir::DebugNote;

bool isScalarOrVector(const Type* type) { return type->isNumeric() && !type->is(TypeKind::Matrix); }

Operand attach(Context& context, ir::InstanceId instance, const Type* type, const Operand& operand) {
  if (operand.place)
    return operand.place->describe(context, {instance});
  noteValues(context, DebugNote::Assigned, {instance}, type, operand.values);
  return operand;
}

} // namespace

Describer::Describer(const sema::Program& program, ir::Module& module, sema::TypeTable& types, Shapes& shapes)
    : module_(module), debug_(*module.debug), types_(module, types, shapes) {
  for (const sema::Variable* global : program.globals)
    if (global->storage != sema::Storage::Subobject)
      variables_[{global, ir::ScopeId::None}] = debug_.add(describe(*global));
  for (const auto& [name, value] : program.builtinConstants)
    debug_.add(ir::Variable{
        .name = name,
        .type = types_.of(types.scalar(Scalar::UInt)),
        .isConst = true,
        .isStatic = true,
        .constant = {module.arena.make<ir::Constant>(static_cast<u64>(value), ir::Scalar::I32, false), 1}});
}

/// The checker puts the value of such a global in place of its name. To intern it might change the program.
std::span<const ir::Constant> Describer::constantOf(const sema::Variable& variable) {
  const Type* type = variable.type;
  const auto* value = variable.initializer ? variable.initializer->tryAs<sema::ConstantExpr>() : nullptr;
  if (!value || variable.storage != sema::Storage::Static || variable.isModified || !isScalarOrVector(type))
    return {};
  const ir::Type scalar = irTypeFor(module_.target, type->scalar);
  SmallVector<ir::Constant> lanes;
  for (const sema::Number& number : value->components)
    lanes.push_back(
        {scalar.isFloat() ? encodeFloat(scalar, number.real()) : number.bits & lowBits(scalar.width()), scalar, false});
  return module_.arena.copy(lanes);
}

ir::ScopeId Describer::addScopeOf(const sema::Function& function) {
  SmallVector<const ir::DebugType*> signature{types_.of(function.returnType)};
  for (const sema::Variable* parameter : function.parameters)
    signature.push_back(types_.of(parameter->type, parameter->alias));
  return debug_.add(ir::Scope{.loc = function.loc, .name = function.name, .signature = module_.arena.copy(signature)});
}

void Describer::beginFunction(Context& context, const sema::Function& source) {
  if (std::exchange(body_, &context.builder.body()) == &context.builder.body())
    return;
  source_ = &source;
  outermost_ = addScopeOf(source);
  moveTo(context, {outermost_});
}

void Describer::moveTo(Context& context, Position position) {
  position_ = position;
  context.builder.enterScope(position.scope, position.inlinedAt);
}

Describer::Call Describer::enterCall(Context& context, const sema::Function& function) {
  const Position caller = position_;
  // A function's own source is expanded like a call.
  if (&function == source_ && !context.frame)
    return {caller, homeCount()};
  const auto [scope, isNew] = scopes_.try_emplace({&function, ir::ScopeId::None});
  if (isNew)
    scope->second = addScopeOf(function);
  moveTo(context,
         {scope->second, debug_.add(ir::Location{context.builder.location(), caller.scope, caller.inlinedAt})});
  return {caller, homeCount()};
}

void Describer::leaveCall(Context& context, const Call& call) {
  for (u32 home = call.firstHome; home < call.endOfHomes; ++home)
    context.builder.noteHome(DebugNote::LeaveHome, ir::HomeId{home});
  moveTo(context, call.caller);
}

Describer::Position Describer::enterBlock(Context& context, const sema::Stmt& block) {
  const Position outer = position_;
  const auto [scope, isNew] = scopes_.try_emplace({&block, outer.scope});
  if (isNew)
    scope->second = debug_.add(ir::Scope{outer.scope, block.loc});
  moveTo(context, {scope->second, outer.inlinedAt});
  return outer;
}

ir::Variable Describer::describe(const sema::Variable& variable) {
  return {.name = variable.name,
          .loc = variable.loc,
          .type = types_.of(variable.type, variable.alias),
          .argument = variable.storage == sema::Storage::Parameter ? variable.index + 1 : 0,
          .isConst = variable.modifiers.has(sema::Modifier::Const) ||
                     (variable.storage == sema::Storage::Uniform && !variable.type->hasObjects()),
          .isStatic = variable.storage == sema::Storage::Static,
          .constant = constantOf(variable)};
}

ir::InstanceId Describer::instantiate(const sema::Variable& variable, Position position, ir::VariableId global) {
  const auto [known, isNew] = variables_.try_emplace({&variable, position.scope});
  if (isNew) {
    ir::Variable described = describe(variable);
    described.scope = position.scope;
    described.global = global;
    known->second = debug_.add(described);
  }
  return debug_.add(ir::Instance{known->second, position.inlinedAt});
}

Operand Describer::describeLocal(Context& context, const sema::Variable& variable, const Operand& operand,
                                 Values read) {
  if (variable.name.empty())
    return operand;
  const ir::InstanceId instance = instantiate(variable, position_, ir::VariableId::None);
  const u32 earlierHomes = homeCount();
  const Operand described = attach(context, instance, variable.type, operand);
  // A value would go stale if later writes were not followed.
  if (!read.empty() && (described.place != operand.place || homeCount() != earlierHomes))
    noteValues(context, DebugNote::Seen, {instance}, variable.type, read);
  return described;
}

Operand Describer::describeGlobal(Context& context, const sema::Variable& variable, const Operand& operand) {
  const ir::VariableId global = variables_.at({&variable, ir::ScopeId::None});
  const Type* type = variable.type;
  if (operand.place || !isScalarOrVector(type) || !areConstants(context, operand.values))
    return attach(context, instantiate(variable, {outermost_}, global), type, operand);
  const std::span<ir::Constant> lanes = module_.arena.array<ir::Constant>(operand.values.size());
  std::ranges::transform(operand.values, lanes.begin(), [&](Value lane) { return module_.constants[lane]; });
  debug_.variables[static_cast<u32>(global)].constant = lanes;
  return operand;
}

void Describer::addHome(Context& context, const ir::Home& home) {
  const ir::Object& object = module_[home.object];
  const bool isGlobal = debug_.variableOf(home.instance).global != ir::VariableId::None;
  if (u64{home.firstElement} + home.size() > object.count)
    return;
  if (object.storage == ir::Storage::Local)
    return context.builder.noteHome(DebugNote::EnterHome, debug_.add(home));
  if (isGlobal)
    debug_.add(home);
  else if (object.storage == ir::Storage::Constant && home.size() <= ir::mostSlotsNoted)
    for (u32 element = 0; element < home.size(); ++element)
      context.builder.noteValue(DebugNote::Assigned, home.instance, home.slotOf(element),
                                object.initializer[home.firstElement + element]);
}

void noteValues(Context& context, DebugNote::Kind kind, VariablePart part, const Type* type, Values values) {
  if (context.shapes.slots(type) > ir::mostSlotsNoted || context.shapes.slots(type) == 0)
    return;
  u32 slot = 0;
  context.shapes.forEachLeaf(type, [&](const Type* leaf) {
    for (const u32 end = slot + leafSlots(leaf); slot < end; ++slot)
      if (leaf->isNumeric())
        context.builder.noteValue(kind, part.instance, part.firstSlot + slot, values.empty() ? Value() : values[slot]);
  });
}

Values readAtOnce(Context& context, const sema::Variable& variable, const Place* place) {
  constexpr u32 mostSlots = 128;
  const bool isPassedIn =
      place->root && variable.storage == sema::Storage::Parameter && variable.direction != sema::Direction::Out;
  const bool isWanted = (place->isImmutable || isPassedIn) && !place->type->hasObjects() &&
                        context.shapes.slots(place->type) <= mostSlots;
  return isWanted ? place->load(context) : Values();
}

} // namespace dxilc::lower
