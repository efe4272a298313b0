#pragma once

#include "ir/module.h"

namespace dxilc::emit {

/// Tells which expanded call each instruction came from.
///
/// An instruction has room for one SourceLoc, and every pass carries that along. So each instruction of an expanded
/// call gets a new SourceLoc, which stands for the pair of its place in the source and its call.
class CallSites {
public:
  static constexpr u32 noCall = ~0U;

  struct Place {
    SourceLoc loc = SourceLoc::None;
    /// The innermost call, or noCall for the function's own code.
    u32 call = noCall;

    bool operator==(const Place&) const = default;
  };

  struct Call {
    std::string_view name;
    SourceLoc definition = SourceLoc::None;
    Place site;
  };

  /// Needs: a module that was just lowered with `recordsCalls`. No place of the source is at or after `firstUnused`.
  void relocate(ir::Module& module, SourceLoc firstUnused);

  /// Takes any SourceLoc, new or not.
  Place placeOf(SourceLoc loc) const {
    return loc < first_ || places_.empty() ? Place{loc} : places_[static_cast<u32>(loc) - static_cast<u32>(first_)];
  }
  std::span<const Call> calls() const { return calls_; }

private:
  void relocate(ir::Function& function, std::span<const ir::ExpandedCall> expanded);
  SourceLoc locOf(Place place);

  SourceLoc first_ = SourceLoc::None;
  std::vector<Place> places_;
  std::vector<Call> calls_;
};

} // namespace dxilc::emit
