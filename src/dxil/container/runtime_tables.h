#pragma once

#include "base/hash_map.h"
#include "dxil/container/container.h"

#include <initializer_list>
#include <string>

namespace dxilc::container {

/// The sections of an RDAT part. The values are the file's.
enum class RuntimeSection : u32 {
  Strings = 1,
  IndexArrays,
  Resources,
  Functions,
  RawBytes,
  Subobjects,
  NodeIds,
  NodePortAttributes,
  NodeAttributes,
  NodePorts,
  Nodes,
  // Only a preview has the rest.
  SignatureElements = 13,
  VertexShaders,
  PixelShaders,
  HullShaders,
  DomainShaders,
  GeometryShaders,
  ComputeShaders,
  MeshShaders,
  AmplificationShaders
};

/// Collects the sections of an RDAT part. Each method gives the number by which records refer to what it added.
class RuntimeTables {
public:
  static constexpr u32 nothing = ~0U;

  /// Equal strings, arrays and bytes are always kept once. Equal records are if `sharesRecords`.
  explicit RuntimeTables(bool sharesRecords) : sharesRecords_(sharesRecords) { addString({}); }

  u32 addString(std::string_view text);
  u32 addArray(std::span<const u32> values);
  u32 addBytes(Bytes bytes);
  /// All records of a table have one length.
  u32 addRecord(RuntimeSection table, std::span<const u32> words);
  u32 addRecord(RuntimeSection table, std::initializer_list<u32> words) { return addRecord(table, std::span(words)); }

  std::vector<u8> write() const;

private:
  struct Section {
    std::string bytes;
    HashMap<std::string, u32> offsets;
    /// Zero unless it is a table.
    u32 stride = 0;
  };

  u32 add(RuntimeSection kind, std::string item, bool shared = true);

  std::array<Section, static_cast<u32>(RuntimeSection::AmplificationShaders) + 1> sections_;
  bool sharesRecords_;
};

} // namespace dxilc::container
