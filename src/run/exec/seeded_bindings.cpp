#include "run/exec/seeded_bindings.h"

#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

using ops::ComponentType;
using ops::ResourceKind;

constexpr u64 bufferSize = u64{1} << 17;
constexpr u64 constantBufferSize = u64{1} << 16;
/// Wild indices into a heap or an unbounded array share this many resources.
constexpr u32 distinctIndices = 61;

TexelFormat seededFormat(const ops::ResourceProperties& use) {
  const u32 count = std::clamp(use.componentCount(), 1U, 4U);
  switch (use.componentType()) {
  case ComponentType::I16:
  case ComponentType::I32: return {Encoding::Signed, 4, count};
  case ComponentType::I64:
  case ComponentType::U64:
  case ComponentType::F64: return {Encoding::Unsigned, 4, std::min(count * 2, 4U)};
  case ComponentType::I1:
  case ComponentType::U16:
  case ComponentType::U32:
  case ComponentType::PackedS8x32:
  case ComponentType::PackedU8x32: return {Encoding::Unsigned, 4, count};
  default: return {Encoding::Float, 4, count};
  }
}

/// The sides differ, so that swapped axes show.
Extent seededExtent(ResourceKind kind) {
  const u32 layers = ops::isArrayed(kind) ? 3 : 1;
  if (ops::isCube(kind))
    return {.width = 16, .height = 16, .layers = layers * 6, .levels = 4};
  if (kind == ResourceKind::Texture3D)
    return {.width = 20, .height = 16, .depth = 12, .levels = 3};
  if (ops::isMultisampled(kind))
    return {.width = 40, .height = 32, .layers = layers, .samples = 4};
  return {.width = 80, .height = ops::axisCount(kind) == 1 ? 1U : 64U, .layers = layers, .levels = 5};
}

Sampler seededSampler(u64 random) {
  const auto address = random % 2 == 0 ? Sampler::Address::Wrap : Sampler::Address::Mirror;
  return {.linearMip = true,
          .address = {address, address, address},
          .comparison = Sampler::Comparison::Less,
          .lodBias = static_cast<float>(random / 2 % 4) / 8};
}

u64 seededSize(const ResourceKey& key, const ops::ResourceProperties& use, const Resource& resource) {
  if (key.first.table >= Table::Input)
    return u64{use.detail} * SeededBindings::maxInvocations;
  if (ops::isTexture(use.kind))
    return resource.extent.firstTexelOf(resource.extent.levels) * resource.format.size();
  return use.kind == ResourceKind::Sampler ? 0 : use.kind == ResourceKind::CBuffer ? constantBufferSize : bufferSize;
}

double unitInterval(u64 random) { return static_cast<double>(random >> 11) * 0x1p-53; }

} // namespace

SeededInputs::SeededInputs(const Shader& shader, u64 seed, u64 trial)
    : shader_(shader), seed_(mixBits(seed, trial)), trial_(trial) {}

TexelFormat SeededInputs::formatOf(const ResourceKey& key, const ops::ResourceProperties& use) {
  return formats_.try_emplace(key, seededFormat(use)).first->second;
}

u64 SeededInputs::randomFor(const ResourceKey& key, u64 index) const {
  const Slot& slot = key.first;
  return mixBits(mixBits(seed_ + static_cast<u8>(slot.table), u64{slot.space} << 32 | slot.index), index);
}

/// Constants are mostly sizes, strides and modes. Other buffers also hold packed data, which needs all 32 bits.
u32 SeededInputs::integer(u64 random, bool isConstant) const {
  const auto bits = static_cast<u32>(random >> 32);
  const bool isRare = random % 4 == 0;
  switch (trial_ % 8) {
  case 0: return 1 + bits % 12;
  case 1: return isConstant ? 16 + bits % 48 : bits;
  case 2: return bits % 4;
  case 3: return isRare ? 0 : bits % 40;
  case 4: return isRare ? bits : bits % 8;
  case 5: return isConstant ? 1 + bits % 3 : bits >> (random >> 8) % 32;
  case 6: return isRare ? bits % 2 : 64 + bits % 960;
  default: return isRare ? 1U << bits % 8 : isConstant ? bits % 256 : bits % 2;
  }
}

double SeededInputs::real(u64 random) const {
  const double unit = unitInterval(random);
  switch (trial_ % 5) {
  case 1: return unit * 2 - 0.75;
  case 2: return random % 4 == 0 ? static_cast<double>(random >> 2 & 1) : unit;
  case 3: return random % 4 == 0 ? unit * 32 : unit * 0.25;
  default: return unit;
  }
}

/// The pixels of a quad lie close together, and integers are not interpolated.
u32 SeededInputs::inputWord(const Slot& slot, u64 index, Scalar content) const {
  const std::vector<ops::SignatureElement>& elements = shader_.entry().signatures.input;
  if (slot.index >= elements.size())
    return 0;
  const ops::SignatureElement& element = elements[slot.index];
  const u64 recordWords = std::max(element.rows, 1U) * 4;
  const u64 invocation = index / recordWords;
  const bool isPixel = shader_.metadata.stage == Stage::Pixel;
  const u64 corner = isPixel ? invocation % 4 : 0;
  const u64 random = randomFor({slot, {}}, index - corner * recordWords);
  if (element.kind == ops::SemanticKind::VertexId)
    return invocation;
  if (element.type == ComponentType::I1 || element.kind == ops::SemanticKind::IsFrontFace)
    return random % 2;
  if (!isFloat(content))
    return integer(random, true);
  if (isPixel && element.kind == ops::SemanticKind::Position && index % 4 < 2)
    return bitsOfFloat(static_cast<double>(random % 16 * 2 + (corner >> index % 4 & 1)) + 0.5);
  const double nearby = corner == 0 ? 0 : unitInterval(mixBits(random, corner)) / 24;
  return bitsOfFloat(real(random) + nearby);
}

u32 SeededInputs::wordAt(const ResourceKey& key, u64 index, Scalar content) const {
  if (key.first.table >= Table::Input)
    return key.first.table == Table::Input ? inputWord(key.first, index, content) : 0;
  const u64 random = randomFor(key, index);
  const bool isConstant = key.second == ResourceKind::CBuffer;
  switch (content) {
  case Scalar::F16: return roundToHalf(real(random)) | roundToHalf(real(mixBits(random, 1))) << 16;
  case Scalar::F32: return bitsOfFloat(real(random));
  case Scalar::F64: return fromReal(real(randomFor(key, index / 2 * 2)), Scalar::F64) >> index % 2 * 32;
  case Scalar::I16: return (integer(random, isConstant) & 0xFFFF) | integer(mixBits(random, 1), isConstant) << 16;
  case Scalar::I64: return index % 2 == 0 || trial_ % 2 != 0 ? integer(random, isConstant) : 0;
  default: return integer(random, isConstant);
  }
}

SeededResource::SeededResource(SeededInputs& inputs, const ResourceKey& key, const ops::ResourceProperties& use)
    : use(use), inputs_(inputs), key_(key), contents_(inputs.contentsOf(key)) {
  resource.observer = this;
  resource.sampler = seededSampler(inputs.randomFor(key, 0));
  resource.counter = 1024; // So that it can count down too.
  if (ops::isTyped(use.kind))
    resource.format = inputs.formatOf(key, use);
  if (ops::isTexture(use.kind))
    resource.extent = seededExtent(use.kind);
  resource.bytes.resize(seededSize(key, use, resource));
  words.resize(resource.bytes.size() / 4);
  contents_.resize(std::max(contents_.size(), words.size()));
}

void SeededResource::willRead(Resource&, u64 offset, Scalar content) {
  for (u64 index = offset / 4; index * 4 < offset + sizeOf(content); ++index) {
    if (words[index].isSeeded)
      continue;
    words[index].isSeeded = true;
    if (!contents_[index])
      contents_[index] = content;
    storeBits(&resource.bytes[index * 4], 4, inputs_.wordAt(key_, index, *contents_[index]));
  }
}

void SeededResource::willWrite(Resource&, u64 offset, Scalar content, bool undefined) {
  const bool isPartial = sizeOf(content) < 4;
  if (isPartial)
    willRead(resource, offset, content);
  for (u64 index = offset / 4; index * 4 < offset + sizeOf(content); ++index) {
    if (!words[index].isWritten)
      written.push_back(index);
    const bool isUndefined = undefined || (isPartial && words[index].isUndefined);
    words[index] = {.isSeeded = true, .isWritten = true, .isUndefined = isUndefined, .content = content};
  }
}

Resource* SeededBindings::find(const Slot& slot, const ops::ResourceProperties& use) {
  Slot shared = slot;
  if (slot.index >= 4 * distinctIndices)
    shared.index = 4 * distinctIndices + slot.index % distinctIndices;
  return &at({shared, use.kind}, use).resource;
}

SeededResource& SeededBindings::at(const ResourceKey& key, const ops::ResourceProperties& use) {
  return resources.try_emplace(key, inputs_, key, use).first->second;
}

} // namespace dxilc::exec
