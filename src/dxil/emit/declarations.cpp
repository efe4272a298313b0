#include "dxil/emit/declarations.h"

#include "base/format.h"
#include "base/small_vector.h"
#include "dxil/module/shader.h"

namespace dxilc::emit {
namespace {

using dxil::AttributeKind;
using dxil::TypeId;
using dxil::ValueId;

static_assert(static_cast<u32>(ops::Type::F64) == static_cast<u32>(ir::Scalar::F64), "the scalars are numbered alike");

dxil::AttributesId attributesOf(dxil::Module& module, ops::Attribute attribute) {
  switch (attribute) {
  case ops::Attribute::ReadNone: return module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadNone});
  case ops::Attribute::ReadOnly: return module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadOnly});
  case ops::Attribute::NoDuplicate:
    return module.functionAttributes({AttributeKind::NoDuplicate, AttributeKind::NoUnwind});
  case ops::Attribute::NoReturn: return module.functionAttributes({AttributeKind::NoReturn, AttributeKind::NoUnwind});
  case ops::Attribute::ArgMemOnly:
    return module.functionAttributes({AttributeKind::ArgumentMemoryOnly, AttributeKind::NoUnwind});
  default: return module.functionAttributes({AttributeKind::NoUnwind});
  }
}

} // namespace

Declarations::Declarations(const ir::Module& source, dxil::Module& module)
    : source_(source), module_(module), constants_(source.constants.size()), functions_(source.functions.size()) {
  for (const ir::Function& function : source.functions)
    globalNames_.emplace(function.name, true);
}

std::string Declarations::numbered(std::string_view name) {
  std::string text;
  appendFormat(text, "{}.{}", name, nextNumber_++);
  return text;
}

TypeId Declarations::compoundTypeOf(ir::Type type) {
  if (type.scalar() == ir::Scalar::Foreign)
    return module_.structType(std::string(ops::matrixTypePrefix) + codeOf(source_.matrixTypes[type.lanes() - 1]),
                              {module_.pointerType(TypeId::I8)});
  if (type.lanes())
    return module_.vectorType(typeOf(type.scalar()), type.lanes());
  constexpr ops::Type handles[] = {ops::Type::Handle, ops::Type::NodeHandle, ops::Type::NodeRecordHandle,
                                   ops::Type::HitObject};
  return typeOf(handles[type.bits() - static_cast<u32>(ir::Scalar::Handle)]);
}

TypeId Declarations::typeOf(const ir::RecordType& record) {
  if (record.kind == ir::RecordType::Leaf)
    return typeOf(record.leaf);
  if (record.kind == ir::RecordType::Array)
    return module_.arrayType(typeOf(*record.members.front()), record.count);
  if (const auto known = records_.find(&record); known != records_.end())
    return known->second;
  SmallVector<TypeId> fields;
  for (const ir::RecordType* member : record.members)
    fields.push_back(typeOf(*member));
  return records_[&record] = namedStruct(record.name, asSpan(fields));
}

TypeId Declarations::typeOf(const ir::Object& object) {
  if (object.record)
    return typeOf(*object.record);
  return object.count == 1 ? typeOf(object.element) : module_.arrayType(typeOf(object.element), object.count);
}

TypeId Declarations::typeOf(ops::Type type, TypeId overload) {
  const auto perLane = [&](TypeId lane) {
    return module_[overload].kind == dxil::TypeKind::Vector ? module_.vectorType(lane, module_[overload].count) : lane;
  };
  switch (type) {
  case ops::Type::F32Pointer: return module_.pointerType(TypeId::Float);
  case ops::Type::Overload: return overload;
  case ops::Type::I1PerLane: return perLane(TypeId::I1);
  case ops::Type::I32PerLane: return perLane(TypeId::I32);
  case ops::Type::Element: return module_.scalarType(overload);
  case ops::Type::NineLanes: return module_.vectorType(overload, 9);
  case ops::Type::I32x2: return module_.vectorType(TypeId::I32, 2);
  default: return isStruct(type) ? structOf(type, overload) : scalarTypes[static_cast<u32>(type)];
  }
}

TypeId Declarations::structOf(ops::Type type, TypeId overload) {
  const ops::Overload described = describeOverload(overload);
  if (type == ops::Type::ResRet && described.kind == ops::Overload::Vector)
    return module_.structType(ops::vectorResRetName(described), {overload, TypeId::I32});
  const ops::StructShape shape = ops::structShape(type, described.scalar, source_.target.native16Bit);
  if (isHandle(type))
    return module_.structType(shape.name, {module_.pointerType(TypeId::I8)});
  SmallVector<TypeId> fields;
  for (const ops::Type field : shape.fields())
    fields.push_back(typeOf(field));
  return module_.structType(shape.name, asSpan(fields));
}

ops::Overload Declarations::describeOverload(TypeId overload) const {
  const dxil::Type& type = module_[overload];
  if (type.kind == dxil::TypeKind::Pointer)
    return ops::Overload::pointerTo(module_[type.element].name);
  if (type.kind == dxil::TypeKind::Struct)
    return ops::Overload::object(type.name);
  const auto scalar =
      static_cast<ops::Type>(std::ranges::find(scalarTypes, module_.scalarType(overload)) - scalarTypes);
  return type.kind == dxil::TypeKind::Vector ? ops::Overload::vectorOf(scalar, type.count) : ops::Overload::of(scalar);
}

u32 Declarations::alignmentOf(TypeId id) const {
  const dxil::Type& type = module_[id];
  if (type.isSequence())
    return alignmentOf(type.element);
  u32 alignment =
      std::max(type.bits / 8, source_.target.native16Bit && (type.bits == 16 || !type.members.empty()) ? 2U : 4U);
  for (const TypeId member : type.members)
    alignment = std::max(alignment, alignmentOf(member));
  return alignment;
}

ValueId Declarations::makeConstant(const ir::Constant& constant) {
  const TypeId type = typeOf(constant.type);
  if (constant.isUndef)
    return module_.undef(type);
  if (constant.type.width() == 0)
    return module_.zero(type);
  if (constant.type.lanes())
    return module_.scalars(type, std::vector<u64>(constant.type.lanes(), constant.bits));
  return module_.scalar(type, constant.bits);
}

ValueId Declarations::wordPair(ops::Type type, u32 first, u32 second) {
  return module_.aggregate(typeOf(type), std::array{module_.int32(first), module_.int32(second)});
}

Declarations::Operation Declarations::findOperation(ops::Opcode opcode, TypeId overload) {
  const ops::OpInfo& info = ops::info(opcode);
  const TypeId effective = info.overloads.empty() ? TypeId::Void : overload;
  ValueId& function = operations_[u64{indexOf(effective)} << 8 | static_cast<u32>(info.family)];
  if (function == ValueId::None)
    function = declareOperation(opcode, effective);
  return {function, module_.int32(numberOf(opcode)), overload, module_[module_.function(function).valueType].element};
}

ValueId Declarations::declareOperation(ops::Opcode opcode, TypeId overload) {
  const ops::OpInfo& info = ops::info(opcode);
  SmallVector<TypeId, 20> parameters{TypeId::I32};
  for (const ops::Parameter& parameter : info.parameters)
    parameters.push_back(typeOf(parameter.type, overload));
  std::string name = ops::declarationName(opcode, describeOverload(overload));
  // Pointers to one struct in two address spaces would share a name.
  if (module_[overload].kind == dxil::TypeKind::Pointer && !globalNames_.emplace(module_.save(name), true).second)
    name = numbered(name);
  return module_.addFunction(name, module_.functionType(typeOf(info.result, overload), asSpan(parameters)),
                             attributesOf(module_, info.attribute));
}

ValueId Declarations::openOperation(ops::Opcode opcode, TypeId result, std::span<const TypeId> parameters) {
  const ops::OpInfo& info = ops::info(opcode);
  const TypeId signature = module_.functionType(result, parameters);
  ValueId& function = operations_[u64{indexOf(signature)} << 8 | static_cast<u32>(info.family)];
  if (function != ValueId::None)
    return function;
  SmallVector<ops::Overload, 4> openTypes;
  const auto add = [&](ops::Type declared, TypeId type) {
    if (isOpen(declared))
      openTypes.push_back(describeOverload(declared == ops::Type::Shared ? module_[type].element : type));
  };
  add(info.result, result);
  for (size_t position = 0; position < info.parameters.size(); ++position)
    add(info.parameters[position].type, parameters[position + 1]);
  return function = module_.addFunction(ops::openDeclarationName(opcode, asSpan(openTypes)), signature,
                                        attributesOf(module_, info.attribute));
}

ValueId Declarations::function(ir::FunctionId id) {
  ValueId& known = functions_[static_cast<u32>(id)];
  if (known != ValueId::None)
    return known;
  const ir::Function& function = source_[id];
  SmallVector<TypeId> parameters;
  SmallVector<dxil::Attribute, 1> attributes;
  TypeId result = typeOf(function.returnType);
  for (const ir::Parameter& parameter : function.parameters) {
    if (parameter.passing == ir::Parameter::ResultAddress)
      attributes.push_back(
          {AttributeKind::StructReturn, dxil::Attribute::ofFirstParameter + static_cast<u32>(parameters.size())});
    const bool isObject = parameter.object != ir::ObjectId::None;
    const TypeId type = isObject ? typeOf(source_[parameter.object]) : typeOf(parameter.type);
    if (parameter.passing == ir::Parameter::ResultCopy)
      result = type;
    else
      parameters.push_back(isObject && parameter.passing != ir::Parameter::Copy ? module_.pointerType(type) : type);
  }
  known = module_.addFunction(function.name, module_.functionType(result, asSpan(parameters)));
  // A definition gets all its attributes when it is described.
  if (function.body.size() == 0 && !attributes.empty())
    module_.function(known).attributes = module_.attributes(asSpan(attributes));
  module_.function(known).loc = function.loc;
  return known;
}

ValueId Declarations::addVariable(std::string_view name, TypeId type, u32 addressSpace) {
  const bool isUsable = !name.empty() && !globalNames_.contains(name);
  const ValueId variable =
      module_.addVariable(isUsable ? name : numbered(name.empty() ? "table" : name), type, addressSpace);
  globalNames_.emplace(module_.variable(variable).name, true);
  return variable;
}

ValueId Declarations::initializerOf(const ir::Object& object, TypeId type) {
  if (object.initializer.empty())
    return module_.zero(type);
  if (object.count == 1)
    return constant(object.initializer.front());
  std::vector<u64> bits;
  bits.reserve(object.count);
  for (const ir::Value element : object.initializer)
    bits.push_back(source_.constants[element].bits);
  return module_.scalars(type, bits);
}

ValueId Declarations::variable(ir::ObjectId id) {
  variables_.resize(source_.objects.size());
  ValueId& known = variables_[static_cast<u32>(id)];
  if (known != ValueId::None)
    return known;
  const ir::Object& object = source_[id];
  const bool isShared = object.storage == ir::Storage::Groupshared;
  const TypeId type = typeOf(object);
  known = addVariable(object.name, type, isShared ? dxil::address_space::groupShared : dxil::address_space::local);
  dxil::Variable& variable = module_.variable(known);
  variable.alignment = alignmentOf(type);
  variable.loc = object.loc;
  if (!isShared || object.isPrivate) {
    variable.linkage = dxil::Linkage::Internal;
    variable.unnamedAddress = true;
    variable.isConstant = object.storage == ir::Storage::Constant;
    variable.initializer = initializerOf(object, type);
  }
  return known;
}

ValueId Declarations::breakCondition() {
  if (breakCondition_ != ValueId::None)
    return breakCondition_;
  const TypeId type = module_.arrayType(TypeId::I32, 1);
  const ValueId array = addVariable("dx.break.cond", type);
  dxil::Variable& variable = module_.variable(array);
  variable.linkage = dxil::Linkage::Internal;
  variable.isConstant = true;
  variable.initializer = module_.zero(type);
  return breakCondition_ = module_.constantGep(std::array{array, module_.int32(0), module_.int32(0)});
}

} // namespace dxilc::emit
