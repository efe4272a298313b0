#include "run/trace/thread_view.h"

namespace dxilc::trace {

Cell ThreadView::read(exec::Register source, exec::Scalar type) const {
  if (exec::hasLane(wave_.undefinedIn(source), lane_))
    return {};
  return {wave_[source][lane_], static_cast<u8>(widthOf(type))};
}

void ThreadView::reload(Variable& variable) const {
  const exec::Device& device = wave_.device;
  for (Storage* storage : variable.storages) {
    const u64 index = exec::Pointer::objectOf(storage->pointer);
    const auto offset = static_cast<u64>(exec::Pointer::offsetOf(storage->pointer));
    if (index >= device.program.objects.size() || offset >= device.program.objects[index].size)
      continue;
    const exec::Object& object = device.program.objects[index];
    const bool isPrivate = object.space == exec::Space::Private;
    const exec::Memory& memory = isPrivate                               ? wave_.privateMemory
                                 : object.space == exec::Space::Constant ? device.constants
                                                                         : device.groupShared;
    const size_t laneStart = isPrivate ? lane_ * device.program.initialMemory[exec::Space::Private].bytes.size() : 0;
    const size_t start = laneStart + object.offset + offset, size = object.size - offset;
    variable.reload(*storage, std::span(memory.bytes).subspan(start, size),
                    std::span(memory.undefined).subspan(start, size));
  }
}

} // namespace dxilc::trace
