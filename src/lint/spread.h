#pragma once

#include "lint/code.h"

namespace dxilc::lint {

/// The most threads that surely agree on a value, or on which way they go.
enum class Spread : u8 { Group, Wave, Quad, Thread };

/// A spread, and the instruction that caused it: where a value first differs, or the branch at which threads part.
struct Divergence {
  Spread spread = Spread::Group;
  u32 cause = none;

  /// Whether it changed.
  bool include(Divergence other) {
    if (other.spread <= spread)
      return false;
    *this = other;
    return true;
  }
};

/// The range of an operation's spread, within which its operands decide.
struct SpreadRule {
  Spread least = Spread::Group;
  Spread most = Spread::Thread;
};

/// For any instruction but control flow and its Results and Params. What it cannot tell, it takes to be uniform.
SpreadRule spreadRuleOf(const Code& code, const Inst& inst);

/// How far each value differs between threads, and how far they have parted at each instruction.
class Spreads {
public:
  explicit Spreads(const Code& code);

  Divergence of(Value value) const { return value.isInst() ? values_[value.index()] : Divergence(); }
  Divergence flowAt(u32 index) const { return flows_[index]; }

private:
  struct Region {
    /// Of the jumps that give its Results, and its Params.
    Divergence exits, continues;
    /// Of the jumps from within that leave the code after it to fewer threads.
    Divergence escapes;
    /// Of a loop: how far threads differ in the number of its iterations.
    Divergence iterations;
  };

  /// An open region.
  struct Arm {
    u32 region;
    /// How far threads have parted since the region began, and since the function did.
    Divergence inner, whole;
  };

  bool sweep();
  void beginArm(u32 opener);
  void endRegion();
  void jump(const Inst& inst);
  Divergence valueOf(u32 index);

  const Code& code_;
  std::vector<Divergence> values_, flows_;
  /// Of what is stored in each, by the objects' ordinals.
  std::vector<Divergence> objects_;
  std::vector<Region> regions_;
  std::vector<Arm> arms_;
  bool hasChanged_ = false;
};

} // namespace dxilc::lint
