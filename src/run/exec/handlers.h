#pragma once

#include "dxil/module/function.h"
#include "ops/ops.h"
#include "run/exec/program.h"

// The operands of a step for a DXIL operation are the scalars of the call's arguments after the opcode, and its results
// are the scalars of the call's result. Each function that finds a handler gives null for what it does not cover.

namespace dxilc::exec {

// instructions.cpp

/// For LLVM's binary operators, numeric casts and select.
Handler instructionHandler(dxil::Opcode opcode);
Handler comparisonHandler(dxil::Predicate predicate);
/// Takes an index, and then the elements.
void pickElement(Wave& wave, const Step& step);
u64 applyAtomic(dxil::AtomicOp op, u64 old, u64 operand, Scalar type);

// arithmetic.cpp

Handler arithmeticHandler(ops::Opcode opcode);

// jitter.cpp

/// See Rounding::Jittered.
void jitter(Wave& wave, const Step& step);

// lane_ops.cpp

/// For operations that depend on which thread runs them, or on other lanes.
Handler laneHandler(ops::Opcode opcode);
/// The coarse differences of a register along the quad's axes. They are zero where a lane is inactive.
std::array<double, 2> quadGradient(Wave& wave, Register source, u32 lane);

// memory_ops.cpp

/// Adds an index, times the immediate, to a pointer.
void advancePointer(Wave& wave, const Step& step);
/// For both, the immediate is added to the pointer.
void loadMemory(Wave& wave, const Step& step);
void storeMemory(Wave& wave, const Step& step);
/// One lane's access, `displacement` bytes after the pointer that is the step's first operand. Undefined is empty.
std::optional<u64> loadThroughPointer(Wave& wave, const Step& step, u32 lane, Scalar type, u64 displacement,
                                      bool isAtomic);
void storeThroughPointer(Wave& wave, const Step& step, u32 lane, Scalar type, u64 displacement, std::optional<u64> bits,
                         bool isAtomic);
/// The immediate is a dxil::AtomicOp.
void atomicUpdateMemory(Wave& wave, const Step& step);
void compareExchangeMemory(Wave& wave, const Step& step);

// handle_ops.cpp and signature_ops.cpp

/// For both, the immediate of an operation that names a range or an element indexes Program::declarations.
Handler handleHandler(ops::Opcode opcode);
Handler signatureHandler(ops::Opcode opcode);

// resource_ops.cpp

/// The immediate has a bit for each value that the shader casts to or from a float.
Handler accessHandler(ops::Opcode opcode);

// sample_ops.cpp

Handler sampleHandler(ops::Opcode opcode);

} // namespace dxilc::exec
