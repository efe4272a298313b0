#include "import/dxil/context.h"

#include "import/dxil/instructions.h"
#include "import/flow/spills.h"

#include <algorithm>

namespace dxilc::dxil_import {

using dxil::ConstantKind;

Context::Context(const Surroundings& surroundings, ir::Module& module, ir::Body& body)
    : Surroundings(surroundings), builder(module, body), memory(source, shapes, builder),
      constants(source.constantCount()), columns_(source.variables.size(), flow::none) {
  for (u32 index = 0; index < columns_.size(); ++index)
    if (routines.usesVariable(index))
      columns_[index] = declareVariable(makeValue(ValueKind::Variable, index));
  if (target().stage == Stage::Pixel && !target().shaderModel.atLeast(6, 6) && shader.shaderModel.atLeast(6, 6)) {
    wasDiscarded = builder.declare({ir::Storage::Local, Scalar::Bool});
    builder.store(wasDiscarded, builder.int32(0), builder.boolean(false));
  }
}

u32 Context::declareVariable(ValueId id) {
  if (const std::optional<u32> range = resources.rangeOf(id))
    return memory.addResource(*range);
  const dxil::Variable& variable = source.variable(id);
  ir::Object object{.storage = ir::Storage::Groupshared, .name = variable.name, .loc = variable.loc};
  if (variable.addressSpace == dxil::address_space::groupShared)
    return routines.isPayload(variable.valueType) ? memory.addRecord(variable.valueType, object)
                                                  : memory.addFlat(variable.valueType, object);
  if (variable.initializer == ValueId::None)
    fail("the variable '{}' is not defined", variable.name);
  if (source.isUndef(variable.initializer))
    return static_cast<u32>(builder.constants()[allocateLocal(variable.valueType)[0]].bits);
  object.storage = variable.isConstant ? ir::Storage::Constant : ir::Storage::Static;
  const bool isZero = kindOf(variable.initializer) == ValueKind::Constant &&
                      source.constant(variable.initializer).kind == ConstantKind::Null;
  return memory.addFlat(variable.valueType, object, isZero ? Values() : partsOfGlobal(variable.initializer));
}

std::span<Value> Context::allocate(size_t count) {
  constexpr u64 mostValues = 1U << 24;
  if (partCount_ += count; partCount_ + builder.body().size() > mostValues)
    fail("with its calls, vectors and structs expanded, the shader has more than {} values", mostValues);
  return arena.array<Value>(count);
}

/// Even a null resource or pointer is undefined.
Values Context::filled(TypeId type, bool isZero) {
  const std::span<Value> parts = allocate(shapes.of(type).parts);
  size_t next = 0;
  shapes.forEachLeaf(type, [&](TypeId leaf) {
    if (shapes.of(leaf).parts == 1) {
      parts[next++] = isZero ? builder.zero(shapes.typeOf(leaf)) : builder.undef(shapes.typeOf(leaf));
    } else {
      parts[next++] = builder.undef(Scalar::I32);
      parts[next++] = builder.undef(Scalar::I32);
    }
  });
  return parts;
}

Values Context::partsOfGlobal(ValueId value) {
  if (kindOf(value) == ValueKind::Variable && columns_[indexOf(value)] != flow::none)
    return pointerTo(columns_[indexOf(value)]);
  if (kindOf(value) != ValueKind::Constant || source.constant(value).kind == ConstantKind::Expression)
    fail("an operand is not a value that DXIL can hold");
  const dxil::Constant& constant = source.constant(value);
  if (constant.kind == ConstantKind::Undef || constant.kind == ConstantKind::Null ||
      (constant.kind == ConstantKind::Aggregate && shapes.isLeaf(constant.type)))
    return filled(constant.type, constant.kind == ConstantKind::Null);
  if (constant.kind == ConstantKind::Data) {
    const Scalar scalar = shapes.scalarOf(source[constant.type].element);
    return generate(constant.data.size(), [&](u32 i) { return builder.constant(scalar, constant.data[i]); });
  }
  if (constant.kind != ConstantKind::Aggregate)
    return single(builder.constant(shapes.scalarOf(constant.type), constant.bits));
  const std::span<Value> parts = allocate(shapes.of(constant.type).parts);
  auto next = parts.begin();
  for (const ValueId member : constant.operands)
    if (shapes.of(source.typeOf(member)).parts != 0)
      next = std::ranges::copy(partsOfGlobal(member), next).out;
  return parts;
}

Values Context::allocateLocal(TypeId type) {
  const ir::Object local{ir::Storage::Local};
  return pointerTo(routines.isPayload(type) ? memory.addRecord(type, local) : memory.addFlat(type, local));
}

Values Context::meshPayload(TypeId type) {
  if (!meshPayloads_.contains(type))
    meshPayloads_.emplace(type, memory.addRecord(type, {ir::Storage::MeshPayload}));
  return pointerTo(meshPayloads_[type]);
}

Value Context::pack(Values lanes) {
  if (lanes.empty() || lanes.size() > ir::Type::maxLanes)
    fail("a vector cannot have {} lanes", lanes.size());
  const ir::Type type(builder.typeOf(lanes[0]).scalar(), static_cast<u32>(lanes.size()));
  const std::optional<u64> bits = builder.constants().bitsOf(lanes[0]);
  const bool isSplat = bits && std::ranges::count(lanes, lanes[0]) == std::ssize(lanes);
  return isSplat ? builder.constant(type, *bits) : builder.make(Op::MakeVector, type, 0, lanes);
}

Values Context::unpack(Value vector) {
  const ir::Type type = builder.typeOf(vector);
  return generate(type.lanes(), [&](u32 lane) { return builder.make(Op::ExtractLane, type.scalar(), lane, {vector}); });
}

Frame::Frame(Context& shared, const Routine& expanded, Frame* callingFrame, std::span<const ValueId> passed)
    : context(shared), routine(expanded), caller(callingFrame), arguments(passed),
      values_(expanded.function.instructions.size()) {
  for (const ValueId argument : arguments)
    argumentParts_.push_back(caller->partsOf(argument));
}

Values Frame::partsOf(ValueId value) {
  switch (kindOf(value)) {
  case ValueKind::Instruction: {
    const auto [parts, isSpilled] = values_[indexOf(value)];
    return isSpilled ? flow::reload(context.builder, context.arena, parts) : parts;
  }
  case ValueKind::Argument: return argumentParts_[indexOf(value)];
  case ValueKind::Constant: return partsOfConstant(value);
  default: return context.partsOfGlobal(value);
  }
}

Values Frame::partsOfConstant(ValueId value) {
  Values& known = context.constants[indexOf(value)];
  if (!known.empty())
    return known;
  const dxil::Constant& constant = context.source.constant(value);
  if (constant.kind != ConstantKind::Expression)
    return known = context.partsOfGlobal(value);
  const dxil::Instruction dressed{.opcode = constant.opcode,
                                  .predicate = constant.predicate,
                                  .type = constant.type,
                                  .subject = indexOf(constant.sourceType)};
  const Values parts = translateInstruction({*this, dressed, constant.operands});
  return std::ranges::all_of(parts, &Value::isConstant) ? known = parts : parts;
}

const dxil::Type& Frame::typeIfValid(ValueId value) const {
  const dxil::Module& source = context.source;
  const bool isValid = kindOf(value) == ValueKind::Constant
                           ? source.constant(value).kind != ConstantKind::Expression
                           : isLocal(value) && indexOf(value) < (kindOf(value) == ValueKind::Argument ? arguments.size()
                                                                                                      : values_.size());
  return source[isValid ? typeOf(value) : TypeId::None];
}

Values Frame::partsAtHand(ValueId value) {
  return kindOf(value) == ValueKind::Instruction && values_[indexOf(value)].isSpilled ? Values() : partsOf(value);
}

Values Frame::knownNumbersOf(ValueId value) {
  const dxil::Type& type = typeIfValid(value);
  const bool isVector = type.kind == TypeKind::Vector;
  const TypeId lane = isVector ? type.element : type.isScalar() ? typeOf(value) : TypeId::None;
  const Values parts = lane >= TypeId::Half && lane <= TypeId::I64 ? partsAtHand(value) : Values();
  const size_t count = isVector ? std::min<u64>(type.count, ir::mostSlotsNoted) : 1;
  return parts.empty() ? context.arena.array<Value>(count) : parts;
}

std::optional<Memory::Elements> Frame::knownElementsOf(ValueId pointer) {
  const dxil::Type& type = typeIfValid(pointer);
  const Values parts = type.kind == TypeKind::Pointer ? partsAtHand(pointer) : Values();
  const std::optional<u64> column = parts.empty() ? std::nullopt : context.builder.constants().bitsOf(parts[0]);
  return column ? context.memory.localElementsAt({static_cast<u32>(*column), parts[1]}, type.element) : std::nullopt;
}

Value Frame::int32Of(ValueId value) {
  const Value index = scalarOf(value);
  ir::Builder& builder = context.builder;
  return builder.cast(builder.typeOf(index).width() > 32 ? Op::Trunc : Op::SExt, index, Scalar::I32);
}

} // namespace dxilc::dxil_import
