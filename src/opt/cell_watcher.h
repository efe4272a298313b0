#pragma once

#include "base/hash_map.h"
#include "base/small_vector.h"
#include "ir/builder.h"

namespace dxilc::opt {

/// Knows which variables the cells of a Promoter hold, and notes their values.
class CellWatcher {
public:
  explicit CellWatcher(ir::Builder& builder) : builder_(builder) {}

  /// Tells the value of each of the home's cells through `valueOf(cell)`. The object's cells start at `firstCell`.
  template <class ValueOf> void enter(ir::HomeId id, u32 firstCell, ValueOf valueOf) {
    const ir::Home& home = (*builder_.module().debug)[id];
    const u32 first = firstCell + home.firstElement, size = home.size();
    // To say all of a large array again at each call would not be linear.
    if (size > ir::mostSlotsNoted && views_.contains(first))
      return;
    for (u32 element = 0; element < size; ++element) {
      const View view{id, home.instance, home.slotOf(element)};
      if (auto& views = views_[first + element]; std::ranges::find(views, id, &View::home) == views.end())
        views.push_back(view);
      builder_.noteValue(ir::DebugNote::Assigned, view.instance, view.slot, valueOf(first + element));
    }
  }

  void leave(ir::HomeId id, u32 firstCell) {
    const ir::Home& home = (*builder_.module().debug)[id];
    for (u32 element = 0, size = home.size(); size <= ir::mostSlotsNoted && element < size; ++element) {
      auto& views = views_[firstCell + home.firstElement + element];
      if (const auto view = std::ranges::find(views, id, &View::home); view != views.end())
        views.erase(view);
    }
  }

  bool isWatching() const { return !views_.empty(); }
  void note(ir::DebugNote::Kind kind, u32 cell, ir::Value value) {
    if (const auto found = isWatching() ? views_.find(cell) : views_.end(); found != views_.end())
      for (const View& view : found->second)
        builder_.noteValue(kind, view.instance, view.slot, value);
  }

private:
  struct View {
    ir::HomeId home;
    ir::InstanceId instance;
    u32 slot;
  };

  ir::Builder& builder_;
  HashMap<u32, SmallVector<View, 1>> views_;
};

} // namespace dxilc::opt
