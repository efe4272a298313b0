#pragma once

#include "base/source_location.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc {
class Diagnostics;
}

namespace dxilc::dxil {
class Module;
struct Shader;
} // namespace dxilc::dxil

namespace dxilc::validate {

enum class Rule : u16 {
#define RULE(family, name, cause) family##name,
#include "dxil/validate/rules.def"
#undef RULE
  Count
};

/// What breaking a rule means.
enum class Cause : u8 {
  /// HLSL that passes the front end can break it.
  Source,
  /// Only a faulty compiler or a damaged file can.
  Compiler,
  /// The shader is valid, but has a shape that has broken drivers. This is a warning.
  Hazard
};

/// Such as "Instr.NoReadingUninitialized". Where DXC has the rule, this is its name there.
std::string_view nameOf(Rule rule);
Cause causeOf(Rule rule);

struct Finding {
  Rule rule;
  std::string message;
  /// The instruction and its function, as a listing shows them. Empty for a rule about something else.
  std::string instruction;
  SourceLoc loc = SourceLoc::None;
};

/// Holds at most eight findings of any one rule.
struct Report {
  std::vector<Finding> findings;

  /// True if there are only hazards.
  bool valid() const;
  bool has(Rule rule) const;
};

/// Checks what the compiler has just built. `shader` must be encoded in `module`.
/// It leaves out hazards, and the shader flags, which would be computed twice by the same code.
Report validateCompiled(const dxil::Module& module, const dxil::Shader& shader);

/// Checks a module from any compiler.
Report validateModule(const dxil::Module& module);

/// Checks a file: a container, with its parts against its module; a root signature's container; or bare bitcode.
/// Damage is a finding, and is not thrown.
Report validateFile(std::span<const u8> file);

/// One or two lines, such as "error: ... [Instr.Oload]". Each ends with a newline.
std::string describe(const Finding& finding);

/// Gives each finding of `validateCompiled` as an error at its HLSL, or as an internal error. Returns `report.valid()`.
bool diagnose(const Report& report, Diagnostics& diagnostics);

} // namespace dxilc::validate
