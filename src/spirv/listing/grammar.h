// The names and operands of SPIR-V's instructions and enumerants, as Khronos's grammar has them.

#pragma once

#include "base/integers.h"

#include <map>
#include <string_view>
#include <vector>

namespace dxilc::spirv {

/// An instruction or an enumerant.
struct Production {
  std::string_view name;
  /// The kinds of its operands. One that may be left out ends with `?`, and one that may repeat with `*`.
  std::vector<std::string_view> operands;
};

struct Enumeration {
  bool isMask = false;
  std::map<u32, Production> values;

  /// Null for a value that is newer than the grammar.
  const Production* find(u32 value) const {
    const auto found = values.find(value);
    return found == values.end() ? nullptr : &found->second;
  }
};

/// Null if the kind is no enumeration. The instructions are the kind "", and those of GLSL.std.450 have its name.
const Enumeration* enumerationNamed(std::string_view kind);

} // namespace dxilc::spirv
