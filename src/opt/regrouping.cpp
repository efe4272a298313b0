#include "base/hash_map.h"
#include "base/small_vector.h"
#include "ir/evaluate.h"
#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// A term of a sum, or a factor of a product.
struct Part {
  Value value;
  /// It is subtracted, or divides.
  bool isInverse = false;

  u64 key() const { return u64{value.bits()} << 1 | isInverse; }
};

/// FAdd or FMul, for an instruction of a kind that may be regrouped. A product of halves overflows too easily.
Op familyOf(const Inst& inst) {
  if (inst.op < Op::FAdd || inst.op > Op::FDiv || inst.precise || inst.type.lanes() != 0)
    return Op::Nop;
  return inst.op <= Op::FSub ? Op::FAdd : inst.type == Scalar::F16 ? Op::Nop : Op::FMul;
}

Op opJoining(Op family, Part a, Part b) {
  return a.isInverse == b.isInverse ? family : family == Op::FAdd ? Op::FSub : Op::FDiv;
}

/// A tree is a sum or product whose inner nodes have no other use. It changes by taking a leaf out and joining
/// it to another, so the rest keeps its shape and its place. The commonest pair goes first, as in Larsson and Moffat's
/// Re-Pair.
class Regrouper {
public:
  Regrouper(Module& module, Body& body, const Structure& structure)
      : module_(module), body_(body), structure_(structure), treeOf_(body.size(), none) {}

  bool run() {
    for (u32 at = body_.size(); at-- > 0;)
      if (treeOf_[at] == none && isNode(body_.insts[at]))
        plant(at);
    std::vector<u32> open;
    for (u32 tree = 0; tree < trees_.size(); ++tree) {
      mergeConstants(trees_[tree]);
      open.push_back(tree);
    }
    for (u32 round = 0; round < mostRounds && sharePairs(open);)
      ++round;
    for (Tree& tree : trees_)
      if (familyOfTree(tree) == Op::FAdd && tree.leafCount > 2)
        chainProducts(tree);
    if (std::ranges::none_of(trees_, &Tree::isChanged))
      return false;
    rewrite();
    return true;
  }

private:
  static constexpr u32 mostLeaves = 20, mostRounds = 8;

  struct Leaf {
    /// Twice its user's position, plus which operand it is.
    u32 slot;
    /// With no value, the leaf is gone. An instruction past the body's end stands for one of `pairs_`.
    Part part;
  };
  struct Tree {
    u32 root;
    u32 firstLeaf, leafCount;
    bool isChanged = false;
  };
  struct Pair {
    Part first, second;
    Part made;
  };
  /// Two terms, with their family and their arm. Within an arm, the first to need a pair dominates the rest.
  using PairKey = std::pair<u64, u64>;
  struct Tally {
    u32 holders = 0, choosers = 0;
    u32 pair = none;
  };
  struct Choice {
    Leaf *first = nullptr, *second = nullptr;
    Tally* tally = nullptr;
  };

  std::span<Leaf> leavesOf(const Tree& tree) { return std::span(leaves_).subspan(tree.firstLeaf, tree.leafCount); }
  Op familyOfTree(const Tree& tree) const { return familyOf(body_.insts[tree.root]); }
  bool isOriginal(Value value) const { return value.isInst() && value.index() < treeOf_.size(); }
  bool hasOneUse(Value value) const { return isOriginal(value) && structure_.useCount(value.index()) == 1; }

  /// A constant stays where it is added, since in `a - b + epsilon` it would otherwise be rounded away.
  bool isNode(const Inst& inst) const {
    const Op family = familyOf(inst);
    return family == Op::FMul ||
           (family == Op::FAdd && std::ranges::none_of(body_.operandsOf(inst), &Value::isConstant));
  }

  void plant(u32 root) {
    Tree tree{root, static_cast<u32>(leaves_.size()), 2};
    SmallVector<Part, mostLeaves> nodes{{Value::ofInst(root)}};
    for (size_t next = 0; next < nodes.size(); ++next) {
      const u32 at = nodes[next].value.index();
      const Inst& node = body_.insts[at];
      treeOf_[at] = static_cast<u32>(trees_.size());
      for (const u32 position : {0, 1}) {
        const Part part{body_.operand(node, position),
                        nodes[next].isInverse != (position == 1 && node.op != familyOf(node))};
        if (tree.leafCount < mostLeaves && hasOneUse(part.value) && isNode(body_[part.value]) &&
            familyOf(body_[part.value]) == familyOf(node) &&
            structure_.endOfArm(part.value.index()) == structure_.endOfArm(at)) {
          nodes.push_back(part);
          ++tree.leafCount;
        } else {
          leaves_.push_back({2 * at + position, part});
        }
      }
    }
    std::ranges::sort(leavesOf(tree), {}, &Leaf::slot);
    // To build it again would fold away a read that the validator must refuse.
    if (std::ranges::any_of(leavesOf(tree),
                            [&](const Leaf& leaf) { return module_.constants.isUndef(leaf.part.value); }))
      tree.leafCount = 0;
    trees_.push_back(tree);
  }

  static void join(Tree& tree, Leaf& taken, Leaf& kept, Value both) {
    kept.part = {both, taken.part.isInverse && kept.part.isInverse};
    taken.part = {};
    tree.isChanged = true;
  }

  Value addPair(Part first, Part second) {
    pairs_.push_back({first, second});
    return Value::ofInst(static_cast<u32>(treeOf_.size() + pairs_.size() - 1));
  }

  void mergeConstants(Tree& tree) {
    Constants& constants = module_.constants;
    Leaf* earlier = nullptr;
    for (Leaf& leaf : leavesOf(tree)) {
      if (!leaf.part.value.isConstant())
        continue;
      if (earlier) {
        const auto [a, b] =
            earlier->part.isInverse ? std::pair(leaf.part, earlier->part) : std::pair(earlier->part, leaf.part);
        const Constant operands[] = {constants[a.value], constants[b.value]};
        const Type type = operands[0].type;
        const u64 bits = evaluate(opJoining(familyOfTree(tree), a, b), type, 0, operands).value_or(0);
        if (isNormal({bits, type, false}))
          join(tree, *earlier, leaf, constants.ofBits(type, bits));
      }
      earlier = &leaf;
    }
  }

  /// Only of the leaves that other trees can have too.
  template <class Visit> void forEachPair(const Tree& tree, Visit visit) {
    SmallVector<Leaf*, mostLeaves> shared;
    for (Leaf& leaf : leavesOf(tree))
      if (leaf.part.value && !hasOneUse(leaf.part.value))
        shared.push_back(&leaf);
    if (shared.size() < 2)
      return;
    const u64 place = u64{structure_.endOfArm(tree.root)} << 34 | u64{familyOfTree(tree) == Op::FAdd} << 33;
    for (size_t second = 1; second < shared.size(); ++second)
      for (size_t first = 0; first < second; ++first) {
        const u64 a = shared[first]->part.key(), b = shared[second]->part.key();
        if (shared[first]->part.value.isInst() || shared[second]->part.value.isInst())
          visit(*shared[first], *shared[second], PairKey{std::min(a, b), std::max(a, b) | place});
      }
  }

  /// Each tree chooses its commonest pair, and gets it if another chose it too. Drops the trees that share none.
  bool sharePairs(std::vector<u32>& open) {
    HashMap<PairKey, Tally> tallies;
    for (const u32 tree : open)
      forEachPair(trees_[tree], [&](Leaf&, Leaf&, PairKey key) { ++tallies[key].holders; });
    std::vector<Choice> choices;
    std::erase_if(open, [&](u32 tree) {
      Choice choice;
      std::pair<u32, PairKey> best{2, {}};
      forEachPair(trees_[tree], [&](Leaf& first, Leaf& second, PairKey key) {
        if (Tally& tally = tallies.at(key); std::pair(tally.holders, key) > best) {
          best = {tally.holders, key};
          choice = {&first, &second, &tally};
        }
      });
      if (choice.tally) {
        ++choice.tally->choosers;
        choices.push_back(choice);
      }
      return !choice.tally;
    });
    bool isAnyShared = false;
    for (size_t index = 0; index < open.size(); ++index) {
      const auto [first, second, tally] = choices[index];
      if (tally->choosers < 2)
        continue;
      if (tally->pair == none)
        tally->pair = addPair(first->part, second->part).index();
      join(trees_[open[index]], *first, *second, Value::ofInst(tally->pair));
      isAnyShared = true;
    }
    return isAnyShared;
  }

  /// A GPU multiplies and adds in one step, so `s + a*b + c*d` takes two where `s + (a*b + c*d)` takes three.
  void chainProducts(Tree& tree) {
    constexpr u32 farthestMove = 64;
    const std::span<Leaf> leaves = leavesOf(tree);
    SmallVector<Part, mostLeaves> addends, products;
    u32 sumsOfTwoProducts = 0, lastProduct = none;
    for (const auto& [slot, part] : leaves) {
      const bool isProduct =
          hasOneUse(part.value) && (body_[part.value].op == Op::FMul || body_[part.value].op == Op::FDiv);
      if (isProduct)
        sumsOfTwoProducts += std::exchange(lastProduct, slot / 2) == slot / 2;
      if (part.value)
        (isProduct ? products : addends).push_back(part);
    }
    if (sumsOfTwoProducts <= (addends.empty() ? 1U : 0U) ||
        leaves.back().slot / 2 - leaves.front().slot / 2 > farthestMove)
      return;
    addends.insert(addends.end(), products.begin(), products.end());
    Part sum = addends.front();
    for (const Part next : asSpan(addends).subspan(1))
      sum = {addPair(sum, next), sum.isInverse && next.isInverse};
    for (Leaf& leaf : leaves)
      leaf.part = {};
    leaves.back().part = sum;
    tree.isChanged = true;
  }

  static Part combine(Builder& builder, Op family, Part a, Part b) {
    if (!a.value || !b.value)
      return a.value ? a : b;
    if (a.isInverse == b.isInverse ? a.value.isConstant() : a.isInverse)
      std::swap(a, b);
    return {builder.binary(opJoining(family, a, b), a.value, b.value), a.isInverse};
  }

  Part resolve(Splicer& splicer, Op family, Part part) {
    if (!part.value.isInst() || isOriginal(part.value))
      return {splicer[part.value], part.isInverse};
    Pair& pair = pairs_[part.value.index() - treeOf_.size()];
    if (!pair.made.value) {
      const Part first = resolve(splicer, family, pair.first);
      pair.made = combine(splicer.builder(), family, first, resolve(splicer, family, pair.second));
    }
    return pair.made;
  }

  void rewrite() {
    HashMap<u32, Part> leafAt;
    for (const Tree& tree : trees_)
      if (tree.isChanged)
        for (const Leaf& leaf : leavesOf(tree))
          leafAt[leaf.slot] = leaf.part;
    Splicer splicer(module_, body_);
    std::vector<bool> isInverse(treeOf_.size());
    for (u32 at = 0; at < treeOf_.size(); ++at) {
      if (treeOf_[at] == none || !trees_[treeOf_[at]].isChanged) {
        splicer.copy(at);
        continue;
      }
      const Inst& node = splicer.source().insts[at];
      splicer.builder().setLocation(node.loc);
      Part parts[2];
      for (const u32 position : {0, 1}) {
        const Value inner = splicer.source().operand(node, position);
        const auto leaf = leafAt.find(2 * at + position);
        parts[position] = leaf != leafAt.end() ? resolve(splicer, familyOf(node), leaf->second)
                                               : Part{splicer[inner], isInverse[inner.index()]};
      }
      const Part result = combine(splicer.builder(), familyOf(node), parts[0], parts[1]);
      splicer.replace(at, result.value);
      isInverse[at] = result.isInverse;
    }
  }

  Module& module_;
  Body& body_;
  const Structure& structure_;
  /// For each node of a tree.
  std::vector<u32> treeOf_;
  std::vector<Tree> trees_;
  /// Each tree's are in the order of their slots.
  std::vector<Leaf> leaves_;
  std::vector<Pair> pairs_;
};

} // namespace

bool regroupArithmetic(Module& module, Body& body, const Structure& structure) {
  return Regrouper(module, body, structure).run();
}

} // namespace dxilc::opt
