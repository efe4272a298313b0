#pragma once

#include <span>
#include <string>
#include <vector>

namespace dxilc::driver {

/// The `NAME=VALUE` in an argument of -D, or nothing.
std::string_view definitionAt(std::span<const std::string> arguments, size_t position);

/// The jobs that one line of a batch stands for. `-D NAME={a,b}` is a set of values, and `{NAME}` or `{*}` in another
/// argument stands for those chosen. A line with neither of the last two is one job, and its braces are text.
class Permutations {
public:
  struct Set {
    std::string name;
    /// An empty one leaves the macro undefined.
    std::vector<std::string> values;
    /// Of the argument that holds it.
    size_t position = 0;
    /// How many permutations in a row have the same value. The last set changes fastest.
    size_t stride = 1;

    size_t choiceIn(size_t permutation) const { return permutation / stride % values.size(); }
    const std::string& valueIn(size_t permutation) const { return values[choiceIn(permutation)]; }
  };

  static constexpr size_t limit = 1 << 24;

  /// Throws OptionError.
  explicit Permutations(std::vector<std::string> arguments);

  size_t count() const { return sets_.empty() ? 1 : sets_.front().stride * sets_.front().values.size(); }
  std::span<const Set> sets() const { return sets_; }
  std::vector<std::string> argumentsOf(size_t permutation) const;
  /// The first definition that reads as a set, but is text since nothing names it. Else empty.
  const std::string& unnamedSet() const { return unnamedSet_; }

private:
  bool isMentioned(const std::string& placeholder) const;
  std::string withValues(std::string argument, size_t permutation) const;

  std::vector<std::string> arguments_;
  std::vector<Set> sets_;
  std::string unnamedSet_;
};

} // namespace dxilc::driver
