#include "base/format.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "dxil/module/shader_tags.h"

#include <algorithm>
#include <bit>
#include <type_traits>

namespace dxilc::dxil {
namespace {

struct Decoding {
  const Module& module;
  Shader shader;
  /// Nodes can be shared, so a small module could otherwise stand for a huge shader.
  i64 operandBudget = 1 << 22;
};

/// Takes the operands of a tuple in order. The C++ type that each is read into says what it must be.
class Fields {
public:
  Fields(Decoding& decoding, std::span<const MetadataId> operands, std::string_view what)
      : decoding_(decoding), module_(decoding.module), operands_(operands), what_(what) {
    spend(operands.size());
  }

  size_t remaining() const { return operands_.size() - taken_; }
  bool more() const { return remaining() != 0; }
  MetadataId peek() const { return more() ? operands_[taken_] : MetadataId::Null; }

  [[noreturn]] void fail(std::string_view problem) const { throw MetadataError{fmt::format("{} {}", what_, problem)}; }

  Fields& ofSize(size_t count) {
    if (operands_.size() != count)
      fail(fmt::format("has {} operands, and should have {}", operands_.size(), count));
    return *this;
  }

  template <class... Values> void read(Values&... values) { (readOne(values), ...); }
  /// Reads a tuple that has nothing else.
  template <class... Values> void readAll(Values&... values) { ofSize(sizeof...(values)).read(values...); }
  template <class T> T take() {
    T value{};
    readOne(value);
    return value;
  }

  Fields tuple(std::string_view what) { return {decoding_, takeNode(MetadataKind::Tuple, "a tuple").operands, what}; }
  Fields tupleOrNull(std::string_view what) { return skipNull() ? Fields(decoding_, {}, what) : tuple(what); }

  /// Reads pairs of a tag and a value. `readValue` takes the value, or leaves it if it does not know the tag.
  template <class Tag, class ReadValue> void readTags(ReadValue readValue) {
    if (remaining() % 2 != 0)
      fail("has a tag without a value");
    while (more()) {
      const Tag tag = take<Tag>();
      const size_t before = taken_;
      readValue(tag);
      if (taken_ == before) {
        ++taken_;
        decoding_.shader.hasUnknownTags = true;
      }
    }
  }

  bool skipNull() {
    const bool isNull = more() && peek() == MetadataId::Null;
    taken_ += isNull;
    return isNull;
  }

  ValueId function() {
    const auto value = take<ValueId>();
    if (kindOf(value) != ValueKind::Function)
      failOperand("a function");
    return value;
  }

  /// The type of an undef, or of the variable that DXIL 1.0 has in its place.
  TypeId structType() {
    const auto value = take<ValueId>();
    const TypeId type =
        kindOf(value) == ValueKind::Variable ? module_.variable(value).valueType : module_.typeOf(value);
    if (module_[type].kind != TypeKind::Struct)
      failOperand("a struct");
    return type;
  }

  template <class T> std::vector<T> numbers(TypeId element, std::string_view expected) {
    const Constant& constant = takeConstant(expected);
    const Type& type = module_[constant.type];
    if (type.kind != TypeKind::Array || type.element != element ||
        (constant.kind != ConstantKind::Data && constant.kind != ConstantKind::Null))
      failOperand(expected);
    spend(type.count);
    std::vector<T> values(type.count);
    std::transform(constant.data.begin(), constant.data.end(), values.begin(),
                   [](u64 bits) { return static_cast<T>(bits); });
    return values;
  }

private:
  [[noreturn]] void failOperand(std::string_view expected) const {
    fail(fmt::format("should have {} as operand {}", expected, taken_ - 1));
  }

  void spend(u64 count) {
    if (count > static_cast<u64>(decoding_.operandBudget))
      fail("makes the metadata too large");
    decoding_.operandBudget -= static_cast<i64>(count);
  }

  const Metadata& takeNode(MetadataKind kind, std::string_view expected) {
    const Metadata& node = module_[peek()];
    ++taken_;
    if (node.kind != kind)
      failOperand(expected);
    return node;
  }

  const Constant& takeConstant(std::string_view expected) {
    const ValueId value = takeNode(MetadataKind::Value, expected).value;
    if (kindOf(value) != ValueKind::Constant)
      failOperand(expected);
    return module_.constant(value);
  }

  void readOne(std::string_view& text) { text = takeNode(MetadataKind::String, "a string").text; }
  void readOne(ValueId& value) { value = takeNode(MetadataKind::Value, "a value").value; }

  void readOne(float& value) {
    const Constant& constant = takeConstant("a float");
    if (constant.kind != ConstantKind::Float || constant.type != TypeId::Float)
      failOperand("a float");
    value = std::bit_cast<float>(static_cast<u32>(constant.bits));
  }

  void readOne(std::array<u32, 3>& values) { tuple("a list of three sizes").readAll(values[0], values[1], values[2]); }
  void readOne(ops::NodeId& id) { tuple("a node ID").readAll(id.name, id.index); }

  void readOne(std::vector<u32>& values) {
    for (Fields list = tuple("a list of indices"); list.more();)
      values.push_back(list.take<u32>());
  }

  /// A serialised root signature.
  void readOne(std::vector<u8>& bytes) { bytes = tuple("a root signature").ofSize(1).numbers<u8>(TypeId::I8, "bytes"); }

  template <class T> void readOne(std::optional<T>& value) { value = take<T>(); }

  /// Integers and enumerations.
  template <class T> void readOne(T& value) {
    const Constant& constant = takeConstant("an integer");
    if (constant.kind != ConstantKind::Integer)
      failOperand("an integer");
    constexpr bool saturates = std::is_enum_v<T> || std::is_same_v<T, u8>;
    value = static_cast<T>(saturates ? std::min<u64>(constant.bits, 255) : constant.bits);
  }

  Decoding& decoding_;
  const Module& module_;
  std::span<const MetadataId> operands_;
  std::string_view what_;
  size_t taken_ = 0;
};

// Resources

void decodeResourceTags(Fields tags, Resource& resource) {
  if (resource.resourceClass == ResourceClass::Sampler)
    return;
  if (resource.resourceClass == ResourceClass::CBuffer)
    return tags.readTags<CBufferTag>([&](CBufferTag tag) {
      if (tag == CBufferTag::IsTBuffer && tags.take<bool>())
        resource.kind = ResourceKind::TBuffer;
    });
  tags.readTags<ResourceTag>([&](ResourceTag tag) {
    if (resource.resourceClass == ResourceClass::Srv && tag > ResourceTag::Stride)
      return;
    switch (tag) {
    case ResourceTag::ComponentType: return tags.read(resource.componentType);
    case ResourceTag::Stride: return tags.read(resource.stride);
    case ResourceTag::FeedbackType: return tags.read(resource.feedbackType);
    case ResourceTag::Atomic64Use: return tags.read(resource.usedByAtomic64);
    case ResourceTag::ReorderCoherent: return tags.read(resource.reorderCoherent);
    }
  });
}

Resource decodeResource(Fields& list, ResourceClass resourceClass) {
  struct Record {
    std::string_view what;
    size_t size;
  };
  static constexpr Record records[] = {
      {"an SRV's record", 9}, {"a UAV's record", 11}, {"a constant buffer's record", 8}, {"a sampler's record", 8}};
  const Record& record = records[static_cast<u8>(resourceClass)];
  Fields fields = list.tuple(record.what).ofSize(record.size);

  Resource resource{.resourceClass = resourceClass};
  fields.read(resource.id, resource.symbol, resource.name, resource.space, resource.lowerBound, resource.rangeSize);
  switch (resourceClass) {
  case ResourceClass::Srv: fields.read(resource.kind, resource.sampleCount); break;
  case ResourceClass::Uav:
    fields.read(resource.kind, resource.globallyCoherent, resource.hasCounter, resource.rasterizerOrdered);
    break;
  case ResourceClass::CBuffer:
    resource.kind = ResourceKind::CBuffer;
    fields.read(resource.cbufferSize);
    break;
  case ResourceClass::Sampler:
    resource.kind = ResourceKind::Sampler;
    fields.read(resource.samplerKind);
    break;
  }
  decodeResourceTags(fields.tupleOrNull("a resource's list of properties"), resource);
  return resource;
}

void decodeResources(Fields classes, Shader& shader) {
  classes.ofSize(shader.resources.size());
  for (size_t index = 0; index < shader.resources.size(); ++index)
    for (Fields list = classes.tupleOrNull("a list of resources"); list.more();)
      shader.resources[index].push_back(decodeResource(list, static_cast<ResourceClass>(index)));
}

// Entry points

std::vector<SignatureElement> decodeSignature(Fields list, EntryPoint& entry) {
  std::vector<SignatureElement> elements;
  while (list.more()) {
    SignatureElement& element = elements.emplace_back();
    Fields fields = list.tuple("a signature element").ofSize(11);
    const u32 id = fields.take<u32>();
    fields.read(element.name, element.type, element.kind, element.semanticIndices, element.interpolation, element.rows,
                element.columns, element.startRow, element.startColumn);
    if (id != elements.size() - 1)
      entry.misnumberedElements.push_back(element.name);
    Fields tags = fields.tupleOrNull("a signature element's list of properties");
    tags.readTags<ElementTag>([&](ElementTag tag) {
      switch (tag) {
      case ElementTag::Stream: return tags.read(element.stream);
      case ElementTag::DynamicIndexMask: return tags.read(element.dynamicIndexMask);
      case ElementTag::UsageMask: return tags.read(element.usageMask);
      }
    });
  }
  return elements;
}

void decodeRecordType(Fields tags, ops::NodePort& port) {
  ops::DispatchGridField& grid = port.dispatchGrid;
  tags.readTags<RecordTag>([&](RecordTag tag) {
    switch (tag) {
    case RecordTag::Size: return tags.read(port.recordSize);
    case RecordTag::DispatchGrid: return tags.tuple("SV_DispatchGrid").readAll(grid.offset, grid.type, grid.components);
    case RecordTag::Alignment: return tags.read(port.recordAlignment);
    }
  });
}

void decodePorts(Fields list, std::vector<ops::NodePort>& ports) {
  while (list.more()) {
    ops::NodePort& port = ports.emplace_back();
    Fields tags = list.tuple("a node's input or output");
    tags.readTags<PortTag>([&](PortTag tag) {
      switch (tag) {
      case PortTag::Target: return tags.read(port.target);
      case PortTag::Flags: return tags.read(port.flags);
      case PortTag::Record: return decodeRecordType(tags.tuple("a node's record type"), port);
      case PortTag::MaxRecords: return tags.read(port.maxRecords);
      case PortTag::MaxRecordsSharedWith: return tags.read(port.maxRecordsSharedWith);
      case PortTag::ArraySize: return tags.read(port.arraySize);
      case PortTag::AllowSparseNodes: return tags.read(port.allowSparseNodes);
      }
    });
  }
}

void decodeHullState(Fields fields, EntryPoint& entry) {
  ops::TessellationProperties& state = entry.tessellation;
  entry.patchConstantFunction = fields.ofSize(7).function();
  fields.read(state.inputControlPoints, state.outputControlPoints, state.domain, state.partitioning, state.output,
              state.maxTessFactor);
}

/// An entry point, with what its record says of the whole shader.
struct EntryRecord {
  EntryPoint entry;
  u64 flags = 0;
  std::optional<u32> autoBindingSpace;
};

void decodeEntryTag(Fields& tags, EntryTag tag, EntryRecord& record) {
  EntryPoint& entry = record.entry;
  ops::GeometryProperties& geometry = entry.geometry;
  ops::NodeProperties& node = entry.node;
  switch (tag) {
  case EntryTag::ShaderFlags: return tags.read(record.flags);
  case EntryTag::GeometryState:
    return tags.tuple("the geometry shader's state")
        .readAll(geometry.input, geometry.maxVertexCount, geometry.streamMask, geometry.topology,
                 geometry.instanceCount);
  case EntryTag::DomainState:
    return tags.tuple("the domain shader's state")
        .readAll(entry.tessellation.domain, entry.tessellation.inputControlPoints);
  case EntryTag::HullState: return decodeHullState(tags.tuple("the hull shader's state"), entry);
  case EntryTag::NumThreads: return tags.read(entry.threads);
  case EntryTag::AutoBindingSpace: return tags.tuple("the automatic binding space").read(record.autoBindingSpace);
  case EntryTag::RayPayloadSize: return tags.read(entry.payloadSize);
  case EntryTag::RayAttributeSize: return tags.read(entry.attributeSize);
  case EntryTag::ShaderKind: entry.stage = std::min(tags.take<Stage>(), Stage::Invalid); return;
  case EntryTag::MeshState:
    return tags.tuple("the mesh shader's state")
        .readAll(entry.threads, entry.mesh.maxVertexCount, entry.mesh.maxPrimitiveCount, entry.mesh.topology,
                 entry.payloadSize);
  case EntryTag::AmplificationState:
    return tags.tuple("the amplification shader's state").readAll(entry.threads, entry.payloadSize);
  case EntryTag::WaveSize: return tags.tuple("the wave size").read(entry.waveSize.min);
  case EntryTag::WaveSizeRange:
    return tags.tuple("the range of wave sizes")
        .readAll(entry.waveSize.min, entry.waveSize.max, entry.waveSize.preferred);
  case EntryTag::RootSignature: return tags.read(entry.rootSignature);
  case EntryTag::GroupSharedLimit: return tags.read(entry.groupSharedLimit);
  case EntryTag::NodeLaunchType: return tags.read(node.launch);
  case EntryTag::NodeIsProgramEntry: return tags.read(node.isProgramEntry);
  case EntryTag::NodeId: return tags.read(node.id);
  case EntryTag::NodeLocalRootArgumentsTableIndex: return tags.read(node.localRootArgumentsTableIndex);
  case EntryTag::NodeShareInputOf: return tags.read(node.sharesInputOf);
  case EntryTag::NodeDispatchGrid: return tags.read(node.dispatchGrid);
  case EntryTag::NodeMaxDispatchGrid: return tags.read(node.maxDispatchGrid);
  case EntryTag::NodeMaxRecursionDepth: return tags.read(node.maxRecursionDepth);
  case EntryTag::NodeInputs: return decodePorts(tags.tuple("a node's list of inputs"), node.inputs);
  case EntryTag::NodeOutputs: return decodePorts(tags.tuple("a node's list of outputs"), node.outputs);
  }
}

/// Only the first record's resources count.
EntryRecord decodeEntryRecord(Fields fields, Shader& shader, bool isFirst) {
  EntryRecord record;
  EntryPoint& entry = record.entry;
  entry.stage = shader.stage;
  if (!fields.ofSize(5).skipNull())
    entry.function = fields.function();
  fields.read(entry.name);
  if (!fields.skipNull()) {
    Fields signatures = fields.tuple("the list of signatures").ofSize(3);
    for (auto* signature : {&entry.signatures.input, &entry.signatures.output, &entry.signatures.patchOrPrimitive})
      *signature = decodeSignature(signatures.tupleOrNull("a signature"), entry);
  }
  if (!fields.skipNull()) {
    const Fields classes = fields.tuple("the list of resource classes");
    if (isFirst)
      decodeResources(classes, shader);
  }
  Fields tags = fields.tupleOrNull("an entry point's list of properties");
  tags.readTags<EntryTag>([&](EntryTag tag) {
    decodeEntryTag(tags, tag, record);
    if (tag <= EntryTag::GroupSharedLimit)
      entry.tags |= 1U << static_cast<u8>(tag);
  });
  entry.earlyDepthStencil = record.flags & maskOf(ShaderFlag::ForceEarlyDepthStencil);
  return record;
}

void decodeEntryPoints(Fields list, Shader& shader) {
  if (!shader.isLibrary())
    list.ofSize(1);
  for (bool isFirst = true; isFirst || list.more(); isFirst = false) {
    EntryRecord record = decodeEntryRecord(list.tuple("an entry point's record"), shader, isFirst);
    if (isFirst) {
      shader.flags = record.flags;
      shader.autoBindingSpace = record.autoBindingSpace;
    }
    if (isFirst && shader.isLibrary())
      continue;
    if (record.entry.function == ValueId::None)
      list.fail("has an entry point with no function");
    shader.entryPoints.push_back(std::move(record.entry));
  }
}

// Annotations

FieldAnnotation decodeField(Fields tags, const Module& module, bool isBitField = false) {
  FieldAnnotation field;
  const auto readResourceProperties = [&] {
    const auto value = tags.take<ValueId>();
    std::array<u32, 2>& words = field.resourceProperties.emplace();
    if (kindOf(value) == ValueKind::Constant && module.constant(value).operands.size() == words.size())
      for (size_t i = 0; i < words.size(); ++i)
        words[i] = static_cast<u32>(module.integerValue(module.constant(value).operands[i]).value_or(0));
  };
  const auto readBitFields = [&] {
    if (isBitField)
      tags.fail("has bit-fields within a bit-field");
    for (Fields list = tags.tuple("a list of bit-fields"); list.more();)
      field.bitFields.push_back(decodeField(list.tuple("a bit-field's annotation"), module, true));
  };
  tags.readTags<FieldTag>([&](FieldTag tag) {
    switch (tag) {
    case FieldTag::Matrix:
      return tags.tuple("a matrix's annotation")
          .readAll(field.matrix.rows, field.matrix.columns, field.matrix.orientation);
    case FieldTag::CBufferOffset: return tags.read(field.cbufferOffset);
    case FieldTag::Semantic: return tags.read(field.semantic);
    case FieldTag::Interpolation: return tags.read(field.interpolation);
    case FieldTag::Name: return tags.read(field.name);
    case FieldTag::ComponentType: return tags.read(field.componentType);
    case FieldTag::Precise: return tags.read(field.precise);
    case FieldTag::UsedInCBuffer: return tags.read(field.usedInCBuffer);
    case FieldTag::ResourceProperties: return readResourceProperties();
    case FieldTag::BitFields: return readBitFields();
    case FieldTag::BitWidth: return tags.read(field.bitWidth);
    case FieldTag::VectorSize: return tags.read(field.vectorSize);
    default: return;
    }
  });
  return field;
}

void decodeTemplateArguments(Fields list, const Module& module, std::vector<TemplateArgument>& arguments) {
  while (list.more()) {
    TemplateArgument& argument = arguments.emplace_back();
    Fields tags = list.tuple("a template argument");
    tags.readTags<TemplateArgumentTag>([&](TemplateArgumentTag tag) {
      if (tag == TemplateArgumentTag::Type)
        argument.type = module.typeOf(tags.take<ValueId>());
      else if (tag == TemplateArgumentTag::Integer)
        tags.read(argument.value);
    });
  }
}

StructAnnotation decodeStruct(Fields& list, const Module& module) {
  StructAnnotation annotation{.type = list.structType()};
  Fields fields = list.tuple("a struct's annotation");
  fields.read(annotation.cbufferSize);
  const std::span<const TypeId> members = module[annotation.type].members;
  // An empty struct has one byte in LLVM, and no field here.
  const bool isEmpty = members.size() == 1 && members[0] == TypeId::I8 && !fields.more();
  while (!isEmpty && annotation.fields.size() < members.size())
    annotation.fields.push_back(decodeField(fields.tuple("a field's annotation"), module));
  if (fields.more()) {
    Fields tags = fields.ofSize(members.size() + 2).tupleOrNull("a struct's list of properties");
    tags.readTags<StructTag>([&](StructTag tag) {
      if (tag == StructTag::TemplateArguments)
        decodeTemplateArguments(tags.tuple("a list of template arguments"), module, annotation.templateArguments);
    });
  }
  return annotation;
}

ParameterAnnotation decodeParameter(Fields& list, const Module& module) {
  Fields fields = list.tuple("a parameter's annotation").ofSize(3);
  return {fields.take<ParameterQualifier>(), decodeField(fields.tuple("a parameter's list of properties"), module),
          fields.take<std::vector<u32>>()};
}

FunctionAnnotation decodeFunction(Fields& list, const Module& module) {
  FunctionAnnotation annotation{.function = list.function()};
  const size_t parameterCount = module[module.function(annotation.function).valueType].members.size();
  Fields parameters = list.tuple("a function's annotation").ofSize(parameterCount + 1);
  annotation.result = decodeParameter(parameters, module);
  while (parameters.more())
    annotation.parameters.push_back(decodeParameter(parameters, module));
  return annotation;
}

void decodeTypeAnnotations(Fields list, const Module& module, Shader& shader) {
  const auto tag = list.take<AnnotationTag>();
  if (tag > AnnotationTag::Functions)
    list.fail("is for neither structs nor functions");
  while (list.more()) {
    if (tag == AnnotationTag::Structs)
      shader.structAnnotations.push_back(decodeStruct(list, module));
    else
      shader.functionAnnotations.push_back(decodeFunction(list, module));
  }
}

void decodePayloadAnnotations(Fields list, const Module& module, Shader& shader) {
  if (list.take<AnnotationTag>() != AnnotationTag::Structs)
    list.fail("is not for structs");
  while (list.more()) {
    PayloadAnnotation annotation{.type = list.structType()};
    for (Fields fields = list.tuple("a payload's annotation").ofSize(module[annotation.type].members.size());
         fields.more();) {
      u32& access = annotation.fieldAccess.emplace_back();
      Fields tags = fields.tuple("a payload field's annotation");
      tags.readTags<PayloadFieldTag>([&](PayloadFieldTag tag) {
        if (tag == PayloadFieldTag::Access)
          tags.read(access);
      });
    }
    shader.payloadAnnotations.push_back(std::move(annotation));
  }
}

// The rest

ops::Subobject decodeSubobject(Fields fields) {
  using enum ops::SubobjectKind;
  ops::Subobject subobject{};
  std::vector<std::string_view>& strings = subobject.strings;
  fields.read(subobject.name, subobject.kind);
  switch (subobject.kind) {
  case StateObjectConfig:
  case RaytracingPipelineConfig: fields.read(subobject.numbers[0]); break;
  case RaytracingShaderConfig:
  case RaytracingPipelineConfig1: fields.read(subobject.numbers[0], subobject.numbers[1]); break;
  case GlobalRootSignature:
  case LocalRootSignature: fields.read(subobject.rootSignature, strings.emplace_back()); break;
  case ExportsAssociation:
    fields.read(strings.emplace_back());
    for (Fields exports = fields.tuple("a list of exports"); exports.more();)
      exports.read(strings.emplace_back());
    break;
  case HitGroup:
    strings.resize(3);
    fields.read(subobject.numbers[0], strings[2], strings[0], strings[1]);
    break;
  default: fields.fail("has an unknown kind");
  }
  return subobject;
}

void decodeShaderModel(Fields fields, Shader& shader) {
  std::string_view prefix;
  fields.readAll(prefix, shader.shaderModel.major, shader.shaderModel.minor);
  const std::optional<Stage> stage = stageOfProfilePrefix(prefix);
  if (!stage)
    fields.fail(fmt::format("names the unknown profile '{}'", prefix));
  shader.stage = *stage;
}

} // namespace

Shader decode(const Module& module) {
  namespace name = metadata_name;
  Decoding decoding{module};
  Shader& shader = decoding.shader;
  const auto has = [&](std::string_view list) { return module.findNamedMetadata(list) != nullptr; };
  const auto all = [&](std::string_view list) {
    const NamedMetadata* found = module.findNamedMetadata(list);
    return Fields(decoding, found ? found->operands : std::span<const MetadataId>(), list);
  };
  const auto only = [&](std::string_view list) {
    if (!has(list))
      all(list).fail("is missing");
    return all(list).ofSize(1).tuple(list);
  };

  decodeShaderModel(only(name::shaderModel), shader);
  only(name::version).readAll(shader.dxilVersion.major, shader.dxilVersion.minor);
  shader.validatorVersion = {1, 0};
  if (has(name::validatorVersion))
    only(name::validatorVersion).readAll(shader.validatorVersion.major, shader.validatorVersion.minor);
  decodeEntryPoints(all(name::entryPoints), shader);

  for (Fields lists = all(name::typeAnnotations); lists.more();)
    decodeTypeAnnotations(lists.tuple("a list of type annotations"), module, shader);
  if (has(name::payloadAnnotations))
    decodePayloadAnnotations(only(name::payloadAnnotations), module, shader);
  for (Fields list = all(name::subobjects); list.more();)
    shader.subobjects.push_back(decodeSubobject(list.tuple("a subobject's record")));
  if (has(name::viewIdState))
    shader.viewIdState = only(name::viewIdState).ofSize(1).numbers<u32>(TypeId::I32, "an array of i32");
  if (has(name::rootSignature))
    all(name::rootSignature).readAll(shader.rootSignature);
  if (has(name::counters))
    for (Fields counters = only(name::counters); counters.more();)
      shader.counters.push_back({counters.take<std::string_view>(), counters.take<u32>()});
  return std::move(decoding.shader);
}

} // namespace dxilc::dxil
