#include "dxil/container/root_signature.h"

#include "base/format.h"
#include "dxil/container/bytes.h"

namespace dxilc::container {
namespace {

struct RootHeader {
  RootSignatureVersion version;
  u32 parameterCount;
  u32 parametersOffset;
  u32 samplerCount;
  u32 samplersOffset;
  u32 flags;
};

struct ParameterHeader {
  RootParameterKind kind;
  ShaderVisibility visibility;
  u32 payloadOffset;
};

struct TableHeader {
  u32 rangeCount;
  u32 rangesOffset;
};

/// Version 1.1 adds flags to this, which makes it a DescriptorRange.
struct RangeWithoutFlags {
  RangeKind kind;
  u32 count;
  u32 baseRegister;
  u32 space;
  u32 offset;
};

void appendPayload(std::vector<u8>& out, const RootParameter& parameter, bool hasFlags) {
  if (parameter.kind != RootParameterKind::DescriptorTable) {
    appendBytes(out, std::array{parameter.shaderRegister, parameter.space});
    if (parameter.kind == RootParameterKind::Constants)
      appendBytes(out, parameter.constantCount);
    else if (hasFlags)
      appendBytes(out, parameter.flags);
    return;
  }
  appendBytes(
      out, TableHeader{static_cast<u32>(parameter.ranges.size()), static_cast<u32>(out.size() + sizeof(TableHeader))});
  for (const DescriptorRange& range : parameter.ranges) {
    if (hasFlags)
      appendBytes(out, range);
    else
      appendBytes(out, RangeWithoutFlags{range.kind, range.count, range.baseRegister, range.space, range.offset});
  }
}

std::vector<DescriptorRange> readRanges(const ByteReader& reader, u32 offset, bool hasFlags) {
  constexpr std::string_view what = "a descriptor table";
  const auto table = reader.read<TableHeader>(offset, what);
  if (hasFlags)
    return reader.readArray<DescriptorRange>(table.rangesOffset, table.rangeCount, what);
  std::vector<DescriptorRange> ranges;
  for (const auto& range : reader.readArray<RangeWithoutFlags>(table.rangesOffset, table.rangeCount, what))
    ranges.push_back({range.kind, range.count, range.baseRegister, range.space, 0, range.offset});
  return ranges;
}

RootParameter readParameter(const ByteReader& reader, const ParameterHeader& header, bool hasFlags) {
  RootParameter parameter{header.kind, header.visibility};
  const auto word = [&](u64 index) { return reader.read<u32>(header.payloadOffset + 4 * index, "a root parameter"); };
  if (header.kind > RootParameterKind::Uav)
    reader.fail(header.payloadOffset,
                fmt::format("a root parameter has the unknown type {}", static_cast<u32>(header.kind)));
  if (header.kind == RootParameterKind::DescriptorTable) {
    parameter.ranges = readRanges(reader, header.payloadOffset, hasFlags);
    return parameter;
  }
  parameter.shaderRegister = word(0);
  parameter.space = word(1);
  if (header.kind == RootParameterKind::Constants)
    parameter.constantCount = word(2);
  else if (hasFlags)
    parameter.flags = word(2);
  return parameter;
}

} // namespace

std::vector<u8> writeRootSignature(const RootSignature& signature) {
  const size_t parameterCount = signature.parameters.size();
  std::vector<u8> out(sizeof(RootHeader) + parameterCount * sizeof(ParameterHeader));
  for (size_t i = 0; i < parameterCount; ++i) {
    const RootParameter& parameter = signature.parameters[i];
    const ParameterHeader header{parameter.kind, parameter.visibility, static_cast<u32>(out.size())};
    std::memcpy(&out[sizeof(RootHeader) + i * sizeof header], &header, sizeof header);
    appendPayload(out, parameter, signature.version != RootSignatureVersion::V1_0);
  }
  const RootHeader header{.version = signature.version,
                          .parameterCount = static_cast<u32>(parameterCount),
                          .parametersOffset = sizeof(RootHeader),
                          .samplerCount = static_cast<u32>(signature.staticSamplers.size()),
                          .samplersOffset = static_cast<u32>(out.size()),
                          .flags = signature.flags};
  std::memcpy(out.data(), &header, sizeof header);
  for (const StaticSampler& sampler : signature.staticSamplers)
    appendBytes(out, sampler);
  return out;
}

RootSignature readRootSignature(Bytes data, size_t fileOffset) {
  const ByteReader reader(data, fileOffset);
  const auto header = reader.read<RootHeader>(0, "the root signature's header");
  if (header.version != RootSignatureVersion::V1_0 && header.version != RootSignatureVersion::V1_1)
    reader.fail(0, fmt::format("unknown root signature version {}", static_cast<u32>(header.version)));

  RootSignature signature{header.version, header.flags};
  size_t rangeCount = 0;
  for (const auto& parameter : reader.readArray<ParameterHeader>(header.parametersOffset, header.parameterCount,
                                                                 "the list of root parameters")) {
    signature.parameters.push_back(readParameter(reader, parameter, header.version != RootSignatureVersion::V1_0));
    rangeCount += signature.parameters.back().ranges.size();
    if (rangeCount > data.size())
      reader.fail(parameter.payloadOffset, "the descriptor tables share too many ranges");
  }
  signature.staticSamplers =
      reader.readArray<StaticSampler>(header.samplersOffset, header.samplerCount, "the list of static samplers");
  return signature;
}

} // namespace dxilc::container
