// Finds the scalar instructions that can be one instruction on vectors. It works back from the uses that need vectors,
// as in Larsen and Amarasinghe, "Exploiting Superword Level Parallelism with Multimedia Instruction Sets" (2000).
#pragma once

#include "opt/structure.h"
#include "spirv/emit/writer.h"

namespace dxilc::spirv {

/// Like instructions, in the order of their lanes. They are written where the last of them stands.
struct Pack {
  std::array<u32, 4> members{};
  u32 size = 0;
  /// A bit for each lane whose first two operands change places.
  u32 swaps = 0;

  std::span<const u32> lanes() const { return {members.data(), size}; }
  u32 last() const { return std::ranges::max(lanes()); }
  /// One operand of each lane.
  SmallVector<Value, 4> column(const ir::Body& body, u32 position) const;
};

/// Whether an operation works on each lane of a vector.
bool isComponentwise(Op op);

class Packs {
public:
  Packs(const ir::Module& module, const ir::Body& body, const opt::Structure& structure);

  /// It has one lane if the instruction stays alone.
  Pack of(u32 inst) const { return packOf_[inst] == opt::none ? Pack{{inst}, 1} : packs_[packOf_[inst]]; }

private:
  void walk();
  void visit(u32 at);
  Pack choose(u32 at) const;
  void alignOperands(Pack& pack) const;
  bool areAlike(u32 a, u32 b) const;
  bool areKin(Value a, Value b) const;
  void propose(Values lanes);
  void proposeRows(Values scalars);
  void proposeOperands(const ir::Inst& inst);
  void proposeForPhis(Values incoming, u32 firstPhi);

  const ir::Module& module_;
  const ir::Body& body_;
  const opt::Structure& structure_;
  /// For each instruction, the first of the straight code that it is in.
  std::vector<u32> runStart_;
  /// The uses that are not placed yet.
  std::vector<u32> pendingUses_;
  /// These two index `packs_`.
  std::vector<u32> proposalOf_, packOf_;
  std::vector<Pack> packs_;
  bool packsParams_ = false;
};

} // namespace dxilc::spirv
