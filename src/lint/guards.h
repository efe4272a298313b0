#pragma once

#include "opt/structure.h"

namespace dxilc::lint {

using namespace ir;
using opt::none;
using opt::Structure;

/// That two values are equal, or that they are not. A condition is compared with `true`.
struct Fact {
  Value left;
  Value right;
  bool areEqual = false;
  /// If set, the fact is only that one of this region's exits was taken, and not a jump that leaves it for another.
  u32 region = none;

  bool operator==(const Fact&) const = default;
};

/// What the branches on every way to an instruction have found. A pixel that is discarded counts as going no further.
class Guards {
public:
  Guards(Module& module, const Body& body, const Structure& structure);

  /// The innermost comes first. It leaves out those beyond the first few dozen, so that deep nests cost no more.
  template <class Visit> void forEachFactAt(u32 index, Visit visit) const {
    constexpr u32 most = 48;
    for (u32 node = nodeAt_[index], count = 0; node != 0 && count < most; node = nodes_[node].parent, ++count)
      visit(nodes_[node].fact);
  }

private:
  /// A fact, and through its parent those that hold too. Node 0 is the root, and has none.
  struct Node {
    u32 parent;
    Fact fact;
  };

  u32 add(u32 parent, const Fact& fact);
  u32 enterCase(const Body& body, const Structure& structure, const Inst& arm);
  u32 commonTo(u32 first, u32 second) const;

  std::vector<Node> nodes_{1};
  std::vector<u32> nodeAt_;
};

} // namespace dxilc::lint
