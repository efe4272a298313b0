#pragma once

#include "base/diagnostics.h"
#include "hlsl/lower/core/options.h"
#include "hlsl/lower/core/shape.h"
#include "hlsl/sema/tree.h"
#include "ir/builder.h"

#include <algorithm>

namespace dxilc::lower {

class Abi;
class ConstantTables;
class Derivatives;
class Describer;
class Globals;
class HeapViews;
class Place;
struct Frame;
struct StageObjects;

/// What the lowering of one module shares. Values and places are allocated in `arena`.
struct Unit {
  const sema::Program& program;
  const Options& options;
  ir::Module& module;
  Diagnostics& diagnostics;
  Arena& arena;
  /// The program's types, and those that lowering adds.
  sema::TypeTable& types;
  Shapes& shapes;
  ConstantTables& tables;
  Globals& globals;
  Derivatives& derivatives;
  HeapViews& heaps;
  Abi& abi;
  /// Null unless the module is to be debugged.
  Describer* describer;

  ir::Scalar irType(Scalar scalar) const { return irTypeFor(module.target, scalar); }
  /// The type of each slot of a leaf, that is, of a numeric type or an object. Most objects are i32.
  ir::Type slotType(const Type* leaf) const;
};

/// The state of lowering one function of the module.
struct Context : Unit {
  Context(const Unit& unit, ir::Body& body, Stage entryStage)
      : Unit(unit), builder(unit.module, body), stage(entryStage) {}

  ir::Builder builder;
  /// Library for a function that is no entry point.
  Stage stage;
  /// Of the call that is being expanded.
  Frame* frame = nullptr;
  /// A bool that stands in for IsHelperLane's record of discards, before shader model 6.6.
  const Place* wasDiscarded = nullptr;
  /// The streams and patches of the entry point.
  const StageObjects* stageObjects = nullptr;
  /// How deeply statements, expressions and calls are nested here.
  u32 depth = 0;
  u32 expansions = 0;

  const Target& target() const { return module.target; }

  std::span<Value> allocate(size_t count) const { return arena.array<Value>(count); }
  /// Room for the slots of a type.
  std::span<Value> allocateFor(const Type* type);
  Values single(Value value) const { return {arena.make<Value>(value), 1}; }
  Values list(std::initializer_list<Value> values) const { return arena.copy(values); }
  /// The values `compute(0)` to `compute(count - 1)`, in that order.
  template <class Compute> Values generate(size_t count, Compute&& compute) const {
    const std::span<Value> values = allocate(count);
    for (u32 i = 0; i < count; ++i)
      values[i] = compute(i);
    return values;
  }
  Values undefined(const Type* type);
  /// Gives what `op` has just computed from values of `scalar`, and lets a Vulkan driver use that type's precision.
  Value atPrecisionOf(Scalar scalar, Op op, Value result) const {
    ir::Body& body = builder.body();
    if (sema::isMinPrecision(scalar) && target().isVulkan() && result == Value::ofInst(body.size() - 1))
      body.insts.back().relaxed |= body.insts.back().op == op;
    return result;
  }

  /// The bits of a defined constant.
  std::optional<u64> bitsOf(Value value) const { return module.constants.bitsOf(value); }

  /// Ends the compile with an error at the builder's location.
  template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) const {
    diagnostics.fatal(builder.location(), pattern, std::forward<Args>(args)...);
  }

  /// Counts work, which calls that are expanded within one another can multiply without end.
  void spend(u64 steps) {
    if ((steps_ += steps) > maxSteps || builder.body().size() > maxInstructions)
      refuseSize();
  }

private:
  static constexpr u32 maxSteps = 1U << 24;
  static constexpr u32 maxInstructions = 1U << 22;

  [[noreturn]] void refuseSize() const;

  u64 steps_ = 0;
};

} // namespace dxilc::lower
