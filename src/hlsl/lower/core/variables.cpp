#include "hlsl/lower/core/variables.h"

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/builtins/builtins.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/long_vectors.h"

namespace dxilc::lower {

bool needsMemory(Context& context, const sema::Variable& variable) {
  return variable.isModified || sema::find(variable.attributes, sema::AttributeKind::VkStorageClass) ||
         (variable.isIndexed && sema::isLongVector(variable.type)) || variable.modifiers.has(sema::Modifier::Precise) ||
         (variable.type->isAggregate() && context.shapes.of(variable.type).hasPreciseFields);
}

const Place* makeLocal(Context& context, const sema::Variable& variable) {
  if (const Place* memory = variable.attributes.empty() ? nullptr : context.abi.memoryOf(context, variable))
    return memory;
  const bool isPrecise = variable.modifiers.has(sema::Modifier::Precise);
  if (sema::isLongVector(variable.type) && !isPrecise)
    return makeVectorLocal(context, variable);
  if (const Place* split = variable.type->isAggregate() ? makeSplitLocal(context, variable) : nullptr)
    return split;
  return makeLocal(context, variable.type, variable.name, isPrecise);
}

Operand bind(Context& context, const sema::Variable& variable, const Operand& value) {
  if (!needsMemory(context, variable))
    return retain(context, variable.type, value, variable.name);
  const Place* local = makeLocal(context, variable);
  value.storeIn(context, local);
  return local;
}

void constructObjects(Context& context, const Place* place) {
  const Type* type = place->type;
  if (!type->hasObjects() || type->innermost()->isResource())
    return;
  context.spend(context.shapes.slots(type));
  if (type->is(TypeKind::Array)) {
    for (u32 i = 0; i < type->count; ++i)
      constructObjects(context, place->element(context, context.builder.int32(i)));
  } else if (type->is(TypeKind::Struct)) {
    for (u32 i = 0; i < context.shapes.members(type).size(); ++i)
      constructObjects(context, place->member(context, i));
  } else if (sema::classOf(type->object) == sema::ObjectClass::Ray) {
    store(context, place, context.single(context.abi.constructObject(context, type)));
  }
}

} // namespace dxilc::lower
