#pragma once

#include "opt/memory_state.h"

namespace dxilc::opt {

/// Makes instructions as Builder does, but first looks for something better: a constant, a rule's replacement, a
/// stored value, or an equal instruction that dominates this place.
class Simplifier {
public:
  struct Options {
    /// Allows the rules that are not exact, on instructions that are not precise.
    bool fastMath = false;
    /// Whether `addUses` has been told of all the uses of a value by the time that it is an operand.
    bool knowsUses = false;
  };

  Simplifier(Builder& builder, Options options, u32 expectedSize);

  Builder& builder() const { return builder_; }

  /// Whether the instructions that follow are precise.
  void setPrecise(bool precise) { precise_ = precise; }
  bool allowsFastMath() const { return options_.fastMath && !precise_; }

  /// May reorder the operands.
  Value make(Op op, Type type, u32 immediate, std::span<Value> operands);

  void addUses(Value value, u32 count) {
    if (value.isInst())
      factsOf(value).uses += count;
  }
  u32 usesOf(Value value) { return value.isInst() ? factsOf(value).uses : 1; }
  bool hasOneUse(Value value) { return options_.knowsUses && factsOf(value).uses <= 1; }

  /// The bits of an integer that may be set.
  u64 possibleBits(Value value);

  /// Records the value that a condition has wherever the last instruction dominates.
  void assume(Value condition, bool holds);
  /// A constant if the condition is known here, or else the condition.
  Value decide(Value condition);

  void noteLoop() { memory_.noteLoop(); }

private:
  struct Facts {
    u64 possibleBits = ~u64{0};
    u32 uses = 0;
    /// For a condition: a position, doubled, plus the value that it has from there.
    u32 assumption = none;
  };

  struct Slot {
    u32 hash;
    Value value;
  };

  Facts& factsOf(Value value) {
    if (value.index() >= facts_.size())
      facts_.resize(size_t{value.index()} * 2 + 1);
    return facts_[value.index()];
  }

  Value append(Op op, Type type, u32 immediate, Values operands);
  Value findOrAppend(Op op, Type type, u32 immediate, Values operands, u32 notBefore);
  Value undoLanes(Op op, Type type, u32 immediate, Values operands) const;
  Value negateComparison(Values operands);
  Value foldIntoSelect(Op op, Type type, u32 immediate, Values operands);
  u64 computePossibleBits(Op op, Values operands);
  void growTable();

  Builder& builder_;
  Body& body_;
  const Options options_;
  MemoryState memory_;
  bool precise_ = false;
  u32 ruleDepth_ = 0;
  std::vector<Facts> facts_;
  std::vector<Slot> table_;
  u32 tableCount_ = 0;
};

} // namespace dxilc::opt
