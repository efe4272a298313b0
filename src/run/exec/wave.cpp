#include "run/exec/wave.h"

namespace dxilc::exec {

Wave::Wave(Device& device, u32 size, std::span<const ThreadId> threads)
    : device(device), all_(~LaneMask{0} >> (maxWaveSize - threads.size())), size_(size), threads_(threads),
      lanes_(size), values_(size_t{device.program.registerCount} * size), undefined_(device.program.registerCount) {
  for (const ConstantRegister& constant : device.program.constants) {
    std::fill_n((*this)[constant.target], size, constant.bits);
    undefined_[constant.target] = constant.undefined ? all_ : 0;
  }
}

void Wave::restart() {
  const Memory& initial = device.program.initialMemory[Space::Private];
  privateMemory.bytes.clear();
  privateMemory.undefined.clear();
  for (size_t lane = 0; lane < threads_.size(); ++lane) {
    privateMemory.bytes.insert(privateMemory.bytes.end(), initial.bytes.begin(), initial.bytes.end());
    privateMemory.undefined.insert(privateMemory.undefined.end(), initial.undefined.begin(), initial.undefined.end());
  }
  helpers = 0;
  waiting_.assign({{0, all_}});
}

const Block* Wave::runToBarrier() {
  while (!waiting_.empty() && device.stepsLeft >= 0) {
    const Waiting next = waiting_.back();
    waiting_.pop_back();
    activate(next.lanes);

    const Block& block = device.program.blocks[next.block];
    device.outcome.visits[next.block] += laneCount_;
    device.stepsLeft -= static_cast<i64>(block.events[Event::Instruction]);
    for (const Step& step : block.steps)
      step.run(*this, step);

    checkExit(block);
    branch(block);
    if (block.exit == Block::Exit::Barrier)
      return &block;
  }
  return nullptr;
}

void Wave::checkExit(const Block& block) {
  if (block.exit == Block::Exit::Barrier && active_ != all_)
    report(Hazard::Kind::DivergentBarrier, block.origin, active_, divergentBarrierText);
  if (block.exit == Block::Exit::Unreachable)
    report(Hazard::Kind::Unreachable, block.origin, active_, "code that is marked unreachable is reached");
  if (block.edges.size() > 1)
    report(Hazard::Kind::UndefinedBranch, block.origin, undefinedIn(block.selector),
           "a branch depends on an undefined value");
  if (device.stepsLeft < 0)
    report(Hazard::Kind::StepLimit, block.origin, active_, "the shader has not ended within the step limit");
}

void Wave::activate(LaneMask mask) {
  if (mask == active_)
    return;
  active_ = mask;
  laneCount_ = 0;
  for (; mask != 0; mask &= mask - 1)
    lanes_[laneCount_++] = lowestLane(mask);
}

void Wave::branch(const Block& block) {
  const u64* selector = (*this)[block.selector];
  LaneMask rest = active_;
  for (size_t i = 0; i + 1 < block.edges.size() && rest != 0; ++i) {
    activate(rest);
    std::array<u64, 2> halves{};
    for (const u32 lane : lanes())
      halves[lane / 64] |= u64{selector[lane] == block.edges[i].selected} << lane % 64;
    const LaneMask taken = LaneMask{halves[1]} << 64 | halves[0];
    follow(block.edges[i], taken);
    rest &= ~taken;
  }
  if (!block.edges.empty())
    follow(block.edges.back(), rest);
}

void Wave::follow(const Edge& edge, LaneMask mask) {
  if (mask == 0)
    return;
  for (const Move& move : edge.moves) {
    activate(mask);
    u64* to = (*this)[move.to];
    const u64* from = (*this)[move.from];
    for (const u32 lane : lanes())
      to[lane] = from[lane];
    setUndefined(move.to, undefined_[move.from]);
  }

  const auto place = std::ranges::lower_bound(waiting_, edge.target, std::greater(), &Waiting::block);
  if (place != waiting_.end() && place->block == edge.target)
    place->lanes |= mask;
  else
    waiting_.insert(place, {edge.target, mask});
}

} // namespace dxilc::exec
