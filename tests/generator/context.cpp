#include "generator/context.h"

namespace dxilc::generator {

i64 Context::anyNumber(Scalar type) {
  if (type == Scalar::Bool)
    return below(2);
  if (isFloat(type))
    return oneIn(2) ? (i64{below(4)} - 1) * quarters : i64{below(2 * largestFloat + 1)} - largestFloat;
  const u64 top = u64{1} << (8 * bytesOf(type) - 1), bit = top >> below(8 * bytesOf(type));
  const u64 choices[] = {below(2),
                         below(4),
                         below(4),
                         below(9),
                         below(40),
                         bit,
                         bit - 1,
                         -bit,
                         top - below(2),
                         -u64{below(4)},
                         u64{255} << 8 * below(3),
                         anyBits()};
  return wrap(anyOf(choices), type);
}

Node Context::newVariable(std::string name, const Type* type, bool isShared) {
  const i64 first = std::ssize(program.cells);
  for (u32 leaf = 0; leaf < type->size(); ++leaf)
    program.cells.push_back({type->leaves[leaf], isShared, type->leafAt(leaf).bits});
  return {Node::Kind::Variable, type, std::move(name), {}, first};
}

} // namespace dxilc::generator
