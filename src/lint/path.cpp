#include "lint/path.h"

#include "base/small_vector.h"
#include "ir/builder.h"

#include <algorithm>
#include <cmath>

namespace dxilc::lint {
namespace {

/// A set of the ways in which two numbers may compare, with the bits of a float's Predicate. A NaN is not thought of.
using Outcomes = u8;
constexpr Outcomes equal = 1, greater = 2, less = 4, anyOutcome = 7;

Outcomes outcomesOf(Predicate predicate) {
  constexpr Outcomes ofIntegers[] = {equal, less | greater, greater, greater | equal, less, less | equal};
  const auto code = static_cast<u32>(predicate);
  if (!comparesIntegers(predicate))
    return code & anyOutcome;
  return ofIntegers[code - static_cast<u32>(Predicate::Eq) - (predicate >= Predicate::SGt ? 4 : 0)];
}

Outcomes swapped(Outcomes outcomes) { return (outcomes & equal) | (outcomes & greater) << 1 | (outcomes & less) >> 1; }

Outcomes compare(double left, double right) { return left == right ? equal : left < right ? less : greater; }

} // namespace

/// Breaks facts down to comparisons, and looks for two or more of one value that cannot all hold.
class Path::Solver {
public:
  explicit Solver(const Path& path)
      : path_(path), body_(path.code_->body), structure_(path.code_->structure), module_(path.code_->module),
        constants_(module_.constants) {}

  /// Takes the facts that were added since the last call.
  bool solve(u32 depth = 0) {
    constexpr size_t mostFacts = 400, deepest = 3;
    // Each fact may add more.
    for (; nextFact_ < std::min(path_.facts_.size(), mostFacts); ++nextFact_)
      breakDown(Fact(path_.facts_[nextFact_]));
    const std::vector<Fact> choices = std::exchange(choices_, {});
    return std::ranges::all_of(relations_, [&](const Relation& relation) { return agreesWithOthers(relation); }) &&
           (depth == deepest ||
            std::ranges::all_of(choices, [&](const Fact& choice) { return hasWay(choice, depth); }));
  }

private:
  /// If either side is a constant, the right one is.
  struct Relation {
    Value left;
    Value right;
    Outcomes outcomes;
    bool isUnsigned;
  };

  /// Whether one of the ways in which a fact can hold agrees with the other facts.
  bool hasWay(const Fact& choice, u32 depth) const {
    constexpr u32 mostExits = 8;
    const auto allows = [&](auto extend) {
      Solver longer = *this;
      extend(longer.path_);
      return longer.solve(depth + 1);
    };
    if (choice.region == none)
      return allows([&](Path& path) { path.assume(choice.left, choice.areEqual); }) ||
             allows([&](Path& path) { path.assume(choice.right, choice.areEqual); });
    const Structure::RegionInfo& region = structure_.region(choice.region);
    for (u32 exit = region.firstExit; exit != none; exit = structure_.next(exit))
      if (region.exitCount > mostExits || allows([&](Path& path) { path.pass(exit); }))
        return true;
    return false;
  }

  /// What a value is on this path.
  Value resolve(Value value, u32 depth = 0) {
    constexpr u32 deepest = 4;
    if (!value.isInst())
      return value;
    const Inst& inst = body_[value];
    if (inst.op == Op::Result || inst.op == Op::Param) {
      const u32 giver = path_.giverOf(value.index());
      return giver == none ? value : resolve(body_.operand(body_.insts[giver], inst.immediate), depth);
    }
    // The optimiser does not merge these, since a ray may move its thread to another lane.
    if (inst.op == Op::WaveGetLaneIndex)
      return laneIndex_ = laneIndex_ ? laneIndex_ : value;
    if (depth == deepest || !(isBinary(inst.op) || isCast(inst.op)))
      return value;
    SmallVector<Value, 2> operands;
    for (const Value operand : body_.operandsOf(inst))
      operands.push_back(resolve(operand, depth + 1));
    Body unused;
    const Value folded = Builder(module_, unused).fold(inst.op, inst.type, inst.immediate, asSpan(operands));
    return folded ? folded : value;
  }

  void breakDown(const Fact& fact) {
    if (fact.region != none)
      return choices_.push_back(fact);
    const Value value = resolve(fact.left);
    relate(value, fact.right, fact.areEqual ? equal : less | greater, false);
    const std::optional<u64> bits = constants_.bitsOf(fact.right);
    if (!value.isInst() || !bits)
      return;
    const Inst& inst = body_[value];
    if (inst.op == Op::Result)
      followOnlyWay(value.index(), fact);
    else if (inst.type == Scalar::Bool)
      breakDownCondition(inst, fact.areEqual == (*bits != 0));
    else if (inst.op == Op::ZExt && *bits <= 1 && module_.typeOf(body_, body_.operand(inst, 0)) == Scalar::Bool)
      path_.assume(body_.operand(inst, 0), fact.areEqual == (*bits != 0));
  }

  void breakDownCondition(const Inst& inst, bool isTrue) {
    const Values operands = body_.operandsOf(inst);
    if (inst.op == Op::Compare) {
      const Predicate predicate = isTrue ? inst.predicate() : negated(inst.predicate());
      if (predicate == Predicate::Eq || predicate == Predicate::Ne)
        path_.facts_.push_back({operands[0], resolve(operands[1]), predicate == Predicate::Eq});
      else
        relate(resolve(operands[0]), resolve(operands[1]), outcomesOf(predicate),
               predicate >= Predicate::UGt && predicate <= Predicate::ULe);
    } else if (inst.op == Op::Xor && constants_.bitsOf(operands[1]) == 1) {
      path_.assume(operands[0], !isTrue);
    } else if (inst.op == (isTrue ? Op::And : Op::Or)) {
      path_.assume(operands[0], isTrue);
      path_.assume(operands[1], isTrue);
    } else if (inst.op == Op::And || inst.op == Op::Or) {
      choices_.push_back({operands[0], operands[1], isTrue});
    }
  }

  /// Where all but one of a region's exits give a constant against the fact, the path takes that one.
  void followOnlyWay(u32 result, const Fact& fact) {
    u32 count = 0, only = none;
    structure_.forEachGiver(result, [&](const Inst& exit) {
      const Value given = body_.operand(exit, body_.insts[result].immediate);
      if (!constants_.bitsOf(given) || (given == fact.right) == fact.areEqual) {
        ++count;
        only = static_cast<u32>(&exit - body_.insts.data());
      }
    });
    if (count != 1)
      return;
    path_.arriveBy(result, only);
    path_.facts_.push_back(fact);
  }

  void relate(Value left, Value right, Outcomes outcomes, bool isUnsigned) {
    if (left.bits() > right.bits())
      relations_.push_back({right, left, swapped(outcomes), isUnsigned});
    else
      relations_.push_back({left, right, outcomes, isUnsigned});
  }

  double numberOf(Value constant) const {
    const auto [bits, type, isUndef] = constants_[constant];
    return type.isFloat() ? decodeFloat(type, bits) : static_cast<double>(signExtend(bits, type.width()));
  }

  bool agreesWithOthers(const Relation& relation) const {
    if (relation.left.isConstant() || relation.left == relation.right)
      return relation.outcomes &
             (relation.left == relation.right ? equal : compare(numberOf(relation.left), numberOf(relation.right)));
    if (relation.right.isConstant())
      return hasSolution(relation.left);
    Outcomes outcomes = anyOutcome;
    for (const Relation& other : relations_)
      if (other.left == relation.left && other.right == relation.right)
        outcomes &= other.outcomes;
    return outcomes != 0;
  }

  /// If any number fits all that compares a value with constants, one of them does, or a neighbour of one.
  bool hasSolution(Value value) const {
    const Type type = body_[value].type;
    SmallVector<Relation> bounds;
    std::copy_if(relations_.begin(), relations_.end(), std::back_inserter(bounds),
                 [&](const Relation& other) { return other.left == value && other.right.isConstant(); });
    const auto fits = [&](double number) {
      return (type != Scalar::Bool || number == 0 || number == -1) &&
             std::all_of(bounds.begin(), bounds.end(), [&](const Relation& bound) {
               const double limit = numberOf(bound.right);
               const bool wraps = bound.isUnsigned && (number < 0) != (limit < 0);
               return bound.outcomes & (wraps ? compare(limit, number) : compare(number, limit));
             });
    };
    return std::any_of(bounds.begin(), bounds.end(), [&](const Relation& bound) {
      const double limit = numberOf(bound.right);
      const double step = type.isFloat() ? std::nextafter(std::abs(limit), INFINITY) - std::abs(limit) : 1;
      return fits(limit) || fits(limit - step) || fits(limit + step);
    });
  }

  Path path_;
  const Body& body_;
  const Structure& structure_;
  Module& module_;
  const Constants& constants_;
  size_t nextFact_ = 0;
  /// Each is of a region, or says that at least one of two conditions is as `areEqual` is.
  std::vector<Fact> choices_;
  std::vector<Relation> relations_;
  Value laneIndex_;
};

void Path::pass(u32 index) {
  code_->guards.forEachFactAt(index, [&](const Fact& fact) {
    if (std::ranges::find(facts_, fact) == facts_.end())
      facts_.push_back(fact);
  });
}

void Path::assume(Value condition, bool isTrue) {
  facts_.push_back({condition, code_->module.constants.ofBits(Scalar::Bool, 1), isTrue});
}

void Path::arriveBy(u32 phi, u32 giver) {
  arrivals_.push_back({code_->structure.ownerOf(phi), code_->body.insts[phi].op == Op::Param, giver});
  pass(giver);
}

u32 Path::giverOf(u32 phi) const {
  for (const Arrival& arrival : arrivals_)
    if (arrival.region == code_->structure.ownerOf(phi) &&
        arrival.isStartOfLoop == (code_->body.insts[phi].op == Op::Param))
      return arrival.giver;
  return none;
}

bool Path::isPossible() const { return Solver(*this).solve(); }

} // namespace dxilc::lint
