#include "hlsl/sema/checker/stages/varyings.h"

#include "base/text.h"
#include "hlsl/sema/layout.h"

#include <charconv>

namespace dxilc::sema::stages {
namespace {

using ops::Interpolation;
using ops::Interpretation;
using ops::SemanticKind;
using ops::SignaturePoint;

/// Four times what the registers of a signature hold.
constexpr u32 maxPortScalars = 512;

struct Semantic {
  std::string_view name;
  u32 index = 0;
};

std::string_view modernName(std::string_view name, SignaturePoint point) {
  struct Renaming {
    std::string_view old;
    SignaturePoint point;
    SemanticKind kind;
  };
  constexpr Renaming renamings[] = {{"POSITION", SignaturePoint::VertexOut, SemanticKind::Position},
                                    {"VPOS", SignaturePoint::PixelIn, SemanticKind::Position},
                                    {"COLOR", SignaturePoint::PixelOut, SemanticKind::Target},
                                    {"DEPTH", SignaturePoint::PixelOut, SemanticKind::Depth}};
  for (const Renaming& renaming : renamings)
    if (renaming.point == point && equalsIgnoringCase(renaming.old, name))
      return ops::systemValueName(renaming.kind);
  return name;
}

Semantic parseSemantic(const Context& cx, std::string_view text, SignaturePoint point) {
  Semantic semantic{text.substr(0, text.find_last_not_of("0123456789") + 1)};
  std::from_chars(text.data() + semantic.name.size(), text.data() + text.size(), semantic.index);
  if (cx.options.backwardCompatible)
    semantic.name = modernName(semantic.name, point);
  return semantic;
}

std::string_view roleAt(SignaturePoint point) {
  using enum SignaturePoint;
  switch (point) {
  case VertexOut:
  case HullPointOut:
  case DomainOut:
  case GeometryOut:
  case PixelOut: return "an output";
  case PatchConstantOut: return "a patch constant";
  case MeshOut: return "a per-vertex output";
  case MeshPrimitiveOut: return "a per-primitive output";
  case HullPointIn:
  case DomainPointIn:
  case GeometryVertexIn: return "a per-vertex input";
  default: return "an input";
  }
}

Interpolation interpolationOf(Modifiers modifiers) {
  using enum Interpolation;
  const bool inScreenSpace = modifiers.has(Modifier::NoPerspective);
  if (modifiers.has(Modifier::NoInterpolation))
    return Constant;
  if (modifiers.has(Modifier::Sample))
    return inScreenSpace ? LinearNoperspectiveSample : LinearSample;
  if (modifiers.has(Modifier::Centroid))
    return inScreenSpace ? LinearNoperspectiveCentroid : LinearCentroid;
  return inScreenSpace ? LinearNoperspective : modifiers.has(Modifier::Linear) ? Linear : Undefined;
}

Interpolation withoutPerspective(Interpolation mode) {
  using enum Interpolation;
  switch (mode) {
  case Linear: return LinearNoperspective;
  case LinearCentroid: return LinearNoperspectiveCentroid;
  case LinearSample: return LinearNoperspectiveSample;
  default: return mode;
  }
}

} // namespace

/// What a declaration hands down to its parts.
struct VaryingReader::Inherited {
  std::string_view name;
  Interpolation interpolation = Interpolation::Undefined;
  bool isPrecise = false;
  Attributes attributes;
  /// The product of the lengths of the arrays around it.
  u32 count = 1;
};

void VaryingReader::requirePassable(const Type* type, SourceLoc loc) const {
  Diagnostics& diagnostics = cx_.userDiagnostics;
  if (type->hasObjects())
    diagnostics.fatal(loc, "an entry point cannot take or give a '{}'", spell(type));
  if (isLongVector(type))
    diagnostics.fatal(loc, "a long vector cannot pass from one shader to another");
  if (type->leafCount() > maxPortScalars || type->isUnsized)
    diagnostics.fatal(loc, "'{}' does not fit in the registers of a signature", spell(type));
  if (type->is(TypeKind::Array))
    requirePassable(type->element, loc);
  if (type->is(TypeKind::Struct) && type->leafCount() != 0)
    forEachMember(*type->record, [&](const Type* member, const Field*) { requirePassable(member, loc); });
}

void VaryingReader::read(Port& port, const PortDeclaration& declaration) {
  requirePassable(port.type, declaration.loc);
  // A port's own semantic is reported where it stands, and those of its fields at the function.
  if (declaration.semanticLoc != SourceLoc::None && !isPatchFunction() && cx_.options.target.stage != Stage::Library &&
      !find(declaration.attributes, AttributeKind::VkBuiltin))
    meaningOf(parseSemantic(cx_, declaration.semantic, port.point).name, port.point, declaration.semanticLoc);
  flattenDeclaration(port, port.type, declaration, {});
  // With a semantic missing, the later ports are read only to find more.
  if (cx_.userDiagnostics.hasErrors())
    return;
  for (Varying& varying : port.varyings)
    settle(port, varying);
}

/// The outermost semantic holds, and the innermost interpolation mode.
void VaryingReader::flattenDeclaration(Port& port, const Type* type, const PortDeclaration& declaration,
                                       Inherited outer) {
  if (type->leafCount() == 0)
    return;
  const std::string_view semantic = declaration.semantic;
  const Modifiers modifiers = declaration.modifiers;
  outer.attributes = declaration.attributes;
  if (const Interpolation own = interpolationOf(modifiers); own != Interpolation::Undefined)
    outer.interpolation = own;
  outer.isPrecise |= modifiers.has(Modifier::Precise) ||
                     std::ranges::any_of(cx_.entry.preciseOutputs,
                                         [&](std::string_view name) { return equalsIgnoringCase(name, semantic); });
  if (semantic.empty() && outer.name.empty() && !type->innermost()->is(TypeKind::Struct))
    return reportMissingSemantic(port, type, declaration);
  if (semantic.empty() || !outer.name.empty())
    return flatten(port, type, outer);

  Semantic parsed = parseSemantic(cx_, semantic, port.point);
  outer.name = parsed.name;
  const size_t first = port.varyings.size();
  flatten(port, type, outer);
  for (u32 i = 0; i < outer.count; ++i)
    numberRows(type, &port.varyings[first], parsed.index);
  for (u32 position = 0; Varying & varying : std::span(port.varyings).subspan(first)) {
    varying.semantic = semantic;
    varying.positionInSemantic = position++;
  }
}

void VaryingReader::reportMissingSemantic(const Port& port, const Type* type,
                                          const PortDeclaration& declaration) const {
  Diagnostics& diagnostics = cx_.userDiagnostics;
  if (declaration.loc == function_.loc)
    return diagnostics.error(function_.loc, "the result of '{}' has no semantic", function_.name);
  diagnostics.error(function_.loc, "'{}', {} of type '{}', has no semantic", declaration.name, roleAt(port.point),
                    spell(type));
  diagnostics.note(declaration.loc, "it is declared here");
}

void VaryingReader::flatten(Port& port, const Type* type, Inherited outer) {
  if (type->is(TypeKind::Array)) {
    outer.count *= type->count;
    flatten(port, type->element, outer);
  } else if (type->is(TypeKind::Struct)) {
    forEachMember(*type->record, [&](const Type* member, const Field* field) {
      if (!field)
        return flattenDeclaration(port, member, {}, outer);
      const bool holdsBools = field->bitWidth != 0 && member->scalar == Scalar::Bool;
      flattenDeclaration(port, holdsBools ? cx_.types.scalar(Scalar::UInt) : member,
                         {.semantic = field->semantic,
                          .modifiers = field->modifiers,
                          .loc = field->loc,
                          .attributes = field->attributes,
                          .name = field->name},
                         outer);
    });
  } else {
    port.varyings.push_back({.type = type,
                             .name = outer.name,
                             .interpolation = outer.interpolation,
                             .isPrecise = outer.isPrecise,
                             .attributes = outer.attributes});
  }
}

/// Indices follow the order of memory, so the fields of an array of structs take turns. Gives the end of the type's
/// varyings.
Varying* VaryingReader::numberRows(const Type* type, Varying* varyings, u32& nextIndex) const {
  Varying* end = varyings;
  if (type->leafCount() == 0)
    return end;
  if (type->is(TypeKind::Array)) {
    for (u32 i = 0; i < type->count; ++i)
      end = numberRows(type->element, varyings, nextIndex);
  } else if (type->is(TypeKind::Struct)) {
    forEachMember(*type->record, [&](const Type* member, const Field*) { end = numberRows(member, end, nextIndex); });
  } else {
    for (u32 row = vectorCountOf(cx_.program, type); row != 0; --row)
      end->indices.push_back(nextIndex++);
    ++end;
  }
  return end;
}

Interpretation VaryingReader::meaningOf(std::string_view name, SignaturePoint point, SourceLoc loc) const {
  const Version model = cx_.options.target.shaderModel;
  const Interpretation meaning = ops::interpret(ops::semanticKindOf(name), point, model);
  if (meaning == Interpretation::NotAllowed)
    cx_.userDiagnostics.fatal(loc, "'{}' cannot be {} of {} shaders in shader model {}.{}", name, roleAt(point),
                              stageName(shader_.properties.stage), model.major, model.minor);
  return meaning;
}

void VaryingReader::settle(const Port& port, Varying& varying) {
  if (find(varying.attributes, AttributeKind::VkBuiltin)) {
    varying.meaning = Interpretation::NotInSignature;
    return;
  }
  varying.meaning = meaningOf(varying.name, port.point, function_.loc);
  varying.kind = ops::semanticKindOf(varying.name);
  claim(port, varying);
  if (varying.isGivenByOperation() && varying.indices.size() != 1)
    fail("'{}' cannot be an array or a matrix", varying.name);
  if (varying.meaning == Interpretation::NotInSignature)
    return;

  const bool isVulkan = cx_.options.target.isVulkan();
  if (bitWidth(varying.type->scalar) == 64 && !isVulkan)
    fail("'{}' has 64-bit components, which cannot pass from one shader to another", varying.name);
  if (varying.meaning == Interpretation::Arbitrary)
    varying.kind = SemanticKind::Arbitrary;
  if (!isVulkan)
    varying.interpolation = settleInterpolation(varying, port.point);
  const bool isBorrowed = isPatchFunction() && port.point != SignaturePoint::PatchConstantOut;
  varying.number = isBorrowed ? numberInHullShader(port, varying) : shader_.varyingCount++;
}

void VaryingReader::claim(const Port& port, const Varying& varying) {
  if (varying.kind == SemanticKind::Arbitrary || port.point == SignaturePoint::ComputeIn)
    return;
  const auto isTaken = [&](SemanticKind kind, u32 index) {
    return std::ranges::count(systemValues_, SystemValue{port.point, port.stream, kind, index}) != 0;
  };
  // For Vulkan, the index of a distance only gives its place among the others.
  const bool takesOneIndex = cx_.options.target.isVulkan() &&
                             (varying.kind == SemanticKind::ClipDistance || varying.kind == SemanticKind::CullDistance);
  for (const u32 index : std::span(varying.indices).first(takesOneIndex ? 1 : varying.indices.size())) {
    if (isTaken(varying.kind, index))
      fail("'{}{}' is declared twice", varying.name, index);
    systemValues_.push_back({port.point, port.stream, varying.kind, index});
  }
  if (isTaken(SemanticKind::Coverage, 0) && isTaken(SemanticKind::InnerCoverage, 0))
    fail("a pixel shader cannot read both 'SV_Coverage' and 'SV_InnerCoverage'");
}

Interpolation VaryingReader::settleInterpolation(const Varying& varying, SignaturePoint point) const {
  using enum SignaturePoint;
  Interpolation asked = varying.interpolation;
  if (point == MeshPrimitiveOut) {
    if (asked > Interpolation::Constant)
      fail("a per-primitive output cannot be interpolated");
    return Interpolation::Constant;
  }
  if (point == VertexIn || point == GeometryIn || point == PixelOut || point == PatchConstantOut || point == DomainIn)
    return Interpolation::Undefined;
  if (asked == Interpolation::Undefined) {
    const bool isReal = isFloat(varying.type->scalar) && varying.type->norm == Norm::None;
    asked = isReal ? Interpolation::Linear : Interpolation::Constant;
  }
  if (varying.kind != SemanticKind::Position)
    return asked;
  if (asked == Interpolation::Constant)
    fail("'SV_Position' must be floating-point, and cannot be 'nointerpolation'");
  return withoutPerspective(asked);
}

u32 VaryingReader::numberInHullShader(const Port& port, const Varying& wanted) const {
  for (const Port& own : shader_.ports)
    for (const Varying& varying : own.varyings)
      if (own.point == port.point && equalsIgnoringCase(varying.name, wanted.name) &&
          varying.indices.front() == wanted.indices.front())
        return varying.number;
  fail("the patch constant function reads '{}{}', which is not {} of the hull shader", wanted.name,
       wanted.indices.front(), roleAt(port.point));
}

} // namespace dxilc::sema::stages
