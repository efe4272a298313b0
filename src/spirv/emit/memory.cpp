// Pointers, typed memory and the IR's flat objects.

#include "spirv/emit/instructions.h"

#include <bit>

namespace dxilc::spirv {
namespace {

Address stepInto(Code& code, Address address, Values path) {
  if (path.empty())
    return address;
  Operands operands{address.id};
  for (const Value index : path) {
    operands.push_back(code.values.any(index));
    address.pointee = code.declarations.partOf(address.pointee, static_cast<u32>(code.bitsOf(index).value_or(0)));
  }
  address.id = code.writer.compute(spv::Op::OpAccessChain, code.declarations.pointer(address.storage, address.pointee),
                                   operands);
  if (address.isNonUniform)
    code.writer.decorate(address.id, spv::Decoration::NonUniform);
  return address;
}

/// Vulkan's memory model has no decorations for coherence: each access says what it is.
void appendAccessOperands(Code& code, Operands& operands, const Address& address, const ir::Inst& inst) {
  using enum spv::MemoryAccessMask;
  const bool isShared = address.storage == spv::StorageClass::Workgroup;
  const bool isCoherent = code.writer.options.usesVulkanMemoryModel && (address.isCoherent || isShared);
  const u32 alignment = inst.access().alignment;
  u32 mask = (alignment != 0 ? wordOf(Aligned) : 0) | (address.isVolatile ? wordOf(Volatile) : 0);
  if (isCoherent)
    mask |= wordOf(NonPrivatePointer) | wordOf(inst.op == Op::Read ? MakePointerVisible : MakePointerAvailable);
  if (mask != 0)
    operands.push_back(mask);
  if (alignment != 0)
    operands.push_back(alignment);
  if (isCoherent)
    operands.push_back(code.writer.uint32(wordOf(isShared ? spv::Scope::Workgroup : code.writer.deviceScope())));
}

/// Of the leaf that a path leads to.
Declared typeAt(Code& code, Value root, Values path) {
  const ir::Declarations& declarations = code.declarations;
  Declared type = Declared::None;
  if (code.writer.module.typeOf(code.body, root) == ir::Scalar::Handle) {
    const ir::Resource& resource = resourceOf(code, root);
    type = declarations[resource.variable].type;
    type = resource.dimensions.empty() ? type : declarations.partOf(type, 0);
  } else {
    type = declarations[code.values.typeOf(root)].words[1].id();
  }
  for (const Value index : path)
    type = declarations.partOf(type, static_cast<u32>(code.bitsOf(index).value_or(0)));
  return type;
}

void writeRead(Code& code, u32 at) {
  const ir::Inst& inst = code.body.insts[at];
  const Values operands = code.body.operandsOf(inst);
  SmallVector<Value> path(operands.begin() + 1, operands.end());
  // A lone scalar is read alone, unless that would change its alignment.
  if (std::has_single_bit(code.usedFields[at]) && inst.access().alignment == 0) {
    SmallVector<u32> steps;
    code.declarations.scalarAt(typeAt(code, operands[0], asSpan(path)), std::countr_zero(code.usedFields[at]), &steps);
    for (const u32 step : steps)
      path.push_back(code.writer.module.constants.ofBits(ir::Scalar::I32, step));
  }
  const Address address = addressOf(code, operands[0], asSpan(path));
  Operands load{address.id};
  appendAccessOperands(code, load, address, inst);
  code.values.define(at, {code.writer.compute(spv::Op::OpLoad, address.pointee, load), address.pointee});
}

void writeWrite(Code& code, const ir::Inst& inst) {
  const Values operands = code.body.operandsOf(inst);
  const u32 pathLength = inst.access().pathLength;
  const auto isUndefined = [&](Value value) {
    return code.writer.module.constants.isUndef(code.values.resolved(value));
  };
  if (std::ranges::all_of(operands.subspan(1 + pathLength), isUndefined))
    return;
  const Address address = addressOf(code, operands[0], operands.subspan(1, pathLength));
  Operands store{address.id, code.values.gather(operands.subspan(1 + pathLength), address.pointee)};
  appendAccessOperands(code, store, address, inst);
  code.writer.perform(spv::Op::OpStore, store);
}

Declared declareObject(Code& code, const ir::Object& object) {
  ir::Declarations& declarations = code.declarations;
  const Declared element = declarations.typeOf(object.element);
  const bool isLocal = object.storage == ir::Storage::Local;
  ir::Declaration variable{spv::Op::OpVariable,
                           declarations.array(element, object.count),
                           {isLocal ? spv::StorageClass::Function : spv::StorageClass::Private}};
  variable.loc = object.loc;
  if (!isLocal)
    variable.words.push_back(code.values.constant(object.initializer, variable.type));
  if (declarations.isAddress(element))
    variable.decorate({spv::Decoration::AliasedPointer});
  if (!object.name.empty())
    variable.name(object.name);
  return declarations.add(std::move(variable));
}

Address elementOf(Code& code, const ir::Inst& inst) {
  const Declared variable = variableOf(code, inst.object());
  const ir::Declaration& declaration = code.declarations[variable];
  return stepInto(code, {code.writer.idOf(variable), declaration.type, declaration.storage()},
                  code.body.operandsOf(inst).last(1));
}

Capability nonUniformIndexingOf(const ir::Declarations& declarations, Declared descriptor) {
  const ir::Declaration& type = declarations[descriptor];
  if (type.op != spv::Op::OpTypeImage)
    return type.op == spv::Op::OpTypeAccelerationStructureKHR ? Capability::Shader
                                                              : Capability::SampledImageArrayNonUniformIndexing;
  const ir::ImageType image(type);
  if (image.dim == spv::Dim::SubpassData)
    return Capability::InputAttachmentArrayNonUniformIndexing;
  if (image.dim == spv::Dim::Buffer)
    return image.isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                           : Capability::UniformTexelBufferArrayNonUniformIndexing;
  return image.isStorage ? Capability::StorageImageArrayNonUniformIndexing
                         : Capability::SampledImageArrayNonUniformIndexing;
}

} // namespace

const ir::Resource& resourceOf(const Code& code, Value handle) {
  const ir::Resource* resource = opt::resourceBehind(code.writer.module, code.body, handle);
  if (!resource || resource->variable == Declared::None)
    code.writer.fail("this resource is used before it is given a value");
  return *resource;
}

Declared variableOf(Code& code, ir::ObjectId object) {
  Declared& variable = code.objects[object];
  if (variable == Declared::None)
    variable = declareObject(code, code.writer.module[object]);
  return variable;
}

Address addressOf(Code& code, Value root, Values path, Declared variable) {
  if (code.writer.module.typeOf(code.body, root) != ir::Scalar::Handle) {
    const ir::Declaration& pointer = code.declarations[code.values.typeOf(root)];
    return stepInto(code, {code.values.any(root), pointer.words[1].id(), pointer.storage()}, path);
  }
  const ir::Resource& resource = resourceOf(code, root);
  if (variable == Declared::None)
    variable = resource.variable;
  const ir::Declaration& declaration = code.declarations[variable];
  SmallVector<Value> steps(path.begin(), path.end());
  if (!resource.dimensions.empty())
    steps.insert(steps.begin(), code.body.operand(code.body[root], 1));
  const bool isDescriptor = declaration.findNote(spv::Op::OpDecorate, spv::Decoration::Binding).has_value();
  const bool isCoherent = resource.properties.globallyCoherent;
  const bool isInput = declaration.storage() == spv::StorageClass::Input;
  return stepInto(code,
                  {code.writer.idOf(variable), declaration.type, declaration.storage(),
                   code.body[root].nonUniform && isDescriptor, isCoherent && !isInput, isCoherent && isInput},
                  asSpan(steps));
}

Typed loadDescriptor(Code& code, Value handle) {
  const Declared type = typeAt(code, handle, {});
  const auto load = [&] {
    const Address address = addressOf(code, handle, {});
    const Id id = code.writer.compute(spv::Op::OpLoad, type, {address.id});
    if (address.isNonUniform) {
      code.writer.decorate(id, spv::Decoration::NonUniform);
      code.writer.require(nonUniformIndexingOf(code.declarations, type));
    }
    return id;
  };
  return {code.values.remember({wordOf(spv::Op::OpLoad) << 24, handle.bits()}, load), type};
}

bool writeMemoryAccess(Code& code, u32 at) {
  const ir::Inst& inst = code.body.insts[at];
  if (inst.op == Op::Read) {
    writeRead(code, at);
  } else if (inst.op == Op::Write) {
    writeWrite(code, inst);
  } else if (inst.op == Op::Load) {
    const Address element = elementOf(code, inst);
    code.values.define(at, {code.writer.compute(spv::Op::OpLoad, element.pointee, {element.id}), element.pointee});
  } else if (inst.op == Op::Store) {
    const Address element = elementOf(code, inst);
    code.writer.perform(spv::Op::OpStore, {element.id, code.values.exact(code.body.operand(inst, 0), element.pointee)});
  } else {
    return inst.op == Op::Handle || inst.op == Op::Declare;
  }
  return true;
}

} // namespace dxilc::spirv
