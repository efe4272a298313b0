#include "base/format.h"
#include "emit/fixture.h"

#include <algorithm>
#include <random>
#include <utility>

namespace dxilc::emit {
namespace {

using ir::Op;
using ir::Value;

/// Each block as its count of phis, its count of other instructions, and its successors.
std::string shapeOf(const Program& program) {
  const dxil::Function& function = program.module.functions.front();
  std::string text;
  for (const dxil::Block& block : function.blocks) {
    const auto instructions = std::span(function.instructions).subspan(block.begin, block.end - block.begin - 1);
    const size_t phis = std::ranges::count(instructions, dxil::Opcode::Phi, &dxil::Instruction::opcode);
    appendFormat(text, "[{}+{}", phis, instructions.size() - phis);
    for (const dxil::ValueId operand : function.operands(function.terminator(block))) {
      if (kindOf(operand) == dxil::ValueKind::Block)
        appendFormat(text, " >{}", indexOf(operand));
    }
    text += ']';
  }
  return text;
}

struct Flatten : testing::Test, Fixture {
  Value lane() { return builder.dxil(Op::WaveGetLaneIndex, {}); }
  Value condition() { return builder.compare(ir::Predicate::Eq, lane(), builder.int32(1)); }
  void exitWith(ir::Region region, u32 number) { builder.exit(region, std::array{builder.int32(number)}); }
};

TEST_F(Flatten, KeepsOneOfTwoEmptyArmsForItsPhi) {
  const ir::Region branch = builder.beginIf(condition());
  exitWith(branch, 1);
  builder.beginElse();
  exitWith(branch, 2);
  builder.end();
  EXPECT_EQ(shapeOf(*emit()), "[0+2 >2 >1][0+0 >2][1+0]");
}

TEST_F(Flatten, BranchesStraightBackFromARotatedLoop) {
  const ir::Region loop = builder.beginLoop();
  builder.beginIf(condition());
  builder.exit(loop);
  builder.end();
  builder.end();
  EXPECT_EQ(shapeOf(*emit()), "[0+0 >1][0+2 >2 >1][0+0]");
}

TEST_F(Flatten, KeepsAWaveOperationOnTheWayOutInsideItsLoop) {
  const ir::Region loop = builder.beginLoop();
  builder.beginIf(condition());
  builder.dxil(Op::WaveIsFirstLane, {});
  builder.exit(loop);
  builder.end();
  builder.end();
  EXPECT_EQ(shapeOf(*emit()), "[0+2 >1][0+2 >2 >3][0+1 >4 >3][0+0 >1][0+0]");
}

/// A function of random regions, from one integer to another.
class RandomFunction : public Fixture {
public:
  explicit RandomFunction(u32 seed) : Fixture(Stage::Library), random_(seed) {
    function.returnType = ir::Scalar::I32;
    function.parameters = {{ir::Scalar::I32}};
    state_ = builder.make(Op::Argument, ir::Scalar::I32, 0, {});
    sequence();
    if (builder.isReachable())
      builder.ret(state_);
  }

private:
  u32 pick(u32 count) { return random_() % count; }
  Value stateOrConstant() { return pick(3) ? state_ : builder.int32(pick(3)); }
  Value someBits(u32 mask) {
    return builder.binary(Op::And, builder.binary(Op::ShrU, state_, builder.int32(pick(8))), builder.int32(mask));
  }

  void sequence() {
    for (u32 count = pick(4); count && builder.isReachable(); --count) {
      if (regions_.size() < 4 && pick(3))
        region();
      else
        state_ = builder.binary(Op::Add, builder.binary(Op::Mul, state_, builder.int32(5)), builder.int32(pick(100)));
    }
  }

  void arm(Value state) {
    state_ = state;
    sequence();
    if (!builder.isReachable())
      return;
    const auto [target, isLoop] = pick(2) ? regions_.back() : regions_[pick(regions_.size())];
    if (pick(12) == 0)
      builder.ret(stateOrConstant());
    else if (isLoop && pick(3))
      builder.continueLoop(target, std::array{stateOrConstant()});
    else
      builder.exit(target, std::array{stateOrConstant()});
  }

  void region() {
    const Value before = state_;
    const u32 kind = pick(5);
    if (kind == 0) {
      regions_.emplace_back(builder.beginBlock(), false);
      arm(before);
    } else if (kind == 1) {
      regions_.emplace_back(builder.beginLoop({}, std::array{before}), true);
      if (pick(2))
        builder.dxil(Op::WaveIsFirstLane, {});
      arm(builder.param(regions_.back().first, 0));
    } else if (kind == 2) {
      regions_.emplace_back(builder.beginSwitch(someBits(3)), false);
      for (const std::vector<Value>& labels : {std::vector{builder.int32(0), builder.int32(3)}, {builder.int32(1)}}) {
        builder.beginCase(labels);
        arm(before);
      }
      builder.beginDefault();
      arm(before);
    } else {
      regions_.emplace_back(builder.beginIf(builder.compare(ir::Predicate::Eq, someBits(1), builder.int32(0))), false);
      arm(before);
      builder.beginElse();
      arm(before);
    }
    regions_.pop_back();
    const ir::Values results = builder.end();
    state_ = results.empty() ? before : results.front();
  }

  std::minstd_rand random_;
  std::vector<std::pair<ir::Region, bool>> regions_;
  Value state_;
};

u32 calculate(dxil::Opcode opcode, u32 a, u32 b) {
  using enum dxil::Opcode;
  return opcode == Add ? a + b : opcode == Mul ? a * b : opcode == And ? a & b : opcode == LShr ? a >> b : a == b;
}

/// The marker that starts the arm which an If or Switch takes.
u32 armTaken(const Fixture& fixture, u32 opener, u32 selector) {
  const ir::Body& body = fixture.function.body;
  if (body.insts[opener].op == Op::If && selector)
    return opener;
  for (u32 at = opener;; ++at) {
    const ir::Inst& inst = body.insts[at];
    const auto matches = [&](Value label) { return fixture.module.constants[label].bits == selector; };
    if ((inst.op == Op::Else || inst.op == Op::Case) && inst.immediate == opener &&
        (inst.operandCount == 0 || std::ranges::any_of(body.operandsOf(inst), matches)))
      return at;
  }
}

/// Gives nothing if it runs for long.
std::optional<u32> runRegions(const Fixture& fixture, u32 argument) {
  const ir::Body& body = fixture.function.body;
  std::vector<u32> values(body.size());
  for (u32 at = 0, steps = 0; steps < 2000; ++at, ++steps) {
    const ir::Inst& inst = body.insts[at];
    std::vector<u32> in;
    for (const Value operand : body.operandsOf(inst))
      in.push_back(operand.isInst() ? values[operand.index()] : fixture.module.constants[operand].bits);
    if (inst.op == Op::Return)
      return in[0];
    if (inst.op == Op::Argument) {
      values[at] = argument;
    } else if (inst.op == Op::If || inst.op == Op::Switch) {
      at = armTaken(fixture, at, in[0]);
    } else if (inst.op == Op::Loop || inst.op == Op::Continue || inst.op == Op::Exit) {
      at = inst.op == Op::Loop ? at : inst.immediate;
      while (inst.op == Op::Exit && (body.insts[at].op != Op::End || body.insts[at].immediate != inst.immediate))
        ++at;
      std::ranges::copy(in, values.begin() + at + 1);
    } else if (in.size() == 2 && inst.op <= Op::Compare) {
      using enum dxil::Opcode;
      values[at] = calculate(inst.op == Op::Add    ? Add
                             : inst.op == Op::Mul  ? Mul
                             : inst.op == Op::And  ? And
                             : inst.op == Op::ShrU ? LShr
                                                   : ICmp,
                             in[0], in[1]);
    }
  }
  return std::nullopt;
}

/// Throws if it reads a value that is not yet defined.
u32 runBlocks(const dxil::Module& module, u32 argument) {
  using enum dxil::Opcode;
  const dxil::Function& function = module.functions.front();
  std::vector<std::optional<u32>> values(function.instructions.size());
  const auto read = [&](dxil::ValueId value) -> u32 {
    if (kindOf(value) == dxil::ValueKind::Instruction)
      return values[indexOf(value)].value();
    return kindOf(value) == dxil::ValueKind::Argument ? argument : module.integerValue(value).value();
  };
  for (u32 block = 0, previous = 0;;) {
    for (u32 at = function.blocks[block].begin; at + 1 < function.blocks[block].end; ++at) {
      const dxil::Opcode opcode = function.instructions[at].opcode;
      const auto in = function.operands(function.instructions[at]);
      if (opcode == Phi)
        values[at] = read(std::ranges::find(in, makeValue(dxil::ValueKind::Block, previous))[-1]);
      else
        values[at] = opcode == Call || opcode == Load ? 0 : calculate(opcode, read(in[0]), read(in[1]));
    }
    const dxil::Instruction& last = function.terminator(function.blocks[block]);
    const auto in = function.operands(last);
    if (last.opcode == Ret)
      return read(in[0]);
    dxil::ValueId target = in.size() == 1 ? in[0] : last.opcode == Br && !read(in[0]) ? in[2] : in[1];
    for (size_t label = 2; last.opcode == Switch && label < in.size(); label += 2)
      target = read(in[label]) == read(in[0]) ? in[label + 1] : target;
    previous = std::exchange(block, indexOf(target));
  }
}

TEST(RandomRegions, ComputeTheSameAsBlocks) {
  u32 runs = 0;
  for (u32 seed = 1; seed <= 500; ++seed) {
    RandomFunction source(seed * 7919);
    const std::unique_ptr<Program> program = source.emit();
    for (u32 argument = 0; argument < 1000; argument += 61) {
      if (const std::optional<u32> expected = runRegions(source, argument)) {
        ASSERT_EQ(runBlocks(program->module, argument), *expected) << "seed " << seed;
        ++runs;
      }
    }
  }
  EXPECT_GT(runs, 4000U);
}

} // namespace
} // namespace dxilc::emit
