#include "dxil/container/features.h"

#include "dxil/container/bytes.h"
#include "dxil/container/function_flags.h"
#include "dxil/container/parts.h"
#include "dxil/module/data_layout.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using dxil::maskOf;
using dxil::ShaderFlag;
using ops::stageBit;

struct Feature {
  ShaderFlag flag;
  /// Its bit among D3D_SHADER_FEATURE.
  u8 bit;
  /// The minor version of the first shader model that has it.
  u8 since = 0;
};

constexpr u8 minimumPrecisionBit = 4, nativeLowPrecisionBit = 18;
constexpr Feature featureTable[] = {
    {ShaderFlag::Doubles, 0},
    {ShaderFlag::CSRawAndStructuredViaShader4X, 1},
    {ShaderFlag::UavsAtEveryStage, 2},
    {ShaderFlag::Uavs64, 3},
    {ShaderFlag::DoubleExtensions, 5},
    {ShaderFlag::Msad, 6},
    {ShaderFlag::Level9ComparisonFiltering, 7},
    {ShaderFlag::TiledResources, 8},
    {ShaderFlag::StencilRef, 9},
    {ShaderFlag::InnerCoverage, 10},
    {ShaderFlag::UavLoadAdditionalFormats, 11},
    {ShaderFlag::Rovs, 12},
    {ShaderFlag::ViewportAndRTArrayIndex, 13},
    {ShaderFlag::WaveOps, 14},
    {ShaderFlag::Int64Ops, 15},
    {ShaderFlag::ViewID, 16, 1},
    {ShaderFlag::Barycentrics, 17, 1},
    {ShaderFlag::ShadingRate, 19, 4},
    {ShaderFlag::RaytracingTier1_1, 20, 5},
    {ShaderFlag::SamplerFeedback, 21, 5},
    {ShaderFlag::AtomicInt64OnTypedResource, 22, 6},
    {ShaderFlag::AtomicInt64OnGroupShared, 23, 6},
    {ShaderFlag::DerivativesInMeshAndAmpShaders, 24, 6},
    {ShaderFlag::ResourceDescriptorHeapIndexing, 25, 6},
    {ShaderFlag::SamplerDescriptorHeapIndexing, 26, 6},
    {ShaderFlag::AtomicInt64OnHeapResource, 28, 6},
    {ShaderFlag::AdvancedTextureOps, 29, 7},
    {ShaderFlag::WriteableMSAATextures, 30, 7},
    {ShaderFlag::SampleCmpGradientOrBias, 31, 8},
    {ShaderFlag::ExtendedCommandInfo, 32, 8},
    {ShaderFlag::UsesDerivatives, 40},
    {ShaderFlag::RequiresGroup, 41},
};

bool isMeshPipelineStage(Stage stage) { return stage == Stage::Mesh || stage == Stage::Amplification; }

/// Versions 1.5 to 1.7 gave every function the flag if a subobject needed it.
u64 flagsOfSubobjects(const dxil::Shader& shader) {
  constexpr u32 allowStateObjectAdditions = 4;
  const auto needsTier1_1 = [](const ops::Subobject& subobject) {
    return subobject.kind == ops::SubobjectKind::RaytracingPipelineConfig1 ||
           (subobject.kind == ops::SubobjectKind::StateObjectConfig &&
            (subobject.numbers[0] & allowStateObjectAdditions));
  };
  const bool counts = validatorAtLeast(shader, 5) && !validatorAtLeast(shader, 8);
  return counts && std::ranges::any_of(shader.subobjects, needsTier1_1) ? maskOf(ShaderFlag::RaytracingTier1_1) : 0;
}

u64 flagsOfResources(const dxil::Shader& shader) {
  constexpr u32 fewUavs = 8;
  u64 flags = 0, uavCount = 0;
  for (const ops::ResourceClass resourceClass : {ops::ResourceClass::Srv, ops::ResourceClass::Uav}) {
    for (const dxil::Resource& resource : shader.resourcesOf(resourceClass)) {
      if (resource.kind == ops::ResourceKind::RawBuffer || resource.kind == ops::ResourceKind::StructuredBuffer)
        flags |= maskOf(ShaderFlag::RawAndStructuredBuffers);
      if (resource.rasterizerOrdered)
        flags |= maskOf(ShaderFlag::Rovs);
      if (resourceClass == ops::ResourceClass::Uav)
        uavCount += validatorAtLeast(shader, 6) ? resource.rangeSize : 1;
    }
  }
  if (uavCount > fewUavs)
    flags |= maskOf(ShaderFlag::Uavs64);
  const bool stageCounts = validatorAtLeast(shader, 8) ? shader.stage >= Stage::Vertex && shader.stage <= Stage::Domain
                                                       : shader.stage != Stage::Compute && shader.stage != Stage::Pixel;
  return uavCount && stageCounts ? flags | maskOf(ShaderFlag::UavsAtEveryStage) : flags;
}

void requireModel(FunctionNeeds& needs, u8 minor) {
  needs.shaderModel.minor = std::max(needs.shaderModel.minor, minor);
}

void addBarrierNeeds(FunctionNeeds& needs, const dxil::Module& module, const OpCall& call) {
  using enum ops::Opcode;
  constexpr u64 nodeMemory = ops::MemoryType::NodeInput | ops::MemoryType::NodeOutput;
  const auto operand = [&](u32 index) { return module.integerValue(call.operands[index]).value_or(0); };
  const bool ofNodeMemory =
      call.opcode == BarrierByMemoryType && operand(0) != ops::MemoryType::All && (operand(0) & nodeMemory);
  if (ofNodeMemory)
    requireModel(needs, 8);
  if ((call.opcode == BarrierByMemoryType || call.opcode == BarrierByMemoryHandle) &&
      (operand(1) & ops::BarrierSemantic::ReorderScope)) {
    requireModel(needs, 9);
    needs.stages &= stageBit(Stage::Library) | stageBit(Stage::RayGeneration);
  } else if (ofNodeMemory || call.opcode == BarrierByNodeRecordHandle) {
    needs.stages &= stageBit(Stage::Library) | stageBit(Stage::Node);
  } else if (barrierNeedsGroup(module, call)) {
    needs.stages &= stageBit(Stage::Library) | stageBit(Stage::Compute) | stageBit(Stage::Amplification) |
                    stageBit(Stage::Mesh) | stageBit(Stage::Node);
  }
}

void addCallNeeds(FunctionNeeds& needs, const dxil::Module& module, const dxil::Shader& shader, const OpCall& call,
                  dxil::TypeId result) {
  using enum ops::Opcode;
  const ops::OpInfo& info = ops::info(call.opcode);
  if (!info.rewritable)
    requireModel(needs, info.shaderModel.minor);
  if (!validatorAtLeast(shader, 8) && info.hasAny(ops::Derivative))
    needs.stages &= ~(stageBit(Stage::Compute) | stageBit(Stage::Amplification) | stageBit(Stage::Mesh));
  if (validatorAtLeast(shader, 5) || !isWaveOp(call.opcode))
    needs.stages &= info.stages;
  if (!validatorAtLeast(shader, 5))
    return;
  addBarrierNeeds(needs, module, call);
  const bool isAtomic64 =
      (call.opcode == AtomicBinOp || call.opcode == AtomicCompareExchange) && result == dxil::TypeId::I64;
  const bool isNewHandle = call.opcode == AnnotateHandle || call.opcode == CreateHandleFromBinding;
  if (isAtomic64 || (isNewHandle && shader.validatorVersion == Version{1, 6}))
    requireModel(needs, 6);
}

void addEntryNeeds(FunctionNeeds& needs, const dxil::EntryPoint& entry) {
  const bool usesDerivatives = needs.flags & maskOf(ShaderFlag::UsesDerivatives);
  if (usesDerivatives && isMeshPipelineStage(entry.stage))
    needs.flags |= maskOf(ShaderFlag::DerivativesInMeshAndAmpShaders);
  if (entry.waveSize.min || (usesDerivatives && entry.stage == Stage::Compute))
    requireModel(needs, 6);
  if (entry.waveSize.max || entry.stage == Stage::Node)
    requireModel(needs, 8);
  if (isMeshPipelineStage(entry.stage))
    requireModel(needs, 5);
  if (entry.stage >= Stage::RayGeneration && entry.stage <= Stage::Callable)
    requireModel(needs, 3);
}

void finishNeeds(FunctionNeeds& needs, const dxil::Shader& shader, const dxil::EntryPoint* entry) {
  const bool isModern = validatorAtLeast(shader, 8);
  const Stage lastStage = isModern ? Stage::Node : validatorAtLeast(shader, 5) ? Stage::Amplification : Stage::Callable;
  needs.stages &=
      entry && entry->stage < Stage::Invalid ? stageBit(entry->stage) : lowBits(static_cast<u32>(lastStage) + 1);
  if (entry && isModern)
    addEntryNeeds(needs, *entry);
  if (featureBitsOf(needs.flags) >> nativeLowPrecisionBit & 1)
    requireModel(needs, 2);
  for (const Feature& feature : featureTable) {
    if ((needs.flags & maskOf(feature.flag)) && (isModern || feature.since == 1))
      requireModel(needs, feature.since);
  }
}

struct CallEdge {
  u32 caller, callee;
};

void addNeedsOfCallees(std::vector<FunctionNeeds>& all, std::span<const CallEdge> calls) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const CallEdge& call : calls) {
      const FunctionNeeds before = all[call.caller];
      FunctionNeeds& caller = all[call.caller];
      caller.flags |= all[call.callee].flags;
      caller.stages &= all[call.callee].stages;
      requireModel(caller, all[call.callee].shaderModel.minor);
      changed |=
          caller.flags != before.flags || caller.stages != before.stages || caller.shaderModel != before.shaderModel;
    }
  }
}

} // namespace

u64 computeShaderFlags(const dxil::Module& module, const dxil::Shader& shader) {
  u64 flags = (shader.flags & ~checkedFlags) | flagsOfResources(shader) | flagsOfSubobjects(shader);
  for (u32 function = 0; function < module.functions.size(); ++function)
    flags |= flagsOfFunction(module, shader, function);
  if (isMeshPipelineStage(shader.stage) && (flags & maskOf(ShaderFlag::UsesDerivatives)))
    flags |= maskOf(ShaderFlag::DerivativesInMeshAndAmpShaders);
  return flags & ~(maskOf(ShaderFlag::UsesDerivatives) | maskOf(ShaderFlag::RequiresGroup));
}

u64 featureBitsOf(u64 shaderFlags) {
  u64 bits = 0;
  for (const Feature& feature : featureTable)
    bits |= u64{(shaderFlags & maskOf(feature.flag)) != 0} << feature.bit;
  if (shaderFlags & maskOf(ShaderFlag::LowPrecisionPresent))
    bits |=
        u64{1} << (shaderFlags & maskOf(ShaderFlag::NativeLowPrecision) ? nativeLowPrecisionBit : minimumPrecisionBit);
  return bits;
}

std::vector<u8> buildFeatureInfo(const dxil::Shader& shader) {
  std::vector<u8> part;
  appendBytes(part, featureBitsOf(shader.flags));
  return part;
}

std::vector<FunctionNeeds> needsOfFunctions(const dxil::Module& module, const dxil::Shader& shader) {
  std::vector<FunctionNeeds> all(module.functions.size());
  std::vector<CallEdge> calls;
  for (u32 index = 0; index < all.size(); ++index) {
    const dxil::Function& function = module.functions[index];
    all[index].flags = flagsOfFunction(module, shader, index) | flagsOfSubobjects(shader);
    for (const dxil::Instruction& instruction : function.instructions) {
      if (instruction.opcode != dxil::Opcode::Call)
        continue;
      if (const std::optional<OpCall> call = asOpCall(module, function, instruction))
        addCallNeeds(all[index], module, shader, *call, instruction.type);
      else if (kindOf(instruction.callee()) == dxil::ValueKind::Function)
        calls.push_back({index, indexOf(instruction.callee())});
    }
  }
  if (validatorAtLeast(shader, 8))
    addNeedsOfCallees(all, calls);
  for (u32 index = 0; index < all.size(); ++index)
    finishNeeds(all[index], shader, entryPointOf(shader, index));
  return all;
}

u32 groupSharedBytes(const dxil::Module& module) {
  u64 total = 0;
  for (const dxil::Variable& variable : module.variables) {
    if (variable.addressSpace == dxil::address_space::groupShared)
      total += dxil::DataLayout(module).allocSize(variable.valueType);
  }
  return static_cast<u32>(total);
}

} // namespace dxilc::container
