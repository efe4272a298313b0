#pragma once

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/d3d/constant_memory.h"
#include "hlsl/lower/d3d/dxc_binding_order.h"
#include "hlsl/lower/d3d/reflection.h"

#include <vector>

namespace dxilc::lower::d3d {

/// Whether a global is a resource or an array of them that has a binding of its own.
bool isBoundResource(const sema::Variable& variable);

/// Lists what the application binds in the module's resources. A type is described when it is first used.
class Resources {
public:
  Resources(const sema::Program& program, ir::Module& module, Shapes& shapes, Reflection& reflection);

  /// The immutable place of a variable of Uniform storage.
  const Place* locate(Context& context, const sema::Variable& variable);
  /// The T of a ConstantBuffer<T> or TextureBuffer<T>, whose slots are `resource`.
  const Place* contentsOf(Context& context, const Type* buffer, Values resource);
  /// How many resources are declared within a type.
  u32 countWithin(const Type* type);
  /// How many come before each member of a struct, and then how many there are.
  std::span<const u32> countsWithin(const Type* structType);
  /// Gives a resource that is declared within a buffer, and notes the use, which orders its implicit register.
  Value useWithin(Context& context, u32 resource, ResourceUse use);
  u32 addHeapView(Context& context, Heap heap, const Type* type);

private:
  /// A cbuffer, a tbuffer or $Globals.
  struct Block {
    u32 resource;
    std::span<const sema::Variable* const> variables;
    bool isLaidOut = false;
  };

  /// What is known of each global.
  struct Entry {
    u32 resource = 0;
    /// The first of the resources within it, once they are listed.
    u32 firstWithin = 0;
    u32 offset = 0;
  };

  /// Where a resource within a buffer is declared.
  struct Owner {
    u32 buffer;
    const sema::Variable* variable;
  };

  /// The next register for the resources within a variable.
  using NextRegisters = std::array<std::optional<u32>, 4>;

  u32 add(std::string_view name, SourceLoc loc, ops::ResourceClass resourceClass, const sema::Register& binding);
  void addBlock(const sema::BufferBlock& block);
  void addBound(const sema::Variable& variable);
  u32 firstWithin(Context& context, const sema::Variable& variable, u32 buffer);
  void addWithin(const Type* type, const std::string& name, SourceLoc loc, NextRegisters& next);
  void describe(u32 resource, const Type* type);
  void layOut(Context& context, Block& block);

  ir::Module& module_;
  Shapes& shapes_;
  Reflection& reflection_;
  std::vector<const sema::Variable*> looseConstants_;
  /// $Globals, and then Program::buffers.
  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
  /// These two are by resource.
  HashMap<u32, Owner> owners_;
  HashMap<u64, const sema::Variable*> buffersWithResources_;
  HashMap<const sema::Record*, std::vector<u32>> counts_;
  DxcBindingOrder order_;
};

} // namespace dxilc::lower::d3d
