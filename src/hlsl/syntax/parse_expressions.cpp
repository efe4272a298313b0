#include "hlsl/syntax/braces.h"
#include "hlsl/syntax/grammar.h"

#include <array>

namespace dxilc::syntax {

namespace {

struct OperatorToken {
  u8 precedence = 0;
  bool assigns = false;
  BinaryOp op = BinaryOp::Comma;
};

constexpr auto operatorTokens = [] {
  std::array<OperatorToken, static_cast<size_t>(Count)> table{};
  const auto add = [&table](BinaryOp op, TokenKind token, TokenKind compound = End) {
    table[static_cast<size_t>(token)] = {static_cast<u8>(binaryPrecedenceOf(token)), false, op};
    if (compound != End)
      table[static_cast<size_t>(compound)] = {0, true, op};
  };
  add(BinaryOp::Multiply, Star, StarEqual);
  add(BinaryOp::Divide, Slash, SlashEqual);
  add(BinaryOp::Remainder, Percent, PercentEqual);
  add(BinaryOp::Add, Plus, PlusEqual);
  add(BinaryOp::Subtract, Minus, MinusEqual);
  add(BinaryOp::ShiftLeft, LessLess, LessLessEqual);
  add(BinaryOp::ShiftRight, GreaterGreater, GreaterGreaterEqual);
  add(BinaryOp::BitAnd, Amp, AmpEqual);
  add(BinaryOp::BitXor, Caret, CaretEqual);
  add(BinaryOp::BitOr, Pipe, PipeEqual);
  add(BinaryOp::Less, Less);
  add(BinaryOp::Greater, Greater);
  add(BinaryOp::LessEqual, LessEqual);
  add(BinaryOp::GreaterEqual, GreaterEqual);
  add(BinaryOp::Equal, EqualEqual);
  add(BinaryOp::NotEqual, ExclaimEqual);
  add(BinaryOp::LogicalAnd, AmpAmp);
  add(BinaryOp::LogicalOr, PipePipe);
  table[static_cast<size_t>(Equal)].assigns = true;
  return table;
}();

OperatorToken operatorAt(const Token* token) { return operatorTokens[static_cast<size_t>(token->kind)]; }

std::optional<UnaryOp> prefixOperatorOf(TokenKind kind) {
  switch (kind) {
  case Plus: return UnaryOp::Plus;
  case Minus: return UnaryOp::Minus;
  case Exclaim: return UnaryOp::Not;
  case Tilde: return UnaryOp::Complement;
  case PlusPlus: return UnaryOp::PreIncrement;
  case MinusMinus: return UnaryOp::PreDecrement;
  default: return std::nullopt;
  }
}

} // namespace

const Expr* Grammar::parseExpression() {
  const Expr* left = parseAssignment();
  while (at(Comma)) {
    auto& comma = make<BinaryExpr>(take().loc);
    comma.op = BinaryOp::Comma;
    comma.left = std::exchange(left, &comma);
    comma.right = parseAssignment();
  }
  return left;
}

const Expr* Grammar::parseAssignment(bool inAngles) {
  const Expr* target = parseConditional(inAngles);
  if (!operatorAt(next_).assigns)
    return target;
  const Nested nested(*this);
  auto& assign = make<AssignExpr>(next_->loc);
  assign.op = operatorAt(next_).op;
  assign.isCompound = !take().is(Equal);
  assign.target = target;
  assign.value = parseAssignment(inAngles);
  return &assign;
}

const Expr* Grammar::parseConditional(bool inAngles) {
  const Nested nested(*this);
  const Expr* condition = parseBinary(1, inAngles);
  if (!at(Question))
    return condition;
  auto& conditional = make<ConditionalExpr>(take().loc);
  conditional.condition = condition;
  conditional.whenTrue = parseExpression();
  expect(Colon);
  conditional.whenFalse = parseAssignment(inAngles);
  return &conditional;
}

const Expr* Grammar::parseBinary(int lowestPrecedence, bool inAngles) {
  const Expr* left = parseUnary();
  for (;;) {
    const OperatorToken op = operatorAt(next_);
    if (op.precedence < lowestPrecedence || (inAngles && closesAngles()))
      return left;
    auto& binary = make<BinaryExpr>(take().loc);
    binary.op = op.op;
    binary.left = std::exchange(left, &binary);
    binary.right = parseBinary(op.precedence + 1, inAngles);
  }
}

/// Before HLSL 202x, `>>` is a shift here. Where it was surely meant to close two lists, the error should say so.
bool Grammar::closesAngles() const {
  return at(Greater) ||
         (at(GreaterGreater) && (language_ >= Language::Hlsl202x || (openAngles_ > 1 && !next_[1].is(Number))));
}

const Expr* Grammar::parseUnary() {
  if (at(LeftParen) && lookahead_.startsCast(next_))
    return parseCast();
  if (at(Sizeof))
    return parseSizeof();
  const std::optional<UnaryOp> op = prefixOperatorOf(next_->kind);
  if (!op)
    return parsePostfix(parsePrimary());
  const Nested nested(*this);
  auto& unary = make<UnaryExpr>(take().loc);
  unary.op = *op;
  unary.operand = parseUnary();
  return &unary;
}

const Expr* Grammar::parseCast() {
  const Nested nested(*this);
  auto& cast = make<CastExpr>(take().loc);
  cast.type = parseTypeWithDimensions().spec;
  expect(RightParen);
  cast.operand = parseUnary();
  return &cast;
}

const Expr* Grammar::parseSizeof() {
  const Nested nested(*this);
  auto& size = make<SizeofExpr>(take().loc);
  ++unevaluatedOperands_;
  if (at(LeftParen) && lookahead_.startsType(next_ + 1)) {
    ++next_;
    size.operand.type = parseTypeWithDimensions().spec;
    expect(RightParen);
  } else {
    size.operand.value = parseUnary();
  }
  size.end = lastLoc();
  return &size;
}

const Expr* Grammar::parsePostfix(const Expr* operand) {
  for (;;) {
    if (accept(Period)) {
      auto& member = make<MemberExpr>(next_->loc);
      member.object = std::exchange(operand, &member);
      if (atSimpleName() && !atNextDeclaration())
        member.member = {next_->symbol, take().loc};
      else
        parseOtherMember(member);
    } else if (at(LeftParen)) {
      auto& call = make<CallExpr>(operand->loc);
      call.callee = std::exchange(operand, &call);
      call.arguments = parseArguments();
      call.end = lastLoc();
    } else if (at(LeftBracket)) {
      auto& index = make<IndexExpr>(take().loc);
      index.object = std::exchange(operand, &index);
      index.index = parseExpression();
      expect(RightBracket);
      index.end = lastLoc();
    } else if (at(PlusPlus) || at(MinusMinus)) {
      auto& unary = make<UnaryExpr>(next_->loc);
      unary.op = take().is(PlusPlus) ? UnaryOp::PostIncrement : UnaryOp::PostDecrement;
      unary.operand = std::exchange(operand, &unary);
    } else if (at(Arrow)) {
      fail(next_->loc, "HLSL has no '->'; use '.'");
    } else {
      return operand;
    }
  }
}

void Grammar::parseOtherMember(MemberExpr& member) {
  if ((at(Identifier) && !atNextDeclaration()) || at(ColonColon) || at(Operator) || at(Template) || at(Decltype)) {
    member.member = parseName(NameUse::Member).name;
  } else {
    member.member.loc = member.loc = lastLoc();
    haltExpecting("the name of a member");
  }
}

const Expr* Grammar::missingExpression() {
  haltExpecting("an expression");
  return &make<ErrorExpr>(lastLoc());
}

const Expr* Grammar::parsePrimary() {
  const Token& token = *next_;
  switch (token.kind) {
  case Identifier: return atNextDeclaration() ? missingExpression() : parseNameOrConstruction();
  case ColonColon:
  case Operator: return parseNameOrConstruction();
  case Number:
  case Character: return parseNumber();
  case This: return &make<ThisExpr>(take().loc);
  case Decltype:
    return lookahead_.startsQualifier(next_) ? parseNameOrConstruction() : parseConstruction(*parseType().spec);
  case Typename: return parseConstruction(*parseType().spec);
  case Star:
  case Amp: fail(token.loc, "HLSL has no unary '{}'", textOf(token));
  case LeftParen: {
    auto& paren = make<ParenExpr>(take().loc);
    paren.inner = parseExpression();
    expect(RightParen);
    paren.end = lastLoc();
    return &paren;
  }
  case True:
  case False: {
    auto& literal = make<BoolLiteralExpr>(token.loc);
    literal.value = take().is(True);
    return &literal;
  }
  case String: {
    auto& literal = make<StringLiteralExpr>(token.loc);
    literal.value = parseStrings();
    return &literal;
  }
  default:
    if (keywords_.modifierAt(next_) != Modifier::Unsigned)
      return missingExpression();
    return parseConstruction(*parseType().spec);
  }
}

const Expr* Grammar::parseNameOrConstruction() {
  const Token* start = next_;
  const ParsedName parsed = parseName(NameUse::Expression);
  if (parsed.meaning.isType() && at(LeftParen)) {
    TypeSpec& type = beginType(start);
    type.name = parsed.name;
    return parseConstruction(type);
  }
  auto& name = make<NameExpr>(parsed.name.loc);
  name.name = parsed.name;
  return &name;
}

const Expr* Grammar::parseConstruction(const TypeSpec& type) {
  auto& construct = make<ConstructExpr>(type.loc);
  construct.type = &type;
  construct.arguments = parseArguments();
  construct.end = lastLoc();
  return &construct;
}

const preprocess::NumberLiteral& Grammar::readNumber(const Token& token) {
  KnownNumber& known = knownNumbers_[indexOf(token.symbol) % knownNumbers_.size()];
  if (known.spelling == token.symbol)
    return known.value;
  const size_t messages = diagnostics_.all().size();
  const std::string_view spelling = symbols_.text(token.symbol);
  const std::optional<preprocess::NumberLiteral> number =
      token.is(Number)
          ? preprocess::readNumber(spelling, token.loc, diagnostics_)
          : preprocess::NumberLiteral{.integer = preprocess::readCharacter(spelling, token.loc, diagnostics_)};
  if (!number)
    throw SyntaxError{};
  if (number->floatSuffix == FloatSuffix::Half && spelling.ends_with("16") && !target_.native16Bit)
    error(token.loc, "the suffix 'f16' needs -enable-16bit-types");
  known = {diagnostics_.all().size() == messages ? token.symbol : Symbol::Empty, *number};
  return known.value;
}

const Expr* Grammar::parseNumber() {
  const Token& token = take();
  const preprocess::NumberLiteral& number = readNumber(token);
  if (number.isFloat) {
    auto& literal = make<FloatLiteralExpr>(token.loc);
    literal.value = number.real;
    literal.suffix = number.floatSuffix;
    return &literal;
  }
  auto& literal = make<IntLiteralExpr>(token.loc);
  literal.value = number.integer;
  literal.isDecimal = number.isDecimal;
  literal.hasUnsignedSuffix = number.hasUnsignedSuffix;
  literal.longSuffixes = number.longSuffixes;
  literal.isCharacter = token.is(Character);
  return &literal;
}

std::string_view Grammar::parseStrings() {
  std::string text;
  do
    if (const Token& token = expect(String); !preprocess::appendUnquoted(text, textOf(token)))
      error(token.loc, "a numeric escape in this string names no byte");
  while (at(String));
  return arena_.save(text);
}

List<const Expr*> Grammar::parseArguments() {
  expect(LeftParen);
  if (accept(RightParen))
    return {};
  SmallVector<const Expr*> arguments;
  do
    arguments.push_back(parseAssignment());
  while (accept(Comma));
  expect(RightParen);
  if (isHalted() && !arguments.back()->is<ErrorExpr>())
    arguments.push_back(missingExpression());
  return arena_.copy(arguments);
}

const Expr* Grammar::parseInitializer() {
  if (!at(LeftBrace))
    return parseAssignment();
  const Nested nested(*this);
  auto& list = make<InitListExpr>(take().loc);
  SmallVector<const Expr*, 16> elements;
  while (!at(RightBrace)) {
    elements.push_back(parseInitializer());
    if (!accept(Comma))
      break;
  }
  const bool isCutShort = isSupplied(*next_);
  expect(RightBrace);
  if (isHalted() || isCutShort)
    elements.push_back(&make<ErrorExpr>(lastLoc()));
  list.elements = arena_.copy(elements);
  list.end = lastLoc();
  return &list;
}

} // namespace dxilc::syntax
