#include "run/exec/handlers.h"
#include "run/exec/wave.h"

#include <cmath>

namespace dxilc::exec {
namespace {

/// Makes a handler of a function from the wave, the step and a lane to that lane's result.
template <class F> Handler perLane(F) {
  return [](Wave& wave, const Step& step) {
    u64* result = wave[step.out[0]];
    for (const u32 lane : wave.lanes())
      result[lane] = F()(wave, step, lane);
    wave.propagateUndefined(step);
  };
}

u32 axisOperand(Wave& wave, const Step& step) { return wave.uniform(step.in[0]) % 3; }

u32 dispatchThreadId(Wave& wave, u32 axis, u32 lane) {
  return wave.device.group[axis] * wave.device.groupSize[axis] + wave.thread(lane)[axis];
}

u32 flatThreadId(Wave& wave, u32 lane) {
  const ThreadId& size = wave.device.groupSize;
  const ThreadId& thread = wave.thread(lane);
  return (thread[2] * size[1] + thread[1]) * size[0] + thread[0];
}

enum class Reduction : u8 { Sum, Product, Min, Max, And, Or, Xor };

struct Reducer {
  Reduction reduction;
  Scalar type;
  bool isSigned = false;

  u64 identity() const {
    if (reduction == Reduction::Product)
      return isFloat(type) ? fromReal(1, type) : 1;
    return reduction == Reduction::And ? lowBits(widthOf(type)) : 0;
  }

  u64 operator()(u64 a, u64 b) const {
    return isFloat(type) ? fromReal(ofReals(toReal(a, type), toReal(b, type)), type) : ofIntegers(a, b);
  }

  double ofReals(double a, double b) const {
    if (reduction == Reduction::Sum || reduction == Reduction::Product)
      return reduction == Reduction::Sum ? a + b : a * b;
    return reduction == Reduction::Min ? std::fmin(a, b) : std::fmax(a, b);
  }

  u64 ofIntegers(u64 a, u64 b) const {
    using dxil::AtomicOp;
    switch (reduction) {
    case Reduction::Sum: return applyAtomic(AtomicOp::Add, a, b, type);
    case Reduction::Product: return a * b & lowBits(widthOf(type));
    case Reduction::Min: return applyAtomic(isSigned ? AtomicOp::Min : AtomicOp::UMin, a, b, type);
    case Reduction::Max: return applyAtomic(isSigned ? AtomicOp::Max : AtomicOp::UMax, a, b, type);
    case Reduction::And: return a & b;
    case Reduction::Or: return a | b;
    default: return a ^ b;
    }
  }
};

/// For an operation whose operands are a value, a WaveOp and a Signedness.
Reducer waveOpReducer(Wave& wave, const Step& step) {
  return {static_cast<Reduction>(wave.uniform(step.in[1]) % 4), step.type,
          static_cast<ops::Signedness>(wave.uniform(step.in[2])) == ops::Signedness::Signed};
}

Reducer bitOpReducer(Wave& wave, const Step& step) {
  constexpr Reduction reductions[] = {Reduction::And, Reduction::Or, Reduction::Xor};
  return {reductions[wave.uniform(step.in[1]) % std::size(reductions)], step.type};
}

Reducer multiPrefixReducer(Wave& wave, const Step& step) {
  constexpr Reduction reductions[] = {Reduction::Sum, Reduction::And, Reduction::Or, Reduction::Xor,
                                      Reduction::Product};
  return {reductions[wave.uniform(step.in[5]) % std::size(reductions)], step.type};
}

template <Reduction Kind> Reducer fixedReducer(Wave&, const Step& step) { return {Kind, step.type}; }

using ReducerOf = Reducer (*)(Wave&, const Step&);

/// Gives every active lane the same results, which are undefined if any lane's operand is.
void broadcast(Wave& wave, const Step& step, std::span<const u64> values) {
  for (const u32 lane : wave.lanes())
    wave.setResults(step, lane, values);
  const LaneMask undefined = wave.undefinedIn(step.in) != 0 ? wave.active() : 0;
  for (const Register target : step.out)
    wave.setUndefined(target, undefined);
}

template <ReducerOf MakeReducer> void reduceWave(Wave& wave, const Step& step) {
  const Reducer reducer = MakeReducer(wave, step);
  const u64* values = wave[step.in[0]];
  u64 total = values[wave.lanes().front()];
  for (const u32 lane : wave.lanes().subspan(1))
    total = reducer(total, values[lane]);
  broadcast(wave, step, {&total, 1});
}

template <ReducerOf MakeReducer> void scanWave(Wave& wave, const Step& step) {
  const Reducer reducer = MakeReducer(wave, step);
  u64 total = reducer.identity();
  for (const u32 lane : wave.lanes()) {
    wave[step.out[0]][lane] = total;
    total = reducer(total, wave[step.in[0]][lane]);
  }
  const LaneMask undefined = wave.undefinedIn(step.in);
  wave.setUndefined(step.out[0], undefined ^ -undefined); // The lanes above the lowest.
}

/// The four operands after the value are a mask of the lane's partition.
template <ReducerOf MakeReducer> void scanPartitions(Wave& wave, const Step& step) {
  const Reducer reducer = MakeReducer(wave, step);
  LaneMask undefined = wave.undefinedIn(step.in.subspan(1));
  for (const u32 lane : wave.lanes()) {
    LaneMask before = 0;
    for (u32 word = 0; word < 4; ++word)
      before |= LaneMask{wave[step.in[1 + word]][lane]} << word * 32;
    before &= wave.active() & (laneBit(lane) - 1);
    undefined |= (before & wave.undefinedIn(step.in[0])) != 0 ? laneBit(lane) : 0;
    u64 total = reducer.identity();
    for (; before != 0; before &= before - 1)
      total = reducer(total, wave[step.in[0]][lowestLane(before)]);
    wave[step.out[0]][lane] = total;
  }
  wave.setUndefined(step.out[0], undefined);
}

std::array<u64, 4> wordsOf(LaneMask mask) {
  const auto word = [mask](u32 index) { return u64{static_cast<u32>(mask >> index * 32)}; };
  return {word(0), word(1), word(2), word(3)};
}

LaneMask lanesEqualTo(Wave& wave, Register source, u64 bits) {
  LaneMask mask = 0;
  for (const u32 lane : wave.lanes())
    mask |= wave[source][lane] == bits ? laneBit(lane) : 0;
  return mask;
}

void ballot(Wave& wave, const Step& step) { broadcast(wave, step, wordsOf(lanesEqualTo(wave, step.in[0], 1))); }

void allEqual(Wave& wave, const Step& step) {
  const u64 result = lanesEqualTo(wave, step.in[0], wave.uniform(step.in[0])) == wave.active();
  broadcast(wave, step, {&result, 1});
}

void matchLanes(Wave& wave, const Step& step) {
  broadcast(wave, step, {});
  for (const u32 lane : wave.lanes()) {
    LaneMask matches = wave.active();
    for (const Register component : step.in)
      matches &= lanesEqualTo(wave, component, wave[component][lane]);
    wave.setResults(step, lane, wordsOf(matches));
  }
}

LaneMask definedLanes(Wave& wave, Register source) { return wave.active() & ~wave.undefinedIn(source); }

/// Makes a handler that reads the first operand in the lane that a function picks.
template <class F> Handler readLane(F) {
  return [](Wave& wave, const Step& step) {
    const LaneMask defined = definedLanes(wave, step.in[0]);
    LaneMask undefined = wave.undefinedIn(step.in.subspan(1));
    for (const u32 lane : wave.lanes()) {
      const u64 source = F()(wave, step, lane);
      const bool exists = source < wave.size() && hasLane(defined, source);
      wave[step.out[0]][lane] = exists ? wave[step.in[0]][source] : 0;
      undefined |= exists ? 0 : laneBit(lane);
    }
    wave.setUndefined(step.out[0], undefined);
  };
}

u32 quadStart(u32 lane) { return lane & ~3U; }

/// Nothing if either lane is inactive or undefined.
std::optional<double> laneDifference(Wave& wave, Register source, Scalar type, u32 from, u32 to) {
  const LaneMask defined = definedLanes(wave, source);
  if (!hasLane(defined, from) || !hasLane(defined, to))
    return std::nullopt;
  return toReal(wave[source][to], type) - toReal(wave[source][from], type);
}

/// `Axis` is the bit of the lane's number that changes along it.
template <u32 Axis, bool IsFine> void derivative(Wave& wave, const Step& step) {
  LaneMask undefined = 0;
  for (const u32 lane : wave.lanes()) {
    const u32 from = IsFine ? lane & ~Axis : quadStart(lane);
    const std::optional<double> difference = laneDifference(wave, step.in[0], step.type, from, from | Axis);
    wave[step.out[0]][lane] = fromReal(difference.value_or(0), step.type);
    undefined |= difference ? 0 : laneBit(lane);
  }
  wave.setUndefined(step.out[0], undefined);
}

void quadVote(Wave& wave, const Step& step) {
  const bool wantsAll = static_cast<ops::QuadVoteOp>(wave.uniform(step.in[1])) == ops::QuadVoteOp::All;
  const LaneMask deciders = lanesEqualTo(wave, step.in[0], wantsAll ? 0 : 1);
  for (const u32 lane : wave.lanes())
    wave[step.out[0]][lane] = ((deciders >> quadStart(lane) & 15) != 0) != wantsAll;
  wave.propagateUndefined(step);
}

/// Vertex and pixel shaders draw one view of one primitive, with one sample that is covered.
template <u64 Value> void fixedValue(Wave& wave, const Step& step) { broadcast(wave, step, std::array{Value, Value}); }

Handler systemValueHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case ThreadId:
    return perLane([](Wave& w, const Step& s, u32 lane) { return dispatchThreadId(w, axisOperand(w, s), lane); });
  case GroupId: return perLane([](Wave& w, const Step& s, u32) { return w.device.group[axisOperand(w, s)]; });
  case ThreadIdInGroup:
    return perLane([](Wave& w, const Step& s, u32 lane) { return w.thread(lane)[axisOperand(w, s)]; });
  case FlattenedThreadIdInGroup: return perLane([](Wave& w, const Step&, u32 lane) { return flatThreadId(w, lane); });
  case WaveIsFirstLane: return perLane([](Wave& w, const Step&, u32 lane) { return lane == w.lanes().front(); });
  case WaveGetLaneIndex: return perLane([](Wave&, const Step&, u32 lane) { return lane; });
  case WaveGetLaneCount: return perLane([](Wave& w, const Step&, u32) { return w.size(); });
  case GetGroupWaveIndex: return perLane([](Wave& w, const Step&, u32) { return w.firstThread / w.size(); });
  case GetGroupWaveCount:
    return perLane([](Wave& w, const Step&, u32) { return alignUp(w.device.threadCount(), w.size()) / w.size(); });
  case IsHelperLane: return perLane([](Wave& w, const Step&, u32 lane) { return hasLane(w.helpers, lane); });
  case Coverage: return perLane([](Wave& w, const Step&, u32 lane) { return !hasLane(w.helpers, lane); });
  case InnerCoverage:
  case RenderTargetGetSampleCount: return fixedValue<1>;
  case IsDebuggingEnabled:
  case SampleIndex:
  case PrimitiveID:
  case ViewID:
  case StartVertexLocation:
  case StartInstanceLocation:
  case RenderTargetGetSamplePosition: return fixedValue<0>;
  default: return nullptr;
  }
}

} // namespace

Handler laneHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case WaveAnyTrue: return reduceWave<fixedReducer<Reduction::Or>>;
  case WaveAllTrue: return reduceWave<fixedReducer<Reduction::And>>;
  case WaveAllBitCount: return reduceWave<fixedReducer<Reduction::Sum>>;
  case WaveActiveOp: return reduceWave<waveOpReducer>;
  case WaveActiveBit: return reduceWave<bitOpReducer>;
  case WavePrefixOp: return scanWave<waveOpReducer>;
  case WavePrefixBitCount: return scanWave<fixedReducer<Reduction::Sum>>;
  case WaveMultiPrefixOp: return scanPartitions<multiPrefixReducer>;
  case WaveMultiPrefixBitCount: return scanPartitions<fixedReducer<Reduction::Sum>>;
  case WaveActiveAllEqual: return allEqual;
  case WaveActiveBallot: return ballot;
  case WaveMatch: return matchLanes;
  case WaveReadLaneAt: return readLane([](Wave& w, const Step& s, u32 lane) { return w[s.in[1]][lane]; });
  case WaveReadLaneFirst: return readLane([](Wave& w, const Step&, u32) { return w.lanes().front(); });
  case QuadReadLaneAt:
    return readLane([](Wave& w, const Step& s, u32 lane) { return quadStart(lane) + w[s.in[1]][lane] % 4; });
  case QuadOp: return readLane([](Wave& w, const Step& s, u32 lane) { return lane ^ (w.uniform(s.in[1]) + 1); });
  case QuadVote: return quadVote;
  case DerivCoarseX: return derivative<1, false>;
  case DerivCoarseY: return derivative<2, false>;
  case DerivFineX: return derivative<1, true>;
  case DerivFineY: return derivative<2, true>;
  default: return systemValueHandler(opcode);
  }
}

std::array<double, 2> quadGradient(Wave& wave, Register source, u32 lane) {
  const u32 from = quadStart(lane);
  return {static_cast<float>(laneDifference(wave, source, Scalar::F32, from, from + 1).value_or(0)),
          static_cast<float>(laneDifference(wave, source, Scalar::F32, from, from + 2).value_or(0))};
}

} // namespace dxilc::exec
