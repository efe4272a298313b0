#pragma once

#include "run/trace/trace.h"

namespace dxilc {

extern const std::string_view usage;

struct CommandLine {
  std::vector<std::string> paths;
  bool diff = false;
  bool trace = false;
  bool stats = false;
  bool allowHazards = false;
  exec::Races races = exec::Races::Harmful;
  std::optional<u64> waveSize;
  std::optional<u64> stepLimit;
  std::optional<u64> seed;
  std::optional<u64> trials;
  /// Empty unless it is given.
  std::string pdb;
  trace::Options traced;
};

/// Throws exec::Error.
CommandLine parseCommandLine(std::span<char*> words);

} // namespace dxilc
