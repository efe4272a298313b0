#pragma once

#include "base/arena.h"
#include "run/exec/resource.h"

#include <memory>
#include <optional>

namespace dxilc::dxil {
struct Function;
}

namespace dxilc::exec {

class Instrumenter;
struct MatrixCall;
struct Shader;
struct Step;
class Wave;

/// Holds one scalar for each lane of a wave.
using Register = u32;
/// Takes the results that nothing reads.
constexpr Register unusedRegister = 0;

/// Does one step for all the active lanes of a wave.
using Handler = void (*)(Wave&, const Step&);

struct Step {
  Handler run = nullptr;
  std::span<Register> in;
  std::span<Register> out;
  /// Of the first result.
  Scalar type = Scalar::I32;
  /// Of the first overloaded operand, or else of the first operand.
  Scalar operandType = Scalar::I32;
  /// Indexes Program::origins.
  u32 origin = 0;
  /// Its meaning is the handler's.
  u64 immediate = 0;
};

/// The DXIL instruction that a step came from.
struct Origin {
  const dxil::Function* function;
  u32 instruction;
  /// The origin of the call that expanded the function.
  std::optional<u32> call;
};

struct Move {
  Register to;
  Register from;
};

struct Edge {
  u32 target = 0;
  /// The value of the selector that takes it. A block's last edge takes the lanes that are left.
  u64 selected = 0;
  /// They give the target's phis their values, and are made in order.
  std::vector<Move> moves;
};

/// What --stats counts.
enum class Event : u8 {
  Instruction,
  ResourceLoad,
  ResourceStore,
  GroupSharedLoad,
  GroupSharedStore,
  LocalLoad,
  LocalStore,
  Atomic,
  Barrier,
  Count
};

struct EventCounts {
  std::array<u64, static_cast<size_t>(Event::Count)> counts{};

  u64& operator[](Event event) { return counts[static_cast<size_t>(event)]; }
  u64 operator[](Event event) const { return counts[static_cast<size_t>(event)]; }
};

struct Block {
  enum class Exit : u8 { Branch, Barrier, Unreachable };

  std::vector<Step> steps;
  Exit exit = Exit::Branch;
  Register selector = unusedRegister;
  /// Lanes end at a block that has none.
  std::vector<Edge> edges;
  /// Of the instruction that ends it.
  u32 origin = 0;
  /// For one lane.
  EventCounts events;
};

enum class Space : u8 { Private, GroupShared, Constant };

/// A variable or an alloca.
struct Object {
  Space space;
  u32 offset;
  u32 size;
  /// Of a variable: its name, and the size of its scalars if they are alike.
  std::string_view name;
  u32 scalarSize = 1;
};

/// The value of a pointer register. The offset is biased, so arithmetic on a pointer never changes its object.
struct Pointer {
  static constexpr u32 offsetBits = 44;
  static constexpr u64 bias = u64{1} << (offsetBits - 1);

  static u64 to(u32 object) { return u64{object} << offsetBits | bias; }
  static u64 advance(u64 pointer, u64 bytes) {
    return (pointer & ~lowBits(offsetBits)) | ((pointer + bytes) & lowBits(offsetBits));
  }
  static u64 objectOf(u64 pointer) { return pointer >> offsetBits; }
  static i64 offsetOf(u64 pointer) { return static_cast<i64>((pointer & lowBits(offsetBits)) - bias); }
};

struct Memory {
  std::vector<u8> bytes;
  /// For each byte, 1 if it has no defined value.
  std::vector<u8> undefined;
};

struct Memories {
  std::array<Memory, 3> spaces;

  Memory& operator[](Space space) { return spaces[static_cast<u8>(space)]; }
  const Memory& operator[](Space space) const { return spaces[static_cast<u8>(space)]; }
};

struct ConstantRegister {
  Register target;
  u64 bits;
  bool undefined;
};

/// A range of registers from the shader's metadata, or a signature element.
struct Declaration {
  Table table;
  u32 space;
  ops::ResourceProperties properties;
};

/// Which other lanes a lane's results can depend on, memory aside.
enum class Cooperation : u8 { None, Quad, Wave };

/// A shader in the form in which it runs: calls are expanded, and every value is split into scalars.
///
/// A wave always runs the first block that any of its lanes wait at. The blocks are in topological order, each loop is
/// contiguous, and a loop's back edges lead to an empty block at its end. So lanes reconverge as early as they can, and
/// no lane starts an iteration before the others have finished the last.
struct Program {
  const Shader* shader = nullptr;
  std::vector<Block> blocks;
  std::vector<Origin> origins;
  u32 registerCount = 0;
  std::vector<ConstantRegister> constants;
  std::vector<Object> objects;
  Memories initialMemory;
  std::vector<Declaration> declarations;
  /// They are in the arena.
  std::vector<const MatrixCall*> matrixCalls;
  Cooperation cooperation = Cooperation::None;
  bool usesQuads = false;
  /// Holds the operands of steps.
  std::unique_ptr<Arena> arena = std::make_unique<Arena>();
};

enum class Rounding : u8 {
  Nearest,
  /// Each inexact floating-point result moves by a few units in the last place, by DispatchOptions::jitterSeed.
  Jittered
};

/// The program refers to the shader. Throws Error.
Program decode(const Shader& shader, Rounding rounding = Rounding::Nearest, Instrumenter* instrumenter = nullptr);

} // namespace dxilc::exec
