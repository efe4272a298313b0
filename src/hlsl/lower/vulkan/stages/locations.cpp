#include "hlsl/lower/vulkan/stages/locations.h"

#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/variables.h"

#include <set>

namespace dxilc::lower::vulkan {

using sema::AttributeKind;

namespace {

struct Footprint {
  u32 locations;
  /// In each location.
  u32 components;
};

Footprint footprintOf(const Type* type) {
  if (type->is(TypeKind::Array)) {
    const Footprint element = footprintOf(type->element);
    return {element.locations * type->count, element.components};
  }
  const u32 vectors = isTrueMatrix(type) ? type->rows : 1;
  const u32 words = type->components() / vectors * (sema::bitWidth(type->scalar) == 64 ? 2 : 1);
  return {vectors * (words > 4 ? 2 : 1), std::min(words, 4U)};
}

bool isPlacedByInlineSpirv(const Located& variable) {
  return std::ranges::any_of(variable.varying->attributes, [](const sema::Attribute& attribute) {
    const auto decoration = attribute.kind == AttributeKind::VkDecorate
                                ? static_cast<spv::Decoration>(attribute.arguments[0].integer)
                                : spv::Decoration::Max;
    return decoration == spv::Decoration::Location || decoration == spv::Decoration::BuiltIn;
  });
}

class LocationAssigner {
public:
  explicit LocationAssigner(Context& context) : context_(context) {}

  void place(const Located& variable, u32 location) {
    const std::optional<u32> index = sema::numberOf(variable.varying->attributes, AttributeKind::VkIndex);
    for (u32 i = 0; i < footprintOf(variable.type).locations; ++i)
      if (!taken_.insert({location + i, index.value_or(0)}).second)
        context_.fail("'{}' needs location {}, which is taken", variable.semantic, location + i);
    Declaration& declaration =
        declarationOf(context_.module, variable.resource).decorate({spv::Decoration::Location, location});
    if (!index)
      return;
    if (*index > 1 || location != 0 || context_.stage != Stage::Pixel ||
        declaration.storage() != spv::StorageClass::Output)
      context_.fail("'vk::index' must be 0 or 1, on an output of a pixel shader at location 0");
    declaration.decorate({spv::Decoration::Index, *index});
  }

  u32 placeNext(const Located& variable) {
    u32 first = 0;
    for (u32 next = 0; next - first < footprintOf(variable.type).locations; ++next)
      if (taken_.contains({next, 0}))
        first = next + 1;
    place(variable, first);
    return first;
  }

  /// Shares locations with earlier variables, where their components leave room.
  void pack(const Located& variable) {
    const Footprint footprint = footprintOf(variable.type);
    const u32 alignment = sema::bitWidth(variable.type->innermost()->scalar) == 64 ? 2 : 1;
    for (size_t first = 0; first + footprint.locations <= filled_.size(); ++first) {
      const std::span<u32> rows = std::span(filled_).subspan(first, footprint.locations);
      const u32 component = alignUp(std::ranges::max(rows), alignment);
      if (component + footprint.components > 4)
        continue;
      std::ranges::fill(rows, component + footprint.components);
      declarationOf(context_.module, variable.resource)
          .decorate({spv::Decoration::Location, first})
          .decorate({spv::Decoration::Component, component});
      return;
    }
    filled_.resize(placeNext(variable) + footprint.locations, footprint.components);
  }

private:
  Context& context_;
  /// By location and index.
  std::set<std::pair<u32, u32>> taken_;
  /// How many components of each location `pack` has used.
  std::vector<u32> filled_;
};

} // namespace

bool packsLocations(const Context& context, bool areInputs) {
  const ops::VulkanOptions& options = abiOf(context).options;
  return options.packsLocations && !options.sortsLocationsByName &&
         context.stage != (areInputs ? Stage::Vertex : Stage::Pixel);
}

void assignLocations(Context& context, std::vector<Located> variables, bool areInputs) {
  const ops::VulkanOptions& options = abiOf(context).options;
  const auto givenLocation = [](const Located& variable) {
    return sema::numberOf(variable.varying->attributes, AttributeKind::VkLocation);
  };
  std::erase_if(variables, isPlacedByInlineSpirv);
  LocationAssigner assigner(context);
  if (std::ranges::any_of(variables, [&](const Located& variable) { return givenLocation(variable).has_value(); })) {
    for (const Located& variable : variables) {
      if (!givenLocation(variable))
        context.fail("'{}' needs a [[vk::location]], since another {} has one", variable.semantic,
                     areInputs ? "input" : "output");
      assigner.place(variable, *givenLocation(variable));
    }
    return;
  }
  std::erase_if(variables, [&](const Located& variable) {
    const bool isTarget = variable.varying->kind == ops::SemanticKind::Target;
    if (isTarget)
      assigner.place(variable, variable.varying->indices[0]);
    return isTarget;
  });
  const bool packs = packsLocations(context, areInputs);
  // Patch constants and control points may be declared in another order by the two shaders that share them.
  if (packs)
    std::ranges::stable_sort(variables, std::greater(), &Located::isPerPatch);
  else if (options.sortsLocationsByName || context.stage == (areInputs ? Stage::Domain : Stage::Hull))
    std::ranges::stable_sort(variables, {}, &Located::semantic);
  for (const Located& variable : variables)
    packs ? assigner.pack(variable) : static_cast<void>(assigner.placeNext(variable));
}

} // namespace dxilc::lower::vulkan
