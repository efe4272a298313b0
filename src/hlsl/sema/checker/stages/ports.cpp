// What each parameter of an entry point, or of a patch constant function, is to the pipeline.

#include "hlsl/sema/checker/dxc_habits.h"
#include "hlsl/sema/checker/stages/stages.h"
#include "hlsl/sema/checker/stages/varyings.h"

namespace dxilc::sema::stages {
namespace {

using ops::SignaturePoint;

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

std::optional<PortRole> meshRoleOf(const Variable& parameter) {
  constexpr std::pair<Modifier, PortRole> roles[] = {{Modifier::Indices, PortRole::MeshIndices},
                                                     {Modifier::Vertices, PortRole::MeshVertices},
                                                     {Modifier::Primitives, PortRole::MeshPrimitives},
                                                     {Modifier::Payload, PortRole::MeshPayload}};
  for (const auto& [modifier, role] : roles)
    if (parameter.modifiers.has(modifier))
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

class PortReader {
public:
  PortReader(Context& cx, Shader& shader, const Function& function, std::vector<Port>& ports)
      : cx_(cx), diagnostics_(cx.userDiagnostics), function_(function), properties_(shader.properties), ports_(ports),
        varyings_(cx, shader, function, &ports == &shader.patchFunctionPorts) {}

  void read() {
    dxc::dropModifiersOfTypedefs(cx_, *cx_.functions[function_.index]);
    for (const Variable* parameter : function_.parameters)
      if (varyings_.isPatchFunction() && !parameter->type->is(ObjectClass::Patch))
        varyings_.requirePassable(parameter->type, parameter->loc);
    if (function_.returnType->leafCount() != 0)
      addOutput({PortRole::Output, nullptr, function_.returnType}, declarationOf(function_));
    for (const Variable* parameter : function_.parameters)
      readParameter(*parameter);
    if (const Attribute* planes = find(function_.attributes, AttributeKind::ClipPlanes);
        planes && stage() == Stage::Vertex && !diagnostics_.hasErrors())
      readClipPlanes(*planes);
  }

  void add(PortRole role, const Variable& parameter, const Type* type, SignaturePoint point, u8 stream = 0) {
    add({role, &parameter, type, point, stream}, declarationOf(parameter));
  }

private:
  Stage stage() const { return properties_.stage; }

  void add(Port port, const PortDeclaration& declaration) {
    varyings_.read(port, declaration);
    ports_.push_back(std::move(port));
  }

  void addOutput(Port port, const PortDeclaration& declaration) {
    if (stage() != Stage::Vertex && stage() != Stage::Hull && stage() != Stage::Domain && stage() != Stage::Pixel)
      diagnostics_.fatal(declaration.semantic.empty() ? function_.loc : declaration.semanticLoc,
                         "{} shaders cannot have a result or plain 'out' parameters", stageName(stage()));
    port.point = varyings_.isPatchFunction() ? SignaturePoint::PatchConstantOut
                                             : ops::signaturePointOf(stage(), ops::SignatureKind::Output);
    add(std::move(port), declaration);
  }

  void requireStage(const Variable& parameter, Stage wanted) const {
    if (stage() != wanted)
      diagnostics_.fatal(parameter.loc, "only {} shaders can have a parameter like '{}'", stageName(wanted),
                         parameter.name);
  }

  void readParameter(const Variable& parameter) {
    const Type* type = parameter.type;
    if (type->is(ObjectClass::Patch))
      return readPatch(parameter);
    if (type->is(ObjectClass::Stream))
      return readStream(parameter);
    if (const std::optional<PortRole> role = meshRoleOf(parameter)) {
      requireStage(parameter, Stage::Mesh);
      if (std::ranges::count(ports_, *role, &Port::role) != 0)
        diagnostics_.fatal(parameter.loc, "an earlier parameter has the same role as '{}'", parameter.name);
      return role == PortRole::MeshPayload ? readPayload(parameter) : readMeshOutput(parameter, *role);
    }
    for (const PrimitiveModifier& row : primitiveModifiers) {
      if (!parameter.modifiers.has(row.modifier))
        continue;
      if (!type->is(TypeKind::Array) || type->count != row.vertices)
        diagnostics_.fatal(parameter.loc, "'{}' must be an array of {} for its primitive type", parameter.name,
                           row.vertices);
      return readPrimitive(parameter, PortRole::Primitive, row.primitive);
    }
    readPlain(parameter);
  }

  void readPlain(const Variable& parameter) {
    if (varyings_.isPatchFunction() && parameter.direction == Direction::InOut)
      varyings_.fail("a patch constant function cannot have 'inout' parameters");
    if (parameter.direction != Direction::Out)
      add(PortRole::Input, parameter, parameter.type, plainInputPoint(stage(), varyings_.isPatchFunction()));
    if (parameter.direction != Direction::In)
      addOutput({PortRole::Output, &parameter, parameter.type}, declarationOf(parameter));
  }

  void readPatch(const Variable& parameter) {
    const Type* type = parameter.type;
    const bool isInput = type->is(ObjectKind::InputPatch);
    const u32 size = type->count;
    if (size == 0 || size > maxPatchSize)
      diagnostics_.fatal(parameter.loc, "a patch must have 1 to {} control points", maxPatchSize);
    if (parameter.direction != Direction::In)
      diagnostics_.fatal(parameter.loc, "a patch can only be an input");
    if (std::ranges::any_of(ports_,
                            [&](const Port& port) { return port.parameter && port.parameter->type->is(type->object); }))
      varyings_.fail("only one parameter can be an '{}'", nameOf(type->object));

    ops::TessellationProperties& tessellation = properties_.tessellation;
    if (varyings_.isPatchFunction()) {
      const u32 expected = isInput ? tessellation.inputControlPoints : tessellation.outputControlPoints;
      if (size != expected)
        varyings_.fail("'{}' has {} control points, but the hull shader has {}", parameter.name, size, expected);
      add(PortRole::Patch, parameter, type->element,
          isInput ? SignaturePoint::HullPointIn : SignaturePoint::HullPointOut);
    } else if (isInput && stage() == Stage::Geometry) {
      readPrimitive(parameter, PortRole::Patch,
                    static_cast<ops::InputPrimitive>(static_cast<u32>(ops::InputPrimitive::Patch1) + size - 1));
    } else {
      if (stage() != Stage::Domain)
        requireStage(parameter, isInput ? Stage::Hull : Stage::Domain);
      tessellation.inputControlPoints = size;
      add(PortRole::Patch, parameter, type->element,
          stage() == Stage::Hull ? SignaturePoint::HullPointIn : SignaturePoint::DomainPointIn);
    }
  }

  void readPrimitive(const Variable& parameter, PortRole role, ops::InputPrimitive primitive) {
    requireStage(parameter, Stage::Geometry);
    ops::InputPrimitive& input = properties_.geometry.input;
    if (input != ops::InputPrimitive::Undefined && input != primitive)
      diagnostics_.fatal(parameter.loc, "an earlier parameter has another primitive type than '{}'", parameter.name);
    input = primitive;
    add(role, parameter, parameter.type->element, SignaturePoint::GeometryVertexIn);
  }

  void readStream(const Variable& parameter) {
    requireStage(parameter, Stage::Geometry);
    ops::GeometryProperties& geometry = properties_.geometry;
    const auto position = static_cast<u8>(std::ranges::count(ports_, PortRole::Stream, &Port::role));
    const ops::Topology topology = topologyOf(parameter.type);
    if (parameter.direction != Direction::InOut)
      diagnostics_.fatal(parameter.loc, "a stream must be an 'inout' parameter");
    if (position == maxStreams)
      diagnostics_.fatal(parameter.loc, "a geometry shader can have at most {} streams", maxStreams);
    if (position != 0 && (topology != ops::Topology::PointList || geometry.topology != topology))
      varyings_.fail("a geometry shader with several streams can only output points");
    geometry.topology = topology;
    geometry.streamMask |= 1U << position;
    add(PortRole::Stream, parameter, parameter.type->element, SignaturePoint::GeometryOut, position);
  }

  void readMeshOutput(const Variable& parameter, PortRole role) {
    ops::MeshProperties& mesh = properties_.mesh;
    const Type* type = parameter.type;
    if (parameter.direction == Direction::In)
      diagnostics_.fatal(parameter.loc, "'{}' must be an 'out' parameter", parameter.name);
    if (!type->is(TypeKind::Array) || type->count == 0 || type->count > maxMeshOutputs)
      diagnostics_.fatal(parameter.loc, "'{}' must be an array of 1 to {} elements", parameter.name, maxMeshOutputs);
    if (role == PortRole::MeshVertices) {
      mesh.maxVertexCount = type->count;
      return add(role, parameter, type->element, SignaturePoint::MeshOut);
    }

    if (mesh.maxPrimitiveCount != 0 && mesh.maxPrimitiveCount != type->count)
      diagnostics_.fatal(parameter.loc, "the arrays of indices and of primitives must have the same length");
    mesh.maxPrimitiveCount = type->count;
    if (role == PortRole::MeshPrimitives)
      return add(role, parameter, type->element, SignaturePoint::MeshPrimitiveOut);
    const bool isLine = mesh.topology == ops::MeshTopology::Undefined ? type->element->columns == 2
                                                                      : mesh.topology == ops::MeshTopology::Line;
    const u32 corners = isLine ? 2 : 3;
    const bool isPoint = cx_.options.target.isVulkan() && mesh.topology == ops::MeshTopology::Undefined &&
                         type->element->plain == cx_.types.scalar(Scalar::UInt);
    if (!isPoint && type->element->plain != cx_.types.vector(Scalar::UInt, corners))
      diagnostics_.fatal(parameter.loc, "the indices of this topology must be of type 'uint{}'", corners);
    ports_.push_back({role, &parameter, type->element});
  }

  void readPayload(const Variable& parameter) {
    const Type* type = parameter.type;
    if (parameter.direction != Direction::In || !type->is(TypeKind::Struct) || holdsHandles(type))
      diagnostics_.fatal(parameter.loc, "a payload must be an 'in' parameter, and a struct of numbers");
    ports_.push_back({PortRole::MeshPayload, &parameter, type});
  }

  bool givesFullPosition() const {
    for (const Port& port : ports_)
      for (const Varying& varying : port.varyings)
        if (varying.kind == ops::SemanticKind::Position)
          return varying.type->is(TypeKind::Vector) && varying.type->columns == 4 &&
                 bitWidth(varying.type->scalar) == 32;
    return false;
  }

  void readClipPlanes(const Attribute& planes) {
    constexpr std::string_view semantics[] = {"SV_ClipDistance0", "SV_ClipDistance1", "SV_ClipDistance2",
                                              "SV_ClipDistance3", "SV_ClipDistance4", "SV_ClipDistance5"};
    for (size_t i = 0; i < planes.arguments.size(); ++i) {
      const Expr* plane = planes.arguments[i].expr;
      if (!plane->type->is(TypeKind::Vector) || plane->type->columns != 4)
        diagnostics_.fatal(plane->loc, "a clip plane must be a 'float4'");
      if (!givesFullPosition())
        varyings_.fail("[clipplanes] needs a 'float4' output with the semantic 'SV_Position'");
      addOutput({PortRole::ClipDistance, nullptr, cx_.types.scalar(Scalar::Float)}, {semantics[i]});
    }
  }

  Context& cx_;
  Diagnostics& diagnostics_;
  const Function& function_;
  ops::StageProperties& properties_;
  std::vector<Port>& ports_;
  VaryingReader varyings_;
};

} // namespace

void readPorts(Context& cx, Shader& shader) {
  PortReader(cx, shader, *shader.function, shader.ports).read();
  if (shader.properties.stage == Stage::Hull)
    PortReader(cx, shader, *shader.function->patchConstantFunction, shader.patchFunctionPorts).read();
}

void readThreadIds(Context& cx, Shader& node) {
  PortReader reader(cx, node, *node.function, node.ports);
  for (const Variable* parameter : node.function->parameters)
    if (!parameter->type->is(ObjectClass::NodeInput) && !parameter->type->is(ObjectClass::NodeOutput))
      reader.add(PortRole::Input, *parameter, parameter->type, SignaturePoint::ComputeIn);
}

} // namespace dxilc::sema::stages
