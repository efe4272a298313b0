#include "run/exec/dispatch.h"

#include "run/exec/error.h"
#include "run/exec/races.h"
#include "run/exec/shader.h"
#include "run/exec/wave.h"

namespace dxilc::exec {
namespace {

constexpr u32 defaultWaveSize = 32;
constexpr u64 maxGroupStateSize = u64{4} << 30;

u32 chooseWaveSize(const Program& program, u32 wanted) {
  const ops::WaveSize& allowed = program.shader->entry().waveSize;
  u32 size = wanted != 0 ? wanted : allowed.preferred != 0 ? allowed.preferred : defaultWaveSize;
  if (allowed.min != 0)
    size = std::clamp(size, allowed.min, std::max(allowed.min, allowed.max));
  if (!std::has_single_bit(size) || size > maxWaveSize || (size < 4 && program.cooperation != Cooperation::None))
    cannotRun("a wave cannot have {} lanes", size);
  return size;
}

/// In the order of their lanes. Where quads matter and the group allows it, each quad is a square of threads.
std::vector<ThreadId> threadsOfGroup(const Device& device) {
  const auto [width, height, depth] = device.groupSize;
  const bool squareQuads = device.program.usesQuads && width % 2 == 0 && height % 2 == 0 &&
                           device.program.shader->metadata.shaderModel.atLeast(6, 6);
  const u32 side = squareQuads ? 2 : 1;
  std::vector<ThreadId> threads;
  for (u32 z = 0; z < depth; ++z)
    for (u32 y = 0; y < height; y += side)
      for (u32 x = 0; x < width; x += side)
        for (u32 corner = 0; corner < side * side; ++corner)
          threads.push_back({x + corner % 2, y + corner / 2, z});
  return threads;
}

std::vector<Wave> makeWaves(Device& device, std::span<const ThreadId> threads) {
  const Program& program = device.program;
  const u32 size = chooseWaveSize(program, device.options.waveSize);
  const u64 laneStateSize = program.registerCount * (sizeof(u64) + sizeof(LaneMask) / size) +
                            2 * program.initialMemory[Space::Private].bytes.size();
  if (laneStateSize * alignUp<u64>(threads.size(), size) > maxGroupStateSize)
    cannotRun("the registers and variables of one group would take more than {} bytes", maxGroupStateSize);

  std::vector<Wave> waves;
  for (size_t first = 0; first < threads.size(); first += size) {
    waves.emplace_back(device, size, threads.subspan(first, std::min<size_t>(size, threads.size() - first)));
    waves.back().firstThread = static_cast<u32>(first);
  }
  return waves;
}

/// Runs every wave to its next barrier, and returns whether any has more to do.
bool runPhase(Device& device, std::span<Wave> waves) {
  const Block* barrier = nullptr;
  const Wave* waiter = nullptr;
  size_t arrivals = 0;
  for (Wave& wave : waves) {
    const Block* stop = wave.runToBarrier();
    if (stop && !barrier) {
      barrier = stop;
      waiter = &wave;
    }
    arrivals += stop && stop == barrier;
  }
  if (!barrier || device.stepsLeft < 0)
    return false;
  if (arrivals != waves.size())
    device.report(Hazard::Kind::DivergentBarrier, barrier->origin, waiter->thread(waiter->lanes().front()),
                  divergentBarrierText);
  return true;
}

void runGroup(Device& device, std::span<Wave> waves) {
  device.groupShared = device.program.initialMemory[Space::GroupShared];
  device.matrices.restart();
  device.stepsLeft = static_cast<i64>(std::min(device.options.stepLimit, lowBits(63)));
  for (Wave& wave : waves)
    wave.restart();
  if (device.races)
    device.races->beginGroup();
  while (runPhase(device, waves))
    if (device.races)
      device.races->synchronize();
}

} // namespace

EventCounts Outcome::events(const Program& program) const {
  EventCounts total;
  for (size_t block = 0; block < visits.size(); ++block)
    for (size_t event = 0; event < total.counts.size(); ++event)
      total.counts[event] += visits[block] * program.blocks[block].events.counts[event];
  return total;
}

Outcome dispatch(const Program& program, Bindings& bindings, const DispatchOptions& options) {
  Device device(program, bindings, options);
  const std::vector<ThreadId> threads = threadsOfGroup(device);
  std::vector<Wave> waves = makeWaves(device, threads);
  std::optional<RaceDetector> races;
  if (options.races != Races::None)
    device.races = &races.emplace(device, threads, waves[0].size());

  const u64 width = options.groupCount[0];
  const u64 area = width * options.groupCount[1];
  for (u64 i = 0; i < area * options.groupCount[2] && device.stepsLeft >= 0; ++i) {
    device.group = {static_cast<u32>(i % width), static_cast<u32>(i % area / width), static_cast<u32>(i / area)};
    runGroup(device, waves);
  }
  return std::move(device.outcome);
}

} // namespace dxilc::exec
