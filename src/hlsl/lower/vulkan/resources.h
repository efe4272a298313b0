#pragma once

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/vulkan/bindings.h"
#include "hlsl/lower/vulkan/types.h"
#include <map>

namespace dxilc::lower::vulkan {

/// What the application supplies. Everything has a binding from the start, and a variable from its first use.
class Resources {
public:
  Resources(const sema::Program& program, const ops::VulkanOptions& options, ir::Module& module, Shapes& shapes,
            Diagnostics& diagnostics);

  /// The immutable place of a variable of Uniform storage.
  const Place* locate(Context& context, const sema::Variable& variable);
  /// Declares everything that has a binding, and gives the variables.
  std::vector<Declared> declareAll(Context& context);
  u32 addHeapView(Context& context, Heap heap, const Type* type);

  /// Gives a binding to the counter of a structured buffer, as DXC does when the buffer is copied.
  u32 reserveCounter(u32 resource);
  /// Gives a counter to the buffer of a range, or to each that it may turn out to be.
  void useCounter(const Context& context, const Type* buffer, Value range);

  /// Comes after all code is lowered.
  void finish(const Unit& unit);

private:
  static constexpr u32 none = ~0U;

  /// A cbuffer, a tbuffer or $Globals.
  struct Block {
    const sema::BufferBlock* source = nullptr;
    std::vector<const sema::Variable*> variables;
    u32 binding = none;
    u32 resource = none;
  };
  /// What is known of each global.
  struct Global {
    u32 binding = none;
    u32 counter = none;
    /// In its block.
    u32 position = 0;
    const Place* place = nullptr;
  };
  /// A variable that has a binding.
  struct Descriptor {
    /// Null for a block.
    const Type* type;
    u32 binding;
    /// From the binding's first number.
    u32 offset = 0;
    u32 counter = none;
  };

  /// Null stands for $Globals.
  Block& blockOf(const sema::BufferBlock* buffer) { return blocks_[buffer ? buffer->index + 1 : 0]; }
  void list(const sema::Variable& variable);
  void listBlock(Block& block);
  u32 bind(Binding binding);
  u32 countBindings(const Type* type);

  u32 declareBlock(Context& context, Block& block);
  const Place* declareUnbound(Context& context, const sema::Variable& variable);
  const Place* declareParts(Context& context, const sema::Variable& variable, const Type* type, const std::string& name,
                            u32& offset);
  u32 declare(Context& context, const Type* type, std::string_view name, const sema::Variable* variable,
              const Descriptor& descriptor);
  void declareCounter(const Unit& unit, u32 resource);
  void combineSamplers(const Unit& unit);
  ops::DescriptorSlot slotOf(const Descriptor& descriptor) const;

  const sema::Program& program_;
  const ops::VulkanOptions& options_;
  ir::Module& module_;
  Shapes& shapes_;
  Diagnostics& diagnostics_;
  /// $Globals, and then Program::buffers.
  std::vector<Block> blocks_;
  std::vector<Global> globals_;
  std::vector<Binding> bindings_;
  /// By resource.
  std::map<u32, Descriptor> descriptors_;
  /// By Binding::Kind.
  std::array<u32, 3> heaps_{none, none, none};
  /// The types of the buffers whose counters are used through variables.
  std::vector<const Type*> countedTypes_;
  /// Whether an array takes a number for each element.
  bool countsElements_ = false;
};

} // namespace dxilc::lower::vulkan
