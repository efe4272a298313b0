#include "dxil/container/runtime_tables.h"

#include "dxil/container/bytes.h"
#include "dxil/container/parts.h"

#include <algorithm>

namespace dxilc::container {
namespace {

constexpr u32 runtimeDataVersion = 0x10;

template <class T> std::string rawText(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::optional<ByteReader> findSection(const Part& part, RuntimeSection wanted) {
  const ByteReader reader(part);
  for (const u32 offset :
       reader.readArray<u32>(8, reader.read<u32>(4, "the RDAT header"), "the RDAT section offsets")) {
    const auto [kind, size] = reader.read<std::array<u32, 2>>(offset, "an RDAT section header");
    if (kind == static_cast<u32>(wanted))
      return ByteReader(reader.slice(u64{offset} + 8, size, "an RDAT section"), part.offset + offset + 8);
  }
  return std::nullopt;
}

/// Empty if the part has no such section.
ByteReader sectionOf(const Part& runtimeData, RuntimeSection kind) {
  return findSection(runtimeData, kind).value_or(ByteReader({}, runtimeData.offset));
}

/// A later version may have longer records.
template <class Record> std::vector<Record> readTable(const ByteReader& table, std::string_view what) {
  const auto [count, stride] = table.read<std::array<u32, 2>>(0, what);
  if (stride < sizeof(Record))
    table.fail(4, "the records of " + std::string(what) + " are too short");
  std::vector<Record> records;
  for (u64 row = 0; row < count; ++row)
    records.push_back(table.read<Record>(8 + row * stride, what));
  return records;
}

std::vector<u32> readIndices(const ByteReader& arrays, u32 array, std::string_view what) {
  const u64 start = u64{array} * sizeof(u32);
  return arrays.readArray<u32>(start + sizeof(u32), arrays.read<u32>(start, what), what);
}

} // namespace

u32 RuntimeTables::add(RuntimeSection kind, std::string item, bool shared) {
  Section& section = sections_[static_cast<u32>(kind)];
  const auto offset = static_cast<u32>(section.bytes.size());
  const auto [place, isNew] = section.offsets.try_emplace(std::move(item), offset);
  if (!isNew && shared)
    return place->second;
  section.bytes += place->first;
  return offset;
}

u32 RuntimeTables::addString(std::string_view text) { return add(RuntimeSection::Strings, std::string(text) + '\0'); }

u32 RuntimeTables::addArray(std::span<const u32> values) {
  const u32 count[] = {static_cast<u32>(values.size())};
  return add(RuntimeSection::IndexArrays, rawText<u32>(count) + rawText(values)) / sizeof(u32);
}

u32 RuntimeTables::addBytes(Bytes bytes) { return add(RuntimeSection::RawBytes, rawText(bytes)); }

u32 RuntimeTables::addRecord(RuntimeSection table, std::span<const u32> words) {
  sections_[static_cast<u32>(table)].stride = words.size_bytes();
  return add(table, rawText(words), sharesRecords_) / words.size_bytes();
}

std::vector<u8> RuntimeTables::write() const {
  using enum RuntimeSection;
  std::vector<u32> offsets;
  std::vector<u8> body;
  for (const RuntimeSection kind :
       {Strings,       Resources,         Functions,      IndexArrays,        RawBytes,
        Subobjects,    NodeIds,           NodeAttributes, NodePortAttributes, NodePorts,
        Nodes,         SignatureElements, VertexShaders,  PixelShaders,       HullShaders,
        DomainShaders, GeometryShaders,   ComputeShaders, MeshShaders,        AmplificationShaders}) {
    const Section& section = sections_[static_cast<u32>(kind)];
    if (section.bytes.empty())
      continue;
    const u32 size = alignUp<u32>(section.bytes.size(), 4);
    offsets.push_back(body.size());
    appendBytes(body, std::array{static_cast<u32>(kind), section.stride ? size + 8 : size});
    if (section.stride)
      appendBytes(body, std::array{size / section.stride, section.stride});
    body.insert(body.end(), section.bytes.begin(), section.bytes.end());
    body.resize(alignUp<size_t>(body.size(), 4));
  }
  std::vector<u8> part;
  appendBytes(part, std::array{runtimeDataVersion, static_cast<u32>(offsets.size())});
  for (const u32 offset : offsets)
    appendBytes<u32>(part, offset + sizeof(u32) * (2 + offsets.size()));
  part.insert(part.end(), body.begin(), body.end());
  return part;
}

std::vector<RuntimeFunction> readFunctions(const Part& runtimeData) {
  const std::optional<ByteReader> table = findSection(runtimeData, RuntimeSection::Functions);
  if (!table)
    return {};
  const ByteReader strings = sectionOf(runtimeData, RuntimeSection::Strings),
                   arrays = sectionOf(runtimeData, RuntimeSection::IndexArrays);
  struct Record {
    u32 name, unmangledName, resources, dependencies, stage, payloadSize, attributeSize, featuresLow, featuresHigh;
  };
  std::vector<RuntimeFunction> functions;
  for (const Record& record : readTable<Record>(*table, "the function table"))
    functions.push_back(
        {strings.string(record.name, "a function's name"), static_cast<Stage>(std::min(record.stage, 255U)),
         u64{record.featuresHigh} << 32 | record.featuresLow,
         record.resources == RuntimeTables::nothing ? std::vector<u32>()
                                                    : readIndices(arrays, record.resources, "a list of resources")});
  return functions;
}

std::vector<ops::Subobject> readSubobjects(const Part& runtimeData) {
  if (!findSection(runtimeData, RuntimeSection::Subobjects))
    return {};
  const ByteReader strings = sectionOf(runtimeData, RuntimeSection::Strings),
                   arrays = sectionOf(runtimeData, RuntimeSection::IndexArrays),
                   bytes = sectionOf(runtimeData, RuntimeSection::RawBytes),
                   table = sectionOf(runtimeData, RuntimeSection::Subobjects);
  const auto text = [&strings](u32 offset) { return strings.string(offset, "a name in a subobject"); };
  std::vector<ops::Subobject> subobjects;
  for (const auto& [kind, name, first, second, third, fourth] :
       readTable<std::array<u32, 6>>(table, "the subobject table")) {
    using enum ops::SubobjectKind;
    ops::Subobject subobject{static_cast<ops::SubobjectKind>(std::min(kind, 255U)), text(name)};
    if (subobject.kind == GlobalRootSignature || subobject.kind == LocalRootSignature) {
      subobject.rootSignature = bytes.readArray<u8>(first, second, "a root signature");
    } else if (subobject.kind == ExportsAssociation) {
      subobject.strings = {text(first)};
      for (const u32 offset : readIndices(arrays, second, "a list of exports"))
        subobject.strings.push_back(text(offset));
    } else if (subobject.kind == HitGroup) {
      subobject.numbers = {first};
      subobject.strings = {text(second), text(third), text(fourth)};
    } else {
      subobject.numbers = {first, second};
    }
    subobjects.push_back(std::move(subobject));
  }
  return subobjects;
}

} // namespace dxilc::container
