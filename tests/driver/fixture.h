#pragma once

#include "dxil/container/container.h"
#include "host/driver/compile.h"

namespace dxilc::driver {

using Strings = std::vector<std::string>;
using Files = std::vector<std::pair<std::string, std::string>>;

inline constexpr const char* kernel = R"hlsl(
#define RS "UAV(u0)"
RWStructuredBuffer<uint> output;
[numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) { output[id] = id * 3; })hlsl";

inline Strings split(std::string text) {
  preprocess::MemoryFileSystem files;
  files.add("line", std::move(text));
  return expandResponseFiles(Strings{"@line"}, files);
}

inline Options parseLine(std::string line) { return parseOptions(split(std::move(line))); }

/// `source` is a.hlsl.
inline Result compileText(const std::string& line, std::string source, const Files& others = {},
                          CompileCache* cache = nullptr) {
  preprocess::MemoryFileSystem files;
  files.add("a.hlsl", std::move(source));
  files.add("h.h", "#pragma once\n#include \"sub/i.h\"");
  files.add("sub/i.h", "");
  for (const auto& [path, text] : others)
    files.add(path, text);
  return compile(parseLine(line + " a.hlsl"), files, cache);
}

inline std::string textOf(container::Bytes bytes) { return {bytes.begin(), bytes.end()}; }

/// Empty if there is none.
inline std::vector<u8> partOf(container::Bytes file, container::PartKind kind) {
  const container::Container parts = container::readContainer(file);
  const container::Part* part = parts.find(kind);
  return part ? std::vector<u8>(part->data.begin(), part->data.end()) : std::vector<u8>();
}

inline bool hasPart(container::Bytes file, container::PartKind kind) { return !partOf(file, kind).empty(); }

/// Such as "HASH DXIL ".
inline std::string partNamesOf(container::Bytes file) {
  std::string names;
  for (const container::Part& part : container::readContainer(file).parts)
    names += nameOf(part.kind) + ' ';
  return names;
}

} // namespace dxilc::driver
