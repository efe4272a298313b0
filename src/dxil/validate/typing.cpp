#include "dxil/validate/checks.h"

#include <algorithm>
#include <bit>

// LLVM's own typing rules, which hold for an instruction and for a constant expression alike.

namespace dxilc::validate {
namespace {

using dxil::Opcode;

/// An instruction, or a constant expression dressed as one.
class Typing {
public:
  Typing(Context& context, const dxil::Function* function, u32 index, const dxil::Instruction& instruction,
         std::span<const ValueId> operands)
      : context_(context), module_(context.module), function_(function), index_(index), instruction_(instruction),
        operands_(operands), result_(instruction.type) {}

  void check() {
    // Half of all instructions take this shortcut.
    if (isBinary(instruction_.opcode) && operands_.size() == 2)
      checkBinary();
    else
      checkOther();
  }

private:
  template <class... Args> bool fail(fmt::format_string<Args...> pattern, Args&&... args) const {
    context_.reporter.add(Rule::BitcodeValid, {instruction_.loc, function_, index_}, pattern,
                          fmt::make_format_args(args...));
    return false;
  }
  std::string spell(TypeId type) const { return context_.spell(type); }
  std::string_view name() const { return nameOf(instruction_.opcode); }
  [[gnu::always_inline]] TypeId type(size_t position) const {
    const ValueId operand = operands_[position];
    if (kindOf(operand) == ValueKind::Constant)
      return module_.constant(operand).type;
    return function_ ? module_.typeOf(*function_, operand) : module_.typeOf(operand);
  }
  const dxil::Type& scalar(TypeId type) const { return module_[module_.scalarType(type)]; }
  /// Zero for what is not a vector.
  u64 lanes(TypeId type) const { return module_[type].kind == TypeKind::Vector ? module_[type].count : 0; }
  bool isKind(size_t position, ValueKind kind) const { return kindOf(operands_[position]) == kind; }

  [[gnu::cold]] bool failOperand(size_t position, std::string_view needed) const {
    return fail("operand {} of {} has type {}, where {} is needed", position, name(), spell(type(position)), needed);
  }
  [[gnu::cold, gnu::noinline]] bool failOperand(size_t position, TypeId needed) const {
    return failOperand(position, spell(needed));
  }
  [[gnu::cold, gnu::noinline]] bool failResult(TypeId expected) const {
    return fail("{} has type {}, but its operands give {}", name(), spell(result_), spell(expected));
  }

  [[gnu::always_inline]] bool expect(size_t position, TypeId expected) const {
    return type(position) == expected || failOperand(position, expected);
  }
  bool expectResult(TypeId expected) const { return result_ == expected || failResult(expected); }
  bool expectKind(size_t position, TypeKind kind, std::string_view what) const {
    return module_[type(position)].kind == kind || failOperand(position, what);
  }
  bool expectBlock(size_t position) const {
    return (isKind(position, ValueKind::Block) && indexOf(operands_[position]) < function_->blocks.size()) ||
           fail("operand {} of {} must be a block", position, name());
  }

  void checkOther() const;
  bool hasRightOperandCount() const;
  bool castIsPossible(TypeId from, TypeId to) const;
  void checkBinary() const;
  void checkCompare() const;
  void checkSelect() const;
  void checkCall() const;
  void checkPhi() const;
  void checkReturn() const;
  void checkSwitch() const;
  void checkAlloca() const;
  void checkAccess() const;
  void checkGep() const;
  void checkVectorOp() const;
  void checkAggregateOp() const;

  Context& context_;
  const dxil::Module& module_;
  const dxil::Function* function_;
  u32 index_;
  const dxil::Instruction& instruction_;
  std::span<const ValueId> operands_;
  TypeId result_;
};

bool Typing::hasRightOperandCount() const {
  using enum Opcode;
  const size_t count = operands_.size();
  switch (instruction_.opcode) {
  case Call: return true;
  case Ret: return count <= 1;
  case Br: return count == 1 || count == 3;
  case Switch: return count >= 2 && count % 2 == 0;
  case Phi: return count % 2 == 0;
  case GetElementPtr: return count >= 1;
  case ExtractValue: return count >= 2;
  case InsertValue: return count >= 3;
  case Unreachable:
  case Fence: return count == 0;
  case Alloca:
  case Load:
  case VaArg: return count == 1;
  case CmpXchg:
  case Select:
  case InsertElement:
  case ShuffleVector: return count == 3;
  default: return count == (isCast(instruction_.opcode) ? 1 : 2);
  }
}

void Typing::checkOther() const {
  using enum Opcode;
  if (!hasRightOperandCount()) {
    fail("{} cannot have {} operands", name(), operands_.size());
    return;
  }

  if (isCast(instruction_.opcode) && !castIsPossible(type(0), result_))
    fail("{} cannot turn {} into {}", name(), spell(type(0)), spell(result_));
  switch (instruction_.opcode) {
  case Call: return checkCall();
  case Phi: return checkPhi();
  case Select: return checkSelect();
  case Ret: return checkReturn();
  case Switch: return checkSwitch();
  case Alloca: return checkAlloca();
  case GetElementPtr: return checkGep();
  case Br: operands_.size() == 1 ? expectBlock(0) : expect(0, TypeId::I1) && expectBlock(1) && expectBlock(2); return;
  case ICmp:
  case FCmp: return checkCompare();
  case Load:
  case Store:
  case CmpXchg:
  case AtomicRmw: return checkAccess();
  case ExtractElement:
  case InsertElement:
  case ShuffleVector: return checkVectorOp();
  case ExtractValue:
  case InsertValue: return checkAggregateOp();
  default: return;
  }
}

void Typing::checkBinary() const {
  using enum Opcode;
  const Opcode opcode = instruction_.opcode;
  const bool onFloats = opcode == FAdd || opcode == FSub || opcode == FMul || opcode == FDiv || opcode == FRem;
  if (expect(0, result_) && expect(1, result_) &&
      !(onFloats ? scalar(result_).isFloatingPoint() : scalar(result_).isInteger()))
    fail("{} does not work on {}", name(), spell(result_));
}

bool Typing::castIsPossible(TypeId from, TypeId to) const {
  const dxil::Type& source = scalar(from);
  const dxil::Type& target = scalar(to);
  const bool integers = source.isInteger() && target.isInteger();
  const bool floats = source.isFloatingPoint() && target.isFloatingPoint();
  const bool pointers = source.kind == TypeKind::Pointer && target.kind == TypeKind::Pointer;
  if (instruction_.opcode == Opcode::BitCast && !pointers)
    return source.isScalar() && target.isScalar() &&
           source.bits * std::max<u64>(lanes(from), 1) == target.bits * std::max<u64>(lanes(to), 1);
  if (lanes(from) != lanes(to))
    return false;
  switch (instruction_.opcode) {
  case Opcode::Trunc: return integers && source.bits > target.bits;
  case Opcode::ZExt:
  case Opcode::SExt: return integers && source.bits < target.bits;
  case Opcode::FPTrunc: return floats && source.bits > target.bits;
  case Opcode::FPExt: return floats && source.bits < target.bits;
  case Opcode::FPToUI:
  case Opcode::FPToSI: return source.isFloatingPoint() && target.isInteger();
  case Opcode::UIToFP:
  case Opcode::SIToFP: return source.isInteger() && target.isFloatingPoint();
  case Opcode::PtrToInt: return source.kind == TypeKind::Pointer && target.isInteger();
  case Opcode::IntToPtr: return source.isInteger() && target.kind == TypeKind::Pointer;
  case Opcode::BitCast: return source.addressSpace == target.addressSpace;
  default: return pointers && source.addressSpace != target.addressSpace;
  }
}

void Typing::checkCompare() const {
  using dxil::Predicate;
  const TypeId compared = type(0);
  const dxil::Type& element = scalar(compared);
  const Predicate predicate = instruction_.predicate;
  const bool onFloats = instruction_.opcode == Opcode::FCmp;
  if (!expect(1, compared))
    return;
  if (!(onFloats ? element.isFloatingPoint() : element.isInteger() || element.kind == TypeKind::Pointer))
    fail("{} does not work on {}", name(), spell(compared));
  else if (!(onFloats ? predicate <= Predicate::True : predicate >= Predicate::Eq && predicate <= Predicate::SLe))
    fail("{} has no predicate {}", name(), static_cast<u32>(predicate));
  else if (module_.scalarType(result_) != TypeId::I1 || lanes(result_) != lanes(compared))
    fail("{} of {} cannot give {}", name(), spell(compared), spell(result_));
}

void Typing::checkSelect() const {
  const TypeId condition = type(0);
  if (module_.scalarType(condition) != TypeId::I1 || (lanes(condition) && lanes(condition) != lanes(result_)))
    fail("{} cannot choose between values of type {}", spell(condition), spell(result_));
  else if (expect(1, result_))
    expect(2, result_);
}

void Typing::checkCall() const {
  const TypeId callee = module_.typeOf(*function_, instruction_.callee());
  const dxil::Type& signature = module_[context_.pointeeOrSelf(callee)];
  if (signature.kind != TypeKind::Function) {
    fail("a value of type {} cannot be called", spell(callee));
    return;
  }
  const size_t count = signature.members.size();
  if (operands_.size() < count || (operands_.size() > count && !signature.variadic)) {
    fail("the call has {} arguments, but its function takes {}", operands_.size(), count);
    return;
  }
  for (size_t position = 0; position < count; ++position)
    expect(position, signature.members[position]);
  expectResult(signature.element);
}

void Typing::checkPhi() const {
  for (size_t position = 0; position < operands_.size(); position += 2)
    if (!expect(position, result_) || !expectBlock(position + 1))
      return;
}

void Typing::checkReturn() const {
  const TypeId declared = module_[function_->valueType].element;
  const TypeId given = operands_.empty() ? TypeId::Void : type(0);
  if (given != declared)
    fail("ret gives {} in a function that returns {}", spell(given), spell(declared));
}

void Typing::checkSwitch() const {
  if (!expectKind(0, TypeKind::Integer, "an integer") || !expectBlock(1))
    return;
  std::vector<u64> cases;
  for (size_t position = 2; position < operands_.size(); position += 2) {
    if (!expect(position, type(0)) || !expectBlock(position + 1))
      return;
    if (const std::optional<u64> value = module_.integerValue(operands_[position]))
      cases.push_back(*value);
    else
      fail("a case of a switch must be a constant");
  }
  std::ranges::sort(cases);
  if (const auto repeated = std::ranges::adjacent_find(cases); repeated != cases.end())
    fail("the switch has two cases for {}", *repeated);
}

void Typing::checkAlloca() const {
  const TypeId allocated = instruction_.sourceType();
  const dxil::Type& pointer = module_[result_];
  if (!context_.factsOf(allocated).sized)
    fail("{} has no size, so it cannot be allocated", spell(allocated));
  else if (pointer.kind != TypeKind::Pointer || pointer.element != allocated || pointer.addressSpace != 0)
    fail("an alloca of {} cannot have type {}", spell(allocated), spell(result_));
  expectKind(0, TypeKind::Integer, "an integer");
}

void Typing::checkAccess() const {
  if (!expectKind(0, TypeKind::Pointer, "a pointer"))
    return;
  const TypeId accessed = module_[type(0)].element;
  const Opcode opcode = instruction_.opcode;
  for (size_t position = 1; position < operands_.size(); ++position)
    expect(position, accessed);
  if (opcode == Opcode::Load || opcode == Opcode::AtomicRmw)
    expectResult(accessed);
  if (!context_.factsOf(accessed).sized)
    fail("{} has no size, so it cannot be accessed", spell(accessed));
  if (opcode == Opcode::Load || opcode == Opcode::Store)
    return;
  const dxil::Type& integer = module_[accessed];
  if (!integer.isInteger() || integer.bits < 8 || !std::has_single_bit(integer.bits))
    fail("{} does not work on {}", name(), spell(accessed));
  if (instruction_.ordering < dxil::Ordering::Monotonic)
    fail("{} needs an ordering that is at least monotonic", name());
  if (opcode == Opcode::CmpXchg && !std::ranges::equal(module_[result_].members, std::array{accessed, TypeId::I1}))
    fail("cmpxchg of {} cannot give {}", spell(accessed), spell(result_));
}

void Typing::checkGep() const {
  if (!expectKind(0, TypeKind::Pointer, "a pointer"))
    return;
  const dxil::Type& pointer = module_[type(0)];
  const TypeId source = instruction_.sourceType();
  if (pointer.element != source) {
    fail("getelementptr indexes into {}, but its pointer points to {}", spell(source), spell(pointer.element));
    return;
  }
  for (size_t position = 1; position < operands_.size(); ++position)
    if (!expectKind(position, TypeKind::Integer, "an integer"))
      return;
  const TypeId target = module_.indexedType(source, operands_.subspan(1));
  const dxil::Type& result = module_[result_];
  if (target == TypeId::None || !context_.factsOf(source).sized)
    fail("the indices of getelementptr do not fit {}", spell(source));
  else if (result.kind != TypeKind::Pointer || result.element != target || result.addressSpace != pointer.addressSpace)
    fail("getelementptr has type {}, but its indices lead to {} in address space {}", spell(result_), spell(target),
         pointer.addressSpace);
}

void Typing::checkVectorOp() const {
  if (!expectKind(0, TypeKind::Vector, "a vector"))
    return;
  const TypeId vector = type(0);
  const TypeId element = module_[vector].element;
  if (instruction_.opcode == Opcode::ExtractElement) {
    if (expectKind(1, TypeKind::Integer, "an integer"))
      expectResult(element);
  } else if (instruction_.opcode == Opcode::InsertElement) {
    if (expect(1, element) && expectKind(2, TypeKind::Integer, "an integer"))
      expectResult(vector);
  } else if (expect(1, vector)) {
    if (!isKind(2, ValueKind::Constant) || !lanes(type(2)) || module_.scalarType(type(2)) != TypeId::I32)
      fail("the mask of shufflevector must be a constant vector of i32");
    else if (module_.scalarType(result_) != element || lanes(result_) != lanes(type(2)))
      fail("shufflevector of {} cannot give {}", spell(vector), spell(result_));
    else if (std::ranges::any_of(module_.constant(operands_[2]).data, [&](u64 at) { return at >= 2 * lanes(vector); }))
      fail("the mask of shufflevector names a lane that its vectors do not have");
  }
}

void Typing::checkAggregateOp() const {
  const bool inserts = instruction_.opcode == Opcode::InsertValue;
  TypeId member = type(0);
  for (const ValueId index : operands_.subspan(inserts ? 2 : 1)) {
    const dxil::Type& outer = module_[member];
    const bool fits = outer.kind == TypeKind::Array ? indexOf(index) < outer.count : outer.kind == TypeKind::Struct;
    member = fits && kindOf(index) == ValueKind::Literal ? module_.memberType(member, indexOf(index)) : TypeId::None;
    if (member == TypeId::None) {
      fail("the indices of {} do not fit {}", name(), spell(type(0)));
      return;
    }
  }
  if (!inserts || expect(1, member))
    expectResult(inserts ? type(0) : member);
}

void checkConstantTyping(Context& context, const dxil::Constant& constant) {
  const dxil::Module& module = context.module;
  if (constant.kind == dxil::ConstantKind::Expression) {
    const dxil::Instruction dressed{.opcode = constant.opcode,
                                    .predicate = constant.predicate,
                                    .type = constant.type,
                                    .subject = indexOf(constant.sourceType)};
    Typing(context, nullptr, 0, dressed, constant.operands).check();
  } else if (constant.kind == dxil::ConstantKind::Aggregate) {
    const dxil::Type& type = module[constant.type];
    bool fits = constant.operands.size() == (type.isSequence() ? type.count : type.members.size());
    for (size_t index = 0; fits && index < constant.operands.size(); ++index)
      fits = module.typeOf(constant.operands[index]) == module.memberType(constant.type, index);
    if (!fits)
      context.fail(Rule::BitcodeValid, {}, "the elements of a constant do not fit its type, {}",
                   context.spell(constant.type));
  }
}

void checkLinkage(Context& context, const dxil::GlobalValue& global, bool isDefined) {
  if (!isDefined && global.linkage != dxil::Linkage::External && global.linkage != dxil::Linkage::ExternalWeak)
    context.fail(Rule::BitcodeValid, {global.loc}, "'{}' has no definition, so it must be external", global.name);
}

} // namespace

void checkTyping(Body& body) {
  const dxil::Function& function = body.function;
  for (u32 index = 0; index < function.instructions.size(); ++index) {
    const dxil::Instruction& instruction = function.instructions[index];
    Typing(body.context, &function, index, instruction, function.operands(instruction)).check();
  }
}

void checkGlobalTyping(Context& context) {
  const dxil::Module& module = context.module;
  for (u32 index = 0; index < module.constantCount(); ++index)
    checkConstantTyping(context, module.constant(makeValue(ValueKind::Constant, index)));
  for (const dxil::Variable& variable : module.variables) {
    const bool isDefined = variable.initializer != ValueId::None;
    checkLinkage(context, variable, isDefined);
    if (isDefined && module.typeOf(variable.initializer) != variable.valueType)
      context.fail(Rule::BitcodeValid, {variable.loc}, "'{}' holds {}, but its initializer has type {}", variable.name,
                   context.spell(variable.valueType), context.spell(module.typeOf(variable.initializer)));
  }
  for (const dxil::Function& function : module.functions) {
    checkLinkage(context, function, !function.isDeclaration());
    if (!function.isDeclaration() && function.name.starts_with("llvm."))
      context.fail(Rule::BitcodeValid, {function.loc}, "the intrinsic '{}' cannot have a body", function.name);
    if (module.findAttribute(function.attributes, dxil::AttributeKind::ReadNone) &&
        module.findAttribute(function.attributes, dxil::AttributeKind::ReadOnly))
      context.fail(Rule::BitcodeValid, {function.loc}, "'{}' cannot be both readnone and readonly", function.name);
  }
}

} // namespace dxilc::validate
