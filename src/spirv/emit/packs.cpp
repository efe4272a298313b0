#include "spirv/emit/packs.h"

#include <algorithm>

namespace dxilc::spirv {
namespace {

using opt::none;

bool isPhi(Op op) { return op == Op::Param || op == Op::Result; }

} // namespace

bool isComponentwise(Op op) {
  return (op >= Op::Add && op <= Op::Bitcast) || (op >= Op::Pow && op <= Op::Fwidth) ||
         (op >= Op::FAbs && op <= Op::UMin) || op == Op::FMad || op == Op::Fma ||
         (op >= Op::DerivCoarseX && op <= Op::DerivFineY);
}

SmallVector<Value, 4> Pack::column(const ir::Body& body, u32 position) const {
  SmallVector<Value, 4> values;
  for (u32 lane = 0; lane < size; ++lane)
    values.push_back(body.operand(body.insts[members[lane]], position < 2 ? position ^ (swaps >> lane & 1) : position));
  return values;
}

Packs::Packs(const ir::Module& module, const ir::Body& body, const opt::Structure& structure)
    : module_(module), body_(body), structure_(structure), runStart_(body.size()), pendingUses_(body.size()),
      packOf_(body.size(), none) {
  for (u32 at = 0, start = 0; at < body.size(); ++at) {
    if (body.insts[at].op >= Op::Block && !isPhi(body.insts[at].op))
      start = at;
    runStart_[at] = start;
  }
  walk();
  // Only now is it known what each Continue must gather.
  if (packsParams_)
    walk();
}

void Packs::walk() {
  proposalOf_.assign(body_.size(), none);
  for (u32 at = 0; at < body_.size(); ++at) {
    pendingUses_[at] = structure_.useCount(at);
    if (body_.insts[at].op != Op::Param)
      packOf_[at] = none;
  }
  for (u32 at = body_.size(); at-- > 0;)
    if (packOf_[at] == none)
      visit(at);
}

void Packs::visit(u32 at) {
  const ir::Inst& inst = body_.insts[at];
  Pack pack = (isComponentwise(inst.op) || isPhi(inst.op)) && inst.type.width() != 0 ? choose(at) : Pack{{at}, 1};
  alignOperands(pack);
  for (const u32 member : pack.lanes()) {
    if (pack.size > 1)
      packOf_[member] = static_cast<u32>(packs_.size());
    for (const Value operand : body_.operandsOf(body_.insts[member]))
      if (operand.isInst())
        --pendingUses_[operand.index()];
  }
  if (pack.size == 1)
    return proposeOperands(inst);
  packs_.push_back(pack);
  packsParams_ |= inst.op == Op::Param;
  for (u32 position = 0; position < inst.operandCount; ++position) {
    const auto column = pack.column(body_, position);
    propose(asSpan(column));
  }
}

/// Those that a use has proposed, or else the neighbours that the same expression made. A member moves down to `at`, so
/// none of its uses may come before that.
Pack Packs::choose(u32 at) const {
  const auto isReady = [&](u32 other) {
    return other <= at && packOf_[other] == none && (pendingUses_[other] == 0 || isPhi(body_.insts[at].op));
  };
  Pack pack;
  if (proposalOf_[at] != none) {
    for (const u32 member : packs_[proposalOf_[at]].lanes())
      if (isReady(member))
        pack.members[pack.size++] = member;
    return pack;
  }
  const auto isOfSameExpression = [&](u32 other) {
    return areAlike(other, at) && body_.insts[other].loc == body_.insts[at].loc && isReady(other) &&
           proposalOf_[other] == none && !isPhi(body_.insts[at].op);
  };
  u32 first = at;
  while (first > 0 && at - first < 3 && isOfSameExpression(first - 1))
    --first;
  while (first <= at)
    pack.members[pack.size++] = first++;
  return pack;
}

bool Packs::areAlike(u32 a, u32 b) const {
  const ir::Inst &x = body_.insts[a], &y = body_.insts[b];
  if (x.op != y.op || x.type != y.type || runStart_[a] != runStart_[b])
    return false;
  return isPhi(x.op) || (x.immediate == y.immediate && x.precise == y.precise && x.relaxed == y.relaxed &&
                         module_.typeOf(body_, body_.operand(x, 0)) == module_.typeOf(body_, body_.operand(y, 0)));
}

/// Whether two values look like lanes of one vector.
bool Packs::areKin(Value a, Value b) const {
  if (!a.isInst() || !b.isInst())
    return a.isInst() == b.isInst();
  const ir::Inst &x = body_[a], &y = body_[b];
  return x.op == y.op && (x.op == Op::Extract ? body_.operand(x, 0) == body_.operand(y, 0) : x.loc == y.loc);
}

/// The optimiser sorts the operands of a commutative operation, and not always alike in each lane.
void Packs::alignOperands(Pack& pack) const {
  const ir::Inst& first = body_.insts[pack.members[0]];
  if (pack.size == 1 || (ir::effectsOf(first.op) & ops::Commutative) == 0)
    return;
  for (u32 lane = 1; lane < pack.size; ++lane) {
    const auto fit = [&](u32 swap) {
      int score = 0;
      for (const u32 position : {0U, 1U}) {
        const Value wanted = body_.operand(first, position);
        const Value own = body_.operand(body_.insts[pack.members[lane]], position ^ swap);
        score += (wanted == own) + areKin(wanted, own);
      }
      return score;
    };
    pack.swaps |= u32{fit(1) > fit(0)} << lane;
  }
}

/// An instruction follows the widest of the proposals that name it.
void Packs::propose(Values lanes) {
  u32 seen = 0;
  for (u32 i = 0; i + 1 < lanes.size(); ++i) {
    if ((seen >> i & 1) != 0 || !lanes[i].isInst() || body_[lanes[i]].type.width() == 0 ||
        (!isComponentwise(body_[lanes[i]].op) && !isPhi(body_[lanes[i]].op)))
      continue;
    Pack pack{{lanes[i].index()}, 1};
    for (u32 j = i + 1; j < lanes.size(); ++j) {
      if (!lanes[j].isInst() || !areAlike(lanes[i].index(), lanes[j].index()))
        continue;
      seen |= 1U << j;
      if (std::ranges::count(pack.lanes(), lanes[j].index()) == 0)
        pack.members[pack.size++] = lanes[j].index();
    }
    const auto isWider = [&](u32 member) {
      return proposalOf_[member] == none || packs_[proposalOf_[member]].size < pack.size;
    };
    if (pack.size == 1 || !std::ranges::all_of(pack.lanes(), isWider))
      continue;
    for (const u32 member : pack.lanes())
      proposalOf_[member] = static_cast<u32>(packs_.size());
    packs_.push_back(pack);
  }
}

/// Of a vector or a matrix, whose shape is guessed.
void Packs::proposeRows(Values scalars) {
  const size_t width = scalars.size() % 4 == 0 ? 4 : scalars.size() % 3 == 0 ? 3 : 2;
  for (size_t first = 0; first + width <= scalars.size(); first += width)
    propose(scalars.subspan(first, width));
}

void Packs::proposeForPhis(Values incoming, u32 firstPhi) {
  for (u32 phi = firstPhi; phi < firstPhi + incoming.size(); ++phi) {
    const Pack pack = of(phi);
    if (pack.size == 1 || pack.members[0] != phi)
      continue;
    SmallVector<Value, 4> lanes;
    for (const u32 member : pack.lanes())
      lanes.push_back(incoming[member - firstPhi]);
    propose(asSpan(lanes));
  }
}

void Packs::proposeOperands(const ir::Inst& inst) {
  Values operands = body_.operandsOf(inst);
  if (operands.size() < 2)
    return;
  if (inst.op == Op::Write) {
    proposeRows(operands.subspan(1 + inst.access().pathLength));
  } else if (inst.op == Op::Exit) {
    proposeForPhis(operands, structure_.region(structure_.targetOf(inst)).end + 1);
  } else if (inst.op == Op::Continue || inst.op == Op::Loop) {
    proposeForPhis(operands, (inst.op == Op::Loop ? static_cast<u32>(&inst - body_.insts.data()) : inst.immediate) + 1);
  } else if (inst.op >= Op::Dot2 && inst.op <= Op::Dot4) {
    propose(operands.first(operands.size() / 2));
    propose(operands.last(operands.size() / 2));
  } else if (ir::isNative(inst.op)) {
    const ir::Declarations& declarations = *module_.declarations;
    for (const ir::Word word : declarations[Declared{inst.immediate}].words) {
      const u32 count = declarations.operandCountOf(word);
      if (word.kind == ir::Word::Scalars)
        proposeRows(operands.first(count));
      operands = operands.subspan(count);
    }
  } else if (ir::isDxil(inst.op) && !isComponentwise(inst.op)) {
    // The lanes of one operand have names such as coord0 and coord1.
    const std::span<const ops::Parameter> parameters = ops::info(ir::opcodeOf(inst.op)).parameters;
    const auto stemOf = [&](size_t i) { return parameters[i].name.substr(0, parameters[i].name.size() - 1); };
    for (size_t first = 0, end = 0; first < operands.size(); first = end) {
      for (end = first + 1; end < std::min(first + 4, operands.size()) && stemOf(end) == stemOf(first);)
        ++end;
      propose(operands.subspan(first, end - first));
    }
  }
}

} // namespace dxilc::spirv
