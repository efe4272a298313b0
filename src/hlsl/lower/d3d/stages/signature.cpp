#include "hlsl/lower/d3d/stages/signature.h"

#include "base/text.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/d3d/reflection.h"
#include "hlsl/lower/d3d/stages/attributes.h"

#include <charconv>

namespace dxilc::lower::d3d {
namespace {

using ops::Interpolation;
using ops::Interpretation;
using ops::SemanticKind;
using ops::SignaturePoint;
using sema::Modifier;

/// Four times what the registers of a signature hold.
constexpr u32 maxPortSlots = 512;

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

Semantic parseSemantic(const Context& context, std::string_view text, SignaturePoint point) {
  Semantic semantic{text.substr(0, text.find_last_not_of("0123456789") + 1)};
  std::from_chars(text.data() + semantic.name.size(), text.data() + text.size(), semantic.index);
  if (context.options.backwardCompatible)
    semantic.name = modernName(semantic.name, point);
  return semantic;
}

std::string_view roleOf(SignaturePoint point) {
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

Interpretation meaningOf(const Context& context, std::string_view name, SignaturePoint point) {
  const Version model = context.target().shaderModel;
  const Interpretation meaning = ops::interpret(ops::semanticKindOf(name), point, model);
  if (meaning == Interpretation::NotAllowed)
    context.fail("'{}' cannot be {} of {} shaders in shader model {}.{}", name, roleOf(point), stageName(context.stage),
                 model.major, model.minor);
  return meaning;
}

ops::SignatureKind signatureAt(SignaturePoint point) {
  using enum SignaturePoint;
  if (point == PatchConstantOut || point == DomainIn || point == MeshPrimitiveOut)
    return ops::SignatureKind::PatchOrPrimitive;
  const bool isOutput = point == VertexOut || point == HullPointOut || point == DomainOut || point == GeometryOut ||
                        point == PixelOut || point == MeshOut;
  return isOutput ? ops::SignatureKind::Output : ops::SignatureKind::Input;
}

Interpolation interpolationOf(sema::Modifiers modifiers) {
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

Interpolation settleInterpolation(const Context& context, Interpolation asked, const Type* type, SemanticKind kind,
                                  SignaturePoint point) {
  using enum SignaturePoint;
  if (point == MeshPrimitiveOut) {
    if (asked > Interpolation::Constant)
      context.fail("a per-primitive output cannot be interpolated");
    return Interpolation::Constant;
  }
  if (point == VertexIn || point == GeometryIn || point == PixelOut || point == PatchConstantOut || point == DomainIn)
    return Interpolation::Undefined;
  if (asked == Interpolation::Undefined) {
    const bool isReal = sema::isFloat(type->scalar) && type->norm == sema::Norm::None;
    asked = isReal ? Interpolation::Linear : Interpolation::Constant;
  }
  if (kind == SemanticKind::Position && asked == Interpolation::Constant)
    context.fail("'SV_Position' must be floating-point, and cannot be 'nointerpolation'");
  return kind == SemanticKind::Position ? withoutPerspective(asked) : asked;
}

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
      return builder.zero(irType(type->scalar));
    const Value value = isLocation ? builder.dxil(op, ir::Scalar::F32, {builder.int8(static_cast<u8>(i))})
                        : isVector ? builder.dxil(op, ir::Scalar::I32, {builder.int32(i)})
                                   : builder.dxil(op, ir::Scalar::I32);
    return convert(context, value, isLocation ? Scalar::Float : Scalar::UInt, type->scalar);
  });
}

bool isTransposed(const Context& context, const Type* leaf) {
  return leaf->is(TypeKind::Matrix) && !context.program.isRowMajor(leaf);
}

} // namespace

void requirePassable(const Context& context, const Type* type, SourceLoc loc) {
  const u32 slots = context.shapes.slots(type);
  if (type->hasObjects())
    context.diagnostics.fatal(loc, "an entry point cannot take or give a '{}'", sema::spell(type));
  if (sema::isLongVector(type))
    context.diagnostics.fatal(loc, "a long vector cannot pass from one shader to another");
  if (slots > maxPortSlots)
    context.diagnostics.fatal(loc, "'{}' does not fit in the registers of a signature", sema::spell(type));
  if (type->is(TypeKind::Array))
    requirePassable(context, type->element, loc);
  if (type->is(TypeKind::Struct) && slots != 0)
    for (const Member& member : context.shapes.members(type))
      requirePassable(context, member.type, loc);
}

Cell cellOf(const Context& context, const Type* leaf, u32 component) {
  const u32 row = component / leaf->columns, column = component % leaf->columns;
  return isTransposed(context, leaf) ? Cell{column, row} : Cell{row, column};
}

u32 rowsOf(const Context& context, const Type* leaf) {
  return isTransposed(context, leaf) ? leaf->columns : leaf->rows;
}

/// What a declaration hands down to its parts.
struct SignatureBuilder::Qualifiers {
  std::string_view name;
  Interpolation interpolation = Interpolation::Undefined;
  bool isPrecise = false;
  /// The product of the lengths of the arrays around it.
  u32 count = 1;
};

struct SignatureBuilder::Leaf : Qualifiers {
  const Type* type;
  std::vector<u32> semanticIndices;
};

std::span<Varying> SignatureBuilder::declare(const Port& port) {
  requirePassable(context_, port.type, port.loc);
  if (!port.semantic.empty() && !isPatchFunction_ && context_.target().stage != Stage::Library) {
    // A port's own semantic is reported where it stands, and those of its fields at the function.
    const NodeScope scope(context_, port.semanticLoc);
    meaningOf(context_, parseSemantic(context_, port.semantic, port.point).name, port.point);
  }

  std::vector<Leaf> leaves;
  flattenDeclaration(port, port.type, port.semantic, port.modifiers, {}, leaves);
  const std::span<Varying> varyings = context_.arena.array<Varying>(leaves.size());
  for (size_t i = 0; i < leaves.size(); ++i)
    varyings[i] = declareLeaf(port, leaves[i]);
  return varyings;
}

/// The outermost semantic holds, and the innermost interpolation mode.
void SignatureBuilder::flattenDeclaration(const Port& port, const Type* type, std::string_view semantic,
                                          sema::Modifiers modifiers, Qualifiers outer, std::vector<Leaf>& leaves) {
  if (context_.shapes.slots(type) == 0)
    return;
  if (const Interpolation own = interpolationOf(modifiers); own != Interpolation::Undefined)
    outer.interpolation = own;
  outer.isPrecise |= modifiers.has(Modifier::Precise) ||
                     std::ranges::any_of(context_.options.preciseOutputs,
                                         [&](std::string_view name) { return equalsIgnoringCase(name, semantic); });
  if (semantic.empty() || !outer.name.empty())
    return flatten(port, type, outer, leaves);

  Semantic parsed = parseSemantic(context_, semantic, port.point);
  outer.name = parsed.name;
  const size_t first = leaves.size();
  flatten(port, type, outer, leaves);
  for (u32 i = 0; i < outer.count; ++i)
    numberRows(type, &leaves[first], parsed.index);
}

void SignatureBuilder::flatten(const Port& port, const Type* type, Qualifiers outer, std::vector<Leaf>& leaves) {
  if (type->is(TypeKind::Array)) {
    outer.count *= type->count;
    flatten(port, type->element, outer, leaves);
  } else if (type->is(TypeKind::Struct)) {
    const sema::Field base{};
    for (const Member& member : context_.shapes.members(type)) {
      const sema::Field& field = member.field ? *member.field : base;
      flattenDeclaration(port, member.type, field.semantic, field.modifiers, outer, leaves);
    }
  } else {
    leaves.push_back({outer, type});
  }
}

/// Indices follow the order of memory, so the fields of an array of structs take turns.
void SignatureBuilder::numberRows(const Type* type, Leaf* leaves, u32& nextIndex) const {
  if (type->is(TypeKind::Array)) {
    for (u32 i = 0; i < type->count; ++i)
      numberRows(type->element, leaves, nextIndex);
  } else if (type->is(TypeKind::Struct)) {
    for (const Member& member : context_.shapes.members(type))
      if (context_.shapes.slots(member.type) != 0)
        numberRows(member.type, leaves + member.firstLeafField, nextIndex);
  } else {
    for (u32 row = rowsOf(context_, type); row != 0; --row)
      leaves->semanticIndices.push_back(nextIndex++);
  }
}

Varying SignatureBuilder::declareLeaf(const Port& port, Leaf& leaf) {
  if (leaf.name.empty())
    context_.fail("{} of type '{}' has no semantic", roleOf(port.point), sema::spell(leaf.type));
  const Interpretation meaning = meaningOf(context_, leaf.name, port.point);
  const SemanticKind kind = ops::semanticKindOf(leaf.name);
  claim(port, leaf, kind);
  Varying varying{.isPrecise = leaf.isPrecise};
  if (meaning == Interpretation::NotInSignature || meaning == Interpretation::Shadow) {
    if (leaf.semanticIndices.size() != 1)
      context_.fail("'{}' cannot be an array or a matrix", leaf.name);
    varying.values = readSystemValue(context_, kind, leaf.type);
  }
  if (meaning == Interpretation::NotInSignature)
    return varying;

  ops::SignatureElement element =
      describe(port, leaf, meaning == Interpretation::Arbitrary ? SemanticKind::Arbitrary : kind);
  if (isPatchFunction_ && port.point != SignaturePoint::PatchConstantOut) {
    varying.element = findInHullShader(port, element);
    return varying;
  }
  std::vector<ops::SignatureElement>& elements = ops::elementsOf(signatures_, signatureAt(port.point));
  varying.element = static_cast<u32>(elements.size());
  varying.isSplit = kind == SemanticKind::Target && element.rows > 1;
  if (!varying.isSplit) {
    elements.push_back(std::move(element));
    return varying;
  }
  element.rows = 1;
  for (const u32 index : std::exchange(element.semanticIndices, {}))
    elements.emplace_back(element).semanticIndices = {index};
  return varying;
}

void SignatureBuilder::claim(const Port& port, const Leaf& leaf, SemanticKind kind) {
  if (kind == SemanticKind::Arbitrary || port.point == SignaturePoint::ComputeIn)
    return;
  const auto isTaken = [&](SemanticKind other, u32 index) {
    return std::ranges::count(systemValues_, SystemValue{port.point, port.stream, other, index}) != 0;
  };
  for (const u32 index : leaf.semanticIndices) {
    if (isTaken(kind, index))
      context_.fail("'{}{}' is declared twice", leaf.name, index);
    systemValues_.push_back({port.point, port.stream, kind, index});
  }
  if (isTaken(SemanticKind::Coverage, 0) && isTaken(SemanticKind::InnerCoverage, 0))
    context_.fail("a pixel shader cannot read both 'SV_Coverage' and 'SV_InnerCoverage'");
}

ops::SignatureElement SignatureBuilder::describe(const Port& port, Leaf& leaf, SemanticKind kind) const {
  if (sema::bitWidth(leaf.type->scalar) == 64)
    context_.fail("'{}' has 64-bit components, which cannot pass from one shader to another", leaf.name);
  const u32 rows = rowsOf(context_, leaf.type);
  return {.name = leaf.name,
          .kind = kind,
          .type = signatureTypeOf(context_, leaf.type, kind),
          .interpolation = settleInterpolation(context_, leaf.interpolation, leaf.type, kind, port.point),
          .semanticIndices = std::move(leaf.semanticIndices),
          .rows = rows * leaf.count,
          .columns = static_cast<u8>(leaf.type->components() / rows),
          .stream = port.stream};
}

u32 SignatureBuilder::findInHullShader(const Port& port, const ops::SignatureElement& wanted) const {
  const std::vector<ops::SignatureElement>& elements = ops::elementsOf(signatures_, signatureAt(port.point));
  const u32 index = wanted.semanticIndices.front();
  const auto found = std::ranges::find_if(elements, [&](const ops::SignatureElement& element) {
    return equalsIgnoringCase(element.name, wanted.name) && element.semanticIndices.front() == index;
  });
  if (found == elements.end())
    context_.fail("the patch constant function reads '{}{}', which is not {} of the hull shader", wanted.name, index,
                  roleOf(port.point));
  return static_cast<u32>(found - elements.begin());
}

} // namespace dxilc::lower::d3d
