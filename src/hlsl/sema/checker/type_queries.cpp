#include "hlsl/sema/checker/declarations.h"

namespace dxilc::sema {

bool isOpaqueState(const Type* type) {
  return type->is(TypeKind::Object) && !type->isResource() && !type->is(ObjectClass::Spirv) &&
         !type->is(ObjectKind::EffectObject);
}

} // namespace dxilc::sema
