#include "dxil/emit/call_sites.h"

#include <algorithm>

namespace dxilc::emit {

void CallSites::relocate(ir::Module& module, SourceLoc firstUnused) {
  first_ = firstUnused;
  std::vector<ir::ExpandedCall> all = std::move(module.expandedCalls);
  std::erase_if(all, [](const ir::ExpandedCall& call) { return call.begin >= call.end; });
  std::ranges::stable_sort(all, {}, &ir::ExpandedCall::body);
  const auto isBefore = [](const ir::ExpandedCall& a, const ir::ExpandedCall& b) {
    return std::less()(a.body, b.body);
  };
  for (ir::Function& function : module.functions) {
    const auto [begin, end] =
        std::equal_range(all.begin(), all.end(), ir::ExpandedCall{.body = &function.body}, isBefore);
    relocate(function, {begin, end});
  }
}

void CallSites::relocate(ir::Function& function, std::span<const ir::ExpandedCall> expanded) {
  struct OpenCall {
    u32 call;
    u32 end;
  };
  std::vector<OpenCall> open{{noCall, function.body.size()}};
  auto next = expanded.begin();
  for (u32 index = 0; index < function.body.size(); ++index) {
    while (open.back().end <= index)
      open.pop_back();
    for (; next != expanded.end() && next->begin <= index; ++next) {
      // The function's own source is expanded like a call.
      if (open.size() == 1 && next->definition == function.loc)
        continue;
      calls_.push_back({next->name, next->definition, {next->site, open.back().call}});
      open.push_back({static_cast<u32>(calls_.size() - 1), next->end});
    }
    SourceLoc& loc = function.body.insts[index].loc;
    if (const u32 call = open.back().call; call != noCall && loc != SourceLoc::None) {
      // Passing arguments and results is the caller's work.
      const Place site = calls_[call].site;
      loc = locOf(loc == site.loc ? site : Place{loc, call});
    }
  }
}

SourceLoc CallSites::locOf(Place place) {
  if (place.call == noCall || places_.size() >= ~static_cast<u32>(first_))
    return place.loc;
  if (places_.empty() || places_.back() != place)
    places_.push_back(place);
  return SourceLoc{static_cast<u32>(first_) + static_cast<u32>(places_.size() - 1)};
}

} // namespace dxilc::emit
