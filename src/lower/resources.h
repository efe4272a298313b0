#pragma once

#include "lower/constant_memory.h"
#include "lower/reflection.h"

#include <vector>

namespace dxilc::lower {

/// Whether a global is a resource or an array of them that has a binding of its own.
bool isBoundResource(const sema::Variable& variable);

/// Lists what the application binds in the module's resources. A type is described when it is first used.
class Resources {
public:
  Resources(const sema::Program& program, ir::Module& module, Shapes& shapes, Layouts& layouts);

  /// The immutable place of a variable of Uniform storage.
  const Place* locate(Context& context, const sema::Variable& variable);
  /// Gives a resource that is declared within a buffer. DXC binds such resources after all others, and those of one
  /// variable in the order in which the entry point first names them.
  Value useWithin(Context& context, u32 resource);
  /// The resource that stands for the elements of a descriptor heap, viewed as `type`.
  Value heapView(Context& context, const Type* type);
  /// A heap's element is as coherent as the variable that it is used through, however it was first viewed.
  Value withCoherence(Context& context, const Type* type, Value resource);

  Reflection& reflection() { return reflection_; }

private:
  /// A cbuffer, a tbuffer or $Globals.
  struct Block {
    u32 resource;
    std::span<const sema::Variable* const> variables;
    bool isLaidOut = false;
  };

  /// What is known of each global.
  struct Entry {
    /// Its own resource, or the first of those within it.
    u32 resource = 0;
    u32 offset = 0;
  };

  /// The next register for the resources within a variable.
  using NextRegisters = std::array<std::optional<u32>, 4>;

  u32 add(std::string_view name, SourceLoc loc, ops::ResourceClass resourceClass, const sema::Register& binding);
  void addBlock(const sema::BufferBlock& block);
  void addBound(const sema::Variable& variable);
  void addWithin(const sema::Variable& variable);
  void addWithin(const Type* type, const std::string& name, SourceLoc loc, NextRegisters& next);
  void describe(u32 resource, const Type* type);
  void layOut(Context& context, Block& block);

  ir::Module& module_;
  Shapes& shapes_;
  Layouts& layouts_;
  Reflection reflection_;
  std::vector<const sema::Variable*> looseConstants_;
  /// $Globals, and then Program::buffers.
  std::vector<Block> blocks_;
  std::vector<Entry> entries_;
  HashMap<const Type*, u32> heapViews_;
  u32 usesWithin_ = 0;
};

} // namespace dxilc::lower
