#pragma once

#include "host/driver/message.h"
#include "host/driver/options.h"

namespace dxilc::driver {

class CompileCache;

/// How much the compile held at the end of a phase.
struct ProgramSize {
  size_t count = 0;
  /// "lines" or "instructions".
  std::string_view unit;
};

struct PhaseTime {
  std::string_view name;
  double seconds = 0;
  ProgramSize size;
};

/// What a compile took from an earlier one, besides tokens.
enum class Reuse : u8 { None, Declarations, Result };

/// The products that were not reached, and costly ones that were not wanted, are empty.
struct Result {
  bool succeeded = false;
  Reuse reuse = Reuse::None;
  /// Warnings and errors, ready to show.
  std::string diagnostics;
  /// What -H, -stats, -print-after-all and -ftime-report ask for.
  std::string report;
  /// The same diagnostics, one by one.
  std::vector<Message> messages;
  /// Only with -ftime-report.
  std::vector<PhaseTime> phases;

  std::string preprocessed;
  /// The input, and then each header once.
  std::vector<std::string> dependencies;

  /// With -spirv, the module.
  std::vector<u8> container;
  /// A container of its own, even if -Qstrip_rootsignature leaves it out of the other.
  std::vector<u8> rootSignature;
  /// The STAT part and a library's RDAT, each with its header, even with -Qstrip_reflect.
  std::vector<u8> reflection;
  /// The contents of the HASH part.
  std::vector<u8> shaderHash;
  std::string reflectionJson;
  /// The contents of the PRIV part.
  std::vector<u8> privateData;
  /// Made for -Zi and -Zs, unless `debug.discardsPdb`.
  std::vector<u8> pdb;
  /// What the container calls its PDB: the file that -Fd gives, or else the shader's hash with .pdb.
  std::string debugName;
  std::string listing;
};

/// The result of a compile that stopped with one error, which has no place.
Result failure(std::string message);

/// Does what `options.action` says, in memory: it prints nothing, writes nothing, and shares only `cache` with other
/// calls. The most deeply nested source that is accepted needs a stack of 8 MiB.
Result compile(const Options& options, preprocess::FileSystem& files, CompileCache* cache = nullptr);

} // namespace dxilc::driver
