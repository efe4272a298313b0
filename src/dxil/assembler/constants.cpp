#include "base/conversions.h"
#include "base/from_chars.h"
#include "dxil/assembler/parser.h"
#include "dxil/module/printer.h"

#include <cmath>

namespace dxilc::dxil::assembler {
namespace {

[[noreturn]] void failConstant(const Parser& parser, TypeId type) {
  parser.in.failExpecting(type == TypeId::None ? "a function" : "a value of type " + printType(parser.module, type));
}

/// LLVM writes a float as the double of the same value. Unlike a conversion, this leaves a signalling NaN as it is.
std::optional<u64> narrowExactly(u64 bits, u32 width) {
  const auto value = std::bit_cast<double>(bits);
  if (width == 64)
    return bits;
  if (!std::isnan(value))
    return roundToWidth(value, width) == value ? std::optional(realToBits(value, width)) : std::nullopt;
  const u32 fractionBits = width == 32 ? 23 : 10, lostBits = 52 - fractionBits;
  if (bits & lowBits(lostBits))
    return std::nullopt;
  return bits >> 63 << (width - 1) | (bits >> lostBits & lowBits(width - 1));
}

/// A decimal number is rounded to the width. A hexadecimal one gives the bits of a double, or after 0xH of a half.
std::optional<u64> floatBitsOf(std::string_view text, u32 width) {
  const auto readsWhole = [&](size_t start, auto& number, auto... base) {
    const auto [end, error] = from_chars(text.data() + start, text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size();
  };
  if (u16 half = 0; text.starts_with("0xH"))
    return width == 16 && readsWhole(3, half, 16) ? std::optional<u64>(half) : std::nullopt;
  if (u64 bits = 0; text.starts_with("0x"))
    return readsWhole(2, bits, 16) ? narrowExactly(bits, width) : std::nullopt;
  double value = 0;
  if (!readsWhole(0, value) || !std::isfinite(roundToWidth(value, width)))
    return std::nullopt;
  return realToBits(value, width);
}

ValueId parseNumber(Parser& parser, TypeId id) {
  Tokens& in = parser.in;
  const Type& type = parser.module[id];
  if (type.isInteger())
    return parser.module.scalar(id, in.takeInteger(type.bits));
  const std::optional<u64> bits =
      type.isFloatingPoint() ? floatBitsOf(in.spellingOf(in.peek()), type.bits) : std::nullopt;
  if (!bits)
    failConstant(parser, id);
  in.take();
  return parser.module.scalar(id, *bits);
}

void requireCount(const Parser& parser, const Token& start, TypeId id, size_t count) {
  const Type& type = parser.module[id];
  const u64 needed = type.isSequence() ? type.count : type.members.size();
  if (count != needed)
    parser.in.fail(start, "this has {} elements, but {} has {}", count, printType(parser.module, id), needed);
}

/// After the opening brackets.
ValueId parseElements(Parser& parser, const Token& start, TypeId type, std::string_view closing) {
  std::vector<ValueId> elements;
  parser.in.takeList(closing, [&] {
    const Token& element = parser.in.peek();
    const TypeId expected = parser.module.memberType(type, elements.size());
    parser.requireType(element, parser.module.typeOf(elements.emplace_back(parseTypedConstant(parser))), expected);
  });
  requireCount(parser, start, type, elements.size());
  return parser.module.aggregate(type, elements);
}

ValueId parseAggregate(Parser& parser, TypeId id) {
  Tokens& in = parser.in;
  const Token& start = in.peek();
  const Type type = parser.module[id];
  if (type.kind == TypeKind::Array && in.accept("["))
    return parseElements(parser, start, id, "]");
  if (type.kind == TypeKind::Vector && in.accept("<"))
    return parseElements(parser, start, id, ">");
  if (type.kind != TypeKind::Struct || (type.packed && !in.accept("<")) || !in.accept("{"))
    failConstant(parser, id);
  const ValueId value = parseElements(parser, start, id, "}");
  if (type.packed)
    in.expect(">");
  return value;
}

ValueId parseText(Parser& parser, TypeId type) {
  const Token& start = parser.in.peek();
  std::vector<u64> bytes;
  for (const char c : parser.in.takeString())
    bytes.push_back(static_cast<u8>(c));
  requireCount(parser, start, type, bytes.size());
  return parser.module.scalars(type, bytes);
}

/// How many operands a constant expression has, but for the indices of a getelementptr. 0 if there is no such one.
size_t operandCountOfExpression(Opcode opcode) {
  if (isCast(opcode) || opcode == Opcode::GetElementPtr)
    return 1;
  if (isBinary(opcode) || opcode == Opcode::ICmp || opcode == Opcode::FCmp)
    return 2;
  return opcode == Opcode::Select ? 3 : 0;
}

ValueId parseExpression(Parser& parser, const Instruction& head, const Token& start) {
  Tokens& in = parser.in;
  Module& module = parser.module;
  const size_t count = operandCountOfExpression(head.opcode);
  if (count == 0)
    in.fail(start, "DXIL has no constant expression {}", in.show(start));
  const bool isGep = head.opcode == Opcode::GetElementPtr;
  Constant expression{ConstantKind::Expression, head.opcode, head.flags, head.predicate};
  in.expect("(");
  if (isGep) {
    expression.sourceType = parseValueType(parser);
    in.expect(",");
  }
  std::vector<ValueId> operands{parseTypedConstant(parser)};
  while (isGep ? in.at(",") : operands.size() < count) {
    in.expect(",");
    operands.push_back(parseTypedConstant(parser));
  }
  expression.operands = operands;
  expression.type = module.typeOf(isGep ? operands.front() : operands.back());
  if (isGep) {
    expression.type = typeOfGep(parser, start, expression.sourceType, expression.type, expression.operands.subspan(1));
  } else if (isCast(head.opcode)) {
    in.expect("to");
    expression.type = parseValueType(parser);
  } else if (head.opcode == Opcode::ICmp || head.opcode == Opcode::FCmp) {
    expression.type = module.comparisonType(expression.type);
  }
  in.expect(")");
  return module.intern(expression);
}

ValueId parseWord(Parser& parser, TypeId id) {
  Tokens& in = parser.in;
  Module& module = parser.module;
  const Type& type = module[id];
  if (id != TypeId::None && in.accept("undef"))
    return module.undef(id);
  if ((id != TypeId::None && in.accept("zeroinitializer")) || (type.kind == TypeKind::Pointer && in.accept("null")))
    return module.zero(id);
  if (id == TypeId::I1 && (in.at("true") || in.at("false")))
    return module.int1(in.spellingOf(in.take()) == "true");
  if (type.kind == TypeKind::Array && type.element == TypeId::I8 && in.accept("c"))
    return parseText(parser, id);
  const Token& start = in.peek();
  const std::optional<Instruction> head = acceptOpcode(in);
  if (!head)
    failConstant(parser, id);
  return parseExpression(parser, *head, start);
}

} // namespace

ValueId parseConstant(Parser& parser, TypeId type) {
  const Nested nested(parser);
  Tokens& in = parser.in;
  const Token& start = in.peek();
  const ValueId value = in.at(TokenKind::Number)   ? parseNumber(parser, type)
                        : in.at(TokenKind::Global) ? parser.lookUp(parser.globals, in.take())
                        : in.at(TokenKind::Word)   ? parseWord(parser, type)
                                                   : parseAggregate(parser, type);
  parser.requireType(start, parser.module.typeOf(value), type);
  return value;
}

ValueId parseTypedConstant(Parser& parser) { return parseConstant(parser, parseValueType(parser)); }

std::optional<Instruction> acceptOpcode(Tokens& in) {
  // From the end, where calls are.
  auto code = static_cast<int>(Opcode::InsertValue);
  while (code >= 0 && !in.accept(nameOf(static_cast<Opcode>(code))))
    --code;
  if (code < 0)
    return std::nullopt;
  Instruction head{.opcode = static_cast<Opcode>(code)};
  while (const std::optional<u64> flag = in.acceptOneOf(assembly::flagsOf(head.opcode)))
    head.flags |= *flag;
  if (head.opcode == Opcode::ICmp || head.opcode == Opcode::FCmp) {
    const assembly::Words words = head.opcode == Opcode::ICmp ? assembly::integerPredicates : assembly::floatPredicates;
    head.predicate = static_cast<Predicate>(in.takeOneOf(words, "a predicate"));
  }
  return head;
}

TypeId typeOfGep(Parser& parser, const Token& start, TypeId source, TypeId pointer, std::span<const ValueId> indices) {
  const u32 addressSpace = requireKind(parser, start, pointer, TypeKind::Pointer, "a pointer").addressSpace;
  const TypeId pointee = parser.module.indexedType(source, indices);
  if (pointee == TypeId::None)
    parser.in.fail(start, "the indices do not fit the type {}", printType(parser.module, source));
  return parser.module.pointerType(pointee, addressSpace);
}

} // namespace dxilc::dxil::assembler
