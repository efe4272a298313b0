// Writes the instructions that are not control flow.
#pragma once

#include "spirv/emit/packs.h"
#include "spirv/emit/values.h"

namespace dxilc::spirv {

/// The state of writing one function.
struct Code {
  Code(Writer& output, const ir::Body& source);

  std::optional<u64> bitsOf(Value value) const { return writer.module.constants.bitsOf(values.resolved(value)); }
  /// Applies an instruction of GLSL.std.450.
  Id extended(GLSLstd450 instruction, Declared type, const Operands& operands);

  Writer& writer;
  ir::Declarations& declarations;
  const ir::Body& body;
  ValueTable values;
  /// For each tuple, a bit for each of its first fields that is used. The last bit stands for the rest as well.
  std::vector<u32> usedFields;
  /// The variable of each flat object.
  HashMap<ir::ObjectId, Declared> objects;
};

/// A pointer, with what an access through it must know.
struct Address {
  Id id;
  Declared pointee;
  spv::StorageClass storage;
  bool isNonUniform = false;
  bool isCoherent = false;
  bool isVolatile = false;
};

const ir::Resource& resourceOf(const Code& code, Value handle);
/// Of a flat object.
Declared variableOf(Code& code, ir::ObjectId object);
/// The root is a handle or a pointer. A variable, if it is given, stands in for that of the handle's resource.
Address addressOf(Code& code, Value root, Values path, Declared variable = Declared::None);
/// The image, sampler or acceleration structure of a handle.
Typed loadDescriptor(Code& code, Value handle);

void writeArithmetic(Code& code, const Pack& pack);
/// These give false for an instruction of another kind.
bool writeMemoryAccess(Code& code, u32 at);
bool writeResourceAccess(Code& code, u32 at);
void writeNative(Code& code, u32 at);

/// Any instruction, or all those of a pack.
void writeInstruction(Code& code, const Pack& pack);

} // namespace dxilc::spirv
