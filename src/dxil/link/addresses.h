#pragma once

#include "dxil/link/editor.h"

namespace dxilc::link {

/// A pointer, as the steps that lead to it from a variable, a local or an argument.
struct Address {
  /// A subscript, and the type of what it chooses.
  struct Subscript {
    ValueId index;
    TypeId element;
    size_t fieldsBefore;
  };

  ValueId root = ValueId::None;
  std::vector<Subscript> subscripts;
  /// The fields of structs and lanes of vectors that it enters.
  std::vector<u64> fields;
  bool isNonUniform = false;
};

/// Follows getelementptrs, be they instructions or constants.
Address addressOf(Editor& editor, ValueId pointer);

/// The operands of a getelementptr. None for any other value.
std::vector<ValueId> stepsOf(Editor& editor, ValueId pointer);

/// How many elements an array of any rank has. It is 1 for any other type.
u64 elementCountOf(const dxil::Module& module, TypeId type);

/// Adds the code for `sum + index * scale`, in 32 bits. Constants are folded.
ValueId addScaled(Editor& editor, ValueId sum, ValueId index, u64 scale);

/// A constant getelementptr if all of its operands allow.
ValueId addPointer(Editor& editor, std::span<const ValueId> operands, bool isNonUniform);

} // namespace dxilc::link
