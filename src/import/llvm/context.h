#pragma once

#include "import/llvm/address.h"
#include "import/llvm/integers.h"
#include "import/llvm/line_table.h"

namespace dxilc::llvm_import {

/// What the functions of a module share while they are translated.
struct Surroundings {
  ir::Module& module;
  Shapes& shapes;
  const Resources& resources;
  /// Null unless lines are kept.
  const LineTable* lines;
};

/// Where the semantics of an entry point's signatures come from.
struct SemanticSources {
  std::span<const std::string> inputs, outputs;
  /// Whether the module's metadata has filled the signatures.
  bool areDeclared = false;
};

/// What the parts of the importer share while they translate one entry point or exported function.
class Context {
public:
  Context(const Surroundings& surroundings, ir::EntryPoint& entryPoint, ir::Function& translated)
      : entry(entryPoint), function(translated), shapes(surroundings.shapes), resources(surroundings.resources),
        builder(surroundings.module, translated.body), integers(builder, shapes, arena), pointers(shapes, resources),
        locator(surroundings.lines, builder, translated) {}

  const Target& target() const { return builder.module().target; }

  /// Makes room for a function of this many instructions.
  void reserve(size_t count);

  void define(const llvm::Value& value, Values parts) { values_[&value] = {parts}; }
  /// Each part that names an object is loaded from it at every later use.
  void redirect(const llvm::Value& value, Values parts) { values_[&value] = {parts, true}; }
  Values valueOf(const llvm::Value* value);
  /// Of a value with one part.
  Value scalarOf(const llvm::Value* value) { return valueOf(value).front(); }
  Integer integerOf(const llvm::Value* value);
  Address addressOf(const llvm::Value* pointer) { return Address::of(valueOf(pointer), pointers.originOf(pointer)); }
  /// The parts of a value that flows into `destination`. Those of a pointer count its offset as that origin does.
  Values valueFor(const llvm::Value* value, const Origin& destination);

  /// A DXIL operation, which the target must have.
  Value operation(Op op, ir::Type overload, Values operands);
  Value operation(Op op, ir::Type overload, std::initializer_list<Value> operands = {}) {
    return operation(op, overload, Values(operands));
  }

  Values single(Value value) { return {arena.make<Value>(value), 1}; }
  template <class Compute> Values generate(size_t count, Compute&& compute) {
    const std::span<Value> values = arena.array<Value>(count);
    for (u32 i = 0; i < count; ++i)
      values[i] = compute(i);
    return values;
  }
  /// The parts that `compute(0)` to `compute(count - 1)` give, one after another.
  template <class Compute> Values concatenate(size_t count, Compute&& compute) {
    if (count == 1)
      return compute(0U);
    SmallVector<Value, 16> values;
    for (u32 i = 0; i < count; ++i)
      for (const Value part : compute(i))
        values.push_back(part);
    return arena.copy(values);
  }
  Values select(Value condition, Values ifTrue, Values ifFalse) {
    return generate(ifTrue.size(), [&](u32 i) { return builder.select(condition, ifTrue[i], ifFalse[i]); });
  }
  Values undefined(Leaves leaves);
  /// Zero in place of undef, for where DXIL forbids that.
  Value frozen(Value value) { return builder.constants().isUndef(value) ? builder.zero(builder.typeOf(value)) : value; }

  /// An exported function has an empty one, of the stage Library.
  ir::EntryPoint& entry;
  ir::Function& function;
  Shapes& shapes;
  const Resources& resources;
  Arena arena;
  ir::Builder builder;
  Integers integers;
  Pointers pointers;
  Locator locator;
  SemanticSources semantics;

private:
  struct Definition {
    Values parts;
    bool namesObjects = false;
  };

  Values valueOfConstant(const llvm::Constant& constant);

  HashMap<const llvm::Value*, Definition> values_;
};

/// The operands of an operation that takes more coordinates than a resource may have.
class OperandList {
public:
  explicit OperandList(ir::Builder& builder) : builder_(builder) {}

  OperandList& add(Value value) {
    values_.push_back(value);
    return *this;
  }
  /// Fills the rest of the slots with undef.
  OperandList& addPadded(Values values, u32 slots, ir::Type type) {
    for (u32 i = 0; i < slots; ++i)
      add(i < values.size() ? values[i] : builder_.undef(type));
    return *this;
  }
  Values values() const { return asSpan(values_); }

private:
  ir::Builder& builder_;
  SmallVector<Value, 20> values_;
};

/// One for a scalar.
u32 laneCountOf(const llvm::Type* type);

/// A scalar's parts stand for every lane.
inline Values laneOf(Values parts, u32 laneCount, u32 lane) {
  const size_t size = parts.size() / laneCount;
  return parts.subspan(laneCount == 1 ? 0 : lane * size, size);
}

} // namespace dxilc::llvm_import
