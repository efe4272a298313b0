#pragma once

#include "ir/type.h"
#include "ops/ops.h"

namespace dxilc::ir {

/// A DXIL operation, under its own opcode, or one of the IR's core operations.
enum class Op : u16 {
#define DXIL_OP(name, opcode, ...) name = opcode,
#include "ops/ops.def"
#undef DXIL_OP
  LastDxil = 1023,
#define CORE_OP(name, effects) name,
#include "ir/core_ops.def"
#undef CORE_OP
};

constexpr bool isDxil(Op op) { return op <= Op::LastDxil; }
constexpr ops::Opcode opcodeOf(Op op) { return static_cast<ops::Opcode>(op); }
constexpr bool isBinary(Op op) { return op >= Op::Add && op <= Op::FRem; }
constexpr bool isCast(Op op) { return op >= Op::Trunc && op <= Op::Bitcast; }
constexpr bool isNative(Op op) { return op >= Op::Native && op <= Op::NativeBarrier; }
constexpr bool opensRegion(Op op) { return op >= Op::Block && op <= Op::Switch; }
constexpr bool isTerminator(Op op) { return op >= Op::Exit && op <= Op::Unreachable; }
/// Whether the immediate is an ObjectId.
constexpr bool accessesObject(Op op) { return op >= Op::Declare && op <= Op::CompareExchange; }

std::string_view nameOf(Op op);

/// The type of a result or parameter of a DXIL operation.
Type typeFrom(ops::Type type, Type overload);

/// Bits of ops::Effects.
inline u32 effectsOf(Op op) {
  static constexpr u8 coreEffects[] = {
#define CORE_OP(name, effects) ops::effects,
#include "ir/core_ops.def"
#undef CORE_OP
  };
  return isDxil(op) ? ops::info(opcodeOf(op)).effects : coreEffects[static_cast<u32>(op) - static_cast<u32>(Op::Add)];
}

} // namespace dxilc::ir
