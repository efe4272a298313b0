#include "dxil/assembler/parser.h"

#include <charconv>

namespace dxilc::dxil::assembler {
namespace {

constexpr u64 maxAlignment = 1 << 29, maxCallingConvention = 1023;
constexpr size_t maxAttributes = 1024;

/// The number of an attribute is written `align 4` or `dereferenceable(4)`, and in a group `align=4`.
u64 parseAttributeNumber(Tokens& in, AttributeKind kind) {
  using enum AttributeKind;
  if (kind != Alignment && kind != StackAlignment && kind != Dereferenceable && kind != DereferenceableOrNull)
    return 0;
  const bool hasParentheses = !in.accept("=") && in.accept("(");
  const u64 number = kind == Alignment || kind == StackAlignment ? parseAlignment(in) : in.takeUnsigned();
  if (hasParentheses)
    in.expect(")");
  return number;
}

std::optional<Attribute> acceptAttribute(Tokens& in, u32 slot) {
  if (in.at(TokenKind::String)) {
    const Token& start = in.peek();
    Attribute attribute{.slot = slot, .key = in.takeString()};
    if (in.accept("="))
      attribute.text = in.takeString();
    if (attribute.key.find('\0') != std::string_view::npos || attribute.text.find('\0') != std::string_view::npos)
      in.fail(start, "an attribute cannot hold a zero byte");
    return attribute;
  }
  // After a function's parameters, this is the function's own alignment.
  if (slot == Attribute::ofFunction && in.at("align") && !in.at("=", 1))
    return std::nullopt;
  const std::optional<u64> code = in.acceptOneOf(assembly::attributeKinds);
  if (!code)
    return std::nullopt;
  const auto kind = static_cast<AttributeKind>(*code);
  return Attribute{kind, slot, parseAttributeNumber(in, kind)};
}

} // namespace

void parseAttributes(Parser& parser, u32 slot, std::vector<Attribute>& list) {
  Tokens& in = parser.in;
  while (list.size() <= maxAttributes) {
    if (slot == Attribute::ofFunction && in.at(TokenKind::Group)) {
      const std::vector<Attribute>& group = parser.lookUp(parser.attributeGroups, in.take());
      list.insert(list.end(), group.begin(), group.end());
    } else if (const std::optional<Attribute> attribute = acceptAttribute(in, slot)) {
      list.push_back(*attribute);
    } else {
      return;
    }
  }
  in.fail(in.peek(), "there are more than {} attributes", maxAttributes);
}

void parseAttributeGroup(Parser& parser) {
  Tokens& in = parser.in;
  in.expect("attributes");
  const Token& name = in.take(TokenKind::Group, "a group's number");
  in.expect("=");
  in.expect("{");
  std::vector<Attribute> group;
  parseAttributes(parser, Attribute::ofFunction, group);
  in.expect("}");
  parser.define(parser.attributeGroups, name, std::move(group));
}

u32 parseCallingConvention(Tokens& in) {
  if (const std::optional<u64> convention = in.acceptOneOf(assembly::callingConventions))
    return static_cast<u32>(*convention);
  if (in.accept("cc"))
    return static_cast<u32>(in.takeUnsigned(maxCallingConvention));
  const std::string_view word = in.spellingOf(in.peek());
  const char* end = word.data() + word.size();
  u32 number = 0;
  if (!word.starts_with("cc") || std::from_chars(word.data() + 2, end, number).ptr != end ||
      number > maxCallingConvention)
    return 0;
  in.take();
  return number;
}

u32 parseAlignment(Tokens& in) {
  const Token& start = in.peek();
  const u64 bytes = in.takeUnsigned(maxAlignment);
  if (!std::has_single_bit(bytes))
    in.fail(start, "an alignment must be a power of two");
  return static_cast<u32>(bytes);
}

} // namespace dxilc::dxil::assembler
