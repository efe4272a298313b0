#include "import/flow/spills.h"

namespace dxilc::flow {

ir::Values declareSpills(ir::Builder& builder, Arena& arena, ir::Values parts) {
  const std::span<ir::Value> locals = arena.copy(parts);
  for (ir::Value& part : locals)
    part = ir::Value::ofObject(builder.declare({ir::Storage::Local, builder.typeOf(part)}));
  return locals;
}

ir::Values spill(ir::Builder& builder, Arena& arena, ir::Values parts, ir::Values locals) {
  const std::span<ir::Value> spilled = arena.copy(parts);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].isConstant())
      continue;
    builder.store(ir::ObjectId{locals[i].index()}, builder.int32(0), parts[i]);
    spilled[i] = locals[i];
  }
  return spilled;
}

ir::Values reload(ir::Builder& builder, Arena& arena, ir::Values spilled) {
  const std::span<ir::Value> parts = arena.copy(spilled);
  for (ir::Value& part : parts)
    if (part.isObject())
      part = builder.load(ir::ObjectId{part.index()}, builder.int32(0));
  return parts;
}

} // namespace dxilc::flow
