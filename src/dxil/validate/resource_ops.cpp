#include "dxil/validate/checks.h"
#include "dxil/validate/elements.h"
#include "dxil/validate/handles.h"

#include <bit>

namespace dxilc::validate {
namespace {

using Op = ops::Opcode;
using ops::ResourceClass;
using ops::ResourceKind;

/// An operation whose first argument is the handle of a resource.
class ResourceCall {
public:
  explicit ResourceCall(const OpCall& call)
      : call_(call), resource_(propertiesOfHandle(call.body, call.argument(0))), kind_(resource_.kind) {}

  void checkSample(bool compares) const;
  void checkGather(bool compares) const;
  void checkLevelOfDetail() const;
  void checkTextureLoad() const;
  void checkTextureStore() const;
  void checkBufferAccess() const;
  void checkCBufferLoad() const;
  void checkDimensions() const;
  void checkCounter() const;
  void checkAtomic() const;

private:
  std::string_view name() const { return call_.info.name; }
  bool require(bool kindIsRight, Rule rule) const {
    if (!kindIsRight)
      call_.fail(rule, "{} does not work on this kind of resource", name());
    return kindIsRight;
  }
  bool isFilterable() const { return isTexture(kind_) && !isMultisampled(kind_); }
  bool isLoadableTexture() const { return isTexture(kind_) && !isCube(kind_); }
  bool requireSrv() const;
  void requireReadable() const;
  void requireUav() const;
  void checkSampler(bool compares) const;
  void checkSampledType(bool compares) const;
  void checkCoordinates(u32 slots, u32 needed) const;
  void checkOffsets(size_t first, u32 slots, bool mayVary) const;
  void checkStoredValues(size_t firstValue, bool typed) const;

  const OpCall& call_;
  const ops::ResourceProperties resource_;
  const ResourceKind kind_;
};

bool ResourceCall::requireSrv() const {
  const bool isSrv = resource_.resourceClass() == ResourceClass::Srv;
  if (!isSrv)
    call_.fail(Rule::InstrResourceClassForSamplerGather, "{} needs a read-only texture", name());
  return isSrv;
}

void ResourceCall::requireReadable() const {
  if (resource_.resourceClass() > ResourceClass::Uav)
    call_.fail(Rule::InstrResourceClassForLoad, "{} needs an SRV or a UAV", name());
}

void ResourceCall::requireUav() const {
  if (resource_.resourceClass() != ResourceClass::Uav)
    call_.fail(Rule::InstrResourceClassForUAVStore, "{} needs a UAV", name());
}

void ResourceCall::checkSampler(bool compares) const {
  const ops::ResourceProperties sampler = propertiesOfHandle(call_.body, call_.argument(1));
  if (sampler.kind != ResourceKind::Sampler || sampler.comparisonOrCounter != compares)
    call_.fail(compares ? Rule::InstrSamplerModeForSampleC : Rule::InstrSamplerModeForSample, "{} needs a {}", name(),
               compares ? "SamplerComparisonState" : "SamplerState");
}

void ResourceCall::checkSampledType(bool compares) const {
  using enum ops::ComponentType;
  const ops::ComponentType type = resource_.componentType();
  const bool isInteger = type >= I16 && type <= U32;
  if (!isHalfOrFloat(type) && !(isInteger && !compares && call_.context.atLeast(7)))
    call_.fail(Rule::InstrSampleCompType, "{} needs a texture of floats, or of integers from shader model 6.7 on",
               name());
}

/// They follow the texture and the sampler.
void ResourceCall::checkCoordinates(u32 slots, u32 needed) const {
  for (u32 axis = 0; axis < slots; ++axis) {
    if (axis < needed && call_.isUndef(2 + axis))
      call_.fail(Rule::InstrResourceCoordinateMiss, "coordinate {} of {} is uninitialized", axis, name());
    if (axis >= needed && !call_.isUndef(2 + axis))
      call_.fail(Rule::InstrResourceCoordinateTooMany, "the texture has no coordinate {}, so that must be undef", axis);
  }
}

/// A texture takes all of its offsets or none.
void ResourceCall::checkOffsets(size_t first, u32 slots, bool mayVary) const {
  const bool hasOffsets = !call_.isUndef(first);
  for (u32 axis = 0; axis < slots; ++axis) {
    const bool isUndef = call_.isUndef(first + axis);
    // DXC's validator lets a cube that is sampled have a first offset.
    const bool exists = axis < offsetCount(kind_) || (axis == 0 && slots == 3);
    const std::optional<u64> offset = call_.constant(first + axis);
    if (!exists && !isUndef)
      call_.fail(Rule::InstrResourceOffsetTooMany, "the texture takes no offset {}, so that must be undef", axis);
    else if (exists && hasOffsets && isUndef)
      call_.fail(Rule::InstrResourceOffsetMiss, "offset {} of {} is uninitialized", axis, name());
    else if (exists && !isUndef && !mayVary && (!offset || (hasOffsets && static_cast<u32>(*offset + 8) > 15)))
      call_.fail(Rule::InstrTextureOffset, "before shader model 6.7 a texel offset must be a constant from -8 to 7");
  }
}

void ResourceCall::checkSample(bool compares) const {
  if (call_.op == Op::SampleBias || call_.op == Op::SampleCmpBias) {
    const ValueId bias = call_.argument(compares ? 10 : 9);
    const u64 bits = kindOf(bias) == ValueKind::Constant ? call_.module.constant(bias).bits : 0;
    if (const float value = std::bit_cast<float>(static_cast<u32>(bits)); value < -16.0F || value > 15.99F)
      call_.fail(Rule::InstrImmBiasForSampleB, "the bias is {}, but must be from -16 to 15.99", value);
  }
  checkSampler(compares);
  checkSampledType(compares);
  requireSrv();
  if (!require(isFilterable() && !(compares && kind_ == ResourceKind::Texture3D),
               compares ? Rule::InstrResourceKindForSampleC : Rule::InstrResourceKindForSample))
    return;
  checkCoordinates(4, coordinateCount(kind_));
  checkOffsets(6, 3, call_.context.atLeast(7));
}

void ResourceCall::checkGather(bool compares) const {
  checkSampler(compares);
  const bool gatherable = isFilterable() && (isCube(kind_) || axisCount(kind_) == 2);
  if (!requireSrv() || !require(gatherable, Rule::InstrResourceKindForGather))
    return;
  checkCoordinates(4, coordinateCount(kind_));
  checkOffsets(6, 2, true);
}

void ResourceCall::checkLevelOfDetail() const {
  const ops::ResourceProperties sampler = propertiesOfHandle(call_.body, call_.argument(1));
  if (sampler.kind != ResourceKind::Sampler || (sampler.comparisonOrCounter && !call_.context.atLeast(8)))
    call_.fail(Rule::InstrSamplerModeForLOD, "{} needs a SamplerState, or any sampler from shader model 6.8 on",
               name());
  if (requireSrv() && require(isFilterable(), Rule::InstrResourceKindForCalcLOD))
    checkCoordinates(3, axisCount(kind_));
}

void ResourceCall::checkTextureLoad() const {
  constexpr size_t levelOrSample = 1, firstOffset = 5;
  requireReadable();
  if (!require(isLoadableTexture(), Rule::InstrResourceKindForTextureLoad))
    return;
  if (resource_.isUav &&
      !(call_.isUndef(firstOffset) && call_.isUndef(firstOffset + 1) && call_.isUndef(firstOffset + 2)))
    call_.fail(Rule::InstrOffsetOnUAVLoad, "a load from a UAV cannot have an offset");
  if (resource_.isUav && !isMultisampled(kind_) && !call_.isUndef(levelOrSample))
    call_.fail(Rule::InstrMipOnUAVLoad, "a load from a UAV cannot have a mip level");
  if (isMultisampled(kind_) && call_.isUndef(levelOrSample))
    call_.fail(Rule::InstrSampleIndexForLoad2DMS, "a load from a multisampled texture needs a sample index");
  checkOffsets(firstOffset, 3, call_.context.atLeast(7));
}

/// Four values, and then their mask.
void ResourceCall::checkStoredValues(size_t firstValue, bool typed) const {
  const std::optional<u64> mask = call_.requireConstant(firstValue + 4);
  if (!mask)
    return;
  u64 defined = 0;
  for (u32 component = 0; component < 4; ++component)
    defined |= u64{!call_.isUndef(firstValue + component)} << component;
  if (typed && *mask != 15)
    call_.fail(Rule::InstrWriteMaskForTypedUAVStore, "a store to a typed UAV must write all four components");
  if (*mask != 1 && *mask != 3 && *mask != 7 && *mask != 15)
    call_.fail(Rule::InstrWriteMaskGapForUAV, "the write mask is {}, but must be 1, 3, 7 or 15", *mask);
  if (*mask & ~defined)
    call_.fail(Rule::InstrUndefinedValueForUAVStore, "this stores an uninitialized value to a UAV");
  else if (*mask != defined)
    call_.fail(Rule::InstrWriteMaskMatchValueForUAVStore, "the write mask is {}, but the values given make {}", *mask,
               defined);
}

void ResourceCall::checkTextureStore() const {
  requireUav();
  checkStoredValues(4, true);
  require(isLoadableTexture(), Rule::InstrResourceKindForTextureStore);
}

void ResourceCall::checkBufferAccess() const {
  constexpr size_t elementOffset = 2, firstValue = 3;
  const bool raw = call_.op != Op::BufferLoad && call_.op != Op::BufferStore;
  const bool typed = kind_ == ResourceKind::TypedBuffer || kind_ == ResourceKind::TBuffer;
  call_.info.hasAny(ops::Writes) ? requireUav() : requireReadable();
  if (call_.op == Op::BufferStore || call_.op == Op::RawBufferStore)
    checkStoredValues(firstValue, typed && !raw);
  if (call_.op == Op::RawBufferVectorStore && call_.isUndef(firstValue))
    call_.fail(Rule::InstrUndefinedValueForUAVStore, "this stores an uninitialized value to a UAV");
  if (raw && !call_.constant(call_.info.parameters.size() - 1))
    call_.fail(Rule::InstrConstAlignForRawBuf, "the alignment of {} must be a constant", name());
  if (const ops::Type type = call_.overload().scalar;
      (type == ops::Type::I64 || type == ops::Type::F64) && !call_.context.atLeast(3))
    call_.fail(Rule::Sm64bitRawBufferLoadStore, "{} of 64-bit values needs shader model 6.3", name());
  const bool structured = kind_ == ResourceKind::StructuredBuffer;
  if (!require(structured || kind_ == ResourceKind::RawBuffer || (typed && !raw),
               Rule::InstrResourceKindForBufferLoadStore))
    return;
  if (structured && call_.isUndef(elementOffset))
    call_.fail(Rule::InstrCoordinateCountForStructBuf,
               "an access to a structured buffer needs an offset in the element");
  if (!structured && !call_.isUndef(elementOffset))
    call_.fail(Rule::InstrCoordinateCountForRawTypedBuf, "only a structured buffer takes an offset in the element");
}

void ResourceCall::checkCBufferLoad() const {
  if (kind_ != ResourceKind::CBuffer)
    return call_.fail(Rule::InstrCBufferClassForCBufferHandle, "{} needs a constant buffer", name());
  const u64 index = call_.constant(1).value_or(0);
  const i32 offset = static_cast<i32>(call_.op == Op::CBufferLoadLegacy ? index * 16 : index);
  if (const i32 size = static_cast<i32>(resource_.detail); size > 0 && offset >= size)
    call_.fail(Rule::InstrCBufferOutOfBound, "this reads byte {} of a constant buffer that has {}", offset, size);
}

bool isBufferKind(ResourceKind kind) {
  return (kind >= ResourceKind::TypedBuffer && kind <= ResourceKind::StructuredBuffer) || kind == ResourceKind::TBuffer;
}

void ResourceCall::checkDimensions() const {
  require(isTexture(kind_) || isBufferKind(kind_), Rule::InstrResourceKindForGetDim);
  if (isBufferKind(kind_) && !call_.isUndef(1))
    call_.fail(Rule::InstrMipLevelForGetDimension, "a buffer has no mip levels, so the level must be undef");
}

void ResourceCall::checkCounter() const {
  if (!resource_.isUav)
    call_.fail(Rule::InstrBufferUpdateCounterOnUAV, "only a UAV can have a counter");
  if (kind_ != ResourceKind::StructuredBuffer)
    call_.fail(Rule::SmCounterOnlyOnStructBuf, "only a structured buffer can have a counter");
  if (!resource_.comparisonOrCounter)
    call_.fail(Rule::InstrBufferUpdateCounterOnResHasCounter, "the buffer is not declared with a counter");
  const std::optional<u64> amount = call_.requireConstant(1);
  const dxil::Resource* range = rangeOfHandle(call_.body, call_.argument(0));
  if (!amount || !range || range->resourceClass != ResourceClass::Uav)
    return;
  const i8 step = *amount == 1 ? 1 : -1;
  i8& earlier = call_.context.counterSteps[range - call_.context.shader.resourcesOf(ResourceClass::Uav).data()];
  if (earlier == -step)
    call_.fail(Rule::InstrOnlyOneAllocConsume, "a shader cannot both increment and decrement one counter");
  earlier = step;
}

void ResourceCall::checkAtomic() const {
  if (call_.overload().scalar == ops::Type::I64 && !call_.context.atLeast(6))
    call_.fail(Rule::SmOpcodeInInvalidFunction, "64-bit atomic operations need shader model 6.6");
  if (resource_.resourceClass() != ResourceClass::Uav)
    call_.fail(Rule::InstrAtomicIntrinNonUAV, "the destination of an atomic operation must be a UAV");
}

void checkStatusArgument(const OpCall& call) {
  if (const dxil::Instruction* extract = call.body.definition(call.argument(0), dxil::Opcode::ExtractValue)) {
    const std::span<const ValueId> operands = call.body.function.operands(*extract);
    const dxil::Type& loaded = call.module[call.typeOf(operands[0])];
    if (loaded.name.starts_with("dx.types.ResRet.") && indexOf(operands[1]) + 1 == loaded.members.size())
      return;
  }
  call.fail(Rule::InstrCheckAccessFullyMapped, "CheckAccessFullyMapped needs the status of a resource access");
}

} // namespace

void checkResourceOp(const OpCall& call) {
  switch (call.op) {
  case Op::Sample:
  case Op::SampleBias:
  case Op::SampleLevel:
  case Op::SampleGrad: return ResourceCall(call).checkSample(false);
  case Op::SampleCmp:
  case Op::SampleCmpLevelZero:
  case Op::SampleCmpLevel:
  case Op::SampleCmpGrad:
  case Op::SampleCmpBias: return ResourceCall(call).checkSample(true);
  case Op::TextureGather: return ResourceCall(call).checkGather(false);
  case Op::TextureGatherCmp: return ResourceCall(call).checkGather(true);
  case Op::CalculateLOD: return ResourceCall(call).checkLevelOfDetail();
  case Op::TextureLoad: return ResourceCall(call).checkTextureLoad();
  case Op::TextureStore: return ResourceCall(call).checkTextureStore();
  case Op::BufferLoad:
  case Op::BufferStore:
  case Op::RawBufferLoad:
  case Op::RawBufferStore:
  case Op::RawBufferVectorLoad:
  case Op::RawBufferVectorStore: return ResourceCall(call).checkBufferAccess();
  case Op::CBufferLoad:
  case Op::CBufferLoadLegacy: return ResourceCall(call).checkCBufferLoad();
  case Op::GetDimensions: return ResourceCall(call).checkDimensions();
  case Op::BufferUpdateCounter: return ResourceCall(call).checkCounter();
  case Op::AtomicBinOp:
  case Op::AtomicCompareExchange: return ResourceCall(call).checkAtomic();
  case Op::CheckAccessFullyMapped: return checkStatusArgument(call);
  default: return;
  }
}

void checkDimensionUse(const Site& extract) {
  const OpCall call(extract.body, indexOf(extract.operands[0]));
  const ResourceKind kind = propertiesOfHandle(call.body, call.argument(0)).kind;
  const u32 component = indexOf(extract.operands[1]);
  // A cube's face has two sizes. The last component of a texture counts its levels or samples.
  const u32 sizes = isTexture(kind) ? coordinateCount(kind) - isCube(kind) : 1;
  if (component >= sizes && (isBufferKind(kind) || (isTexture(kind) && component != 3)))
    extract.fail(Rule::InstrUndefResultForGetDimension, "this kind of resource has no dimension {}", component);
}

} // namespace dxilc::validate
