#include "hlsl/lower/vulkan/stages/varyings.h"

#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/stages/system_values.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

using ops::SignaturePoint;
using sema::PortRole;
using spv::BuiltIn;

namespace {

spv::StorageClass storageOf(const sema::Port& port) {
  using enum SignaturePoint;
  const bool isOutput = port.point == PatchConstantOut || port.point == MeshPrimitiveOut ||
                        sema::signatureAt(port.point) == ops::SignatureKind::Output;
  return isOutput ? spv::StorageClass::Output : spv::StorageClass::Input;
}

/// The type of each varying, within the arrays of the structs around it.
void listVaryingTypes(Context& context, const Type* type, std::vector<const Type*>& types) {
  const size_t first = types.size();
  if (context.shapes.slots(type) == 0)
    return;
  if (type->innermost()->isNumeric()) {
    types.push_back(type);
  } else if (type->is(TypeKind::Array)) {
    listVaryingTypes(context, type->element, types);
    for (const Type*& field : std::span(types).subspan(first))
      field = context.types.array(field, type->count);
  } else {
    for (const Member& member : context.shapes.members(type))
      listVaryingTypes(context, member.type, types);
  }
}

/// As DXC spells it in names: an index of zero stays as it is written, and each field takes the next.
std::string semanticOf(const sema::Varying& varying, const sema::Port& port) {
  const u32 index = (&varying - varying.positionInSemantic)->indices[0] + varying.positionInSemantic;
  return index == 0 && port.role != PortRole::ClipDistance ? std::string(varying.semantic)
                                                           : fmt::format("{}{}", varying.name, index);
}

/// Vulkan demands it of an input. Of outputs, where it changes nothing, DXC leaves out arrays, parameters and a mesh's
/// primitives.
bool isFlatByType(const sema::Port& port, const Type* type) {
  const Scalar scalar = type->innermost()->scalar;
  if (port.point == SignaturePoint::PixelIn)
    return !sema::isFloat(scalar) || scalar == Scalar::Double;
  const bool isParameter = port.parameter && port.parameter->type == type;
  return !sema::isFloat(scalar) && type->isNumeric() && !isParameter && port.point != SignaturePoint::MeshPrimitiveOut;
}

void decorateInterpolation(Declaration& variable, const sema::Varying& varying, bool isFlat) {
  using enum ops::Interpolation;
  using spv::Decoration;
  const ops::Interpolation mode = varying.interpolation;
  const bool isBarycentric = varying.kind == ops::SemanticKind::Barycentrics;
  if (mode == Constant || isFlat) {
    if (!isBarycentric && !variable.findNote(spv::Op::OpDecorate, Decoration::Flat))
      variable.decorate({Decoration::Flat});
    return;
  }
  if (lacksPerspective(mode) && !isBarycentric)
    variable.decorate({Decoration::NoPerspective});
  if (mode == LinearCentroid || mode == LinearNoperspectiveCentroid)
    variable.decorate({Decoration::Centroid});
  if (mode == LinearSample || mode == LinearNoperspectiveSample)
    variable.decorate({Decoration::Sample});
}

/// All clip distances of one direction are one array, in the order of their semantics, and so are all cull distances.
struct Distances {
  Distances(const sema::Shader& shader, const sema::Port& port, const sema::Varying& own) {
    for (const sema::Port& other : shader.ports) {
      for (const sema::Varying& varying : other.varyings) {
        if (varying.kind != own.kind || storageOf(other) != storageOf(port) || other.stream != port.stream)
          continue;
        const u32 size = varying.type->components() * static_cast<u32>(varying.indices.size());
        total += size;
        before += varying.indices[0] < own.indices[0] ? size : 0;
        ++semantics;
      }
    }
  }

  u32 total = 0, before = 0, semantics = 0;
};

} // namespace

const Place* Varyings::connect(Context& context, const sema::Port& port, const Type* type) {
  if (port.role == PortRole::MeshIndices)
    return connectIndices(type);
  if (port.role == PortRole::MeshPayload) {
    const std::string name = fmt::format("in.var.{}", port.parameter->name);
    return placeOfVariable(context, type,
                           addVariable(context.module,
                                       variableOf(context, type, spv::StorageClass::TaskPayloadWorkgroupEXT, name),
                                       false));
  }
  // Each thread of a hull shader writes its own element of the outputs.
  const bool isControlPoint = port.point == SignaturePoint::HullPointOut && port.role == PortRole::Output;
  const Type* whole =
      isControlPoint ? context.types.array(type, shader_.properties.tessellation.outputControlPoints) : type;
  const bool isPerVertex = whole != port.type;

  std::vector<const Type*> types;
  listVaryingTypes(context, port.type, types);
  const std::span<StageVariable> variables = context.arena.array<StageVariable>(types.size());
  for (size_t i = 0; i < types.size(); ++i)
    variables[i] = declare(port, port.varyings[i], types[i], isPerVertex ? whole->count : 0);
  const Place* place =
      placeOfVaryings(context, whole, variables.data(), isPerVertex, storageOf(port) == spv::StorageClass::Input);
  if (!isControlPoint)
    return place;
  const Place* thread = abiOf(context).entry->placeOfBuiltin(context, BuiltIn::InvocationId, spv::StorageClass::Input,
                                                             context.types.scalar(Scalar::UInt));
  return place->element(context, thread->load(context)[0]);
}

const Place* Varyings::connectIndices(const Type* type) {
  constexpr std::array builtins{BuiltIn::PrimitivePointIndicesEXT, BuiltIn::PrimitiveLineIndicesEXT,
                                BuiltIn::PrimitiveTriangleIndicesEXT};
  const Entry::Variable indices =
      abiOf(context_).entry->builtin(context_, builtins[type->element->columns - 1], spv::StorageClass::Output, type);
  Place* place = placeOfVariable(context_, type, indices.resource);
  place->root = place;
  return place;
}

StageVariable Varyings::declare(const sema::Port& port, const sema::Varying& varying, const Type* written,
                                u32 vertices) {
  StageVariable variable{.written = written,
                         .builtin = builtinOf(varying, port.point).value_or(BuiltIn::Max),
                         .isPerVertex = vertices != 0,
                         .isPrecise = varying.isPrecise};
  variable.builtin == BuiltIn::Max ? declareLocated(port, varying, vertices, variable)
                                   : declareBuiltin(port, varying, vertices, variable);
  return variable;
}

void Varyings::declareBuiltin(const sema::Port& port, const sema::Varying& varying, u32 vertices,
                              StageVariable& variable) {
  Entry& entry = *abiOf(context_).entry;
  const Type* type = typeOfBuiltin(context_, variable.builtin, variable.written);
  std::string semantic = semanticOf(varying, port);
  if (variable.builtin == BuiltIn::ClipDistance || variable.builtin == BuiltIn::CullDistance) {
    const Distances distances(shader_, port, varying);
    type = context_.types.array(context_.types.scalar(Scalar::Float), distances.total);
    variable.firstSlot = distances.before;
    if (distances.semantics > 1)
      semantic = ops::systemValueName(varying.kind);
  }
  if (context_.shapes.slots(variable.written) > context_.shapes.slots(type))
    context_.fail("'{}' has more components than Vulkan's '{}'", semantic, sema::spell(type));
  bool isNew = false;
  const Entry::Variable shared = entry.builtin(context_, variable.builtin, storageOf(port),
                                               vertices != 0 ? context_.types.array(type, vertices) : type, &isNew);
  variable.resource = shared.resource;
  variable.stored = shared.type;
  if (isNew)
    decorate(port, varying, variable, semantic);
  if (variable.builtin == BuiltIn::FragDepth)
    entry.addMode({spv::ExecutionMode::DepthReplacing});
  if (varying.kind == ops::SemanticKind::DepthLessEqual || varying.kind == ops::SemanticKind::DepthGreaterEqual)
    entry.addMode({varying.kind == ops::SemanticKind::DepthLessEqual ? spv::ExecutionMode::DepthLess
                                                                     : spv::ExecutionMode::DepthGreater});
}

void Varyings::declareLocated(const sema::Port& port, const sema::Varying& varying, u32 vertices,
                              StageVariable& variable) {
  variable.stored = variable.written;
  // Only vectors, and arrays of them, can share a location.
  if (const Type* leaf = varying.type;
      isTrueMatrix(leaf) && packsLocations(context_, storageOf(port) == spv::StorageClass::Input))
    variable.stored = context_.types.array(context_.types.vector(leaf->scalar, leaf->columns),
                                           context_.shapes.slots(variable.written) / leaf->columns);
  if (vertices != 0)
    variable.stored = context_.types.array(variable.stored, vertices);
  std::optional<u32>& resource = byNumber_[varying.number];
  if (resource) {
    variable.resource = *resource;
    return;
  }
  const bool isInput = storageOf(port) == spv::StorageClass::Input;
  const std::string semantic = semanticOf(varying, port);
  Declaration declaration = variableOf(context_, variable.stored, storageOf(port),
                                       fmt::format("{}.var.{}", isInput ? "in" : "out", semantic));
  declaration.type = abiOf(context_).types.of(variable.stored, Packing::Varying);
  resource = variable.resource = addVariable(context_.module, std::move(declaration), !isInput);
  decorate(port, varying, variable, semantic);
  if (!isInput)
    abiOf(context_).entry->keep(variable.resource);
  const bool isPerPatch = port.point == SignaturePoint::PatchConstantOut || port.point == SignaturePoint::DomainIn;
  (isInput ? inputs_ : outputs_).push_back({variable.resource, variable.written, &varying, semantic, isPerPatch});
}

void Varyings::decorate(const sema::Port& port, const sema::Varying& varying, const StageVariable& variable,
                        std::string_view semantic) {
  using enum SignaturePoint;
  const ops::VulkanOptions& options = abiOf(context_).options;
  Declaration& declaration = declarationOf(context_.module, variable.resource);
  const bool isDistance = variable.builtin == BuiltIn::ClipDistance || variable.builtin == BuiltIn::CullDistance;
  if (port.point == PatchConstantOut || (port.point == DomainIn && !varying.isGivenByOperation()))
    declaration.decorate({spv::Decoration::Patch});
  if (port.point == MeshPrimitiveOut)
    declaration.decorate({spv::Decoration::PerPrimitiveEXT});
  if (!isDistance &&
      (port.point == PixelIn || port.point == VertexOut || port.point == MeshOut || port.point == MeshPrimitiveOut))
    decorateInterpolation(declaration, varying, isFlatByType(port, variable.written));
  if (options.recordsHlsl)
    declaration.note(spv::Op::OpDecorateString, {spv::Decoration::UserSemantic}, semantic);
  if (options.preservesInterface)
    abiOf(context_).entry->keep(variable.resource);
  annotate(context_, declaration, varying.attributes);
}

void Varyings::finish() {
  assignLocations(context_, std::move(inputs_), true);
  assignLocations(context_, std::move(outputs_), false);
}

} // namespace dxilc::lower::vulkan
