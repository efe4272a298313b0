#include "ops/matrix.h"

#include "base/format.h"

#include <charconv>

namespace dxilc::ops {

std::string codeOf(const MatrixType& type) {
  return fmt::format("C{}M{}N{}U{}S{}", static_cast<u32>(type.component), type.rows, type.columns,
                     static_cast<u32>(type.use), static_cast<u32>(type.scope));
}

std::optional<MatrixType> matrixTypeNamed(std::string_view structName) {
  if (!structName.starts_with(matrixTypePrefix))
    return std::nullopt;
  const char* next = structName.data() + matrixTypePrefix.size();
  const char* const end = structName.data() + structName.size();
  bool isSound = true;
  const auto take = [&]<class Number>(char letter, Number value) {
    isSound = isSound && next != end && *next == letter;
    if (isSound) {
      const auto [after, error] = std::from_chars(next + 1, end, value);
      next = after;
      isSound = error == std::errc();
    }
    return value;
  };
  const MatrixType type{ComponentType{take('C', u8{})}, take('M', u32{}), take('N', u32{}), MatrixUse{take('U', u8{})},
                        MatrixScope{take('S', u8{})}};
  return isSound ? std::optional(type) : std::nullopt;
}

} // namespace dxilc::ops
