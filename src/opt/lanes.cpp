#include "opt/lanes.h"

#include <array>

namespace dxilc::opt {
namespace {

using namespace ir;

Value laneOf(Builder& builder, Value vector, u32 lane, u32 depth) {
  constexpr u32 deepest = 4;
  const Type type = builder.typeOf(vector);
  if (type.lanes() == 0)
    return vector;
  if (vector.isConstant())
    return builder.fold(Op::ExtractLane, type.scalar(), lane, {&vector, 1});
  const Inst& inst = builder.body()[vector];
  const Values operands = builder.body().operandsOf(inst);
  if (inst.op == Op::MakeVector)
    return operands[lane];
  std::array<Value, 3> lanes;
  if (depth == deepest || !isPure(inst.op) || operands.size() > lanes.size())
    return {};
  for (size_t position = 0; position < operands.size(); ++position)
    if (lanes[position] = laneOf(builder, operands[position], lane, depth + 1);
        !builder.constants().bitsOf(lanes[position]))
      return {};
  const u32 immediate = isDxil(inst.op) ? Type(inst.overload().scalar()).bits() : inst.immediate;
  return builder.fold(inst.op, type.scalar(), immediate, {lanes.data(), operands.size()});
}

} // namespace

Value knownLaneOf(Builder& builder, Value vector, u32 lane) { return laneOf(builder, vector, lane, 0); }

Value vectorBehind(const Builder& builder, Type type, Values lanes) {
  const Body& body = builder.body();
  Value whole;
  for (u32 lane = 0; lane < lanes.size(); ++lane) {
    if (!lanes[lane].isInst() || body[lanes[lane]].op != Op::ExtractLane || body[lanes[lane]].immediate != lane)
      return {};
    const Value source = body.operand(body[lanes[lane]], 0);
    if (whole && source != whole)
      return {};
    whole = source;
  }
  return builder.typeOf(whole) == type ? whole : Value();
}

} // namespace dxilc::opt
