#include "dxil/validate/checks.h"

#include <algorithm>
#include <utility>

// What DXIL allows of LLVM's instructions.

namespace dxilc::validate {
namespace {

using dxil::Opcode;
namespace address_space = dxil::address_space;

bool followsCallThatNeverReturns(const Site& site) {
  const ops::Opcode previous = site.index ? site.body.operations[site.index - 1] : noOperation;
  return previous != noOperation && ops::info(previous).attribute == ops::Attribute::NoReturn;
}

bool isAllowedInstruction(const Site& site) {
  const Stage stage = site.context.shader.stage;
  switch (site.instruction.opcode) {
  case Opcode::Fence:
  case Opcode::PtrToInt:
  case Opcode::IntToPtr:
  case Opcode::VaArg: return false;
  case Opcode::Unreachable: return followsCallThatNeverReturns(site);
  case Opcode::ExtractElement:
  case Opcode::InsertElement:
  case Opcode::ShuffleVector:
    return site.context.atLeast(9) || stage == Stage::Library || stage == Stage::Mesh || stage == Stage::Amplification;
  default: return true;
  }
}

void noteVariableUse(const Site& site, u32 index) {
  VariableFacts& variable = site.context.variables[index];
  variable.used = true;
  if (std::exchange(variable.lastUser, &site.body.function) == &site.body.function ||
      site.module.variables[index].addressSpace != address_space::groupShared)
    return;
  Demands& demands = site.body.facts.demands;
  demands.groupShared.push_back({index, site.place()});
  if (!demands.group)
    demands.group = site.place();
}

/// Records the use of a constant, a variable or a function.
void noteGlobalUse(const Site& site, ValueId operand) {
  if (kindOf(operand) == ValueKind::Function) {
    const dxil::Function& function = site.module.function(operand);
    site.context.factsOf(operand).used = true;
    if (function.isDeclaration())
      site.fail(Rule::DeclFnIsCalled, "the function '{}' can only be called", function.name);
    return;
  }
  if (kindOf(operand) == ValueKind::Constant)
    site.context.constants[indexOf(operand)].used = true;
  const u32 index = site.context.variableBehind(operand);
  if (index == noIndex)
    return;
  noteVariableUse(site, index);
  const dxil::Variable& variable = site.module.variables[index];
  const bool isStatic = variable.linkage == dxil::Linkage::Internal && variable.addressSpace == address_space::local;
  if (kindOf(operand) == ValueKind::Variable && !isStatic && variable.addressSpace != address_space::groupShared &&
      !site.context.variables[index].resource && !(site.context.shader.isLibrary() && variable.name == "dx.ishelper"))
    site.fail(Rule::DeclNotUsedExternal, "the variable '{}' is not static, groupshared or a resource", variable.name);
}

constexpr bool isGlobalKind(ValueKind kind) { return kind >= ValueKind::Constant && kind <= ValueKind::Function; }

bool isNumber(const dxil::Module& module, ValueId value) {
  return kindOf(value) == ValueKind::Constant && (module.constant(value).kind == dxil::ConstantKind::Integer ||
                                                  module.constant(value).kind == dxil::ConstantKind::Float);
}

bool mayBeUndef(const Site& site, ValueId operand) {
  switch (site.instruction.opcode) {
  case Opcode::Phi: return true;
  case Opcode::InsertElement: return operand == site.operands[0];
  case Opcode::Store:
  case Opcode::ShuffleVector: return operand == site.operands[1];
  default: return false;
  }
}

void checkConstantOperand(const Site& site, ValueId operand) {
  const dxil::Constant& constant = site.module.constant(operand);
  const auto isUndef = [&](ValueId value) { return site.module.isUndef(value); };
  if (constant.kind == dxil::ConstantKind::Undef
          ? !mayBeUndef(site, operand)
          : constant.kind == dxil::ConstantKind::Expression && std::ranges::any_of(constant.operands, isUndef))
    site.fail(Rule::InstrNoReadingUninitialized, "this reads an uninitialized value");
}

void checkIntegerType(const Site& site, TypeId type) {
  if (type == TypeId::I8)
    site.fail(Rule::TypesI8, "i8 is only for the constant operands of DXIL operations");
  else if (site.module[type].isInteger())
    checkMemoryType(site.context, type, site.place());
}

void checkUnusualOperand(const Site& site, ValueId operand, TypeId type) {
  const Opcode opcode = site.instruction.opcode;
  if (site.module[type].isInteger())
    return checkIntegerType(site, type);
  if (site.body.operationOf(operand) == ops::Opcode::GetDimensions) {
    if (opcode == Opcode::ExtractValue)
      checkDimensionUse(site);
    else if (opcode != Opcode::Phi)
      site.fail(Rule::InstrDxilStructUser, "the result of GetDimensions can only be taken apart by extractvalue");
  }
  if (!site.context.shader.isLibrary() || opcode == Opcode::GetElementPtr || opcode == Opcode::Load ||
      opcode == Opcode::BitCast)
    return;
  const u32 variable = site.body.variableBehind(operand);
  const dxil::Resource* resource = variable == noIndex ? nullptr : site.context.variables[variable].resource;
  if (resource && kindOf(resource->symbol) == ValueKind::Variable)
    site.fail(Rule::InstrResourceUser, "the resource '{}' can only be indexed, loaded and passed to a call",
              resource->name);
}

/// Most operands are numbers of a legal type, computed or constant, and no rule is about them.
bool isOrdinary(const Site& site, ValueId operand) {
  if (kindOf(operand) == ValueKind::Instruction)
    return !site.context.factsOf(site.body.function.instruction(operand).type).unusual;
  return isNumber(site.module, operand) && !site.context.factsOf(site.module.constant(operand).type).unusual;
}

[[gnu::noinline]] void checkOperand(const Site& site, ValueId operand) {
  const ValueKind kind = kindOf(operand);
  if (kind == ValueKind::Constant)
    checkConstantOperand(site, operand);
  if (isGlobalKind(kind))
    noteGlobalUse(site, operand);
  if (const TypeId type = site.typeOf(operand); site.context.factsOf(type).unusual)
    checkUnusualOperand(site, operand, type);
}

/// Lifetime markers take an i8*.
bool isCastForLifetimeMarker(const Site& site) {
  const dxil::Type& result = site.module[site.instruction.type];
  return site.instruction.opcode == Opcode::BitCast && site.context.atLeast(6) && result.kind == TypeKind::Pointer &&
         result.element == TypeId::I8 && result.addressSpace == address_space::local;
}

void checkGroupSharedPointer(const Site& site) {
  const auto derives = [](Opcode opcode) { return opcode == Opcode::GetElementPtr || opcode == Opcode::BitCast; };
  if (derives(site.instruction.opcode)) {
    const ValueId base = site.operands[0];
    if (kindOf(base) == ValueKind::Instruction ? derives(site.body.function.instruction(base).opcode)
                                               : site.context.variableBehind(base) != noIndex)
      return;
  }
  site.fail(Rule::InstrFailToResloveTGSMPointer, "a groupshared pointer must come from one known variable");
}

void checkUnusualResult(const Site& site) {
  const dxil::Type& result = site.module[site.instruction.type];
  if (!isCastForLifetimeMarker(site))
    checkIntegerType(site, site.context.module.withoutArrays(site.context.pointeeOrSelf(site.instruction.type)));
  if (result.kind == TypeKind::Pointer && result.addressSpace == address_space::groupShared)
    checkGroupSharedPointer(site);
}

/// Only a path of constants can be judged here.
void checkGepBounds(const Site& site) {
  const Context& context = site.context;
  const std::span<const ValueId> indices = site.operands.subspan(1);
  if (!std::ranges::all_of(indices, [&](ValueId index) { return site.module.integerValue(index).has_value(); }))
    return;
  TypeId type = site.instruction.sourceType();
  const u64 size = context.sizeOf(type);
  u64 offset = 0;
  for (size_t level = 0; level < indices.size(); ++level) {
    const u64 index = signExtend(*site.module.integerValue(indices[level]),
                                 std::min(site.module[site.typeOf(indices[level])].bits, 64U));
    const TypeId outer = std::exchange(type, level == 0 ? type : site.module.memberType(type, index));
    offset += level != 0 && site.module[outer].kind == TypeKind::Struct
                  ? context.layout.fieldOffset(outer, static_cast<u32>(index))
                  : index * context.sizeOf(type);
  }
  if (offset > size || context.sizeOf(type) > size - offset)
    site.fail(Rule::InstrInBoundsAccess, "this access is out of bounds: it is at byte {} of {}, which has {}",
              static_cast<i64>(offset), context.spell(site.instruction.sourceType()), size);
}

/// The lanes of a vector are padded, as those of an array are.
bool isNarrowerThan32Bits(const Context& context, TypeId id) {
  const dxil::Type& type = context.module[id];
  return type.isScalar() ? type.bits < 32 : context.sizeOf(id) < 4;
}

void checkBitCast(const Site& site) {
  const Context& context = site.context;
  if (isCastForLifetimeMarker(site))
    return;
  TypeId from = context.pointeeOrSelf(site.operandType(0));
  TypeId to = context.pointeeOrSelf(site.instruction.type);
  if (to != site.instruction.type && context.sizeOf(from) != context.sizeOf(to))
    return site.fail(Rule::InstrPtrBitCast, "a pointer to {} cannot become a pointer to {}, which has another size",
                     context.spell(from), context.spell(to));
  from = context.module.withoutArrays(from);
  to = context.module.withoutArrays(to);
  if ((site.module[from].kind == TypeKind::Struct || site.module[to].kind == TypeKind::Struct) &&
      !context.shader.isLibrary())
    site.fail(Rule::InstrStructBitCast, "a pointer to a struct can be cast only in a library");
  else if (!context.native16Bit() && (isNarrowerThan32Bits(context, from) || isNarrowerThan32Bits(context, to)))
    site.fail(Rule::InstrMinPrecisonBitCast, "the bits of a minimum-precision value cannot be reinterpreted");
}

void checkAtomicInstruction(const Site& site) {
  const dxil::Type& pointer = site.module[site.operandType(0)];
  if (pointer.element == TypeId::I64 && !site.context.atLeast(6))
    site.fail(Rule::SmOpcodeInInvalidFunction, "64-bit atomic operations need shader model 6.6");
  if (pointer.addressSpace != address_space::groupShared && pointer.addressSpace != address_space::nodeRecord)
    site.fail(Rule::InstrAtomicOpNonGroupsharedOrRecord,
              "the destination of an atomic operation must be groupshared, in a UAV or in a node record");
  const u32 variable = site.body.variableBehind(site.operands[0]);
  if (variable != noIndex && site.module.variables[variable].isConstant)
    site.fail(Rule::InstrAtomicConst, "the destination of an atomic operation cannot be constant");
}

void checkByOpcode(const Site& site) {
  Context& context = site.context;
  const dxil::Instruction& instruction = site.instruction;
  switch (instruction.opcode) {
  case Opcode::Alloca:
    checkMemoryType(context, instruction.sourceType(), site.place());
    return warnOfMemoryHazards(context, instruction.sourceType(), site.place());
  case Opcode::Load: checkMemoryType(context, instruction.type, site.place()); return;
  case Opcode::Store: checkMemoryType(context, site.operandType(1), site.place()); return;
  case Opcode::GetElementPtr:
    if (checkMemoryType(context, site.module[instruction.type].element, site.place()))
      checkGepBounds(site);
    return;
  case Opcode::ExtractValue:
    if (!context.factsOf(site.operandType(0)).isOpResult && !site.body.definition(site.operands[0], Opcode::CmpXchg))
      site.fail(Rule::InstrExtractValue, "extractvalue works only on the result of a DXIL operation or of cmpxchg");
    return;
  case Opcode::SDiv:
  case Opcode::UDiv:
    if (site.module.integerValue(site.operands[1]) == 0U)
      site.fail(instruction.opcode == Opcode::SDiv ? Rule::InstrNoIDivByZero : Rule::InstrNoUDivByZero,
                "this divides an integer by zero");
    return;
  case Opcode::AddrSpaceCast:
    if (site.module[instruction.type].addressSpace != address_space::generic &&
        site.module[site.operandType(0)].addressSpace != address_space::generic)
      site.fail(Rule::InstrNoGenericPtrAddrSpaceCast, "addrspacecast must go to or from the generic address space");
    return;
  case Opcode::BitCast: return checkBitCast(site);
  case Opcode::CmpXchg:
  case Opcode::AtomicRmw: return checkAtomicInstruction(site);
  default: return;
  }
}

void checkCallInstruction(const Site& site) {
  const ValueId callee = site.instruction.callee();
  if (kindOf(callee) != ValueKind::Function)
    return site.fail(Rule::InstrAllowed, "DXIL has no indirect calls");
  site.context.factsOf(callee).used = true;
  for (const ValueId operand : site.operands)
    if (isGlobalKind(kindOf(operand)) && !isNumber(site.module, operand))
      noteGlobalUse(site, operand);
  if (site.body.operations[site.index] != noOperation)
    checkOpCall(OpCall(site.body, site.index));
  else if (!site.module.function(callee).isDeclaration())
    site.body.facts.callees.push_back(indexOf(callee));
}

} // namespace

void checkInstructions(Body& body) {
  for (u32 index = 0; index < body.function.instructions.size(); ++index) {
    const Site site(body, index);
    if (site.instruction.opcode == Opcode::Call) {
      checkCallInstruction(site);
    } else if (!isAllowedInstruction(site)) {
      site.fail(Rule::InstrAllowed, "the instruction {} is not allowed here", nameOf(site.instruction.opcode));
    } else {
      for (const ValueId operand : site.operands)
        if (kindOf(operand) <= ValueKind::Function && !isOrdinary(site, operand))
          checkOperand(site, operand);
      if (body.context.factsOf(site.instruction.type).unusual)
        checkUnusualResult(site);
      checkByOpcode(site);
    }
  }
}

} // namespace dxilc::validate
