#pragma once

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/d3d/library/library.h"
#include "hlsl/lower/d3d/resources.h"
#include "hlsl/sema/layout.h"

namespace dxilc::lower::d3d {

using builtins::Builtin;
using builtins::Call;
using builtins::Operands;
using builtins::Rule;

/// Registers, signatures, buffer layouts and libraries, as DXC has them.
class Direct3D final : public Abi {
public:
  Direct3D(const sema::Program& program, ir::Module& module, Shapes& shapes);

  void lowerEntryPoints(const Unit& unit) override;
  std::optional<Operand> tryCall(Context& context, const sema::Function& function,
                                 std::span<const Operand> arguments) override;
  const Place* bindGlobal(Context& context, const sema::Variable& variable) override;
  const Place* memoryOf(Context& context, const sema::Variable& variable) override;
  u32 addHeapView(Context& context, Heap heap, const Type* type) override;
  const Place* placeOf(Context& context, const ResourcePart& part) override;
  u32 strideOf(const Type* buffer) override;
  void discardIf(Context& context, Value condition) override { discardInDxil(context, condition); }
  Value constructObject(Context& context, const Type* type) override { return constructInDxil(context, type); }
  Rule ruleFor(Builtin builtin) const override;

  /// Of structured and byte-address buffers, payloads and records.
  sema::Layouts packed;
  /// Of constant and texture buffers.
  sema::Layouts rows;
  Reflection reflection;
  Resources resources;
  Library library;
};

inline Direct3D& abiOf(const Unit& unit) { return static_cast<Direct3D&>(unit.abi); }

} // namespace dxilc::lower::d3d
