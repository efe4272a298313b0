#include "dxil/reflect/json.h"

#include "base/format.h"
#include "dxil/container/parts.h"
#include "dxil/module/names.h"
#include "dxil/reflect/decoded.h"
#include "dxil/reflect/json_writer.h"

namespace dxilc::reflect {
namespace {

using dxil::nameIn;
using Names = std::string_view[];

// clang-format off
/// Indexed by the bits of D3D_SHADER_REQUIRES_*.
constexpr Names requirementNames = {
    "doubles", "earlyDepthStencil", "uavsAtEveryStage", "uavSlots64", "minimumPrecision", "doubleExtensions",
    "shaderExtensions11_1", "level9ComparisonFiltering", "tiledResources", "stencilRef", "innerCoverage",
    "typedUavLoadFormats", "rasterizerOrderedViews", "arrayIndexFromAnyStage", "waveOps", "int64Ops", "viewId",
    "barycentrics", "native16BitOps", "shadingRate", "raytracingTier1_1", "samplerFeedback", "atomicInt64OnTyped",
    "atomicInt64OnGroupShared", "derivativesInMeshStages", "resourceHeapIndexing", "samplerHeapIndexing", "waveMatrix",
    "atomicInt64OnHeap", "advancedTextureOps", "writableMsaaTextures", "sampleCmpGradientOrBias",
    "extendedCommandInfo"};
constexpr Names resourceClassNames = {"srv", "uav", "cbuffer", "sampler"};
constexpr Names componentNames = {
    "", "bool", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64", "snorm16",
    "unorm16", "snorm32", "unorm32", "snorm64", "unorm64", "packedInt8", "packedUint8"};
constexpr Names typeClassNames = {
    "scalar", "vector", "rowMajorMatrix", "columnMajorMatrix", "object", "struct", "", "", "bitField"};
constexpr Names interpolationNames = {
    "none", "constant", "linear", "linearCentroid", "noperspective", "noperspectiveCentroid", "linearSample",
    "noperspectiveSample"};
constexpr Names primitiveNames = {"", "point", "line", "triangle", "", "", "lineadj", "triangleadj"};
constexpr Names topologyNames = {"", "pointList", "lineList", "lineStrip", "triangleList", "triangleStrip"};
constexpr Names domainNames = {"", "isoline", "tri", "quad"};
constexpr Names partitioningNames = {"", "integer", "pow2", "fractional_odd", "fractional_even"};
constexpr Names tessellatorOutputNames = {"", "point", "line", "triangle_cw", "triangle_ccw"};
constexpr Names meshTopologyNames = {"", "line", "triangle"};
constexpr Names launchNames = {"", "broadcasting", "coalescing", "thread"};
// clang-format on

class JsonDescriber {
public:
  explicit JsonDescriber(const Reflection& reflection) : reflection_(reflection), shader_(reflection.decoded->shader) {}

  std::string describe(const std::optional<Statistics>& statistics) {
    json_.object({}, [&] {
      json_.text("stage", stageName(shader_.stage));
      json_.text("shaderModel", fmt::format("{}.{}", shader_.shaderModel.major, shader_.shaderModel.minor));
      describeFeatures(reflection_.requiredFeatures);
      describeBindings();
      std::vector<const dxil::EntryPoint*> entries;
      for (const dxil::EntryPoint& entry : shader_.entryPoints)
        if (entry.stage != Stage::Library && !entry.name.empty())
          entries.push_back(&entry);
      json_.objects("entryPoints", entries, [&](const dxil::EntryPoint* entry) { describeEntryPoint(*entry); });
      if (reflection_.isLibrary)
        json_.objects("functions", reflection_.functions,
                      [&](const Function& function) { describeFunction(function); });
      if (statistics)
        describeStatistics(*statistics);
    });
    return json_.finish();
  }

private:
  void describeStatistics(const Statistics& statistics) {
    json_.object("statistics", [&] {
      json_.number("instructions", statistics.instructions);
      json_.number("memoryOperations", statistics.memoryOperations);
      json_.number("localBytes", statistics.localBytes);
      json_.number("peakLiveValues", statistics.peakLiveValues);
    });
  }

  void describeFeatures(u64 bits) {
    std::vector<std::string_view> names;
    for (size_t bit = 0; bit < std::size(requirementNames); ++bit)
      if (bits >> bit & 1)
        names.push_back(requirementNames[bit]);
    json_.texts("features", names);
  }

  void describeBindings() {
    std::vector<const dxil::Resource*> resources;
    for (const ops::ResourceClass kind : container::bindingOrder)
      for (const dxil::Resource& resource : shader_.resourcesOf(kind))
        resources.push_back(&resource);
    size_t index = 0;
    json_.objects("bindings", resources, [&](const dxil::Resource* resource) {
      describeBinding(*resource, reflection_.bindings[index]);
      if (const u32 buffer = reflection_.bufferOfBinding[index++]; buffer != Reflection::noBuffer)
        describeBuffer(reflection_.buffers[buffer]);
    });
  }

  void describeBinding(const dxil::Resource& resource, const BindingRecord& record) {
    constexpr u32 unassigned = ~0U;
    json_.text("name", resource.name);
    json_.text("class", nameIn(resourceClassNames, resource.resourceClass));
    json_.text("kind", nameIn(dxil::resourceKindNames, resource.kind));
    json_.numberOrNull("space", resource.space, resource.space != unassigned);
    json_.numberOrNull("register", resource.lowerBound, resource.lowerBound != unassigned);
    json_.numberOrNull("count", resource.rangeSize, resource.rangeSize != dxil::unboundedRange);
    if (record.kind == BindingKind::Texture || record.kind == BindingKind::TypedUav) {
      json_.text("componentType", nameIn(componentNames, resource.componentType));
      json_.number("components", (record.flags >> BindingRecord::componentsShift & 3) + 1);
    }
    if (resource.sampleCount != 0)
      json_.number("samples", resource.sampleCount);
    if (record.kind == BindingKind::Sampler)
      json_.flag("comparison", resource.samplerKind == ops::SamplerKind::Comparison);
    if (resource.resourceClass == ops::ResourceClass::Uav) {
      json_.flag("counter", resource.hasCounter);
      json_.flag("globallyCoherent", resource.globallyCoherent);
      json_.flag("rasterizerOrdered", resource.rasterizerOrdered);
    }
  }

  void describeBuffer(const Buffer& buffer) {
    if (buffer.record.kind == BufferKind::Structured) {
      json_.number("stride", buffer.record.size);
      if (const Type& element = buffer.variables.front().type; element.record.name)
        describeType("element", element);
      return;
    }
    json_.number("size", buffer.record.size);
    json_.objects("variables", buffer.variables, [&](const Variable& variable) {
      json_.text("name", variable.record.name);
      json_.number("offset", variable.record.offset);
      json_.number("size", variable.record.size);
      json_.flag("used", variable.record.flags & VariableRecord::usedFlag);
      describeType("type", variable.type);
    });
  }

  void describeType(JsonWriter::Key key, const Type& type) {
    const TypeRecord& record = type.record;
    json_.object(key, [&] {
      const bool isStruct = record.typeClass == TypeClass::Struct;
      json_.text("name", !isStruct && std::string_view(record.name) == "dword" ? "uint" : record.name);
      json_.text("class", nameIn(typeClassNames, record.typeClass));
      if (record.typeClass == TypeClass::BitField)
        return json_.number("bits", record.columns);
      if (!isStruct) {
        json_.number("rows", record.rows);
        json_.number("columns", record.columns);
      }
      if (record.elements != 0)
        json_.number("elements", record.elements);
      if (isStruct || !type.members.empty())
        json_.objects("members", type.members, [&](const Type& member) {
          json_.text("name", member.memberName);
          json_.number("offset", member.record.offset);
          describeType("type", member);
        });
    });
  }

  void describeSignature(JsonWriter::Key key, std::span<const ops::SignatureElement> elements) {
    json_.objects(key, elements, [&](const ops::SignatureElement& element) {
      const u32 firstColumn = element.isAllocated() ? element.startColumn & 3 : 0;
      json_.text("semantic", element.name);
      json_.numbers("indices", element.semanticIndices);
      json_.flag("systemValue", element.kind != ops::SemanticKind::Arbitrary);
      json_.text("componentType", nameIn(componentNames, element.type));
      json_.text("interpolation", nameIn(interpolationNames, element.interpolation));
      json_.numberOrNull("register", element.startRow, element.isAllocated());
      json_.number("mask", lowBits(std::min<u8>(element.columns, 4)) << firstColumn);
      json_.number("usedMask", u64{element.usageMask} << firstColumn);
      json_.number("stream", element.stream);
    });
  }

  void describeEntryPoint(const dxil::EntryPoint& entry) {
    const Stage stage = reflection_.isLibrary ? entry.stage : shader_.stage;
    json_.text("name", dxil::unmangledName(entry.name));
    json_.text("stage", stageName(stage));
    if (entry.threads[0] != 0)
      json_.numbers("threads", entry.threads);
    if (const ops::WaveSize& size = entry.waveSize; size.min != 0)
      json_.object("waveSize", [&] {
        json_.number("min", size.min);
        json_.number("max", std::max(size.min, size.max));
        json_.numberOrNull("preferred", size.preferred, size.preferred != 0);
      });
    if (entry.payloadSize != 0)
      json_.number("payloadSize", entry.payloadSize);
    if (entry.attributeSize != 0)
      json_.number("attributeSize", entry.attributeSize);
    describeStage(stage, entry);
    describeSignature("inputs", entry.signatures.input);
    describeSignature("outputs", entry.signatures.output);
    if (stage == Stage::Hull || stage == Stage::Domain || stage == Stage::Mesh)
      describeSignature(stage == Stage::Mesh ? "primitiveOutputs" : "patchConstants",
                        entry.signatures.patchOrPrimitive);
  }

  void describeStage(Stage stage, const dxil::EntryPoint& entry) {
    if (stage == Stage::Geometry) {
      json_.text("inputPrimitive", nameIn(primitiveNames, entry.geometry.input));
      json_.text("outputTopology", nameIn(topologyNames, entry.geometry.topology));
      json_.number("maxVertices", entry.geometry.maxVertexCount);
      json_.number("instances", entry.geometry.instanceCount);
    } else if (stage == Stage::Hull || stage == Stage::Domain) {
      describeTessellation(stage, entry.tessellation);
    } else if (stage == Stage::Mesh) {
      json_.text("outputTopology", nameIn(meshTopologyNames, entry.mesh.topology));
      json_.number("maxVertices", entry.mesh.maxVertexCount);
      json_.number("maxPrimitives", entry.mesh.maxPrimitiveCount);
    } else if (stage == Stage::Node) {
      describeNode(entry.node);
    }
  }

  void describeTessellation(Stage stage, const ops::TessellationProperties& tessellation) {
    json_.text("domain", nameIn(domainNames, tessellation.domain));
    json_.number("inputControlPoints", tessellation.inputControlPoints);
    if (stage == Stage::Domain)
      return;
    json_.number("outputControlPoints", tessellation.outputControlPoints);
    json_.text("partitioning", nameIn(partitioningNames, tessellation.partitioning));
    json_.text("outputTopology", nameIn(tessellatorOutputNames, tessellation.output));
  }

  void describeNodeId(const ops::NodeId& id) {
    json_.text("name", id.name);
    json_.number("index", id.index);
  }

  void describeRecords(const ops::NodePort& port) {
    json_.number("recordSize", port.recordSize);
    json_.number("maxRecords", port.maxRecords);
  }

  void describeNode(const ops::NodeProperties& node) {
    json_.object("node", [&] {
      describeNodeId(node.id);
      json_.text("launch", nameIn(launchNames, node.launch));
      json_.flag("programEntry", node.isProgramEntry);
      if (node.dispatchGrid[0] != 0)
        json_.numbers("dispatchGrid", node.dispatchGrid);
      if (node.maxDispatchGrid[0] != 0)
        json_.numbers("maxDispatchGrid", node.maxDispatchGrid);
      json_.objects("inputs", node.inputs, [&](const ops::NodePort& port) { describeRecords(port); });
      json_.objects("outputs", node.outputs, [&](const ops::NodePort& port) {
        describeNodeId(port.target);
        describeRecords(port);
      });
    });
  }

  void describeFunction(const Function& function) {
    const FunctionRecord& record = function.record;
    json_.text("name", dxil::unmangledName(record.name));
    json_.text("symbol", record.name);
    json_.text("stage", stageName(static_cast<Stage>(record.version >> 16)));
    describeFeatures(record.requiredFeatures);
    json_.numbers("bindings", function.bindings);
  }

  const Reflection& reflection_;
  const dxil::Shader& shader_;
  JsonWriter json_;
};

} // namespace

std::string toJson(std::span<const u8> file) { return JsonDescriber(*reflect(file)).describe(statisticsOf(file)); }

} // namespace dxilc::reflect
