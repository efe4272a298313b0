#pragma once

#include "opt/rule.h"

#include <span>

namespace dxilc::opt {

class Simplifier;

/// Rules out most patterns at a glance: for each of the first two operands, a bit for each maker that may match.
struct Sieve {
  static constexpr u64 constant = u64{1} << 63;
  static constexpr u64 madeBy(ir::Op op) { return u64{1} << static_cast<u32>(op) % 63; }

  u64 first, second;

  constexpr bool passes(u64 a, u64 b) const { return (first & a) != 0 && (second & b) != 0; }
};

std::span<const Rule> allRules();

/// The rules whose pattern starts with an operation, in the order in which they are tried.
struct RuleGroup {
  const Rule* rules;
  /// One for each rule.
  std::span<const Sieve> sieves;
};
RuleGroup rulesFor(ir::Op op, u32 immediate);

/// Builds the replacement, if the operands match the rule's pattern. Otherwise gives no value.
ir::Value applyRule(const Rule& rule, Simplifier& simplifier, ir::Type type, ir::Values operands);

/// Applies the first rule that matches and that the simplifier allows.
ir::Value applyRules(Simplifier& simplifier, ir::Op op, ir::Type type, u32 immediate, ir::Values operands);

} // namespace dxilc::opt
