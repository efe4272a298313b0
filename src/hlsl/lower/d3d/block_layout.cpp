#include "hlsl/lower/d3d/block_layout.h"

#include "hlsl/lower/d3d/abi.h"

namespace dxilc::lower::d3d {
namespace {

using sema::Layout;

/// From packoffset, or from register(c...) in $Globals. There DXC takes the last register, of whatever kind.
std::optional<u32> explicitOffset(const sema::Variable& variable) {
  const sema::Variable::Global& global = *variable.global;
  if (!global.buffer && !global.registers.empty())
    return Layout::capped(u64{global.registers.back().number} * sema::layoutRowSize);
  return global.packOffset;
}

/// DXC includes matrices of bools.
bool countsAsMinPrecision(const Type* type) {
  return type->isNumeric() &&
         (sema::isMinPrecision(type->scalar) || (type->is(TypeKind::Matrix) && type->scalar == Scalar::Bool));
}

} // namespace

u32 placeVariables(const Unit& unit, std::span<const sema::Variable* const> variables, std::span<u32> offsets) {
  sema::Layouts& layouts = abiOf(unit).rows;
  u32 end = 0;
  for (const sema::Variable* variable : variables)
    if (const std::optional<u32> offset = explicitOffset(*variable))
      end = std::max(end, Layout::capped(u64{*offset} + layouts.of(variable->type).size));

  // Minimum precision does not share a row with full precision. DXC overlooks what arrays and structs end in.
  bool rowIsMinPrecision = false;
  for (size_t i = 0; i < variables.size(); ++i) {
    const Type* type = variables[i]->type;
    const u32 size = layouts.of(type).size;
    const std::optional<u32> offset = explicitOffset(*variables[i]);
    offsets[i] = offset.value_or(end);
    if (offset || size == 0)
      continue;
    const bool isMinPrecision = !unit.module.target.native16Bit && countsAsMinPrecision(type);
    if (!type->is(TypeKind::Array) && std::exchange(rowIsMinPrecision, isMinPrecision) != isMinPrecision)
      end = alignUp(end, sema::layoutRowSize);
    offsets[i] = layouts.startInRows(end, type, size);
    end = Layout::capped(u64{offsets[i]} + size);
  }
  return end;
}

} // namespace dxilc::lower::d3d
