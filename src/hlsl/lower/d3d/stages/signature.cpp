#include "hlsl/lower/d3d/stages/signature.h"

#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/d3d/reflection.h"

namespace dxilc::lower::d3d {
namespace {

using ops::SemanticKind;

ops::ComponentType signatureTypeOf(const Context& context, const Type* type, SemanticKind kind) {
  const bool isFaceWord =
      kind == SemanticKind::IsFrontFace && type->scalar == Scalar::Bool && context.target().validator.atLeast(1, 2);
  const bool isPacked = type->scalar == Scalar::PackedInt8 || type->scalar == Scalar::PackedUInt8;
  return isFaceWord || isPacked ? ops::ComponentType::U32 : componentTypeOf(type->scalar, type->norm);
}

/// Nop for SV_CullPrimitive, which is false in any pixel that runs.
Op readerOf(SemanticKind kind) {
  switch (kind) {
  case SemanticKind::DispatchThreadId: return Op::ThreadId;
  case SemanticKind::GroupId: return Op::GroupId;
  case SemanticKind::GroupThreadId: return Op::ThreadIdInGroup;
  case SemanticKind::GroupIndex: return Op::FlattenedThreadIdInGroup;
  case SemanticKind::DomainLocation: return Op::DomainLocation;
  case SemanticKind::OutputControlPointId: return Op::OutputControlPointID;
  case SemanticKind::GsInstanceId: return Op::GSInstanceID;
  case SemanticKind::PrimitiveId: return Op::PrimitiveID;
  case SemanticKind::SampleIndex: return Op::SampleIndex;
  case SemanticKind::Coverage: return Op::Coverage;
  case SemanticKind::InnerCoverage: return Op::InnerCoverage;
  case SemanticKind::ViewId: return Op::ViewID;
  case SemanticKind::StartVertexLocation: return Op::StartVertexLocation;
  case SemanticKind::StartInstanceLocation: return Op::StartInstanceLocation;
  default: return Op::Nop;
  }
}

/// Components that the system value lacks are zero.
Values readSystemValue(Context& context, SemanticKind kind, const Type* type) {
  ir::Builder& builder = context.builder;
  const Op op = readerOf(kind);
  const bool isLocation = op == Op::DomainLocation;
  const bool isVector = isLocation || op == Op::ThreadId || op == Op::GroupId || op == Op::ThreadIdInGroup;
  const u32 length = op == Op::Nop ? 0 : isVector ? 3 : 1;
  return context.generate(type->components(), [&](u32 i) {
    if (i >= length)
      return builder.zero(context.irType(type->scalar));
    const Value value = isLocation ? builder.dxil(op, ir::Scalar::F32, {builder.int8(static_cast<u8>(i))})
                        : isVector ? builder.dxil(op, ir::Scalar::I32, {builder.int32(i)})
                                   : builder.dxil(op, ir::Scalar::I32);
    return convert(context, value, isLocation ? Scalar::Float : Scalar::UInt, type->scalar);
  });
}

bool isSplit(const sema::Varying& varying) {
  return varying.kind == SemanticKind::Target && varying.indices.size() > 1;
}

} // namespace

std::span<Element> SignatureBuilder::declare(Context& context, const sema::Port& port) {
  const std::span<Element> elements = context.arena.array<Element>(port.varyings.size());
  for (size_t i = 0; i < elements.size(); ++i) {
    const sema::Varying& varying = port.varyings[i];
    elements[i] = {.isSplit = isSplit(varying), .isPrecise = varying.isPrecise};
    if (varying.isGivenByOperation())
      elements[i].values = readSystemValue(context, varying.kind, varying.type);
    if (varying.meaning == ops::Interpretation::NotInSignature)
      continue;
    std::optional<u32>& id = ids_[varying.number];
    if (!id)
      id = add(context, port, varying);
    elements[i].id = *id;
  }
  return elements;
}

u32 SignatureBuilder::add(const Context& context, const sema::Port& port, const sema::Varying& varying) {
  std::vector<ops::SignatureElement>& elements = ops::elementsOf(signatures_, sema::signatureAt(port.point));
  const auto id = static_cast<u32>(elements.size());
  const u32 columns = varying.type->components() / sema::vectorCountOf(context.program, varying.type);
  const u32 rows = isSplit(varying) ? 1 : static_cast<u32>(varying.indices.size());
  for (auto first = varying.indices.begin(); first != varying.indices.end(); first += rows)
    elements.push_back({.name = varying.name,
                        .kind = varying.kind,
                        .type = signatureTypeOf(context, varying.type, varying.kind),
                        .interpolation = varying.interpolation,
                        .semanticIndices{first, first + rows},
                        .rows = rows,
                        .columns = static_cast<u8>(columns),
                        .stream = port.stream});
  return id;
}

} // namespace dxilc::lower::d3d
