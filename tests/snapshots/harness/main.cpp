// snapshots_test [--update] [FILE.hlsl...] makes a test of each file, by default of all below tests/snapshots.
// snapshot.h gives their format.

#include "snapshots/harness/checks.h"
#include "snapshots/harness/coverage.h"
#include "snapshots/harness/render.h"
#include "snapshots/harness/text.h"

#include <algorithm>
#include <filesystem>
#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

class SnapshotTest final : public testing::Test {
public:
  SnapshotTest(std::string path, bool updates) : path_(std::move(path)), updates_(updates) {}

private:
  void TestBody() override {
    try {
      const Snapshot snapshot = readSnapshot(path_);
      std::vector<Outcome> outcomes;
      for (const Snapshot::Run& run : snapshot.runs)
        outcomes.push_back(compileSnapshot(snapshot, run));
      expectChecks(snapshot, outcomes);
      expectLines(renderSnapshot(snapshot, outcomes));
    } catch (const FileError& error) {
      FAIL() << error.message;
    }
  }

  /// A run that fails has no output to check, but one must have.
  void expectChecks(const Snapshot& snapshot, std::span<const Outcome> outcomes) const {
    if (snapshot.shown != Shown::Nothing || !snapshot.checks.empty()) {
      EXPECT_TRUE(std::ranges::any_of(outcomes, [](const Outcome& outcome) { return !outcome.output.empty(); }))
          << path_ << ": no run has an output to check or show";
    }
    for (size_t run = 0; run < outcomes.size(); ++run)
      if (const Snapshot::Check* check = firstFailedCheck(snapshot, run, outcomes[run].output);
          check && !outcomes[run].output.empty())
        ADD_FAILURE_AT(path_.c_str(), check->line) << "with " << snapshot.runs[run].options << ", the output "
                                                   << (check->isForbidden ? "has: " : "lacks: ") << check->text;
  }

  void expectLines(const std::vector<std::string>& actual) const {
    const std::vector<std::string> recorded = splitLines(readText(path_));
    if (recorded == actual)
      return;
    if (!updates_)
      return reportDifferences(recorded, actual);
    OutputFiles files;
    files.add(path_, joinLines(actual));
    files.commit();
    std::cout << "Updated " << path_ << '\n';
  }

  void reportDifferences(const std::vector<std::string>& recorded, const std::vector<std::string>& actual) const {
    constexpr size_t mostShown = 8;
    const auto lineOf = [](const std::vector<std::string>& lines, size_t at) {
      return at < lines.size() ? lines[at] : "(the end)";
    };
    for (size_t at = 0, shown = 0; at < std::max(recorded.size(), actual.size()) && shown < mostShown; ++at)
      if (lineOf(recorded, at) != lineOf(actual, at))
        ADD_FAILURE_AT(path_.c_str(), at + 1) << "- " << lineOf(recorded, at) << "\n+ " << lineOf(actual, at)
                                              << (shown++ == 0 ? "\nIf that is right, run with --update." : "");
  }

  std::string path_;
  bool updates_;
};

/// `stages/hull-shader.hlsl` is `stages.hull_shader`, since a filter takes a hyphen for negation.
void registerSnapshot(const std::filesystem::path& path, bool updates) {
  std::string subject = path.parent_path().filename().string();
  std::string name = path.stem().string();
  std::ranges::replace(subject, '-', '_');
  std::ranges::replace(name, '-', '_');
  testing::RegisterTest(subject.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                        [=]() -> testing::Test* { return new SnapshotTest(path.generic_string(), updates); });
}

class CoverageTest final : public testing::Test {
public:
  using Expectation = void (*)(std::span<const Snapshot>);

  CoverageTest(Expectation expectation, std::vector<std::string> paths)
      : expectation_(expectation), paths_(std::move(paths)) {}

private:
  void TestBody() override {
    std::vector<Snapshot> snapshots(paths_.size());
    std::ranges::transform(paths_, snapshots.begin(), readSnapshot);
    expectation_(snapshots);
  }

  Expectation expectation_;
  std::vector<std::string> paths_;
};

void registerCoverage(const char* name, CoverageTest::Expectation expectation, const std::vector<std::string>& paths) {
  testing::RegisterTest("coverage", name, nullptr, nullptr, __FILE__, __LINE__,
                        [=]() -> testing::Test* { return new CoverageTest(expectation, paths); });
}

void registerTests(std::vector<std::string> arguments) {
  const bool updates = std::erase(arguments, "--update") != 0;
  const bool takesAll = arguments.empty();
  const std::vector<std::string> paths =
      takesAll ? filesBelow(PROJECT_FOLDER "/tests/snapshots", {".hlsl"}) : arguments;
  for (const std::string& path : paths)
    registerSnapshot(std::filesystem::absolute(path), updates);
  if (takesAll) {
    registerCoverage("messages", expectEveryMessageProvoked, paths);
    registerCoverage("builtins", expectEveryBuiltinChecked, paths);
  }
}

} // namespace
} // namespace dxilc::test

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  dxilc::test::registerTests({arguments + 1, arguments + count});
  return RUN_ALL_TESTS();
}
