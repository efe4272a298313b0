#include "dxil/assembler/parser.h"
#include "dxil/module/printer.h"

#include <charconv>

namespace dxilc::dxil::assembler {
namespace {

constexpr u64 maxIntegerWidth = lowBits(23), maxAddressSpace = lowBits(24);

constexpr assembly::Word plainTypes[] = {{indexOf(TypeId::I32), "i32"},          {indexOf(TypeId::Float), "float"},
                                         {indexOf(TypeId::Void), "void"},        {indexOf(TypeId::Half), "half"},
                                         {indexOf(TypeId::Double), "double"},    {indexOf(TypeId::Label), "label"},
                                         {indexOf(TypeId::Metadata), "metadata"}};

[[noreturn]] void failNesting(const Parser& parser) {
  parser.in.fail(parser.in.peek(), "this is nested more than {} levels deep", maxNesting);
}

/// Code that walks types recurses, so a type's depth is bounded, also where it is made of named structs.
TypeId measured(Parser& parser, TypeId id) {
  std::vector<u32>& depths = parser.typeDepths;
  depths.resize(parser.module.typeCount());
  const Type& type = parser.module[id];
  u32 inner = depths[indexOf(type.element)];
  for (const TypeId member : type.members)
    inner = std::max(inner, depths[indexOf(member)]);
  if (inner + 1 >= maxNesting)
    failNesting(parser);
  depths[indexOf(id)] = inner + 1;
  return id;
}

/// After the opening brace.
std::vector<TypeId> parseFields(Parser& parser, bool isPacked) {
  std::vector<TypeId> fields;
  parser.in.takeList("}", [&] { fields.push_back(parseValueType(parser)); });
  if (isPacked)
    parser.in.expect(">");
  return fields;
}

TypeId parseArrayType(Parser& parser) {
  const u64 count = parser.in.takeUnsigned();
  parser.in.expect("x");
  const TypeId element = parseValueType(parser);
  parser.in.expect("]");
  return parser.module.arrayType(element, count);
}

TypeId parseVectorType(Parser& parser) {
  Tokens& in = parser.in;
  const Token& start = in.peek();
  const auto count = static_cast<u32>(in.takeUnsigned(lowBits(32)));
  in.expect("x");
  const TypeId element = parseValueType(parser);
  if (count == 0 || !(parser.module[element].isScalar() || parser.module[element].kind == TypeKind::Pointer))
    in.fail(start, "a vector holds one or more numbers or pointers");
  in.expect(">");
  return parser.module.vectorType(element, count);
}

TypeId parseIntegerType(Parser& parser) {
  const std::string_view word = parser.in.spellingOf(parser.in.peek());
  const char* end = word.data() + word.size();
  u32 width = 0;
  if (!word.starts_with('i') || std::from_chars(word.data() + 1, end, width).ptr != end || width == 0 ||
      width > maxIntegerWidth)
    parser.in.failExpecting("a type");
  parser.in.take();
  return parser.module.integerType(width);
}

/// A type before any `*` or list of parameters.
TypeId parseBaseType(Parser& parser) {
  Tokens& in = parser.in;
  if (in.at(TokenKind::Local))
    return structNamed(parser, in.take());
  if (const std::optional<u64> plain = in.acceptOneOf(plainTypes))
    return TypeId{static_cast<u32>(*plain)};
  if (in.at(TokenKind::Word))
    return parseIntegerType(parser);
  if (in.accept("["))
    return measured(parser, parseArrayType(parser));
  const bool hasAngle = in.accept("<");
  if (in.accept("{"))
    return measured(parser, parser.module.literalStructType(parseFields(parser, hasAngle), hasAngle));
  if (!hasAngle)
    in.failExpecting("a type");
  return measured(parser, parseVectorType(parser));
}

} // namespace

Nested::Nested(Parser& parser) : parser_(parser) {
  if (++parser.nesting >= maxNesting)
    failNesting(parser);
}

TypeId parseType(Parser& parser) {
  const Nested nested(parser);
  Tokens& in = parser.in;
  TypeId type = parseBaseType(parser);
  for (;;) {
    if (in.accept("(")) {
      type = parseParameters(parser, type, [](u32) {});
    } else if (in.at("*") || in.at("addrspace")) {
      const u32 addressSpace = parseAddressSpace(in);
      in.expect("*");
      type = measured(parser, parser.module.pointerType(type, addressSpace));
    } else {
      return type;
    }
  }
}

TypeId parseParameters(Parser& parser, TypeId result, const std::function<void(u32 index)>& parseRest) {
  std::vector<TypeId> parameters;
  bool isVariadic = false;
  parser.in.takeList(")", [&] {
    if (isVariadic)
      parser.in.failExpecting("')'");
    isVariadic = parser.in.accept("...");
    if (isVariadic)
      return;
    parameters.push_back(parseParameterType(parser));
    parseRest(static_cast<u32>(parameters.size() - 1));
  });
  return measured(parser, parser.module.functionType(result, parameters, isVariadic));
}

TypeId parseValueType(Parser& parser) {
  const Token& start = parser.in.peek();
  return requireValueType(parser, start, parseType(parser));
}

TypeId parseParameterType(Parser& parser) {
  return parser.in.accept("metadata") ? TypeId::Metadata : parseValueType(parser);
}

TypeId requireValueType(const Parser& parser, const Token& token, TypeId type) {
  if (type <= TypeId::Metadata || parser.module[type].kind == TypeKind::Function)
    parser.in.fail(token, "a value cannot have the type {}", printType(parser.module, type));
  return type;
}

u32 parseAddressSpace(Tokens& in) {
  if (!in.accept("addrspace"))
    return 0;
  in.expect("(");
  const auto space = static_cast<u32>(in.takeUnsigned(maxAddressSpace));
  in.expect(")");
  return space;
}

TypeId structNamed(Parser& parser, const Token& name) {
  Tokens& in = parser.in;
  Parser::Struct& entry = parser.lookUp(parser.structs, name);
  if (entry.type != TypeId::None)
    return entry.type;
  if (std::exchange(entry.isBeingParsed, true))
    in.fail(name, "{} is defined in terms of itself", in.show(name));

  const size_t resume = std::exchange(in.position, entry.position);
  const bool isOpaque = in.accept("opaque"), isPacked = !isOpaque && in.accept("<");
  if (!isOpaque)
    in.expect("{");
  const std::vector<TypeId> fields = isOpaque ? std::vector<TypeId>() : parseFields(parser, isPacked);
  requireEndOfDefinition(in);
  const TypeId type = parser.module.declareStruct();
  parser.module.defineStruct(type, in.nameOf(name).first, fields, isPacked, isOpaque);
  in.position = resume;
  return entry.type = measured(parser, type);
}

const Type& requireKind(const Parser& parser, const Token& token, TypeId type, TypeKind kind, std::string_view what) {
  if (parser.module[type].kind != kind)
    parser.in.fail(token, "this needs {}, not {}", what, printType(parser.module, type));
  return parser.module[type];
}

void Parser::requireType(const Token& value, TypeId actual, TypeId expected) const {
  if (actual != expected && expected != TypeId::None)
    in.fail(value, "{} has type {}, not {}", in.show(value), printType(module, actual), printType(module, expected));
}

} // namespace dxilc::dxil::assembler
