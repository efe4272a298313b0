#include "dxil/module/module.h"

#include "ops/ops.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace dxilc::dxil {
namespace {

class Hasher {
public:
  template <class... Values> Hasher& add(Values... values) {
    ((state_ = (std::rotl(state_, 29) ^ static_cast<u64>(values)) * 0x9E3779B97F4A7C15), ...);
    return *this;
  }
  template <class T> Hasher& addAll(std::span<const T> values) {
    for (const T value : values)
      add(value);
    return *this;
  }
  Hasher& addText(std::string_view text) { return text.empty() ? *this : add(std::hash<std::string_view>{}(text)); }
  u32 result() const { return static_cast<u32>(state_ >> 32); }

private:
  u64 state_ = 1;
};

template <class T> bool sameElements(std::span<const T> left, std::span<const T> right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end());
}

template <class T> u32 sizeOf(const std::vector<T>& elements) { return static_cast<u32>(elements.size()); }

bool isZero(const Constant& constant) {
  return constant.kind == ConstantKind::Null ||
         ((constant.kind == ConstantKind::Integer || constant.kind == ConstantKind::Float) && constant.bits == 0);
}

bool fitsDataConstant(TypeId element) {
  return element == TypeId::Float || element == TypeId::Double || (element >= TypeId::I8 && element <= TypeId::I64);
}

constexpr std::string_view builtinAttachmentKinds[] = {"dbg",
                                                       "tbaa",
                                                       "prof",
                                                       "fpmath",
                                                       "range",
                                                       "tbaa.struct",
                                                       "invariant.load",
                                                       "alias.scope",
                                                       "noalias",
                                                       "nontemporal",
                                                       "llvm.mem.parallel_loop_access",
                                                       "nonnull",
                                                       "dereferenceable",
                                                       "dereferenceable_or_null",
                                                       "dx.precise",
                                                       "dx.nonuniform",
                                                       "dx.controlflow.hints",
                                                       "llvm.loop"};

} // namespace

Module::Module() : arena_(std::make_unique<Arena>()), attributes_(1) {
  constexpr size_t typicalCount = 128;
  types_.reserve(typicalCount);
  constants_.reserve(typicalCount);
  metadata_.reserve(typicalCount);
  metadata_.emplace_back();
  for (const TypeKind kind : {TypeKind::None, TypeKind::Void, TypeKind::Label, TypeKind::Metadata})
    intern(Type{.kind = kind});
  intern(Type{.kind = TypeKind::Half, .bits = 16});
  intern(Type{.kind = TypeKind::Float, .bits = 32});
  intern(Type{.kind = TypeKind::Double, .bits = 64});
  for (const u32 bits : {1, 8, 16, 32, 64})
    integerType(bits);
  for (const std::string_view name : builtinAttachmentKinds)
    attachmentKind(name);
}

// Types

TypeId Module::intern(const Type& type) {
  Hasher hasher;
  if (type.identified)
    hasher.addText(type.name);
  else
    hasher.add(type.kind, type.bits + type.addressSpace + type.count, type.element).addAll(type.members);
  const u32 index = typeTable_.findOrAdd(hasher.result(), typeCount(), [&](u32 candidate) {
    const Type& other = types_[candidate];
    if (type.identified || other.identified)
      return type.identified == other.identified && type.name == other.name;
    return type.kind == other.kind && type.bits == other.bits && type.addressSpace == other.addressSpace &&
           type.element == other.element && type.count == other.count && type.packed == other.packed &&
           type.variadic == other.variadic && sameElements(type.members, other.members);
  });
  if (index == typeCount()) {
    Type& added = types_.emplace_back(type);
    added.members = arena_->copy(added.members);
    added.name = save(added.name);
  }
  return TypeId{index};
}

TypeId Module::integerType(u32 bits) { return intern(Type{.kind = TypeKind::Integer, .bits = bits}); }

TypeId Module::pointerType(TypeId pointee, u32 addressSpace) {
  return intern(Type{.kind = TypeKind::Pointer, .addressSpace = addressSpace, .element = pointee});
}

TypeId Module::arrayType(TypeId element, u64 count) {
  return intern(Type{.kind = TypeKind::Array, .element = element, .count = count});
}

TypeId Module::vectorType(TypeId element, u32 count) {
  return intern(Type{.kind = TypeKind::Vector, .element = element, .count = count});
}

TypeId Module::functionType(TypeId result, std::span<const TypeId> parameters, bool variadic) {
  return intern(Type{.kind = TypeKind::Function, .variadic = variadic, .element = result, .members = parameters});
}

TypeId Module::literalStructType(std::span<const TypeId> fields, bool packed) {
  return intern(Type{.kind = TypeKind::Struct, .packed = packed, .members = fields});
}

TypeId Module::structType(std::string_view name, std::span<const TypeId> fields) {
  return intern(Type{.kind = TypeKind::Struct, .identified = true, .members = fields, .name = name});
}

TypeId Module::declareStruct() {
  types_.push_back({.kind = TypeKind::Struct, .opaque = true, .identified = true});
  return TypeId{typeCount() - 1};
}

void Module::defineStruct(TypeId type, std::string_view name, std::span<const TypeId> fields, bool packed,
                          bool opaque) {
  Type& definition = types_[indexOf(type)];
  definition.name = save(name);
  definition.members = arena_->copy(fields);
  definition.packed = packed;
  definition.opaque = opaque;
  typeTable_.findOrAdd(Hasher().addText(name).result(), indexOf(type),
                       [&](u32 candidate) { return types_[candidate].identified && types_[candidate].name == name; });
}

TypeId Module::comparisonType(TypeId operands) {
  const Type& type = (*this)[operands];
  return type.kind == TypeKind::Vector ? vectorType(TypeId::I1, static_cast<u32>(type.count)) : TypeId::I1;
}

TypeId Module::withoutArrays(TypeId type) const {
  while ((*this)[type].kind == TypeKind::Array)
    type = (*this)[type].element;
  return type;
}

TypeId Module::memberType(TypeId aggregate, u64 index) const {
  const Type& type = (*this)[aggregate];
  if (type.isSequence())
    return type.element;
  return type.kind == TypeKind::Struct && index < type.members.size() ? type.members[index] : TypeId::None;
}

TypeId Module::indexedType(TypeId source, std::span<const ValueId> indices) const {
  for (size_t i = 1; i < indices.size(); ++i)
    source = memberType(source, integerValue(indices[i]).value_or(~u64{0}));
  return source;
}

// Constants

ValueId Module::intern(const Constant& constant) {
  Hasher hasher;
  hasher.add(u64{indexOf(constant.type)} << 8 | static_cast<u8>(constant.kind), constant.bits);
  hasher.addAll(constant.operands).addAll(constant.data);
  const u32 index = constantTable_.findOrAdd(hasher.result(), constantCount(), [&](u32 candidate) {
    const Constant& other = constants_[candidate];
    if (constant.kind != other.kind || constant.type != other.type || constant.bits != other.bits)
      return false;
    return constant.kind < ConstantKind::Aggregate ||
           (constant.opcode == other.opcode && constant.flags == other.flags && constant.predicate == other.predicate &&
            constant.sourceType == other.sourceType && sameElements(constant.operands, other.operands) &&
            sameElements(constant.data, other.data));
  });
  if (index == constantCount()) {
    Constant& added = constants_.emplace_back(constant);
    added.operands = arena_->copy(added.operands);
    added.data = arena_->copy(added.data);
  }
  return makeValue(ValueKind::Constant, index);
}

ValueId Module::scalar(TypeId type, u64 bits) {
  const Type& info = (*this)[type];
  const ConstantKind kind = info.isInteger() ? ConstantKind::Integer : ConstantKind::Float;
  return intern(Constant{.kind = kind, .type = type, .bits = bits & lowBits(info.bits)});
}

ValueId Module::float32(float value) { return scalar(TypeId::Float, std::bit_cast<u32>(value)); }

ValueId Module::undef(TypeId type) { return intern(Constant{.kind = ConstantKind::Undef, .type = type}); }

ValueId Module::zero(TypeId type) {
  return (*this)[type].isScalar() ? scalar(type, 0) : intern(Constant{.kind = ConstantKind::Null, .type = type});
}

ValueId Module::aggregate(TypeId type, std::span<const ValueId> elements) {
  const auto allAre = [&](auto test) {
    return std::all_of(elements.begin(), elements.end(), [&](ValueId element) {
      return kindOf(element) == ValueKind::Constant && test(constant(element));
    });
  };
  if (allAre(isZero))
    return zero(type);
  if (allAre([](const Constant& element) { return element.kind == ConstantKind::Undef; }))
    return undef(type);

  const auto isNumber = [](const Constant& element) {
    return element.kind == ConstantKind::Integer || element.kind == ConstantKind::Float;
  };
  if (!(*this)[type].isSequence() || !fitsDataConstant((*this)[type].element) || !allAre(isNumber))
    return intern(Constant{.kind = ConstantKind::Aggregate, .type = type, .operands = elements});
  std::vector<u64> bits(elements.size());
  std::transform(elements.begin(), elements.end(), bits.begin(), [&](ValueId value) { return constant(value).bits; });
  return scalars(type, bits);
}

ValueId Module::scalars(TypeId type, std::span<const u64> bits) {
  const TypeId element = (*this)[type].element;
  if (!fitsDataConstant(element)) {
    std::vector<ValueId> elements(bits.size());
    std::transform(bits.begin(), bits.end(), elements.begin(), [&](u64 value) { return scalar(element, value); });
    return aggregate(type, elements);
  }
  std::vector<u64> data(bits.begin(), bits.end());
  u64 anyBits = 0;
  for (u64& value : data) {
    value &= lowBits((*this)[element].bits);
    anyBits |= value;
  }
  return anyBits == 0 ? zero(type) : intern(Constant{.kind = ConstantKind::Data, .type = type, .data = data});
}

ValueId Module::constantCast(Opcode opcode, ValueId value, TypeId type) {
  return intern(Constant{.kind = ConstantKind::Expression, .opcode = opcode, .type = type, .operands = {&value, 1}});
}

ValueId Module::constantGep(std::span<const ValueId> operands) {
  const Type pointer = (*this)[typeOf(operands[0])];
  return intern(Constant{.kind = ConstantKind::Expression,
                         .opcode = Opcode::GetElementPtr,
                         .flags = flag::inBounds,
                         .type = pointerType(indexedType(pointer.element, operands.subspan(1)), pointer.addressSpace),
                         .operands = operands,
                         .sourceType = pointer.element});
}

// Globals

ValueId Module::addVariable(std::string_view name, TypeId valueType, u32 addressSpace) {
  Variable& added = variables.emplace_back();
  added.name = save(name);
  added.valueType = valueType;
  added.pointerType = pointerType(valueType, addressSpace);
  added.addressSpace = addressSpace;
  return makeValue(ValueKind::Variable, sizeOf(variables) - 1);
}

ValueId Module::addFunction(std::string_view name, TypeId type, AttributesId attributes) {
  Function& added = functions.emplace_back();
  added.name = save(name);
  added.valueType = type;
  added.pointerType = pointerType(type);
  added.attributes = attributes;
  added.isDxilOp = name.starts_with(ops::declarationPrefix);
  return makeValue(ValueKind::Function, static_cast<u32>(functions.size() - 1));
}

AttributesId Module::attributes(std::span<const Attribute> list) {
  if (list.empty())
    return AttributesId::None;
  Hasher hasher;
  for (const Attribute& attribute : list)
    hasher.add(attribute.kind, attribute.slot, attribute.number).addText(attribute.key).addText(attribute.text);
  const u32 index = attributeTable_.findOrAdd(
      hasher.result(), attributesCount(), [&](u32 candidate) { return sameElements(attributes_[candidate], list); });
  if (index == attributesCount()) {
    const std::span<Attribute> copy = arena_->copy(list);
    for (Attribute& attribute : copy) {
      attribute.key = save(attribute.key);
      attribute.text = save(attribute.text);
    }
    attributes_.emplace_back(copy);
  }
  return AttributesId{index};
}

AttributesId Module::functionAttributes(std::initializer_list<AttributeKind> kinds) {
  std::vector<Attribute> list;
  list.reserve(kinds.size());
  for (const AttributeKind kind : kinds)
    list.push_back({.kind = kind});
  return attributes(list);
}

std::span<const Attribute> Module::attributesAt(AttributesId list, u32 slot) const {
  const auto [first, last] =
      std::equal_range((*this)[list].begin(), (*this)[list].end(), Attribute{.slot = slot},
                       [](const Attribute& left, const Attribute& right) { return left.slot < right.slot; });
  return {first, last};
}

const Attribute* Module::findAttribute(AttributesId list, AttributeKind kind, std::string_view key) const {
  for (const Attribute& attribute : attributesAt(list, Attribute::ofFunction))
    if (attribute.kind == kind && attribute.key == key)
      return &attribute;
  return nullptr;
}

TypeId Module::typeOf(ValueId value) const {
  switch (kindOf(value)) {
  case ValueKind::Constant: return constant(value).type;
  case ValueKind::Variable: return variable(value).pointerType;
  case ValueKind::Function: return function(value).pointerType;
  case ValueKind::Block: return TypeId::Label;
  case ValueKind::Metadata: return TypeId::Metadata;
  default: return TypeId::None;
  }
}

// Metadata

MetadataId Module::intern(const Metadata& node) {
  const u32 hash = Hasher().add(node.kind, node.value).addText(node.text).addAll(node.operands).result();
  const u32 index = metadataTable_.findOrAdd(hash, metadataCount(), [&](u32 candidate) {
    const Metadata& other = metadata_[candidate];
    return node.kind == other.kind && node.value == other.value && node.text == other.text &&
           sameElements(node.operands, other.operands);
  });
  return index == metadataCount() ? addMetadata(node) : MetadataId{index};
}

MetadataId Module::stringNode(std::string_view text) {
  return intern(Metadata{.kind = MetadataKind::String, .text = text});
}

MetadataId Module::valueNode(ValueId value) {
  const Metadata node{.kind = MetadataKind::Value, .value = value};
  // The id of a local value means something else in each function.
  return isLocal(value) ? addMetadata(node) : intern(node);
}

MetadataId Module::tuple(std::span<const MetadataId> operands) {
  return intern(Metadata{.kind = MetadataKind::Tuple, .operands = operands});
}

MetadataId Module::selfReferentialTuple(std::span<const MetadataId> rest) {
  std::vector<MetadataId> operands{MetadataId{metadataCount()}};
  operands.insert(operands.end(), rest.begin(), rest.end());
  return addMetadata({.kind = MetadataKind::Tuple, .distinct = true, .operands = operands});
}

MetadataId Module::addMetadata(const Metadata& node) {
  const MetadataId id{metadataCount()};
  metadata_.push_back(node);
  replaceMetadata(id, metadata_.back());
  return id;
}

void Module::replaceMetadata(MetadataId id, const Metadata& node) {
  Metadata& stored = metadata_[indexOf(id)] = node;
  stored.text = save(stored.text);
  stored.operands = arena_->copy(stored.operands);
  stored.numbers = arena_->copy(stored.numbers);
}

const NamedMetadata* Module::findNamedMetadata(std::string_view name) const {
  for (const NamedMetadata& list : namedMetadata)
    if (list.name == name)
      return &list;
  return nullptr;
}

void Module::setNamedMetadata(std::string_view name, std::vector<MetadataId> operands) {
  std::erase_if(namedMetadata, [&](const NamedMetadata& list) { return list.name == name; });
  if (!operands.empty())
    namedMetadata.push_back({save(name), std::move(operands)});
}

AttachmentKind Module::attachmentKind(std::string_view name) {
  const u32 index = attachmentKindTable_.findOrAdd(Hasher().addText(name).result(), attachmentKindCount(),
                                                   [&](u32 candidate) { return attachmentKinds_[candidate] == name; });
  if (index == attachmentKindCount())
    attachmentKinds_.push_back(save(name));
  return AttachmentKind{index};
}

} // namespace dxilc::dxil
