#pragma once

#include "ir/function.h"

#include <optional>

namespace dxilc::ir {

/// No operation that `evaluate` knows has more operands.
constexpr size_t maxEvaluatedOperands = 8;

/// The bits of an operation's scalar result, or nothing if it is not a function of its operands alone. Where LLVM
/// leaves the result undefined, as for a division by zero or a float out of an integer's range, it is Direct3D's.
std::optional<u64> evaluate(Op op, Type type, u32 immediate, std::span<const Constant> operands);

/// Whether a floating-point constant is finite, and neither zero nor denormal.
bool isNormal(const Constant& constant);

} // namespace dxilc::ir
