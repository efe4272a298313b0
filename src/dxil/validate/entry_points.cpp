#include "dxil/validate/checks.h"
#include "dxil/validate/elements.h"

#include <algorithm>
#include <bit>

// The properties that each stage declares.

namespace dxilc::validate {
namespace {

class EntryChecker {
public:
  EntryChecker(Context& context, const dxil::EntryPoint& entry) : context_(context), entry_(entry) {}

  void check() const;

private:
  template <class... Args> void fail(Rule rule, fmt::format_string<Args...> pattern, Args&&... args) const {
    context_.reporter.add(rule, {entry_.loc}, pattern, fmt::make_format_args(args...));
  }
  void requireRange(Rule rule, std::string_view what, u64 value, u32 least, u32 most) const {
    if (value < least || value > most)
      fail(rule, "{} is {}, but must be from {} to {}", what, value, least, most);
  }

  void checkThreads() const;
  void checkWaveSize() const;
  void checkWaveSizeTags() const;
  void checkGeometry() const;
  void checkDomain() const;
  void checkHull() const;
  void checkNode() const;
  void checkRayParameters() const;

  Context& context_;
  const dxil::EntryPoint& entry_;
};

void EntryChecker::checkThreads() const {
  const bool meshPipeline = entry_.stage == Stage::Mesh || entry_.stage == Stage::Amplification;
  const u32 most = meshPipeline ? 128 : 1024;
  const auto [x, y, z] = entry_.threads;
  requireRange(Rule::SmThreadGroupChannelRange, "the X of numthreads", x, 1, most);
  requireRange(Rule::SmThreadGroupChannelRange, "the Y of numthreads", y, 1, most);
  requireRange(Rule::SmThreadGroupChannelRange, "the Z of numthreads", z, 1, meshPipeline ? 128 : 64);
  if (const u64 count = u64{x} * y * z; count > most)
    fail(Rule::SmMaxTheadGroup, "the group has {} threads, but may have at most {}", count, most);
}

void EntryChecker::checkWaveSize() const {
  const auto [least, most, preferred] = entry_.waveSize;
  if (least == 0) {
    if (most != 0 || preferred != 0)
      fail(Rule::SmWaveSizeAllZeroWhenUndefined, "a range of wave sizes needs a minimum");
    return;
  }
  if (entry_.stage != Stage::Compute && entry_.stage != Stage::Node)
    fail(Rule::SmWaveSizeOnComputeOrNode, "only a compute or node shader can have a wave size");
  for (const u32 size : {least, most, preferred})
    if (size != 0 && (size < 4 || size > 128 || !std::has_single_bit(size)))
      fail(Rule::SmWaveSizeValue, "a wave size is {}, but must be a power of two from 4 to 128", size);
  if (most == 0 && preferred != 0)
    fail(Rule::SmWaveSizeMaxAndPreferredZeroWhenNoRange, "only a range of wave sizes can have a preferred one");
  else if (most != 0 && most < least)
    fail(Rule::SmWaveSizeMaxGreaterThanMin, "the largest wave size, {}, is below the smallest, {}", most, least);
  else if (preferred != 0 && most != least)
    requireRange(Rule::SmWaveSizePreferredInRange, "the preferred wave size", preferred, least, most);
}

void EntryChecker::checkWaveSizeTags() const {
  const bool single = entry_.has(dxil::EntryTag::WaveSize);
  const bool range = entry_.has(dxil::EntryTag::WaveSizeRange);
  if (single && range)
    fail(Rule::SmWaveSizeTagDuplicate, "an entry point cannot have both a wave size and a range of them");
  else if ((single && context_.atLeast(8)) || ((single || entry_.waveSize.min != 0) && !context_.atLeast(6)))
    fail(Rule::SmWaveSizeNeedsSM66or67, "a wave size needs shader model 6.6, and from 6.8 on is written as a range");
  else if ((range || entry_.waveSize.max != 0) && !context_.atLeast(8))
    fail(Rule::SmWaveSizeRangeNeedsSM68Plus, "a range of wave sizes needs shader model 6.8");
}

void EntryChecker::checkGeometry() const {
  using enum ops::Topology;
  const ops::GeometryProperties& geometry = entry_.geometry;
  requireRange(Rule::SmGSOutputVertexCountRange, "maxvertexcount", geometry.maxVertexCount, 0, 1024);
  requireRange(Rule::SmGSInstanceCountRange, "the instance count", geometry.instanceCount, 1, 32);
  if (geometry.streamMask == 0 ||
      (geometry.topology != PointList && geometry.topology != LineStrip && geometry.topology != TriangleStrip))
    fail(Rule::SmGSValidOutputPrimitiveTopology, "a geometry shader must write a stream of points, lines or triangles");
  if (geometry.input != ops::InputPrimitive::Undefined && vertexCountOf(geometry.input) == 0)
    fail(Rule::SmGSValidInputPrimitive, "{} is not an input primitive", static_cast<u32>(geometry.input));
}

void EntryChecker::checkDomain() const {
  const ops::TessellationProperties& tessellation = entry_.tessellation;
  requireRange(entry_.stage == Stage::Hull ? Rule::SmHSInputControlPointCountRange
                                           : Rule::SmDSInputControlPointCountRange,
               "the number of input control points", tessellation.inputControlPoints, 0, 32);
  if (tessellation.domain == ops::TessDomain::Undefined || tessellation.domain > ops::TessDomain::Quad)
    fail(Rule::SmValidDomain, "the domain must be isoline, tri or quad");
}

void EntryChecker::checkHull() const {
  using enum ops::TessOutput;
  const ops::TessellationProperties& tessellation = entry_.tessellation;
  checkDomain();
  requireRange(Rule::SmOutputControlPointCountRange, "outputcontrolpoints", tessellation.outputControlPoints, 1, 32);
  if (tessellation.inputControlPoints == 0 && !entry_.signatures.input.empty())
    fail(Rule::SmZeroHSInputControlPointWithInput, "a hull shader with no input control points cannot have inputs");
  if (tessellation.partitioning == ops::TessPartitioning::Undefined ||
      tessellation.partitioning > ops::TessPartitioning::FractionalEven)
    fail(Rule::MetaTessellatorPartition, "the partitioning must be integer, pow2, fractional_odd or fractional_even");
  if (tessellation.maxTessFactor < 1 || tessellation.maxTessFactor > 64)
    fail(Rule::MetaMaxTessFactor, "maxtessfactor is {}, but must be from 1 to 64", tessellation.maxTessFactor);
  const bool isolines = tessellation.domain == ops::TessDomain::IsoLine;
  if (tessellation.output == Undefined || tessellation.output > TriangleCcw)
    fail(Rule::MetaTessellatorOutputPrimitive, "the output topology must be point, line, triangle_cw or triangle_ccw");
  else if (isolines && tessellation.output >= TriangleCw)
    fail(Rule::SmIsoLineOutputPrimitiveMismatch, "the isoline domain cannot make triangles");
  else if (!isolines && tessellation.output == Line)
    fail(Rule::SmTriOutputPrimitiveMismatch, "only the isoline domain can make lines");
}

void EntryChecker::checkNode() const {
  using Flag = ops::NodeIoFlag;
  const ops::NodeProperties& node = entry_.node;
  const u32 granularity = node.launch == ops::NodeLaunch::Broadcasting ? Flag::DispatchRecord
                          : node.launch == ops::NodeLaunch::Coalescing ? Flag::GroupRecord
                                                                       : Flag::ThreadRecord;
  if (node.inputs.size() > 1)
    fail(Rule::DeclMultipleNodeInputs, "the node '{}' has {} inputs, but may have one", entry_.name,
         node.inputs.size());
  for (const ops::NodePort& input : node.inputs)
    if (!(input.flags & Flag::EmptyRecord) && (input.flags & Flag::GranularityMask) != granularity)
      fail(Rule::DeclNodeLaunchInputType, "the input record of the node '{}' does not suit its launch mode",
           entry_.name);
}

void EntryChecker::checkRayParameters() const {
  const std::span<const TypeId> parameters =
      context_.module[context_.module.function(entry_.function).valueType].members;
  const std::array declared{entry_.payloadSize, entry_.attributeSize};
  for (size_t position = 0; position < std::min(parameters.size(), declared.size()); ++position)
    if (const u64 size = context_.sizeOf(context_.pointeeOrSelf(parameters[position])); size > declared[position])
      fail(Rule::SmRayShaderPayloadSize, "parameter {} of '{}' has {} bytes, but the metadata declares {}", position,
           entry_.name, size, declared[position]);
}

void EntryChecker::check() const {
  if (kindOf(entry_.function) != ValueKind::Function || context_.module.function(entry_.function).isDeclaration())
    return fail(Rule::MetaEntryFunction, "the entry point '{}' has no code", entry_.name);
  if (entry_.stage != Stage::Node && entry_.node.launch != ops::NodeLaunch::Invalid)
    fail(Rule::MetaComputeWithNode, "'{}' has the properties of a node, but is not one", entry_.name);
  checkWaveSize();
  checkWaveSizeTags();
  if (hasThreadGroups(entry_.stage))
    checkThreads();
  if (isRayStage(entry_.stage))
    checkRayParameters();
  switch (entry_.stage) {
  case Stage::Geometry: return checkGeometry();
  case Stage::Domain: return checkDomain();
  case Stage::Hull: return checkHull();
  case Stage::Node: return checkNode();
  case Stage::Mesh:
    requireRange(Rule::SmMeshShaderMaxVertexCount, "the number of vertices", entry_.mesh.maxVertexCount, 0, 256);
    return requireRange(Rule::SmMeshShaderMaxPrimitiveCount, "the number of primitives", entry_.mesh.maxPrimitiveCount,
                        0, 256);
  default: return;
  }
}

} // namespace

void checkEntryPoint(Context& context, const dxil::EntryPoint& entry) { EntryChecker(context, entry).check(); }

} // namespace dxilc::validate
