#pragma once

#include "opt/rule.h"

#include <span>

namespace dxilc::opt {

class Simplifier;

std::span<const Rule> allRules();
/// The rules whose pattern starts with an operation, in the order in which they are tried.
std::span<const Rule> rulesFor(ir::Op op, u32 immediate);

/// Builds the replacement, if the operands match the rule's pattern. Otherwise gives no value.
ir::Value applyRule(const Rule& rule, Simplifier& simplifier, ir::Type type, ir::Values operands);

/// Applies the first rule that matches and that the simplifier allows.
ir::Value applyRules(Simplifier& simplifier, ir::Op op, ir::Type type, u32 immediate, ir::Values operands);

} // namespace dxilc::opt
