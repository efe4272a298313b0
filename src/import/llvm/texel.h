#pragma once

#include "import/llvm/context.h"
#include "ir/buffer_access.h"

namespace dxilc::llvm_import {

/// Accesses to one element of a typed buffer or a texture, which DXIL moves only whole.
class Texel {
public:
  Texel(Context& context, const ResourceType& type, const Address& address);

  /// For a read of a texture. There may be no offsets.
  void setLevel(Value level, Values offsets) {
    level_ = level;
    offsets_ = offsets;
  }

  Values read(Leaves leaves);
  void write(Leaves leaves, Values parts);
  Value atomic(ops::AtomicOp op, Value value, Value expected);
  /// The tuple that the last read gave, which ends with its status.
  Value lastLoad() const { return load_; }

private:
  bool isInTexture() const { return ops::isTexture(type_.kind); }
  Values coordinates() const { return Values(address_.element).first(std::max(ops::coordinateCount(type_.kind), 1U)); }
  ir::BufferAccess accessToBuffer() const { return {handle_, {address_.element[0], builder_.undef(Scalar::I32)}}; }
  LeafList channels() const;
  Values load(Leaves channels);
  void store(Values channels);
  template <class Visit> void forEachOffset(Visit&& visit);
  Values overlay(Leaves channels, Values texel, const Leaf& leaf, u32 position, Values parts);

  Context& context_;
  ir::Builder& builder_;
  ResourceType type_;
  Address address_;
  u32 size_;
  Value handle_;
  Value level_;
  Values offsets_;
  Value load_;
};

} // namespace dxilc::llvm_import
