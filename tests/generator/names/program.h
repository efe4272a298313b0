#pragma once

#include "base/integers.h"

#include <set>
#include <string>
#include <vector>

/// Programs of namespaces, overloads, inheritance and templates, in the part of HLSL that is also C++.
namespace dxilc::generator::names {

/// Numbers a declaration or a statement, whose lines stay or go together.
using Item = u32;
/// Of the lines that every program needs.
constexpr Item fixedItem = 0;

struct Line {
  /// Where the languages differ it holds `$::` for the global namespace, `$this`, `$const` after a method's parameters,
  /// `$decltype`, and `$(TYPE$)` for a value of zeros.
  std::string text;
  Item item = fixedItem;
  Item enclosing = fixedItem;
};

/// It ends with `void run()`, which shows values by calling `put`.
struct Program {
  /// It also loses what the items enclose.
  Program without(std::set<Item> items) const;
  /// A compute shader that appends each value to u0.
  std::string asHlsl() const;
  /// Line for line, to stand in the namespace `space`.
  std::string asCpp(std::string_view space) const;

  std::vector<Line> lines;
};

/// What `asCpp` needs before it, apart from `put`.
constexpr std::string_view cppPrelude = "typedef unsigned uint; template <class T> using Zero = T;\n";

} // namespace dxilc::generator::names
