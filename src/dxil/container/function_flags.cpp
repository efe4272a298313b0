#include "dxil/container/function_flags.h"

#include "dxil/container/parts.h"
#include "dxil/module/globals.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using dxil::maskOf;
using dxil::ShaderFlag;
using dxil::TypeId;
using dxil::ValueId;
using dxil::ValueKind;
using ops::Opcode;

constexpr u64 flagIf(bool condition, ShaderFlag flag) { return condition ? maskOf(flag) : 0; }

/// The flags that an operation needs whatever its operands are.
constexpr auto flagsOfOpcode = [] {
  using enum Opcode;
  std::array<u64, ops::opcodeLimit> table{};
  const auto give = [&](ShaderFlag flag, std::initializer_list<Opcode> opcodes) {
    for (const Opcode opcode : opcodes)
      table[static_cast<u32>(opcode)] |= maskOf(flag);
  };
  give(ShaderFlag::WaveOps, {WaveIsFirstLane,
                             WaveGetLaneIndex,
                             WaveGetLaneCount,
                             WaveAnyTrue,
                             WaveAllTrue,
                             WaveActiveAllEqual,
                             WaveActiveBallot,
                             WaveReadLaneAt,
                             WaveReadLaneFirst,
                             WaveActiveOp,
                             WaveActiveBit,
                             WavePrefixOp,
                             QuadReadLaneAt,
                             QuadOp,
                             WaveAllBitCount,
                             WavePrefixBitCount,
                             WaveMatch,
                             WaveMultiPrefixOp,
                             WaveMultiPrefixBitCount,
                             QuadVote,
                             GetGroupWaveIndex,
                             GetGroupWaveCount});
  give(ShaderFlag::RequiresGroup, {GetGroupWaveIndex, GetGroupWaveCount});
  give(ShaderFlag::SamplerFeedback,
       {WriteSamplerFeedback, WriteSamplerFeedbackBias, WriteSamplerFeedbackLevel, WriteSamplerFeedbackGrad});
  give(ShaderFlag::UsesDerivatives, {Sample, SampleBias, SampleCmp, SampleCmpBias, DerivFineX, DerivFineY, DerivCoarseX,
                                     DerivCoarseY, CalculateLOD});
  give(ShaderFlag::TiledResources, {CheckAccessFullyMapped});
  give(ShaderFlag::Msad, {Msad});
  give(ShaderFlag::InnerCoverage, {InnerCoverage});
  give(ShaderFlag::ViewID, {ViewID});
  give(ShaderFlag::RaytracingTier1_1, {AllocateRayQuery, AllocateRayQuery2, GeometryIndex});
  give(ShaderFlag::Barycentrics, {AttributeAtVertex});
  give(ShaderFlag::AdvancedTextureOps, {TextureStoreSample, SampleCmpLevel, TextureGatherRaw});
  give(ShaderFlag::WriteableMSAATextures, {TextureStoreSample});
  give(ShaderFlag::ExtendedCommandInfo, {StartVertexLocation, StartInstanceLocation});
  return table;
}();

/// What the flags need to know of the resource behind a handle.
struct HandleFacts {
  ops::ResourceKind kind = ops::ResourceKind::Invalid;
  bool isUav = false;
  u64 components = 0;
};

class FlagCollector {
public:
  FlagCollector(const dxil::Module& module, const dxil::Shader& shader, const dxil::Function& function)
      : module_(module), shader_(shader), function_(function), uavs_(shader.resourcesOf(ops::ResourceClass::Uav)) {}

  u64 collect() {
    for (const dxil::Instruction& instruction : function_.instructions)
      visit(instruction);
    return flags_;
  }

private:
  u64 flagsOfType(TypeId type) const {
    if (type > TypeId::I64)
      return flagIf(module_[type].addressSpace == dxil::address_space::groupShared, ShaderFlag::RequiresGroup);
    return flagIf(type == TypeId::Double, ShaderFlag::Doubles) | flagIf(type == TypeId::I64, ShaderFlag::Int64Ops) |
           flagIf(type == TypeId::Half || type == TypeId::I16, ShaderFlag::LowPrecisionPresent);
  }

  void visit(const dxil::Instruction& instruction) {
    using enum dxil::Opcode;
    const dxil::Opcode opcode = instruction.opcode;
    const std::optional<OpCall> call = opcode == Call ? asOpCall(module_, function_, instruction) : std::nullopt;
    if ((opcode == Call && !call) || opcode == ExtractElement || opcode == InsertElement)
      return;
    u64 ofTypes = flagsOfType(instruction.type);
    for (const ValueId operand : function_.operands(instruction)) {
      if (kindOf(operand) < ValueKind::Function)
        ofTypes |= flagsOfType(module_.typeOf(function_, operand));
    }
    flags_ |= ofTypes;
    if (ofTypes & maskOf(ShaderFlag::Doubles)) {
      const bool isExtension =
          opcode == FDiv || (opcode >= FPToUI && opcode <= SIToFP) || (call && call->opcode == Opcode::Fma);
      flags_ |= flagIf(isExtension, ShaderFlag::DoubleExtensions);
    }
    if (ofTypes & maskOf(ShaderFlag::Int64Ops)) {
      flags_ |= flagIf(opcode == AtomicRmw || opcode == CmpXchg, ShaderFlag::AtomicInt64OnGroupShared);
      if (call && (call->opcode == Opcode::AtomicBinOp || call->opcode == Opcode::AtomicCompareExchange))
        visitAtomic64(call->operands[0]);
    }
    if (call)
      visitCall(*call);
  }

  void visitCall(const OpCall& call) {
    using enum Opcode;
    flags_ |= flagsOfOpcode[static_cast<u32>(call.opcode)];
    switch (call.opcode) {
    case TextureLoad: visitOffsets(call.operands.subspan(5, 3)); return visitTypedLoad(call.operands[0]);
    case BufferLoad: return visitTypedLoad(call.operands[0]);
    case SampleLevel:
    case SampleCmpLevelZero: return visitOffsets(call.operands.subspan(6, 3));
    case Sample:
    case SampleBias:
    case SampleCmp:
    case SampleCmpBias:
    case SampleGrad:
    case SampleCmpGrad: return visitClampedSample(call);
    case CreateHandleFromHeap:
      flags_ |= maskOf(module_.integerValue(call.operands[1]).value_or(0) ? ShaderFlag::SamplerDescriptorHeapIndexing
                                                                          : ShaderFlag::ResourceDescriptorHeapIndexing);
      return;
    case CreateHandle:
    case CreateHandleForLib:
    case AnnotateHandle: return visitHandle(factsOf(call));
    default: flags_ |= flagIf(barrierNeedsGroup(module_, call), ShaderFlag::RequiresGroup);
    }
  }

  void visitOffsets(std::span<const ValueId> offsets) {
    for (const ValueId offset : offsets)
      flags_ |= flagIf(kindOf(offset) != ValueKind::Constant, ShaderFlag::AdvancedTextureOps);
  }

  void visitClampedSample(const OpCall& call) {
    visitOffsets(call.operands.subspan(6, 3));
    const ValueId clamp = call.operands.back();
    const bool clamps = kindOf(clamp) != ValueKind::Constant || (module_.constant(clamp).bits & lowBits(31)) != 0;
    flags_ |= flagIf(clamps && validatorAtLeast(shader_, 8), ShaderFlag::TiledResources);
    // Only the function's last such sample counts.
    flags_ &= ~maskOf(ShaderFlag::SampleCmpGradientOrBias);
    flags_ |= flagIf(call.opcode == Opcode::SampleCmpGrad || call.opcode == Opcode::SampleCmpBias,
                     ShaderFlag::SampleCmpGradientOrBias);
  }

  void visitTypedLoad(ValueId handle) {
    const HandleFacts facts = factsOf(handle);
    const bool isWide = (ops::isTyped(facts.kind) && facts.components > 1) || !validatorAtLeast(shader_, 1);
    flags_ |= flagIf(facts.isUav && isWide, ShaderFlag::UavLoadAdditionalFormats);
  }

  void visitHandle(const HandleFacts& facts) {
    flags_ |= flagIf(facts.isUav, ShaderFlag::ResourcesMayNotAlias) |
              flagIf(facts.isUav && ops::isMultisampled(facts.kind), ShaderFlag::WriteableMSAATextures);
  }

  void visitAtomic64(ValueId handle) {
    flags_ |= flagIf(ops::isTyped(factsOf(handle).kind), ShaderFlag::AtomicInt64OnTypedResource);
    const std::optional<OpCall> annotation = producerOf(handle);
    const std::optional<OpCall> origin =
        annotation && annotation->opcode == Opcode::AnnotateHandle ? producerOf(annotation->operands[0]) : std::nullopt;
    const bool isBound = origin && (bindsDeclaredUav(*origin) || uavOf(*origin));
    flags_ |= flagIf(!isBound, ShaderFlag::AtomicInt64OnHeapResource);
  }

  bool bindsDeclaredUav(const OpCall& call) const {
    if (call.opcode != Opcode::CreateHandleFromBinding)
      return false;
    const ValueId binding = call.operands[0];
    return std::ranges::any_of(uavs_, [&](const dxil::Resource& uav) {
      return wordOf(binding, 0) == uav.lowerBound && wordOf(binding, 1) == upperBoundOf(uav) &&
             wordOf(binding, 2) == uav.space && wordOf(binding, 3) == static_cast<u32>(ops::ResourceClass::Uav);
    });
  }

  /// A field of a constant struct. Zero if there is none.
  u32 wordOf(ValueId aggregate, u32 field) const {
    if (kindOf(aggregate) != ValueKind::Constant || field >= module_.constant(aggregate).operands.size())
      return 0;
    return static_cast<u32>(module_.integerValue(module_.constant(aggregate).operands[field]).value_or(0));
  }

  std::optional<OpCall> producerOf(ValueId value) const {
    return kindOf(value) == ValueKind::Instruction ? asOpCall(module_, function_, function_.instruction(value))
                                                   : std::nullopt;
  }

  /// An element of a library's array is not found.
  const dxil::Resource* uavOf(const OpCall& call) const {
    if (call.opcode == Opcode::CreateHandle) {
      const u64 id = module_.integerValue(call.operands[1]).value_or(uavs_.size());
      return module_.integerValue(call.operands[0]) == static_cast<u64>(ops::ResourceClass::Uav) && id < uavs_.size()
                 ? &uavs_[id]
                 : nullptr;
    }
    if (call.opcode != Opcode::CreateHandleForLib || kindOf(call.operands[0]) != ValueKind::Instruction)
      return nullptr;
    const dxil::Instruction& load = function_.instruction(call.operands[0]);
    if (load.opcode != dxil::Opcode::Load)
      return nullptr;
    const auto found = std::ranges::find(uavs_, function_.operands(load)[0], [&](const dxil::Resource& uav) {
      return variableBehind(module_, uav.symbol);
    });
    return found == uavs_.end() ? nullptr : &*found;
  }

  /// The lanes of the first field of a resource's struct.
  u64 componentsOf(const dxil::Resource& resource) const {
    if (resource.symbol == ValueId::None)
      return 0;
    TypeId type = module_.typeOf(resource.symbol);
    while (module_[type].kind == dxil::TypeKind::Pointer || module_[type].kind == dxil::TypeKind::Array)
      type = module_[type].element;
    const dxil::Type& texel = module_[module_.memberType(type, 0)];
    return texel.kind == dxil::TypeKind::Vector ? texel.count : 1;
  }

  HandleFacts factsOf(ValueId handle) const {
    const std::optional<OpCall> call = producerOf(handle);
    return call ? factsOf(*call) : HandleFacts{};
  }

  HandleFacts factsOf(const OpCall& call) const {
    if (const dxil::Resource* uav = uavOf(call))
      return {uav->kind, true, componentsOf(*uav)};
    if (call.opcode != Opcode::AnnotateHandle)
      return {};
    const auto properties = ops::ResourceProperties::decode(wordOf(call.operands[1], 0), wordOf(call.operands[1], 1));
    return {properties.kind, properties.isUav, properties.componentCount()};
  }

  const dxil::Module& module_;
  const dxil::Shader& shader_;
  const dxil::Function& function_;
  const std::vector<dxil::Resource>& uavs_;
  u64 flags_ = 0;
};

u64 flagsOfSignatures(const dxil::Shader& shader, const dxil::EntryPoint& entry) {
  using enum ops::SemanticKind;
  const auto isArrayIndex = [](ops::SemanticKind kind) {
    return kind == ViewportArrayIndex || kind == RenderTargetArrayIndex;
  };
  const bool tessellates = entry.stage == Stage::Hull || entry.stage == Stage::Domain;
  const bool inputIndexCounts = entry.stage == Stage::Geometry || (tessellates && validatorAtLeast(shader, 4));
  const bool outputIndexCounts = entry.stage == Stage::Vertex || tessellates;
  u64 flags = 0;
  for (const ops::SignatureElement& input : entry.signatures.input) {
    flags |= flagIf(isArrayIndex(input.kind) && inputIndexCounts, ShaderFlag::ViewportAndRTArrayIndex) |
             flagIf(input.kind == ShadingRate, ShaderFlag::ShadingRate) |
             flagIf(input.kind == Barycentrics, ShaderFlag::Barycentrics);
  }
  for (const ops::SignatureElement& output : entry.signatures.output) {
    flags |= flagIf(isArrayIndex(output.kind) && outputIndexCounts, ShaderFlag::ViewportAndRTArrayIndex) |
             flagIf(output.kind == ShadingRate, ShaderFlag::ShadingRate) |
             flagIf(output.kind == StencilRef && entry.stage == Stage::Pixel, ShaderFlag::StencilRef);
  }
  return flags;
}

/// Before version 1.8, some flags followed the module's resources and not their use, and some did not exist.
u64 flagsForOldValidator(u64 flags, const dxil::Shader& shader) {
  for (const dxil::Resource& uav : shader.resourcesOf(ops::ResourceClass::Uav))
    flags |= maskOf(ShaderFlag::ResourcesMayNotAlias) |
             flagIf(ops::isMultisampled(uav.kind), ShaderFlag::WriteableMSAATextures);
  return flags & ~(maskOf(ShaderFlag::UsesDerivatives) | maskOf(ShaderFlag::RequiresGroup) |
                   flagIf(shader.isLibrary(), ShaderFlag::DerivativesInMeshAndAmpShaders) |
                   flagIf(!validatorAtLeast(shader, 6), ShaderFlag::Barycentrics));
}

} // namespace

bool isWaveOp(Opcode opcode) { return flagsOfOpcode[static_cast<u32>(opcode)] & maskOf(ShaderFlag::WaveOps); }

bool barrierNeedsGroup(const dxil::Module& module, const OpCall& call) {
  const auto operand = [&](u32 index, u64 otherwise = 0) {
    return module.integerValue(call.operands[index]).value_or(otherwise);
  };
  switch (call.opcode) {
  case Opcode::Barrier: return operand(0, ops::BarrierMode::UavFenceGlobal) != ops::BarrierMode::UavFenceGlobal;
  case Opcode::BarrierByMemoryType:
    if (operand(0) != ops::MemoryType::All && (operand(0) & ops::MemoryType::GroupShared))
      return true;
    [[fallthrough]];
  case Opcode::BarrierByMemoryHandle:
  case Opcode::BarrierByNodeRecordHandle:
    return operand(1) & (ops::BarrierSemantic::GroupSync | ops::BarrierSemantic::GroupScope);
  default: return false;
  }
}

const dxil::EntryPoint* entryPointOf(const dxil::Shader& shader, u32 function) {
  const auto found =
      std::ranges::find(shader.entryPoints, makeValue(ValueKind::Function, function), &dxil::EntryPoint::function);
  return found == shader.entryPoints.end() ? nullptr : &*found;
}

u64 flagsOfFunction(const dxil::Module& module, const dxil::Shader& shader, u32 function) {
  if (module.functions[function].isDeclaration())
    return 0;
  u64 flags = FlagCollector(module, shader, module.functions[function]).collect();
  if (const dxil::EntryPoint* entry = entryPointOf(shader, function)) {
    const bool isMeshPipeline = entry->stage == Stage::Mesh || entry->stage == Stage::Amplification;
    flags |= flagsOfSignatures(shader, *entry) | flagIf(isMeshPipeline && (flags & maskOf(ShaderFlag::UsesDerivatives)),
                                                        ShaderFlag::DerivativesInMeshAndAmpShaders);
  }
  if (!validatorAtLeast(shader, 8))
    flags = flagsForOldValidator(flags, shader);
  const bool mayAlias = !shader.has(ShaderFlag::ResourcesMayNotAlias) || !shader.dxilVersion.atLeast(1, 7);
  flags &= ~(flagIf(!validatorAtLeast(shader, 9), ShaderFlag::SamplerFeedback) |
             flagIf(mayAlias, ShaderFlag::ResourcesMayNotAlias));
  return flags | (shader.flags & maskOf(ShaderFlag::NativeLowPrecision));
}

} // namespace dxilc::container
