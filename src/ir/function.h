#pragma once

#include "base/source_location.h"
#include "ir/debug_note.h"
#include "ir/op.h"
#include "ir/value.h"
#include "ops/predicate.h"

#include <bit>
#include <string_view>
#include <vector>

namespace dxilc::ir {

using ops::Predicate;

/// The values are those of LLVM's atomicrmw in bitcode.
enum class AtomicKind : u8 { Exchange, Add, Sub, And, Or = 5, Xor, SMax, SMin, UMax, UMin };

/// The attribute of a branch or a loop. A loop that cannot be unrolled is an error with Unroll, but not with TryUnroll.
enum class Hint : u8 { None, Branch, Flatten, ForceCase, Call, Unroll, TryUnroll, NoUnroll, DriverUnroll };

constexpr bool asksToUnroll(Hint hint) { return hint == Hint::Unroll || hint == Hint::TryUnroll; }

/// The immediate of a Read or a Write.
struct TypedAccess {
  /// How many operands follow the root, and come before the values.
  u16 pathLength;
  /// In bytes. Zero unless the root is a pointer.
  u16 alignment;
};

struct Inst {
  Op op;
  /// Of the result; Void if there is none.
  Type type;
  u32 operandCount : 29;
  /// No fast-math rule may touch it.
  u32 precise : 1;
  /// On a Handle: the index may differ between lanes.
  u32 nonUniform : 1;
  /// It computes a minimum-precision number in 32 bits, and a driver may use fewer.
  u32 relaxed : 1;
  u32 firstOperand;
  /// core_ops.def gives its meaning. For a DXIL operation it is the overload.
  u32 immediate;
  /// With debug information, see DebugInfo::locationOf.
  SourceLoc loc;

  Type overload() const { return Type::fromBits(immediate); }
  Predicate predicate() const { return static_cast<Predicate>(immediate); }
  ObjectId object() const { return static_cast<ObjectId>(immediate); }
  Hint hint() const { return static_cast<Hint>(immediate); }
  TypedAccess access() const { return std::bit_cast<TypedAccess>(immediate); }
};
static_assert(sizeof(Inst) == 20);

/// The instructions of a function, in one array, with control flow as nested regions:
///
///     Block  arm  End  Result...
///     Loop  Param...  arm  End  Result...
///     If  arm  Else  arm  End  Result...
///     Switch  Case arm  Case arm...  End  Result...        (exactly one Case is the default)
///
/// Every arm, and the body itself, ends with one terminator (Exit, Continue, Return or Unreachable), or with the End
/// of a region that nothing exits. Nothing falls through, and no instruction is unreachable. An Exit goes to the End
/// of any enclosing region and gives its Results; a Continue goes to the start of any enclosing Loop and gives its
/// Params. Lanes that part in a region meet again at its End.
///
/// A value may be used wherever its instruction dominates, but leaves a Loop only as the operand of an Exit.
struct Body {
  std::vector<Inst> insts;
  std::vector<Value> operands;
  /// In the order of their positions. None is where control cannot reach.
  std::vector<DebugNote> notes;

  const Inst& operator[](Value value) const { return insts[value.index()]; }
  Values operandsOf(const Inst& inst) const { return {operands.data() + inst.firstOperand, inst.operandCount}; }
  std::span<Value> operandsOf(const Inst& inst) { return {operands.data() + inst.firstOperand, inst.operandCount}; }
  Value operand(const Inst& inst, u32 position) const { return operands[inst.firstOperand + position]; }
  u32 size() const { return static_cast<u32>(insts.size()); }
};

/// Passed by value, and read by an Argument; or by reference, as an object with Storage::Parameter.
struct Parameter {
  /// How DXIL passes the object. A Copy goes as a value, and a ResultCopy, which comes last, as the function's result.
  enum Passing : u8 { Address, ResultAddress, Copy, ResultCopy };

  Type type;
  ObjectId object = ObjectId::None;
  Passing passing = Address;
};

struct Function {
  /// The symbol in DXIL.
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  Type returnType;
  std::vector<Parameter> parameters;
  /// Empty for a function that a library only declares.
  Body body;
  bool noInline = false;
  ScopeId scope = ScopeId::None;
};

} // namespace dxilc::ir
