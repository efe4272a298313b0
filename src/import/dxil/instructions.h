#pragma once

// Each function appends the code of one instruction, and gives the parts of its result.

#include "import/dxil/context.h"

namespace dxilc::dxil_import {

/// instructions.cpp: anything but control flow, a phi, an alloca, and a call of a function that has a body.
Values translateInstruction(const Site& site);

/// pointers.cpp
Values translateGep(const Site& site);
Values translatePointerCast(const Site& site);
/// A load, a store or an atomic operation.
Values translateAccess(const Site& site);
/// A call of one of LLVM's own functions.
Values translateIntrinsic(const Site& site);
/// The object for an operand that points to a payload.
Value payloadOperand(const Site& site, size_t position);
/// The same for one that points to the elements of a matrix in groupshared memory.
Value sharedOperand(const Site& site, size_t position);

/// handles.cpp: nothing unless the operation makes a handle. The site's operands start after the opcode.
std::optional<Values> translateHandle(const Site& site, Op op);

/// operations.cpp: a call of a DXIL operation.
Values translateOperation(const Site& site);

/// An operation whose operands are translated. A handle or a number has one part, and a vector one for each lane.
struct Operation {
  Context& context;
  Op op;
  /// The overload, whose lanes are 1 if it is no vector.
  Scalar scalar;
  u32 lanes;
  std::span<const Values> operands;
};

/// rewrites.cpp: nothing unless the operation must become others, for an older shader model or for want of vectors.
std::optional<Values> rewriteOperation(const Operation& operation);

} // namespace dxilc::dxil_import
