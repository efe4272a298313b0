#include "dxil/module/builder.h"

#include <cassert>

namespace dxilc::dxil {
namespace {

constexpr u32 blockNotBegun = ~0U;

} // namespace

ValueId FunctionBuilder::newLabel() {
  blockOfLabel_.push_back(blockNotBegun);
  return makeValue(ValueKind::Block, static_cast<u32>(blockOfLabel_.size() - 1));
}

void FunctionBuilder::beginBlock(ValueId label) {
  const auto position = static_cast<u32>(function_.instructions.size());
  if (!function_.blocks.empty())
    function_.blocks.back().end = position;
  blockOfLabel_[indexOf(label)] = static_cast<u32>(function_.blocks.size());
  function_.blocks.push_back({position, position});
}

void FunctionBuilder::finish() {
  function_.blocks.back().end = static_cast<u32>(function_.instructions.size());
  for (ValueId& operand : function_.operandPool) {
    if (kindOf(operand) != ValueKind::Block)
      continue;
    assert(blockOfLabel_[indexOf(operand)] != blockNotBegun);
    operand = makeValue(ValueKind::Block, blockOfLabel_[indexOf(operand)]);
  }
}

ValueId FunctionBuilder::binary(Opcode opcode, ValueId left, ValueId right, u8 flags) {
  return add({.opcode = opcode, .flags = flags, .type = typeOf(left)}, {left, right});
}

ValueId FunctionBuilder::cast(Opcode opcode, ValueId value, TypeId type) {
  return add({.opcode = opcode, .type = type}, {value});
}

ValueId FunctionBuilder::compare(Predicate predicate, ValueId left, ValueId right, u8 flags) {
  const Opcode opcode = comparesIntegers(predicate) ? Opcode::ICmp : Opcode::FCmp;
  const TypeId type = module_.comparisonType(typeOf(left));
  return add({.opcode = opcode, .flags = flags, .predicate = predicate, .type = type}, {left, right});
}

ValueId FunctionBuilder::select(ValueId condition, ValueId ifTrue, ValueId ifFalse) {
  return add({.opcode = Opcode::Select, .type = typeOf(ifTrue)}, {condition, ifTrue, ifFalse});
}

ValueId FunctionBuilder::call(ValueId callee, Operands arguments, AttributesId attributes) {
  const TypeId result = module_[module_.function(callee).valueType].element;
  return add({.opcode = Opcode::Call, .type = result, .subject = static_cast<u32>(callee), .attributes = attributes},
             arguments);
}

ValueId FunctionBuilder::extractValue(ValueId aggregate, u32 index) {
  return add({.opcode = Opcode::ExtractValue, .type = module_.memberType(typeOf(aggregate), index)},
             {aggregate, makeValue(ValueKind::Literal, index)});
}

ValueId FunctionBuilder::insertValue(ValueId aggregate, ValueId element, u32 index) {
  return add({.opcode = Opcode::InsertValue, .type = typeOf(aggregate)},
             {aggregate, element, makeValue(ValueKind::Literal, index)});
}

ValueId FunctionBuilder::extractElement(ValueId vector, ValueId index) {
  return add({.opcode = Opcode::ExtractElement, .type = module_.scalarType(typeOf(vector))}, {vector, index});
}

ValueId FunctionBuilder::insertElement(ValueId vector, ValueId element, ValueId index) {
  return add({.opcode = Opcode::InsertElement, .type = typeOf(vector)}, {vector, element, index});
}

ValueId FunctionBuilder::shuffleVector(ValueId first, ValueId second, ValueId mask) {
  const auto lanes = static_cast<u32>(module_[typeOf(mask)].count);
  return add({.opcode = Opcode::ShuffleVector, .type = module_.vectorType(module_.scalarType(typeOf(first)), lanes)},
             {first, second, mask});
}

ValueId FunctionBuilder::phi(TypeId type, u32 count) {
  const ValueId result = add({.opcode = Opcode::Phi, .type = type}, Operands());
  (*this)[result].operandCount = 2 * count;
  function_.operandPool.resize(function_.operandPool.size() + 2 * count);
  return result;
}

void FunctionBuilder::setIncoming(ValueId phi, u32 index, ValueId value, ValueId label) {
  const std::span<ValueId> operands = function_.operands((*this)[phi]);
  operands[2 * index] = value;
  operands[2 * index + 1] = label;
}

ValueId FunctionBuilder::allocate(TypeId type, u32 alignment) {
  return add({.opcode = Opcode::Alloca,
              .alignmentCode = alignmentCodeOf(alignment),
              .type = module_.pointerType(type),
              .subject = indexOf(type)},
             {module_.int32(1)});
}

ValueId FunctionBuilder::gep(Operands operands, u8 flags) {
  const Type pointer = module_[typeOf(operands[0])];
  const TypeId pointee = module_.indexedType(pointer.element, operands.subspan(1));
  return add({.opcode = Opcode::GetElementPtr,
              .flags = flags,
              .type = module_.pointerType(pointee, pointer.addressSpace),
              .subject = indexOf(pointer.element)},
             operands);
}

ValueId FunctionBuilder::load(ValueId pointer, u32 alignment) {
  const TypeId type = module_[typeOf(pointer)].element;
  return add({.opcode = Opcode::Load, .alignmentCode = alignmentCodeOf(alignment), .type = type}, {pointer});
}

ValueId FunctionBuilder::store(ValueId pointer, ValueId value, u32 alignment) {
  return add({.opcode = Opcode::Store, .alignmentCode = alignmentCodeOf(alignment)}, {pointer, value});
}

ValueId FunctionBuilder::atomicRmw(AtomicOp op, ValueId pointer, ValueId value) {
  return add({.opcode = Opcode::AtomicRmw,
              .atomicOp = op,
              .ordering = Ordering::SequentiallyConsistent,
              .type = typeOf(value)},
             {pointer, value});
}

ValueId FunctionBuilder::compareExchange(ValueId pointer, ValueId expected, ValueId replacement) {
  const TypeId fields[] = {typeOf(expected), TypeId::I1};
  return add({.opcode = Opcode::CmpXchg,
              .ordering = Ordering::SequentiallyConsistent,
              .failureOrdering = Ordering::SequentiallyConsistent,
              .type = module_.literalStructType(fields)},
             {pointer, expected, replacement});
}

} // namespace dxilc::dxil
