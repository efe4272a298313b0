#pragma once

#include "generator/names/program.h"

#include <span>

namespace dxilc::generator::names {

/// What a C++ compiler makes of a program.
struct Verdict {
  enum class Kind : u8 {
    /// The compiler, the linker or the program failed in some other way.
    Unknown,
    Valid,
    Refused
  };

  struct Error {
    /// For an error in an instance of a template, the use that asked for it.
    Item item;
    std::string text;
  };

  bool agreesWith(const Verdict& other) const { return kind == other.kind && values == other.values; }

  Kind kind = Kind::Unknown;
  std::vector<u32> values;
  std::vector<Error> errors;
};

/// g++ or Clang, as another process.
class Oracle {
public:
  /// Throws FileError if the command runs no such compiler.
  explicit Oracle(const std::string& command);

  /// They share runs of the compiler, since starting one costs as much as many programs.
  std::vector<Verdict> judge(std::span<const Program> programs) const;

private:
  void judge(std::span<const Program> programs, std::vector<size_t> open, std::vector<Verdict>& verdicts) const;

  std::string command_;
};

} // namespace dxilc::generator::names
