#pragma once

// dx.targetTypes, the metadata that tells a driver what each matrix type of linear algebra is.

#include "base/hash_map.h"
#include "dxil/module/module.h"
#include "ops/matrix.h"

namespace dxilc::dxil {

inline bool isMatrix(const Type& type) {
  return type.kind == TypeKind::Struct && type.name.starts_with(ops::matrixTypePrefix);
}

/// Describes each matrix type that the module has, by its name.
void encodeMatrixTypes(Module& module);

using MatrixTypes = HashMap<TypeId, ops::MatrixType>;

/// Passes over a record of the wrong shape. A value too large for its enumeration becomes 255.
MatrixTypes decodeMatrixTypes(const Module& module);

} // namespace dxilc::dxil
