#include "opt/memory_state.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace dxilc::opt {

MemoryState::Contents MemoryState::read(Op op, u32 immediate, Values operands) const {
  if (op == Op::Load)
    return readObject(ObjectId{immediate}, operands);
  if ((effectsOf(op) & ops::ReadsState) == 0 && isReadOnly(operands[0]))
    return {{}, 0};
  return {{}, std::max(everythingWritten_, resourcesWritten_)};
}

bool MemoryState::isReadOnly(Value handle) const {
  const Resource* resource = resourceBehind(builder_.module(), body_, handle);
  return resource != nullptr && resource->resourceClass != ops::ResourceClass::Uav;
}

MemoryState::Contents MemoryState::readObject(ObjectId id, Values path) const {
  constexpr u32 searchLimit = 32;
  const Object& object = builder_.module()[id];
  if (object.storage == Storage::Constant || object.storage == Storage::MeshPayload)
    return {{}, 0};
  // Two node record objects may be one record.
  if (object.storage == Storage::NodeRecord)
    return {{}, std::max({everythingWritten_, groupMemoryWritten_, resourcesWritten_})};

  const u32 floor = std::max(everythingWritten_, object.storage == Storage::Groupshared ? groupMemoryWritten_ : 0);
  u32 at = static_cast<u32>(id) < lastWrite_.size() ? lastWrite_[static_cast<u32>(id)] : none;
  for (u32 searched = 0; at != none && writes_[at].position >= floor; at = writes_[at].previous, ++searched) {
    const Value write = Value::ofInst(writes_[at].position);
    if (body_[write].op != Op::Store || searched == searchLimit)
      return {{}, write.index()};
    const Values operands = body_.operandsOf(body_[write]);
    const Values written = operands.subspan(1);
    if (std::equal(path.begin(), path.end(), written.begin(), written.end()) && builder_.isAvailable(write))
      return {operands[0], write.index()};
    const auto mayMeet = [&](Value a, Value b) { return !areDistinct(a, b); };
    if (path.size() != written.size() || std::equal(path.begin(), path.end(), written.begin(), mayMeet))
      return {{}, write.index()};
  }
  return {{}, floor};
}

/// Whether two indices differ by a constant other than zero.
bool MemoryState::areDistinct(Value a, Value b) const {
  const auto baseOf = [&](Value index) {
    if (index.isConstant())
      return Value();
    const Inst& inst = body_[index];
    return inst.op == Op::Add && body_.operand(inst, 1).isConstant() ? body_.operand(inst, 0) : index;
  };
  const auto offsetOf = [&](Value index) {
    return baseOf(index) == index
               ? 0
               : builder_.constants()[index.isConstant() ? index : body_.operand(body_[index], 1)].bits;
  };
  return baseOf(a) == baseOf(b) && offsetOf(a) != offsetOf(b);
}

void MemoryState::noteEffect(Value instruction) {
  const Inst& inst = body_[instruction];
  const u32 position = instruction.index();
  const Values operands = body_.operandsOf(inst);
  if (accessesObject(inst.op)) {
    lastWrite_.resize(builder_.module().objects.size(), none);
    writes_.push_back({position, std::exchange(lastWrite_[inst.immediate], static_cast<u32>(writes_.size()))});
    if (builder_.module()[inst.object()].storage == Storage::NodeRecord)
      resourcesWritten_ = position;
  } else if (inst.op == Op::Call || std::any_of(operands.begin(), operands.end(), std::mem_fn(&Value::isObject))) {
    everythingWritten_ = position;
  } else if (isDxil(inst.op)) {
    resourcesWritten_ = position;
    // Lanes of one wave may use a wave operation in place of a barrier.
    if ((effectsOf(inst.op) & ops::Convergent) != 0)
      groupMemoryWritten_ = position;
  }
}

} // namespace dxilc::opt
