// Random modules, written as bitcode and read back. Their types agree, but their code means nothing.

#include "dxil/module/bitcode.h"
#include "dxil/module/builder.h"
#include "dxil/module/printer.h"
#include "fuzz/random.h"

#include <gtest/gtest.h>

namespace dxilc::dxil {
namespace {

constexpr TypeId numberTypes[] = {TypeId::I1,  TypeId::I8,   TypeId::I16,   TypeId::I32,
                                  TypeId::I64, TypeId::Half, TypeId::Float, TypeId::Double};

/// Makes the parts of a module that are outside its functions.
class RandomParts {
public:
  explicit RandomParts(u32 seed) : random(seed) {}

  /// The alphabet decides which abbreviation a name gets.
  std::string_view newName() {
    static constexpr std::string_view alphabets[] = {"aZ0._", "a?@ \"\\", "a\x01\x80\xff"};
    const std::string_view alphabet = random.pick(alphabets);
    std::string name = "n" + std::to_string(nameCount_++) + "_";
    for (u32 length = random.below(random.oneIn(8) ? 80 : 6); length != 0; --length)
      name += random.pick(alphabet);
    return module.save(name);
  }

  TypeId numberType() { return random.pick(numberTypes); }

  TypeId anyType(u32 depth = 0) {
    if (depth == 3 || random.oneIn(3))
      return numberType();
    if (random.oneIn(4))
      return module.vectorType(numberType(), 1 + random.below(5));
    std::vector<TypeId> fields(1 + random.below(3));
    for (TypeId& field : fields)
      field = anyType(depth + 1);
    if (random.oneIn(2))
      return module.arrayType(fields[0], 1 + random.below(4));
    return random.oneIn(3) ? module.literalStructType(fields, random.oneIn(2)) : module.structType(newName(), fields);
  }

  ValueId constantOf(TypeId id) {
    const Type type = module[id];
    if (random.oneIn(8))
      return random.oneIn(2) ? module.undef(id) : module.zero(id);
    if (type.isScalar())
      return module.scalar(id, random.change(random.change(0)));
    std::vector<ValueId> elements;
    while (elements.size() < (type.isSequence() ? type.count : type.members.size()))
      elements.push_back(constantOf(module.memberType(id, elements.size())));
    return module.aggregate(id, elements);
  }

  void addVariable() {
    const TypeId type = anyType();
    const ValueId initializer = random.oneIn(3) ? ValueId::None : constantOf(type);
    variables.push_back(module.addVariable(newName(), type, random.below(4)));
    Variable& variable = module.variable(variables.back());
    variable.initializer = initializer;
    variable.linkage = initializer == ValueId::None || random.oneIn(2) ? Linkage::External : Linkage::Internal;
    variable.isConstant = random.oneIn(2);
    variable.unnamedAddress = random.oneIn(2);
    variable.alignment = 1U << random.below(8) >> 1;
  }

  ValueId addFunction() {
    std::vector<TypeId> parameters(random.below(4));
    for (TypeId& parameter : parameters)
      parameter = anyType(2);
    const TypeId type = module.functionType(random.oneIn(2) ? TypeId::Void : numberType(), parameters);
    return functions.emplace_back(module.addFunction(newName(), type, anyAttributes()));
  }

  AttributesId anyAttributes() {
    if (random.oneIn(2))
      return AttributesId::None;
    return random.oneIn(2) ? module.functionAttributes({AttributeKind::NoUnwind})
                           : module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadNone});
  }

  MetadataId anyTuple(u32 depth = 0) {
    if (!tuples_.empty() && (depth == 3 || random.oneIn(3)))
      return random.pick(tuples_);
    std::vector<MetadataId> operands(random.below(5));
    for (MetadataId& operand : operands) {
      switch (random.below(5)) {
      case 0: break;
      case 1: operand = module.stringNode(newName()); break;
      case 2: operand = module.valueNode(random.oneIn(3) ? random.pick(functions) : constantOf(anyType(2))); break;
      default: operand = depth < 3 ? anyTuple(depth + 1) : MetadataId::Null;
      }
    }
    return tuples_.emplace_back(random.oneIn(4) ? module.selfReferentialTuple(operands) : module.tuple(operands));
  }

  fuzz::Random random;
  Module module;
  std::vector<ValueId> variables, functions;

private:
  u32 nameCount_ = 0;
  std::vector<MetadataId> tuples_;
};

class RandomBody {
public:
  RandomBody(RandomParts& parts, ValueId function)
      : parts_(parts), random_(parts.random), module_(parts.module), code_(module_, function) {}

  void build() {
    for (u32 index = 0; index < module_[code_.function().valueType].members.size(); ++index)
      values_.push_back(makeValue(ValueKind::Argument, index));
    labels_.resize(1 + random_.below(random_.oneIn(8) ? 70 : 5));
    for (ValueId& label : labels_)
      label = code_.newLabel();
    for (const ValueId label : labels_) {
      code_.beginBlock(label);
      for (u32 count = random_.below(8); count != 0; --count)
        keep(random_.oneIn(2) ? arithmetic() : random_.oneIn(2) ? memoryAccess() : otherInstruction());
      keep(terminator());
    }
    useLaterValues();
    code_.finish();
  }

private:
  void keep(ValueId instruction) {
    if (random_.oneIn(6))
      code_.attach(instruction, AttachmentKind{1 + random_.below(module_.attachmentKindCount() - 1)},
                   parts_.anyTuple());
    if (code_.typeOf(instruction) == TypeId::Void)
      return;
    values_.push_back(instruction);
    if (random_.oneIn(4))
      code_.function().names.push_back({instruction, parts_.newName()});
  }

  ValueId valueOf(TypeId type) {
    for (u32 attempt = 0; attempt < 8 && !values_.empty(); ++attempt)
      if (const ValueId value = random_.pick(values_); code_.typeOf(value) == type)
        return value;
    return parts_.constantOf(type);
  }

  /// Bitcode gives a type to an operand that is defined after its use.
  void useLaterValues() {
    for (ValueId& operand : code_.function().operandPool)
      if (kindOf(operand) == ValueKind::Instruction && module_[code_.typeOf(operand)].isScalar() && random_.oneIn(3))
        operand = valueOf(code_.typeOf(operand));
  }

  ValueId arithmetic() {
    using enum Opcode;
    const TypeId type = parts_.numberType();
    const bool isFloat = module_[type].isFloatingPoint();
    const ValueId left = valueOf(type), right = valueOf(type);
    const u8 flags = random_.below(isFloat ? flag::fast + 1 : 2);
    switch (random_.below(5)) {
    case 0:
      return isFloat ? code_.compare(static_cast<Predicate>(random_.below(16)), left, right, flags)
                     : code_.compare(static_cast<Predicate>(32 + random_.below(10)), left, right);
    case 1: return isFloat ? code_.cast(FPToSI, left, TypeId::I16) : code_.cast(UIToFP, left, TypeId::Double);
    case 2: return code_.select(valueOf(TypeId::I1), left, right);
    default:
      const Opcode opcode = isFloat ? random_.pick(std::array{FAdd, FSub, FMul, FDiv, FRem})
                                    : random_.pick(std::array{Add, Sub, Mul, UDiv, SDiv, Shl, LShr, AShr});
      return code_.binary(opcode, left, right, flags);
    }
  }

  ValueId memoryAccess() {
    const u32 alignment = 1U << random_.below(6);
    const ValueId base =
        random_.oneIn(2) ? random_.pick(parts_.variables) : code_.allocate(parts_.anyType(), alignment);
    std::vector<ValueId> path{base, module_.int32(0)};
    TypeId type = module_[code_.typeOf(base)].element;
    while (!module_[type].isScalar() && !random_.oneIn(6)) {
      const u32 index = random_.below(module_[type].isSequence() ? module_[type].count : module_[type].members.size());
      path.push_back(module_.int32(index));
      type = module_.memberType(type, index);
    }
    const ValueId pointer =
        !isLocal(base) && random_.oneIn(2) ? module_.constantGep(path) : code_.gep(path, random_.below(2));
    const ValueId value = valueOf(type), other = valueOf(type);
    if (type == TypeId::I32 || type == TypeId::I64)
      return random_.oneIn(2) ? code_.compareExchange(pointer, value, other)
                              : code_.atomicRmw(static_cast<AtomicOp>(random_.below(11)), pointer, value);
    return random_.oneIn(2) ? code_.load(pointer, alignment) : code_.store(pointer, value, alignment);
  }

  ValueId call() {
    const ValueId callee = random_.pick(parts_.functions);
    std::vector<ValueId> arguments;
    for (const TypeId parameter : module_[module_.function(callee).valueType].members)
      arguments.push_back(valueOf(parameter));
    return code_.call(callee, arguments, parts_.anyAttributes());
  }

  ValueId phi(TypeId type) {
    const u32 count = 1 + random_.below(3);
    const ValueId made = code_.phi(type, count);
    for (u32 index = 0; index < count; ++index)
      code_.setIncoming(made, index, valueOf(type), random_.pick(labels_));
    return made;
  }

  ValueId otherInstruction() {
    const TypeId type = parts_.anyType(2);
    if (module_[type].isScalar())
      return random_.oneIn(2) ? call() : phi(type);
    const ValueId whole = valueOf(type), part = valueOf(module_.memberType(type, 0)), index = valueOf(TypeId::I32);
    if (module_[type].kind != TypeKind::Vector)
      return random_.oneIn(2) ? code_.extractValue(whole, 0) : code_.insertValue(whole, part, 0);
    return random_.oneIn(2) ? code_.extractElement(whole, index) : code_.insertElement(whole, part, index);
  }

  ValueId terminator() {
    const TypeId result = module_[code_.function().valueType].element;
    const ValueId first = random_.pick(labels_), second = random_.pick(labels_);
    switch (random_.below(5)) {
    case 0: return code_.branch(first);
    case 1: return code_.branch(valueOf(TypeId::I1), first, second);
    case 2: return code_.switchOn(std::array{valueOf(TypeId::I64), first, module_.int64(random_.change(0)), second});
    case 3: return code_.unreachable();
    default: return result == TypeId::Void ? code_.ret() : code_.ret(valueOf(result));
    }
  }

  RandomParts& parts_;
  fuzz::Random& random_;
  Module& module_;
  FunctionBuilder code_;
  std::vector<ValueId> values_, labels_;
};

Module randomModule(u32 seed) {
  RandomParts parts(seed);
  for (u32 count = 1 + parts.random.below(6); count != 0; --count) {
    parts.addVariable();
    parts.addFunction();
  }
  for (const ValueId function : parts.functions)
    if (!parts.random.oneIn(3))
      RandomBody(parts, function).build();
  for (u32 count = parts.random.below(4); count != 0; --count)
    parts.module.setNamedMetadata(parts.newName(), {parts.anyTuple(), parts.anyTuple()});
  return std::move(parts.module);
}

std::string printed(const Module& module) {
  std::string text;
  printModule(text, module);
  return text;
}

TEST(Bitcode, ARandomModuleIsReadBackAsItWasWritten) {
  for (u32 seed = 1; seed <= 500; ++seed) {
    const Module module = randomModule(seed);
    const Module reread = readBitcode(writeBitcode(module));
    ASSERT_EQ(printed(reread), printed(module)) << "seed " << seed;
    ASSERT_EQ(printed(readBitcode(writeBitcode(reread))), printed(module)) << "seed " << seed;
  }
}

} // namespace
} // namespace dxilc::dxil
