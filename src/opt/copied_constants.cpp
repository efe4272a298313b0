#include "base/hash_map.h"
#include "opt/passes.h"
#include "opt/splicer.h"

namespace dxilc::opt {
namespace {

/// Element i of a local array is always this component of row `firstRow + i * step`.
struct Original {
  /// The constant operands of the buffer's Handle.
  Value range, index;
  Type overload;
  u32 component = 0;
  u32 firstRow = 0, step = 0;

  bool operator==(const Original&) const = default;
};

/// With the row as `firstRow`.
std::optional<Original> originOf(const Module& module, const Body& body, Value value) {
  if (!value.isInst() || body[value].op != Op::Extract)
    return std::nullopt;
  const Inst& load = body[body.operand(body[value], 0)];
  if (load.op != Op::CBufferLoadLegacy || !resourceBehind(module, body, body.operand(load, 0)))
    return std::nullopt;
  const Values handle = body.operandsOf(body[body.operand(load, 0)]);
  const std::optional<u64> row = module.constants.bitsOf(body.operand(load, 1));
  if (!row || !handle[1].isConstant())
    return std::nullopt;
  return Original{handle[0], handle[1], load.overload(), body[value].immediate, static_cast<u32>(*row)};
}

std::optional<Original> findOriginal(const Module& module, const Body& body, const Structure& structure, ObjectId id) {
  std::vector<std::optional<Original>> elements;
  for (u32 at = structure.object(id).firstWrite; at != none; at = structure.next(at)) {
    const Inst& write = body.insts[at];
    if (write.op == Op::Declare)
      continue;
    const u64 index = module.constants.bitsOf(body.operand(write, 1)).value_or(none);
    const std::optional<Original> origin =
        write.op == Op::Store ? originOf(module, body, body.operand(write, 0)) : std::nullopt;
    if (!origin || index >= module[id].count)
      return std::nullopt;
    elements.resize(module[id].count);
    if (std::exchange(elements[index], origin).value_or(*origin) != *origin)
      return std::nullopt;
  }
  if (elements.size() < 2 || !elements[0] || !elements[1] || elements[1]->firstRow <= elements[0]->firstRow)
    return std::nullopt;
  const u32 step = elements[1]->firstRow - elements[0]->firstRow;
  for (Original expected = *elements[0]; const std::optional<Original>& element : elements) {
    if (element != expected)
      return std::nullopt;
    expected.firstRow += step;
  }
  elements[0]->step = step;
  return elements[0];
}

Value readOriginal(Builder& builder, const Original& original, Value index, Type type) {
  const Value scaled = builder.binary(Op::Mul, index, builder.int32(original.step));
  const Value row = builder.dxil(Op::CBufferLoadLegacy, original.overload,
                                 {builder.handle(original.range, original.index),
                                  builder.binary(Op::Add, scaled, builder.int32(original.firstRow))});
  return builder.extract(row, original.component, type);
}

} // namespace

bool forwardCopiedConstants(Module& module, Body& body, const Structure& structure) {
  HashMap<ObjectId, Original> originals;
  for (const ObjectId id : structure.accessedObjects())
    if (const Structure::ObjectInfo& info = structure.object(id);
        module[id].storage == Storage::Local && !module[id].record && !info.escapes && info.hasVaryingIndex)
      if (const std::optional<Original> original = findOriginal(module, body, structure, id))
        originals.emplace(id, *original);
  if (originals.empty())
    return false;

  Splicer splicer(module, body);
  for (u32 at = 0; at < splicer.source().size(); ++at) {
    const Inst& inst = splicer.source().insts[at];
    const auto found = inst.op == Op::Load ? originals.find(inst.object()) : originals.end();
    if (found == originals.end()) {
      splicer.copy(at);
      continue;
    }
    splicer.builder().setLocation(inst.loc);
    splicer.replace(at, readOriginal(splicer.builder(), found->second, splicer.operandsOf(inst)[0], inst.type));
  }
  return true;
}

} // namespace dxilc::opt
