#include "dxil/module/assembly/writer.h"

#include "base/from_chars.h"
#include "dxil/module/assembly/words.h"

#include <algorithm>
#include <cmath>

namespace dxilc::dxil::assembly {
namespace {

/// Unlike a conversion, it leaves a signalling NaN as it is.
u64 widenFloatBits(u32 bits) {
  const auto value = std::bit_cast<float>(bits);
  if (!std::isnan(value))
    return std::bit_cast<u64>(double{value});
  return u64{bits >> 31} << 63 | u64{0x7ff} << 52 | (bits & lowBits(23)) << 29;
}

/// In decimal where seven digits give the same double back, and otherwise in hexadecimal.
void appendDouble(std::string& out, u64 bits) {
  const auto value = std::bit_cast<double>(bits);
  char text[32];
  char* end = std::to_chars(std::begin(text), std::end(text), value, std::chars_format::scientific, 6).ptr;
  double parsed = 0;
  from_chars(text, end, parsed);
  if (std::isfinite(value) && parsed == value)
    out.append(text, end);
  else
    appendFormat(out, "0x{:X}", bits);
}

} // namespace

void Writer::put(Quoted quoted) {
  out += '"';
  for (const char c : quoted.text) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\')
      out += c;
    else
      appendFormat(out, "\\{:02X}", static_cast<u8>(c));
  }
  out += '"';
}

void Writer::put(Name name) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  const auto isPlain = [&](char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '.' || c == '_';
  };
  if (!name.text.empty() && !isDigit(name.text[0]) && std::all_of(name.text.begin(), name.text.end(), isPlain))
    put(name.text);
  else
    put(Quoted{name.text});
}

void Writer::putSlot(std::string_view sigil, std::string_view name, u32 slot) {
  if (!name.empty())
    write(sigil, Name{name});
  else if (slot != noSlot)
    write(sigil, slot);
  else
    write("<badref>");
}

void Writer::put(TypeId id) {
  const Type& type = module[id];
  switch (type.kind) {
  case TypeKind::None: return write("<no type>");
  case TypeKind::Void: return write("void");
  case TypeKind::Label: return write("label");
  case TypeKind::Metadata: return write("metadata");
  case TypeKind::Half: return write("half");
  case TypeKind::Float: return write("float");
  case TypeKind::Double: return write("double");
  case TypeKind::Integer: return write("i", type.bits);
  case TypeKind::Array: return write("[", type.count, " x ", type.element, "]");
  case TypeKind::Vector: return write("<", type.count, " x ", type.element, ">");
  case TypeKind::Pointer:
    write(type.element);
    writeIf(type.addressSpace != 0, " addrspace(", type.addressSpace, ")");
    return write("*");
  case TypeKind::Struct:
    return type.identified ? putSlot("%", type.name, slots ? (*slots)[id] : indexOf(id)) : writeStructBody(type);
  case TypeKind::Function:
    write(type.element, " (");
    writeList(type.members, [&](TypeId parameter) { put(parameter); });
    writeIf(type.variadic, type.members.empty() ? "..." : ", ...");
    return write(")");
  }
}

void Writer::writeStructBody(const Type& type) {
  if (type.opaque)
    return write("opaque");
  const std::string_view space = type.members.empty() ? "" : " ";
  write(type.packed ? "<{" : "{", space);
  writeList(type.members, [&](TypeId field) { put(field); });
  write(space, type.packed ? "}>" : "}");
}

void Writer::put(ValueId value) {
  const auto putGlobal = [&](const GlobalValue& global) {
    putSlot("@", global.name, global.name.empty() ? slots->globalSlot(value) : noSlot);
  };
  switch (kindOf(value)) {
  case ValueKind::None: return write("<null operand!>");
  case ValueKind::Constant: return putConstant(module.constant(value));
  case ValueKind::Variable: return putGlobal(module.variable(value));
  case ValueKind::Function: return putGlobal(module.function(value));
  case ValueKind::Metadata: return put(MetadataId{indexOf(value)});
  case ValueKind::Literal: return put(indexOf(value));
  default: return putSlot("%", function->nameOf(value), locals[value]);
  }
}

void Writer::put(TypedList list) {
  writeList(list.values, [&](ValueId value) {
    if (kindOf(value) == ValueKind::Literal)
      put(value);
    else
      put(Typed{value});
  });
}

void Writer::put(MetadataId id) {
  const Metadata& node = module[id];
  switch (node.kind) {
  case MetadataKind::Null: return write("null");
  case MetadataKind::String: return write("!", Quoted{node.text});
  case MetadataKind::Value: return write(Typed{node.value});
  default: return putSlot("!", {}, (*slots)[id]);
  }
}

void Writer::putScalar(TypeId type, u64 bits) {
  switch (type) {
  case TypeId::I1: return write(bits ? "true" : "false");
  case TypeId::Half: return appendFormat(out, "0xH{:04X}", bits);
  case TypeId::Float: return appendDouble(out, widenFloatBits(static_cast<u32>(bits)));
  case TypeId::Double: return appendDouble(out, bits);
  default: return write(signExtend(bits, std::min(module[type].bits, 64U)));
  }
}

void Writer::putConstant(const Constant& constant) {
  switch (constant.kind) {
  case ConstantKind::Undef: return write("undef");
  case ConstantKind::Null: return write(module[constant.type].kind == TypeKind::Pointer ? "null" : "zeroinitializer");
  case ConstantKind::Integer:
  case ConstantKind::Float: return putScalar(constant.type, constant.bits);
  case ConstantKind::Aggregate:
  case ConstantKind::Data: return putElements(constant);
  case ConstantKind::Expression: return putExpression(constant);
  }
}

void Writer::putElements(const Constant& constant) {
  const Type& type = module[constant.type];
  if (type.kind == TypeKind::Struct)
    return write(type.packed ? "<{ " : "{ ", TypedList{constant.operands}, type.packed ? " }>" : " }");
  const bool isArray = type.kind == TypeKind::Array;
  if (isArray && type.element == TypeId::I8 && constant.kind == ConstantKind::Data)
    return write("c", Quoted{std::string(constant.data.begin(), constant.data.end())});
  write(isArray ? "[" : "<", TypedList{constant.operands});
  writeList(constant.data, [&](u64 bits) {
    write(type.element, " ");
    putScalar(type.element, bits);
  });
  write(isArray ? "]" : ">");
}

void Writer::putExpression(const Constant& constant) {
  write(nameOf(constant.opcode));
  writeModifiers(constant.opcode, constant.flags, constant.predicate);
  write(" (");
  writeIf(constant.opcode == Opcode::GetElementPtr, constant.sourceType, ", ");
  write(TypedList{constant.operands});
  writeIf(isCast(constant.opcode), " to ", constant.type);
  write(")");
}

void Writer::writeModifiers(Opcode opcode, u8 flags, Predicate predicate) {
  // LLVM calls it `fast` whatever the other bits are.
  for (const Word& word : flagsOf(opcode)) {
    if (flags & (word.value == flag::fast ? flag::unsafeAlgebra : word.value)) {
      write(" ", word.text);
      flags &= ~word.value;
    }
  }
  if (opcode == Opcode::ICmp || opcode == Opcode::FCmp)
    write(" ", spellingOf(comparesIntegers(predicate) ? integerPredicates : floatPredicates, predicate));
}

void Writer::writeAttribute(const Attribute& attribute, bool inGroup) {
  if (attribute.kind == AttributeKind::Text) {
    write(Quoted{attribute.key});
    return writeIf(!attribute.text.empty(), "=", Quoted{attribute.text});
  }
  write(spellingOf(attributeKinds, attribute.kind));
  if (attribute.number == 0)
    return;
  if (inGroup)
    write("=", attribute.number);
  else if (attribute.kind == AttributeKind::Alignment)
    write(" ", attribute.number);
  else
    write("(", attribute.number, ")");
}

void Writer::writeAttributes(AttributesId list, u32 slot) {
  for (const Attribute& attribute : module.attributesAt(list, slot)) {
    write(" ");
    writeAttribute(attribute);
  }
}

} // namespace dxilc::dxil::assembly
