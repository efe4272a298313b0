#include "ir/constants.h"

#include "base/conversions.h"

#include <bit>

namespace dxilc::ir {

double decodeFloat(Type type, u64 bits) { return realFromBits(bits, type.width()); }

u64 encodeFloat(Type type, double value) { return realToBits(value, type.width()); }

Constants::Constants() : slots_(256) {}

Value& Constants::slotFor(const Constant& constant) {
  const u64 key = constant.bits ^ std::rotl<u64>(constant.type.bits() * 2 + constant.isUndef, 20);
  const size_t mask = slots_.size() - 1;
  for (size_t at = (key * 0x9E3779B97F4A7C15) >> std::countl_zero(u64{mask});; at = (at + 1) & mask) {
    Value& slot = slots_[at];
    if (!slot)
      return slot;
    const Constant& other = (*this)[slot];
    if (other.bits == constant.bits && other.type == constant.type && other.isUndef == constant.isUndef)
      return slot;
  }
}

Value Constants::intern(const Constant& constant) {
  Value& slot = slotFor(constant);
  if (slot)
    return slot;
  const Value added = slot = Value::ofConstant(size());
  all_.push_back(constant);
  if (all_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, Value());
    for (u32 index = 0; index < size(); ++index)
      slotFor(all_[index]) = Value::ofConstant(index);
  }
  return added;
}

} // namespace dxilc::ir
