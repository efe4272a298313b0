#pragma once

// Lets the expansion of a built-in be written as it would be in HLSL.

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/core/long_vectors.h"
#include "ir/formulas.h"

#include <utility>

namespace dxilc::lower::builtins {

namespace formulas = ir::formulas;

/// One typed component, or all those of a long vector. Operating on it appends instructions.
class Term {
public:
  Term(Context& context, Scalar scalar, Value value) : context_(&context), scalar_(scalar), value_(value) {}

  Context& context() const { return *context_; }
  Scalar scalar() const { return scalar_; }
  Value value() const { return value_; }
  ir::Type type() const { return typeLike(*context_, value_, scalar_); }
  bool isFloat() const { return sema::isFloat(scalar_); }
  bool isSigned() const { return sema::isSignedInteger(scalar_); }

  /// Another term of this type.
  Term with(Value value) const { return {*context_, scalar_, value}; }
  Term with(double number) const { return with(numberLike(*context_, value_, scalar_, number)); }
  Term to(Scalar scalar) const { return {*context_, scalar, convert(*context_, value_, scalar_, scalar)}; }
  Term bitsAs(Scalar scalar) const {
    return {*context_, scalar, context_->builder.cast(Op::Bitcast, value_, typeLike(*context_, value_, scalar))};
  }
  /// The number, if it is a floating-point constant.
  std::optional<double> real() const {
    const std::optional<u64> bits = isFloat() ? context_->bitsOf(value_) : std::nullopt;
    return bits ? std::optional(ir::decodeFloat(context_->irType(scalar_), *bits)) : std::nullopt;
  }

  /// An operation that gives this type.
  Term applyTo(Op op, Values operands) const {
    ir::Builder& builder = context_->builder;
    const Value result = ir::isDxil(op) ? builder.dxil(op, type(), operands) : builder.make(op, type(), 0, operands);
    return with(context_->atPrecisionOf(scalar_, op, result));
  }
  template <class... Others> Term apply(Op op, Others... others) const {
    return applyTo(op, std::array{value_, others.value()...});
  }
  Term combine(sema::BinaryOp op, Term other) const {
    return {*context_, sema::isComparison(op) ? Scalar::Bool : scalar_,
            binary(*context_, op, scalar_, value_, other.value_)};
  }
  Term operator-() const { return with(negate(*context_, scalar_, value_)); }

private:
  Context* context_;
  Scalar scalar_;
  Value value_;
};

#define DXILC_TERM_OPERATOR(symbol, op)                                                                                \
  inline Term operator symbol(Term a, Term b) { return a.combine(sema::BinaryOp::op, b); }                             \
  inline Term operator symbol(Term a, double b) { return a symbol a.with(b); }
DXILC_TERM_OPERATOR(+, Add)
DXILC_TERM_OPERATOR(-, Subtract)
DXILC_TERM_OPERATOR(*, Multiply)
DXILC_TERM_OPERATOR(/, Divide)
DXILC_TERM_OPERATOR(<<, ShiftLeft)
DXILC_TERM_OPERATOR(>>, ShiftRight)
DXILC_TERM_OPERATOR(&, BitAnd)
DXILC_TERM_OPERATOR(|, BitOr)
DXILC_TERM_OPERATOR(<, Less)
DXILC_TERM_OPERATOR(>, Greater)
DXILC_TERM_OPERATOR(>=, GreaterEqual)
#undef DXILC_TERM_OPERATOR

inline Term operator-(double a, Term b) { return b.with(a) - b; }
inline Term operator/(double a, Term b) { return b.with(a) / b; }
inline Term equal(Term a, double b) { return a.combine(sema::BinaryOp::Equal, a.with(b)); }
inline Term unequal(Term a, double b) { return a.combine(sema::BinaryOp::NotEqual, a.with(b)); }

inline Term choose(Term condition, Term ifTrue, Term ifFalse) {
  return ifTrue.with(condition.context().builder.select(condition.value(), ifTrue.value(), ifFalse.value()));
}
inline Term largest(Term a, Term b) { return a.apply(a.isFloat() ? Op::FMax : a.isSigned() ? Op::IMax : Op::UMax, b); }
inline Term smallest(Term a, Term b) { return a.apply(a.isFloat() ? Op::FMin : a.isSigned() ? Op::IMin : Op::UMin, b); }
inline Term multiplyAdd(Term a, Term b, Term c) {
  if (!a.isFloat() && a.context().target().isVulkan())
    return a * b + c;
  return a.apply(a.isFloat() ? Op::FMad : a.isSigned() ? Op::IMad : Op::UMad, b, c);
}
Term power(Term x, Term y);

/// The components of a numeric value.
class Terms {
public:
  Terms(Context& context, Scalar scalar, Values values) : context_(&context), scalar_(scalar), values_(values) {}
  Terms(Call& call, u32 argument) : Terms(call.context, call.scalar(argument), call[argument]) {}

  u32 size() const { return static_cast<u32>(values_.size()); }
  Values values() const { return values_; }
  Term operator[](u32 i) const { return {*context_, scalar_, values_[i]}; }

  /// The terms `compute(0)` to `compute(size() - 1)`.
  template <class Compute> Values generate(Compute&& compute) const {
    return context_->generate(size(), [&](u32 i) { return compute(i).value(); });
  }
  /// As `generate`, for terms of this type.
  template <class Compute> Terms map(Compute&& compute) const { return {*context_, scalar_, generate(compute)}; }

private:
  Context* context_;
  Scalar scalar_;
  Values values_;
};

inline Values valuesOf(std::initializer_list<Term> terms) {
  return terms.begin()->context().generate(terms.size(), [&](u32 i) { return terms.begin()[i].value(); });
}

/// Applies a function of terms to each component of the arguments.
template <class... Parameters> BuiltinResult applyFormula(Call& call, Term (*formula)(Parameters...)) {
  return [&]<size_t... Arguments>(std::index_sequence<Arguments...>) {
    call.evaluateUpTo(call.count());
    const auto compute = [&](auto... values) {
      return formula(Term(call.context, call.scalar(Arguments), values)...).value();
    };
    return mapComponents(call.context, call.type(0), compute, call[Arguments]...);
  }
  (std::index_sequence_for<Parameters...>());
}

template <auto Formula> BuiltinResult formula(Call& call) { return applyFormula(call, Formula); }

} // namespace dxilc::lower::builtins
