#pragma once

#include "generator/program.h"

#include <functional>

namespace dxilc::generator {

struct Compiler {
  std::string name;
  /// Gives a valid container, or with -spirv a valid module, or throws std::runtime_error.
  std::function<std::vector<u8>(const std::string& source, const std::string& flags)> compile;
};

/// dxilc in this process, with further flags.
Compiler builtInCompiler(const std::string& flags);
/// A program that takes DXC's options.
Compiler externalCompiler(const std::string& command);

struct Failure {
  enum class Kind : u8 { UndefinedProgram, NotCompiled, NotRun, WrongValue, NotRefused };

  Kind kind;
  std::string message;
};

/// The letters of a compiler's first error, which stay the same while names and places change.
std::string gistOf(const Failure& failure);

/// Compiles and runs the program, and compares every buffer with what the oracle says.
std::optional<Failure> check(const Program& program, const Compiler& compiler);

} // namespace dxilc::generator
