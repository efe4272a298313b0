#pragma once

#include "hlsl/lower/core/context.h"
#include "ir/spirv.h"
#include "ops/spirv.h"

namespace dxilc::lower::vulkan {

/// Memory, as an instruction takes it.
struct Pointer {
  /// A handle, or a buffer's address.
  Value root;
  Values path;
};

/// Builds one instruction of SPIR-V that the IR has no operation for.
class Native {
public:
  Native(Context& context, spv::Op op, ir::Declared result = ir::Declared::None)
      : context_(context), form_{op, result} {}
  Native(Context& context, GLSLstd450 instruction, ir::Declared result)
      : Native(context, ops::glslInstructions, instruction, result) {}
  Native(Context& context, std::string_view instructionSet, u32 instruction, ir::Declared result)
      : Native(context, spv::Op::OpExtInst, result) {
    word(context.module.declarations->instructionSet(instructionSet)).word(instruction);
  }

  // These append operands.
  Native& word(ir::Word literalOrId);
  /// A scope or a mask, which SPIR-V takes as the id of a constant.
  template <class Number> Native& constant(Number number) {
    return word(context_.module.declarations->uint32(static_cast<u32>(number)));
  }
  Native& value(ir::Declared type, Values scalars);
  /// A scalar or a vector with no sign.
  Native& value(Values scalars);
  Native& value(Value scalar) { return value({&scalar, 1}); }
  Native& pointer(const Pointer& memory);
  Native& descriptor(Value handle);

  /// For its notes.
  ir::Declaration& form() { return form_; }
  /// The extension is left out from the version of SPIR-V that has it built in.
  Native& require(spv::Capability capability, std::string_view extension = {}, u8 coreSince = 0xFF);
  /// It is an error in other stages, unless it is optimised away.
  Native& onlyIn(ops::StageSet stages, std::string_view feature);

  /// Gives the scalars of the result. `effects` is one of the IR's Native operations.
  Values emit(Op effects = Op::Native);

private:
  Context& context_;
  ir::Declaration form_;
  SmallVector<Value, 16> operands_;
};

/// Of a scalar or a vector with no sign.
inline ir::Declared vectorOf(const Context& context, ir::Type scalar, size_t lanes = 1) {
  return context.module.declarations->typeOf(scalar, static_cast<u32>(lanes));
}

/// Makes an instruction whose result has a type of SPIR-V, and gives its scalars.
Values makeTyped(Context& context, Op op, ir::Declared type, u32 immediate, Values operands);

/// A 64-bit number or pointer from its two words, the low one first, and back.
Value fromWords(Context& context, ir::Type type, Values words);
Values toWords(Context& context, Value value);

constexpr ops::StageSet groupStages =
    ops::stageBit(Stage::Compute) | ops::stageBit(Stage::Mesh) | ops::stageBit(Stage::Amplification);

} // namespace dxilc::lower::vulkan
