#include "host/driver/permutations.h"

#include "host/driver/options.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace dxilc::driver {
namespace {

const std::string allValues = "{*}";

bool isDefineOption(std::string_view argument) { return argument == "-D" || argument == "/D"; }

/// Splits at the commas outside brackets, so that a value may be `float2(0,1)` or `{1,2}`.
std::vector<std::string> valuesOfSet(std::string_view list) {
  std::vector<std::string> values(1);
  int depth = 0;
  for (const char c : list) {
    depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    if (c == ',' && depth == 0)
      values.emplace_back();
    else if (c != ' ' || !values.back().empty())
      values.back() += c;
  }
  return values;
}

/// With only characters that a file's name may have on any system.
std::string asFileName(std::string value) {
  const auto isUnsafe = [](char c) { return std::string_view("/\\:*?\"<>|{} ").find(c) != std::string_view::npos; };
  std::ranges::replace_if(value, isUnsafe, '_');
  return value;
}

} // namespace

std::string_view definitionAt(std::span<const std::string> arguments, size_t position) {
  const std::string_view argument = arguments[position];
  if (position != 0 && isDefineOption(arguments[position - 1]))
    return argument;
  return isDefineOption(argument.substr(0, 2)) ? argument.substr(2) : std::string_view();
}

Permutations::Permutations(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {
  for (size_t position = 0; position < arguments_.size(); ++position) {
    const std::string_view definition = definitionAt(arguments_, position);
    const size_t equals = definition.find('=');
    if (equals != std::string_view::npos && definition.substr(equals).starts_with("={") && definition.ends_with('}'))
      sets_.push_back({std::string(definition.substr(0, equals)),
                       valuesOfSet(definition.substr(equals + 2, definition.size() - equals - 3)), position});
  }
  const auto isNamed = [&](const Set& set) { return isMentioned("{" + set.name + "}"); };
  if (!sets_.empty() && !isMentioned(allValues) && std::ranges::none_of(sets_, isNamed)) {
    unnamedSet_ = definitionAt(arguments_, sets_.front().position);
    sets_.clear();
  }

  size_t count = 1;
  for (size_t position = sets_.size(); position-- > 0;) {
    Set& set = sets_[position];
    if (set.values.size() > 1 && !isMentioned(allValues) && !isNamed(set))
      throw OptionError{
          fmt::format("the values of {0} would share an output; put {{{0}}} or {{*}} in its name", set.name)};
    set.stride = count;
    count *= set.values.size();
    if (count > limit)
      throw OptionError{fmt::format("a line may have at most {} permutations", limit)};
  }
}

bool Permutations::isMentioned(const std::string& placeholder) const {
  for (size_t position = 0; position < arguments_.size(); ++position)
    if (definitionAt(arguments_, position).empty() && arguments_[position].find(placeholder) != std::string::npos)
      return true;
  return false;
}

std::string Permutations::withValues(std::string argument, size_t permutation) const {
  if (argument.find('{') == std::string::npos)
    return argument;
  std::string all;
  for (const Set& set : sets_) {
    const std::string value = asFileName(set.valueIn(permutation));
    boost::replace_all(argument, "{" + set.name + "}", value);
    if (!value.empty())
      appendFormat(all, ".{}-{}", set.name, value);
  }
  boost::replace_all(argument, allValues, all);
  return argument;
}

std::vector<std::string> Permutations::argumentsOf(size_t permutation) const {
  std::vector<std::string> arguments;
  auto set = sets_.begin();
  for (size_t position = 0; position < arguments_.size(); ++position) {
    const std::string& argument = arguments_[position];
    if (set == sets_.end() || set->position != position) {
      arguments.push_back(definitionAt(arguments_, position).empty() ? withValues(argument, permutation) : argument);
      continue;
    }
    if (position != 0 && isDefineOption(arguments_[position - 1]))
      arguments.pop_back();
    if (const std::string& value = set->valueIn(permutation); !value.empty())
      arguments.push_back(fmt::format("-D{}={}", set->name, value));
    ++set;
  }
  return arguments;
}

} // namespace dxilc::driver
