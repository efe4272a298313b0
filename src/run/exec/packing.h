#pragma once

#include "run/exec/program.h"
#include "run/exec/shader.h"

namespace dxilc::exec {

/// Of a constant buffer or a signature, in bytes.
constexpr u32 rowSize = 16;

/// How consecutive values lie in a resource that has no format.
class Packing {
public:
  /// A value of minimum precision takes 32 bits in a buffer.
  static Packing inBuffer(const Shader& shader, const Step& step, Scalar type) {
    return {type, shader.metadata.has(dxil::ShaderFlag::NativeLowPrecision) ? type : widened(type), step.immediate};
  }

  static Packing inSignature(Scalar type) { return {type, widened(type), 0}; }

  u64 read(Resource& resource, u64 start, size_t index) const {
    return convert(resource.read(offsetOf(start, index), contentOf(index)), stored_, type_);
  }

  void write(Resource& resource, u64 start, size_t index, u64 bits, bool undefined) const {
    resource.write(offsetOf(start, index), contentOf(index), convert(bits, type_, stored_), undefined);
  }

private:
  /// `floatBits` marks the integers that the shader casts to or from floats.
  Packing(Scalar type, Scalar stored, u64 floatBits) : type_(type), stored_(stored), floatBits_(floatBits) {}

  static Scalar widened(Scalar type) { return sizeOf(type) >= 4 ? type : isFloat(type) ? Scalar::F32 : Scalar::I32; }

  /// Hardware ignores the low bits of an address that is not aligned.
  u64 offsetOf(u64 start, size_t index) const {
    const u64 alignment = std::min(sizeOf(stored_), 4U);
    return start / alignment * alignment + index * sizeOf(stored_);
  }

  Scalar contentOf(size_t index) const {
    return index < 64 && (floatBits_ >> index & 1) != 0 && sizeOf(stored_) > 1 ? floatOfSize(sizeOf(stored_)) : stored_;
  }

  static u64 convert(u64 bits, Scalar from, Scalar to) {
    if (from == to)
      return bits;
    return isFloat(from) ? fromReal(toReal(bits, from), to) : signExtend(bits, widthOf(from)) & lowBits(widthOf(to));
  }

  Scalar type_;
  Scalar stored_;
  u64 floatBits_;
};

} // namespace dxilc::exec
