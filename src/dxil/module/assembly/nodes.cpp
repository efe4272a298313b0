#include "dxil/module/assembly/writer.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/printer.h"

#include <algorithm>

namespace dxilc::dxil {
namespace assembly {
namespace {

struct DwarfName {
  u64 value;
  std::string_view name;
};

constexpr u64 baseTypeTag = 0x24, templateValueTag = 0x30, argumentTag = 0x101;

// The DWARF constants that HLSL compilers write. Any other is printed as a number, which LLVM also reads.
// clang-format off
constexpr DwarfName dwarfTags[] = {
    {0x01, "array_type"}, {0x02, "class_type"}, {0x04, "enumeration_type"}, {0x08, "imported_declaration"},
    {0x0d, "member"}, {0x0f, "pointer_type"}, {0x10, "reference_type"}, {0x13, "structure_type"},
    {0x15, "subroutine_type"}, {0x16, "typedef"}, {0x17, "union_type"}, {0x1c, "inheritance"}, {baseTypeTag, "base_type"},
    {0x26, "const_type"}, {0x2a, "friend"}, {0x35, "volatile_type"}, {0x37, "restrict_type"}, {0x3a, "imported_module"},
    {0x3b, "unspecified_type"}, {0x42, "rvalue_reference_type"}, {0x100, "auto_variable"}, {argumentTag, "arg_variable"},
    {0x4106, "GNU_template_template_param"}, {0x4107, "GNU_template_parameter_pack"}};
constexpr DwarfName dwarfEncodings[] = {
    {1, "address"}, {2, "boolean"}, {4, "float"}, {5, "signed"}, {6, "signed_char"}, {7, "unsigned"},
    {8, "unsigned_char"}};
constexpr DwarfName dwarfLanguages[] = {{4, "C_plus_plus"}, {12, "C99"}};
constexpr DwarfName dwarfVirtualities[] = {{1, "virtual"}, {2, "pure_virtual"}};

constexpr std::string_view accessFlagNames[] = {"", "Private", "Protected", "Public"};
/// From bit 2 on.
constexpr std::string_view debugFlagNames[] = {
    "FwdDecl", "AppleBlock", "BlockByrefStruct", "Virtual", "Artificial", "Explicit", "Prototyped", "ObjcClassComplete",
    "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference"};
// clang-format on

void writeDwarfName(Writer& writer, std::string_view prefix, std::span<const DwarfName> names, u64 value) {
  const auto found =
      std::find_if(names.begin(), names.end(), [&](const DwarfName& name) { return name.value == value; });
  if (found == names.end())
    writer.write(value);
  else
    writer.write(prefix, found->name);
}

void writeDebugFlags(Writer& writer, u64 flags) {
  const auto writeFlag = [&](u64 mask, std::string_view name) {
    if (!(flags & mask))
      return;
    flags &= ~mask;
    writer.write("DIFlag", name, flags != 0 ? " | " : "");
  };
  writeFlag(3, accessFlagNames[flags & 3]);
  for (size_t i = 0; i < std::size(debugFlagNames); ++i)
    writeFlag(u64{4} << i, debugFlagNames[i]);
  writer.writeIf(flags != 0, flags);
}

void writeDebugValue(Writer& writer, DebugFormat format, u64 value) {
  const MetadataId node{static_cast<u32>(value)};
  switch (format) {
  case DebugFormat::Node: return writer.write(node);
  case DebugFormat::String: return writer.write(Quoted{writer.module[node].text});
  case DebugFormat::Unsigned: return writer.write(value);
  case DebugFormat::Signed: return writer.write(static_cast<i64>(value));
  case DebugFormat::Rotated: return writer.write(static_cast<i64>(value & 1 ? ~(value >> 1) : value >> 1));
  case DebugFormat::Bool: return writer.write(value ? "true" : "false");
  case DebugFormat::Tag: return writeDwarfName(writer, "DW_TAG_", dwarfTags, value);
  case DebugFormat::Encoding: return writeDwarfName(writer, "DW_ATE_", dwarfEncodings, value);
  case DebugFormat::Language: return writeDwarfName(writer, "DW_LANG_", dwarfLanguages, value);
  case DebugFormat::Virtuality: return writeDwarfName(writer, "DW_VIRTUALITY_", dwarfVirtualities, value);
  case DebugFormat::Flags: return writeDebugFlags(writer, value);
  }
}

bool isPrinted(const Metadata& node, const DebugField& field, u64 value) {
  if (field.required)
    return true;
  if (field.format == DebugFormat::Tag)
    return value != (node.debugKind == DebugKind::BasicType ? baseTypeTag : templateValueTag);
  return value != 0 || (field.name == "arg" && debugField(node, "tag") == argumentTag);
}

void writeDebugNode(Writer& writer, const Metadata& node) {
  if (node.debugKind == DebugKind::Expression)
    return writer.write(printDebugExpression(node));
  const DebugLayout& layout = layoutOf(node.debugKind);
  writer.write("!", layout.name, "(");
  std::string_view separator;
  for (const DebugField& field : layout.fields) {
    const u64 value = debugFieldValue(node, field);
    if (!isPrinted(node, field, value))
      continue;
    writer.write(separator, field.name, ": ");
    writeDebugValue(writer, field.format, value);
    separator = ", ";
  }
  if (node.debugKind == DebugKind::Generic && node.operands.size() > 1) {
    writer.write(", operands: {");
    writer.writeList(node.operands.subspan(1), [&](MetadataId operand) { writer.write(operand); });
    writer.write("}");
  }
  writer.write(")");
}

} // namespace

void writeNodeDefinition(Writer& writer, const ModuleSlots::Node& slot) {
  if (slot.id == MetadataId::Null) {
    const MetadataId operands[] = {slot.location.scope, slot.location.inlinedAt};
    const u64 numbers[] = {slot.location.line, slot.location.column};
    return writeDebugNode(writer, {.debugKind = DebugKind::Location, .operands = operands, .numbers = numbers});
  }
  const Metadata& node = writer.module[slot.id];
  writer.writeIf(node.distinct, "distinct ");
  if (node.kind == MetadataKind::Debug)
    return writeDebugNode(writer, node);
  writer.write("!{");
  writer.writeList(node.operands, [&](MetadataId operand) { writer.write(operand); });
  writer.write("}");
}

} // namespace assembly

std::string printDebugExpression(const Metadata& expression) {
  constexpr u64 dereference = 0x06, plus = 0x22, bitPiece = 0x9d;
  std::string text = "!DIExpression(";
  size_t argumentsLeft = 0;
  for (const u64& number : expression.numbers) {
    if (&number != expression.numbers.data())
      text += ", ";
    if (argumentsLeft != 0 || (number != dereference && number != plus && number != bitPiece)) {
      appendFormat(text, "{}", number);
      argumentsLeft -= argumentsLeft != 0;
    } else {
      text += number == dereference ? "DW_OP_deref" : number == plus ? "DW_OP_plus" : "DW_OP_bit_piece";
      argumentsLeft = number == dereference ? 0 : number == plus ? 1 : 2;
    }
  }
  return text + ")";
}

} // namespace dxilc::dxil
