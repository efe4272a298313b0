#pragma once

#include "base/hash_map.h"
#include "base/small_vector.h"
#include "ir/builder.h"

namespace dxilc::opt {

/// Knows which variables the cells of a Promoter hold, and notes their values. It also notes what is stored in objects
/// that stay in memory, since one whose loads are all forwarded goes without ever being promoted.
class CellWatcher {
public:
  explicit CellWatcher(ir::Builder& builder) : builder_(builder) {}

  bool isWatching() const { return !views_.empty(); }

  /// The object's cells start at `firstCell`. Gives false if the home is not watched.
  bool enter(ir::HomeId id, u32 firstCell);
  void leave(ir::HomeId id, u32 firstCell);
  void note(ir::DebugNote::Kind kind, u32 cell, ir::Value value);

  /// Takes a note that enters or leaves a home whose object has no cells.
  void followInMemory(const ir::DebugNote& note);
  void noteStore(ir::ObjectId object, ir::Value index, ir::Value value);

private:
  struct View {
    ir::HomeId home;
    ir::InstanceId instance;
    u32 slot;
  };

  struct Memory {
    /// Of made-up cells.
    u32 firstCell;
    SmallVector<ir::HomeId, 2> homes;
  };

  const ir::Home& homeOf(ir::HomeId id) const { return (*builder_.module().debug)[id]; }

  ir::Builder& builder_;
  HashMap<u32, SmallVector<View, 1>> views_;
  HashMap<ir::ObjectId, Memory> memories_;
  u32 lowestMadeUpCell_ = ~0U;
};

} // namespace dxilc::opt
