#include "base/small_vector.h"
#include "dxil/validate/checks.h"

#include <algorithm>

// Matches each call of a dx.op function with its row in the table of operations.

namespace dxilc::validate {
namespace {

/// Void for a type that is not one of DXIL's scalars.
ops::Type scalarOf(TypeId type) {
  switch (type) {
  case TypeId::I1: return ops::Type::I1;
  case TypeId::I8: return ops::Type::I8;
  case TypeId::I16: return ops::Type::I16;
  case TypeId::I32: return ops::Type::I32;
  case TypeId::I64: return ops::Type::I64;
  case TypeId::Half: return ops::Type::F16;
  case TypeId::Float: return ops::Type::F32;
  case TypeId::Double: return ops::Type::F64;
  default: return ops::Type::Void;
  }
}

/// Compares the type of one declaration with the prototype of one operation.
class PrototypeMatch {
public:
  PrototypeMatch(const Context& context, const dxil::Function& declaration, const ops::OpInfo& info)
      : context_(context), module_(context.module), signature_(module_[declaration.valueType]), info_(info),
        overloadType_(findOverloadType()), overload_(describe(overloadType_)) {}

  const ops::Overload& overload() const { return overload_; }

  bool matches() const {
    return !signature_.variadic && signature_.members.size() == info_.parameters.size() + 1 &&
           signature_.members[0] == TypeId::I32 && matches(info_.result, signature_.element) &&
           std::equal(info_.parameters.begin(), info_.parameters.end(), signature_.members.begin() + 1,
                      [&](const ops::Parameter& parameter, TypeId type) { return matches(parameter.type, type); });
  }

  std::string declarationName(ops::Opcode op) const {
    if (!info_.hasOpenTypes)
      return ops::declarationName(op, overload_);
    SmallVector<ops::Overload, 4> openTypes;
    forEachOpenType([&](ops::Type expected, TypeId type) {
      openTypes.push_back(describe(expected == ops::Type::Shared ? module_[type].element : type));
    });
    return ops::openDeclarationName(op, asSpan(openTypes));
  }

  /// The overload, or an open type, that the operation does not work on.
  std::optional<TypeId> unfitType() const {
    std::optional<TypeId> unfit;
    if (!info_.overloads.has(overload_))
      unfit = overloadType_;
    forEachOpenType([&](ops::Type expected, TypeId type) {
      if (!fitsOpenType(expected, type))
        unfit = type;
    });
    return unfit;
  }

private:
  template <class Visit> void forEachOpenType(Visit visit) const {
    if (isOpen(info_.result))
      visit(info_.result, signature_.element);
    for (size_t position = 0; position < info_.parameters.size(); ++position)
      if (isOpen(info_.parameters[position].type) && position + 1 < signature_.members.size())
        visit(info_.parameters[position].type, signature_.members[position + 1]);
  }

  bool fitsOpenType(ops::Type expected, TypeId id) const {
    const dxil::Type& type = module_[id];
    const auto isNumber = [](TypeId scalar) { return scalarOf(scalar) >= ops::Type::I16; };
    switch (expected) {
    case ops::Type::Number: return isNumber(id);
    case ops::Type::Vector: return type.kind == TypeKind::Vector && isNumber(type.element);
    case ops::Type::Shared:
      return type.kind == TypeKind::Pointer && type.addressSpace == dxil::address_space::groupShared &&
             isNumber(module_.scalarType(type.element));
    default: return isMatrix(type);
    }
  }

  TypeId findOverloadType() const {
    using enum ops::Type;
    if (info_.overloads.empty())
      return TypeId::Void;
    for (size_t position = 0; position < info_.parameters.size(); ++position)
      if (info_.parameters[position].type == Overload && position + 1 < signature_.members.size())
        return signature_.members[position + 1];
    if (info_.result == NineLanes)
      return module_.scalarType(signature_.element);
    const std::span<const TypeId> fields = module_[signature_.element].members;
    const bool wrapped = info_.result == ResRet || info_.result == CBufRet || info_.result == Four;
    return wrapped && !fields.empty() ? fields[0] : signature_.element;
  }

  ops::Overload describe(TypeId id) const {
    const dxil::Type& type = module_[id];
    if (type.kind == TypeKind::Vector)
      return ops::Overload::vectorOf(scalarOf(type.element), static_cast<u32>(type.count));
    if (type.kind == TypeKind::Struct)
      return ops::Overload::object(type.name);
    if (type.kind == TypeKind::Pointer && module_[type.element].kind == TypeKind::Struct)
      return ops::Overload::pointerTo(module_[type.element].name);
    return ops::Overload::of(scalarOf(id));
  }

  bool isVectorOf(TypeId type, TypeId element, u32 lanes) const {
    const dxil::Type& vector = module_[type];
    return vector.kind == TypeKind::Vector && vector.element == element && vector.count == lanes;
  }

  bool isPerLane(TypeId type, TypeId element) const {
    return overload_.kind == ops::Overload::Vector ? isVectorOf(type, element, overload_.lanes) : type == element;
  }

  bool matchesStruct(ops::Type expected, const dxil::Type& type) const {
    if (expected == ops::Type::ResRet && overload_.kind == ops::Overload::Vector)
      return type.name == ops::vectorResRetName(overload_) &&
             std::ranges::equal(type.members, std::array{overloadType_, TypeId::I32});
    const ops::StructShape shape = ops::structShape(expected, overload_.scalar, context_.native16Bit());
    return type.name == shape.name &&
           (isHandle(expected) || std::ranges::equal(type.members, shape.fields(), {}, scalarOf));
  }

  bool matches(ops::Type expected, TypeId type) const {
    switch (expected) {
    case ops::Type::Void: return type == TypeId::Void;
    case ops::Type::F32Pointer:
      return module_[type].kind == TypeKind::Pointer && module_[type].element == TypeId::Float;
    case ops::Type::Overload: return type == overloadType_;
    case ops::Type::I1PerLane: return isPerLane(type, TypeId::I1);
    case ops::Type::I32PerLane: return isPerLane(type, TypeId::I32);
    case ops::Type::Element: return type == module_.scalarType(overloadType_);
    case ops::Type::NineLanes: return isVectorOf(type, overloadType_, 9);
    case ops::Type::I32x2: return isVectorOf(type, TypeId::I32, 2);
    default:
      return isScalar(expected) ? scalarOf(type) == expected
                                : isOpen(expected) || matchesStruct(expected, module_[type]);
    }
  }

  const Context& context_;
  const dxil::Module& module_;
  const dxil::Type& signature_;
  const ops::OpInfo& info_;
  TypeId overloadType_;
  ops::Overload overload_;
};

void warnOfWrongAttributes(const Site& site, const dxil::Function& declaration, const ops::OpInfo& info) {
  using dxil::AttributeKind;
  const auto has = [&](AttributeKind kind) {
    return site.module.findAttribute(declaration.attributes, kind) != nullptr;
  };
  if (has(AttributeKind::ReadNone) != (info.attribute == ops::Attribute::ReadNone) ||
      has(AttributeKind::ReadOnly) != (info.attribute == ops::Attribute::ReadOnly) ||
      has(AttributeKind::NoDuplicate) != (info.attribute == ops::Attribute::NoDuplicate) ||
      !has(AttributeKind::NoUnwind))
    site.context.fail(Rule::HazardAttributes, {}, "'{}' is not declared with the attributes that {} has in DXIL",
                      declaration.name, info.name);
}

bool matchDeclaration(const Site& site, ops::Opcode op) {
  const ops::OpInfo& info = ops::info(op);
  const dxil::Function& declaration = site.module.function(site.instruction.callee());
  const PrototypeMatch match(site.context, declaration, info);
  if (const std::optional<TypeId> unfit = match.unfitType()) {
    site.fail(Rule::InstrOload, "{} does not work on {}", info.name, site.context.spell(*unfit));
    return false;
  }
  const std::string name = match.declarationName(op);
  if (!match.matches()) {
    site.fail(Rule::InstrCallOload, "{} needs the prototype of '{}', but '{}' has type {}", info.name, name,
              declaration.name, site.context.spell(declaration.valueType));
    return false;
  }
  if (name != declaration.name) {
    site.fail(Rule::InstrIllegalDXILOpFunction, "{} must call '{}', not '{}'", info.name, name, declaration.name);
    return false;
  }
  if (site.context.wantsHazards())
    warnOfWrongAttributes(site, declaration, info);
  FunctionFacts& facts = site.context.factsOf(site.instruction.callee());
  facts.family = info.family;
  facts.overload = match.overload();
  return true;
}

/// The slow path, which a valid module takes once for each declaration.
[[gnu::noinline]] ops::Opcode identifyFirstCall(const Site& site) {
  const std::optional<u64> number = site.module.integerValue(site.operands[0]);
  const std::optional<ops::Opcode> op = number ? ops::opcodeFrom(*number) : std::nullopt;
  if (!number)
    site.fail(Rule::InstrOpConst, "the opcode of a DXIL operation must be a constant");
  else if (!op)
    site.fail(Rule::InstrIllegalDXILOpCode, "no DXIL operation up to shader model 6.10 has the opcode {}", *number);
  return op && matchDeclaration(site, *op) ? *op : noOperation;
}

} // namespace

void identifyOperations(Body& body) {
  const dxil::Module& module = body.context.module;
  for (u32 index = 0; index < body.operations.size(); ++index) {
    const dxil::Instruction& call = body.function.instructions[index];
    if (call.opcode != dxil::Opcode::Call || call.operandCount == 0 || kindOf(call.callee()) != ValueKind::Function)
      continue;
    const FunctionFacts& declaration = body.context.factsOf(call.callee());
    const std::optional<ops::Opcode> op =
        ops::opcodeFrom(module.integerValue(body.function.operands(call)[0]).value_or(noIndex));
    if (op && declaration.family == ops::info(*op).family && ops::info(*op).overloads.has(declaration.overload))
      body.operations[index] = *op;
    else if (const dxil::Function& callee = module.function(call.callee()); callee.isDxilOp && callee.isDeclaration())
      body.operations[index] = identifyFirstCall(Site(body, index));
  }
}

} // namespace dxilc::validate
