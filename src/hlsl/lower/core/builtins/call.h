#pragma once

#include "base/small_vector.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/sema/builtins/builtin.h"

namespace dxilc::lower::builtins {

using sema::Builtin;

class Call;

/// How to lower one built-in. What `op` and `mode` mean is up to the handler.
struct Rule {
  using Handler = BuiltinResult(Call& call);

  Rule() = default;
  Rule(Handler* how, Op operation = Op::Nop) : handler(how), op(operation) {}
  template <class Mode>
  Rule(Handler* how, Op operation, Mode constant) : handler(how), op(operation), mode(static_cast<u16>(constant)) {}

  Handler* handler = nullptr;
  Op op = Op::Nop;
  u16 mode = 0;
};

/// The operands of a DXIL operation, as they are gathered.
using Operands = SmallVector<Value, 20>;

/// Where the result of a load from a resource keeps its status.
constexpr u32 statusField = 4;

/// Appends `values`, and then undefs until there are `count` more operands.
void appendPadded(Context& context, Operands& operands, Values values, u32 count, ir::Type type);

/// A call that is being lowered. A method's object is argument 0. Arguments are evaluated when they, or later ones,
/// are first asked for, unless their order could show.
class Call {
public:
  Call(Context& where, const sema::BuiltinCallExpr& call, Rule how);

  u32 count() const { return static_cast<u32>(expr_.arguments.size()); }
  const sema::Expr* expression(u32 argument) const { return expr_.arguments[argument]; }
  const Type* type(u32 argument) const { return expression(argument)->type; }
  Scalar scalar(u32 argument) const { return type(argument)->scalar; }
  const Type* resultType() const { return expr_.type; }
  Builtin builtin() const { return expr_.builtin; }
  std::string_view name() const { return sema::nameOf(expr_.builtin); }

  /// The slots of an `in` argument.
  Values operator[](u32 argument);
  /// Evaluates every argument before `end` that has not been yet.
  void evaluateUpTo(u32 end);
  /// Locates an argument that is passed by reference. Ask once, and before asking for any later argument.
  const Place* place(u32 argument);
  /// Null if the call has no such argument.
  const Place* optionalPlace(u32 argument);
  /// Locates an `out` argument and stores to it.
  void give(u32 argument, Values values);
  Value handle(u32 argument);
  /// Appends the arguments from `first` on, with each resource as its handle.
  void appendArguments(Operands& operands, u32 first = 0);

  /// The first `count` fields of a DXIL operation's result.
  Values fields(Value tuple, u32 count, ir::Type type);
  /// Stores what CheckAccessFullyMapped says of a status, if there is a place for it.
  void giveStatus(const Place* place, Value status);
  /// Fails before the shader model 6.`minor`.
  void requireModel(u8 minor) const;
  /// Fails unless the shader model and the stage have the rule's operation. Most built-ins are only refused if
  /// their operation survives optimisation.
  void requireOperation() const;

  Context& context;
  ir::Builder& builder;
  Rule rule;

private:
  void evaluateInOrder();

  const sema::BuiltinCallExpr& expr_;
  SmallVector<Values, 12> values_;
  /// The references that evaluateInOrder has located.
  std::span<const Place*> places_;
};

/// One operation that takes all the arguments. Its overload, if it has one, is the result's scalar. An operation
/// that gives one component of a vector, or of a 3x4 matrix, is repeated with each position as its last operands.
BuiltinResult direct(Call& call);
/// The same, but an error at once where the shader model or the stage lacks the operation.
BuiltinResult directIfAvailable(Call& call);
/// One operation for each component, whose overload is the first argument's scalar.
BuiltinResult componentwise(Call& call);

/// An error that names the built-in.
BuiltinResult unsupported(Call& call);

/// That of the family which has one.
Rule sharedRuleFor(Builtin builtin);

// Each family gives a rule with no handler for a built-in that is not its own.
Rule arithmeticRule(Builtin builtin);
Rule geometryRule(Builtin builtin);
Rule bitRule(Builtin builtin);
Rule samplingRule(Builtin builtin);
Rule resourceRule(Builtin builtin);
Rule synchronizationRule(Builtin builtin);
Rule waveRule(Builtin builtin);
Rule pixelRule(Builtin builtin);
Rule rayRule(Builtin builtin);
Rule tessellationRule(Builtin builtin);
Rule stageObjectRule(Builtin builtin);
Rule linearAlgebraRule(Builtin builtin);

} // namespace dxilc::lower::builtins
