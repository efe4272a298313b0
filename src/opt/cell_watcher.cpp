#include "opt/cell_watcher.h"

#include <algorithm>

namespace dxilc::opt {

using ir::DebugNote;

bool CellWatcher::enter(ir::HomeId id, u32 firstCell) {
  const ir::Home& home = homeOf(id);
  const u32 first = firstCell + home.firstElement, size = home.size();
  // To go through a large array again at each call would not be linear.
  if (size > ir::mostSlotsNoted && views_.contains(first))
    return false;
  for (u32 element = 0; element < size; ++element)
    if (auto& views = views_[first + element]; std::ranges::find(views, id, &View::home) == views.end())
      views.push_back({id, home.instance, home.slotOf(element)});
  return true;
}

void CellWatcher::leave(ir::HomeId id, u32 firstCell) {
  const ir::Home& home = homeOf(id);
  for (u32 element = 0, size = home.size(); size <= ir::mostSlotsNoted && element < size; ++element) {
    auto& views = views_[firstCell + home.firstElement + element];
    if (const auto view = std::ranges::find(views, id, &View::home); view != views.end())
      views.erase(view);
  }
}

void CellWatcher::note(DebugNote::Kind kind, u32 cell, ir::Value value) {
  if (const auto found = views_.find(cell); found != views_.end())
    for (const View& view : found->second)
      builder_.noteValue(kind, view.instance, view.slot, value);
}

void CellWatcher::followInMemory(const DebugNote& note) {
  const ir::ObjectId object = homeOf(note.home()).object;
  const u32 count = builder_.module()[object].count;
  if (count > ir::mostSlotsNoted)
    return;
  const auto [found, isNew] = memories_.try_emplace(object);
  Memory& memory = found->second;
  if (isNew)
    memory.firstCell = lowestMadeUpCell_ -= count;
  if (const auto home = std::ranges::find(memory.homes, note.home()); home != memory.homes.end())
    memory.homes.erase(home);
  if (note.kind == DebugNote::LeaveHome)
    return leave(note.home(), memory.firstCell);
  memory.homes.push_back(note.home());
  enter(note.home(), memory.firstCell);
}

void CellWatcher::noteStore(ir::ObjectId object, ir::Value index, ir::Value value) {
  const auto found = memories_.find(object);
  if (found == memories_.end())
    return;
  const std::optional<u64> element = builder_.constants().bitsOf(index);
  if (!element)
    for (const ir::HomeId home : found->second.homes)
      builder_.noteHome(DebugNote::WriteHome, home);
  else if (*element < builder_.module()[object].count)
    note(DebugNote::Assigned, found->second.firstCell + static_cast<u32>(*element), value);
}

} // namespace dxilc::opt
