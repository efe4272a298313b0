#include "hlsl/lower/d3d/dxc_habits.h"

#include "hlsl/lower/d3d/library/functions.h"

namespace dxilc::lower::d3d::dxc {

std::optional<u32> rowInGlobals(const sema::Variable& variable) {
  const sema::Variable::Global& global = *variable.global;
  return global.buffer || global.registers.empty() ? std::nullopt : std::optional(global.registers.back().number);
}

bool endsInMinPrecision(const Type* type, bool wasMinPrecision) {
  if (type->is(TypeKind::Array))
    return wasMinPrecision;
  return type->isNumeric() &&
         (sema::isMinPrecision(type->scalar) || (type->is(TypeKind::Matrix) && type->scalar == Scalar::Bool));
}

const Type* typeOfRawLoad(const Unit& unit, const Type* type) { return inRowOrder(unit, type); }

bool isAlsoPlainFunction(const Unit& unit, const sema::Function& shader) {
  return !unit.options.exports.empty() && !unit.options.exportShadersOnly && *shader.stage <= Stage::Compute &&
         isExportable(shader);
}

void sortByFirstMention(const sema::Program& program, std::vector<const sema::Function*>& functions) {
  std::ranges::stable_sort(functions, {}, &sema::Function::bodyOrder);
  std::vector<u32> mentions(program.functions.size(), ~0U);
  u32 count = 0;
  const auto mention = [&](const sema::Function* function) {
    mentions[function->index] = std::min(mentions[function->index], count++);
  };
  for (const sema::Function* function : functions) {
    mention(function);
    std::ranges::for_each(function->callees, mention);
  }
  std::ranges::sort(functions, {}, [&](const sema::Function* function) { return mentions[function->index]; });
}

} // namespace dxilc::lower::d3d::dxc
