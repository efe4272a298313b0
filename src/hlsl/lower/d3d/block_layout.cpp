#include "hlsl/lower/d3d/block_layout.h"

#include "hlsl/lower/d3d/dxc_habits.h"
#include "hlsl/sema/dxc_layout.h"

namespace dxilc::lower::d3d {
namespace {

using sema::Layout;

/// From packoffset, or from a register in $Globals.
std::optional<u32> explicitOffset(const sema::Variable& variable) {
  if (const std::optional<u32> row = dxc::rowInGlobals(variable))
    return Layout::capped(u64{*row} * sema::layoutRowSize);
  return variable.global->packOffset;
}

} // namespace

u32 placeVariables(sema::Layouts& layouts, const Target& target, std::span<const sema::Variable* const> variables,
                   std::span<u32> offsets) {
  u32 end = 0;
  for (const sema::Variable* variable : variables)
    if (const std::optional<u32> offset = explicitOffset(*variable))
      end = std::max(end, Layout::capped(u64{*offset} + layouts.of(variable->type).size));

  // Minimum precision does not share a row with full precision.
  bool rowIsMinPrecision = false;
  for (size_t i = 0; i < variables.size(); ++i) {
    const sema::Type* type = variables[i]->type;
    const u32 size = layouts.of(type).size;
    const std::optional<u32> offset = explicitOffset(*variables[i]);
    offsets[i] = offset.value_or(end);
    if (!offset && sema::isEmptyArray(type) && layouts.of(type->element).size % sema::layoutRowSize != 0) {
      offsets[i] = alignUp(end, sema::layoutRowSize);
      end = sema::dxc::endOfEmptyArray(layouts, end, type);
    }
    if (offset || size == 0)
      continue;
    const bool isMinPrecision = !target.native16Bit && dxc::endsInMinPrecision(type, rowIsMinPrecision);
    if (std::exchange(rowIsMinPrecision, isMinPrecision) != isMinPrecision)
      end = alignUp(end, sema::layoutRowSize);
    offsets[i] = layouts.startInRows(end, type, size);
    end = Layout::capped(u64{offsets[i]} + size);
  }
  return end;
}

} // namespace dxilc::lower::d3d
