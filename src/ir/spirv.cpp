#include "ir/spirv.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace dxilc::ir {

Words wordsOf(std::string_view text) {
  Words words(text.size() / 4 + 1, Word(0));
  for (size_t i = 0; i < text.size(); ++i)
    words[i / 4].value |= u32{static_cast<u8>(text[i])} << i % 4 * 8;
  return words;
}

Declaration& Declaration::note(spv::Op opcode, const Words& operands, std::optional<std::string_view> text) {
  notes.emplace_back(Word::Note, static_cast<u32>(opcode));
  notes.insert(notes.end(), operands.begin(), operands.end());
  if (text)
    std::ranges::copy(wordsOf(*text), std::back_inserter(notes));
  return *this;
}

std::optional<size_t> Declaration::findNote(spv::Op opcode, Word first) const {
  const std::array start{Word(Word::Note, static_cast<u32>(opcode)), first};
  const auto found = std::search(notes.begin(), notes.end(), start.begin(), start.end());
  return found == notes.end() ? std::nullopt : std::optional(found - notes.begin());
}

Declared Declarations::add(Declaration declaration) {
  const auto id = static_cast<Declared>(all_.size());
  all_.push_back(std::move(declaration));
  if (isComposite(id))
    all_.back().scalars = countScalars(all_.back());
  return id;
}

Declared Declarations::intern(Declaration declaration) {
  u64 hash = u64{static_cast<u32>(declaration.op)} << 32 | static_cast<u32>(declaration.type);
  for (const std::span<const Word> words : {asSpan(declaration.words), std::span(declaration.notes)})
    for (const Word word : words)
      hash = (std::rotl(hash, 23) ^ word.value ^ u64{word.kind} << 40) * 0x9E3779B97F4A7C15;
  for (;; ++hash) {
    Declared& slot = byHash_[hash];
    if (slot == Declared::None)
      return slot = add(std::move(declaration));
    if (const Declaration& other = (*this)[slot];
        other.op == declaration.op && other.type == declaration.type && other.words == declaration.words &&
        other.notes == declaration.notes && other.stages == declaration.stages)
      return slot;
  }
}

Declared Declarations::typeOf(Type scalar, u32 lanes, bool isSigned) {
  if (scalar.scalar() == Scalar::Foreign)
    return foreign_[scalar.lanes() - 1];
  isSigned &= scalar.isInteger() && scalar != Scalar::Bool;
  Declared& known = numeric_[static_cast<u32>(scalar.scalar())][isSigned][lanes - 1];
  if (known != Declared::None)
    return known;
  if (lanes > 1)
    return known = intern({spv::Op::OpTypeVector, {}, {typeOf(scalar, 1, isSigned), lanes}});
  if (scalar == Scalar::Void || scalar == Scalar::Bool)
    return known = intern({scalar == Scalar::Void ? spv::Op::OpTypeVoid : spv::Op::OpTypeBool});
  return known = scalar.isFloat() ? intern({spv::Op::OpTypeFloat, {}, {scalar.width()}})
                                  : intern({spv::Op::OpTypeInt, {}, {scalar.width(), isSigned}});
}

Declared Declarations::array(Declared element, u32 length, u32 stride) {
  Declaration array{length == 0 ? spv::Op::OpTypeRuntimeArray : spv::Op::OpTypeArray, {}, {element}};
  if (length != 0)
    array.words.push_back(uint32(length));
  if (stride != 0)
    array.decorate({spv::Decoration::ArrayStride, stride});
  return intern(std::move(array));
}

Declared Declarations::pointer(spv::StorageClass storage, Declared pointee) {
  return intern({spv::Op::OpTypePointer, {}, {storage, pointee}});
}

Declared Declarations::constant(Declared type, u64 bits) {
  const Declaration& number = (*this)[type];
  if (number.op == spv::Op::OpTypeBool)
    return intern({bits != 0 ? spv::Op::OpConstantTrue : spv::Op::OpConstantFalse, type});
  const u32 width = number.words[0].value;
  if (number.op == spv::Op::OpTypeInt && number.words[1].value != 0)
    bits = signExtend(bits, width);
  return intern({spv::Op::OpConstant, type, width == 64 ? Words{bits, bits >> 32} : Words{bits}});
}

u32 Declarations::operandCountOf(Word word) const {
  return word.kind == Word::Scalars   ? (*this)[word.id()].scalars
         : word.kind == Word::Pointer ? word.value
                                      : word.kind == Word::Descriptor;
}

bool Declarations::isAddress(Declared type) const {
  const Declaration& pointer = (*this)[type];
  return (pointer.op == spv::Op::OpTypePointer || pointer.op == spv::Op::OpTypeForwardPointer) &&
         pointer.storage() == spv::StorageClass::PhysicalStorageBuffer;
}

bool Declarations::isComposite(Declared type) const {
  using enum spv::Op;
  const Declaration& declaration = (*this)[type];
  // Inline SPIR-V may size an array by something other than a plain constant.
  if (declaration.op == OpTypeArray)
    return declaration.words.size() == 2 && (*this)[declaration.words[1].id()].op == OpConstant;
  return declaration.op == OpTypeVector || declaration.op == OpTypeMatrix || declaration.op == OpTypeStruct;
}

u32 Declarations::partCount(Declared type) const { return countParts((*this)[type]); }

u32 Declarations::countParts(const Declaration& composite) const {
  if (composite.op == spv::Op::OpTypeStruct)
    return static_cast<u32>(composite.words.size());
  return composite.op == spv::Op::OpTypeArray ? (*this)[composite.words[1].id()].words[0].value
                                              : composite.words[1].value;
}

Declared Declarations::partOf(Declared type, u32 index) const {
  const Declaration& composite = (*this)[type];
  return composite.words[composite.op == spv::Op::OpTypeStruct ? index : 0].id();
}

u32 Declarations::countScalars(const Declaration& composite) const {
  if (composite.op != spv::Op::OpTypeStruct)
    return countParts(composite) * (*this)[composite.words[0].id()].scalars;
  u32 count = 0;
  for (const Word member : composite.words)
    count += (*this)[member.id()].scalars;
  return count;
}

Type Declarations::valueType(Declared type) {
  const Declaration& declaration = (*this)[type];
  if (type == Declared::None || declaration.op == spv::Op::OpTypeVoid)
    return Scalar::Void;
  if (declaration.op == spv::Op::OpTypeBool)
    return Scalar::Bool;
  const u32 width = declaration.words.empty() ? 0 : declaration.words[0].value;
  if (declaration.op == spv::Op::OpTypeInt && width >= 16)
    return integerOfWidth(width);
  if (declaration.op == spv::Op::OpTypeFloat && declaration.words.size() == 1)
    return width == 64 ? Scalar::F64 : width == 32 ? Scalar::F32 : Scalar::F16;
  if (isComposite(type))
    return Scalar::Tuple;
  const auto position = static_cast<u32>(std::ranges::find(foreign_, type) - foreign_.begin());
  if (position == Type::maxLanes)
    throw std::length_error("too many types of pointers and of inline SPIR-V");
  if (position == foreign_.size())
    foreign_.push_back(type);
  return {Scalar::Foreign, position + 1};
}

Declared Declarations::scalarAt(Declared type, u32 position, SmallVector<u32>* path) const {
  while (isComposite(type)) {
    u32 index = 0;
    if ((*this)[type].op == spv::Op::OpTypeStruct) {
      for (; position >= (*this)[partOf(type, index)].scalars; ++index)
        position -= (*this)[partOf(type, index)].scalars;
    } else {
      const u32 stride = (*this)[partOf(type, 0)].scalars;
      index = position / stride;
      position %= stride;
    }
    if (path)
      path->push_back(index);
    type = partOf(type, index);
  }
  return type;
}

} // namespace dxilc::ir
