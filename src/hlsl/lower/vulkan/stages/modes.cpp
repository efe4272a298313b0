#include "hlsl/lower/vulkan/stages/modes.h"

#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/native.h"
#include "ops/spirv.h"

namespace dxilc::lower::vulkan {

using sema::AttributeKind;
using Mode = spv::ExecutionMode;

namespace {

spv::ExecutionModel modelOf(const Context& context) {
  using enum spv::ExecutionModel;
  switch (context.stage) {
  case Stage::Pixel: return Fragment;
  case Stage::Vertex: return Vertex;
  case Stage::Geometry: return Geometry;
  case Stage::Hull: return TessellationControl;
  case Stage::Domain: return TessellationEvaluation;
  case Stage::Compute: return GLCompute;
  case Stage::RayGeneration: return RayGenerationKHR;
  case Stage::Intersection: return IntersectionKHR;
  case Stage::AnyHit: return AnyHitKHR;
  case Stage::ClosestHit: return ClosestHitKHR;
  case Stage::Miss: return MissKHR;
  case Stage::Callable: return CallableKHR;
  case Stage::Mesh: return MeshEXT;
  case Stage::Amplification: return TaskEXT;
  default: context.fail("{} shaders are not supported in SPIR-V", stageName(context.stage));
  }
}

void reconvergeMaximally(Entry& entry) {
  entry.declaration().require("SPV_KHR_maximal_reconvergence");
  entry.addMode({ops::maximallyReconvergesMode});
}

void declarePixelModes(Entry& entry) {
  constexpr std::pair<AttributeKind, Mode> modes[] = {
      {AttributeKind::EarlyDepthStencil, Mode::EarlyFragmentTests},
      {AttributeKind::VkPostDepthCoverage, Mode::PostDepthCoverage},
      {AttributeKind::VkEarlyAndLateTests, Mode::EarlyAndLateFragmentTestsAMD},
      {AttributeKind::VkDepthUnchanged, Mode::DepthUnchanged},
      {AttributeKind::VkStencilUnchangedFront, Mode::StencilRefUnchangedFrontAMD},
      {AttributeKind::VkStencilGreaterFront, Mode::StencilRefGreaterFrontAMD},
      {AttributeKind::VkStencilLessFront, Mode::StencilRefLessFrontAMD},
      {AttributeKind::VkStencilUnchangedBack, Mode::StencilRefUnchangedBackAMD},
      {AttributeKind::VkStencilGreaterBack, Mode::StencilRefGreaterBackAMD},
      {AttributeKind::VkStencilLessBack, Mode::StencilRefLessBackAMD}};
  const sema::Attributes attributes = entry.shader.function->attributes;
  entry.addMode({Mode::OriginUpperLeft});
  for (const auto& [kind, mode] : modes) {
    if (!sema::find(attributes, kind))
      continue;
    entry.addMode({mode});
    if (mode == Mode::EarlyAndLateFragmentTestsAMD || mode >= Mode::StencilRefUnchangedFrontAMD)
      entry.declaration().require("SPV_AMD_shader_early_and_late_fragment_tests");
  }
  if (sema::find(attributes, AttributeKind::WaveOpsIncludeHelperLanes)) {
    reconvergeMaximally(entry);
    entry.declaration().require(ops::quadControlCapability).require("SPV_KHR_quad_control");
    entry.addMode({ops::requireFullQuadsMode});
  }
}

void declareGeometryModes(const Context& context, Entry& entry, const ops::GeometryProperties& geometry) {
  using enum ops::InputPrimitive;
  if (geometry.input >= Patch1)
    context.fail("in Vulkan, a geometry shader cannot take a patch");
  entry.addMode({Mode::OutputVertices, geometry.maxVertexCount});
  entry.addMode({Mode::Invocations, geometry.instanceCount});
  entry.addMode({geometry.input == Line               ? Mode::InputLines
                 : geometry.input == Triangle         ? Mode::Triangles
                 : geometry.input == LineAdjacent     ? Mode::InputLinesAdjacency
                 : geometry.input == TriangleAdjacent ? Mode::InputTrianglesAdjacency
                                                      : Mode::InputPoints});
  entry.addMode({geometry.topology == ops::Topology::LineStrip       ? Mode::OutputLineStrip
                 : geometry.topology == ops::Topology::TriangleStrip ? Mode::OutputTriangleStrip
                                                                     : Mode::OutputPoints});
}

void declareTessellationModes(const Context& context, Entry& entry, const ops::TessellationProperties& tessellation) {
  using enum ops::TessPartitioning;
  using Output = ops::TessOutput;
  if (tessellation.domain != ops::TessDomain::Undefined)
    entry.addMode(
        {std::array{Mode::Isolines, Mode::Triangles, Mode::Quads}[static_cast<u32>(tessellation.domain) - 1]});
  if (context.stage == Stage::Domain)
    return;
  if (tessellation.partitioning == Pow2)
    context.fail("Vulkan has no partitioning like 'pow2'");
  if (tessellation.partitioning != Undefined)
    entry.addMode({tessellation.partitioning == Integer         ? Mode::SpacingEqual
                   : tessellation.partitioning == FractionalOdd ? Mode::SpacingFractionalOdd
                                                                : Mode::SpacingFractionalEven});
  if (tessellation.output != Output::Undefined && tessellation.output != Output::Line)
    entry.addMode({tessellation.output == Output::Point        ? Mode::PointMode
                   : tessellation.output == Output::TriangleCw ? Mode::VertexOrderCw
                                                               : Mode::VertexOrderCcw});
  entry.addMode({Mode::OutputVertices, tessellation.outputControlPoints});
}

void declareMeshModes(Entry& entry, const ops::MeshProperties& mesh) {
  entry.addMode({mesh.topology == ops::MeshTopology::Line       ? Mode::OutputLinesEXT
                 : mesh.topology == ops::MeshTopology::Triangle ? Mode::OutputTrianglesEXT
                                                                : Mode::OutputPoints});
  entry.addMode({Mode::OutputVertices, std::max(mesh.maxVertexCount, 1U)});
  entry.addMode({Mode::OutputPrimitivesEXT, std::max(mesh.maxPrimitiveCount, 1U)});
}

void declareModesOfOptions(Entry& entry, const ops::VulkanOptions& options) {
  if (options.reconvergesMaximally)
    reconvergeMaximally(entry);
  if (options.preservesSpecialFloats)
    entry.addMode({Mode::SignedZeroInfNanPreserve, 32});
  if (options.preservesDenormals)
    entry.addMode({*options.preservesDenormals ? Mode::DenormPreserve : Mode::DenormFlushToZero, 32});
}

} // namespace

void declareModes(Context& context) {
  Entry& entry = *abiOf(context).entry;
  const ops::StageProperties& properties = entry.shader.properties;
  const sema::Attributes attributes = entry.shader.function->attributes;
  entry.declaration().words = {modelOf(context)};
  if ((ops::stageBit(context.stage) & groupStages) != 0)
    entry.addMode({Mode::LocalSize, properties.threads[0], properties.threads[1], properties.threads[2]});
  if (context.stage == Stage::Pixel)
    declarePixelModes(entry);
  else if (context.stage == Stage::Geometry)
    declareGeometryModes(context, entry, properties.geometry);
  else if (context.stage == Stage::Hull || context.stage == Stage::Domain)
    declareTessellationModes(context, entry, properties.tessellation);
  else if (context.stage == Stage::Mesh)
    declareMeshModes(entry, properties.mesh);
  declareModesOfOptions(entry, abiOf(context).options);

  for (const sema::Attribute& attribute : attributes) {
    if (attribute.kind == AttributeKind::VkExecutionMode)
      entry.addMode({attribute.arguments[0].integer});
    else if (attribute.kind == AttributeKind::WaveSize)
      context.diagnostics.warning(Warning::Unnamed, attribute.loc,
                                  "SPIR-V cannot hold a wave size; set it with VK_EXT_subgroup_size_control");
  }
  entry.require(attributes);
  entry.require(context.program.requirements);
}

void declareQuads(Context& context) {
  Entry& entry = *abiOf(context).entry;
  if ((ops::stageBit(context.stage) & groupStages) == 0)
    return;
  const std::vector<ir::Inst>& code = context.builder.body().insts;
  const auto derivative =
      std::ranges::find_if(code, [](const ir::Inst& inst) { return (ir::effectsOf(inst.op) & ops::Derivative) != 0; });
  const auto [x, y, z] = entry.shader.properties.threads;
  const bool isLinear = x % 4 == 0 && y == 1 && z == 1, formsQuads = isLinear || (x % 2 == 0 && y % 2 == 0);
  if (derivative != code.end() && !formsQuads)
    context.diagnostics.fatal(
        derivative->loc, "a derivative needs a group that is a row of 4n threads, or has an even width and height");
  if (!formsQuads || (derivative == code.end() && !entry.usesQuads))
    return;
  constexpr std::string_view older = "SPV_NV_compute_shader_derivatives";
  entry.declaration().require(abiOf(context).options.allows(older) ? older : "SPV_KHR_compute_shader_derivatives");
  entry.addMode({isLinear ? Mode::DerivativeGroupLinearNV : Mode::DerivativeGroupQuadsNV});
}

} // namespace dxilc::lower::vulkan
