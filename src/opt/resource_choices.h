#pragma once

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "opt/structure.h"

#include <deque>

namespace dxilc::opt {

/// The range of each handle of one access that is chosen at run time.
using Ranges = SmallVector<Value, 2>;
/// Of constants, in the order of the resources.
using Combinations = std::vector<Ranges>;

/// Finds the resources that can reach each access. The handles of one access are followed together, so a texture and
/// a sampler that the same branches choose give as many combinations as there are branches.
class ResourceChoices {
public:
  ResourceChoices(Module& module, const Body& body, const Structure& structure, Diagnostics& diagnostics)
      : module_(module), body_(body), structure_(structure), diagnostics_(diagnostics) {}

  /// Lasts as long as this object. Ends the compile if none can be told, or past the limit on work.
  const Combinations& find(const Ranges& ranges, SourceLoc access);

private:
  struct Hash {
    size_t operator()(const Ranges& ranges) const;
  };

  struct State {
    u32 lastSearch = 0;
    /// Set once a search has started from it.
    const Combinations* found = nullptr;
  };

  const Combinations& search(const Ranges& start, bool searchesAtJoins);
  void stepBack(const Ranges& ranges, std::vector<Ranges>& pending);
  void stepThroughChoice(const Ranges& ranges, Value condition, std::vector<Ranges>& pending);
  void stepThroughJumps(const Ranges& ranges, u32 phi, std::vector<Ranges>& pending) const;
  void stepThroughMemory(Ranges ranges, size_t position, std::vector<Ranges>& pending);
  void spend(size_t steps);
  [[noreturn]] void refuseUnknown() const;

  Module& module_;
  const Body& body_;
  const Structure& structure_;
  Diagnostics& diagnostics_;
  SourceLoc access_ = SourceLoc::None;
  HashMap<Ranges, State, Hash> states_;
  std::deque<Combinations> results_;
  u32 searches_ = 0;
  size_t steps_ = 0;
};

} // namespace dxilc::opt
