#include "dxil/emit/handles.h"

namespace dxilc::emit {

using dxil::TypeId;
using dxil::ValueId;

bool HandleWriter::isFixed(const ir::Inst& handle) const {
  return code_.body.operand(handle, 1).isConstant() && !code_.source.resources[rangeOf(handle)].isHeapView;
}

ValueId HandleWriter::write(const ir::Inst& handle) {
  if (!isFixed(handle))
    return create(handle);
  ValueId& known = fixed_[u64{rangeOf(handle)} << 32 | code_.body.operand(handle, 1).bits()];
  return known != ValueId::None ? known : known = create(handle);
}

ValueId HandleWriter::create(const ir::Inst& handle) {
  const ir::Value index = code_.body.operand(handle, 1);
  const ValueId definedIndex = code_.source.constants.isUndef(index) ? code_.module.int32(0) : code_.valueOf(index);
  const ValueId created = createUnannotated(handle, definedIndex, handle.nonUniform && index.isInst());
  const ValueId properties = sources_[rangeOf(handle)].properties;
  return properties == ValueId::None ? created
                                     : code_.operation(ops::Opcode::AnnotateHandle, TypeId::Void, created, properties);
}

ValueId HandleWriter::createUnannotated(const ir::Inst& handle, ValueId index, bool nonUniform) {
  dxil::Module& module = code_.module;
  const ir::Resource& resource = code_.source.resources[rangeOf(handle)];
  const HandleSource& source = sources_[rangeOf(handle)];
  // Constants are written in the order of their making, which the order of C++'s arguments must not decide.
  const ValueId mayDiffer = module.int1(nonUniform);
  if (resource.isPassed) {
    const ValueId object = passed.handleOf(code_, index);
    return code_.operation(ops::Opcode::CreateHandleForLib, code_.typeOf(object), object);
  }
  if (resource.isHeapView)
    return code_.operation(ops::Opcode::CreateHandleFromHeap, TypeId::Void, index,
                           module.int1(resource.isInSamplerHeap), mayDiffer);
  if (source.variable != ValueId::None)
    return createForLibrary(handle, index, nonUniform);

  // Outside libraries, an index counts from the start of the space. Tools that move a range to other registers look
  // for the handle's own addition, so even a zero is added.
  if (const std::optional<u64> known = module.integerValue(index))
    index = module.int32(static_cast<u32>(*known) + source.firstRegister);
  else
    index = code_.binary(dxil::Opcode::Add, index, module.int32(source.firstRegister));
  if (source.binding != ValueId::None)
    return code_.operation(ops::Opcode::CreateHandleFromBinding, TypeId::Void, source.binding, index, mayDiffer);
  const ValueId range = module.int32(source.rangeId);
  return code_.operation(ops::Opcode::CreateHandle, TypeId::Void, module.int8(static_cast<u8>(resource.resourceClass)),
                         range, index, mayDiffer);
}

ValueId HandleWriter::createForLibrary(const ir::Inst& handle, ValueId index, bool nonUniform) {
  ValueId pointer = sources_[rangeOf(handle)].variable;
  if (!code_.source.resources[rangeOf(handle)].dimensions.empty()) {
    const std::array path{pointer, code_.module.int32(0), index};
    pointer = kindOf(index) == dxil::ValueKind::Constant ? code_.module.constantGep(path) : code_.gep(path);
    if (nonUniform)
      code_.mark(pointer, dxil::AttachmentKind::NonUniform);
  }
  const ValueId object = code_.load(pointer, 4);
  return code_.operation(ops::Opcode::CreateHandleForLib, code_.typeOf(object), object);
}

} // namespace dxilc::emit
