#include "opt/simplifier.h"

#include "opt/rules.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace dxilc::opt {
namespace {

/// The predicate that gives the same answer for swapped operands.
u32 mirrored(u32 predicate) {
  if (predicate < static_cast<u32>(Predicate::Eq))
    return (predicate & 9) | (predicate & 2) << 1 | (predicate & 4) >> 1;
  const u32 firstOrdering = static_cast<u32>(Predicate::UGt);
  return predicate < firstOrdering ? predicate : firstOrdering + ((predicate - firstOrdering) ^ 2);
}

u32 negated(u32 predicate) {
  if (predicate < static_cast<u32>(Predicate::Eq))
    return predicate ^ 15;
  const u32 firstOrdering = static_cast<u32>(Predicate::UGt);
  return predicate < firstOrdering ? predicate ^ 1 : firstOrdering + ((predicate - firstOrdering) ^ 3);
}

u32 hashOf(Op op, Type type, u32 immediate, Values operands) {
  constexpr u64 multiplier = 0x9E3779B97F4A7C15;
  u64 hash = (static_cast<u64>(op) << 48 | static_cast<u64>(type.bits()) << 32 | immediate) * multiplier;
  for (const Value operand : operands)
    hash = (std::rotl(hash, 29) ^ operand.bits()) * multiplier;
  return static_cast<u32>(hash >> 32);
}

/// All the bits up to the highest one set.
u64 smeared(u64 bits) { return lowBits(std::bit_width(bits)); }

} // namespace

Simplifier::Simplifier(Builder& builder, Options options, u32 expectedSize)
    : builder_(builder), body_(builder.body()), options_(options), memory_(builder), facts_(expectedSize),
      table_(std::bit_ceil(expectedSize + 32) * size_t{2}) {}

Value Simplifier::make(Op op, Type type, u32 immediate, std::span<Value> operands) {
  // Constants sort last, so that rules need look for them only on the right.
  const u32 effects = effectsOf(op);
  if (((effects & ops::Commutative) != 0 || op == Op::Compare) && operands[0].bits() > operands[1].bits()) {
    std::swap(operands[0], operands[1]);
    immediate = op == Op::Compare ? mirrored(immediate) : immediate;
  }
  if (op == Op::Select)
    operands[0] = decide(operands[0]);
  if (const Value folded = builder_.fold(op, type, immediate, operands))
    return folded;

  if ((effects & (ops::Writes | ops::Convergent)) != 0) {
    const Value made = append(op, type, immediate, operands);
    memory_.noteEffect(made);
    return made;
  }
  if ((effects & (ops::ReadsResource | ops::ReadsState)) != 0) {
    const MemoryState::Contents contents = memory_.read(op, immediate, operands);
    return contents.value ? contents.value : findOrAppend(op, type, immediate, operands, contents.unchangedSince);
  }

  // Each rule makes progress, so the limit only bounds the stack on a long chain.
  constexpr u32 deepestRule = 16;
  if (type.lanes() == 0 && ruleDepth_ < deepestRule) {
    ++ruleDepth_;
    Value better = op == Op::Xor ? negateComparison(operands) : Value();
    better = better ? better : applyRules(*this, op, type, immediate, operands);
    better = better ? better : foldIntoSelect(op, type, immediate, operands);
    --ruleDepth_;
    if (better)
      return better;
  }
  if (const Value same =
          op == Op::MakeVector || op == Op::ExtractLane ? undoLanes(op, type, immediate, operands) : Value())
    return same;
  return findOrAppend(op, type, immediate, operands, 0);
}

/// A MakeVector and the ExtractLanes of its lanes cancel, in either order.
Value Simplifier::undoLanes(Op op, Type type, u32 immediate, Values operands) const {
  const auto isMadeBy = [&](Value value, Op maker) { return value.isInst() && body_[value].op == maker; };
  if (op == Op::ExtractLane)
    return isMadeBy(operands[0], Op::MakeVector) ? body_.operand(body_[operands[0]], immediate) : Value();
  const Value whole = isMadeBy(operands[0], Op::ExtractLane) ? body_.operand(body_[operands[0]], 0) : Value();
  for (u32 lane = 0; lane < operands.size(); ++lane)
    if (!isMadeBy(operands[lane], Op::ExtractLane) || body_[operands[lane]].immediate != lane ||
        body_.operand(body_[operands[lane]], 0) != whole)
      return {};
  return builder_.typeOf(whole) == type ? whole : Value();
}

Value Simplifier::negateComparison(Values operands) {
  const Inst inner = body_[operands[0]];
  if (inner.op != Op::Compare || operands[1] != builder_.boolean(true))
    return {};
  Value compared[] = {body_.operand(inner, 0), body_.operand(inner, 1)};
  const bool wasPrecise = std::exchange(precise_, precise_ || inner.precise);
  const Value negation = make(Op::Compare, inner.type, negated(inner.immediate), compared);
  precise_ = wasPrecise;
  return negation;
}

/// `op(c ? K : L, M)` becomes `c ? op(K, M) : op(L, M)`.
Value Simplifier::foldIntoSelect(Op op, Type type, u32 immediate, Values operands) {
  if (!isCast(op) && !isBinary(op) && op != Op::Compare)
    return {};
  Value folded[] = {operands.front(), operands.back()};
  const size_t unknown = folded[0].isConstant() ? 1 : 0;
  if ((!isCast(op) && !folded[1 - unknown].isConstant()) || !folded[unknown].isInst() ||
      body_[folded[unknown]].op != Op::Select)
    return {};
  const Values arms = body_.operandsOf(body_[folded[unknown]]);
  Value choice[] = {arms[0], arms[1], arms[2]};
  if (!choice[1].isConstant() || !choice[2].isConstant())
    return {};
  for (Value& arm : std::span(choice).subspan(1)) {
    folded[unknown] = arm;
    arm = builder_.make(op, type, immediate, Values(folded, operands.size()));
  }
  return make(Op::Select, type, 0, choice);
}

Value Simplifier::append(Op op, Type type, u32 immediate, Values operands) {
  const Value made = builder_.append(op, type, immediate, operands);
  body_.insts.back().precise = precise_;
  if (type.isInteger()) {
    const u64 bits = computePossibleBits(op, operands);
    factsOf(made).possibleBits = bits;
  }
  return made;
}

Value Simplifier::findOrAppend(Op op, Type type, u32 immediate, Values operands, u32 notBefore) {
  const u32 hash = hashOf(op, type, immediate, operands);
  const size_t mask = table_.size() - 1;
  size_t at = hash & mask;
  for (; table_[at].value; at = (at + 1) & mask) {
    if (table_[at].hash != hash)
      continue;
    const Value found = table_[at].value;
    Inst& inst = body_.insts[found.index()];
    const Values others = body_.operandsOf(inst);
    if (inst.op != op || inst.type != type || inst.immediate != immediate ||
        !std::equal(operands.begin(), operands.end(), others.begin(), others.end()))
      continue;
    if (found.index() < notBefore || !builder_.isAvailable(found))
      return table_[at].value = append(op, type, immediate, operands);
    inst.precise |= precise_;
    return found;
  }
  const Value made = append(op, type, immediate, operands);
  table_[at] = {hash, made};
  if (++tableCount_ * size_t{2} > table_.size())
    growTable();
  return made;
}

void Simplifier::growTable() {
  const std::vector<Slot> old = std::exchange(table_, std::vector<Slot>(table_.size() * 4));
  const size_t mask = table_.size() - 1;
  for (const Slot& slot : old) {
    size_t at = slot.hash & mask;
    while (slot.value && table_[at].value)
      at = (at + 1) & mask;
    if (slot.value)
      table_[at] = slot;
  }
}

u64 Simplifier::possibleBits(Value value) {
  if (value.isInst())
    return factsOf(value).possibleBits & lowBits(body_[value].type.width());
  return builder_.constants().bitsOf(value).value_or(lowBits(builder_.typeOf(value).width()));
}

u64 Simplifier::computePossibleBits(Op op, Values operands) {
  constexpr u64 any = ~u64{0};
  const auto bits = [&](size_t position) { return possibleBits(operands[position]); };
  const auto count = [&] { return builder_.constants().bitsOf(operands[1]); };
  const auto lowZeros = [&](size_t position) { return static_cast<unsigned>(std::countr_zero(bits(position))); };
  switch (op) {
  case Op::And: return bits(0) & bits(1);
  case Op::Or:
  case Op::Xor:
  case Op::UMax: return bits(0) | bits(1);
  case Op::Select: return bits(1) | bits(2);
  case Op::Trunc:
  case Op::ZExt: return bits(0);
  case Op::Shl: return count() ? bits(0) << (*count() & 63) : any;
  case Op::ShrU: return count() ? bits(0) >> (*count() & 63) : smeared(bits(0));
  case Op::UMin: return smeared(std::min(bits(0), bits(1)));
  case Op::RemU: return count() ? smeared(*count() - 1) : any;
  case Op::DivU: return count() ? smeared(bits(0) / *count()) : any;
  case Op::Add:
    return (bits(0) + bits(1) < bits(0) ? any : smeared(bits(0) + bits(1))) &
           ~lowBits(std::min(lowZeros(0), lowZeros(1)));
  case Op::Mul: return lowBits(std::bit_width(bits(0)) + std::bit_width(bits(1))) & ~lowBits(lowZeros(0) + lowZeros(1));
  case Op::Countbits: return 127;
  case Op::LegacyF32ToF16: return 0xFFFF;
  default: return any;
  }
}

void Simplifier::assume(Value condition, bool holds) {
  if (condition.isInst())
    factsOf(condition).assumption = (body_.size() - 1) * 2 + holds;
}

Value Simplifier::decide(Value condition) {
  const u32 assumption = condition.isInst() ? factsOf(condition).assumption : none;
  const bool isKnown = assumption != none && builder_.isAvailable(Value::ofInst(assumption / 2));
  return isKnown ? builder_.boolean(assumption % 2 != 0) : condition;
}

} // namespace dxilc::opt
