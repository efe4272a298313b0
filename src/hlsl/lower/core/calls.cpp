#include "hlsl/lower/core/calls.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/derivatives.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/queries.h"
#include "hlsl/lower/core/statements.h"
#include "hlsl/lower/core/variables.h"

namespace dxilc::lower {
namespace {

using sema::Direction;

/// Evaluates the arguments of a call, and copies them only where the callee could tell. The order is DXC's: those
/// that are not passed by value, structs and arrays from left to right, and then the others from right to left. A
/// struct or an array is read only in its turn among those.
class Arguments {
public:
  Arguments(Context& context, const sema::CallExpr& call)
      : context_(context), call_(call), operands_(call.arguments.size()) {
    const auto count = static_cast<u32>(operands_.size());
    for (u32 i = 0; i < count; ++i) {
      if (!isByValue(i))
        operands_[i] = evaluateByReference(i);
      else if (parameter(i).type->isAggregate())
        operands_[i] = lowerExpr(context_, call.arguments[i]);
    }
    for (u32 i = 0; i < count; ++i)
      if (!isByValue(i) && !isReference(i) && needsCopy(i))
        copies_.push_back({i, operands_[i].place});
    for (const Copy& pending : copies_)
      operands_[pending.position] = copyIn(pending.position, pending.original);
    for (u32 i = count; i-- != 0;)
      if (isByValue(i))
        operands_[i] = evaluateByValue(i);
  }

  std::span<const Operand> operands() const { return asSpan(operands_); }

  void copyOut() const {
    for (const Copy& pending : copies_)
      transfer(pending.position, pending.original, operands_[pending.position].place);
  }

private:
  struct Copy {
    u32 position;
    const Place* original;
  };

  const sema::Variable& parameter(u32 position) const { return *call_.function->parameters[position]; }

  /// `this`, groupshared parameters and those with vk::ext_reference are never copied.
  bool isReference(u32 position) const {
    return (position == 0 && call_.function->hasThis()) ||
           parameter(position).modifiers.has(sema::Modifier::GroupShared) ||
           sema::find(parameter(position).attributes, sema::AttributeKind::VkReference);
  }
  bool isByValue(u32 position) const {
    return parameter(position).direction == Direction::In && !isReference(position);
  }

  bool isConverted(u32 position) const { return call_.arguments[position]->kind == sema::ExprKind::ConvertedArgument; }

  /// An array in a local variable is left where it is, if neither another argument nor the callee can change it.
  Operand evaluateByValue(u32 position) const {
    const Type* type = parameter(position).type;
    const Operand operand = type->isAggregate() ? operands_[position] : lowerExpr(context_, call_.arguments[position]);
    const bool isLent = operand.place && type->isAggregate() && context_.shapes.of(type).hasArrays &&
                        isUnshared(position, operand.place) &&
                        std::ranges::none_of(call_.arguments.first(position), mayWriteLocals);
    return !operand.place || isLent
               ? operand
               : context_.derivatives.protect(context_, *call_.function, retain(context_, type, operand));
  }

  Operand evaluateByReference(u32 position) const {
    const sema::Expr* argument = call_.arguments[position];
    if (position != 0 || !call_.function->hasThis())
      return lowerExpr(context_, argument, Use::Write);
    if (!parameter(0).isModified) {
      const Operand object = lowerExpr(context_, argument);
      return object.place ? object : retain(context_, argument->type, object);
    }
    const bool isWritable = argument->category == sema::Category::Place;
    const Operand object = lowerExpr(context_, argument, isWritable ? Use::Write : Use::Read);
    if (isWritable && object.place && !object.place->isImmutable)
      return object;
    const Place* temporary = makeLocal(context_, argument->type);
    object.storeIn(context_, temporary);
    return temporary;
  }

  /// Whether the callee has no other way to write the place's variable.
  bool isUnshared(u32 position, const Place* place) const {
    context_.spend(operands_.size() / 16);
    for (u32 other = 0; other < operands_.size(); ++other)
      if (other != position && !isByValue(other) && operands_[other].place &&
          operands_[other].place->root == place->root)
        return false;
    return place->root != nullptr;
  }

  bool needsCopy(u32 position) const {
    // The caller may keep a long vector whole.
    const bool needsComponents = parameter(position).isIndexed && sema::isLongVector(parameter(position).type);
    return needsComponents || isConverted(position) || !isUnshared(position, operands_[position].place) ||
           parameter(position).modifiers.has(sema::Modifier::Precise);
  }

  const Place* copyIn(u32 position, const Place* original) const {
    const Place* local = makeLocal(context_, parameter(position));
    if (parameter(position).direction == Direction::InOut)
      transfer(position, local, original);
    else
      constructObjects(context_, local);
    return local;
  }

  void transfer(u32 position, const Place* destination, const Place* source) const {
    if (isConverted(position))
      store(context_, destination, source->load(context_));
    else
      copy(context_, destination, source);
  }

  Context& context_;
  const sema::CallExpr& call_;
  SmallVector<Operand> operands_;
  SmallVector<Copy> copies_;
};

void bindParameters(Context& context, Frame& frame, std::span<const Operand> arguments) {
  const sema::Function& function = *frame.function;
  for (u32 i = 0; i < arguments.size(); ++i) {
    const sema::Variable& parameter = *function.parameters[i];
    const bool isByValue =
        parameter.direction == Direction::In && !parameter.modifiers.has(sema::Modifier::GroupShared);
    const bool isReady = !isByValue || (arguments[i].place && !needsMemory(context, parameter));
    frame.variables[parameter.index] = isReady ? arguments[i] : bind(context, parameter, arguments[i]);
  }
}

Operand lowerBodyInBlock(Context& context, Frame& frame) {
  ir::Builder& builder = context.builder;
  const Type* type = frame.function->returnType;
  if (context.shapes.of(type).hasArrays)
    frame.result = makeLocal(context, type);
  frame.exit = builder.beginBlock();
  lowerStmt(context, frame.function->body);
  if (frame.result.place) {
    builder.end();
    return freeze(context, frame.result.place);
  }
  if (builder.isReachable())
    builder.exit(*frame.exit, context.undefined(type));
  return endRegion(context, type);
}

Operand lowerBody(Context& context, Frame& frame) {
  if (frame.function->returnsEarly)
    return lowerBodyInBlock(context, frame);
  lowerStmt(context, frame.function->body);
  const bool hasResult = frame.result.place || !frame.result.values.empty();
  return hasResult ? frame.result : context.undefined(frame.function->returnType);
}

} // namespace

Operand expand(Context& context, const sema::Function& function, std::span<const Operand> arguments) {
  if (!function.body)
    context.fail("'{}' is declared, but never defined", function.name);
  context.spend(function.variableCount);
  SmallVector<Operand> variables(function.variableCount);
  Frame frame{&function, context.frame, asSpan(variables), context.expansions++};
  bindParameters(context, frame, arguments);
  Describer::Call call = context.describer ? context.describer->enterCall(context, function) : Describer::Call();
  for (const sema::Variable* parameter : function.parameters)
    introduce(context, *parameter, variables[parameter->index]);
  if (context.describer)
    call.endOfHomes = context.describer->homeCount();
  Frame* const caller = std::exchange(context.frame, &frame);
  const Operand result = lowerBody(context, frame);
  if (function.returnType->is(TypeKind::Void))
    noteStep(context, function.end);
  context.frame = caller;
  if (context.describer)
    context.describer->leaveCall(context, call);
  if (function.modifiers.has(sema::Modifier::Precise))
    markPrecise(context, result.load(context));
  return result;
}

Operand lowerCall(Context& context, const sema::CallExpr& call) {
  if (!context.builder.isReachable())
    return context.undefined(call.type);
  const Arguments arguments(context, call);
  const std::optional<Operand> called = context.abi.tryCall(context, *call.function, arguments.operands());
  const Operand result = called ? *called : expand(context, *call.function, arguments.operands());
  arguments.copyOut();
  return result;
}

} // namespace dxilc::lower
