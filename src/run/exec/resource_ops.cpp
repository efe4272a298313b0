// Reads and writes buffers and textures, without filtering.

#include "run/exec/handlers.h"
#include "run/exec/lane_operands.h"
#include "run/exec/packing.h"
#include "run/exec/races.h"
#include "run/exec/texture.h"

namespace dxilc::exec {
namespace {

using ops::ResourceKind;

/// Beyond any resource, but far from overflow.
constexpr u64 nowhere = u64{1} << 62;

/// Calls `access` with each lane's operands and the view that the first of them names.
template <class F> void forEachAccess(Wave& wave, const Step& step, F access, bool isAtomic = false) {
  RaceDetector* races = wave.device.races;
  if (races)
    races->beginStep(wave, step, isAtomic);
  const u64* handles = wave[step.in[0]];
  u64 handle = handles[wave.lanes().front()];
  const View* view = &wave.device.open(handle);
  for (const u32 lane : wave.lanes()) {
    if (handles[lane] != handle)
      view = &wave.device.open(handle = handles[lane]);
    if (races)
      races->watch(lane, *view);
    access(LaneOperands{wave, step, lane}, *view);
    view->resource->witness = nullptr;
  }
  wave.propagateUndefined(step);
}

void readValues(LaneOperands in, const Packing& packing, Resource& resource, u64 start, std::span<Register> targets) {
  for (size_t i = 0; i < targets.size(); ++i)
    if (targets[i] != unusedRegister)
      in.wave[targets[i]][in.lane] = packing.read(resource, start, i);
}

template <u32 Unit> void loadConstants(Wave& wave, const Step& step) {
  const Packing packing = Packing::inBuffer(*wave.device.program.shader, step, step.type);
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    readValues(in, packing, *view.resource, u64{in.word(1)} * Unit, step.out);
  });
}

u64 texelOffset(const View& view, std::array<u32, 3> coordinates, u32 level, u32 sample) {
  const u32 axes = ops::axisCount(view.properties.kind);
  TexelAddress address{.level = level, .sample = sample};
  std::copy_n(coordinates.begin(), axes, address.position.begin());
  if (ops::isArrayed(view.properties.kind) && axes < 3)
    address.layer = coordinates[axes];
  return locate(*view.resource, address).value_or(nowhere);
}

u64 bufferOffset(const View& view, u32 index, u32 offsetInElement) {
  switch (view.properties.kind) {
  case ResourceKind::StructuredBuffer: return u64{index} * (view.properties.detail & 0xFFFFFF) + offsetInElement;
  case ResourceKind::TypedBuffer: return u64{index} * view.resource->format.size();
  case ResourceKind::TBuffer: return u64{index} * rowSize;
  default: return index;
  }
}

/// The last result. Only the absent tiles of a reserved resource count as unmapped.
void setStatus(LaneOperands in, const Resource& resource, u64 offset) {
  in.wave[in.step.out.back()][in.lane] = offset < resource.mappedSize || offset >= resource.bytes.size();
}

void loadTexel(LaneOperands in, Resource& resource, u64 offset) {
  const bool exists = resource.holds(offset, resource.format.size());
  in.wave.setResults(in.step, in.lane, exists ? readTexel(resource, offset, in.step.type) : Texel{});
}

void loadBuffer(Wave& wave, const Step& step) {
  const Packing packing = Packing::inBuffer(*wave.device.program.shader, step, step.type);
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    const u64 offset = bufferOffset(view, in.word(1), in.word(2));
    if (view.properties.kind == ResourceKind::TypedBuffer)
      loadTexel(in, *view.resource, offset);
    else
      readValues(in, packing, *view.resource, offset, step.out.first(step.out.size() - 1));
    setStatus(in, *view.resource, offset);
  });
}

void loadTexture(Wave& wave, const Step& step) {
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    const bool isMultisampled = ops::isMultisampled(view.properties.kind);
    const u64 offset = texelOffset(view, {in.word(2) + in.word(5), in.word(3) + in.word(6), in.word(4) + in.word(7)},
                                   isMultisampled ? 0 : in.word(1), isMultisampled ? in.word(1) : 0);
    loadTexel(in, *view.resource, offset);
    setStatus(in, *view.resource, offset);
  });
}

/// Reports an undefined value among the operands that a store uses.
bool checkStoredValue(LaneOperands in, size_t operand, size_t addressOperands) {
  const bool goesAstray = hasLane(in.wave.undefinedIn(in.step.in.first(addressOperands)), in.lane);
  if (!goesAstray && !in.isUndefined(operand))
    return false;
  in.wave.device.outcome.isDerailed |= goesAstray;
  in.wave.report(Hazard::Kind::UndefinedStore, in.step.origin, laneBit(in.lane), "an undefined value reaches a store");
  return true;
}

void storeTexel(LaneOperands in, Resource& resource, u64 offset, size_t firstValue) {
  if (hasLane(in.wave.helpers, in.lane))
    return;
  if (!resource.holds(offset, resource.format.size())) {
    checkStoredValue(in, 0, firstValue); // An undefined address may as well lie within it.
    return;
  }
  for (u32 i = 0; i < channelCount(resource); ++i)
    if (in[firstValue + 4] >> i & 1)
      writeChannel(resource, offset, i, in.step.operandType, in[firstValue + i],
                   checkStoredValue(in, firstValue + i, firstValue));
}

/// A vector store has no mask, and only an alignment after its values.
template <bool IsVector> void storeBuffer(Wave& wave, const Step& step) {
  constexpr size_t firstValue = 3;
  const size_t count = IsVector ? step.in.size() - firstValue - 1 : 4;
  const Packing packing = Packing::inBuffer(*wave.device.program.shader, step, step.operandType);
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    const u64 offset = bufferOffset(view, in.word(1), in.word(2));
    if (!IsVector && view.properties.kind == ResourceKind::TypedBuffer)
      return storeTexel(in, *view.resource, offset, firstValue);
    for (size_t i = 0; i < count && !hasLane(wave.helpers, in.lane); ++i)
      if (IsVector || (in[firstValue + 4] >> i & 1))
        packing.write(*view.resource, offset, i, in[firstValue + i], checkStoredValue(in, firstValue + i, firstValue));
  });
}

template <bool HasSample> void storeTexture(Wave& wave, const Step& step) {
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    const u64 offset = texelOffset(view, {in.word(1), in.word(2), in.word(3)}, 0, HasSample ? in.word(9) : 0);
    storeTexel(in, *view.resource, offset, 4);
  });
}

/// `update` takes a lane's operands and the old value. The three operands from `address` on are coordinates.
template <class F> void updateResource(Wave& wave, const Step& step, size_t address, F update) {
  const auto access = [&](LaneOperands in, const View& view) {
    const std::array<u32, 3> at{in.word(address), in.word(address + 1), in.word(address + 2)};
    const u64 offset =
        ops::isTexture(view.properties.kind) ? texelOffset(view, at, 0, 0) : bufferOffset(view, at[0], at[1]) & ~u64{3};
    const u64 old = view.resource->read(offset, step.type);
    if (!hasLane(wave.helpers, in.lane))
      view.resource->write(offset, step.type, update(in, old), checkStoredValue(in, 5, 5));
    wave[step.out[0]][in.lane] = old;
  };
  forEachAccess(wave, step, access, true);
}

void atomicUpdateResource(Wave& wave, const Step& step) {
  using enum dxil::AtomicOp;
  constexpr dxil::AtomicOp inOperandOrder[] = {Add, And, Or, Xor, Min, Max, UMin, UMax, Exchange};
  const dxil::AtomicOp op = inOperandOrder[wave.uniform(step.in[1]) % std::size(inOperandOrder)];
  updateResource(wave, step, 2, [&](LaneOperands in, u64 old) { return applyAtomic(op, old, in[5], step.type); });
}

void compareExchangeResource(Wave& wave, const Step& step) {
  updateResource(wave, step, 1, [](LaneOperands in, u64 old) { return old == in[4] ? in[5] : old; });
}

void updateCounter(Wave& wave, const Step& step) {
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    u32& counter = view.resource->counter;
    const bool isHelper = hasLane(wave.helpers, in.lane);
    if (view.resource->witness)
      wave.device.races->signal();
    wave[step.out[0]][in.lane] = isHelper ? 0 : signExtend(in[1], 8) > 0 ? counter++ : --counter;
  });
}

Texel dimensionsOf(const View& view, u32 level) {
  const ResourceKind kind = view.properties.kind;
  const Extent& extent = view.resource->extent;
  if (!ops::isTexture(kind))
    return {view.resource->bytes.size() / std::max<u64>(bufferOffset(view, 1, 0), 1)};
  Texel dimensions{0, 0, 0, ops::isMultisampled(kind) ? extent.samples : extent.levels};
  const u32 axes = ops::isCube(kind) ? 2 : ops::axisCount(kind);
  if (level < extent.levels) {
    std::copy_n(extent.sizeAt(level).begin(), axes, dimensions.begin());
    if (ops::isArrayed(kind))
      dimensions[axes] = extent.layers / (ops::isCube(kind) ? 6 : 1);
  }
  return dimensions;
}

void getDimensions(Wave& wave, const Step& step) {
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    wave.setResults(step, in.lane, dimensionsOf(view, in.word(1)));
  });
}

/// Knows the standard pattern for four samples. Other counts, as Direct3D allows for a bad index, give zero.
void getSamplePosition(Wave& wave, const Step& step) {
  constexpr double sixteenths[4][2] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
  forEachAccess(wave, step, [&](LaneOperands in, const View& view) {
    std::array<u64, 2> position{};
    if (view.resource->extent.samples == 4 && in[1] < 4)
      position = {bitsOfFloat(sixteenths[in[1]][0] / 16), bitsOfFloat(sixteenths[in[1]][1] / 16)};
    wave.setResults(step, in.lane, position);
  });
}

} // namespace

Handler accessHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  switch (opcode) {
  case CBufferLoad: return loadConstants<1>;
  case CBufferLoadLegacy: return loadConstants<rowSize>;
  case BufferLoad:
  case RawBufferLoad:
  case RawBufferVectorLoad: return loadBuffer;
  case BufferStore:
  case RawBufferStore: return storeBuffer<false>;
  case RawBufferVectorStore: return storeBuffer<true>;
  case TextureLoad: return loadTexture;
  case TextureStore: return storeTexture<false>;
  case TextureStoreSample: return storeTexture<true>;
  case AtomicBinOp: return atomicUpdateResource;
  case AtomicCompareExchange: return compareExchangeResource;
  case BufferUpdateCounter: return updateCounter;
  case GetDimensions: return getDimensions;
  case Texture2DMSGetSamplePosition: return getSamplePosition;
  default: return nullptr;
  }
}

} // namespace dxilc::exec
