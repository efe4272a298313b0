#include "dxil/container/stored_sources.h"

#include "dxil/container/bytes.h"
#include "dxil/container/zlib.h"
#include "dxil/module/module.h"

namespace dxilc::container {
namespace {

/// Takes fields in order, with no padding between them.
class RecordReader {
public:
  RecordReader(Bytes data, size_t fileOffset) : bytes_(data, fileOffset), size_(data.size()), fileOffset_(fileOffset) {}

  bool atEnd() const { return at_ == size_; }
  void skip(size_t size) { takeBytes(size); }
  template <class T> T take() { return bytes_.read<T>(advance(sizeof(T)), what); }
  Bytes takeBytes(size_t size) { return bytes_.slice(advance(size), size, what); }

  std::string takeString() {
    const std::string_view text = bytes_.string(at_, what);
    skip(text.size() + 1);
    return std::string(text);
  }
  /// `size` counts a zero at the end, and there may be others before it.
  std::string takeText(u32 size) {
    const Bytes text = takeBytes(size).first(std::max(size, 1U) - 1);
    return {text.begin(), text.end()};
  }

  RecordReader takeRange(size_t size) {
    const size_t start = fileOffset_ + at_;
    return {takeBytes(size), start};
  }
  /// A record starts with its own size, which this leaves out.
  RecordReader takeRecord() {
    RecordReader record = takeRange(bytes_.read<u32>(at_, what));
    record.skip(sizeof(u32));
    return record;
  }

  [[noreturn]] void fail(std::string message) const { bytes_.fail(0, std::move(message)); }

private:
  static constexpr std::string_view what = "the stored sources";

  size_t advance(size_t size) {
    at_ += size;
    return at_ - size;
  }

  ByteReader bytes_;
  size_t size_;
  size_t fileOffset_;
  size_t at_ = 0;
};

StoredFile& fileAt(std::vector<StoredFile>& files, u32 index) {
  return index < files.size() ? files[index] : files.emplace_back();
}

void readSourceNames(RecordReader section, std::vector<StoredFile>& files) {
  section.skip(sizeof(u32));
  const auto count = section.take<u32>();
  section.skip(sizeof(u16)); // The size of the entries, which may not have fitted.
  for (u32 i = 0; i < count; ++i) {
    RecordReader entry = section.takeRecord();
    entry.skip(sizeof(u32));
    const auto size = entry.take<u32>();
    entry.skip(sizeof(u32));
    fileAt(files, i).path = entry.takeText(size);
  }
}

void readSourceTexts(RecordReader entries, u32 count, std::vector<StoredFile>& files) {
  for (u32 i = 0; i < count; ++i) {
    RecordReader entry = entries.takeRecord();
    entry.skip(sizeof(u32));
    fileAt(files, i).text = entry.takeText(entry.take<u32>());
  }
}

void readSourceContents(RecordReader section, size_t partOffset, std::vector<StoredFile>& files) {
  section.skip(sizeof(u32) + sizeof(u16));
  const auto compression = section.take<SourceCompression>();
  const auto [storedSize, size, count] = section.take<std::array<u32, 3>>();
  if (compression == SourceCompression::None)
    return readSourceTexts(section.takeRange(storedSize), count, files);
  if (compression != SourceCompression::Zlib)
    section.fail("the stored sources are compressed in an unknown way");
  if (size > maxStoredSourceSize)
    section.fail("the stored sources take more than 1 GiB");
  const std::optional<std::vector<u8>> entries = decompress(section.takeBytes(storedSize), size);
  if (!entries)
    section.fail("the compressed sources are damaged");
  readSourceTexts({*entries, partOffset}, count, files);
}

void readSourceArguments(RecordReader section, std::vector<Argument>& arguments) {
  section.skip(sizeof(u32));
  const auto size = section.take<u32>();
  section.skip(sizeof(u32));
  for (RecordReader pairs = section.takeRange(size); !pairs.atEnd();)
    if (Argument argument{pairs.takeString(), pairs.takeString()}; argument != Argument{})
      arguments.push_back(std::move(argument));
}

/// The tuples of dx.source.NAME, which early versions of DXC called llvm.dbg.NAME.
std::span<const dxil::MetadataId> sourceList(const dxil::Module& module, const std::string& name) {
  for (const char* prefix : {"dx.source.", "llvm.dbg."})
    if (const dxil::NamedMetadata* list = module.findNamedMetadata(prefix + name))
      return list->operands;
  return {};
}

std::vector<std::string> stringsOfFirst(const dxil::Module& module, std::span<const dxil::MetadataId> tuples) {
  std::vector<std::string> strings;
  if (!tuples.empty())
    for (const dxil::MetadataId each : module[tuples.front()].operands)
      strings.emplace_back(module[each].text);
  return strings;
}

} // namespace

StoredSources readSourceInfo(const Part& part) {
  StoredSources sources;
  RecordReader sections = RecordReader(part.data, part.offset).takeRecord();
  sections.skip(sizeof(u16));
  for (auto left = sections.take<u16>(); left != 0; --left) {
    RecordReader section = sections.takeRecord();
    section.skip(sizeof(u16));
    switch (section.take<SourceSection>()) {
    case SourceSection::Names: readSourceNames(section, sources.files); break;
    case SourceSection::Contents: readSourceContents(section, part.offset, sources.files); break;
    case SourceSection::Arguments: readSourceArguments(section, sources.arguments); break;
    }
  }
  return sources;
}

StoredSources readModuleSources(const dxil::Module& module) {
  StoredSources sources{.words = stringsOfFirst(module, sourceList(module, "args"))};
  size_t totalSize = 0;
  for (const dxil::MetadataId file : sourceList(module, "contents")) {
    const std::span<const dxil::MetadataId> fields = module[file].operands;
    if (fields.size() < 2)
      continue;
    // Entries may share their strings.
    totalSize += module[fields[0]].text.size() + module[fields[1]].text.size();
    if (totalSize > maxStoredSourceSize)
      throw dxil::FormatError{0, "the stored sources take more than 1 GiB"};
    sources.files.push_back({std::string(module[fields[0]].text), std::string(module[fields[1]].text)});
  }
  for (const std::string& mainFile : stringsOfFirst(module, sourceList(module, "mainFileName")))
    if (const auto file = std::ranges::find(sources.files, mainFile, &StoredFile::path); file != sources.files.end())
      std::rotate(sources.files.begin(), file, file + 1);
  return sources;
}

} // namespace dxilc::container
