#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

void widenBoolAccesses(Module& module, Body& body) {
  const auto isBool = [&](ObjectId id) { return module[id].element == Scalar::Bool; };
  if (std::ranges::none_of(body.insts,
                           [&](const Inst& inst) { return accessesObject(inst.op) && isBool(inst.object()); }))
    return;

  Splicer splicer(module, body);
  Builder& builder = splicer.builder();
  const Body& source = splicer.source();
  for (u32 index = 0; index < source.size(); ++index) {
    const Inst& inst = source.insts[index];
    builder.setLocation(inst.loc);
    if (inst.op == Op::Load && isBool(inst.object())) {
      const Value path = splicer[source.operand(inst, 0)];
      const Value word = builder.append(Op::Load, Scalar::I32, inst.immediate, {&path, 1});
      splicer.replace(index, builder.compare(Predicate::Ne, word, builder.int32(0)));
    } else if (inst.op == Op::Store && isBool(inst.object())) {
      builder.store(inst.object(), splicer[source.operand(inst, 1)],
                    builder.cast(Op::ZExt, splicer[source.operand(inst, 0)], Scalar::I32));
    } else {
      splicer.copy(index);
    }
  }
}

} // namespace

void widenBoolObjects(Module& module) {
  for (Function& function : module.functions)
    widenBoolAccesses(module, function.body);
  for (Object& object : module.objects) {
    if (object.element != Scalar::Bool)
      continue;
    object.element = Scalar::I32;
    const std::span<Value> words = module.arena.copy(object.initializer);
    for (Value& word : words)
      word = module.constants.ofBits(Scalar::I32, module.constants[word].bits);
    object.initializer = words;
  }
}

} // namespace dxilc::opt
