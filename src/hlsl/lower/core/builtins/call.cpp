#include "hlsl/lower/core/builtins/call.h"

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/expressions.h"
#include "hlsl/lower/core/heap_views.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/core/queries.h"

namespace dxilc::lower::builtins {
namespace {

const ops::OpInfo& infoOf(Op op) { return ops::info(ir::opcodeOf(op)); }

ir::Type overloadFor(const Call& call, Op op, Scalar scalar) {
  return infoOf(op).overloads.empty() ? ir::Type() : call.context.irType(scalar);
}

/// Appends a position, in the type that the operation wants there.
void appendPosition(Call& call, Operands& operands, u32 position) {
  const bool isByte = infoOf(call.rule.op).parameters[operands.size()].type == ops::Type::I8;
  operands.push_back(call.builder.constant(isByte ? ir::Scalar::I8 : ir::Scalar::I32, position));
}

Values eachPosition(Call& call, Operands& operands, ir::Type overload) {
  const Type* result = call.resultType();
  const size_t shared = operands.size();
  return call.context.generate(result->components(), [&](u32 i) {
    const u32 row = i / result->columns, column = i % result->columns;
    const bool isTransposed = result->rows == 4;
    operands.resize(shared);
    if (result->is(TypeKind::Matrix))
      appendPosition(call, operands, isTransposed ? column : row);
    appendPosition(call, operands, isTransposed ? row : column);
    return call.builder.dxil(call.rule.op, overload, asSpan(operands));
  });
}

Values evaluateArgument(Context& context, const sema::Expr* argument) {
  const Values values = evaluate(context, argument);
  if (argument->type->coherence == sema::Coherence::None || !argument->type->isResource())
    return values;
  return context.list({context.heaps.withCoherence(context, argument->type, values[0]), values[1]});
}

} // namespace

Call::Call(Context& where, const sema::BuiltinCallExpr& call, Rule how)
    : context(where), builder(where.builder), rule(how), expr_(call) {
  if (count() > 1 && std::any_of(call.arguments.begin(), call.arguments.end(), mayWrite))
    evaluateInOrder();
}

/// The order is DXC's: the object, the outputs from left to right, and then the rest from right to left.
void Call::evaluateInOrder() {
  const sema::ArgumentRoles roles = sema::rolesOf(expr_);
  if (count() - roles.hasObject < 2 || name().ends_with(']'))
    return;
  evaluateUpTo(roles.hasObject);
  values_.resize(count());
  places_ = context.arena.array<const Place*>(count());
  for (u32 i = 0; i < count(); ++i)
    if (roles.outputs >> i & 1)
      places_[i] = locate(context, expression(i));
  for (u32 i = count(); i-- > u32{roles.hasObject};) {
    if (roles.references >> i & 1)
      places_[i] = locate(context, expression(i));
    else if (!places_[i])
      values_[i] = evaluateArgument(context, expression(i));
  }
}

Values Call::operator[](u32 argument) {
  evaluateUpTo(argument + 1);
  return values_[argument];
}

void Call::evaluateUpTo(u32 end) {
  while (values_.size() < end)
    values_.push_back(evaluateArgument(context, expr_.arguments[values_.size()]));
}

const Place* Call::place(u32 argument) {
  if (!places_.empty())
    return places_[argument] ? places_[argument] : placeOf(context, type(argument), values_[argument]);
  evaluateUpTo(argument);
  assert(values_.size() == argument);
  values_.emplace_back();
  return locate(context, expression(argument));
}

const Place* Call::optionalPlace(u32 argument) {
  evaluateUpTo(std::min(argument, count()));
  return argument < count() ? place(argument) : nullptr;
}

void Call::give(u32 argument, Values values) { store(context, place(argument), values); }

Value Call::handle(u32 argument) { return handleOf(context, (*this)[argument]); }

void Call::appendArguments(Operands& operands, u32 first) {
  evaluateUpTo(count());
  for (u32 i = first; i < count(); ++i) {
    if (type(i)->isResource())
      operands.push_back(handle(i));
    else
      operands.insert(operands.end(), values_[i].begin(), values_[i].end());
  }
}

Values Call::fields(Value tuple, u32 count, ir::Type type) {
  return context.generate(count, [&](u32 i) { return builder.extract(tuple, i, type); });
}

void Call::giveStatus(const Place* place, Value status) {
  if (!place)
    return;
  // DXIL lets nothing else read a status, so the variable holds the answer.
  const Value isMapped = builder.dxil(Op::CheckAccessFullyMapped, ir::Scalar::I32, {status});
  store(context, place, context.single(builder.cast(Op::ZExt, isMapped, ir::Scalar::I32)));
}

void Call::requireModel(u8 minor) const {
  if (!context.target().shaderModel.atLeast(6, minor))
    context.fail("'{}' needs shader model 6.{} or later", name(), minor);
}

void Call::requireOperation() const {
  requireModel(infoOf(rule.op).shaderModel.minor);
  // A function of lib_6_x gets its stage when it is linked.
  const bool isStageOpen = context.stage == Stage::Library && context.target().isOffline();
  if (!isStageOpen && !infoOf(rule.op).allowedIn(context.stage))
    context.fail("'{}' is not available in this kind of shader", name());
}

void appendPadded(Context& context, Operands& operands, Values values, u32 count, ir::Type type) {
  for (u32 i = 0; i < count; ++i)
    operands.push_back(i < values.size() ? values[i] : context.builder.undef(type));
}

BuiltinResult direct(Call& call) {
  Operands operands;
  call.appendArguments(operands);
  const Op op = call.rule.op;
  const Type* result = call.resultType();
  const ir::Type overload = overloadFor(call, op, result->scalar);
  const bool hasComponents = result->isNumeric() && result->components() > 1;
  if (hasComponents && !ops::isStruct(infoOf(op).result))
    return eachPosition(call, operands, overload);
  const Value value = call.builder.dxil(op, overload, asSpan(operands));
  if (hasComponents)
    return call.fields(value, result->components(), call.context.irType(result->scalar));
  return result->is(TypeKind::Void) ? Values() : call.context.single(value);
}

BuiltinResult directIfAvailable(Call& call) {
  call.requireOperation();
  return direct(call);
}

BuiltinResult componentwise(Call& call) {
  call.evaluateUpTo(call.count());
  if (sema::isLongVector(call.type(0)) && infoOf(call.rule.op).overloads.vectorElements != 0) {
    Operands vectors;
    for (u32 argument = 0; argument < call.count(); ++argument)
      vectors.push_back(packLanes(call.context, call[argument]));
    return unpackLanes(call.context, call.builder.dxil(call.rule.op, call.builder.typeOf(vectors[0]), asSpan(vectors)));
  }
  const ir::Type overload = overloadFor(call, call.rule.op, call.scalar(0));
  return call.context.generate(call[0].size(), [&](u32 i) {
    std::array<Value, 3> operands;
    for (u32 argument = 0; argument < call.count(); ++argument)
      operands[argument] = call[argument][i];
    const Value result = call.builder.dxil(call.rule.op, overload, Values(operands.data(), call.count()));
    return call.context.atPrecisionOf(call.scalar(0), call.rule.op, result);
  });
}

} // namespace dxilc::lower::builtins
