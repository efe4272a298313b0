#pragma once

#include "hlsl/lower/vulkan/layout.h"
#include "ir/module.h"
#include "ir/spirv.h"

namespace dxilc::lower::vulkan {

using ir::Declaration;
using ir::Declared;

/// HLSL's types as SPIR-V's, with the names and the decorations that applications see.
class Types {
public:
  Types(const sema::Program& program, const ops::VulkanOptions& options, ir::Module& module, Shapes& shapes,
        Diagnostics& diagnostics)
      : layouts(program, shapes, diagnostics), constants(packingOfConstants(options.layout)),
        storage(packingOfStorage(options.layout)), program_(program), options_(options), target_(module.target),
        declarations_(*module.declarations), shapes_(shapes), diagnostics_(diagnostics) {}

  /// Errors that have no better place are reported at `loc`.
  Declared of(const Type* type, Packing packing = Packing::None, SourceLoc loc = SourceLoc::None);
  /// A matrix that is not floating-point is an array of vectors. This says that those are its columns.
  bool isStoredByColumns(const Type* type, Packing packing) const;

  enum class Block : u8 { Constants, ReadOnlyStorage, Storage };
  Declared blockOf(std::string_view name, std::span<const Part> parts, Packing packing, Block kind);
  spv::StorageClass storageClassOf(Block kind) const;

  /// What one descriptor of a resource type is. A format stands in for the one that the texel suggests.
  Declared descriptorOf(const Type* resource, SourceLoc loc, std::optional<spv::ImageFormat> format = {});
  spv::StorageClass storageClassOf(const Type* resource) const;
  Declared counterBlock();

  /// A buffer's address. Only a member can say how a matrix is laid out, so such a pointee is wrapped in a struct.
  Declared pointerTo(const Type* pointee);
  static bool isWrappedAsPointee(const Type* pointee) { return isTrueMatrix(pointee->innermost()); }

  Layouts layouts;
  const Packing constants, storage;
  Packing packingOfTextureBuffers() const { return constants == Packing::Rows ? constants : storage; }

private:
  Declared make(const Type* type, Packing packing, SourceLoc loc);
  Declared ofNumeric(const Type* type, Packing packing);
  Declared ofInlineSpirv(const Type* type, SourceLoc loc);
  Declaration structOf(std::string_view name, std::span<const Part> parts, Packing packing,
                       std::span<const u32> offsets);
  void decorateMatrices(Declaration& structure, u32 member, const Type* type, Packing packing);
  Declared finishBlock(Declaration block, Block kind);
  Declared runtimeArrayBlock(const Type* buffer, SourceLoc loc);

  const sema::Program& program_;
  const ops::VulkanOptions& options_;
  const Target& target_;
  ir::Declarations& declarations_;
  Shapes& shapes_;
  Diagnostics& diagnostics_;
  HashMap<std::pair<const Type*, Packing>, Declared> known_;
  HashMap<const Type*, Declared> pointers_;
};

/// A struct's name without its namespaces and template arguments.
std::string_view shortNameOf(const Type* structType);

} // namespace dxilc::lower::vulkan
