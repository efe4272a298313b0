// The part of Statements that makes branches, loops and switches.

#include "base/format.h"
#include "generator/statements.h"

#include <utility>

namespace dxilc::generator {
namespace {

Node breakStatement() { return {Node::Kind::Break, nullptr, "break;\n"}; }
Node nothing() { return {Node::Kind::Block}; }

Node ifStatement(Node condition, Node then) {
  return {Node::Kind::If, nullptr, "if ($0) $1", {std::move(condition), std::move(then)}};
}

/// As a clause of `for`.
Node clause(Node statement) {
  statement.text.resize(statement.text.find(';'));
  return statement;
}

} // namespace

std::optional<Node> Statements::jump() {
  const u32 form = context_.below(6);
  if (form < 2 && enclosing_.isBreakable)
    return breakStatement();
  if (form == 2 && enclosing_.isLoop && enclosing_.mayContinue)
    return Node{Node::Kind::Continue, nullptr, "continue;\n"};
  if (form > 3 && enclosing_.result != nullptr)
    return Node{Node::Kind::Return, nullptr, "return $0;\n"};
  if (form == 3 && enclosing_.mayEndThread && context_.oneIn(2))
    return Node{Node::Kind::Return, nullptr, "return;\n"};
  return std::nullopt;
}

Node Statements::body(int depth, Ending ending) {
  const Context::Scope scope(context_);
  std::optional<Node> last = ending == Ending::Break     ? std::optional(breakStatement())
                             : ending == Ending::MayJump ? jump()
                                                         : std::nullopt;
  // Other compilers move wave operations that come before an exit out of the loop.
  const bool allowedWaves = context_.allowsWaves;
  context_.allowsWaves &= isOurs(context_.dialect) || !last || !enclosing_.isLoop;
  std::vector<Node> statements;
  for (u32 count = context_.below(3) + (last && context_.oneIn(2) ? 0 : 1); count > 0; --count)
    if (budget_ > 0 || statements.empty())
      statements.push_back(statement(depth));
  observeFrom(scope.firstVariable, 1, statements);
  if (last && last->kind == Node::Kind::Return && enclosing_.result != nullptr)
    last->children.push_back(expressions_.value(enclosing_.result, 1));
  context_.allowsWaves = allowedWaves;
  if (last)
    statements.push_back(std::move(*last));
  return block(std::move(statements));
}

Node Statements::branch(int depth) {
  constexpr const char* attributes[] = {"", "", "", "", "[branch] ", "[flatten] "};
  Node test = condition(2);
  Node node = ifStatement(std::move(test), body(depth - 1));
  node.text.insert(0, context_.anyOf(attributes));
  if (context_.oneIn(2)) {
    node.children.push_back(body(depth - 1));
    node.text += "else $2";
  }
  return node;
}

/// Some paths set a variable to a constant, and a later branch tests it.
Node Statements::flagged(int depth) {
  const Context::Scope scope(context_);
  const Type* type = context_.typeOf(context_.oneIn(2) ? Scalar::Bool : Scalar::Uint);
  const u32 states = type->scalar() == Scalar::Bool ? 2 : 3;
  std::vector<Node> statements{
      declare(type, context_.oneIn(4) ? expressions_.value(type, 1) : literal(type, 0), false)};
  const Node flag = context_.variables.back().node;
  for (u32 count = 1 + context_.below(2); count > 0; --count) {
    Node test = condition(1);
    Node setter = body(depth - 2);
    setter.children.insert(setter.children.begin(), assignment(flag, literal(type, 1 + context_.below(states - 1))));
    statements.push_back(ifStatement(std::move(test), block({std::move(setter)})));
  }
  const char* symbol = context_.oneIn(2) ? "==" : "!=";
  Node test = expressions_.binary(symbol, flag, context_.below(states));
  statements.push_back(ifStatement(std::move(test), body(depth - 1)));
  return block(std::move(statements));
}

/// An index that is in bounds only under its test.
Node Statements::boundsChecked(int depth) {
  const Context::Scope scope(context_);
  const u32 limit = 2 + context_.below(2);
  Node any = expressions_.scalar(Scalar::Uint, 1);
  Node index = declare(context_.typeOf(Scalar::Uint), expressions_.binary("&", std::move(any), 7), false, limit);
  Node test = expressions_.binary("<", index.children[0], limit);
  return block({std::move(index), ifStatement(std::move(test), body(depth - 1))});
}

Node Statements::loopBody(int depth, int trips) {
  const Enclosing outer = enclosing_;
  enclosing_ = {true, true, outer.result, outer.copies * trips, true, outer.mayEndThread};
  Node node = body(depth - 1, context_.oneIn(12) ? Ending::MayJump : Ending::None);
  enclosing_ = outer;
  return node;
}

Node Statements::countedLoop(int depth) {
  constexpr const char* attributes[] = {"", "[loop] ", "[unroll] "};
  const u32 trips = 1 + context_.below(4);
  const bool isFixed = context_.oneIn(2), testsLast = context_.oneIn(4), descends = context_.oneIn(4);
  const std::string attribute = attributes[context_.below(isFixed ? 3 : 2)];
  const Type* type = context_.typeOf(descends || context_.oneIn(2) ? Scalar::Int : Scalar::Uint);
  const Node last = isFixed ? literal(type, trips - 1)
                            : cast(type, expressions_.binary("%", expressions_.scalar(Scalar::Uint, 1), trips));
  const Node start = declare(type, descends ? last : literal(type, 0), false, trips);
  const Node& counter = start.children[0];
  Node step = assignment(counter, literal(type, 1));
  step.operation = &infix(descends ? "-" : "+");
  step.text = descends ? "--$0" : "$0++";
  const Node test = descends            ? expressions_.binary(">=", counter, 0)
                    : context_.oneIn(3) ? expressions_.binary("<=", counter, last)
                                        : expressions_.binary("<", counter, expressions_.binary("+", last, 1));
  return {Node::Kind::Loop,
          nullptr,
          testsLast ? "{\n$0;\n" + attribute + "do $3while (($2, $1));\n}\n" : attribute + "for ($0; $1; $2) $3",
          {clause(start), test, step, loopBody(depth, isFixed ? std::min(trips, 3U) : 1)},
          testsLast};
}

/// It runs until shifts have emptied a mask.
Node Statements::bitLoop(int depth) {
  const Type* type = context_.typeOf(Scalar::Uint);
  const Node start = declare(type, expressions_.binary("&", expressions_.value(type, 1), 45), false);
  const Node& bits = start.children[0];
  const Node step =
      assignment(bits, context_.oneIn(2) ? expressions_.binary(">>", bits, 2)
                                         : expressions_.binary("&", bits, expressions_.binary("-", bits, 1)));
  const Node test = expressions_.binary("!=", bits, 0);
  if (context_.oneIn(2))
    return {Node::Kind::Loop, nullptr, "for ($0; $1; $2) $3", {clause(start), test, clause(step), loopBody(depth, 1)}};
  const Node exit = ifStatement(expressions_.binary("==", bits, 0), block({breakStatement()}));
  return {Node::Kind::Loop,
          nullptr,
          "for ($0; ; $2) $3",
          {clause(start), literal(test.type, 1), clause(step), block({exit, loopBody(depth, 1)})}};
}

/// The threads that agree with the first one do their work and leave, until none is left.
Node Statements::waterfall(int depth) {
  const Type* type = context_.typeOf(Scalar::Uint);
  const Node start = declare(type, expressions_.binary("%", expressions_.value(type, 1), 3), false, 3);
  Node first{Node::Kind::Wave, type, "WaveActiveMin($0)", {start.children[0]}};
  first.waveOperation = &waveOperationNamed("WaveActiveMin");
  const Enclosing outer = std::exchange(enclosing_, {true, true, enclosing_.result, enclosing_.copies, false});
  const Node work = ifStatement(expressions_.binary("==", first, start.children[0]), body(depth - 1, Ending::Break));
  enclosing_ = outer;
  return {Node::Kind::Loop,
          nullptr,
          "for ($0; ; ) $3",
          {clause(start), literal(context_.typeOf(Scalar::Bool), 1), nothing(), block({work})}};
}

Node Statements::loop(int depth) {
  const Context::Scope scope(context_);
  const u32 form = context_.below(6);
  return form == 0 ? bitLoop(depth) : form == 1 && context_.allowsWaves ? waterfall(depth) : countedLoop(depth);
}

Node Statements::switchStatement(int depth) {
  constexpr const char* attributes[] = {"", "", "", "[branch] ", "[flatten] ", "[forcecase] "};
  const u32 caseCount = 2 + context_.below(3), defaultCase = context_.below(caseCount + 2);
  const u32 firstLabel = context_.below(5), stride = 1 + context_.below(4);
  Node node{Node::Kind::Switch, nullptr, std::string(context_.anyOf(attributes)) + "switch ($0) {\n$+}\n"};
  node.children.push_back(expressions_.binary("%", expressions_.scalar(Scalar::Uint, 1), 5));
  const Enclosing outer = enclosing_;
  const bool allowedWaves = context_.allowsWaves;
  enclosing_.isBreakable = true;
  for (u32 i = 0; i < caseCount; ++i) {
    const i64 label = i == defaultCase ? Node::defaultLabel : (firstLabel + i * stride) % 5;
    Node work = body(depth - 1);
    const bool fallsThrough = context_.oneIn(3);
    if (!fallsThrough)
      work.children.push_back(breakStatement());
    node.children.push_back({Node::Kind::Case,
                             nullptr,
                             i == defaultCase ? "default: $0" : fmt::format("case {}: $0", label),
                             {std::move(work)},
                             label});
    // Nothing says whether the threads that fall into a case meet those that jump to it.
    context_.allowsWaves = allowedWaves && !fallsThrough;
  }
  context_.allowsWaves = allowedWaves;
  enclosing_ = outer;
  return node;
}

} // namespace dxilc::generator
