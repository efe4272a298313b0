#pragma once

#include "import/llvm/context.h"

#include <array>
#include <utility>

namespace dxilc::llvm_import {

/// Appends what a call of an intrinsic does, and gives its parts.
Values translateIntrinsic(Context& context, const llvm::CallInst& call);

/// The outcome of comparing Reals.
struct Truth {
  ir::Builder* builder;
  Value value;

  Truth operator&(Truth other) const { return {builder, builder->binary(Op::And, value, other.value)}; }
};

/// One lane of a float type. Operating on it appends instructions.
class Real {
public:
  Real(Context& context, Value value) : context_(&context), value_(value) {}

  Context& context() const { return *context_; }
  ir::Builder& builder() const { return context_->builder; }
  Value value() const { return value_; }
  ir::Type type() const { return builder().typeOf(value_); }
  Leaf leaf() const { return {Leaf::Float, type().width()}; }

  Real with(Value value) const { return {*context_, value}; }
  Real with(double number) const { return with(builder().floating(type(), number)); }
  Real applyTo(Op op, Values operands) const { return with(context_->operation(op, type(), operands)); }
  template <class... Others> Real apply(Op op, Others... others) const {
    return applyTo(op, std::array{value_, others.value()...});
  }
  Real combine(Op op, Real other) const { return with(builder().binary(op, value_, other.value_)); }
  Value is(Predicate predicate, Real other) const { return builder().compare(predicate, value_, other.value_); }
  Value is(Predicate predicate, double number) const { return is(predicate, with(number)); }
  /// This if the condition holds, or else the other.
  Real when(Value condition, Real other) const { return with(builder().select(condition, value_, other.value_)); }

  Real operator-() const { return with(-0.0) - *this; }
  Real operator+(Real other) const { return combine(Op::FAdd, other); }
  Real operator-(Real other) const { return combine(Op::FSub, other); }
  Real operator*(Real other) const { return combine(Op::FMul, other); }
  Real operator*(double number) const { return *this * with(number); }
  Real operator/(Real other) const { return combine(Op::FDiv, other); }
  Truth operator<(Real other) const { return {&builder(), is(Predicate::FLt, other)}; }
  Truth operator>=(Real other) const { return {&builder(), is(Predicate::FGe, other)}; }

  friend Truth equal(Real x, double number) { return {&x.builder(), x.is(Predicate::FEq, number)}; }
  friend Real choose(Truth condition, Real ifTrue, Real ifFalse) { return ifTrue.when(condition.value, ifFalse); }
  friend Real largest(Real a, Real b) { return a.apply(Op::FMax, b); }
  friend Real smallest(Real a, Real b) { return a.apply(Op::FMin, b); }
  friend Real multiplyAdd(Real a, Real b, Real c) { return a.apply(Op::FMad, b, c); }

private:
  Context* context_;
  Value value_;
};

/// The lanes of a float vector.
struct Reals {
  Context& context;
  Values lanes;

  u32 size() const { return static_cast<u32>(lanes.size()); }
  Real operator[](u32 lane) const { return {context, lanes[lane]}; }
};

/// A call of an intrinsic, as its rule sees it.
struct Call {
  Context& context;
  const llvm::CallInst& source;
  /// The rule's own, so that one function can serve several intrinsics.
  Op op;
  u32 mode;

  /// LLVM's verifier has not checked the intrinsics that it lacks, so these refuse an argument that does not fit.
  llvm::Type* typeOf(u32 position) const;
  Values argument(u32 position) const;
  Value scalar(u32 position) const;
  Value handle(u32 position) const;
  /// The place that a handle and its index or coordinates name.
  Address elementAddress() const;
  /// Of an argument.
  u32 laneCount(u32 position = 0) const;
  /// Of the result's lanes.
  u32 resultWidth() const;
  /// An argument that is a scalar is the same in each lane.
  Integer integer(u32 position, u32 lane = 0) const;
  Real real(u32 position, u32 lane = 0) const {
    return {context, laneOf(argument(position), laneCount(position), lane)[0]};
  }
  u64 constant(u32 position) const;

  template <class Compute> Values eachLane(Compute&& compute) const {
    return context.concatenate(laneCount(), compute);
  }
  Values join(Values first, Values second) const {
    return context.concatenate(2, [&](u32 i) { return i == 0 ? first : second; });
  }
};

struct Rule {
  Values (*translate)(const Call&) = nullptr;
  Op op = Op::Nop;
  u32 mode = 0;
};

/// Each takes an llvm::Intrinsic::ID, and gives an empty rule for one of another kind.
Rule integerRule(u32 intrinsic);
Rule floatRule(u32 intrinsic);

/// For an intrinsic that LLVM 22 may have no ID for. The name lacks "llvm.dx." and the suffixes of overloads.
struct NamedRule {
  std::string_view name;
  Rule rule;
};

std::span<const NamedRule> shaderRules();
std::span<const NamedRule> resourceRules();
std::span<const NamedRule> textureRules();
std::span<const NamedRule> waveRules();

Values withSameOperands(const Call& call);
/// One operation with the call's own arguments.
constexpr Rule direct(Op op, Scalar overload = Scalar::Void) {
  return {withSameOperands, op, static_cast<u32>(overload)};
}

} // namespace dxilc::llvm_import
