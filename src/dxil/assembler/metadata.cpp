#include "dxil/assembler/parser.h"

#include <algorithm>

namespace dxilc::dxil::assembler {
namespace {

bool atNodeNumber(Tokens& in) {
  return in.at(TokenKind::Metadata) && !in.isQuoted(in.peek()) && in.nameOf(in.peek()).first.empty();
}

DebugKind parseDebugKind(Tokens& in) {
  const std::string_view name = in.at(TokenKind::Metadata) ? in.spellingOf(in.peek()).substr(1) : "";
  for (auto code = static_cast<u8>(DebugKind::Location); code <= static_cast<u8>(DebugKind::Module); ++code) {
    if (isDebugKind(code) && layoutOf(DebugKind{code}).name == name) {
      in.take();
      return DebugKind{code};
    }
  }
  in.failExpecting("a node of metadata");
}

u64 parseNamedOrNumber(Tokens& in, assembly::Words words) {
  return in.at(TokenKind::Number) ? in.takeUnsigned() : in.takeOneOf(words, "a number, or a name for one");
}

u64 parseDebugValue(Parser& parser, DebugFormat format) {
  Tokens& in = parser.in;
  switch (format) {
  case DebugFormat::Node: return indexOf(parseMetadata(parser));
  case DebugFormat::String: {
    const std::string_view text = in.takeString();
    return text.empty() ? 0 : indexOf(parser.module.stringNode(text));
  }
  case DebugFormat::Signed: return in.takeInteger(64);
  case DebugFormat::Rotated: {
    const u64 number = in.takeInteger(64);
    return static_cast<i64>(number) < 0 ? ~(number << 1) : number << 1;
  }
  case DebugFormat::Flags: {
    u64 flags = 0;
    do
      flags |= parseNamedOrNumber(in, assembly::debugFlags);
    while (in.accept("|"));
    return flags;
  }
  default: return parseNamedOrNumber(in, assembly::constantsOf(format));
  }
}

u64 defaultOf(DebugKind kind, const DebugField& field) {
  if (field.format == DebugFormat::Tag && (kind == DebugKind::BasicType || kind == DebugKind::TemplateValue))
    return kind == DebugKind::BasicType ? assembly::baseTypeTag : assembly::templateValueTag;
  return field.name == "isDefinition";
}

/// The values of a debug node's fields, in the order of its record in bitcode.
std::vector<u64> parseDebugFields(Parser& parser, DebugKind kind) {
  Tokens& in = parser.in;
  const DebugLayout& layout = layoutOf(kind);
  std::vector<u64> record;
  for (const DebugField& field : layout.fields) {
    record.resize(std::max<size_t>(record.size(), field.position + 1));
    record[field.position] = defaultOf(kind, field);
  }
  in.takeList(")", [&] {
    if (kind == DebugKind::Expression)
      return record.push_back(parseNamedOrNumber(in, assembly::expressionOps));
    if (kind == DebugKind::Generic && in.accept("operands:")) {
      in.expect("{");
      return in.takeList("}", [&] { record.push_back(indexOf(parseMetadata(parser))); });
    }
    const Token& label = in.take(TokenKind::Label, "the name of a field");
    const std::string_view name = in.textOf(label);
    const auto field = std::ranges::find(layout.fields, name, &DebugField::name);
    if (field == layout.fields.end())
      in.fail(label, "{} has no field {}", layout.name, in.show(label));
    record[field->position] = parseDebugValue(parser, field->format);
  });
  return record;
}

} // namespace

void parseNodeDefinition(Parser& parser, MetadataId id) {
  const Nested nested(parser);
  Tokens& in = parser.in;
  const Token& start = in.peek();
  Metadata node{.kind = MetadataKind::Tuple, .distinct = in.accept("distinct")};
  std::vector<MetadataId> operands;
  std::vector<u64> numbers;
  if (in.accept("!")) {
    in.expect("{");
    in.takeList("}", [&] { operands.push_back(parseMetadata(parser)); });
  } else {
    node.kind = MetadataKind::Debug;
    node.debugKind = parseDebugKind(in);
    in.expect("(");
    for (const u64 value : parseDebugFields(parser, node.debugKind)) {
      if (layoutOf(node.debugKind).isReference(operands.size() + numbers.size()))
        operands.push_back(MetadataId{static_cast<u32>(value)});
      else
        numbers.push_back(value);
    }
    if (node.debugKind == DebugKind::Location && operands.front() == MetadataId::Null)
      in.fail(start, "a DILocation needs a scope");
  }
  node.operands = operands;
  node.numbers = numbers;
  parser.module.replaceMetadata(id, node);
}

MetadataId parseNode(Parser& parser) {
  if (atNodeNumber(parser.in))
    return parser.lookUp(parser.nodes, parser.in.take());
  const MetadataId id = parser.module.addMetadata({});
  parseNodeDefinition(parser, id);
  return id;
}

MetadataId parseMetadata(Parser& parser) {
  Tokens& in = parser.in;
  if (in.accept("null"))
    return MetadataId::Null;
  if (!atMetadata(in))
    return parser.module.valueNode(parseTypedConstant(parser));
  return in.isQuoted(in.peek()) ? parser.module.stringNode(in.textOf(in.take())) : parseNode(parser);
}

bool atMetadata(const Tokens& in) { return in.at(TokenKind::Metadata) || in.at("!") || in.at("distinct"); }

} // namespace dxilc::dxil::assembler
