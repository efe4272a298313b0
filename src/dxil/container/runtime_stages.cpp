#include "dxil/container/runtime_stages.h"

#include "dxil/container/parts.h"

#include <bit>

namespace dxilc::container {
namespace {

/// Four numbers of a byte each.
template <class... Numbers> u32 packBytes(Numbers... numbers) {
  return std::bit_cast<u32>(std::array<u8, 4>{static_cast<u8>(numbers)...});
}

u32 addSignature(RuntimeTables& tables, std::span<const ops::SignatureElement> elements) {
  std::vector<u32> rows;
  for (const ops::SignatureElement& element : elements) {
    const int place = ((element.columns - 1) & 3) | (element.startColumn & 3) << 2 | (element.stream & 3) << 4;
    rows.push_back(tables.addRecord(RuntimeSection::SignatureElements,
                                    {tables.addString(element.name), tables.addArray(element.semanticIndices),
                                     packBytes(element.kind, element.type, element.interpolation, element.startRow),
                                     packBytes(place, (element.usageMask & 15) | element.dynamicIndexMask << 4)}));
  }
  return tables.addArray(rows);
}

u32 streamsOf(std::span<const ops::SignatureElement> elements) {
  u32 mask = 0;
  for (const ops::SignatureElement& element : elements)
    mask |= 1U << (element.stream & 3);
  return mask;
}

} // namespace

// Each pair of zeros is an empty table of dependences on the view ID or on inputs, which no compiler fills in.
u32 addStageRecord(RuntimeTables& tables, const dxil::EntryPoint& entry, u32 groupSharedBytes) {
  using enum RuntimeSection;
  const auto inputs = [&] { return addSignature(tables, entry.signatures.input); };
  const auto outputs = [&] { return addSignature(tables, entry.signatures.output); };
  const auto third = [&] { return addSignature(tables, entry.signatures.patchOrPrimitive); };
  const ops::TessellationProperties& tess = entry.tessellation;
  const ops::GeometryProperties& geometry = entry.geometry;
  switch (entry.stage) {
  case Stage::Vertex: return tables.addRecord(VertexShaders, {inputs(), outputs(), 0, 0});
  case Stage::Pixel: return tables.addRecord(PixelShaders, {inputs(), outputs()});
  case Stage::Hull:
    return tables.addRecord(HullShaders,
                            {inputs(), outputs(), third(), 0, 0, 0, 0, 0, 0, 0, 0,
                             packBytes(tess.inputControlPoints, tess.outputControlPoints, tess.domain, tess.output)});
  case Stage::Domain:
    return tables.addRecord(DomainShaders, {inputs(), outputs(), third(), 0, 0, 0, 0, 0, 0,
                                            packBytes(tess.inputControlPoints, tess.domain)});
  case Stage::Geometry:
    return tables.addRecord(GeometryShaders, {inputs(), outputs(), 0, 0, 0, 0,
                                              packBytes(geometry.input, geometry.topology, geometry.maxVertexCount,
                                                        streamsOf(entry.signatures.output))});
  case Stage::Compute: return tables.addRecord(ComputeShaders, {tables.addArray(entry.threads), groupSharedBytes});
  case Stage::Mesh:
    return tables.addRecord(MeshShaders, {outputs(), third(), 0, 0, 0, 0, tables.addArray(entry.threads),
                                          groupSharedBytes, 0, entry.payloadSize,
                                          (entry.mesh.maxVertexCount & 0xffff) | entry.mesh.maxPrimitiveCount << 16,
                                          packBytes(entry.mesh.topology)});
  case Stage::Amplification:
    return tables.addRecord(AmplificationShaders,
                            {tables.addArray(entry.threads), groupSharedBytes, entry.payloadSize});
  default: return RuntimeTables::nothing;
  }
}

u32 stageFlagsOf(const dxil::EntryPoint& entry, bool usesViewId) {
  const bool isPixel = entry.stage == Stage::Pixel;
  const bool hasPosition = !isPixel && entry.stage != Stage::Hull && writesPosition(entry.signatures);
  return u32{hasPosition} << 1 | u32{isPixel && writesDepth(entry.signatures)} << 2 |
         u32{isPixel && runsPerSample(entry.signatures)} << 3 | u32{usesViewId} << 4;
}

} // namespace dxilc::container
