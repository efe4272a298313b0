#include "generator/names/compare.h"

#include "base/format.h"
#include "generator/names/generate.h"
#include "generator/random.h"
#include "generator/text.h"
#include "support/hlsl.h"

#include <stdexcept>

namespace dxilc::generator::names {
namespace {

bool isAmbiguity(const Verdict::Error& error) { return error.text.find("ambiguous") != std::string::npos; }

/// What C++14 refuses, and dxilc takes on purpose with the only meaning that it can have.
bool isTolerated(const Verdict::Error& error) {
  constexpr std::string_view wordings[] = {
      "constructor",       "identifiers only",       "in-class initializer",
      "C++20 extension",   "redeclaration of using", "does not use any of its template parameters",
      "cannot be deduced", "not deducible"};
  return std::ranges::any_of(wordings,
                             [&](std::string_view words) { return error.text.find(words) != std::string::npos; });
}

/// A draft on its way to being valid.
struct Pruning {
  /// Whether a line went.
  bool drop(const std::vector<Verdict::Error>& errors) {
    const size_t before = dropped.size();
    for (const Verdict::Error& error : errors)
      if (error.item != fixedItem && dropped.insert(error.item).second)
        reasons.push_back(error);
    return dropped.size() != before;
  }

  /// Ambiguities are rarer than other errors, and test more.
  Program withOneError() const {
    Random random(seed);
    std::vector<Verdict::Error> choices = reasons;
    if (std::ranges::any_of(choices, isAmbiguity) && !random.oneIn(3))
      std::erase_if(choices, std::not_fn(isAmbiguity));
    std::set<Item> others = dropped;
    others.erase(random.anyOf(choices).item);
    return whole.without(std::move(others));
  }

  u64 seed;
  Program whole;
  std::set<Item> dropped;
  std::vector<Verdict::Error> reasons;
  /// It is valid, and waits for the verdict on `withOneError`.
  bool isPruned = false;
};

std::string listOf(const std::vector<u32>& values) {
  std::string list;
  for (const u32 value : values)
    appendToList(list, std::to_string(static_cast<i32>(value)));
  return list;
}

bool isLocatedError(std::string_view message) {
  return message.find(".hlsl:") < message.find("error: ") && message.find("internal") == std::string_view::npos;
}

std::optional<Failure> failureOf(const Case& test, const Compiler& compiler) {
  const bool isRefused = test.verdict.kind == Verdict::Kind::Refused;
  Failure::Kind stage = Failure::Kind::NotCompiled;
  try {
    const std::vector<u8> container = compiler.compile(test.program.asHlsl(), "-T cs_6_0");
    if (isRefused)
      return Failure{Failure::Kind::NotRefused, "it compiles, but C++ says: " + test.verdict.errors[0].text};
    stage = Failure::Kind::NotRun;
    if (const std::vector<u32> values = test::runContainer(container, {}, "run"); values != test.verdict.values)
      return Failure{Failure::Kind::WrongValue,
                     fmt::format("it gives {}, not {}", listOf(values), listOf(test.verdict.values))};
  } catch (const std::runtime_error& error) {
    if (!isRefused || !isLocatedError(error.what()))
      return Failure{stage, error.what()};
  }
  return std::nullopt;
}

/// Words in quotes are left out, since they name the program's namespace.
std::string wordsOf(const Verdict& verdict) {
  return verdict.errors.empty() ? "" : verdict.errors[0].text.substr(0, verdict.errors[0].text.find('\''));
}

class LineReducer {
public:
  LineReducer(Case& test, const Compiler& compiler, std::span<const Oracle> oracles, Failure failure)
      : test_(test), compiler_(compiler), oracles_(oracles), failure_(std::move(failure)) {}

  /// A run of the oracle is dear, so each round finds all the items that can go alone, and drops as many as it can.
  Failure run() {
    while (true) {
      std::set<Item> items;
      for (const Line& line : test_.program.lines)
        items.insert(line.item);
      items.erase(fixedItem);
      std::vector<std::set<Item>> singles, growing;
      singles.reserve(items.size());
      for (const Item item : items)
        singles.push_back({item});
      std::ranges::reverse(singles);
      for (const Trial& trial : failing(singles)) {
        growing.push_back(growing.empty() ? std::set<Item>() : growing.back());
        growing.back().insert(*singles[trial.index].begin());
      }
      std::vector<Trial> trials = failing(growing);
      if (trials.empty())
        return failure_;
      test_ = std::move(trials.back().test);
      failure_ = std::move(trials.back().failure);
    }
  }

private:
  struct Trial {
    size_t index;
    Case test;
    Failure failure;
  };

  /// The cuts after which the program still fails in the same way.
  std::vector<Trial> failing(const std::vector<std::set<Item>>& cuts) const {
    std::vector<Program> programs;
    programs.reserve(cuts.size());
    for (const std::set<Item>& cut : cuts)
      programs.push_back(test_.program.without(cut));
    std::vector<Trial> trials;
    const std::vector<Verdict> verdicts = oracles_[0].judge(programs);
    for (size_t i = 0; i < cuts.size(); ++i) {
      if (verdicts[i].kind != test_.verdict.kind || wordsOf(verdicts[i]) != wordsOf(test_.verdict))
        continue;
      Case smaller{test_.seed, std::move(programs[i]), verdicts[i]};
      std::optional<Failure> failure = failureOf(smaller, compiler_);
      if (failure && failure->kind == failure_.kind && gistOf(*failure) == gistOf(failure_))
        trials.push_back({i, std::move(smaller), std::move(*failure)});
    }
    for (const Oracle& oracle : oracles_.subspan(1))
      keepConfirmed(trials, oracle);
    return trials;
  }

  static void keepConfirmed(std::vector<Trial>& trials, const Oracle& oracle) {
    std::vector<Program> programs;
    programs.reserve(trials.size());
    for (const Trial& trial : trials)
      programs.push_back(trial.test.program);
    const std::vector<Verdict> verdicts = oracle.judge(programs);
    for (size_t i = trials.size(); i-- > 0;)
      if (!verdicts[i].agreesWith(trials[i].test.verdict))
        trials.erase(trials.begin() + i);
  }

  Case& test_;
  const Compiler& compiler_;
  std::span<const Oracle> oracles_;
  Failure failure_;
};

} // namespace

std::string Case::source() const {
  return fmt::format("// C++ {}\n{}",
                     verdict.errors.empty() ? "gives " + listOf(verdict.values) : "says: " + verdict.errors[0].text,
                     program.asHlsl());
}

std::vector<Case> makeCases(u64 firstSeed, u64 count, const Oracle& oracle) {
  std::vector<Case> cases;
  std::vector<Pruning> open;
  for (u64 seed = firstSeed; seed < firstSeed + count; ++seed)
    open.push_back({seed, draft(seed)});
  while (!open.empty()) {
    std::vector<Program> programs;
    programs.reserve(open.size());
    for (const Pruning& each : open)
      programs.push_back(each.isPruned ? each.withOneError() : each.whole.without(each.dropped));
    const std::vector<Verdict> verdicts = oracle.judge(programs);
    std::vector<Pruning> next;
    for (size_t i = 0; i < open.size(); ++i) {
      Pruning& each = open[i];
      if (verdicts[i].kind == Verdict::Kind::Valid && !each.isPruned) {
        cases.push_back({each.seed, std::move(programs[i]), verdicts[i]});
        each.isPruned = true;
        if (!each.reasons.empty())
          next.push_back(std::move(each));
      } else if (verdicts[i].kind == Verdict::Kind::Refused && each.isPruned) {
        if (std::ranges::none_of(verdicts[i].errors, isTolerated))
          cases.push_back({each.seed, std::move(programs[i]), verdicts[i]});
      } else if (each.drop(verdicts[i].errors)) {
        next.push_back(std::move(each));
      }
    }
    open = std::move(next);
  }
  std::ranges::stable_sort(cases, {}, &Case::seed);
  return cases;
}

std::string Tally::summary() const {
  return fmt::format("{} programs agree with C++, {} do not, and on {} the C++ compilers differ\n"
                     "{} are valid and show {} values, {} of them at least four different ones\n"
                     "{} are refused, {} of them as ambiguous",
                     valid + refused, failed, unsettled, valid, values, rich, refused, ambiguous);
}

std::optional<Failure> check(const Case& test, const Compiler& compiler, std::span<const Oracle> oracles,
                             Tally& tally) {
  const Verdict& verdict = test.verdict;
  if (std::optional<Failure> failure = failureOf(test, compiler)) {
    const bool isSettled = std::all_of(oracles.rbegin(), oracles.rend(), [&](const Oracle& oracle) {
      return oracle.judge({&test.program, 1})[0].agreesWith(verdict);
    });
    ++(isSettled ? tally.failed : tally.unsettled);
    return isSettled ? failure : std::nullopt;
  }
  ++(verdict.kind == Verdict::Kind::Valid ? tally.valid : tally.refused);
  tally.values += verdict.values.size();
  tally.rich += std::set(verdict.values.begin(), verdict.values.end()).size() >= 4;
  tally.ambiguous += std::ranges::any_of(verdict.errors, isAmbiguity);
  return std::nullopt;
}

Failure reduce(Case& test, const Compiler& compiler, std::span<const Oracle> oracles, Failure failure) {
  return LineReducer(test, compiler, oracles, std::move(failure)).run();
}

} // namespace dxilc::generator::names
