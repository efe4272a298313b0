#include "dxil/container/bytes.h"
#include "dxil/container/features.h"
#include "dxil/container/part_layouts.h"
#include "dxil/container/parts.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using Elements = std::span<const ops::SignatureElement>;
using ops::SemanticKind;

struct PipelineElement {
  u32 name;
  u32 semanticIndices;
  u8 rows;
  u8 startRow;
  u8 columnsAndStart;
  SemanticKind kind;
  u8 componentType;
  ops::Interpolation interpolation;
  u8 dynamicMaskAndStream;
  u8 reserved;
};
static_assert(sizeof(PipelineElement) == 16);

u8 registersUsed(Elements elements, u32 stream = 0) {
  u32 count = 0;
  for (const ops::SignatureElement& element : elements) {
    if (element.isAllocated() && element.stream == stream)
      count = std::max(count, static_cast<u32>(element.startRow) + element.rows);
  }
  return static_cast<u8>(count);
}

u32 bindingTypeOf(const dxil::Resource& resource) {
  enum : u32 { Sampler = 1, CBuffer, SrvTyped, SrvRaw, SrvStructured, UavTyped, UavRaw, UavStructured, UavWithCounter };
  const bool isUav = resource.resourceClass == ops::ResourceClass::Uav;
  switch (resource.kind) {
  case ops::ResourceKind::Sampler: return Sampler;
  case ops::ResourceKind::CBuffer: return CBuffer;
  case ops::ResourceKind::StructuredBuffer:
    return !isUav ? SrvStructured : resource.hasCounter ? UavWithCounter : UavStructured;
  case ops::ResourceKind::RawBuffer:
  case ops::ResourceKind::AccelerationStructure: return isUav ? UavRaw : SrvRaw;
  default: return isUav ? UavTyped : SrvTyped;
  }
}

class PipelineStateWriter {
public:
  PipelineStateWriter(const dxil::Module& module, const dxil::Shader& shader)
      : module_(module), shader_(shader), entry_(shader.entryPoints.front()), signatures_(entry_.signatures),
        version_(validatorAtLeast(shader, 1) + validatorAtLeast(shader, 6) + validatorAtLeast(shader, 8) +
                 validatorAtLeast(shader, 10)) {}

  std::vector<u8> write() {
    for (const ops::SignatureKind kind : ops::signatureKinds) {
      for (const ops::SignatureElement& element : elementsOf(signatures_, kind))
        addElement(element);
    }
    const RuntimeInfo info = runtimeInfo();
    part_.reserve(512);
    appendBytes(part_, runtimeInfoSizes[version_]);
    appendBytes(part_, info);
    part_.resize(sizeof(u32) + runtimeInfoSizes[version_]);
    writeResources();
    if (version_ > 0) {
      writeSignatures();
      writeDependencies(info);
    }
    return std::move(part_);
  }

private:
  u32 addString(std::string_view text) {
    const auto offset = static_cast<u32>(strings_.size());
    strings_.append(text).push_back('\0');
    return offset;
  }

  u32 addIndices(std::span<const u32> indices) {
    const auto offset = static_cast<u32>(std::search(indices_.begin(), indices_.end(), indices.begin(), indices.end()) -
                                         indices_.begin());
    if (offset == indices_.size())
      indices_.insert(indices_.end(), indices.begin(), indices.end());
    return offset;
  }

  void addElement(const ops::SignatureElement& element) {
    const u32 place = element.isAllocated() ? 0x40 | (element.startColumn & 3) << 4 : 0;
    elements_.push_back(
        {.name = element.kind == SemanticKind::Arbitrary && !element.name.empty() ? addString(element.name) : 0,
         .semanticIndices = addIndices(element.semanticIndices),
         .rows = static_cast<u8>(element.rows),
         .startRow = static_cast<u8>(element.isAllocated() ? element.startRow : 0),
         .columnsAndStart = static_cast<u8>((element.columns & 15) | place),
         .kind = element.kind,
         .componentType = registerTypeOf(element.type, shader_),
         .interpolation = element.interpolation,
         .dynamicMaskAndStream = static_cast<u8>((element.dynamicIndexMask & 15) | (element.stream & 3) << 4)});
  }

  std::array<u32, 4> stageInfo() const {
    const u32 hasPosition = writesPosition(signatures_);
    const ops::TessellationProperties& tess = entry_.tessellation;
    const ops::GeometryProperties& geometry = entry_.geometry;
    switch (shader_.stage) {
    case Stage::Vertex: return {hasPosition};
    case Stage::Hull:
      return {tess.inputControlPoints, tess.outputControlPoints, static_cast<u32>(tess.domain),
              static_cast<u32>(tess.output)};
    case Stage::Domain: return {tess.inputControlPoints, hasPosition, static_cast<u32>(tess.domain)};
    case Stage::Geometry:
      return {static_cast<u32>(geometry.input), static_cast<u32>(geometry.topology), std::max(geometry.streamMask, 1U),
              hasPosition};
    case Stage::Pixel: return {u32{writesDepth(signatures_)} | u32{runsPerSample(signatures_)} << 8};
    case Stage::Mesh:
      return {groupSharedBytes(module_), 0, entry_.payloadSize,
              (entry_.mesh.maxVertexCount & 0xffff) | entry_.mesh.maxPrimitiveCount << 16};
    case Stage::Amplification: return {entry_.payloadSize};
    default: return {};
    }
  }

  RuntimeInfo runtimeInfo() {
    const Stage stage = shader_.stage;
    const ops::WaveSize waves = stage == Stage::Compute ? entry_.waveSize : ops::WaveSize{};
    RuntimeInfo info{.stageInfo = stageInfo(),
                     .minWaveSize = waves.min,
                     .maxWaveSize = waves.max   ? waves.max
                                    : waves.min ? waves.min
                                                : ~0U,
                     .stage = static_cast<u8>(stage),
                     .usesViewId = shader_.has(dxil::ShaderFlag::ViewID),
                     .inputRegisters = registersUsed(signatures_.input),
                     .threads = entry_.threads,
                     .entryName = version_ >= 3 ? addString(entry_.name) : 0,
                     .groupSharedBytes = version_ >= 4 ? groupSharedBytes(module_) : 0};
    info.stageDetail = stage == Stage::Geometry
                           ? entry_.geometry.maxVertexCount
                           : registersUsed(signatures_.patchOrPrimitive) | static_cast<u32>(entry_.mesh.topology) << 8;
    for (const ops::SignatureKind kind : ops::signatureKinds)
      info.elementCounts[static_cast<u32>(kind)] = static_cast<u8>(elementsOf(signatures_, kind).size());
    for (u32 stream = 0; stream < info.outputRegisters.size(); ++stream)
      info.outputRegisters[stream] = registersUsed(signatures_.output, stream);
    return info;
  }

  void writeResources() {
    u32 count = 0;
    for (const std::vector<dxil::Resource>& list : shader_.resources)
      count += list.size();
    appendBytes(part_, count);
    if (count)
      appendBytes<u32>(part_, version_ >= 2 ? 24 : 16);
    for (const ops::ResourceClass resourceClass : bindingOrder) {
      for (const dxil::Resource& resource : shader_.resourcesOf(resourceClass)) {
        appendBytes(part_,
                    std::array{bindingTypeOf(resource), resource.space, resource.lowerBound, upperBoundOf(resource)});
        if (version_ >= 2)
          appendBytes(part_, std::array{static_cast<u32>(resource.kind), u32{resource.usedByAtomic64}});
      }
    }
  }

  /// Cuts the words, or pads them with zeros, to `count`.
  void writeWords(std::span<const u32> words, size_t count) {
    for (size_t i = 0; i < count; ++i)
      appendBytes<u32>(part_, i < words.size() ? words[i] : 0);
  }

  void writeSignatures() {
    strings_.resize(alignUp<size_t>(strings_.size(), 4));
    appendBytes<u32>(part_, strings_.size());
    part_.insert(part_.end(), strings_.begin(), strings_.end());
    appendBytes<u32>(part_, indices_.size());
    writeWords(indices_, indices_.size());
    if (!elements_.empty())
      appendBytes<u32>(part_, sizeof(PipelineElement));
    for (const PipelineElement& element : elements_)
      appendBytes(part_, element);
  }

  void writeDependencies(const RuntimeInfo& info) {
    struct Table {
      Dependencies words;
      u32 inputRegisters, outputRegisters;
      bool hasViewIdMask;
    };
    const Stage stage = shader_.stage;
    const bool usesViewId = info.usesViewId;
    const u32 patchRegisters = registersUsed(signatures_.patchOrPrimitive);
    const u32 inputRegisters = stage == Stage::Mesh ? 0 : info.inputRegisters;
    ViewIdStateReader state(shader_.viewIdState);
    std::vector<Table> tables;
    const u32 inputs = state.count();
    u32 outputs = 0;
    for (u32 stream = 0; stream < (stage == Stage::Geometry ? 4 : 1); ++stream) {
      outputs = state.count();
      tables.push_back(
          {state.dependencies(inputs, outputs, usesViewId), inputRegisters, info.outputRegisters[stream], usesViewId});
    }
    if (stage == Stage::Hull || stage == Stage::Mesh)
      tables.push_back(
          {state.dependencies(inputs, state.count(), usesViewId), inputRegisters, patchRegisters, usesViewId});
    if (stage == Stage::Domain)
      tables.push_back(
          {state.dependencies(state.count(), outputs, false), patchRegisters, info.outputRegisters[0], false});

    const auto maskWords = [](const Table& table) { return (size_t{table.outputRegisters} + 7) / 8; };
    for (const Table& table : tables)
      writeWords(table.words.onViewId, table.hasViewIdMask ? maskWords(table) : 0);
    for (const Table& table : tables)
      writeWords(table.words.onInputs, maskWords(table) * table.inputRegisters * 4);
  }

  const dxil::Module& module_;
  const dxil::Shader& shader_;
  const dxil::EntryPoint& entry_;
  const ops::Signatures& signatures_;
  const u32 version_;
  /// Starts with the empty name of system values.
  std::string strings_{'\0'};
  std::vector<u32> indices_;
  std::vector<PipelineElement> elements_;
  std::vector<u8> part_;
};

} // namespace

bool writesPosition(const ops::Signatures& signatures) {
  return std::ranges::count(signatures.output, SemanticKind::Position, &ops::SignatureElement::kind) != 0;
}

bool writesDepth(const ops::Signatures& signatures) {
  return std::ranges::any_of(signatures.output, ops::isDepth, &ops::SignatureElement::kind);
}

bool runsPerSample(const ops::Signatures& signatures) {
  return std::ranges::any_of(signatures.input, [](const ops::SignatureElement& input) {
    return input.kind == SemanticKind::SampleIndex || input.interpolation == ops::Interpolation::LinearSample ||
           input.interpolation == ops::Interpolation::LinearNoperspectiveSample;
  });
}

std::vector<u8> buildPipelineState(const dxil::Module& module, const dxil::Shader& shader) {
  return PipelineStateWriter(module, shader).write();
}

} // namespace dxilc::container
