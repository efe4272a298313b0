#pragma once

#include "ir/module.h"

namespace dxilc::ir {

/// An open region, for as long as it is open.
enum class Region : u32 {};

/// The part of Builder that makes control flow. An arm that is left open exits its region with no values, or
/// continues its loop. Regions that turn out to be needless leave nothing behind but a Nop.
class RegionBuilder {
public:
  RegionBuilder(Module& module, Body& body) : module_(module), body_(body) {}

  Module& module() const { return module_; }
  Constants& constants() const { return module_.constants; }
  Body& body() const { return body_; }
  Type typeOf(Value value) const { return module_.typeOf(body_, value); }

  /// The location of the instructions that follow.
  void setLocation(SourceLoc loc) { loc_ = loc; }
  SourceLoc location() const { return loc_; }
  bool isReachable() const { return reachable_; }
  /// How many regions are open.
  u32 depth() const { return depth_; }

  Region beginBlock();
  Region beginLoop(Hint hint = {}, Values initial = {});
  /// The Param of an open loop.
  Value param(Region loop, u32 position) const;
  Region beginIf(Value condition, Hint hint = {});
  /// Optional.
  void beginElse();
  Region beginSwitch(Value selector, Hint hint = {});
  void beginCase(Values labels);
  /// Optional, and comes after every case.
  void beginDefault();

  void exit(Region region, Values results = {});
  void continueLoop(Region loop, Values next = {});
  void ret(Value result = {});
  void unreachable();

  /// Closes the innermost region, and gives its results, which last until the next call. If nothing exits the
  /// region, there are none, and what follows is unreachable.
  Values end();

  /// Gives the innermost region one more result, when all its exits are made. `values` has one for each exit.
  void addResult(Values values);

  /// Whether a value may be used here. It errs towards false.
  bool isAvailable(Value value) const;

  /// These add a DebugNote before the next instruction, if the place is reachable.
  void note(DebugNote note) {
    note.position = body_.size();
    if (reachable_ && !note.saysNothing())
      body_.notes.push_back(note);
  }
  void noteValue(DebugNote::Kind kind, InstanceId instance, u32 slot, Value value) {
    note({0, kind, static_cast<u32>(instance), slot, value});
  }
  void noteHome(DebugNote::Kind kind, HomeId home) { note({0, kind, static_cast<u32>(home)}); }
  /// Gives the instructions that follow a scope, once `resolveScopes` has run.
  void enterScope(ScopeId scope, LocationId inlinedAt);

  /// Appends an instruction just as it is given. The place must be reachable.
  Value append(Op op, Type type, u32 immediate, Values operands) {
    // To copy an instruction whose fields were just written would stall the processor.
    Inst& inst = body_.insts.emplace_back();
    inst.op = op;
    inst.type = type;
    inst.operandCount = static_cast<u32>(operands.size());
    inst.firstOperand = static_cast<u32>(body_.operands.size());
    inst.immediate = immediate;
    inst.loc = loc_;
    for (const Value operand : operands)
      body_.operands.push_back(operand);
    return Value::ofInst(body_.size() - 1);
  }

private:
  static constexpr u32 nowhere = ~0U;

  struct Frame {
    /// What the caller opened. For a constant selector, the instruction is a Block.
    Op kind;
    /// `nowhere` if the whole region is unreachable.
    u32 opener;
    Value selector;
    bool tookArm;
    bool hasLastArm;
    /// Where the part of the region that does not dominate its End starts.
    u32 firstExitOwner;
    /// The start of the first loop that an exit of this region leaves.
    u32 firstLoopLeft;
    std::vector<u32> exits;
  };

  struct Range {
    u32 begin, end;
  };

  Region open(Op kind, Value selector, Hint hint, Values operands);
  Frame& innermost() { return frames_[depth_ - 1]; }
  void closeArm();
  void beginArm(Op marker, Values labels, bool matchesSelector);
  void terminate(Op op, u32 immediate, Values operands);
  void hideFrom(u32 position);
  void gatherIncoming(const Frame& frame);
  void dissolve(const Frame& block);
  Value commonValue(const Frame& frame, Values incoming) const;
  void mergeResults(const Frame& frame);

  Module& module_;
  Body& body_;
  SourceLoc loc_ = SourceLoc::None;
  bool reachable_ = true;
  /// Those from `depth_` on are closed, and kept for their capacity.
  std::vector<Frame> frames_;
  u32 depth_ = 0;
  /// The instructions that do not dominate this place, in order.
  std::vector<Range> hidden_;
  /// For each result of the region being closed, the value from each exit.
  std::vector<Value> incoming_;
  std::vector<Value> results_;
};

} // namespace dxilc::ir
