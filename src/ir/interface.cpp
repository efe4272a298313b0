#include "ir/interface.h"

#include <algorithm>

namespace dxilc::ir {

Type Interface::internMatrix(const ops::MatrixType& matrix) {
  const auto position = static_cast<u32>(std::ranges::find(matrixTypes, matrix) - matrixTypes.begin());
  if (position == Type::maxLanes)
    return Scalar::Void;
  if (position == matrixTypes.size())
    matrixTypes.push_back(matrix);
  return {Scalar::Foreign, position + 1};
}

} // namespace dxilc::ir
