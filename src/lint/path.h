#pragma once

#include "lint/code.h"

namespace dxilc::lint {

/// A way through a function, as far as it has been chosen: some instructions that it passes, and the jumps by which it
/// comes to some Results and Params. It tells whether the branches on it contradict each other.
class Path {
public:
  explicit Path(const Code& code) : code_(&code) {}

  void pass(u32 index);
  void assume(Value condition, bool isTrue);
  /// Chooses the jump, or the Loop itself, that gives the values of the region which owns a Result or Param.
  void arriveBy(u32 phi, u32 giver);
  /// The jump that was chosen for a Result or Param, or `none`.
  u32 giverOf(u32 phi) const;

  /// It errs towards true.
  bool isPossible() const;

private:
  class Solver;

  struct Arrival {
    u32 region;
    bool isStartOfLoop;
    u32 giver;
  };

  const Code* code_;
  std::vector<Fact> facts_;
  std::vector<Arrival> arrivals_;
};

} // namespace dxilc::lint
