#include "dxil/emit/memory.h"

#include "base/small_vector.h"
#include "dxil/emit/passed_handles.h"
#include "dxil/module/shader.h"

namespace dxilc::emit {

using dxil::TypeId;
using dxil::ValueId;
using dxil::ValueKind;

ValueId MemoryWriter::allocate(ir::ObjectId object) {
  const TypeId type = code_.declarations.typeOf(code_.source[object]);
  return code_.allocate(type, code_.declarations.alignmentOf(type));
}

ValueId MemoryWriter::load(ValueId pointer) {
  return code_.load(pointer, code_.declarations.alignmentOf(code_.module[code_.typeOf(pointer)].element));
}

ValueId MemoryWriter::store(ValueId pointer, ValueId value) {
  return code_.store(pointer, value, code_.declarations.alignmentOf(code_.typeOf(value)));
}

void MemoryWriter::receive(std::span<const ir::Parameter> parameters) {
  for (u32 position = 0; position < parameters.size(); ++position) {
    const ir::Parameter& parameter = parameters[position];
    if (parameter.object == ir::ObjectId::None)
      continue;
    const ValueId argument = makeValue(ValueKind::Argument, position);
    roots_[parameter.object] = parameter.passing >= ir::Parameter::Copy ? allocate(parameter.object) : argument;
    if (parameter.passing == ir::Parameter::Copy)
      store(roots_[parameter.object], argument);
  }
}

void MemoryWriter::prepare(ir::ObjectId id) {
  const ir::Object& object = code_.source[id];
  if ((object.storage != ir::Storage::Local && object.storage != ir::Storage::MeshPayload) || roots_.contains(id))
    return;
  roots_[id] =
      object.storage == ir::Storage::Local
          ? allocate(id)
          : code_.operation(ops::Opcode::GetMeshPayload, code_.module.pointerType(code_.declarations.typeOf(object)));
}

ValueId MemoryWriter::pointerTo(ir::ObjectId object) {
  const auto root = roots_.find(object);
  return root != roots_.end() ? root->second : code_.declarations.variable(object);
}

ValueId MemoryWriter::pointerToFirst(ir::ObjectId object) {
  const ValueId zero = code_.module.int32(0);
  return code_.source[object].count == 1 ? pointerTo(object)
                                         : code_.module.constantGep(std::array{pointerTo(object), zero, zero});
}

ValueId MemoryWriter::indexValue(ir::Value index) {
  return code_.source.constants.isUndef(index) ? code_.module.int32(0) : code_.valueOf(index);
}

ValueId MemoryWriter::addressOf(std::span<const ValueId> path, ir::Storage storage) {
  const bool isFixed =
      std::ranges::all_of(path.subspan(1), [](ValueId index) { return kindOf(index) == ValueKind::Constant; });
  if (isFixed && kindOf(path.front()) == ValueKind::Variable)
    return code_.module.constantGep(path);
  // An index past the end of groupshared memory is not undefined behaviour.
  return code_.gep(path, storage == ir::Storage::Groupshared ? 0 : dxil::flag::inBounds);
}

ValueId MemoryWriter::elementAddress(ir::ObjectId id, ir::Value sourceIndex) {
  const ir::Object& object = code_.source[id];
  if (object.count == 1)
    return pointerTo(id);
  const ValueId index = indexValue(sourceIndex);
  KnownAddress& known = addresses_[u64{static_cast<u32>(id)} << 32 | static_cast<u32>(index)];
  if (known.block != code_.currentBlock)
    known = {addressOf(std::array{pointerTo(id), code_.module.int32(0), index}, object.storage), code_.currentBlock};
  return known.pointer;
}

ValueId MemoryWriter::nodeRecordPointer(const ir::Object& object, ir::Value handle, ir::Value index) {
  KnownAddress& known = nodeRecords_[u64{handle.bits()} << 32 | index.bits()];
  if (known.block != code_.currentBlock) {
    const TypeId type = code_.module.pointerType(code_.declarations.typeOf(object), dxil::address_space::nodeRecord);
    known = {code_.operation(ops::Opcode::GetNodeRecordPtr, type, code_.valueOf(handle), indexValue(index)),
             code_.currentBlock};
  }
  return known.pointer;
}

ValueId MemoryWriter::recordAddress(ir::ObjectId id, ir::Values indices) {
  const ir::Object& object = code_.source[id];
  SmallVector<ValueId> path{ValueId::None, code_.module.int32(0)};
  if (object.storage == ir::Storage::NodeRecord) {
    path[0] = nodeRecordPointer(object, indices[0], indices[1]);
    indices = indices.subspan(2);
  } else {
    path[0] = pointerTo(id);
  }
  for (const ir::Value index : indices)
    path.push_back(indexValue(index));
  return indices.empty() ? path[0] : addressOf(asSpan(path), object.storage);
}

ValueId MemoryWriter::write(const ir::Inst& access) {
  const ir::Object& object = code_.source[access.object()];
  const ir::Values path = code_.body.operandsOf(access).subspan(access.op == ir::Op::Load    ? 0
                                                                : access.op == ir::Op::Store ? 1
                                                                                             : 2);
  // Code that never runs may be left with a constant index past the end, which validators refuse.
  if (!object.record && code_.source.constants.bitsOf(path[0]).value_or(0) >= object.count)
    return access.op == ir::Op::Store ? ValueId::None : code_.module.zero(code_.declarations.typeOf(access.type));

  const ValueId pointer =
      object.record ? recordAddress(access.object(), path) : elementAddress(access.object(), path[0]);
  if (access.op != ir::Op::Load && access.op != ir::Op::Store)
    return writeAtomic(access, pointer);
  if (access.op == ir::Op::Load)
    return load(pointer);
  return store(pointer, object.record ? storedFormOf(code_, code_.operand(access, 0)) : code_.operand(access, 0));
}

ValueId MemoryWriter::writeAtomic(const ir::Inst& access, ValueId pointer) {
  // Atomics are on integers, even where the memory holds floats.
  const TypeId held = code_.typeOf(pointer);
  const TypeId needed =
      code_.module.pointerType(code_.declarations.typeOf(access.type), code_.module[held].addressSpace);
  if (held != needed)
    pointer = kindOf(pointer) == ValueKind::Instruction
                  ? code_.cast(dxil::Opcode::BitCast, pointer, needed)
                  : code_.module.constantCast(dxil::Opcode::BitCast, pointer, needed);
  const ValueId value = code_.operand(access, 1);
  if (access.op == ir::Op::CompareExchange)
    return code_.extractValue(code_.compareExchange(pointer, code_.operand(access, 0), value), 0);
  return code_.atomicRmw(static_cast<dxil::AtomicOp>(code_.source.constants[code_.body.operand(access, 0)].bits),
                         pointer, value);
}

} // namespace dxilc::emit
