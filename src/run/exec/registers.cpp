#include "run/exec/registers.h"

namespace dxilc::exec {
namespace {

class RegisterPacker {
public:
  explicit RegisterPacker(Program& program) : program_(program), values_(program.registerCount) {
    values_[unusedRegister] = {.isShared = true, .packed = unusedRegister};
  }

  void run() {
    for (u32 block = 0; block < program_.blocks.size(); ++block)
      findUses(block);
    for (ConstantRegister& constant : program_.constants)
      assignShared(constant.target);
    for (Block& block : program_.blocks)
      assign(block);
    program_.registerCount = count_;
  }

private:
  static constexpr u32 none = ~0U;

  struct Value {
    u32 definingBlock = none;
    u32 usesLeft = 0;
    /// It is read outside the steps of the block that defines it.
    bool isShared = false;
    Register packed = none;
  };

  void findUses(u32 index) {
    const Block& block = program_.blocks[index];
    for (const Step& step : block.steps) {
      for (const Register source : step.in) {
        ++values_[source].usesLeft;
        values_[source].isShared |= values_[source].definingBlock != index;
      }
      for (const Register target : step.out)
        values_[target].definingBlock = index;
    }
    values_[block.selector].isShared = true;
    for (const Edge& edge : block.edges)
      for (const Move& move : edge.moves)
        values_[move.from].isShared = true;
  }

  void assignShared(Register& name) {
    Value& value = values_[name];
    if (value.packed == none)
      value.packed = count_++;
    name = value.packed;
  }

  void assignResult(Register& name) {
    Value& value = values_[name];
    if (!value.isShared && value.usesLeft == 0) {
      value.packed = unusedRegister;
    } else if (!value.isShared && !free_.empty()) {
      value.packed = free_.back();
      free_.pop_back();
    }
    assignShared(name);
  }

  void assignOperand(Register& name) {
    Value& value = values_[name];
    assignShared(name);
    if (!value.isShared && --value.usesLeft == 0)
      free_.push_back(name);
  }

  /// Results come before operands, so that no step writes a register that it reads.
  void assign(Block& block) {
    for (Step& step : block.steps) {
      for (Register& target : step.out)
        assignResult(target);
      for (Register& source : step.in)
        assignOperand(source);
    }
    assignShared(block.selector);
    for (Edge& edge : block.edges) {
      for (Move& move : edge.moves) {
        assignShared(move.from);
        assignShared(move.to);
      }
    }
  }

  Program& program_;
  std::vector<Value> values_;
  std::vector<Register> free_;
  u32 count_ = 1;
};

} // namespace

void packRegisters(Program& program) { RegisterPacker(program).run(); }

} // namespace dxilc::exec
