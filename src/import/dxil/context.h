#pragma once

#include "import/dxil/memory.h"
#include "import/dxil/refusal.h"
#include "import/dxil/resources.h"
#include "import/dxil/routines.h"
#include "import/dxil/variables.h"

namespace dxilc::dxil_import {

using ir::Op;

/// What the functions of a shader share while they are translated.
struct Surroundings {
  const dxil::Module& source;
  const dxil::Shader& shader;
  const dxil::EntryPoint& entry;
  const Routines& routines;
  Shapes& shapes;
  Resources& resources;
  /// Null unless the lines of the source are wanted.
  Lines* lines;
  Variables* variables;
};

/// What the parts of the importer share while they make one function of the IR.
class Context : public Surroundings {
public:
  /// Declares the variables.
  Context(const Surroundings& surroundings, ir::Module& module, ir::Body& body);

  const Target& target() const { return builder.module().target; }

  /// Room for parts, of which a shader may have only so many.
  std::span<Value> allocate(size_t count);
  Values copy(Values parts) {
    return generate(parts.size(), [&](u32 i) { return parts[i]; });
  }
  Values single(Value value) { return copy({&value, 1}); }
  Values pair(Value first, Value second) { return copy(std::array{first, second}); }
  template <class Compute> Values generate(size_t count, Compute&& compute) {
    const std::span<Value> parts = allocate(count);
    for (u32 i = 0; i < count; ++i)
      parts[i] = compute(i);
    return parts;
  }

  Values undefined(TypeId type) { return filled(type, false); }
  Values zero(TypeId type) { return filled(type, true); }
  /// Of a variable, or of a constant that is no expression.
  Values partsOfGlobal(ValueId value);
  Values pointerTo(u32 column) { return pair(builder.int32(column), builder.int32(0)); }
  Values allocateLocal(TypeId type);
  Values meshPayload(TypeId type);

  /// As in lowering, only a long vector is one operand of an instruction.
  bool isNative(size_t lanes) const {
    return lanes > 4 && lanes <= ir::Type::maxLanes && target().shaderModel.atLeast(6, 9);
  }
  Value pack(Values lanes);
  Values unpack(Value vector);

  Arena arena;
  ir::Builder builder;
  Memory memory;
  /// By constant. Empty until it is first used.
  std::vector<Values> constants;
  /// Of a pixel shader that cannot ask whether it is a helper lane.
  ir::ObjectId wasDiscarded = ir::ObjectId::None;

private:
  Values filled(TypeId type, bool isZero);
  u32 declareVariable(ValueId id);

  /// By variable: its first column.
  std::vector<u32> columns_;
  HashMap<TypeId, u32> meshPayloads_;
  u64 partCount_ = 0;
};

/// The values of one expansion of a function.
class Frame {
public:
  /// The arguments are values of the caller.
  Frame(Context& shared, const Routine& expanded, Frame* callingFrame, std::span<const ValueId> passed);

  TypeId typeOf(ValueId value) const { return context.source.typeOf(routine.function, value); }
  Values partsOf(ValueId value);
  /// Of a number.
  Value scalarOf(ValueId value) { return partsOf(value).front(); }
  /// An integer as an i32.
  Value int32Of(ValueId value);

  /// These two serve debug information, whose operands need not be valid, and append no code. A part is empty where
  /// it is not at hand.
  Values knownNumbersOf(ValueId value);
  std::optional<Memory::Elements> knownElementsOf(ValueId pointer);

  void define(u32 instruction, Values parts) { values_[instruction] = {parts}; }
  /// See flow::spill.
  void redirect(u32 instruction, Values spilled) { values_[instruction] = {spilled, true}; }

  Context& context;
  const Routine& routine;
  Frame* const caller;
  const std::span<const ValueId> arguments;
  /// The columns that each pointer may have, for those that are chosen at run time.
  HashMap<ValueId, std::vector<u32>> candidates;

private:
  struct Definition {
    Values parts;
    bool isSpilled = false;
  };

  Values partsOfConstant(ValueId value);
  const dxil::Type& typeIfValid(ValueId value) const;
  /// Empty if it would have to be reloaded, or is not defined yet.
  Values partsAtHand(ValueId value);

  std::vector<Definition> values_;
  std::vector<Values> argumentParts_;
};

/// An instruction, or a constant expression that is dressed as one.
struct Site {
  Values operand(size_t position) const { return frame.partsOf(operands[position]); }
  Value scalar(size_t position) const { return frame.scalarOf(operands[position]); }
  TypeId typeOf(size_t position) const { return frame.typeOf(operands[position]); }

  Frame& frame;
  const dxil::Instruction& instruction;
  std::span<const ValueId> operands;
  Context& context = frame.context;
  ir::Builder& builder = context.builder;
};

/// Calls `make(operands, lanes)` for each lane, with no lanes, or once for a native vector. An operand with one part
/// serves every lane.
template <class Make> Values lanewise(Context& context, size_t lanes, std::span<const Values> operands, Make&& make) {
  SmallVector<Value, 4> values(operands.size());
  if (context.isNative(lanes)) {
    for (size_t i = 0; i < operands.size(); ++i)
      values[i] = operands[i].size() == 1 ? operands[i][0] : context.pack(operands[i]);
    return context.unpack(make(asSpan(values), static_cast<u32>(lanes)));
  }
  return context.generate(lanes, [&](u32 lane) {
    for (size_t i = 0; i < operands.size(); ++i)
      values[i] = operands[i][operands[i].size() == 1 ? 0 : lane];
    return make(asSpan(values), 0U);
  });
}

} // namespace dxilc::dxil_import
