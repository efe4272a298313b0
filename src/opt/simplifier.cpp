#include "opt/simplifier.h"

#include "opt/bit_reversal.h"
#include "opt/lanes.h"
#include "opt/rules.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace dxilc::opt {
namespace {

/// Constants sort last, so that rules need look for them only on the right.
void putInOrder(Op op, u32& immediate, std::span<Value> operands) {
  if (((effectsOf(op) & ops::Commutative) == 0 && op != Op::Compare) || operands[0].bits() <= operands[1].bits())
    return;
  std::swap(operands[0], operands[1]);
  if (op == Op::Compare)
    immediate = static_cast<u32>(mirrored(static_cast<Predicate>(immediate)));
}

u32 hashOf(Op op, Type type, u32 immediate, Values operands) {
  constexpr u64 multiplier = 0x9E3779B97F4A7C15;
  u64 hash = (static_cast<u64>(op) << 48 | static_cast<u64>(type.bits()) << 32 | immediate) * multiplier;
  for (const Value operand : operands)
    hash = (std::rotl(hash, 29) ^ operand.bits()) * multiplier;
  return static_cast<u32>(hash >> 32);
}

bool mayBeChoice(const Body& body, Value value) {
  const Op op = value.isInst() ? body[value].op : Op::Nop;
  return op == Op::Result || op == Op::Param || op == Op::Select || op == Op::Load;
}

} // namespace

Simplifier::Simplifier(Builder& builder, Options options, u32 expectedSize)
    : builder_(builder), body_(builder.body()), options_(options), knowledge_(builder, options.group, expectedSize),
      memory_(builder), useCounts_(expectedSize), table_(std::bit_ceil(expectedSize + 32) * size_t{2}) {}

Value Simplifier::make(Op op, Type type, u32 immediate, std::span<Value> operands) {
  if (op == Op::Select)
    operands[0] = decide(operands[0]);
  else if (type == Scalar::Bool && (op == Op::And || op == Op::Or))
    std::ranges::transform(operands, operands.begin(), [&](Value operand) { return decide(operand); });
  putInOrder(op, immediate, operands);
  if (const Value folded = builder_.fold(op, type, immediate, operands))
    return folded;

  if (op == Op::NonUniform && immediate != 0 && !mayBeChoice(body_, operands[0]))
    return operands[0];
  if (op == Op::Store && builder_.constants().isUndef(operands[0]) &&
      builder_.module().objects[immediate].storage == Storage::Local)
    return {};
  if (ordersMemory(op)) {
    const Value made = append(op, type, immediate, operands);
    memory_.noteEffect(made);
    return made;
  }
  if ((effectsOf(op) & (ops::ReadsResource | ops::ReadsState)) != 0) {
    const MemoryState::Contents contents = memory_.read(op, immediate, operands);
    return contents.value ? contents.value : findOrAppend(op, type, immediate, operands, contents.unchangedSince);
  }
  if (const Value lane = op == Op::ExtractLane ? knownLaneOf(builder_, operands[0], immediate) : Value())
    return lane;
  if (const Value whole = op == Op::MakeVector ? vectorBehind(builder_, type, operands) : Value())
    return whole;
  return type.lanes() == 0 ? makePure(op, type, immediate, operands) : findOrAppend(op, type, immediate, operands, 0);
}

Value Simplifier::makePure(Op op, Type type, u32 immediate, Values operands) {
  const Bounds bounds = type.isInteger() ? knowledge_.boundsOf(op, type, immediate, operands) : Bounds();
  if (bounds.isConstant())
    return builder_.constant(type, bounds.lowest);

  // Each rule makes progress, so the limit only bounds the stack on a long chain.
  constexpr u32 deepestRule = 16;
  if (ruleDepth_ < deepestRule) {
    ++ruleDepth_;
    const Value better = rewrite(op, type, immediate, operands);
    --ruleDepth_;
    if (better)
      return better;
  }
  const u32 next = body_.size();
  const Value made = findOrAppend(op, type, immediate, operands, 0);
  if (type.isInteger() && made.index() == next)
    knowledge_.define(made, bounds);
  return made;
}

Value Simplifier::rewrite(Op op, Type type, u32 immediate, Values operands) {
  if (const Value negation = op == Op::Xor ? negateComparison(operands) : Value())
    return negation;
  if (const Value merged = op == Op::And || op == Op::Or ? mergeComparisons(op, operands) : Value())
    return merged;
  if (Value source = op == Op::Or && type == Scalar::I32 ? findReversedValue(builder_, knowledge_, operands) : Value())
    return make(Op::Bfrev, type, type.bits(), {&source, 1});
  if (const Value outcome = op == Op::Compare ? decideByOpposite(immediate, operands) : Value())
    return outcome;
  if (const Value widened = op == Op::ZExt || op == Op::SExt ? undoTruncation(op, type, operands[0]) : Value())
    return widened;
  if (const Value replacement = applyRules(*this, op, type, immediate, operands))
    return replacement;
  return op == Op::Select ? factorSelect(operands) : foldIntoSelect(op, type, immediate, operands);
}

Value Simplifier::negateComparison(Values operands) {
  const Inst inner = body_[operands[0]];
  if (inner.op != Op::Compare || operands[1] != builder_.boolean(true))
    return {};
  return compareAgain(inner, static_cast<u32>(negated(inner.predicate())), inner.precise);
}

/// Two comparisons of the same floats become one. So a hand-written test for NaN, such as `x < 0 || x >= 0`, is one
/// that a driver can see, and not two that it may each take to be free of NaN.
Value Simplifier::mergeComparisons(Op op, Values operands) {
  if (!operands[1].isInst() || body_[operands[0]].op != Op::Compare || body_[operands[1]].op != Op::Compare)
    return {};
  const Inst first = body_[operands[0]], second = body_[operands[1]];
  if (comparesIntegers(first.predicate()) || !std::ranges::equal(body_.operandsOf(first), body_.operandsOf(second)))
    return {};
  const u32 outcomes = op == Op::And ? first.immediate & second.immediate : first.immediate | second.immediate;
  if (const auto merged = static_cast<Predicate>(outcomes); merged == Predicate::False || merged == Predicate::True)
    return builder_.boolean(merged == Predicate::True);
  return compareAgain(first, outcomes, first.precise || second.precise);
}

Value Simplifier::compareAgain(const Inst& comparison, u32 predicate, bool precise) {
  Value compared[] = {body_.operand(comparison, 0), body_.operand(comparison, 1)};
  const bool wasPrecise = std::exchange(precise_, precise_ || precise);
  const Value made = make(Op::Compare, comparison.type, predicate, compared);
  precise_ = wasPrecise;
  return made;
}

Value Simplifier::decideByOpposite(u32 predicate, Values operands) {
  const Value opposite =
      find(Op::Compare, Scalar::Bool, static_cast<u32>(negated(static_cast<Predicate>(predicate))), operands);
  const std::optional<bool> holds = opposite ? knowledge_.decide(opposite) : std::nullopt;
  return holds ? builder_.boolean(!*holds) : Value();
}

/// A value that is narrowed only to be widened again stays wide, so that the shader needs no 16-bit operations.
Value Simplifier::undoTruncation(Op op, Type type, Value narrow) {
  if (body_[narrow].op != Op::Trunc || builder_.typeOf(body_.operand(body_[narrow], 0)) != type)
    return {};
  const Value wide = body_.operand(body_[narrow], 0);
  const unsigned width = body_[narrow].type.width();
  const auto with = [&](Op binary, Value value, u64 bits) {
    Value operands[] = {value, builder_.constant(type, bits)};
    return make(binary, type, 0, operands);
  };
  return op == Op::ZExt ? with(Op::And, wide, lowBits(width))
                        : with(Op::ShrS, with(Op::Shl, wide, type.width() - width), type.width() - width);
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

/// `c ? op(a, x) : op(b, x)` becomes `op(c ? a : b, x)`.
Value Simplifier::factorSelect(Values operands) {
  const auto isFactorable = [&](Value arm) {
    return arm.isInst() && (isBinary(body_[arm].op) || isCast(body_[arm].op)) && !body_[arm].precise && hasOneUse(arm);
  };
  if (precise_ || !isFactorable(operands[1]) || !isFactorable(operands[2]) ||
      body_[operands[1]].op != body_[operands[2]].op)
    return {};
  const Inst first = body_[operands[1]];
  const Values firsts = body_.operandsOf(first), seconds = body_.operandsOf(body_[operands[2]]);
  Value shared[] = {firsts.front(), firsts.back()};
  const size_t differing = firsts.front() == seconds.front() ? firsts.size() - 1 : 0;
  Value choice[] = {operands[0], firsts[differing], seconds[differing]};
  const Type type = builder_.typeOf(choice[1]);
  // A constant divisor or shift count is cheaper than a chosen one.
  const bool losesConstant = choice[1].isConstant() || choice[2].isConstant();
  if (losesConstant || type != builder_.typeOf(choice[2]) || type.lanes() != 0 ||
      (isBinary(first.op) && firsts[1 - differing] != seconds[1 - differing]))
    return {};
  shared[differing] = make(Op::Select, type, 0, choice);
  return make(first.op, first.type, 0, {shared, first.operandCount});
}

Value Simplifier::append(Op op, Type type, u32 immediate, Values operands) {
  const Value made = builder_.append(op, type, immediate, operands);
  body_.insts.back().precise = precise_;
  body_.insts.back().relaxed = isRelaxed();
  return made;
}

Simplifier::Slot& Simplifier::slotFor(u32 hash, Op op, Type type, u32 immediate, Values operands) {
  const size_t mask = table_.size() - 1;
  size_t at = hash & mask;
  for (; table_[at].value; at = (at + 1) & mask) {
    if (table_[at].hash != hash)
      continue;
    const Inst& inst = body_[table_[at].value];
    if (inst.op == op && inst.type == type && inst.immediate == immediate &&
        std::ranges::equal(operands, body_.operandsOf(inst)))
      break;
  }
  return table_[at];
}

bool Simplifier::exists(Op op, Type type, u32 immediate, std::span<Value> operands) {
  putInOrder(op, immediate, operands);
  return static_cast<bool>(find(op, type, immediate, operands));
}

Value Simplifier::find(Op op, Type type, u32 immediate, Values operands) {
  const Value found = slotFor(hashOf(op, type, immediate, operands), op, type, immediate, operands).value;
  return found && builder_.isAvailable(found) ? found : Value();
}

Value Simplifier::findOrAppend(Op op, Type type, u32 immediate, Values operands, u32 notBefore) {
  const u32 hash = hashOf(op, type, immediate, operands);
  Slot& slot = slotFor(hash, op, type, immediate, operands);
  const Value found = slot.value;
  if (found && found.index() >= notBefore && builder_.isAvailable(found)) {
    body_.insts[found.index()].precise |= precise_;
    body_.insts[found.index()].relaxed &= isRelaxed();
    return found;
  }
  const Value made = append(op, type, immediate, operands);
  slot = {hash, made};
  if (!found && ++tableCount_ * size_t{2} > table_.size())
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

Value Simplifier::decide(Value condition, u32 position) {
  const std::optional<bool> outcome = knowledge_.decide(condition, position);
  return outcome ? builder_.boolean(*outcome) : condition;
}

} // namespace dxilc::opt
