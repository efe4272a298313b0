#include "spirv/emit/values.h"

#include <algorithm>

namespace dxilc::spirv {

void ValueTable::openScope() {
  scopes_.push_back(static_cast<u32>(isOpen_.size()));
  isOpen_.push_back(true);
}

void ValueTable::closeScope() {
  isOpen_[scopes_.back()] = false;
  scopes_.pop_back();
}

void ValueTable::defineLanes(std::span<const u32> insts, Typed vector) {
  for (u32 lane = 0; lane < insts.size(); ++lane)
    homes_[insts[lane]] = {vector, insts.size() == 1 ? whole : lane};
}

void ValueTable::defineExtract(u32 inst) {
  const u32 tuple = body_.operand(body_.insts[inst], 0).index(), field = body_.insts[inst].immediate;
  if (const auto apart = fieldsApart_.find(tuple); apart != fieldsApart_.end() && apart->second.first == field)
    return define(inst, apart->second.second);
  const Typed holder = homes_[tuple].holder;
  homes_[inst] = {holder, declarations_.isComposite(holder.type) ? field : whole};
}

Declared ValueTable::scalarTypeOf(Value value) const {
  const Home& home = homeOf(value);
  return home.position == whole ? home.holder.type : declarations_.scalarAt(home.holder.type, home.position);
}

/// A scalar or a vector of the scalars of `type`.
Declared ValueTable::vectorLike(Declared type, u32 lanes) const {
  const Declared scalar = declarations_.scalarAt(type, 0);
  const ir::Declaration& number = declarations_[scalar];
  if (lanes == 1)
    return scalar;
  const ir::Type value = declarations_.valueType(scalar);
  if (value.scalar() == ir::Scalar::Foreign)
    return declarations_.intern({spv::Op::OpTypeVector, {}, {scalar, lanes}});
  return declarations_.typeOf(value, lanes, number.op == spv::Op::OpTypeInt && number.words[1].value != 0);
}

Id ValueTable::withSign(Typed value, Declared type) {
  if (value.type == type)
    return value.id;
  return remember({wordOf(spv::Op::OpBitcast) << 24, value.id},
                  [&] { return writer_.compute(spv::Op::OpBitcast, type, {value.id}); });
}

/// The scalar itself, or the part of its holder that is some levels above it.
Typed ValueTable::partOf(const Home& home, u32 levelsUp) {
  SmallVector<u32> path;
  if (home.position != whole)
    declarations_.scalarAt(home.holder.type, home.position, &path);
  if (path.size() <= levelsUp)
    return home.holder;
  Operands operands{home.holder.id};
  Declared type = home.holder.type;
  u32 first = 0;
  for (const u32 index : asSpan(path).first(path.size() - levelsUp)) {
    operands.push_back(index);
    type = declarations_.partOf(type, index);
    first = levelsUp == 1 ? home.position - path.back() : home.position;
  }
  return {remember({wordOf(spv::Op::OpCompositeExtract) << 24, home.holder.id, first, levelsUp},
                   [&] { return writer_.compute(spv::Op::OpCompositeExtract, type, operands); }),
          type};
}

Declared ValueTable::constant(Values scalars, Declared type) {
  const ir::Constants& constants = writer_.module.constants;
  if (std::ranges::all_of(scalars, [&](Value value) { return constants.isUndef(value); }))
    return declarations_.intern({scalars.empty() ? spv::Op::OpConstantNull : spv::Op::OpUndef, type});
  if (!declarations_.isComposite(type))
    return declarations_.constant(type, constants[scalars[0]].bits);
  ir::Declaration composite{spv::Op::OpConstantComposite, type};
  for (u32 i = 0; i < declarations_.partCount(type); ++i) {
    const Declared part = declarations_.partOf(type, i);
    const u32 count = declarations_[part].scalars;
    const Declared value = constant(scalars.first(count), part);
    // Tools that translate a module take undef among constants badly.
    const bool isUndefined = declarations_[value].op == spv::Op::OpUndef;
    composite.words.push_back(isUndefined ? declarations_.intern({spv::Op::OpConstantNull, part}) : value);
    scalars = scalars.subspan(count);
  }
  return declarations_.intern(std::move(composite));
}

Id ValueTable::any(Values scalars) {
  const auto count = static_cast<u32>(scalars.size());
  for (const Value scalar : scalars)
    if (const Value value = resolved(scalar); value.isInst())
      return gather(scalars, vectorLike(scalarTypeOf(value), count));
  return gather(scalars, typeOf(scalars[0], count));
}

Id ValueTable::gather(Values given, Declared type) {
  SmallVector<Value, 16> resolvedScalars;
  for (const Value value : given)
    resolvedScalars.push_back(resolved(value));
  const Values scalars = asSpan(resolvedScalars);
  if (std::ranges::all_of(scalars, &Value::isConstant))
    return writer_.idOf(constant(scalars, type));
  if (!declarations_.isComposite(type))
    return withSign(partOf(homeOf(scalars[0]), 0), type);
  if (const std::optional<Typed> found = findWhole(scalars, type))
    return found->id;
  if (declarations_[type].op == spv::Op::OpTypeVector && scalars.size() < Key().size()) {
    Key key{static_cast<u32>(type), ~0U, ~0U, ~0U, ~0U};
    std::ranges::transform(scalars, key.begin() + 1, &Value::bits);
    return remember(key, [&] { return makeVector(scalars, type); });
  }
  Operands parts;
  for (u32 i = 0, first = 0; i < declarations_.partCount(type); ++i) {
    const Declared part = declarations_.partOf(type, i);
    parts.push_back(gather(scalars.subspan(first, declarations_[part].scalars), part));
    first += declarations_[part].scalars;
  }
  return writer_.compute(spv::Op::OpCompositeConstruct, type, parts);
}

/// The value that holds just these scalars, in their order.
std::optional<Typed> ValueTable::findWhole(Values scalars, Declared type) {
  for (u32 i = 0; i < scalars.size(); ++i)
    if (!scalars[i].isInst() || homeOf(scalars[i]).position != i ||
        homeOf(scalars[i]).holder.id != homeOf(scalars[0]).holder.id)
      return std::nullopt;
  const Typed holder = homeOf(scalars[0]).holder;
  return holder.type == type ? std::optional(holder) : std::nullopt;
}

ValueTable::Lane ValueTable::laneOf(Value value) {
  if (!value.isInst() || homeOf(value).position == whole)
    return {};
  const Home& home = homeOf(value);
  SmallVector<u32> path;
  declarations_.scalarAt(home.holder.type, home.position, &path);
  const Typed parent = partOf(home, 1);
  return declarations_[parent.type].op == spv::Op::OpTypeVector ? Lane{parent, path.back()} : Lane{};
}

/// Zero unless the lanes come from two vectors at most, of which the constants may be one.
Id ValueTable::tryShuffle(Values scalars, std::span<const Lane> lanes, Declared type) {
  SmallVector<Typed, 4> sources;
  SmallVector<Value, 4> constants;
  for (size_t i = 0; i < lanes.size(); ++i) {
    if (scalars[i].isConstant())
      constants.push_back(scalars[i]);
    else if (lanes[i].vector.id == 0)
      return 0;
    else if (std::ranges::count(sources, lanes[i].vector.id, &Typed::id) == 0)
      sources.push_back(lanes[i].vector);
  }
  if (sources.size() + !constants.empty() > 2)
    return 0;
  const auto signedSource = [&](Typed source) {
    return withSign(source, vectorLike(type, declarations_[source.type].scalars));
  };
  const u32 firstLength = declarations_[sources[0].type].scalars;
  Operands operands{signedSource(sources.front()), signedSource(sources.back())};
  if (!constants.empty()) {
    constants.resize(std::max<size_t>(constants.size(), 2), constants[0]);
    operands[1] = gather(asSpan(constants), vectorLike(type, static_cast<u32>(constants.size())));
  }
  bool isFirstAsItIs = lanes.size() == firstLength;
  for (u32 i = 0, nextConstant = firstLength; i < lanes.size(); ++i) {
    operands.push_back(scalars[i].isConstant()               ? nextConstant++
                       : lanes[i].vector.id == sources[0].id ? lanes[i].index
                                                             : firstLength + lanes[i].index);
    isFirstAsItIs &= operands.back() == i;
  }
  return isFirstAsItIs ? operands[0] : writer_.compute(spv::Op::OpVectorShuffle, type, operands);
}

Id ValueTable::makeVector(Values scalars, Declared type) {
  SmallVector<Lane, 4> lanes;
  for (const Value value : scalars)
    lanes.push_back(laneOf(value));
  if (const Id shuffled = tryShuffle(scalars, asSpan(lanes), type))
    return shuffled;
  Operands pieces;
  for (u32 first = 0, end = 0; first < lanes.size(); first = end) {
    const Id source = lanes[first].vector.id;
    for (end = first + 1; source != 0 && end < lanes.size() && lanes[end].vector.id == source;)
      ++end;
    pieces.push_back(gather(scalars.subspan(first, end - first), vectorLike(type, end - first)));
  }
  return writer_.compute(spv::Op::OpCompositeConstruct, type, pieces);
}

} // namespace dxilc::spirv
