#include "hlsl/lower/d3d/stages/parameters.h"

#include "hlsl/lower/core/variables.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/record_memory.h"
#include "hlsl/lower/d3d/stages/attributes.h"
#include "hlsl/lower/d3d/stages/signature_memory.h"

namespace dxilc::lower::d3d {
namespace {

using ops::SignaturePoint;
using sema::Direction;
using sema::Modifier;
using sema::ObjectKind;

constexpr u32 maxPatchSize = 32, maxStreams = 4, maxMeshOutputs = 256;

struct PrimitiveModifier {
  Modifier modifier;
  ops::InputPrimitive primitive;
  u32 vertices;
};

constexpr PrimitiveModifier primitiveModifiers[] = {{Modifier::Point, ops::InputPrimitive::Point, 1},
                                                    {Modifier::Line, ops::InputPrimitive::Line, 2},
                                                    {Modifier::Triangle, ops::InputPrimitive::Triangle, 3},
                                                    {Modifier::LineAdj, ops::InputPrimitive::LineAdjacent, 4},
                                                    {Modifier::TriangleAdj, ops::InputPrimitive::TriangleAdjacent, 6}};

std::optional<Modifier> meshRoleOf(const sema::Variable& parameter) {
  for (const Modifier role : {Modifier::Indices, Modifier::Vertices, Modifier::Primitives, Modifier::Payload})
    if (parameter.modifiers.has(role))
      return role;
  return std::nullopt;
}

/// Of a parameter that is no patch and has no primitive type.
SignaturePoint plainInputPoint(Stage stage, bool isPatchFunction) {
  switch (stage) {
  case Stage::Hull: return isPatchFunction ? SignaturePoint::PatchFunctionIn : SignaturePoint::HullIn;
  case Stage::Domain: return SignaturePoint::DomainIn;
  case Stage::Geometry: return SignaturePoint::GeometryIn;
  default: return ops::signaturePointOf(stage, ops::SignatureKind::Input);
  }
}

ops::Topology topologyOf(const Type* stream) {
  return stream->is(ObjectKind::PointStream)  ? ops::Topology::PointList
         : stream->is(ObjectKind::LineStream) ? ops::Topology::LineStrip
                                              : ops::Topology::TriangleStrip;
}

bool isOfClass(const Type* type, sema::ObjectClass objectClass) {
  return type->is(TypeKind::Object) && sema::classOf(type->object) == objectClass;
}

} // namespace

Parameters::Parameters(Context& context, ir::EntryPoint& entry, const sema::Function& function, bool isPatchFunction)
    : context_(context), properties_(entry.properties), isPatchFunction_(isPatchFunction),
      signatures_(context, entry.signatures, isPatchFunction) {
  for (const sema::Variable* parameter : function.parameters)
    if (isPatchFunction && !isOfClass(parameter->type, sema::ObjectClass::Patch))
      requirePassable(context, parameter->type, parameter->loc);
  if (context.shapes.slots(function.returnType) != 0)
    result_ = addOutput(portOf(function, function.returnType));
  for (const sema::Variable* parameter : function.parameters)
    arguments_.push_back(bindParameter(*parameter));
}

void Parameters::writeOutputs(const Operand& result) {
  if (result_)
    result.storeIn(context_, result_);
  for (const Output& output : outputs_)
    copy(context_, output.destination, output.variable);
}

const Place* Parameters::addOutput(Port port) {
  const Stage stage = context_.stage;
  if (stage != Stage::Vertex && stage != Stage::Hull && stage != Stage::Domain && stage != Stage::Pixel)
    context_.diagnostics.fatal(port.semantic.empty() ? context_.builder.location() : port.semanticLoc,
                               "{} shaders cannot have a result or plain 'out' parameters", stageName(stage));
  port.point =
      isPatchFunction_ ? SignaturePoint::PatchConstantOut : ops::signaturePointOf(stage, ops::SignatureKind::Output);
  return placeOfPort(context_, port, signatures_.declare(port), port.type,
                     isPatchFunction_ ? Op::StorePatchConstant : Op::StoreOutput);
}

const Place* Parameters::connect(const sema::Variable& parameter, const Type* type, bool isArrayed,
                                 SignaturePoint point, Op access, u8 stream) {
  const Port port = portOf(parameter, isArrayed ? type->element : type, point, stream);
  return placeOfPort(context_, port, signatures_.declare(port), type, access);
}

void Parameters::requireStage(const sema::Variable& parameter, Stage stage) const {
  if (context_.stage != stage)
    context_.diagnostics.fatal(parameter.loc, "only {} shaders can have a parameter like '{}'", stageName(stage),
                               parameter.name);
}

Operand Parameters::bindParameter(const sema::Variable& parameter) {
  const Type* type = parameter.type;
  if (isOfClass(type, sema::ObjectClass::Patch))
    return bindPatch(parameter);
  if (isOfClass(type, sema::ObjectClass::Stream))
    return bindStream(parameter);
  if (const std::optional<Modifier> role = meshRoleOf(parameter)) {
    requireStage(parameter, Stage::Mesh);
    if (meshRoles_.has(*role))
      context_.diagnostics.fatal(parameter.loc, "an earlier parameter has the same role as '{}'", parameter.name);
    meshRoles_.add(*role);
    return role == Modifier::Payload ? bindPayload(parameter) : bindMeshOutput(parameter);
  }
  for (const PrimitiveModifier& row : primitiveModifiers) {
    if (!parameter.modifiers.has(row.modifier))
      continue;
    if (!type->is(TypeKind::Array) || type->count != row.vertices)
      context_.diagnostics.fatal(parameter.loc, "'{}' must be an array of {} for its primitive type", parameter.name,
                                 row.vertices);
    return bindPrimitive(parameter, row.primitive, type);
  }
  return bindPlain(parameter);
}

Operand Parameters::bindPlain(const sema::Variable& parameter) {
  if (isPatchFunction_ && parameter.direction == Direction::InOut)
    context_.fail("a patch constant function cannot have 'inout' parameters");
  const Place* input = nullptr;
  if (parameter.direction != Direction::Out)
    input = connect(parameter, parameter.type, false, plainInputPoint(context_.stage, isPatchFunction_),
                    context_.stage == Stage::Domain ? Op::LoadPatchConstant : Op::LoadInput);
  if (parameter.direction == Direction::In)
    return input;
  const Place* destination = addOutput(portOf(parameter, parameter.type));
  const Place* variable = makeLocal(context_, parameter);
  if (input)
    copy(context_, variable, input);
  outputs_.push_back({destination, variable});
  return variable;
}

Operand Parameters::bindPatch(const sema::Variable& parameter) {
  Diagnostics& diagnostics = context_.diagnostics;
  const bool isInput = parameter.type->is(ObjectKind::InputPatch);
  const u32 size = parameter.type->count;
  const Place*& patch = isInput ? objects_.inputPatch : objects_.outputPatch;
  if (size == 0 || size > maxPatchSize)
    diagnostics.fatal(parameter.loc, "a patch must have 1 to {} control points", maxPatchSize);
  if (parameter.direction != Direction::In)
    diagnostics.fatal(parameter.loc, "a patch can only be an input");
  if (patch)
    context_.fail("only one parameter can be an '{}'", sema::nameOf(parameter.type->object));

  const Type* points = context_.types.array(parameter.type->element, size);
  ops::TessellationProperties& tessellation = properties_.tessellation;
  if (isPatchFunction_) {
    const u32 expected = isInput ? tessellation.inputControlPoints : tessellation.outputControlPoints;
    if (size != expected)
      context_.fail("'{}' has {} control points, but the hull shader has {}", parameter.name, size, expected);
    patch = isInput ? connect(parameter, points, true, SignaturePoint::HullPointIn, Op::LoadInput)
                    : connect(parameter, points, true, SignaturePoint::HullPointOut, Op::LoadOutputControlPoint);
  } else if (isInput && context_.stage == Stage::Geometry) {
    const auto primitive = static_cast<ops::InputPrimitive>(static_cast<u32>(ops::InputPrimitive::Patch1) + size - 1);
    patch = bindPrimitive(parameter, primitive, points).place;
  } else {
    requireStage(parameter, isInput ? Stage::Hull : Stage::Domain);
    tessellation.inputControlPoints = size;
    patch = connect(parameter, points, true, isInput ? SignaturePoint::HullPointIn : SignaturePoint::DomainPointIn,
                    Op::LoadInput);
  }
  return context_.single(context_.builder.int32(0));
}

Operand Parameters::bindPrimitive(const sema::Variable& parameter, ops::InputPrimitive primitive,
                                  const Type* vertices) {
  requireStage(parameter, Stage::Geometry);
  ops::InputPrimitive& input = properties_.geometry.input;
  if (input != ops::InputPrimitive::Undefined && input != primitive)
    context_.diagnostics.fatal(parameter.loc, "an earlier parameter has another primitive type than '{}'",
                               parameter.name);
  input = primitive;
  const Place* place = connect(parameter, vertices, true, SignaturePoint::GeometryVertexIn, Op::LoadInput);
  return parameter.direction == Direction::In ? place : bind(context_, parameter, place);
}

Operand Parameters::bindStream(const sema::Variable& parameter) {
  requireStage(parameter, Stage::Geometry);
  ops::GeometryProperties& geometry = properties_.geometry;
  const auto position = static_cast<u8>(objects_.streams.size());
  const ops::Topology topology = topologyOf(parameter.type);
  if (parameter.direction != Direction::InOut)
    context_.diagnostics.fatal(parameter.loc, "a stream must be an 'inout' parameter");
  if (position == maxStreams)
    context_.diagnostics.fatal(parameter.loc, "a geometry shader can have at most {} streams", maxStreams);
  if (position != 0 && (topology != ops::Topology::PointList || geometry.topology != topology))
    context_.fail("a geometry shader with several streams can only output points");
  geometry.topology = topology;
  geometry.streamMask |= 1U << position;
  objects_.streams.push_back({parameter.type, connect(parameter, parameter.type->element, false,
                                                      SignaturePoint::GeometryOut, Op::StoreOutput, position)});
  const Place* variable = makeLocal(context_, parameter);
  store(context_, variable, context_.single(context_.builder.int32(position)));
  return variable;
}

Operand Parameters::bindMeshOutput(const sema::Variable& parameter) {
  Diagnostics& diagnostics = context_.diagnostics;
  ops::MeshProperties& mesh = properties_.mesh;
  const Type* type = parameter.type;
  if (parameter.direction == Direction::In)
    diagnostics.fatal(parameter.loc, "'{}' must be an 'out' parameter", parameter.name);
  if (!type->is(TypeKind::Array) || type->count == 0 || type->count > maxMeshOutputs)
    diagnostics.fatal(parameter.loc, "'{}' must be an array of 1 to {} elements", parameter.name, maxMeshOutputs);
  if (parameter.modifiers.has(Modifier::Vertices)) {
    mesh.maxVertexCount = type->count;
    return connect(parameter, type, true, SignaturePoint::MeshOut, Op::StoreVertexOutput);
  }

  if (mesh.maxPrimitiveCount != 0 && mesh.maxPrimitiveCount != type->count)
    diagnostics.fatal(parameter.loc, "the arrays of indices and of primitives must have the same length");
  mesh.maxPrimitiveCount = type->count;
  if (parameter.modifiers.has(Modifier::Primitives))
    return connect(parameter, type, true, SignaturePoint::MeshPrimitiveOut, Op::StorePrimitiveOutput);
  const bool isLine = mesh.topology == ops::MeshTopology::Undefined ? type->element->columns == 2
                                                                    : mesh.topology == ops::MeshTopology::Line;
  const u32 corners = isLine ? 2 : 3;
  if (type->element->plain != context_.types.vector(Scalar::UInt, corners))
    diagnostics.fatal(parameter.loc, "the indices of this topology must be of type 'uint{}'", corners);
  return placeOfIndices(context_, type);
}

Operand Parameters::bindPayload(const sema::Variable& parameter) {
  const Type* type = parameter.type;
  if (parameter.direction != Direction::In || !type->is(TypeKind::Struct) || type->hasObjects())
    context_.diagnostics.fatal(parameter.loc, "a payload must be an 'in' parameter, and a struct of numbers");
  properties_.payloadSize = abiOf(context_).packed.of(type).size;
  Place* place = placeOfRecord(context_, type, makeRecord(context_, type, ir::Storage::MeshPayload, VectorForm::Array));
  place->isImmutable = true;
  return place;
}

} // namespace dxilc::lower::d3d
