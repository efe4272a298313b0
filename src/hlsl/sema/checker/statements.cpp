#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/lints.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

using StmtList = SmallVector<const Stmt*, 8>;

template <class Node, class... Members> const Stmt* makeStmt(Context& cx, SourceLoc loc, Members... members) {
  return cx.nodes.make<Node>(Stmt{Node::nodeKind, loc}, members...);
}

const Stmt* makeBlock(Context& cx, SourceLoc loc, const StmtList& statements) {
  return makeStmt<BlockStmt>(cx, loc, Stmts(cx.nodes.copy(statements)));
}

void checkStatement(Context& cx, const syntax::Stmt& stmt, StmtList& out);

/// Checks a statement, or the statements of a block, in the present scope.
const Stmt* checkInScope(Context& cx, const syntax::Stmt& stmt) {
  StmtList statements;
  if (const auto* block = stmt.tryAs<syntax::BlockStmt>())
    for (const syntax::Stmt* inner : block->statements)
      checkStatement(cx, *inner, statements);
  else
    checkStatement(cx, stmt, statements);
  const bool needsNoBlock = statements.size() == 1 && statements.front()->kind != StmtKind::Declare;
  return needsNoBlock ? statements.front() : makeBlock(cx, stmt.loc, statements);
}

const Stmt* checkBranch(Context& cx, const syntax::Stmt& stmt, const Expr* condition, bool value) {
  const BlockScope scope(cx);
  const Guarded guarded(cx, condition, value);
  return checkInScope(cx, stmt);
}

void checkLocalDeclaration(Context& cx, const syntax::Decl& decl, StmtList& out) {
  const auto* written = decl.tryAs<syntax::VariableDecl>();
  if (!written)
    checkDeclaration(cx, decl);
  else if (const Variable* variable = declareVariable(cx, *written))
    out.push_back(makeStmt<DeclareStmt>(cx, decl.loc, variable));
}

const Expr* checkControlValue(Context& cx, const syntax::Condition& condition, StmtList& out) {
  if (condition.variable)
    checkLocalDeclaration(cx, *condition.variable, out);
  return checkExpr(cx, *condition.expr);
}

bool isStraight(const Body& body) { return body.loops == 0 && body.switches == 0; }

/// The `else if` that is one more arm of the statement, or null. One that declares a variable is a statement apart.
const syntax::IfStmt* nextArmOf(const syntax::IfStmt& stmt) {
  const auto* next = stmt.otherwise ? stmt.otherwise->tryAs<syntax::IfStmt>() : nullptr;
  return next && !next->condition.variable ? next : nullptr;
}

void checkIf(Context& cx, const syntax::IfStmt& stmt, StmtList& out) {
  const BlockScope scope(cx);
  OutParameters& outs = cx.at.body->outParameters;
  SmallVector<std::array<OutParameters::State, 2>, 1> forks;
  SmallVector<IfArm, 2> arms;
  // Of the conditions that have failed, only one that always holds says anything of the arms after it.
  std::optional<Guarded> neverReached;
  const syntax::IfStmt* last = &stmt;
  for (const syntax::IfStmt* arm = &stmt; arm; arm = nextArmOf(*arm)) {
    if (!arms.empty() && !neverReached && constantTruth(cx, arms.back().condition) == true)
      neverReached.emplace(cx, arms.back().condition, false);
    const Attributes attributes = checkAttributes(cx, arm->attributes, AttributeSubject::Branch);
    warnOfAssignedCondition(cx, *arm->condition.expr);
    const Expr* condition = toCondition(cx, checkControlValue(cx, arm->condition, out));
    const OutParameters::State before = outs.state();
    arms.push_back({condition, checkBranch(cx, *arm->then, condition, true), attributes, arm->loc});
    // A branch that is constant, or in a loop or switch, is taken to run both ways in turn.
    if (before.unwritten() != 0 && isStraight(*cx.at.body) && !constantTruth(cx, condition))
      forks.push_back({before, outs.exchange(before)});
    last = arm;
  }
  const Stmt* otherwise = last->otherwise ? checkBranch(cx, *last->otherwise, arms.back().condition, false) : nullptr;
  for (; !forks.empty(); forks.pop_back())
    outs.join(forks.back()[0], forks.back()[1]);
  out.push_back(makeStmt<IfStmt>(cx, stmt.loc, cx.nodes.copy(arms), otherwise));
}

const Stmt* checkLoopBody(Context& cx, const syntax::Stmt& body, const Expr* condition) {
  ++cx.at.body->loops;
  const Stmt* checked = checkBranch(cx, body, condition, true);
  --cx.at.body->loops;
  return checked;
}

const Stmt* checkTestedLoop(Context& cx, const syntax::Stmt& loop, const syntax::Condition& test,
                            const syntax::Expr* writtenStep, const syntax::Stmt& writtenBody) {
  const Attributes attributes = checkAttributes(cx, loop.attributes, AttributeSubject::Loop);
  const BlockScope scope(cx);
  StmtList prologue;
  const Expr* condition = test.expr ? toCondition(cx, checkControlValue(cx, test, prologue)) : nullptr;
  const Expr* step = writtenStep ? settle(cx, checkExpr(cx, *writtenStep)) : nullptr;
  const Stmt* body = checkLoopBody(cx, writtenBody, condition);
  if (!prologue.empty()) {
    // A condition that declares a variable moves into the body.
    const Stmt* leave = cx.nodes.make<Stmt>(StmtKind::Break, loop.loc);
    const std::array arms{IfArm{std::exchange(condition, nullptr), makeBlock(cx, loop.loc, {}), {}, loop.loc}};
    prologue.push_back(makeStmt<IfStmt>(cx, loop.loc, cx.nodes.copy(arms), leave));
    prologue.push_back(body);
    body = makeBlock(cx, loop.loc, prologue);
  }
  return makeStmt<LoopStmt>(cx, loop.loc, true, condition, step, body, attributes);
}

/// Before HLSL 2021, what a `for` declares outlives it, and may hide a name of the same block.
void checkLegacyForInit(Context& cx, const syntax::Stmt& init, StmtList& out) {
  const size_t first = cx.locals.size();
  const u32 blockStart = std::exchange(cx.at.blockStart, static_cast<u32>(first));
  checkStatement(cx, init, out);
  cx.at.blockStart = blockStart;
  for (LocalName& local : std::span(cx.locals).subspan(first)) {
    local.outlivedLoop = true;
    if (local.shadowed > blockStart)
      cx.warning(Warning::ForRedefinition, local.entity.loc, "'{}' hides an earlier variable for the rest of the block",
                 cx.text(local.symbol));
  }
}

void checkFor(Context& cx, const syntax::ForStmt& stmt, StmtList& out) {
  std::optional<BlockScope> scope;
  if (cx.since(Language::Hlsl2021))
    scope.emplace(cx);
  StmtList statements;
  if (stmt.init && scope)
    checkStatement(cx, *stmt.init, statements);
  else if (stmt.init)
    checkLegacyForInit(cx, *stmt.init, statements);
  statements.push_back(checkTestedLoop(cx, stmt, stmt.condition, stmt.step, *stmt.body));
  out.push_back(makeBlock(cx, stmt.loc, statements));
}

const Stmt* checkDoWhile(Context& cx, const syntax::DoWhileStmt& stmt) {
  const Attributes attributes = checkAttributes(cx, stmt.attributes, AttributeSubject::Loop);
  const Stmt* body = checkLoopBody(cx, *stmt.body, nullptr);
  const Expr* condition = toCondition(cx, checkExpr(cx, *stmt.condition));
  return makeStmt<LoopStmt>(cx, stmt.loc, false, condition, nullptr, body, attributes);
}

/// Sorts the statements of a switch into cases.
class CaseBuilder {
public:
  CaseBuilder(Context& cx, const Type* selector) : cx_(cx), selector_(selector), scannedLocals_(cx.locals.size()) {}

  void add(const syntax::Stmt& stmt) {
    if (const auto* label = stmt.tryAs<syntax::CaseStmt>())
      return addLabel(*label);
    const auto* block = stmt.tryAs<syntax::BlockStmt>();
    if (!block || std::none_of(block->statements.begin(), block->statements.end(),
                               [](const syntax::Stmt* inner) { return inner->is<syntax::CaseStmt>(); }))
      return checkStatement(cx_, stmt, statements_);
    const Nested nested(cx_, stmt.loc);
    const BlockScope scope(cx_);
    for (const syntax::Stmt* inner : block->statements)
      add(*inner);
  }

  /// What precedes the first label never runs, but may declare variables, which go to `out`.
  std::span<const SwitchCase> finish(StmtList& out) {
    closeCase();
    out.insert(out.end(), hoisted_.begin(), hoisted_.end());
    return cx_.nodes.copy(cases_);
  }

private:
  void addLabel(const syntax::CaseStmt& label) {
    for (; scannedLocals_ < cx_.locals.size(); ++scannedLocals_) {
      const Entity& entity = cx_.locals[scannedLocals_].entity;
      if (entity.is(EntityKind::Variable) && !entity.variable->global && entity.variable->initializer &&
          !cx_.locals[scannedLocals_].outlivedLoop)
        cx_.error(label.loc, "this label skips the initialiser of '{}'; put braces around the case that declares it",
                  entity.variable->name);
    }
    if (!statements_.empty())
      closeCase();
    if (!label.value) {
      if (std::exchange(hasDefault_, true))
        cx_.error(label.loc, "a switch can have only one default");
      isDefault_ = true;
      return;
    }
    const ConstantExpr* written = requireIntegerConstant(cx_, *label.value, "a case label");
    if (!written || isError(selector_))
      return;
    const Number value = convertNumber(written->components.front(), written->type->scalar, selector_->scalar);
    if (const auto [earlier, isNew] = seen_.try_emplace(value.bits, label.loc); !isNew) {
      cx_.error(syntax::startOf(*label.value), "the case {} is already handled", value.integer());
      cx_.note(earlier->second, "it is first handled here");
    }
    values_.push_back(value);
  }

  void closeCase() {
    if (isDefault_ || !values_.empty())
      cases_.push_back({cx_.nodes.copy(values_), isDefault_, cx_.nodes.copy(statements_)});
    else
      std::copy_if(statements_.begin(), statements_.end(), std::back_inserter(hoisted_), [](const Stmt* stmt) {
        return stmt->kind == StmtKind::Declare && !stmt->as<DeclareStmt>().variable->initializer;
      });
    values_.clear();
    statements_.clear();
    isDefault_ = false;
  }

  Context& cx_;
  const Type* selector_;
  size_t scannedLocals_;
  std::vector<SwitchCase> cases_;
  SmallVector<Number, 4> values_;
  StmtList statements_;
  StmtList hoisted_;
  HashMap<u64, SourceLoc> seen_;
  bool isDefault_ = false;
  bool hasDefault_ = false;
};

const Expr* toSelector(Context& cx, const Expr* value) {
  value = settle(cx, value);
  const Type* type = value->type;
  if (!type->isNumeric() || type->components() != 1)
    return isError(type) ? value : fail(cx, value->loc, "a switch needs an integer, not '{}'", spell(type));
  return convert(cx, value, cx.types.scalar(isInteger(type->scalar) ? type->scalar : Scalar::Int));
}

void checkSwitch(Context& cx, const syntax::SwitchStmt& stmt, StmtList& out) {
  const Nested nested(cx, stmt.loc, 2);
  const Attributes attributes = checkAttributes(cx, stmt.attributes, AttributeSubject::Switch);
  const BlockScope scope(cx);
  const Expr* selector = toSelector(cx, checkControlValue(cx, stmt.selector, out));
  CaseBuilder builder(cx, selector->type);
  ++cx.at.body->switches;
  for (const syntax::Stmt* inner : stmt.body->statements)
    builder.add(*inner);
  --cx.at.body->switches;
  const std::span<const SwitchCase> cases = builder.finish(out);
  out.push_back(makeStmt<SwitchStmt>(cx, stmt.loc, selector, cases, attributes));
}

const Stmt* checkReturn(Context& cx, const syntax::ReturnStmt& stmt) {
  const Function& function = *cx.at.body->function;
  const bool isVoid = function.returnType->is(TypeKind::Void);
  const Expr* value = stmt.value ? checkExpr(cx, *stmt.value) : nullptr;
  if (!value && function.returnType->hasObjects()) {
    cx.error(stmt.loc, "'{}' must return a value", function.name);
  } else if (!value && !isVoid && !isError(function.returnType)) {
    cx.warning(Warning::ReturnType, stmt.loc, "'{}' must return a value", function.name);
    value = convert(cx, makeScalar(cx, stmt.loc, Scalar::Int, {}), function.returnType);
  } else if (value && isVoid && !value->type->is(TypeKind::Void) && !isError(value)) {
    cx.warning(Warning::ReturnType, stmt.loc, "'{}' is void, and cannot return a value", function.name);
    value = convert(cx, value, function.returnType);
  } else if (value && value->type != function.returnType) {
    const SourceLoc start = syntax::startOf(*stmt.value);
    value = isError(value) ? value : underlined(cx, coerce(cx, value, function.returnType, start), start, *stmt.value);
  }
  if (cx.at.body->outParameters.state().unwritten() != 0 && isStraight(*cx.at.body) && !isUnreachable(cx))
    leaveFunction(cx, stmt.loc);
  ++cx.at.body->returns;
  return makeStmt<ReturnStmt>(cx, stmt.loc, value);
}

const Stmt* checkJump(Context& cx, const syntax::Stmt& stmt) {
  Body& body = *cx.at.body;
  ++body.jumps;
  const bool isBreak = stmt.kind == syntax::StmtKind::Break;
  if (body.loops == 0 && (!isBreak || body.switches == 0))
    cx.error(stmt.loc, "{}", isBreak ? "'break' must be in a loop or a switch" : "'continue' must be in a loop");
  return cx.nodes.make<Stmt>(isBreak ? StmtKind::Break : StmtKind::Continue, stmt.loc);
}

const Stmt* checkExprStatement(Context& cx, const syntax::ExprStmt& stmt) {
  const Expr* expr = settle(cx, checkExpr(cx, *stmt.expr));
  warnIfUnused(cx, *stmt.expr, expr);
  return makeStmt<ExprStmt>(cx, stmt.loc, expr);
}

void checkPlainStatement(Context& cx, const syntax::Stmt& stmt, StmtList& out) {
  using Kind = syntax::StmtKind;
  noteRequirements(cx, nullptr, checkAttributes(cx, stmt.attributes, AttributeSubject::Other));
  switch (stmt.kind) {
  case Kind::Block: return out.push_back(checkBranch(cx, stmt, nullptr, true));
  case Kind::Expr: return out.push_back(checkExprStatement(cx, stmt.as<syntax::ExprStmt>()));
  case Kind::Decl:
    for (const syntax::Decl* decl : stmt.as<syntax::DeclStmt>().decls)
      checkLocalDeclaration(cx, *decl, out);
    return;
  case Kind::Case: return cx.error(stmt.loc, "a label must be directly in a switch");
  case Kind::Break:
  case Kind::Continue: return out.push_back(checkJump(cx, stmt));
  case Kind::Discard: return out.push_back(cx.nodes.make<Stmt>(StmtKind::Discard, stmt.loc));
  case Kind::Return: return out.push_back(checkReturn(cx, stmt.as<syntax::ReturnStmt>()));
  default: return;
  }
}

void checkStatement(Context& cx, const syntax::Stmt& stmt, StmtList& out) {
  using Kind = syntax::StmtKind;
  const Nested nested(cx, stmt.loc);
  switch (stmt.kind) {
  case Kind::If: return checkIf(cx, stmt.as<syntax::IfStmt>(), out);
  case Kind::Switch: return checkSwitch(cx, stmt.as<syntax::SwitchStmt>(), out);
  case Kind::For: return checkFor(cx, stmt.as<syntax::ForStmt>(), out);
  case Kind::While: {
    const auto& loop = stmt.as<syntax::WhileStmt>();
    return out.push_back(checkTestedLoop(cx, loop, loop.condition, nullptr, *loop.body));
  }
  case Kind::DoWhile: return out.push_back(checkDoWhile(cx, stmt.as<syntax::DoWhileStmt>()));
  default: return checkPlainStatement(cx, stmt, out);
  }
}

} // namespace

const Stmt* checkFunctionBlock(Context& cx, const syntax::BlockStmt& block) {
  const Stmt* body = checkInScope(cx, block);
  return body->kind == StmtKind::Block ? body : makeBlock(cx, block.loc, {body});
}

} // namespace dxilc::sema
