#pragma once

#include "dxil/container/container.h"

#include <string_view>

// The parts that tell where a program came from.

namespace dxilc::container {

constexpr size_t maxDebugNameSize = 0xFFFF;

/// ILDN.
std::vector<u8> writeDebugName(std::string_view name);
std::string_view readDebugName(const Part& part);

/// VERS.
struct CompilerVersion {
  u16 major = 0;
  u16 minor = 0;
  u32 flags = 0;
  u32 commitCount = 0;
  std::string commit;
  std::string customVersion;
};

CompilerVersion readCompilerVersion(const Part& part);
std::vector<u8> writeCompilerVersion(Version version, std::string_view commit);

/// An option without its prefix, and its value if that can stand apart. A further value has no name.
struct Argument {
  std::string name;
  std::string value;

  bool operator==(const Argument&) const = default;
};

/// As they would be on a command line.
std::vector<std::string> wordsOf(std::span<const Argument> arguments);

struct SourceText {
  std::string_view path;
  std::string_view text;
};

/// All that is needed to repeat a compile.
struct SourceInfo {
  /// The main file is the first.
  std::vector<SourceText> files;
  std::span<const Argument> arguments;
};

enum class SourceSection : u16 { Contents, Names, Arguments };
enum class SourceCompression : u16 { None, Zlib };

/// SRCI.
std::vector<u8> writeSourceInfo(const SourceInfo& info, SourceCompression compression = SourceCompression::None);

} // namespace dxilc::container
