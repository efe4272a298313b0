#include "generator/statements.h"

#include "base/format.h"

#include <algorithm>
#include <utility>

namespace dxilc::generator {
namespace {

constexpr int functionBudget = 10;
constexpr int entryBudgets[] = {15, 40, 70, 120};

} // namespace

Node Statements::assignment(Node target, Node value) {
  return {Node::Kind::Assign, nullptr, "$0 = $1;\n", {std::move(target), std::move(value)}};
}

Node Statements::declare(const Type* type, Node value, bool isWritable, u32 limit) {
  const Node variable = context_.newVariable(context_.freshName('v'), type);
  context_.variables.push_back({variable, isWritable, 0, limit});
  Node node = assignment(variable, std::move(value));
  node.text.insert(0, type->name + " ");
  return node;
}

Node Statements::declaration() {
  const Type* type = context_.anyOf(context_.valueTypes);
  Node value = expressions_.initializer(type, 2);
  return declare(type, std::move(value), !context_.oneIn(6));
}

/// A compound assignment or an atomic operation on an integer.
Node Statements::update(const Node& target, bool mayBeAtomic) {
  const Scalar type = target.type->scalar();
  const bool wraps = isUnsigned(type) || isOurs(context_.dialect);
  const bool isAtomic = mayBeAtomic && target.type == context_.typeOf(Scalar::Uint) &&
                        context_.dialect != Dialect::Clang && context_.program.isShared(target) &&
                        !target.children[0].type->isNumeric() && context_.oneIn(2);
  Node node = assignment(target, expressions_.value(target.type, 2));
  if (isAtomic) {
    constexpr std::pair<const char*, const char*> atomics[] = {
        {"Add", "($0 + $1)"}, {"Xor", "($0 ^ $1)"}, {"Max", "max"}};
    const auto& [name, operation] = context_.anyOf(atomics);
    node.operation = &operationNamed(operation);
    node.children.push_back(context_.newVariable(context_.freshName('v'), target.type));
    node.text = fmt::format("uint $2;\nInterlocked{}($0, $1, $2);\n", name);
    context_.variables.push_back({node.children[2], true});
    return node;
  }
  constexpr const char* symbols[] = {"^", "^", "|", "&", "+", "+", "+", "-", "*"};
  const char* symbol = symbols[context_.below(wraps ? std::size(symbols) : 4)];
  node.operation = &infix(symbol);
  node.text = fmt::format("$0 {}= $1;\n", symbol);
  return node;
}

Node Statements::anyAssignment() {
  const Node target = expressions_.anyPlace(true, 1).node;
  if (!writesWhole(context_.dialect, target, context_.program))
    return anyAssignment();
  const Type* type = target.type;
  if (type->kind <= (context_.dialect == Dialect::Clang ? Type::Kind::Vector : Type::Kind::Matrix) &&
      isInteger(type->scalar()) && context_.oneIn(2))
    return update(target);
  if (type->kind <= Type::Kind::Vector && context_.oneIn(6))
    return assignment(target, expressions_.constant(type));
  return assignment(target, expressions_.convertible(type, type->size() > 2 ? 1 : 2 + context_.below(2)));
}

std::optional<Node> Statements::bitFieldAssignment() {
  const Type* type = context_.recentOf(context_.valueTypes);
  const u32 chosen = type->fields.empty() ? 0 : context_.below(type->fields.size());
  if (type->fields.empty() || type->fields[chosen].bits == 0)
    return std::nullopt;
  const std::optional<Place> whole = expressions_.placeOf(type, true, 1);
  if (!whole)
    return std::nullopt;
  const Node target = expressions_.fieldOf(whole->node, chosen);
  return context_.oneIn(2) ? update(target, false) : assignment(target, expressions_.value(target.type, 2));
}

std::optional<Node> Statements::resourceStatement() {
  const Type* type = context_.anyOf(context_.bufferTypes);
  if (type->isRaw && type->isWritable && !context_.oneIn(4)) {
    Node target = expressions_.bytesOf(expressions_.value(type, 0), 1);
    target.text.replace(target.text.find("Load"), 4, "Store").pop_back();
    Node node = assignment(target, expressions_.value(target.type, 1));
    node.text = "$0, $1);\n";
    return node;
  }
  const std::optional<Place> local = expressions_.placeOf(type, true, 0);
  if (local && context_.dialect != Dialect::Dxc)
    return assignment(local->node, expressions_.value(type, 1));
  return declare(type, expressions_.value(type, 1), true);
}

std::optional<Node> Statements::call() {
  if (costs_.empty())
    return std::nullopt;
  const u32 chosen = context_.below(costs_.size());
  const Function& callee = context_.program.functions[chosen];
  const int cost = costs_[chosen] * enclosing_.copies;
  if (cost > budget_ + functionBudget || (!context_.allowsWaves && usesWaves(callee.body, context_.program)))
    return std::nullopt;
  Node node{Node::Kind::Call, callee.result, (callee.isMethod() ? "$0." : "") + callee.name + "($,)", {}, chosen};
  for (const auto& [variable, direction] : callee.parameters) {
    if (direction == Function::Direction::In) {
      node.children.push_back(expressions_.convertible(variable.type, 1));
      continue;
    }
    if (direction == Function::Direction::This) {
      const std::optional<Place> object = expressions_.placeOf(variable.type, callee.writesThis, 1);
      if (!object || !isPlace(object->node))
        return std::nullopt;
      node.children.push_back(object->node);
      continue;
    }
    const bool converts =
        variable.type->kind == Type::Kind::Scalar && isInteger(variable.type->scalar()) && context_.oneIn(4);
    const std::optional<Place> place =
        expressions_.placeOf(converts ? context_.typeOf(Scalar::Uint) : variable.type, true, 1);
    if (!place || !writesWhole(context_.dialect, place->node, context_.program))
      return std::nullopt;
    node.children.push_back(place->node);
  }
  if (!passesArguments(context_.dialect, node, context_.program))
    return std::nullopt;
  budget_ -= cost;
  return node;
}

/// It may have side effects, but only where the language orders them.
Node Statements::condition(int depth) {
  const u32 form = context_.below(12);
  if (form < 2 && depth > 0) {
    const Node sides[] = {condition(depth - 1), condition(depth - 1)};
    return expressions_.logical(form == 0, sides[0], sides[1]);
  }
  std::optional<Node> effect = form == 2 ? call() : std::nullopt;
  if (const Type* type = context_.typeOf(Scalar::Uint); form == 3)
    if (const std::optional<Place> place = expressions_.placeOf(type, true, 0)) {
      effect = Node{Node::Kind::Assign, type, "$0++", {place->node, literal(type, 1)}};
      effect->operation = &infix("+");
    }
  if (!effect || effect->type->kind != Type::Kind::Scalar)
    return expressions_.scalar(Scalar::Bool, 1 + context_.below(2));
  return cast(context_.typeOf(Scalar::Bool),
              isInteger(effect->type->scalar()) ? expressions_.binary("&", *effect, 1) : *effect);
}

Node Statements::observe(Place place) {
  while (place.node.type->kind != Type::Kind::Scalar)
    place = expressions_.partOf(std::move(place), -1);
  Node value = std::move(place.node);
  if (isFloat(value.type->scalar()))
    value = cast(context_.typeOf(Scalar::Int), expressions_.apply(operationNamed("($0 * ($T)4)"), {value}));
  else if (bytesOf(value.type->scalar()) == 8)
    value = expressions_.binary("^", value, expressions_.binary(">>", value, 32));
  return assignment(digest_,
                    expressions_.binary("+", expressions_.binary("*", digest_, 33), cast(digest_.type, value)));
}

void Statements::observeFrom(size_t firstVariable, u32 leaves, std::vector<Node>& statements) {
  for (size_t i = firstVariable; i < context_.variables.size(); ++i) {
    const Place variable = context_.variables[i];
    if (variable.isWritable && !variable.node.type->contains(Type::Kind::Buffer))
      for (u32 count = std::min(leaves, variable.node.type->size()); count > 0; --count)
        statements.push_back(observe(variable));
  }
}

Node Statements::simpleStatement() {
  std::optional<Node> node;
  switch (context_.below(12)) {
  case 0:
  case 1: return declaration();
  case 2: return observe(expressions_.anyPlace(false, 1));
  case 3: node = resourceStatement(); break;
  case 7:
  case 8: node = bitFieldAssignment(); break;
  case 4:
  case 5:
  case 6:
    if (node = call(); node) {
      const Type* type = node->type;
      return declare(type, std::move(*node), true);
    }
    break;
  default: break;
  }
  return node ? std::move(*node) : anyAssignment();
}

Node Statements::statement(int depth) {
  budget_ -= enclosing_.copies;
  switch (context_.below(depth <= 0 || budget_ <= 0 ? 1 : 20)) {
  case 1:
  case 2:
  case 3:
  case 4: return branch(depth);
  case 5: return flagged(depth);
  case 6: return boundsChecked(depth);
  case 7:
  case 8:
  case 9: return loop(depth);
  case 10: return switchStatement(depth);
  default: return simpleStatement();
  }
}

/// With barriers around it, a thread reads what another has written.
void Statements::exchange(std::vector<Node>& statements) {
  const auto shared = std::ranges::find_if(context_.variables, [](const Place& each) { return each.perThread != 0; });
  if (shared == context_.variables.end())
    return;
  const Node barrier{Node::Kind::Barrier, nullptr, "GroupMemoryBarrierWithGroupSync();\n"};
  const Node array = shared->node;
  const Node other = expressions_.binary("+", context_.threadIndex, 1 + context_.below(array.type->count));
  Node value = expressions_.subscript(array, expressions_.binary("%", other, array.type->count));
  statements.insert(statements.end(), {barrier, declare(array.type->element, std::move(value), true), barrier});
}

void Statements::addFunction() {
  const Context::Scope scope(context_);
  // A method is declared in its struct, and so can name only the types up to that one.
  const u32 last = context_.valueTypes.size() - 1 - context_.below(3);
  const Type* owner = context_.valueTypes[last];
  const bool isMethod = owner->kind == Type::Kind::Struct && isOurs(context_.dialect);
  const auto types = std::span(context_.valueTypes).first(isMethod ? last + 1 : context_.valueTypes.size());
  Function function{context_.freshName('F'), context_.anyOf(types)};
  if (isMethod) {
    function.writesThis = !context_.oneIn(3);
    function.parameters.push_back({context_.newVariable("this", owner), Function::Direction::This});
    context_.variables.push_back({function.parameters[0].variable, function.writesThis});
  }
  std::vector<Node> statements;
  for (u32 count = 1 + context_.below(3); count > 0; --count) {
    const bool isResource = !isMethod && context_.oneIn(8), repeats = !function.parameters.empty() && context_.oneIn(3);
    const Type* type = repeats ? function.parameters.back().variable.type
                               : context_.anyOf(isResource ? std::span(context_.bufferTypes) : types);
    const auto direction =
        static_cast<Function::Direction>(type->kind == Type::Kind::Buffer ? 0 : std::min(context_.below(4), 2U));
    const Node variable = context_.newVariable(context_.freshName('p'), type);
    if (direction == Function::Direction::Out)
      statements.push_back(assignment(variable, expressions_.value(type, 1)));
    function.parameters.push_back({variable, direction});
    context_.variables.push_back({variable, true});
  }
  enclosing_ = {.result = function.result};
  for (budget_ = functionBudget - context_.below(functionBudget); budget_ > 0;)
    statements.push_back(statement(2));
  statements.push_back({Node::Kind::Return, nullptr, "return $0;\n", {expressions_.value(function.result, 2)}});
  function.body = block(std::move(statements));
  if (isMethod) {
    std::string& text = std::ranges::find(context_.program.declarations, owner->name, &Declaration::name)->text;
    text.insert(text.rfind('}'), function.heading() + "; ");
  }
  costs_.push_back(functionBudget - budget_);
  context_.program.functions.push_back(std::move(function));
}

void Statements::addEntryPoint(std::vector<Node> start, const Node& output) {
  std::vector<Node> statements = std::move(start);
  enclosing_ = {};
  for (int count = 0; count < 3; ++count)
    statements.push_back(declaration());
  for (budget_ = context_.anyOf(entryBudgets); budget_ > 0;) {
    statements.push_back(statement(3));
    // No barrier may follow a return.
    enclosing_.mayEndThread |= context_.oneIn(24);
    if (context_.program.threads > 1 && !enclosing_.mayEndThread && context_.oneIn(8))
      exchange(statements);
  }
  observeFrom(0, 3, statements);
  statements.push_back(
      assignment(expressions_.subscript(output, expressions_.ownIndex(1, context_.uintLiteral(0))), digest_));
  context_.program.functions.push_back({.name = "main", .body = block(std::move(statements))});
}

} // namespace dxilc::generator
