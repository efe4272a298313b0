#pragma once

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/vulkan/resources.h"
#include "hlsl/lower/vulkan/stages/entry.h"
#include "hlsl/sema/layout.h"

namespace dxilc::lower::vulkan {

using builtins::Builtin;
using builtins::Call;
using builtins::Rule;

/// Descriptors, locations, buffer layouts and the instructions of SPIR-V, as DXC has them.
class Vulkan final : public Abi {
public:
  Vulkan(const sema::Program& program, const ops::VulkanOptions& vulkan, ir::Module& module, Shapes& shapes,
         Diagnostics& diagnostics);

  void lowerEntryPoints(const Unit& unit) override;
  std::optional<Operand> tryCall(Context& context, const sema::Function& function,
                                 std::span<const Operand> arguments) override;
  const Place* bindGlobal(Context& context, const sema::Variable& variable) override {
    return resources.locate(context, variable);
  }
  const Place* memoryOf(Context& context, const sema::Variable& variable) override;
  u32 addHeapView(Context& context, Heap heap, const Type* type) override {
    return resources.addHeapView(context, heap, type);
  }
  const Place* placeOf(Context& context, const ResourcePart& part) override;
  u32 strideOf(const Type* buffer) override { return types.layouts.ofArray(buffer->element, 1, types.storage).stride; }
  void discardIf(Context& context, Value condition) override;
  Value constructObject(Context& context, const Type* type) override;
  ir::Type foreignTypeOf(const Type* leaf) override { return declarations.valueType(types.of(leaf)); }
  Rule ruleFor(Builtin builtin) const override;

  spv::Scope deviceScope() const { return ops::deviceScope(options.usesVulkanMemoryModel); }

  const ops::VulkanOptions& options;
  ir::Declarations& declarations;
  Types types;
  /// Of byte-address buffers.
  sema::Layouts packed;
  Resources resources;
  /// The one that is being lowered.
  Entry* entry = nullptr;
};

inline Vulkan& abiOf(const Unit& unit) { return static_cast<Vulkan&>(unit.abi); }

} // namespace dxilc::lower::vulkan
