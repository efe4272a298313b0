#pragma once

#include "opt/dxc_habits.h"
#include "opt/knowledge.h"
#include "opt/memory_state.h"

namespace dxilc::opt {

/// Makes instructions as Builder does, but first looks for something better: a constant, a rule's replacement, a
/// stored value, or an equal instruction that dominates this place.
class Simplifier {
public:
  /// Which of the rules that are not exact apply, to instructions that are not precise.
  enum class FastRules : u8 { None, Unoptimized, All };

  struct Options {
    FastRules fastRules = FastRules::None;
    /// Whether `addUses` has been told of all the uses of a value by the time that it is an operand.
    bool knowsUses = false;
    GroupSize group = largestGroup;
  };

  Simplifier(Builder& builder, Options options, u32 expectedSize);

  Builder& builder() const { return builder_; }
  Knowledge& knowledge() { return knowledge_; }
  MemoryState& memory() { return memory_; }

  /// Whether the instructions that follow are precise.
  void setPrecise(bool precise) { precise_ = precise; }
  /// Whether the next is relaxed. What a rule makes never is, since it may stand for one that is not.
  void setRelaxed(bool relaxed) { relaxed_ = relaxed; }
  bool allows(const Rule& rule) const {
    if (rule.isExact || precise_ || options_.fastRules == FastRules::None)
      return rule.isExact;
    return options_.fastRules == FastRules::All || dxc::appliesUnoptimized(rule);
  }

  /// May reorder the operands.
  Value make(Op op, Type type, u32 immediate, std::span<Value> operands);

  /// Whether an equal instruction dominates this place. May reorder the operands.
  bool exists(Op op, Type type, u32 immediate, std::span<Value> operands);

  void addUses(Value value, u32 count) {
    if (value.isInst())
      useCountOf(value) += count;
  }
  u32 usesOf(Value value) { return value.isInst() ? useCountOf(value) : 1; }
  bool hasOneUse(Value value) { return options_.knowsUses && useCountOf(value) <= 1; }

  /// A constant if branches before `position` settle the condition here, or else the condition.
  Value decide(Value condition, u32 position = none);

private:
  struct Slot {
    u32 hash;
    Value value;
  };

  u32& useCountOf(Value value) {
    if (value.index() >= useCounts_.size())
      useCounts_.resize(size_t{value.index()} * 2 + 1);
    return useCounts_[value.index()];
  }

  Value makePure(Op op, Type type, u32 immediate, Values operands);
  Value rewrite(Op op, Type type, u32 immediate, Values operands);
  Value append(Op op, Type type, u32 immediate, Values operands);
  Slot& slotFor(u32 hash, Op op, Type type, u32 immediate, Values operands);
  Value find(Op op, Type type, u32 immediate, Values operands);
  Value findOrAppend(Op op, Type type, u32 immediate, Values operands, u32 notBefore);
  Value negateComparison(Values operands);
  Value mergeComparisons(Op op, Values operands);
  bool isRelaxed() const { return relaxed_ && ruleDepth_ == 0; }
  Value compareAgain(const Inst& comparison, u32 predicate, bool precise);
  Value decideByOpposite(u32 predicate, Values operands);
  Value undoTruncation(Op op, Type type, Value narrow);
  Value foldIntoSelect(Op op, Type type, u32 immediate, Values operands);
  Value factorSelect(Values operands);
  void growTable();

  Builder& builder_;
  Body& body_;
  const Options options_;
  Knowledge knowledge_;
  MemoryState memory_;
  bool precise_ = false;
  bool relaxed_ = false;
  u32 ruleDepth_ = 0;
  std::vector<u32> useCounts_;
  std::vector<Slot> table_;
  u32 tableCount_ = 0;
};

} // namespace dxilc::opt
