#include "run/exec/error.h"
#include "run/exec/handlers.h"
#include "run/exec/races.h"
#include "run/exec/wave.h"

namespace dxilc::exec {
namespace {

/// A scalar in memory. One that is out of bounds reads as undefined.
class Cell {
public:
  Cell() = default;
  Cell(u8* bytes, u8* undefined, u32 size) : bytes_(bytes), undefined_(undefined), size_(size) {}

  const u8* address() const { return bytes_; }
  u64 bits() const { return bytes_ ? loadBits(bytes_, size_) : 0; }
  bool isUndefined() const { return !bytes_ || loadBits(undefined_, size_) != 0; }

  void set(u64 bits, bool undefined) const {
    if (!bytes_)
      return;
    storeBits(bytes_, size_, bits);
    storeBits(undefined_, size_, undefined ? 0x0101010101010101 : 0);
  }

private:
  u8* bytes_ = nullptr;
  u8* undefined_ = nullptr;
  u32 size_ = 0;
};

/// Follows the pointer that is a step's first operand. The lanes nearly always point into one object.
class PointerAccess {
public:
  PointerAccess(Wave& wave, const Step& step, Scalar type, u64 displacement, bool isAtomic = false)
      : wave_(wave), step_(step), pointers_(wave[step.in[0]]), size_(sizeOf(type)), displacement_(displacement),
        isAtomic_(isAtomic) {}

  Cell cellOf(u32 lane) {
    const u64 pointer = pointers_[lane];
    if (Pointer::objectOf(pointer) != object_)
      enter(Pointer::objectOf(pointer));
    const i64 offset = Pointer::offsetOf(pointer) + static_cast<i64>(displacement_);
    if (offset < 0 || offset + size_ > objectSize_) [[unlikely]] {
      reportOutOfBounds(wave_, step_, lane, offset);
      return {};
    }
    const size_t at = lane * laneStride_ + offset;
    return {bytes_ + at, undefined_ + at, size_};
  }

  /// For both, the cell is the last one that was asked for.
  void noteRead(u32 lane, const Cell& cell) const { note(lane, cell, Effect::Reads); }
  void store(u32 lane, const Cell& cell, u64 bits, bool undefined) const {
    if (!cell.address())
      wave_.device.outcome.isDerailed = true;
    if (races_)
      note(lane, cell, cell.bits() == bits ? Effect::Keeps : Effect::Changes);
    cell.set(bits, undefined);
  }

private:
  void note(u32 lane, const Cell& cell, Effect effect) const {
    if (races_ && cell.address())
      races_->accessGroupShared(lane, cell.address() - wave_.device.groupShared.bytes.data(), size_, effect);
  }

  void enter(u64 index) {
    Device& device = wave_.device;
    object_ = index;
    objectSize_ = 0;
    if (index >= device.program.objects.size())
      return;
    const Object& object = device.program.objects[index];
    const bool isPrivate = object.space == Space::Private;
    Memory& memory = isPrivate                         ? wave_.privateMemory
                     : object.space == Space::Constant ? device.constants
                                                       : device.groupShared;
    bytes_ = memory.bytes.data() + object.offset;
    undefined_ = memory.undefined.data() + object.offset;
    laneStride_ = isPrivate ? device.program.initialMemory[Space::Private].bytes.size() : 0;
    objectSize_ = object.size;
    races_ = object.space == Space::GroupShared ? device.races : nullptr;
    if (races_)
      races_->beginStep(wave_, step_, isAtomic_);
  }

  /// It is static so that the members can stay in registers.
  static void reportOutOfBounds(Wave& wave, const Step& step, u32 lane, i64 offset) {
    if (wave.device.hasReported(step.origin))
      return;
    const std::vector<Object>& objects = wave.device.program.objects;
    const u64 index = Pointer::objectOf(wave[step.in[0]][lane]);
    const bool isKnown = index < objects.size() && offset != Pointer::offsetOf(0);
    const std::string what =
        isKnown ? fmt::format("an access at byte {} is out of bounds of a {} variable of {} bytes", offset,
                              objects[index].space == Space::GroupShared ? "groupshared" : "local", objects[index].size)
                : "an access goes through a pointer to no variable";
    wave.report(Hazard::Kind::OutOfBounds, step.origin, laneBit(lane), what);
  }

  Wave& wave_;
  const Step& step_;
  const u64* pointers_;
  u32 size_;
  u64 displacement_;
  bool isAtomic_;
  RaceDetector* races_ = nullptr;
  u64 object_ = ~u64{0};
  u8* bytes_ = nullptr;
  u8* undefined_ = nullptr;
  size_t laneStride_ = 0;
  i64 objectSize_ = 0;
};

void checkStoreAddress(Wave& wave, const Step& step) {
  wave.device.outcome.isDerailed |= wave.undefinedIn(step.in[0]) != 0;
  wave.report(Hazard::Kind::UndefinedStore, step.origin, wave.undefinedIn(step.in[0]),
              "the address of a store is undefined");
}

/// `update` takes the lane and its old value. The first result is the old value.
template <class F> void updateAtomically(Wave& wave, const Step& step, bool replaces, F update) {
  checkStoreAddress(wave, step);
  PointerAccess access(wave, step, step.type, 0, true);
  const LaneMask undefinedOperands = wave.undefinedIn(step.in);
  LaneMask undefined = 0;
  for (const u32 lane : wave.lanes()) {
    const Cell cell = access.cellOf(lane);
    wave[step.out[0]][lane] = cell.bits();
    undefined |= cell.isUndefined() ? laneBit(lane) : 0;
    access.store(lane, cell, update(lane, cell.bits()),
                 (cell.isUndefined() && !replaces) || hasLane(undefinedOperands, lane));
  }
  for (const Register target : step.out)
    wave.setUndefined(target, undefined);
}

} // namespace

void advancePointer(Wave& wave, const Step& step) {
  u64* result = wave[step.out[0]];
  const u64* pointers = wave[step.in[0]];
  const u64* indices = wave[step.in[1]];
  const u32 width = widthOf(step.operandType);
  const u64 stride = step.immediate;
  for (const u32 lane : wave.lanes())
    result[lane] = Pointer::advance(pointers[lane], signExtend(indices[lane], width) * stride);
  wave.propagateUndefined(step);
}

void loadMemory(Wave& wave, const Step& step) {
  PointerAccess access(wave, step, step.type, step.immediate);
  u64* result = wave[step.out[0]];
  LaneMask undefined = wave.undefinedIn(step.in[0]);
  for (const u32 lane : wave.lanes()) {
    const Cell cell = access.cellOf(lane);
    if (step.out[0] != unusedRegister)
      access.noteRead(lane, cell);
    result[lane] = cell.bits();
    if (cell.isUndefined())
      undefined |= laneBit(lane);
  }
  wave.setUndefined(step.out[0], undefined);
}

void storeMemory(Wave& wave, const Step& step) {
  checkStoreAddress(wave, step);
  PointerAccess access(wave, step, step.operandType, step.immediate);
  const u64* values = wave[step.in[1]];
  const LaneMask undefined = wave.undefinedIn(step.in[1]);
  for (const u32 lane : wave.lanes())
    access.store(lane, access.cellOf(lane), values[lane], hasLane(undefined, lane));
}

std::optional<u64> loadThroughPointer(Wave& wave, const Step& step, u32 lane, Scalar type, u64 displacement,
                                      bool isAtomic) {
  PointerAccess access(wave, step, type, displacement, isAtomic);
  const Cell cell = access.cellOf(lane);
  access.noteRead(lane, cell);
  return cell.isUndefined() ? std::nullopt : std::optional(cell.bits());
}

void storeThroughPointer(Wave& wave, const Step& step, u32 lane, Scalar type, u64 displacement, std::optional<u64> bits,
                         bool isAtomic) {
  PointerAccess access(wave, step, type, displacement, isAtomic);
  access.store(lane, access.cellOf(lane), bits.value_or(0), !bits);
}

void atomicUpdateMemory(Wave& wave, const Step& step) {
  const auto op = static_cast<dxil::AtomicOp>(step.immediate);
  updateAtomically(wave, step, op == dxil::AtomicOp::Exchange,
                   [&](u32 lane, u64 old) { return applyAtomic(op, old, wave[step.in[1]][lane], step.type); });
}

void compareExchangeMemory(Wave& wave, const Step& step) {
  updateAtomically(wave, step, false, [&](u32 lane, u64 old) {
    const bool matches = old == wave[step.in[1]][lane];
    wave[step.out.back()][lane] = matches;
    return matches ? wave[step.in[2]][lane] : old;
  });
}

} // namespace dxilc::exec
