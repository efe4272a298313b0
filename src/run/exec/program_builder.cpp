#include "run/exec/program_builder.h"

#include "dxil/module/matrix_types.h"
#include "dxil/module/names.h"
#include "run/exec/error.h"
#include "run/exec/handlers.h"
#include "run/exec/registers.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

using dxil::ConstantKind;
using dxil::TypeId;
using dxil::TypeKind;
using dxil::ValueId;

constexpr u32 maxNesting = 64;
constexpr u64 maxMemorySize = u64{1} << 24;
/// Counts instructions, registers and fields, after calls have been expanded.
constexpr size_t maxProgramSize = size_t{1} << 24;

Scalar scalarOf(const dxil::Type& type) {
  if (type.kind == TypeKind::Pointer)
    return Scalar::I64;
  if (type.isFloatingPoint())
    return floatOfSize(type.bits / 8);
  for (const Scalar scalar : {Scalar::Bool, Scalar::I8, Scalar::I16, Scalar::I32, Scalar::I64})
    if (type.isInteger() && type.bits == widthOf(scalar))
      return scalar;
  refuse("the shader has a value of a type that DXIL does not allow");
}

void checkNesting(u32 depth) {
  if (depth > maxNesting)
    cannotRun("a type or a constant is nested more than {} deep", maxNesting);
}

} // namespace

AddressTerms::AddressTerms(const ProgramBuilder& builder, TypeId source, std::span<const ValueId> indices) {
  const dxil::Module& module = builder.module;
  TypeId type = source;
  for (size_t i = 0; i < indices.size(); ++i) {
    const std::optional<u64> known = module.integerValue(indices[i]);
    const TypeId member = i == 0 ? source : module.memberType(type, known.value_or(~0U));
    if (member == TypeId::None)
      refuse("the indices of a getelementptr do not fit its type");
    if (i != 0 && module[type].kind == TypeKind::Struct)
      constant += builder.layout.fieldOffset(type, *known);
    else if (known)
      constant +=
          signExtend(*known, widthOf(scalarOf(module[module.typeOf(indices[i])]))) * builder.layout.allocSize(member);
    else
      scaled.emplace_back(indices[i], builder.layout.allocSize(member));
    type = member;
  }
}

ProgramBuilder::ProgramBuilder(const Shader& shader, Rounding rounding)
    : module(shader.module), layout(module), rounding_(rounding) {
  program.shader = &shader;
  newRegister(Scalar::I64);
}

Program ProgramBuilder::finish() {
  for (Block& each : program.blocks)
    for (Edge& edge : each.edges)
      edge.target = blockOfLabel_[edge.target];
  for (const FloatNote& note : floatNotes_)
    for (size_t i = 0; i < std::min<size_t>(note.values.size(), 64); ++i)
      program.blocks[note.block].steps[note.step].immediate |= u64{holdsFloat_[note.values[i]]} << i;
  packRegisters(program);
  return std::move(program);
}

void ProgramBuilder::charge(size_t work) {
  work_ += work;
  if (work_ > maxProgramSize)
    cannotRun("the shader has more than {} instructions and values", maxProgramSize);
}

void ProgramBuilder::appendFields(std::vector<Field>& fields, TypeId id, u64 offset, u32 depth) {
  checkNesting(depth);
  charge(1);
  const dxil::Type& type = module[id];
  if (type.isSequence()) {
    for (u64 i = 0; i < type.count; ++i)
      appendFields(fields, type.element, offset + i * layout.allocSize(type.element), depth + 1);
  } else if (isMatrix(type)) {
    fields.push_back({Scalar::I32, static_cast<u32>(offset)});
  } else if (type.kind == TypeKind::Struct) {
    for (u32 i = 0; i < type.members.size(); ++i)
      appendFields(fields, type.members[i], offset + layout.fieldOffset(id, i), depth + 1);
  } else if (type.kind != TypeKind::Void) {
    fields.push_back({scalarOf(type), static_cast<u32>(offset)});
  }
}

const std::vector<Field>& ProgramBuilder::fieldsOf(TypeId type) {
  const auto [entry, isNew] = fields_.try_emplace(type);
  if (isNew)
    appendFields(entry->second, type, 0, 0);
  return entry->second;
}

Scalar ProgramBuilder::firstScalarOf(TypeId type) {
  const std::vector<Field>& fields = fieldsOf(type);
  return fields.empty() ? Scalar::I32 : fields[0].type;
}

Register ProgramBuilder::newRegister(Scalar type) {
  charge(1);
  holdsFloat_.push_back(isFloat(type));
  return program.registerCount++;
}

Registers ProgramBuilder::newRegisters(TypeId type) {
  const std::vector<Field>& fields = fieldsOf(type);
  const std::span<Register> registers = program.arena->array<Register>(fields.size());
  std::ranges::transform(fields, registers.begin(), [&](const Field& field) { return newRegister(field.type); });
  return registers;
}

Register ProgramBuilder::constant(u64 bits, bool undefined) {
  const auto [entry, isNew] = constants_.try_emplace({bits, undefined});
  if (isNew) {
    entry->second = newRegister(Scalar::I64);
    program.constants.push_back({entry->second, bits, undefined});
  }
  return entry->second;
}

u64 ProgramBuilder::newObject(Space space, u64 size) {
  Memory& memory = program.initialMemory[space];
  const u64 start = memory.bytes.size();
  if (start + size > maxMemorySize || program.objects.size() >= Pointer::objectOf(~u64{0}))
    cannotRun("the shader's variables take more than {} bytes", maxMemorySize);
  memory.bytes.resize(start + size);
  memory.undefined.resize(start + size, 1);
  program.objects.push_back({space, static_cast<u32>(start), static_cast<u32>(size)});
  return Pointer::to(program.objects.size() - 1);
}

u64 ProgramBuilder::variablePointer(ValueId id) {
  if (const auto found = variables_.find(id); found != variables_.end())
    return found->second;
  const dxil::Variable& variable = module.variable(id);
  const Space space = variable.addressSpace == dxil::address_space::groupShared ? Space::GroupShared
                      : variable.isConstant                                     ? Space::Constant
                                                                                : Space::Private;
  const u64 pointer = variables_[id] = newObject(space, layout.allocSize(variable.valueType));
  Object& object = program.objects.back();
  object.name = dxil::unmangledName(variable.name);
  object.scalarSize = std::max(module[module.scalarType(module.withoutArrays(variable.valueType))].bits / 8U, 1U);
  if (variable.initializer != ValueId::None)
    initialize(object, variable);
  return pointer;
}

void ProgramBuilder::initialize(Object object, const dxil::Variable& variable) {
  const std::vector<Field>& fields = fieldsOf(variable.valueType);
  Bits bits;
  appendBits(bits, variable.initializer, 0);
  Memory& memory = program.initialMemory[object.space];
  for (size_t i = 0; i < std::min(fields.size(), bits.size()); ++i) {
    const u32 size = sizeOf(fields[i].type);
    if (!bits[i] || fields[i].offset + size > object.size)
      continue;
    storeBits(&memory.bytes[object.offset + fields[i].offset], size, *bits[i]);
    storeBits(&memory.undefined[object.offset + fields[i].offset], size, 0);
  }
}

u64 ProgramBuilder::pointerConstant(ValueId value, u32 depth) {
  checkNesting(depth);
  if (kindOf(value) == dxil::ValueKind::Variable)
    return variablePointer(value);
  if (kindOf(value) == dxil::ValueKind::Constant && !module.constant(value).operands.empty()) {
    const dxil::Constant& expression = module.constant(value);
    const u64 base = pointerConstant(expression.operands[0], depth + 1);
    if (expression.opcode == dxil::Opcode::GetElementPtr)
      return Pointer::advance(base,
                              AddressTerms(*this, expression.sourceType, expression.operands.subspan(1)).constant);
    if (expression.opcode == dxil::Opcode::BitCast || expression.opcode == dxil::Opcode::AddrSpaceCast)
      return base;
  }
  cannotRun("a constant expression is not the address of a variable");
}

void ProgramBuilder::appendBits(Bits& bits, ValueId value, u32 depth) {
  checkNesting(depth);
  const size_t before = bits.size();
  if (kindOf(value) != dxil::ValueKind::Constant)
    refuse("an operand or an initial value is not a constant");
  const dxil::Constant& source = module.constant(value);
  switch (source.kind) {
  case ConstantKind::Undef: bits.insert(bits.end(), fieldsOf(source.type).size(), std::nullopt); break;
  case ConstantKind::Null: bits.insert(bits.end(), fieldsOf(source.type).size(), 0); break;
  case ConstantKind::Data: bits.insert(bits.end(), source.data.begin(), source.data.end()); break;
  case ConstantKind::Expression: cannotRun("a constant expression is not the address of a variable");
  case ConstantKind::Aggregate:
    for (const ValueId element : source.operands)
      appendBits(bits, element, depth + 1);
    break;
  default: bits.emplace_back(source.bits);
  }
  charge(1 + bits.size() - before);
}

ProgramBuilder::Bits ProgramBuilder::bitsOf(ValueId value) {
  if (kindOf(value) != dxil::ValueKind::Constant || module.constant(value).kind == ConstantKind::Expression)
    return {pointerConstant(value, 0)};
  Bits bits;
  appendBits(bits, value, 0);
  return bits;
}

Registers ProgramBuilder::save(Registers registers) {
  charge(registers.size());
  return program.arena->copy(registers);
}

Registers ProgramBuilder::globalValue(ValueId value) {
  if (const auto found = globals_.find(value); found != globals_.end())
    return found->second;
  const Bits bits = bitsOf(value);
  const std::span<Register> registers = program.arena->array<Register>(bits.size());
  std::ranges::transform(bits, registers.begin(),
                         [&](std::optional<u64> each) { return constant(each.value_or(0), !each); });
  return globals_[value] = registers;
}

Label ProgramBuilder::newLabel() {
  blockOfLabel_.push_back(0);
  return static_cast<Label>(blockOfLabel_.size() - 1);
}

void ProgramBuilder::beginBlock(Label label) {
  blockOfLabel_[static_cast<u32>(label)] = program.blocks.size();
  program.blocks.push_back({.origin = program.blocks.empty() ? 0 : block().origin});
}

void ProgramBuilder::addEdge(Label target, u64 selected, std::vector<Move> moves) {
  charge(1 + moves.size());
  block().edges.push_back({static_cast<u32>(target), selected, std::move(moves)});
}

void ProgramBuilder::beginInstruction(const dxil::Function& function, u32 instruction, std::optional<u32> call) {
  charge(1);
  block().origin = program.origins.size();
  ++block().events[Event::Instruction];
  program.origins.push_back({&function, instruction, call});
}

void ProgramBuilder::add(Handler run, Registers in, Registers out, Scalar type, Scalar operandType, u64 immediate) {
  charge(in.size());
  block().steps.push_back(
      {run, program.arena->copy(in), program.arena->copy(out), type, operandType, block().origin, immediate});
}

void ProgramBuilder::noteFloatsLater(Registers values) {
  floatNotes_.push_back({program.blocks.size() - 1, block().steps.size() - 1, save(values)});
}

Register ProgramBuilder::rounded(Register result, Scalar type) {
  if (rounding_ == Rounding::Nearest || !isFloat(type))
    return result;
  const Register moved = newRegister(type);
  add(jitter, {&result, 1}, {&moved, 1}, type, type);
  return moved;
}

} // namespace dxilc::exec
