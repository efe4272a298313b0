#pragma once

#include "import/llvm/texel.h"

namespace dxilc::llvm_import {

/// Accesses to the memory of a resource, as DXIL operations.
class Buffer {
public:
  Buffer(Context& context, llvm::Type* handle, const Address& address);

  Values read(Leaves leaves);
  void write(Leaves leaves, Values parts);
  /// A compare-and-exchange if there is an expected value. Gives the old value.
  Value atomic(ops::AtomicOp op, Value value, Value expected);
  /// Whether all that the last read touched was mapped.
  Value wasMapped();

private:
  /// The word that holds a byte, and the byte's position there in bits.
  struct ByteInWord {
    Address word;
    Value shift;
  };

  LeafList unitsOf(Leaves leaves) const;
  bool isAligned(const Address& address, u32 size) const;
  size_t runLength(Leaves units) const;
  ByteInWord locateByte(const Address& address) const;
  std::array<Value, 2> coordinatesOf(Address address) const;
  ir::BufferAccess accessAt(const Address& address, ir::Type scalar) const;

  void readRun(const Address& address, Scalar scalar, std::span<Value> values);
  Value readConstant(const Address& address, Scalar scalar);
  Value readByte(const Address& address);
  void writeRun(const Address& address, Values values);
  void writeByte(const Address& address, Value byte);
  Value atomicAt(const Address& address, ops::AtomicOp op, Value value, Value expected);

  Context& context_;
  ir::Builder& builder_;
  const ResourceType type_;
  const Address address_;
  const u32 elementSize_;
  /// Of a typed buffer or a texture, which has no use for the rest.
  std::optional<Texel> texel_;
  Value handle_;
  SmallVector<Value, 2> loads_;
};

} // namespace dxilc::llvm_import
