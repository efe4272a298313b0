#include "dxil/container/bytes.h"
#include "dxil/container/dxc_row_order.h"
#include "dxil/container/part_layouts.h"
#include "dxil/container/parts.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using ops::SemanticKind;

/// D3D_NAME.
u32 systemValueOf(SemanticKind kind, ops::TessDomain domain, size_t row) {
  using enum SemanticKind;
  if (kind == TessFactor && domain == ops::TessDomain::IsoLine)
    return row == 0 ? 16 : 15;
  if (kind == TessFactor || kind == InsideTessFactor) {
    const u32 inside = kind == InsideTessFactor;
    return domain == ops::TessDomain::Quad ? 11 + inside : domain == ops::TessDomain::Tri ? 13 + inside : 0;
  }
  static constexpr std::pair<SemanticKind, u8> names[] = {
      {Position, 1},           {ClipDistance, 2},    {CullDistance, 3},  {RenderTargetArrayIndex, 4},
      {ViewportArrayIndex, 5}, {VertexId, 6},        {PrimitiveId, 7},   {InstanceId, 8},
      {IsFrontFace, 9},        {SampleIndex, 10},    {Barycentrics, 23}, {ShadingRate, 24},
      {CullPrimitive, 25},     {Target, 64},         {Depth, 65},        {Coverage, 66},
      {DepthGreaterEqual, 67}, {DepthLessEqual, 68}, {StencilRef, 69},   {InnerCoverage, 70}};
  const auto* found = std::ranges::find(names, kind, &std::pair<SemanticKind, u8>::first);
  return found == std::end(names) ? 0 : found->second;
}

/// D3D_MIN_PRECISION.
u32 minPrecisionOf(ops::ComponentType type) {
  return type == ops::ComponentType::F16   ? 1
         : type == ops::ComponentType::I16 ? 4
         : type == ops::ComponentType::U16 ? 5
                                           : 0;
}

class SemanticNames {
public:
  /// Before version 1.7, only system values shared their names.
  u32 offsetOf(const ops::SignatureElement& element, const dxil::Shader& shader) {
    const std::string_view systemName = ops::systemValueName(element.kind);
    const std::string_view name = systemName.empty() ? element.name : systemName;
    if (!systemName.empty() || validatorAtLeast(shader, 7)) {
      const auto found = std::ranges::find(names_, name, &Name::text);
      if (found != names_.end())
        return found->offset;
    }
    names_.push_back({name, static_cast<u32>(bytes_.size())});
    bytes_.append(name).push_back('\0');
    return names_.back().offset;
  }

  const std::string& bytes() const { return bytes_; }

private:
  struct Name {
    std::string_view text;
    u32 offset;
  };

  std::vector<Name> names_;
  std::string bytes_;
};

SignatureRow firstRowOf(const ops::SignatureElement& element, const dxil::Shader& shader, bool isInput) {
  const u32 shift = element.isAllocated() ? element.startColumn & 3 : 0;
  const u32 mask = lowBits(element.columns) << shift & 15;
  const u32 used = element.usageMask << shift;
  const u32 accessMask = validatorAtLeast(shader, 5) ? (isInput ? used : ~used & 15) : (isInput ? 0 : ~mask);
  return {.stream = element.stream,
          .componentType = registerTypeOf(element.type, shader),
          .registerIndex = static_cast<u32>(element.startRow),
          .mask = static_cast<u8>(mask),
          .accessMask = static_cast<u8>(accessMask),
          .minPrecision = shader.has(dxil::ShaderFlag::NativeLowPrecision) ? 0 : minPrecisionOf(element.type)};
}

} // namespace

u8 registerTypeOf(ops::ComponentType type, const dxil::Shader& shader) {
  using enum ops::ComponentType;
  if (type == I1)
    return validatorAtLeast(shader, 5) ? 1 : 0;
  constexpr std::array order{U32, I32, F32, U16, I16, F16, U64, I64, F64};
  const auto found = std::ranges::find(order, type);
  return found == order.end() ? 0 : static_cast<u8>(found - order.begin() + 1);
}

std::vector<SignatureRow> signatureRowsOf(const ops::SignatureElement& element, const dxil::Shader& shader,
                                          ops::SignatureKind kind) {
  const bool isInput = kind == ops::SignatureKind::Input ||
                       (kind == ops::SignatureKind::PatchOrPrimitive && shader.stage == Stage::Domain);
  std::vector<SignatureRow> rows;
  SignatureRow row = firstRowOf(element, shader, isInput);
  for (const u32 semanticIndex : element.semanticIndices) {
    row.semanticIndex = semanticIndex;
    row.systemValue = systemValueOf(element.kind, shader.entryPoints.front().tessellation.domain, rows.size());
    rows.push_back(row);
    row.registerIndex += element.isAllocated();
  }
  return rows;
}

std::vector<u8> buildSignature(const dxil::Shader& shader, ops::SignatureKind kind) {
  SemanticNames names;
  std::vector<SignatureRow> rows;
  for (const ops::SignatureElement& element : elementsOf(shader.entryPoints.front().signatures, kind)) {
    const u32 nameOffset = names.offsetOf(element, shader);
    for (const SignatureRow& row : signatureRowsOf(element, shader, kind))
      rows.emplace_back(row).nameOffset = nameOffset;
  }
  sortRowsAsDxcDoes(rows);

  constexpr u32 headerSize = 8;
  std::vector<u8> part;
  appendBytes(part, std::array{static_cast<u32>(rows.size()), headerSize});
  for (SignatureRow& row : rows) {
    row.nameOffset += headerSize + rows.size() * sizeof(SignatureRow);
    appendBytes(part, row);
  }
  part.insert(part.end(), names.bytes().begin(), names.bytes().end());
  if (validatorAtLeast(shader, 7))
    part.resize(alignUp<size_t>(part.size(), 4));
  return part;
}

} // namespace dxilc::container
