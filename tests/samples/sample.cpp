#include "samples/sample.h"

#include "dxil/container/features.h"
#include "dxil/container/parts.h"
#include "dxil/module/bitcode.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dxilc::validate {
namespace {

using container::PartKind;
using ops::ResourceClass;
using ops::ResourceKind;

/// In the order of ops::Type.
constexpr std::array scalarTypes{TypeId::Void, TypeId::I1,   TypeId::I8,    TypeId::I16,   TypeId::I32,
                                 TypeId::I64,  TypeId::Half, TypeId::Float, TypeId::Double};

ops::Type opsTypeOf(TypeId type) {
  return static_cast<ops::Type>((std::ranges::find(scalarTypes, type) - scalarTypes.begin()) % scalarTypes.size());
}

} // namespace

Sample::Sample(Stage stage, u8 model) {
  shader.stage = profilePrefixOf(stage).empty() ? Stage::Library : stage;
  shader.shaderModel = {6, model};
  shader.dxilVersion = {1, model};
  module.setNamedMetadata("llvm.ident", {module.tuple({module.stringNode("test")})});
  shader.entryPoints.emplace_back();
  entry().stage = stage;
  entry().name = "main";
  setStageDefaults();
  entry().function = define("main");
}

void Sample::setStageDefaults() {
  if (entry().stage >= Stage::Compute)
    entry().threads = {4, 1, 1};
  entry().geometry = {ops::InputPrimitive::Triangle, 3, 1, ops::Topology::PointList};
  entry().tessellation = {ops::TessDomain::IsoLine, 2, 2, ops::TessPartitioning::Integer, ops::TessOutput::Line};
  if (entry().stage == Stage::Mesh)
    entry().mesh = {3, 1, ops::MeshTopology::Triangle};
  entry().payloadSize = entry().attributeSize = 4;
  if (entry().stage == Stage::Node)
    entry().node = {.launch = ops::NodeLaunch::Broadcasting, .id = {"main"}, .dispatchGrid = {1, 1, 1}};
  if (entry().stage != Stage::Hull)
    return;
  entry().patchConstantFunction = define("constants");
  patch("SV_TessFactor", 1, 2);
  call(Op::StorePatchConstant, {0, 0, 0, 1});
}

void Sample::endFunction() {
  if (!builder_)
    return;
  const TypeId result = module[code().function().valueType].element;
  result == TypeId::Void ? code().ret() : code().ret(module.zero(result));
  code().finish();
  builder_.reset();
}

ValueId Sample::declare(std::string_view name, std::initializer_list<TypeId> parameters, TypeId result) {
  return module.addFunction(name, module.functionType(result, parameters));
}

ValueId Sample::define(std::string_view name, std::initializer_list<TypeId> parameters, TypeId result) {
  endFunction();
  const ValueId function = declare(name, parameters, result);
  builder_.emplace(module, function).beginBlock(builder_->newLabel());
  return function;
}

void Sample::defineCallee() {
  const ValueId callee = declare("callee");
  code().call(callee, {});
  endFunction();
  builder_.emplace(module, callee).beginBlock(builder_->newLabel());
}

void Sample::redefineEntry(std::initializer_list<TypeId> parameters, TypeId result) {
  entry().function = define("other", parameters, result);
}

void Sample::sometimes(const std::function<void()>& body) {
  const ValueId taken = code().newLabel();
  const ValueId after = code().newLabel();
  code().branch(variable(TypeId::I1), taken, after);
  code().beginBlock(taken);
  body();
  code().branch(after);
  code().beginBlock(after);
}

TypeId Sample::typeFor(ops::Type type, TypeId overload) {
  if (type == ops::Type::Overload || type == ops::Type::I1PerLane)
    return type == ops::Type::Overload ? overload : TypeId::I1;
  if (!isStruct(type))
    return scalarTypes.at(static_cast<size_t>(type));
  const ops::StructShape shape = ops::structShape(type, opsTypeOf(overload), false);
  std::vector<TypeId> fields;
  for (const ops::Type field : shape.fields())
    fields.push_back(typeFor(field, overload));
  if (isHandle(type))
    fields.push_back(module.pointerType(TypeId::I8));
  return module.structType(shape.name, fields);
}

ValueId Sample::declarationOf(Op op, TypeId overload) {
  using dxil::AttributeKind;
  const ops::OpInfo& info = ops::info(op);
  const dxil::Type type = module[overload];
  const std::string name = ops::declarationName(
      op, type.kind == dxil::TypeKind::Pointer  ? ops::Overload::pointerTo(module[type.element].name)
          : type.kind == dxil::TypeKind::Struct ? ops::Overload::object(type.name)
                                                : ops::Overload::of(opsTypeOf(overload)));
  ValueId& declaration = declarations_[name];
  if (declaration != ValueId::None)
    return declaration;
  std::vector<TypeId> parameters{TypeId::I32};
  for (const ops::Parameter& parameter : info.parameters)
    parameters.push_back(typeFor(parameter.type, overload));
  const dxil::AttributesId attributes =
      info.attribute == ops::Attribute::ReadNone
          ? module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadNone})
      : info.attribute == ops::Attribute::ReadOnly
          ? module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadOnly})
          : module.functionAttributes({AttributeKind::NoUnwind});
  return declaration =
             module.addFunction(name, module.functionType(typeFor(info.result, overload), parameters), attributes);
}

ValueId Sample::call(Op op, std::initializer_list<Argument> arguments, TypeId overload) {
  const ops::OverloadSet& overloads = ops::info(op).overloads;
  if (overload == TypeId::None)
    overload = overloads.empty()               ? TypeId::Void
               : overloads.pointer             ? recordPointer()
               : overloads.has(ops::Type::F32) ? TypeId::Float
                                               : TypeId::I32;
  const ValueId callee = declarationOf(op, overload);
  std::vector<ValueId> operands{int32(numberOf(op))};
  for (const TypeId type : module[module.function(callee).valueType].members.subspan(1)) {
    const Argument& argument = operands.size() <= arguments.size() ? arguments.begin()[operands.size() - 1] : undef;
    if (!argument.number)
      operands.push_back(argument.value == ValueId::None ? module.undef(type) : argument.value);
    else if (type == TypeId::Float)
      operands.push_back(module.float32(static_cast<float>(*argument.number)));
    else
      operands.push_back(module.scalar(type, static_cast<i64>(*argument.number)));
  }
  return code().call(callee, operands);
}

ValueId Sample::variable(TypeId type) {
  return code().binary(module[type].isInteger() ? dxil::Opcode::Add : dxil::Opcode::FAdd, module.zero(type),
                       module.zero(type));
}

ValueId Sample::global(TypeId type, u32 addressSpace) {
  const ValueId id = module.addVariable("global" + std::to_string(module.variables.size()), type, addressSpace);
  module.variable(id).linkage = dxil::Linkage::Internal;
  module.variable(id).initializer = module.undef(type);
  return id;
}

TypeId Sample::record(u64 words) { return module.structType("struct.Record" + std::to_string(words), {array(words)}); }

dxil::Resource& Sample::resource(ResourceKind kind, bool isUav) {
  const ResourceClass resourceClass = ops::ResourceProperties{.kind = kind, .isUav = isUav}.resourceClass();
  std::vector<dxil::Resource>& list = shader.resourcesOf(resourceClass);
  const u32 id = static_cast<u32>(list.size());
  const bool hasComponents = isTyped(kind);
  return list.emplace_back(
      dxil::Resource{.resourceClass = resourceClass,
                     .kind = kind,
                     .id = id,
                     .symbol = module.undef(recordPointer()),
                     .lowerBound = id,
                     .componentType = hasComponents ? ops::ComponentType::F32 : ops::ComponentType::Invalid,
                     .stride = kind == ResourceKind::StructuredBuffer ? 4U : 0U,
                     .cbufferSize = 16});
}

ValueId Sample::handleOf(const dxil::Resource& range) {
  if (!shader.shaderModel.atLeast(6, 6))
    return call(Op::CreateHandle, {static_cast<u32>(range.resourceClass), range.id, range.lowerBound, 0});
  const auto [first, second] = ops::ResourceProperties{.kind = range.kind,
                                                       .isUav = range.resourceClass == ResourceClass::Uav,
                                                       .reorderCoherent = range.reorderCoherent}
                                   .encode();
  const std::array words{int32(first), int32(second)};
  return call(Op::AnnotateHandle, {call(Op::CreateHandleFromHeap, {0, 0, 0}),
                                   module.aggregate(typeFor(ops::Type::ResourceProperties, TypeId::Void), words)});
}

ValueId Sample::sampler(bool compares) {
  dxil::Resource& range = resource(ResourceKind::Sampler);
  range.samplerKind = compares ? ops::SamplerKind::Comparison : ops::SamplerKind::Default;
  return handleOf(range);
}

ValueId Sample::counter() {
  dxil::Resource& range = resource(ResourceKind::StructuredBuffer, true);
  range.hasCounter = true;
  return handleOf(range);
}

ops::SignatureElement& Sample::element(ops::SignatureKind signature, std::string_view name, u8 columns, u32 rows) {
  std::vector<ops::SignatureElement>& list = elementsOf(entry().signatures, signature);
  ops::SignatureElement added{.name = name,
                              .kind = ops::semanticKindOf(name),
                              .type = ops::ComponentType::F32,
                              .semanticIndices = std::vector<u32>(rows),
                              .rows = rows,
                              .columns = columns};
  std::iota(added.semanticIndices.begin(), added.semanticIndices.end(), 0);
  const ops::SignaturePoint point = signaturePointOf(entry().stage, signature);
  if (point == ops::SignaturePoint::PixelIn)
    added.interpolation = ops::Interpolation::Linear;
  if (isPacked(interpret(added.kind, point, {6, 9}))) {
    added.startRow = list.empty() ? 0 : list.back().startRow + static_cast<i32>(list.back().rows);
    added.startColumn = 0;
  }
  return list.emplace_back(added);
}

ops::SignatureElement& Sample::inFirstRow(std::string_view name, i8 column) {
  ops::SignatureElement& added = input(name);
  added.startRow = 0;
  added.startColumn = column;
  return added;
}

void Sample::attach(ValueId instruction, dxil::AttachmentKind kind, std::initializer_list<u32> numbers) {
  std::vector<dxil::MetadataId> operands;
  for (const u32 number : numbers)
    operands.push_back(module.int32Node(number));
  code().attach(instruction, kind, module.tuple(operands));
}

void Sample::hintBranch(std::initializer_list<dxil::ControlFlowHint> hints) {
  std::vector operands{module.stringNode("dx.controlflow.hints")};
  for (const dxil::ControlFlowHint hint : hints)
    operands.push_back(module.int32Node(static_cast<u32>(hint)));
  const ValueId next = code().newLabel();
  code().attach(code().branch(next), dxil::AttachmentKind::ControlFlowHints, module.selfReferentialTuple(operands));
  code().beginBlock(next);
}

void Sample::finish() {
  if (std::exchange(finished_, true))
    return;
  endFunction();
  if (!asCompiled)
    shader.flags |= container::computeShaderFlags(module, shader);
  dxil::encode(shader, module, dxil::MetadataFor::Program);
}

void Sample::assemble() {
  finish();
  const std::vector<u8> bitcode = dxil::writeBitcode(module);
  parts = {
      {PartKind::FeatureInfo, container::buildFeatureInfo(shader)},
      {PartKind::InputSignature, container::buildSignature(shader, ops::SignatureKind::Input)},
      {PartKind::OutputSignature, container::buildSignature(shader, ops::SignatureKind::Output)},
      {PartKind::PipelineStateValidation, container::buildPipelineState(module, shader)},
      {PartKind::Program, container::writeProgram({shader.stage, shader.shaderModel, shader.dxilVersion, bitcode})}};
}

std::vector<u8>& Sample::part(PartKind kind) {
  if (parts.empty())
    assemble();
  const auto found = std::ranges::find(parts, kind, &decltype(parts)::value_type::first);
  return found == parts.end() ? parts.emplace_back(kind, std::vector<u8>()).second : found->second;
}

std::vector<u8> Sample::file() const {
  std::vector<container::Part> views;
  views.reserve(parts.size());
  for (const auto& [kind, bytes] : parts)
    views.push_back({kind, bytes});
  std::vector<u8> bytes = container::writeContainer(views);
  if (isSigned)
    container::sign(bytes);
  return bytes;
}

Report Sample::validate() {
  finish();
  if (!parts.empty())
    return validateFile(file());
  return asCompiled ? validateCompiled(module, shader) : validateModule(module);
}

} // namespace dxilc::validate
