#pragma once

// All that lowering asks of a graphics API. The rest of this folder gives HLSL its meaning, and knows no API.

#include "hlsl/lower/core/builtins/call.h"
#include "hlsl/lower/core/expressions.h"

#include <optional>

namespace dxilc::lower {

/// A texel, an element of a structured buffer, the bytes at an address, or what a ConstantBuffer<T> holds.
struct ResourcePart {
  /// The resource's type, and its slots.
  const Type* object;
  Values resource;
  /// Of the part.
  const Type* type;
  /// Those of a texel, the index of an element, or an address.
  Values coordinates;
  /// The mip level or the sample. No value where the resource has neither.
  Value level;
  Values offsets;
  /// If it is not null, each load sets it to the i32 for CheckAccessFullyMapped.
  Value* status = nullptr;
  /// Read is a promise that the place is not written.
  Use use = Use::Write;
};

enum class Heap : u8 { Resources, Samplers };

class Abi {
public:
  /// Adds to the module the entry point, or what a library exports: it declares each function's ports, and has the
  /// body expanded between them.
  virtual void lowerEntryPoints(const Unit& unit) = 0;
  /// Nothing if the call is to be expanded in place. The arguments are as `expand` takes them.
  virtual std::optional<Operand> tryCall(Context& context, const sema::Function& function,
                                         std::span<const Operand> arguments) = 0;

  /// The immutable place of a variable that the application supplies.
  virtual const Place* bindGlobal(Context& context, const sema::Variable& variable) = 0;
  /// The memory of a groupshared variable, or of another whose attributes put it somewhere. Otherwise null.
  virtual const Place* memoryOf(Context& context, const sema::Variable& variable) = 0;
  /// Adds the range of resources that is a descriptor heap, viewed as `type`.
  virtual u32 addHeapView(Context& context, Heap heap, const Type* type) = 0;
  virtual const Place* placeOf(Context& context, const ResourcePart& part) = 0;
  /// The distance in bytes between a structured buffer's elements.
  virtual u32 strideOf(const Type* buffer) = 0;

  /// The `discard` statement, and `clip`. The condition is a bool.
  virtual void discardIf(Context& context, Value condition) = 0;
  /// The slot of a RayQuery or HitObject that is declared with no initialiser.
  virtual Value constructObject(Context& context, const Type* type) = 0;
  /// The type of the slot of a buffer pointer, or of a type of inline SPIR-V.
  virtual ir::Type foreignTypeOf(const Type* /*leaf*/) { return {}; }
  /// It is asked first. A rule with no handler leaves the built-in to the shared families.
  virtual builtins::Rule ruleFor(sema::Builtin builtin) const = 0;

protected:
  ~Abi() = default;
};

} // namespace dxilc::lower
