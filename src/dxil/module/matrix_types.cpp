#include "dxil/module/matrix_types.h"

#include <algorithm>

namespace dxilc::dxil {
namespace {

constexpr std::string_view matrixListName = "dx.targetTypes";

/// None for a node that is no constant.
ValueId constantInNode(const Module& module, MetadataId node) {
  const ValueId value = module[node].kind == MetadataKind::Value ? module[node].value : ValueId::None;
  return kindOf(value) == ValueKind::Constant ? value : ValueId::None;
}

/// From the operands that follow the type's own.
std::optional<ops::MatrixType> decodeMatrixType(const Module& module, std::span<const MetadataId> fields) {
  std::array<u32, 5> numbers{};
  for (size_t index = 0; index < numbers.size(); ++index) {
    const std::optional<u64> number = module.integerValue(constantInNode(module, fields[index]));
    if (!number)
      return std::nullopt;
    numbers[index] = static_cast<u32>(std::min<u64>(*number, ~0U));
  }
  const auto small = [&](size_t index) { return static_cast<u8>(std::min(numbers[index], 255U)); };
  return ops::MatrixType{ops::ComponentType{small(0)}, numbers[1], numbers[2], ops::MatrixUse{small(3)},
                         ops::MatrixScope{small(4)}};
}

} // namespace

void encodeMatrixTypes(Module& module) {
  std::vector<MetadataId> records;
  const auto number = [&](auto value) { return module.int32Node(static_cast<u32>(value)); };
  for (u32 index = 0; index < module.typeCount(); ++index) {
    if (const std::optional<ops::MatrixType> matrix = ops::matrixTypeNamed(module[TypeId{index}].name))
      records.push_back(
          module.tuple({module.valueNode(module.undef(TypeId{index})), number(matrix->component), number(matrix->rows),
                        number(matrix->columns), number(matrix->use), number(matrix->scope)}));
  }
  module.setNamedMetadata(matrixListName, std::move(records));
}

MatrixTypes decodeMatrixTypes(const Module& module) {
  MatrixTypes types;
  const NamedMetadata* list = module.findNamedMetadata(matrixListName);
  if (!list)
    return types;
  for (const MetadataId record : list->operands) {
    const std::span<const MetadataId> fields = module[record].operands;
    const ValueId example = fields.size() == 6 ? constantInNode(module, fields[0]) : ValueId::None;
    if (example == ValueId::None)
      continue;
    if (const std::optional<ops::MatrixType> matrix = decodeMatrixType(module, fields.subspan(1)))
      types.emplace(module.typeOf(example), *matrix);
  }
  return types;
}

} // namespace dxilc::dxil
