#pragma once

#include "dxil/emit/code_writer.h"

namespace dxilc::emit {

/// Turns the objects of one function, and their accesses, into pointers, loads and stores.
class MemoryWriter {
public:
  explicit MemoryWriter(CodeWriter& code) : code_(code) {}

  /// Makes the pointers to the objects that are parameters. It belongs in the entry block.
  void receive(std::span<const ir::Parameter> parameters);

  /// Makes the pointer to a Local or a MeshPayload, if there is none yet. It belongs in the entry block.
  void prepare(ir::ObjectId object);
  dxil::ValueId pointerTo(ir::ObjectId object);
  /// None unless the pointer to a Local has been made.
  dxil::ValueId find(ir::ObjectId object) const {
    return roots_.contains(object) ? roots_.at(object) : dxil::ValueId::None;
  }
  /// To the first scalar of a flat Groupshared object.
  dxil::ValueId pointerToFirst(ir::ObjectId object);

  /// Takes a Load, Store, Atomic or CompareExchange.
  dxil::ValueId write(const ir::Inst& access);
  dxil::ValueId load(dxil::ValueId pointer);
  dxil::ValueId store(dxil::ValueId pointer, dxil::ValueId value);

private:
  /// Only the block that made it uses it. A driver that reshapes control flow cannot carry a pointer to another.
  struct KnownAddress {
    dxil::ValueId pointer = dxil::ValueId::None;
    u32 block = absent;
  };

  dxil::ValueId allocate(ir::ObjectId object);
  dxil::ValueId writeAtomic(const ir::Inst& access, dxil::ValueId pointer);
  dxil::ValueId elementAddress(ir::ObjectId object, ir::Value index);
  dxil::ValueId nodeRecordPointer(const ir::Object& object, ir::Value handle, ir::Value index);
  dxil::ValueId recordAddress(ir::ObjectId object, ir::Values path);
  dxil::ValueId addressOf(std::span<const dxil::ValueId> path, ir::Storage storage);
  dxil::ValueId indexValue(ir::Value index);

  CodeWriter& code_;
  HashMap<ir::ObjectId, dxil::ValueId> roots_;
  /// By object and index.
  HashMap<u64, KnownAddress> addresses_;
  /// By handle and index.
  HashMap<u64, KnownAddress> nodeRecords_;
};

} // namespace dxilc::emit
