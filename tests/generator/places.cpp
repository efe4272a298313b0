// The part of Expressions that names variables and their parts.

#include "base/format.h"
#include "generator/expressions.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace dxilc::generator {

Node Expressions::index(u32 count, int depth) {
  for (const Place& counter : context_.variables)
    if (counter.limit != 0 && counter.limit <= count && context_.oneIn(2))
      return cast(context_.typeOf(Scalar::Uint), counter.node);
  if (depth < 0 || count == 1 || !context_.oneIn(3))
    return context_.uintLiteral(context_.below(count));
  if (context_.oneIn(6)) {
    const Node choices[] = {scalar(Scalar::Bool, depth - 1), index(count, -1), index(count, -1)};
    return conditional(choices[0], choices[1], choices[2]);
  }
  Node any = scalar(Scalar::Uint, depth - 1);
  if (context_.oneIn(5))
    return apply(operationNamed("min"), {any, context_.uintLiteral(count - 1)});
  return context_.oneIn(2) ? binary("%", std::move(any), count)
                           : binary("&", std::move(any), std::bit_floor(count) - 1);
}

Node Expressions::ownIndex(u32 perThread, Node index) {
  if (context_.program.threads == 1)
    return index;
  return perThread == 1 ? context_.threadIndex
                        : binary("+", binary("*", context_.threadIndex, perThread), std::move(index));
}

/// One of the ways to reach the texel that an index stands for.
std::string Expressions::texelAccess(const Type& texture) {
  const bool isFlat = texture.rows == Type::Rows::Height;
  const u32 count = isFlat ? 2 : 3;
  const std::string at = fmt::format("$1 % {0}, {1}$1 / {0}", texture.width, isFlat ? "" : "0, ");
  switch (texture.isWritable ? 0 : context_.below(isFlat && isFloat(texture.element->scalar()) ? 5 : 3)) {
  case 0: return fmt::format("$0[uint{}({})]", count, at);
  case 1: return fmt::format("$0.mips[0][uint{}({})]", count, at);
  case 2: return fmt::format("$0.Load(int{}({}, 0))", count + 1, at);
  default:
    return fmt::format("$0.SampleLevel({}, (float2({}) + 0.5) / float2({}, {}), 0)", samplerName, at, texture.width,
                       texture.count / texture.width);
  }
}

Node Expressions::subscript(Node whole, Node index) {
  const Type& type = *whole.type;
  const bool picksResource = type.element->kind == Type::Kind::Buffer && index.kind != Node::Kind::Literal;
  Node node{type.kind == Type::Kind::Buffer ? Node::Kind::Element : Node::Kind::Index, type.element,
            picksResource ? "$0[NonUniformResourceIndex($1)]" : "$0[$1]"};
  if (type.width != 0)
    node.text = texelAccess(type);
  node.children.push_back(std::move(whole));
  node.children.push_back(std::move(index));
  return node;
}

Node Expressions::fieldOf(Node whole, u32 chosen) {
  const std::vector<Type::Field>& fields = whole.type->fields;
  u32 first = 0;
  for (u32 earlier = 0; earlier < chosen; ++earlier)
    first += fields[earlier].type->size();
  Node node{Node::Kind::Pick, fields[chosen].type, fmt::format("$0.f{}", chosen)};
  if (whole.text == "this" && context_.oneIn(2))
    node.text = fmt::format("f{}", chosen);
  node.picks.resize(node.type->size());
  std::iota(node.picks.begin(), node.picks.end(), first);
  node.children.push_back(std::move(whole));
  return node;
}

Node Expressions::swizzle(Node whole, u32 count, bool mayRepeat) {
  const Type& type = *whole.type;
  Node node{Node::Kind::Pick, context_.program.types.vector(type.scalar(), count), "$0."};
  while (node.picks.size() < count) {
    const u32 leaf = context_.below(type.size());
    if (!mayRepeat && std::ranges::count(node.picks, leaf) != 0)
      continue;
    node.picks.push_back(leaf);
    if (type.kind == Type::Kind::Matrix)
      appendFormat(node.text, "_m{}{}", leaf / type.element->count, leaf % type.element->count);
    else
      node.text += "xyzw"[leaf];
  }
  node.children.push_back(std::move(whole));
  return node;
}

Node Expressions::bytesOf(Node buffer, int depth) {
  const u32 threads = buffer.type->isWritable ? context_.program.threads : 1, room = 2 * buffer.type->count / threads;
  const Type* type = context_.anyOf(context_.valueTypes);
  Layout layout(Layout::Rules::Structured);
  layout.append(*type);
  // Any bits are a value of an integer type. A bare matrix is loaded and stored in different orders.
  const bool suits = layout.end <= room && std::ranges::all_of(type->leaves, isInteger) &&
                     type->kind != Type::Kind::Matrix && type->kind != Type::Kind::Array && !type->hasBitFields();
  std::string text = fmt::format("$0.Load<{}>($1)", type->name);
  if (!suits || context_.oneIn(3)) {
    type = context_.program.types.vector(Scalar::Uint, 1 + context_.below(4));
    layout.end = 4 * type->size();
    text = fmt::format("$0.Load{}($1)", type->name.substr(4));
  }
  const u32 step = Layout::alignmentOf(*type);
  Node offset = binary("*", index(std::min((room - layout.end) / step + 1, 6U), depth), step);
  if (threads > 1)
    offset = ownIndex(room, std::move(offset));
  return {Node::Kind::Bytes, type, text, {std::move(buffer), std::move(offset)}};
}

Place Expressions::partOf(Place whole, int depth) {
  const Type& type = *whole.node.type;
  if (type.isRaw)
    return {bytesOf(std::move(whole.node), depth)};
  if (type.kind == Type::Kind::Buffer) {
    whole.isWritable = type.isWritable;
    whole.perThread = type.isWritable ? type.count / context_.program.threads : 0;
  }
  if (type.kind == Type::Kind::Enum)
    return {cast(type.element, std::move(whole.node))};
  if (type.kind == Type::Kind::Struct) {
    const u32 chosen = context_.below(type.fields.size());
    Node field = fieldOf(std::move(whole.node), chosen);
    if (type.fields[chosen].bits == 0)
      return {std::move(field), whole.isWritable};
    // The cast settles whether it is promoted to int.
    return {{Node::Kind::Convert, field.type, fmt::format("(({})$0)", field.type->name), {field}}};
  }

  if (type.kind == Type::Kind::Matrix && context_.dialect == Dialect::Clang) {
    Node row = subscript(std::move(whole.node), index(type.count, depth));
    return {subscript(std::move(row), index(type.element->count, depth)), whole.isWritable};
  }

  if (type.isNumeric() && (context_.oneIn(2) || !takesSubscript(context_.dialect, whole.node))) {
    const u32 count = context_.oneIn(2) ? 1 : 1 + context_.below(std::min(type.size(), 4U));
    return {swizzle(std::move(whole.node), count, false), whole.isWritable};
  }
  Node at = whole.perThread != 0 ? ownIndex(whole.perThread, index(whole.perThread, depth)) : index(type.count, depth);
  return {subscript(std::move(whole.node), std::move(at)), whole.isWritable};
}

Place Expressions::anyPlace(bool isWritable, int depth) {
  while (true) {
    const bool reuses = !context_.usedPlaces.empty() && context_.oneIn(4);
    Place place = context_.recentOf(reuses ? context_.usedPlaces : context_.variables);
    if (reuses && !context_.allowsWaves && usesWaves(place.node, context_.program))
      continue;
    while (place.perThread != 0 || place.node.type->contains(Type::Kind::Buffer) ||
           (place.node.type->kind != Type::Kind::Scalar && !context_.oneIn(4)))
      place = partOf(std::move(place), depth);
    if (isWritable && !place.isWritable)
      continue;
    if (!reuses && !place.node.children.empty() && depth >= 0)
      context_.usedPlaces.push_back(place);
    return place;
  }
}

std::optional<Place> Expressions::placeOf(const Type* type, bool isWritable, int depth) {
  for (int attempt = 0; attempt < 12; ++attempt) {
    Place place = context_.recentOf(context_.variables);
    while (place.node.type != type && place.node.type->kind != Type::Kind::Scalar)
      place = partOf(std::move(place), attempt < 4 ? depth : -1);
    if (place.node.type == type && (place.isWritable || !isWritable))
      return place;
  }
  return std::nullopt;
}

Node Expressions::read(const Type* type, int depth) {
  if (type->kind == Type::Kind::Matrix || context_.oneIn(3)) {
    std::optional<Place> place = placeOf(type, false, depth);
    if (place || type->kind == Type::Kind::Matrix)
      return place ? std::move(place->node) : splat(type, depth);
  }
  Place place = anyPlace(false, depth);
  while (place.node.type->kind > (type->size() == 1 ? Type::Kind::Scalar : Type::Kind::Vector))
    place = partOf(std::move(place), depth);
  if (place.node.type->size() == 1)
    return cast(type, convert(context_.typeOf(type->scalar()), std::move(place.node)));
  return convert(type, swizzle(std::move(place.node), type->size(), true));
}

} // namespace dxilc::generator
