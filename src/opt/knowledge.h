#pragma once

#include "ir/builder.h"
#include "opt/bounds.h"
#include "opt/structure.h"

#include <array>

namespace dxilc::opt {

/// The lengths of a thread group.
using GroupSize = std::array<u32, 3>;
inline constexpr GroupSize largestGroup = {1024, 1024, 1024};

/// The bounds of the integers in the body being built, at the place that it has reached: those that an instruction's
/// operands give it, narrowed by the branches that lead here.
class Knowledge {
public:
  Knowledge(const Builder& builder, const GroupSize& group, u32 expectedSize);

  Bounds boundsOf(Value value);
  /// Of a scalar integer instruction, if it were made now.
  Bounds boundsOf(Op op, Type type, u32 immediate, Values operands);
  void define(Value value, const Bounds& bounds) { factsOf(value).bounds = bounds; }

  /// Records the value that a condition has wherever the last instruction dominates.
  void assume(Value condition, bool holds) { assume(condition, holds, 0); }
  /// Likewise for the bounds of any integer.
  void narrow(Value value, const Bounds& bounds);
  /// The value of a condition, if branches before `position` settle it here.
  std::optional<bool> decide(Value condition, u32 position = none);

private:
  struct Facts {
    Bounds bounds;
    /// An index into `assumptions_`.
    u32 latestAssumption = none;
  };

  struct Assumption {
    Bounds bounds;
    u32 position;
    u32 previous;
  };

  Facts& factsOf(Value value) {
    if (value.index() >= facts_.size())
      facts_.resize(size_t{value.index()} * 2 + 1);
    return facts_[value.index()];
  }

  const Assumption* assumptionAbout(Value value);
  void assume(Value condition, bool holds, u32 depth);

  const Builder& builder_;
  const Body& body_;
  const GroupSize group_;
  std::vector<Facts> facts_;
  std::vector<Assumption> assumptions_;
};

} // namespace dxilc::opt
