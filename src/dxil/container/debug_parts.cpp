#include "dxil/container/debug_parts.h"

#include "dxil/container/bytes.h"
#include "dxil/container/zlib.h"

namespace dxilc::container {
namespace {

/// Appends fields with no padding between them. Each record starts with its own size, which is a multiple of four.
class RecordWriter {
public:
  template <class... Fields> void add(Fields... fields) { (appendBytes(bytes_, fields), ...); }
  void addBytes(Bytes bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void addString(std::string_view text) {
    bytes_.insert(bytes_.end(), text.begin(), text.end());
    bytes_.push_back(0);
  }
  size_t size() const { return bytes_.size(); }
  void reserve(size_t size) { bytes_.reserve(size); }

  /// Returns the record's start, for `end`.
  template <class... Fields> size_t begin(Fields... fields) {
    const size_t start = size();
    add(u32{}, fields...);
    return start;
  }
  void end(size_t start) {
    bytes_.resize(start + alignUp<size_t>(size() - start, 4));
    const auto recordSize = static_cast<u32>(size() - start);
    std::memcpy(&bytes_[start], &recordSize, sizeof recordSize);
  }

  std::vector<u8> finish() {
    bytes_.resize(alignUp<size_t>(size(), 4));
    return std::move(bytes_);
  }

private:
  std::vector<u8> bytes_;
};

constexpr u16 noShortFlags = 0;
constexpr u32 noLongFlags = 0;

u32 sizeWithEnd(std::string_view text) { return static_cast<u32>(text.size() + 1); }

/// Of a record of `words` fields and then a string.
u32 sizeOfEntry(u32 words, std::string_view text) { return alignUp<u32>(4 * words + sizeWithEnd(text), 4); }

void writeSourceNames(RecordWriter& out, std::span<const SourceText> files) {
  u32 size = 0;
  for (const SourceText& file : files)
    size += sizeOfEntry(4, file.path);
  const size_t section = out.begin(noShortFlags, SourceSection::Names);
  out.add(noLongFlags, static_cast<u32>(files.size()), static_cast<u16>(size));
  for (const SourceText& file : files) {
    const size_t entry = out.begin(noLongFlags, sizeWithEnd(file.path), sizeWithEnd(file.text));
    out.addString(file.path);
    out.end(entry);
  }
  out.end(section);
}

std::vector<u8> entriesOfContents(std::span<const SourceText> files) {
  size_t size = 0;
  for (const SourceText& file : files)
    size += sizeOfEntry(3, file.text);
  RecordWriter out;
  out.reserve(size);
  for (const SourceText& file : files) {
    const size_t entry = out.begin(noLongFlags, sizeWithEnd(file.text));
    out.addString(file.text);
    out.end(entry);
  }
  return out.finish();
}

void writeSourceContents(RecordWriter& out, std::span<const SourceText> files, SourceCompression compression) {
  constexpr size_t roomForArguments = 4096;
  std::vector<u8> entries = entriesOfContents(files);
  const auto size = static_cast<u32>(entries.size());
  if (compression == SourceCompression::Zlib)
    entries = compress(entries);
  out.reserve(out.size() + entries.size() + roomForArguments);
  const size_t section = out.begin(noShortFlags, SourceSection::Contents);
  const size_t contents =
      out.begin(noShortFlags, compression, static_cast<u32>(entries.size()), size, static_cast<u32>(files.size()));
  out.addBytes(entries);
  out.end(contents);
  out.end(section);
}

void writeSourceArguments(RecordWriter& out, std::span<const Argument> arguments) {
  u32 size = 0;
  for (const Argument& argument : arguments)
    size += sizeWithEnd(argument.name) + sizeWithEnd(argument.value);
  const size_t section = out.begin(noShortFlags, SourceSection::Arguments);
  out.add(noLongFlags, size, static_cast<u32>(arguments.size()));
  for (const Argument& argument : arguments) {
    out.addString(argument.name);
    out.addString(argument.value);
  }
  out.end(section);
}

} // namespace

std::vector<u8> writeDebugName(std::string_view name) {
  RecordWriter out;
  out.add(noShortFlags, static_cast<u16>(name.size()));
  out.addString(name);
  return out.finish();
}

std::string_view readDebugName(const Part& part) { return ByteReader(part).string(2 * sizeof(u16), "the debug name"); }

CompilerVersion readCompilerVersion(const Part& part) {
  constexpr std::string_view what = "the compiler's version";
  const ByteReader in(part);
  const auto [version, flags, commitCount, textSize] = in.read<std::array<u32, 4>>(0, what);
  const Bytes bytes = in.slice(4 * sizeof(u32), textSize, what);
  // Either string may be left out.
  const std::string texts = std::string(bytes.begin(), bytes.end()) + '\0';
  const size_t firstSize = texts.find('\0');
  return {static_cast<u16>(version), static_cast<u16>(version >> 16), flags, commitCount, texts.substr(0, firstSize),
          &texts[firstSize + 1]};
}

std::vector<u8> writeCompilerVersion(Version version, std::string_view commit) {
  constexpr u32 commitCount = 0;
  constexpr std::string_view customVersion;
  RecordWriter out;
  out.add(u16{version.major}, u16{version.minor}, noLongFlags, commitCount,
          sizeWithEnd(commit) + sizeWithEnd(customVersion));
  out.addString(commit);
  out.addString(customVersion);
  return out.finish();
}

std::vector<std::string> wordsOf(std::span<const Argument> arguments) {
  std::vector<std::string> words;
  for (const auto& [name, value] : arguments) {
    if (!name.empty())
      words.push_back('-' + name);
    if (!value.empty())
      words.push_back(value);
  }
  return words;
}

std::vector<u8> writeSourceInfo(const SourceInfo& info, SourceCompression compression) {
  constexpr u16 sectionCount = 3;
  RecordWriter out;
  const size_t part = out.begin(noShortFlags, sectionCount);
  writeSourceNames(out, info.files);
  writeSourceContents(out, info.files, compression);
  writeSourceArguments(out, info.arguments);
  out.end(part);
  return out.finish();
}

} // namespace dxilc::container
