#include "base/small_vector.h"
#include "dxil/module/matrix_types.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "dxil/module/shader_tags.h"

#include <algorithm>

namespace dxilc::dxil {
namespace {

/// A number that is written as an i8.
struct Byte {
  template <class T> explicit Byte(T number) : value(static_cast<u8>(number)) {}
  u8 value;
};

/// The operands of a tuple. The C++ type of each gives its type in the metadata.
class NodeList {
public:
  explicit NodeList(Module& module) : module_(module) {}

  template <class... Values> NodeList& add(const Values&... values) {
    (nodes_.push_back(nodeOf(values)), ...);
    return *this;
  }
  /// Adds a tag and its value, unless that is zero, false or empty.
  template <class Tag, class Value> void addIfSet(Tag tag, const Value& value) {
    if (value != Value{})
      add(tag, value);
  }

  MetadataId tuple() { return module_.tuple(asSpan(nodes_)); }
  MetadataId tupleOrNull() { return nodes_.empty() ? MetadataId::Null : tuple(); }

private:
  MetadataId nodeOf(MetadataId node) { return node; }
  MetadataId nodeOf(ValueId value) { return value == ValueId::None ? MetadataId::Null : module_.valueNode(value); }
  MetadataId nodeOf(TypeId type) { return nodeOf(module_.undef(type)); }
  MetadataId nodeOf(std::string_view text) { return module_.stringNode(text); }
  MetadataId nodeOf(bool value) { return nodeOf(module_.int1(value)); }
  MetadataId nodeOf(Byte byte) { return nodeOf(module_.int8(byte.value)); }
  MetadataId nodeOf(u64 value) { return nodeOf(module_.int64(value)); }
  MetadataId nodeOf(float value) { return nodeOf(module_.float32(value)); }
  MetadataId nodeOf(const std::array<u32, 3>& values) {
    return NodeList(module_).add(values[0], values[1], values[2]).tuple();
  }
  MetadataId nodeOf(const ops::NodeId& id) { return NodeList(module_).add(id.name, id.index).tuple(); }
  /// Other integers and enumerations.
  template <class T> MetadataId nodeOf(T value) { return module_.int32Node(static_cast<u32>(value)); }

  Module& module_;
  SmallVector<MetadataId, 24> nodes_;
};

class Encoder {
public:
  Encoder(const Shader& shader, Module& module, MetadataFor purpose)
      : shader_(shader), module_(module), forReflection_(purpose == MetadataFor::Reflection),
        keepsReflection_(purpose != MetadataFor::Program || !validatorKnows(5)) {}

  void encode() {
    namespace name = metadata_name;
    const Version validator = forReflection_ ? Version{} : shader_.validatorVersion;
    set(name::version, tuple(shader_.dxilVersion.major, shader_.dxilVersion.minor));
    set(name::validatorVersion, tuple(validator.major, validator.minor));
    set(name::shaderModel, tuple(profilePrefixOf(shader_.stage), shader_.shaderModel.major, shader_.shaderModel.minor));
    const MetadataId resources = encodeResources();
    set(name::resources, resources);
    module_.setNamedMetadata(name::typeAnnotations, encodeTypeAnnotations());
    set(name::viewIdState, encodeViewIdState());
    set(name::payloadAnnotations, encodePayloadAnnotations());
    module_.setNamedMetadata(name::entryPoints, encodeEntryPoints(resources));
    set(name::counters, encodeCounters());
    if (shader_.shaderModel.atLeast(6, 10))
      encodeMatrixTypes(module_);
  }

private:
  NodeList list() { return NodeList(module_); }
  template <class... Values> MetadataId tuple(const Values&... values) { return list().add(values...).tuple(); }

  /// A tuple of what `encode` gives for each item.
  template <class Items, class Encode> MetadataId tupleOf(const Items& items, Encode encode) {
    NodeList nodes = list();
    for (const auto& item : items)
      nodes.add(encode(item));
    return nodes.tuple();
  }
  template <class Items> MetadataId tupleOf(const Items& items) {
    return tupleOf(items, [](const auto& item) { return item; });
  }

  template <class T> MetadataId dataTuple(TypeId element, const std::vector<T>& values) {
    const std::vector<u64> bits(values.begin(), values.end());
    return tuple(module_.scalars(module_.arrayType(element, bits.size()), bits));
  }

  void set(std::string_view name, MetadataId node) {
    module_.setNamedMetadata(name, node == MetadataId::Null ? std::vector<MetadataId>() : std::vector{node});
  }

  // Version 0.0 of the validator means that none will run, and so anything may be written.
  bool isUnvalidated() const { return forReflection_ || shader_.validatorVersion == Version{}; }
  bool validatorKnows(u8 minor) const { return isUnvalidated() || shader_.validatorVersion.atLeast(1, minor); }
  /// Whether every validator that takes the shader model has this version.
  bool everyValidatorKnows(u8 minor) const { return isUnvalidated() || shader_.shaderModel.atLeast(6, minor); }

  // Resources

  MetadataId encodeResources() {
    NodeList classes = list();
    bool any = false;
    for (const std::vector<Resource>& resources : shader_.resources) {
      any |= !resources.empty();
      classes.add(resources.empty() ? MetadataId::Null
                                    : tupleOf(resources, [&](const Resource& each) { return encodeResource(each); }));
    }
    return any ? classes.tuple() : MetadataId::Null;
  }

  MetadataId encodeResource(const Resource& resource) {
    const std::string_view name = keepsReflection_ || shader_.isLibrary() ? resource.name : std::string_view();
    NodeList fields = list();
    fields.add(resource.id, resource.symbol, name, resource.space, resource.lowerBound, resource.rangeSize);
    switch (resource.resourceClass) {
    case ResourceClass::Srv: fields.add(resource.kind, resource.sampleCount); break;
    case ResourceClass::Uav:
      fields.add(resource.kind, resource.globallyCoherent, resource.hasCounter, resource.rasterizerOrdered);
      break;
    case ResourceClass::CBuffer: fields.add(resource.cbufferSize); break;
    case ResourceClass::Sampler: fields.add(resource.samplerKind); break;
    }
    return fields.add(encodeResourceTags(resource)).tuple();
  }

  MetadataId encodeResourceTags(const Resource& resource) {
    NodeList tags = list();
    const bool isSrv = resource.resourceClass == ResourceClass::Srv;
    if (!isSrv && resource.resourceClass != ResourceClass::Uav) {
      tags.addIfSet(CBufferTag::IsTBuffer, resource.kind == ResourceKind::TBuffer);
      return tags.tupleOrNull();
    }
    if (resource.kind == ResourceKind::StructuredBuffer)
      tags.add(ResourceTag::Stride, resource.stride);
    else if (resource.kind != ResourceKind::RawBuffer && (isSrv || resource.componentType != ComponentType::Invalid))
      tags.add(ResourceTag::ComponentType, resource.componentType);
    if (isFeedbackTexture(resource.kind))
      tags.add(ResourceTag::FeedbackType, resource.feedbackType);
    tags.addIfSet(ResourceTag::Atomic64Use, u32{resource.usedByAtomic64 && validatorKnows(6)});
    tags.addIfSet(ResourceTag::ReorderCoherent, resource.reorderCoherent && validatorKnows(9));
    return tags.tupleOrNull();
  }

  // Annotations

  std::vector<MetadataId> encodeTypeAnnotations() {
    std::vector<MetadataId> lists;
    if (keepsReflection_ && !shader_.structAnnotations.empty()) {
      NodeList structs = list();
      structs.add(AnnotationTag::Structs);
      for (const StructAnnotation& annotation : shader_.structAnnotations)
        structs.add(annotation.type, encodeStruct(annotation));
      lists.push_back(structs.tuple());
    }
    const bool keepsFunctions =
        keepsReflection_ || (shader_.isLibrary() && !shader_.has(ShaderFlag::NativeLowPrecision));
    if (keepsFunctions && !shader_.functionAnnotations.empty()) {
      NodeList functions = list();
      functions.add(AnnotationTag::Functions);
      for (const FunctionAnnotation& annotation : shader_.functionAnnotations)
        functions.add(annotation.function, encodeFunction(annotation));
      lists.push_back(functions.tuple());
    }
    return lists;
  }

  MetadataId encodeStruct(const StructAnnotation& annotation) {
    NodeList fields = list();
    fields.add(annotation.cbufferSize);
    for (const FieldAnnotation& field : annotation.fields)
      fields.add(encodeField(field));
    if (!annotation.templateArguments.empty() && everyValidatorKnows(5)) {
      const MetadataId arguments = tupleOf(annotation.templateArguments, [&](const TemplateArgument& argument) {
        return argument.type != TypeId::None ? tuple(TemplateArgumentTag::Type, argument.type)
                                             : tuple(TemplateArgumentTag::Integer, static_cast<u64>(argument.value));
      });
      fields.add(tuple(StructTag::TemplateArguments, arguments));
    }
    return fields.tuple();
  }

  MetadataId encodeField(const FieldAnnotation& field) {
    NodeList tags = list();
    tags.addIfSet(FieldTag::Name, field.name);
    tags.addIfSet(FieldTag::Precise, field.precise);
    if (field.matrix.columns != 0)
      tags.add(FieldTag::Matrix, tuple(field.matrix.rows, field.matrix.columns, field.matrix.orientation));
    if (field.cbufferOffset)
      tags.add(FieldTag::CBufferOffset, *field.cbufferOffset);
    tags.addIfSet(FieldTag::Semantic, field.semantic);
    tags.addIfSet(FieldTag::Interpolation, field.interpolation);
    tags.addIfSet(FieldTag::ComponentType, field.componentType);
    tags.addIfSet(FieldTag::UsedInCBuffer, field.usedInCBuffer && everyValidatorKnows(5));
    if (field.resourceProperties && everyValidatorKnows(8)) {
      const TypeId type = module_.structType("dx.types.ResourceProperties", {TypeId::I32, TypeId::I32});
      const ValueId words[] = {module_.int32((*field.resourceProperties)[0]),
                               module_.int32((*field.resourceProperties)[1])};
      tags.add(FieldTag::ResourceProperties, module_.aggregate(type, words));
    }
    if (everyValidatorKnows(7)) {
      if (!field.bitFields.empty())
        tags.add(FieldTag::BitFields,
                 tupleOf(field.bitFields, [&](const FieldAnnotation& each) { return encodeField(each); }));
      tags.addIfSet(FieldTag::BitWidth, field.bitWidth);
    }
    if (everyValidatorKnows(8))
      tags.addIfSet(FieldTag::VectorSize, field.vectorSize);
    return tags.tuple();
  }

  MetadataId encodeParameter(const ParameterAnnotation& parameter) {
    const MetadataId field = encodeField(parameter.field);
    return tuple(parameter.qualifier, field, tupleOf(parameter.semanticIndices));
  }

  MetadataId encodeFunction(const FunctionAnnotation& annotation) {
    NodeList parameters = list();
    parameters.add(encodeParameter(annotation.result));
    for (const ParameterAnnotation& parameter : annotation.parameters)
      parameters.add(encodeParameter(parameter));
    return parameters.tuple();
  }

  MetadataId encodePayloadAnnotations() {
    if (shader_.payloadAnnotations.empty() || !shader_.isLibrary() || !shader_.dxilVersion.atLeast(1, 6))
      return MetadataId::Null;
    NodeList structs = list();
    structs.add(AnnotationTag::Structs);
    for (const PayloadAnnotation& annotation : shader_.payloadAnnotations)
      structs.add(annotation.type,
                  tupleOf(annotation.fieldAccess, [&](u32 access) { return tuple(PayloadFieldTag::Access, access); }));
    return structs.tuple();
  }

  // Entry points

  std::vector<MetadataId> encodeEntryPoints(MetadataId resources) {
    if (!shader_.isLibrary())
      return {encodeEntryPoint(shader_.entryPoints.front(), resources, shader_.flags, shader_.autoBindingSpace)};

    EntryPoint library;
    library.stage = Stage::Library;
    std::vector<MetadataId> records{encodeEntryPoint(library, resources, shader_.flags, shader_.autoBindingSpace)};
    std::vector<const EntryPoint*> sorted;
    sorted.reserve(shader_.entryPoints.size());
    for (const EntryPoint& entry : shader_.entryPoints)
      sorted.push_back(&entry);
    std::ranges::stable_sort(sorted, {}, &EntryPoint::name);
    for (const EntryPoint* entry : sorted)
      records.push_back(encodeEntryPoint(*entry, MetadataId::Null, 0, 0));
    return records;
  }

  MetadataId encodeEntryPoint(const EntryPoint& entry, MetadataId resources, u64 flags,
                              std::optional<u32> autoBindingSpace) {
    const MetadataId signatures = encodeSignatures(entry.signatures);
    NodeList tags = list();
    tags.addIfSet(EntryTag::ShaderFlags,
                  entry.earlyDepthStencil ? flags | maskOf(ShaderFlag::ForceEarlyDepthStencil) : flags);
    if (shader_.isLibrary() && entry.stage != Stage::Library)
      tags.add(EntryTag::ShaderKind, entry.stage);
    addStageTags(tags, entry);
    if (entry.groupSharedLimit && shader_.shaderModel.atLeast(6, 10))
      tags.add(EntryTag::GroupSharedLimit, *entry.groupSharedLimit);
    if (autoBindingSpace && shader_.shaderModel.atLeast(6, 3))
      tags.add(EntryTag::AutoBindingSpace, tuple(*autoBindingSpace));
    if (!entry.rootSignature.empty() && everyValidatorKnows(7))
      tags.add(EntryTag::RootSignature, dataTuple(TypeId::I8, entry.rootSignature));
    return tuple(entry.function, entry.name, signatures, resources, tags.tupleOrNull());
  }

  void addStageTags(NodeList& tags, const EntryPoint& entry) {
    const ops::GeometryProperties& geometry = entry.geometry;
    const ops::TessellationProperties& tessellation = entry.tessellation;
    switch (entry.stage) {
    case Stage::Compute: addWaveSize(tags.add(EntryTag::NumThreads, entry.threads), entry.waveSize); break;
    case Stage::Geometry:
      tags.add(EntryTag::GeometryState, tuple(geometry.input, geometry.maxVertexCount, geometry.streamMask,
                                              geometry.topology, geometry.instanceCount));
      break;
    case Stage::Domain:
      tags.add(EntryTag::DomainState, tuple(tessellation.domain, tessellation.inputControlPoints));
      break;
    case Stage::Hull:
      tags.add(EntryTag::HullState,
               tuple(entry.patchConstantFunction, tessellation.inputControlPoints, tessellation.outputControlPoints,
                     tessellation.domain, tessellation.partitioning, tessellation.output, tessellation.maxTessFactor));
      break;
    case Stage::AnyHit:
    case Stage::ClosestHit:
      tags.add(EntryTag::RayPayloadSize, entry.payloadSize, EntryTag::RayAttributeSize, entry.attributeSize);
      break;
    case Stage::Miss:
    case Stage::Callable: tags.add(EntryTag::RayPayloadSize, entry.payloadSize); break;
    case Stage::Mesh:
      tags.add(EntryTag::MeshState, tuple(entry.threads, entry.mesh.maxVertexCount, entry.mesh.maxPrimitiveCount,
                                          entry.mesh.topology, entry.payloadSize));
      break;
    case Stage::Amplification: tags.add(EntryTag::AmplificationState, tuple(entry.threads, entry.payloadSize)); break;
    case Stage::Node: addNodeTags(tags, entry); break;
    default: break;
    }
  }

  void addWaveSize(NodeList& tags, const ops::WaveSize& size) {
    if (size.min == 0)
      return;
    if (shader_.shaderModel.atLeast(6, 8))
      tags.add(EntryTag::WaveSizeRange, tuple(size.min, size.max, size.preferred));
    else
      tags.add(EntryTag::WaveSize, tuple(size.min));
  }

  void addNodeTags(NodeList& tags, const EntryPoint& entry) {
    const ops::NodeProperties& node = entry.node;
    const auto port = [&](const ops::NodePort& each) { return encodePort(each); };
    tags.add(EntryTag::NodeLaunchType, node.launch);
    addWaveSize(tags, entry.waveSize);
    tags.addIfSet(EntryTag::NodeIsProgramEntry, node.isProgramEntry);
    if (!node.id.name.empty())
      tags.add(EntryTag::NodeId, node.id);
    tags.add(EntryTag::NodeLocalRootArgumentsTableIndex, node.localRootArgumentsTableIndex);
    if (!node.sharesInputOf.name.empty())
      tags.add(EntryTag::NodeShareInputOf, node.sharesInputOf);
    tags.addIfSet(EntryTag::NodeDispatchGrid, node.dispatchGrid);
    tags.addIfSet(EntryTag::NodeMaxDispatchGrid, node.maxDispatchGrid);
    tags.addIfSet(EntryTag::NodeMaxRecursionDepth, node.maxRecursionDepth);
    if (!node.inputs.empty())
      tags.add(EntryTag::NodeInputs, tupleOf(node.inputs, port));
    if (!node.outputs.empty())
      tags.add(EntryTag::NodeOutputs, tupleOf(node.outputs, port));
    tags.add(EntryTag::NumThreads, entry.threads);
  }

  MetadataId encodePort(const ops::NodePort& port) {
    NodeList tags = list();
    tags.add(PortTag::Flags, port.flags);
    if (port.recordSize != 0) {
      NodeList record = list();
      record.add(RecordTag::Size, port.recordSize);
      if (const ops::DispatchGridField& grid = port.dispatchGrid; grid.components != 0)
        record.add(RecordTag::DispatchGrid, tuple(grid.offset, grid.type, grid.components));
      record.addIfSet(RecordTag::Alignment, port.recordAlignment);
      tags.add(PortTag::Record, record.tuple());
    }
    if (port.maxRecords != 0 || (port.flags & ops::NodeIoFlag::Output))
      tags.add(PortTag::MaxRecords, port.maxRecords);
    tags.addIfSet(PortTag::ArraySize, port.arraySize);
    if (port.maxRecordsSharedWith >= 0)
      tags.add(PortTag::MaxRecordsSharedWith, port.maxRecordsSharedWith);
    tags.addIfSet(PortTag::AllowSparseNodes, port.allowSparseNodes);
    if (!port.target.name.empty())
      tags.add(PortTag::Target, port.target);
    return tags.tuple();
  }

  MetadataId encodeSignatures(const ops::Signatures& signatures) {
    if (signatures.input.empty() && signatures.output.empty() && signatures.patchOrPrimitive.empty())
      return MetadataId::Null;
    NodeList all = list();
    for (const auto* signature : {&signatures.input, &signatures.output, &signatures.patchOrPrimitive}) {
      NodeList elements = list();
      for (u32 id = 0; id < signature->size(); ++id)
        elements.add(encodeElement(id, (*signature)[id]));
      all.add(elements.tupleOrNull());
    }
    return all.tuple();
  }

  MetadataId encodeElement(u32 id, const SignatureElement& element) {
    NodeList tags = list();
    tags.addIfSet(ElementTag::Stream, element.stream);
    tags.addIfSet(ElementTag::DynamicIndexMask, element.dynamicIndexMask);
    if (validatorKnows(5))
      tags.addIfSet(ElementTag::UsageMask, element.usageMask);
    const MetadataId indices = tupleOf(element.semanticIndices);
    return tuple(id, element.name, Byte(element.type), Byte(element.kind), indices, Byte(element.interpolation),
                 element.rows, Byte(element.columns), element.startRow, Byte(element.startColumn), tags.tupleOrNull());
  }

  // The rest

  MetadataId encodeViewIdState() {
    const std::vector<u32>& words = shader_.viewIdState;
    if (shader_.isLibrary() || shader_.stage == Stage::Compute || !validatorKnows(1) ||
        std::all_of(words.begin(), words.end(), [](u32 word) { return word == 0; }))
      return MetadataId::Null;
    return dataTuple(TypeId::I32, words);
  }

  MetadataId encodeCounters() {
    NodeList counters = list();
    if (forReflection_)
      for (const Counter& counter : shader_.counters)
        counters.addIfSet(counter.name, counter.value);
    return counters.tupleOrNull();
  }

  const Shader& shader_;
  Module& module_;
  bool forReflection_;
  bool keepsReflection_;
};

} // namespace

void encode(const Shader& shader, Module& module, MetadataFor purpose) { Encoder(shader, module, purpose).encode(); }

} // namespace dxilc::dxil
