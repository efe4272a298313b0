#pragma once

#include "base/hash_map.h"
#include "base/small_vector.h"
#include "opt/structure.h"

#include <algorithm>

// The three things that write a body again, `rebuild`, `removeDeadCode` and Splicer, each carry its notes over. They
// keep this true: on any path, the last note of a slot gives the value that the source has there, or none.

namespace dxilc::opt {

/// The notes before one instruction.
inline std::span<const DebugNote> notesAt(const Body& body, u32 position) {
  return {std::ranges::lower_bound(body.notes, position, {}, &DebugNote::position),
          std::ranges::upper_bound(body.notes, position, {}, &DebugNote::position)};
}

/// Carries notes over for a Splicer. They keep their order and their run of straight code, however instructions move.
class NoteCopier {
public:
  /// `map` has the replacement of each instruction that has been dealt with.
  NoteCopier(const Body& source, Body& body, const std::vector<Value>& map) : source_(source), body_(body), map_(map) {}

  /// Writes the notes up to an instruction.
  void moveTo(u32 index);
  /// The same for notes in code that is left out.
  void skipTo(u32 index);
  /// Goes before an instruction is copied, and does nothing if that is ahead of its turn across control flow.
  void approach(u32 index);
  /// Goes after an instruction has got its replacement.
  void define(u32 index);

private:
  void write(DebugNote note);

  const Body& source_;
  Body& body_;
  const std::vector<Value>& map_;
  u32 nextNote_ = 0;
  /// The first instruction of control flow that has not been passed is here or later.
  u32 nextControl_ = 0;
  /// By instruction: the notes that were reached before it.
  HashMap<u32, SmallVector<u32, 1>> waiting_;
  /// By piece: the last note that was reached.
  HashMap<u64, u32> latest_;
};

} // namespace dxilc::opt
