#include "dxil/container/container.h"

#include "base/format.h"
#include "dxil/container/bytes.h"
#include "dxil/module/bitcode.h"

#include <algorithm>
#include <cstddef>

namespace dxilc::container {
namespace {

struct FileHeader {
  u32 magic = fourCC("DXBC");
  Digest digest{};
  u16 majorVersion = 1;
  u16 minorVersion = 0;
  u32 size = 0;
  u32 partCount = 0;
};

struct PartHeader {
  PartKind kind;
  u32 size;
};

struct ProgramHeader {
  /// The stage from bit 16, the shader model's major version from bit 4, and then its minor version.
  u32 version;
  u32 sizeInWords;
  u32 magic;
  u32 dxilVersion;
  /// From `magic`.
  u32 bitcodeOffset;
  u32 bitcodeSize;
};

struct HashRecord {
  u32 includesSource;
  Digest digest;
};

FileHeader readFileHeader(Bytes file) {
  const ByteReader reader(file, 0);
  if (!isContainer(file))
    reader.fail(0, "this is not a DXIL container: it does not start with 'DXBC'");
  const auto header = reader.read<FileHeader>(0, "the container's header");
  if (header.majorVersion != 1)
    reader.fail(offsetof(FileHeader, majorVersion), fmt::format("unknown container version {}", header.majorVersion));
  if (header.size > file.size())
    reader.fail(file.size(), fmt::format("the file ends here, but its header gives a size of {} bytes", header.size));
  if (header.size < sizeof(FileHeader))
    reader.fail(offsetof(FileHeader, size), "the container's size is less than that of its header");
  return header;
}

} // namespace

std::string nameOf(PartKind kind) {
  std::string name;
  for (const char c : std::bit_cast<std::array<char, 4>>(kind))
    name += c >= ' ' && c <= '~' ? c : '?';
  return name;
}

std::string hexadecimalOf(const Digest& digest) {
  std::string digits;
  for (const u8 byte : digest)
    appendFormat(digits, "{:02x}", byte);
  return digits;
}

const Part* Container::find(PartKind kind) const {
  const auto found = std::find_if(parts.begin(), parts.end(), [&](const Part& part) { return part.kind == kind; });
  return found == parts.end() ? nullptr : &*found;
}

bool isContainer(Bytes file) { return file.size() >= 4 && std::memcmp(file.data(), "DXBC", 4) == 0; }

Container readContainer(Bytes file) {
  const FileHeader header = readFileHeader(file);
  const ByteReader reader(file.first(header.size), 0);
  Container container{.digest = header.digest};
  u64 previousEnd = sizeof(FileHeader) + u64{header.partCount} * sizeof(u32);
  for (const u32 offset : reader.readArray<u32>(sizeof(FileHeader), header.partCount, "the table of parts")) {
    if (offset < previousEnd)
      reader.fail(sizeof(FileHeader) + sizeof(u32) * container.parts.size(), "a part overlaps what comes before it");
    const auto part = reader.read<PartHeader>(offset, "a part's header");
    const u64 start = u64{offset} + sizeof(PartHeader);
    container.parts.push_back({part.kind, reader.slice(start, part.size, "the part " + nameOf(part.kind)), start});
    previousEnd = start + part.size;
  }
  return container;
}

std::vector<u8> writeContainer(std::span<const Part> parts) {
  const size_t firstOffset = sizeof(FileHeader) + parts.size() * sizeof(u32);
  size_t size = firstOffset;
  for (const Part& part : parts)
    size += sizeof(PartHeader) + part.data.size();

  std::vector<u8> file;
  file.reserve(size);
  appendBytes(file, FileHeader{.size = static_cast<u32>(size), .partCount = static_cast<u32>(parts.size())});
  size_t offset = firstOffset;
  for (const Part& part : parts) {
    appendBytes(file, static_cast<u32>(offset));
    offset += sizeof(PartHeader) + part.data.size();
  }
  for (const Part& part : parts) {
    appendBytes(file, PartHeader{part.kind, static_cast<u32>(part.data.size())});
    file.insert(file.end(), part.data.begin(), part.data.end());
  }
  return file;
}

Program readProgram(const Part& part) {
  const ByteReader reader(part);
  const auto header = reader.read<ProgramHeader>(0, "the program's header");
  if (header.magic != fourCC("DXIL"))
    reader.fail(offsetof(ProgramHeader, magic), "the program's header lacks the mark 'DXIL'");
  reader.slice(0, u64{header.sizeInWords} * 4, "the program");
  const u64 start = offsetof(ProgramHeader, magic) + u64{header.bitcodeOffset};
  return {.stage = static_cast<Stage>(std::min(header.version >> 16, static_cast<u32>(Stage::Invalid))),
          .shaderModel = {static_cast<u8>(header.version >> 4 & 15), static_cast<u8>(header.version & 15)},
          .dxilVersion = {static_cast<u8>(header.dxilVersion >> 8), static_cast<u8>(header.dxilVersion)},
          .bitcode = reader.slice(start, header.bitcodeSize, "the bitcode"),
          .bitcodeOffset = part.offset + start};
}

Program readLoneProgram(Bytes file) {
  const Part part{PartKind::Program, file};
  const bool hasHeader = file.size() >= sizeof(ProgramHeader) &&
                         ByteReader(part).read<ProgramHeader>(0, "the program's header").magic == fourCC("DXIL");
  return hasHeader ? readProgram(part) : Program{.bitcode = file};
}

dxil::Module readModule(const Program& program) { return dxil::readBitcode(program.bitcode, program.bitcodeOffset); }

std::vector<u8> writeProgram(const Program& program) {
  const size_t size = alignUp<size_t>(sizeof(ProgramHeader) + program.bitcode.size(), 4);
  std::vector<u8> part;
  part.reserve(size);
  appendBytes(part, ProgramHeader{.version = static_cast<u32>(program.stage) << 16 |
                                             u32{program.shaderModel.major} << 4 | program.shaderModel.minor,
                                  .sizeInWords = static_cast<u32>(size / 4),
                                  .magic = fourCC("DXIL"),
                                  .dxilVersion = u32{program.dxilVersion.major} << 8 | program.dxilVersion.minor,
                                  .bitcodeOffset = sizeof(ProgramHeader) - offsetof(ProgramHeader, magic),
                                  .bitcodeSize = static_cast<u32>(program.bitcode.size())});
  part.insert(part.end(), program.bitcode.begin(), program.bitcode.end());
  part.resize(size);
  return part;
}

ShaderHash readShaderHash(const Part& part) {
  const auto record = ByteReader(part).read<HashRecord>(0, "the shader's hash");
  return {(record.includesSource & 1) != 0, record.digest};
}

std::vector<u8> writeShaderHash(const ShaderHash& hash) {
  std::vector<u8> part;
  appendBytes(part, HashRecord{hash.includesSource, hash.digest});
  return part;
}

} // namespace dxilc::container
