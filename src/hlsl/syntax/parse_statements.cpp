#include "hlsl/syntax/grammar.h"

namespace dxilc::syntax {

namespace {

bool startsOnlyDeclarations(TokenKind kind) {
  return kind == Typedef || kind == Using || kind == StaticAssert || kind == Namespace || kind == Template ||
         kind == CBuffer || kind == TBuffer;
}

} // namespace

Stmt* Grammar::parseStatement() {
  const Nested nested(*this);
  const List<Attribute> attributes = parseAttributes();
  if (startsOnlyDeclarations(next_->kind) || lookahead_.startsDeclaration(next_))
    return parseDeclarationStatement(attributes);
  Stmt* statement = parseBareStatement();
  statement->attributes = attributes;
  return statement;
}

Stmt* Grammar::parseBareStatement() {
  switch (next_->kind) {
  case LeftBrace: return parseBlock();
  case If: return parseIf();
  case Switch: return parseSwitch();
  case Case:
  case Default: return parseCase();
  case For: return parseFor();
  case While: return parseWhile();
  case Do: return parseDoWhile();
  case Return: return parseReturn();
  case Break: return parseKeywordStatement(StmtKind::Break);
  case Continue: return parseKeywordStatement(StmtKind::Continue);
  case Discard: return parseKeywordStatement(StmtKind::Discard);
  case Semicolon: return arena_.make<Stmt>(Node<StmtKind>{StmtKind::Empty, take().loc});
  default: return parseExpressionStatement();
  }
}

/// The body of an `if`, a loop or a `switch`. Labels and what they label are put in a block.
const Stmt* Grammar::parseSubstatement() {
  if (!at(Case) && !at(Default))
    return parseStatement();
  auto& block = make<BlockStmt>(next_->loc);
  SmallVector<const Stmt*> statements;
  do
    statements.push_back(parseStatement());
  while (statements.back()->is<CaseStmt>());
  block.statements = arena_.copy(statements);
  block.end = next_[-1].loc;
  return &block;
}

BlockStmt* Grammar::parseBlock() {
  const EnteredScope scope(scopes_);
  auto& block = make<BlockStmt>(expect(LeftBrace).loc);
  SmallVector<const Stmt*, 16> statements;
  parseEach([&] { statements.push_back(parseStatement()); });
  block.statements = arena_.copy(statements);
  block.end = expect(RightBrace).loc;
  return &block;
}

/// Most warnings come from looking at a whole function, so one with a syntax error gets none.
BlockStmt* Grammar::parseBody(const FunctionDecl& function) {
  BlockStmt* body = parseBlock();
  if (const SourceRange whole{function.loc, body->end}; diagnostics_.damage().touches(whole))
    diagnostics_.damage().add(whole, Damage::Degree::Warnings);
  return body;
}

Stmt* Grammar::parseDeclarationStatement(List<Attribute> attributes) {
  auto& statement = make<DeclStmt>(next_->loc);
  DeclList decls;
  DeclContext context{decls, Place::Local, attributes};
  parseDeclaration(context);
  statement.decls = arena_.copy(decls);
  return &statement;
}

Stmt* Grammar::parseExpressionStatement() {
  if (at(Identifier) && next_[1].is(Colon))
    fail(next_->loc, "HLSL has no labels");
  auto& statement = make<ExprStmt>(next_->loc);
  statement.expr = parseExpression();
  expectSemicolon("expression");
  return &statement;
}

Stmt* Grammar::parseKeywordStatement(StmtKind kind) {
  Stmt* statement = arena_.make<Stmt>(Node<StmtKind>{kind, take().loc});
  expectSemicolon("statement");
  return statement;
}

Condition Grammar::parseCondition() {
  if (!lookahead_.startsType(next_))
    return {parseExpression()};
  const TypeSpec& type = *parseType().spec;
  DeclList unused;
  const VariableDecl& variable = parseVariable(type, parseDeclaratorName().name, {unused, Place::Local});
  if (!variable.initializer)
    fail(variable.loc, "a condition's variable needs an initialiser");
  auto& use = make<NameExpr>(variable.loc);
  use.name = variable.name;
  return {&use, &variable};
}

Condition Grammar::parseParenthesisedCondition() {
  Condition condition;
  parseHead([&] {
    expect(LeftParen);
    condition = parseCondition();
    expect(RightParen);
  });
  return condition.expr ? condition : Condition{&make<ErrorExpr>(lastLoc())};
}

Stmt* Grammar::parseIf() {
  const EnteredScope scope(scopes_);
  auto& first = make<IfStmt>(take().loc);
  for (IfStmt* last = &first;;) {
    last->condition = parseParenthesisedCondition();
    last->then = parseSubstatement();
    if (!accept(Else))
      return &first;
    Token* otherwise = next_;
    const List<Attribute> attributes = parseAttributes();
    if (!at(If)) {
      next_ = otherwise;
      last->otherwise = parseSubstatement();
      return &first;
    }
    auto& next = make<IfStmt>(take().loc);
    next.attributes = attributes;
    std::exchange(last, &next)->otherwise = &next;
  }
}

Stmt* Grammar::parseSwitch() {
  const EnteredScope scope(scopes_);
  auto& statement = make<SwitchStmt>(take().loc);
  statement.selector = parseParenthesisedCondition();
  const Stmt* body = parseSubstatement();
  statement.body = body->tryAs<BlockStmt>();
  if (!statement.body) {
    auto& block = make<BlockStmt>(body->loc);
    block.statements = arena_.copy(std::array{body});
    block.end = next_[-1].loc;
    statement.body = &block;
  }
  return &statement;
}

Stmt* Grammar::parseCase() {
  auto& label = make<CaseStmt>(next_->loc);
  if (take().is(Case))
    label.value = parseConditional();
  const SourceLoc colon = expect(Colon).loc;
  if (at(RightBrace))
    error(colon, "expected a statement after the label");
  return &label;
}

Stmt* Grammar::parseFor() {
  const EnteredScope scope(scopes_);
  auto& loop = make<ForStmt>(take().loc);
  parseHead([&] {
    expect(LeftParen);
    if (!accept(Semicolon))
      loop.init = lookahead_.startsDeclaration(next_) ? parseDeclarationStatement({}) : parseExpressionStatement();
    if (!at(Semicolon))
      loop.condition = parseCondition();
    expect(Semicolon);
    if (!at(RightParen))
      loop.step = parseExpression();
    expect(RightParen);
  });
  loop.body = parseSubstatement();
  return &loop;
}

Stmt* Grammar::parseWhile() {
  const EnteredScope scope(scopes_);
  auto& loop = make<WhileStmt>(take().loc);
  loop.condition = parseParenthesisedCondition();
  loop.body = parseSubstatement();
  return &loop;
}

Stmt* Grammar::parseDoWhile() {
  auto& loop = make<DoWhileStmt>(take().loc);
  loop.body = parseSubstatement();
  expect(While);
  expect(LeftParen);
  loop.condition = parseExpression();
  expect(RightParen);
  expectSemicolon("do/while statement");
  return &loop;
}

Stmt* Grammar::parseReturn() {
  auto& statement = make<ReturnStmt>(take().loc);
  if (!at(Semicolon))
    statement.value = parseExpression();
  expectSemicolon("return statement");
  return &statement;
}

} // namespace dxilc::syntax
