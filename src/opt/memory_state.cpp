#include "opt/memory_state.h"

#include "opt/dxc_habits.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {
namespace {

constexpr u32 mostWritesSearched = 32;

bool namesObject(Values operands) { return std::ranges::any_of(operands, &Value::isObject); }

} // namespace

MemoryState::Contents MemoryState::read(Op op, u32 immediate, Values operands) {
  if (op == Op::Load) {
    const Contents contents = readObject(ObjectId{immediate}, operands);
    if (!contents.value)
      stateOf(ObjectId{immediate}).unreadSince = body_.size();
    return contents;
  }
  if (namesObject(operands))
    noteBranch();
  if ((effectsOf(op) & ops::ReadsState) == 0 && isReadOnly(operands[0]))
    return {{}, 0};
  return {{}, std::max(everythingWritten_, resourcesWritten_)};
}

bool MemoryState::isReadOnly(Value handle) const {
  const Resource* resource = resourceBehind(builder_.module(), body_, handle);
  return resource != nullptr && resource->resourceClass != ops::ResourceClass::Uav;
}

/// The last place where something that does not name an object may have read or written it.
u32 MemoryState::floorOf(const Object& object) const {
  return std::max(everythingWritten_, object.storage == Storage::Groupshared ? groupMemoryWritten_ : 0);
}

MemoryState::Contents MemoryState::readObject(ObjectId id, Values path) {
  const Object& object = builder_.module()[id];
  if (object.storage == Storage::Constant || object.storage == Storage::MeshPayload)
    return {{}, 0};
  // Two node record objects may be one record.
  if (object.storage == Storage::NodeRecord)
    return {{}, std::max({everythingWritten_, groupMemoryWritten_, resourcesWritten_})};

  const u32 floor = floorOf(object);
  u32 at = stateOf(id).lastWrite;
  for (u32 searched = 0; at != none && writes_[at].position >= floor; at = writes_[at].previous, ++searched) {
    const Value write = Value::ofInst(writes_[at].position);
    if (searched == mostWritesSearched || (body_[write].op != Op::Store && body_[write].op != Op::Nop))
      return {{}, write.index()};
    if (body_[write].op == Op::Nop)
      continue;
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

void MemoryState::deleteHiddenStore(const Inst& store) {
  const Object& object = builder_.module()[store.object()];
  if (object.storage > Storage::Groupshared)
    return;
  const ObjectState& state = stateOf(store.object());
  const u32 floor = std::max({floorOf(object), straightSince_, state.unreadSince});
  const Values path = body_.operandsOf(store).subspan(1);
  u32 at = state.lastWrite;
  for (u32 searched = 0; at != none && writes_[at].position >= floor && searched < mostWritesSearched;
       at = writes_[at].previous, ++searched) {
    Inst& earlier = body_.insts[writes_[at].position];
    if (earlier.op != Op::Store && earlier.op != Op::Nop)
      return;
    if (earlier.op == Op::Store && std::ranges::equal(path, body_.operandsOf(earlier).subspan(1))) {
      if (!dxc::keepsHiddenStore(builder_.module(), body_, earlier))
        earlier = {.op = Op::Nop};
      return;
    }
  }
}

void MemoryState::noteEffect(Value instruction) {
  const Inst& inst = body_[instruction];
  const u32 position = instruction.index();
  const Values operands = body_.operandsOf(inst);
  if (accessesObject(inst.op)) {
    if (inst.op == Op::Store)
      deleteHiddenStore(inst);
    writes_.push_back({position, std::exchange(stateOf(inst.object()).lastWrite, static_cast<u32>(writes_.size()))});
    if (builder_.module()[inst.object()].storage == Storage::NodeRecord)
      resourcesWritten_ = position;
  } else if (inst.op == Op::Call || namesObject(operands)) {
    everythingWritten_ = position;
  } else if (isDxil(inst.op) || inst.op == Op::Write || isNative(inst.op)) {
    resourcesWritten_ = position;
    // Lanes of one wave may use a wave operation in place of a barrier.
    if ((effectsOf(inst.op) & ops::Convergent) != 0)
      groupMemoryWritten_ = position;
  }
}

} // namespace dxilc::opt
