#include "dxil/module/assembly/words.h"
#include "dxil/module/assembly/writer.h"
#include "dxil/module/printer.h"

namespace dxilc::dxil {
namespace assembly {
namespace {

void writeDebugConstant(Writer& writer, DebugFormat format, u64 value) {
  const std::string_view word = spellingOf(constantsOf(format), value);
  if (word.empty())
    writer.write(value);
  else
    writer.write(word);
}

void writeDebugFlags(Writer& writer, u64 flags) {
  for (const Word& word : debugFlags) {
    if ((flags & word.value) == word.value) {
      flags &= ~word.value;
      writer.write(word.text, flags != 0 ? " | " : "");
    }
  }
  writer.writeIf(flags != 0, flags);
}

void writeDebugValue(Writer& writer, DebugFormat format, u64 value) {
  const MetadataId node{static_cast<u32>(value)};
  switch (format) {
  case DebugFormat::Node: return writer.write(node);
  case DebugFormat::String: return writer.write(Quoted{writer.module[node].text});
  case DebugFormat::Signed: return writer.write(static_cast<i64>(value));
  case DebugFormat::Rotated: return writer.write(static_cast<i64>(value & 1 ? ~(value >> 1) : value >> 1));
  case DebugFormat::Flags: return writeDebugFlags(writer, value);
  default: return writeDebugConstant(writer, format, value);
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
  std::string text = "!DIExpression(";
  size_t argumentsLeft = 0;
  for (const u64& number : expression.numbers) {
    if (&number != expression.numbers.data())
      text += ", ";
    const std::string_view op = assembly::spellingOf(assembly::expressionOps, number);
    if (argumentsLeft != 0 || op.empty()) {
      appendFormat(text, "{}", number);
      argumentsLeft -= argumentsLeft != 0;
    } else {
      text += op;
      argumentsLeft = assembly::argumentCountOfExpressionOp(number);
    }
  }
  return text + ")";
}

} // namespace dxilc::dxil
