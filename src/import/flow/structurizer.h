#pragma once

#include "import/flow/plan.h"
#include "ir/builder.h"

#include <string>

namespace dxilc::flow {

using ValueList = SmallVector<ir::Value, 16>;

/// How a block chooses among its successors, if it has several.
struct Ending {
  struct Case {
    u32 target;
    ir::Value label;
  };

  /// Where it goes if no case does. `none` if a case is sure to match.
  u32 otherwise = none;
  /// With a Bool, there is one case, for true.
  ir::Value selector;
  ir::Hint hint = ir::Hint::None;
  SmallVector<Case, 1> cases;

  static Ending branch(ir::Value condition, ir::Hint hint, u32 ifTrue, u32 ifFalse) {
    return {ifFalse, condition, hint, {{ifTrue, {}}}};
  }
};

/// Appends the blocks of a function as nested regions. Each jump becomes an exit, a continue, or the code of its
/// target, and carries the values of the target's phis. An importer supplies what is within the blocks.
class Structurizer {
public:
  /// `depth` is that of the function into which this one is expanded.
  Structurizer(ir::Builder& builder, Arena& arena, const Plan& plan, u32 depth = 0)
      : builder_(builder), arena_(arena), plan_(plan), exits_(plan.size()), loops_(plan.size()), depth_(depth) {}
  virtual ~Structurizer() = default;

protected:
  void placeBlocks() { follow({0, {}}); }
  u32 depth() const { return depth_; }

  /// Appends the block's code, given the parts of its phis. It appends a return too, but no jump.
  virtual Ending translateBlock(u32 node, ir::Values phis) = 0;
  /// Adds the parts that the phis of `to` get along an edge.
  virtual void addIncoming(u32 from, u32 to, ValueList& parts) = 0;
  virtual void addUndefinedPhis(u32 node, ValueList& parts) = 0;
  virtual ir::Hint loopHintOf(u32 header) = 0;
  /// These two come before and after all the code in a loop. See spills.h.
  virtual void enterLoop(u32 header) = 0;
  virtual void leaveLoop(u32 header) = 0;
  /// Throws.
  virtual void refuse(u32 node, const std::string& message) = 0;

private:
  /// A block whose code comes next, with the values of its phis.
  struct Step {
    u32 node = none;
    ir::Values incoming;
  };

  struct Arm {
    u32 target;
    SmallVector<ir::Value> labels;
  };

  struct OpenLoop {
    ir::Region region;
    /// The exits that its code jumps to. Constant conditions may rule out others, and the values that those use.
    SmallVector<u32, 2> takenExits;
  };

  void follow(Step step);
  void openBlocksFor(std::span<const u32> nodes);
  void leadTo(std::span<const u32> nodes, ir::Region region);
  Step closeInto(std::span<const u32> nodes);
  bool funnels(u32 loop) const;
  Step placeLoop(const Step& step);
  void enterFunnel(u32 loop, u32 target, ir::Values incoming);
  void leaveFunnel(const Plan::Node& header, std::span<const u32> taken);
  void goTo(u32 target, u32 loop, ir::Values incoming);
  Step jump(u32 from, u32 to);
  Step placeBlock(const Step& step);
  u32 weightOfArm(u32 from, u32 to) const;
  Step placeBranch(u32 node, const Ending& branch);
  static std::vector<Arm> armsOf(Ending& choice);
  Step placeSwitch(u32 node, Ending& choice);
  ir::Value isAnyOf(ir::Value selector, ir::Values labels);

  ir::Builder& builder_;
  Arena& arena_;
  const Plan& plan_;
  /// By node: the region that it comes after.
  std::vector<ir::Region> exits_;
  /// By header.
  std::vector<OpenLoop> loops_;
  u32 depth_;
};

} // namespace dxilc::flow
