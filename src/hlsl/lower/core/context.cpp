#include "hlsl/lower/core/context.h"
#include "hlsl/lower/core/abi.h"

namespace dxilc::lower {

ir::Type Unit::slotType(const Type* leaf) const {
  if (leaf->isNumeric())
    return irType(leaf->scalar);
  if (leaf->is(sema::ObjectKind::HitObject))
    return ir::Scalar::HitObject;
  switch (sema::classOf(leaf->object)) {
  case sema::ObjectClass::Spirv: return abi.foreignTypeOf(leaf);
  case sema::ObjectClass::LinearAlgebra:
    if (const ir::Type matrix = module.internMatrix(sema::matrixTypeOf(leaf)); matrix != ir::Scalar::Void)
      return matrix;
    diagnostics.fatal(SourceLoc::None, "a shader can have at most {} types of matrix", ir::Type::maxLanes);
  case sema::ObjectClass::NodeOutput: return ir::Scalar::NodeHandle;
  case sema::ObjectClass::NodeInput:
  case sema::ObjectClass::NodeRecords: return ir::Scalar::NodeRecordHandle;
  default: return ir::Scalar::I32;
  }
}

std::span<Value> Context::allocateFor(const Type* type) {
  constexpr u32 maxValueSlots = 1U << 20;
  const u32 slots = shapes.slots(type);
  if (slots > maxValueSlots)
    fail("a value of type '{}' is too large; the limit is {} scalars", sema::spell(type), maxValueSlots);
  spend(slots);
  return allocate(slots);
}

Values Context::undefined(const Type* type) {
  const std::span<Value> values = allocateFor(type);
  Value* next = values.data();
  if (!values.empty())
    shapes.forEachLeaf(
        type, [&](const Type* leaf) { next = std::fill_n(next, leafSlots(leaf), builder.undef(slotType(leaf))); });
  return values;
}

void Context::refuseSize() const {
  fail("the shader is too large once its calls are expanded; the limits are {} instructions and {} steps",
       maxInstructions, maxSteps);
}

} // namespace dxilc::lower
