#include "generator/expressions.h"

#include "base/format.h"
#include "generator/text.h"

#include <algorithm>

namespace dxilc::generator {
namespace {

bool convertsLeafByLeaf(const Type& from, const Type& to) {
  // A cast between a scalar and a struct moves the words that hold bit-fields.
  if (to.size() == 1 && (from.hasBitFields() || to.hasBitFields()))
    return false;
  return from.size() >= to.size() && std::equal(to.leaves.begin(), to.leaves.end(), from.leaves.begin(),
                                                [](Scalar a, Scalar b) { return alwaysConverts(b, a); });
}

} // namespace

bool usesWaves(const Node& node, const Program& program) {
  return node.kind == Node::Kind::Wave ||
         (node.kind == Node::Kind::Call && usesWaves(program.functions[node.number].body, program)) ||
         std::ranges::any_of(node.children, [&](const Node& child) { return usesWaves(child, program); });
}

Node Expressions::apply(const Operation& operation, std::vector<Node> operands) {
  const Type* type = operands[0].type;
  return {.kind = Node::Kind::Apply,
          .type = context_.program.types.withScalar(type, operation.resultFor(type->scalar())),
          .text = replaced(operation.text, "$T", type->name),
          .children = std::move(operands),
          .operation = &operation};
}

Node Expressions::binary(std::string_view symbol, Node left, Node right) {
  std::vector<Node> operands;
  operands.push_back(std::move(left));
  operands.push_back(std::move(right));
  return apply(infix(symbol), std::move(operands));
}

Node Expressions::binary(std::string_view symbol, Node left, i64 right) {
  Node number = cast(left.type, literal(context_.typeOf(left.type->scalar()), right));
  return binary(symbol, std::move(left), std::move(number));
}

Node Expressions::conditional(Node condition, Node yes, Node no) {
  const Type* type = yes.type;
  return {Node::Kind::Conditional, type, "($0 ? $1 : $2)", {std::move(condition), std::move(yes), std::move(no)}};
}

Node Expressions::logical(bool isAnd, Node left, Node right) {
  Node decided = literal(left.type, !isAnd);
  Node node = isAnd ? conditional(std::move(left), std::move(right), std::move(decided))
                    : conditional(std::move(left), std::move(decided), std::move(right));
  node.text = isAnd ? "($0 && $1)" : "($0 || $2)";
  return node;
}

Node Expressions::convert(const Type* type, Node value) {
  if (alwaysConverts(value.type->scalar(), type->scalar()))
    return cast(type, std::move(value));
  if (isFloat(value.type->scalar()))
    return cast(type, apply(operationNamed("abs($0)"), {std::move(value)}));
  return cast(type, binary(context_.oneIn(2) ? "&" : "%", std::move(value), 7));
}

Node Expressions::constant(const Type* type) {
  if (type->kind == Type::Kind::Scalar)
    return literal(type, context_.anyNumber(type->scalar()));
  if (type->kind == Type::Kind::Enum) {
    const u32 chosen = context_.below(type->enumerators.size());
    const std::string scope = type->isScoped || context_.oneIn(2) ? type->name + "::" : "";
    return {
        Node::Kind::Literal, type, fmt::format("{}{}_{}", scope, type->name, chosen), {}, type->enumerators[chosen]};
  }
  Node node{Node::Kind::Convert, type, type->isNumeric() ? type->name + "($,)" : "{$,}"};
  for (u32 leaf = 0; leaf < type->size(); ++leaf)
    node.children.push_back(constant(type->leafAt(leaf).type));
  return node;
}

Node Expressions::splat(const Type* type, int depth) {
  if (type->isNumeric())
    return cast(type, scalar(type->scalar(), depth));
  Node each = type->hasBitFields() ? context_.uintLiteral(0) : scalar(Scalar::Uint, depth);
  return cast(type, std::ranges::any_of(type->leaves, isFloat) ? binary("&", std::move(each), 7) : std::move(each));
}

Node Expressions::construct(const Type* type, int depth) {
  Node node{Node::Kind::Convert, type, type->isNumeric() ? type->name + "($,)" : "{$,}"};
  for (auto leaf = type->leaves.begin(); leaf != type->leaves.end(); leaf += node.children.back().type->size()) {
    const Type* single = type->leafAt(leaf - type->leaves.begin()).type;
    const bool hasPair =
        !type->contains(Type::Kind::Enum) && leaf + 1 != type->leaves.end() && leaf[0] == leaf[1] && context_.oneIn(3);
    const Type* part = hasPair ? context_.program.types.vector(*leaf, 2) : single;
    node.children.push_back(context_.below(type->size()) < 3 ? value(part, depth) : constant(part));
  }
  return node;
}

/// A row that gives the type, and the type of its operands.
template <class Row>
std::pair<const Row*, const Type*> Expressions::choose(std::span<const Row> table, const Type* result) {
  for (int attempt = 0; attempt < 200; ++attempt) {
    const Row& row = context_.anyOf(table);
    const Scalar operand = row.has(Row::GivesBool) || row.has(Row::GivesUint) || result->scalar() == Scalar::Uint
                               ? context_.anyOf(context_.scalars)
                               : result->scalar();
    if ((row.domain & domainOf(operand)) != 0 && row.resultFor(operand) == result->scalar() && !row.has(Row::Partial) &&
        !(row.has(Row::ScalarOnly) && result->size() > 1) && hasOperation(context_.dialect, row.flags, *result))
      return {&row, context_.program.types.withScalar(result, operand)};
  }
  return {};
}

Node Expressions::operate(const Type* type, int depth) {
  auto [operation, operandType] = choose(operations(), type);
  if (operation == nullptr)
    return read(type, depth);
  if (operation->has(Operation::Overflows) && !isOurs(context_.dialect))
    operandType = context_.program.types.withScalar(type, unsignedOf(type->scalar()));
  std::vector<Node> operands;
  for (const char* name : {"$0", "$1", "$2"})
    if (operation->text.find(name) != std::string_view::npos)
      operands.push_back(!operands.empty() && context_.oneIn(3) ? constant(operandType)
                                                                : value(operandType, depth - 1));
  const Type* other = context_.anyOf(context_.valueTypes);
  const bool isPlainEnum = other->kind == Type::Kind::Enum && !other->isScoped && Layout::alignmentOf(*other) >= 4;
  if (isPlainEnum && other->element == operandType && operands.size() > 1)
    operands.back() = value(other, depth - 1);
  Node node = apply(*operation, std::move(operands));
  // Clang's comparisons of vectors give integers, with -1 for true.
  if (context_.dialect == Dialect::Clang && type->scalar() == Scalar::Bool && type->size() > 1)
    node.text = fmt::format("(({}){})", type->name, node.text);
  return cast(type, std::move(node));
}

std::optional<Node> Expressions::acrossWave(const Type* type, int depth) {
  const auto [operation, operandType] = choose(waveOperations(), type);
  if (operation == nullptr || !context_.allowsWaves)
    return std::nullopt;
  Node node{Node::Kind::Wave, type, std::string(operation->text), {value(operandType, depth - 1)}};
  node.waveOperation = operation;
  return node;
}

std::optional<Node> Expressions::product(const Type* type, int depth) {
  const Scalar each = type->scalar();
  const bool isDot = type->size() == 1;
  if ((!isUnsigned(each) && each != Scalar::Float) || (!isDot && context_.dialect == Dialect::Clang))
    return std::nullopt;
  Types& types = context_.program.types;
  const u32 terms = 2 + context_.below(isDot ? 3 : 1);
  const Type *left = types.vector(each, terms), *right = left;
  if (type->kind == Type::Kind::Matrix) {
    left = types.matrix(each, type->count, terms);
    right = types.matrix(each, terms, type->element->count);
  } else if (!isDot && context_.oneIn(2)) {
    left = types.matrix(each, type->count, terms);
  } else if (!isDot) {
    right = types.matrix(each, terms, type->count);
  }
  std::string text = isDot ? "dot($0, $1)" : "mul($0, $1)";
  if (isFloat(each))
    text = fmt::format("clamp({0} * {3}, ({1})-{2}, ({1}){2})", text, type->name, largestFloat / quarters, quarters);
  return Node{Node::Kind::Product, type, text, {value(left, depth - 1), value(right, depth - 1)}, terms};
}

Node Expressions::guardedDivision(const Type* type, int depth) {
  const bool allowedWaves = std::exchange(context_.allowsWaves, false);
  const Node divisor = value(type, depth - 1);
  context_.allowsWaves = allowedWaves;
  const Node others[] = {value(type, depth - 1), value(type, 0)};
  return conditional(binary("!=", divisor, 0), binary(context_.oneIn(2) ? "/" : "%", others[0], divisor), others[1]);
}

Node Expressions::test(int depth) {
  const Type* type = context_.typeOf(Scalar::Bool);
  if (const Type* compared = context_.anyOf(context_.valueTypes); compared->kind == Type::Kind::Enum) {
    const Node sides[] = {value(compared, depth - 1), value(compared, depth - 1)};
    return binary(context_.oneIn(2) ? "<" : "==", sides[0], sides[1]);
  }
  if (context_.oneIn(5)) {
    const bool isAll = context_.oneIn(2);
    Node node{Node::Kind::Fold, type, isAll ? "all($0)" : "any($0)"};
    node.children.push_back(value(context_.program.types.vector(Scalar::Bool, 2 + context_.below(2)), depth - 1));
    node.operation = &operationNamed(isAll ? "and" : "or");
    return node;
  }
  const Node sides[] = {value(type, depth - context_.below(2)), value(type, depth - 1)};
  return logical(context_.oneIn(2), sides[0], sides[1]);
}

std::optional<Node> Expressions::reuse(const Type* type) {
  for (int attempt = 0; attempt < 3 && context_.usedValues.size() > 2; ++attempt)
    if (const Node& used = context_.anyOf(context_.usedValues);
        used.type == type && (context_.allowsWaves || !usesWaves(used, context_.program)))
      return used;
  return std::nullopt;
}

std::optional<Node> Expressions::tryNumeric(const Type* type, int depth) {
  const bool isScalar = type->size() == 1, isMatrix = type->kind == Type::Kind::Matrix;
  if (isMatrix && context_.dialect == Dialect::Clang)
    return read(type, depth - 1);
  if (depth <= 0)
    return context_.oneIn(8) ? constant(type) : read(type, depth - 1);
  switch (context_.below(18)) {
  case 0:
  case 1: return read(type, depth - 1);
  case 2:
  case 3:
    if (isScalar && type->scalar() == Scalar::Bool)
      return test(depth);
    return convert(type, value(context_.program.types.withScalar(type, context_.anyOf(context_.scalars)), depth - 1));
  case 4: {
    const Node parts[] = {scalar(Scalar::Bool, depth - 1), value(type, depth - 1), value(type, depth - 2)};
    return conditional(parts[0], parts[1], parts[2]);
  }
  case 5:
  case 6: return isMatrix ? std::nullopt : acrossWave(type, depth);
  case 7: return isScalar ? std::nullopt : std::optional(construct(type, depth - 1));
  case 8: return context_.oneIn(2) ? product(type, depth) : tryAggregate(type, depth);
  case 9:
    return isScalar && isUnsigned(type->scalar()) && context_.oneIn(3) ? std::optional(guardedDivision(type, depth))
                                                                       : std::nullopt;
  default: return operate(type, depth);
  }
}

/// A cast from a struct or an array, which goes leaf by leaf.
std::optional<Node> Expressions::tryAggregate(const Type* type, int depth) {
  const Type* from = context_.anyOf(context_.valueTypes);

  if (from->kind <= Type::Kind::Enum || type->kind == Type::Kind::Enum || !convertsLeafByLeaf(*from, *type))
    return std::nullopt;
  std::optional<Place> source = placeOf(from, false, depth - 1);
  return source ? std::optional(cast(type, std::move(source->node))) : std::nullopt;
}

Node Expressions::value(const Type* type, int depth) {
  if (type->kind == Type::Kind::Buffer) {
    if (depth > 0 && isOurs(context_.dialect) && context_.oneIn(3)) {
      const Node parts[] = {scalar(Scalar::Bool, 1), value(type, 0), value(type, 0)};
      return conditional(parts[0], parts[1], parts[2]);
    }
    while (true)
      if (std::optional<Place> place = placeOf(type, false, 1))
        return std::move(place->node);
  }
  if (type->kind == Type::Kind::Enum && context_.oneIn(2))
    return context_.oneIn(2) ? constant(type) : cast(type, value(type->element, depth - 1));
  if (!type->isNumeric()) {
    if (std::optional<Node> converted = tryAggregate(type, depth))
      return std::move(*converted);
    std::optional<Place> place = context_.oneIn(5) ? std::nullopt : placeOf(type, false, depth - 1);
    return place ? std::move(place->node) : splat(type, depth - 1);
  }
  std::optional<Node> node =
      depth >= 0 && context_.oneIn(type->scalar() == Scalar::Bool ? 4 : 10) ? reuse(type) : std::nullopt;
  if (node)
    return std::move(*node);
  while (!node)
    node = tryNumeric(type, depth);
  if (depth == 1 || (depth == 2 && type->scalar() == Scalar::Bool))
    context_.usedValues.push_back(*node);
  return std::move(*node);
}

Node Expressions::convertible(const Type* type, int depth) {
  const Scalar other = context_.anyOf(context_.scalars);
  if (type->kind > Type::Kind::Vector || !alwaysConverts(other, type->scalar()) || !context_.oneIn(4))
    return value(type, depth);
  return value(context_.program.types.vector(other, context_.oneIn(3) ? 1 : type->size()), depth);
}

Node Expressions::initializer(const Type* type, int depth) {
  const bool takesList = type->kind == Type::Kind::Array || type->kind == Type::Kind::Struct;
  return takesList && context_.oneIn(2) ? construct(type, depth - 1) : convertible(type, depth);
}

} // namespace dxilc::generator
