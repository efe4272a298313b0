#include "opt/speculation.h"

namespace dxilc::opt {
namespace {

class Speculation {
public:
  Speculation(const Module& module, const Body& body, const Structure& structure, int budget)
      : module_(module), body_(body), structure_(structure), budget_(budget) {}

  /// `root` is the outermost If whose paths end in `jump`.
  bool followArms(u32 opener, u32 root, u32& jump) {
    const Structure::RegionInfo& region = structure_.region(structure_.regionOpenedBy(opener));
    if (body_.insts[opener].hint() == Hint::Branch || --budget_ < 0)
      return false;
    if (!follow(opener + 1, root, jump) || !follow(region.firstMarker + 1, root, jump))
      return false;
    budget_ -= static_cast<int>(body_.insts[jump].operandCount) / (opener == root ? 2 : 1);
    return budget_ >= 0;
  }

private:
  bool follow(u32 at, u32 root, u32& jump) {
    while (budget_ >= 0) {
      const Inst& inst = body_.insts[at];
      if (inst.op == Op::If) {
        const u32 id = structure_.regionOpenedBy(at);
        if (!structure_.isSelfContained(id))
          return structure_.region(id).exitCount <= 1 && followArms(at, root, jump);
        if (u32 ownJump = none; !followArms(at, at, ownJump))
          return false;
        at = structure_.after(id);
      } else if (inst.op == Op::Exit && inst.immediate >= root &&
                 !structure_.isSelfContained(structure_.targetOf(inst))) {
        at = structure_.after(structure_.targetOf(inst));
      } else if (isTerminator(inst.op)) {
        jump = jump == none ? at : jump;
        if (std::ranges::any_of(body_.operandsOf(inst), [&](Value value) { return isForeign(value); }))
          return false;
        return inst.op == body_.insts[jump].op && inst.immediate == body_.insts[jump].immediate;
      } else {
        budget_ -= costOf(inst);
        ++at;
      }
    }
    return false;
  }

  /// Not every such type can be selected.
  bool isForeign(Value value) const { return module_.typeOf(body_, value).scalar() == Scalar::Foreign; }

  /// A shift count may have lost its mask to the branch's own condition.
  bool isAlwaysBelowWidth(Value count) const {
    return count.isConstant() ||
           (body_[count].op == Op::And &&
            module_.constants.bitsOf(body_.operand(body_[count], 1)).value_or(none) < body_[count].type.width());
  }

  int costOf(const Inst& inst) const {
    constexpr int forbidden = 1 << 20, slow = 4;
    if (!isPure(inst.op) || inst.op == Op::Native)
      return forbidden;
    if (inst.op >= Op::Shl && inst.op <= Op::ShrS && !isAlwaysBelowWidth(body_.operand(inst, 1)))
      return forbidden;
    if (inst.op >= Op::DivU && inst.op <= Op::RemS)
      return module_.constants.bitsOf(body_.operand(inst, 1)) ? slow : forbidden;
    if (inst.op == Op::Extract || inst.op == Op::Bitcast)
      return 0;
    return inst.op == Op::FDiv || inst.op == Op::FRem || (inst.op >= Op::Cos && inst.op <= Op::Rsqrt) ||
                   (inst.op >= Op::Pow && inst.op <= Op::Atan2)
               ? slow
               : 1;
  }

  const Module& module_;
  const Body& body_;
  const Structure& structure_;
  int budget_;
};

} // namespace

u32 findFlattenedJump(const Module& module, const Body& body, const Structure& structure, u32 opener) {
  constexpr int usualBudget = 10, flattenBudget = 256;
  const u32 id = structure.regionOpenedBy(opener);
  if (!structure.isSelfContained(id) && structure.region(id).exitCount > 1)
    return none;
  Speculation speculation(module, body, structure,
                          body.insts[opener].hint() == Hint::Flatten ? flattenBudget : usualBudget);
  u32 jump = none;
  return speculation.followArms(opener, opener, jump) ? jump : none;
}

} // namespace dxilc::opt
