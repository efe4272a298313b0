#include "generator/names/program.h"

#include "generator/text.h"

namespace dxilc::generator::names {
namespace {

using Spellings = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string spelled(const std::vector<Line>& lines, Spellings spellings) {
  std::string text;
  for (const Line& line : lines)
    text.append(line.text).push_back('\n');
  for (const auto& [mark, spelling] : spellings)
    text = replaced(text, mark, spelling);
  return text;
}

} // namespace

Program Program::without(std::set<Item> items) const {
  Program rest;
  for (const Line& line : lines) {
    if (items.contains(line.enclosing))
      items.insert(line.item);
    if (!items.contains(line.item))
      rest.lines.push_back(line);
  }
  return rest;
}

std::string Program::asHlsl() const {
  return joined({"RWStructuredBuffer<int> values : register(u0);\n"
                 "static uint count = 0;\n"
                 "void put(int value) { values[count++] = value; }\n",
                 indented(spelled(lines, {{"$::", "::"},
                                          {"$this", "this"},
                                          {"$const ", ""},
                                          {"$decltype", "__decltype"},
                                          {"$(", "(("},
                                          {"$)", ")0)"}})),
                 "[numthreads(1, 1, 1)] void main() { run(); }\n"});
}

std::string Program::asCpp(std::string_view space) const {
  return spelled(lines, {{"$::", joined({"::", space, "::"})},
                         {"$this", "(*this)"},
                         {"$const", "const"},
                         {"$decltype", "decltype"},
                         {"$(", "Zero<"},
                         {"$)", ">()"}});
}

} // namespace dxilc::generator::names
