#include "run/exec/seeded_bindings.h"

#include "run/exec/landmarks.h"
#include "run/exec/semantics.h"
#include "run/exec/shader.h"

#include <cmath>
#include <utility>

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
Extent seededExtent(ResourceKind kind, u32 shrinkage) {
  const u32 layers = ops::isArrayed(kind) ? 3 : 1;
  if (ops::isCube(kind))
    return {.width = 16, .height = 16, .layers = layers * 6, .levels = 4};
  if (kind == ResourceKind::Texture3D)
    return {.width = 20, .height = 16, .depth = 12, .levels = 3};
  if (ops::isMultisampled(kind))
    return {.width = 40, .height = 32, .layers = layers, .samples = 4};
  const bool isLine = ops::axisCount(kind) == 1;
  if (shrinkage != 0)
    return {.width = 4 + shrinkage * 3, .height = isLine ? 1 : 3 + shrinkage * 2, .layers = layers, .levels = 3};
  return {.width = 80, .height = isLine ? 1U : 64U, .layers = layers, .levels = 5};
}

Sampler seededSampler(u64 random) {
  const auto address = random % 2 == 0 ? Sampler::Address::Wrap : Sampler::Address::Mirror;
  return {.linearMip = true,
          .address = {address, address, address},
          .comparison = Sampler::Comparison::Less,
          .lodBias = static_cast<float>(random / 2 % 4) / 8};
}

u64 seededSize(const ResourceKey& key, const ops::ResourceProperties& use, const Resource& resource, u32 shrinkage) {
  if (key.first.table >= Table::Input)
    return u64{use.detail} * SeededBindings::maxInvocations;
  if (ops::isTexture(use.kind))
    return resource.extent.firstTexelOf(resource.extent.levels) * resource.format.size();
  if (use.kind == ResourceKind::Sampler)
    return 0;
  if (use.kind == ResourceKind::CBuffer)
    return constantBufferSize;
  return shrinkage == 0 ? bufferSize : u64{96} << shrinkage;
}

double unitInterval(u64 random) { return static_cast<double>(random >> 11) * 0x1p-53; }

} // namespace

SeededInputs::SeededInputs(const Shader& shader, u64 seed, u64 trial, const Landmarks* landmarks)
    : shader_(shader), landmarks_(landmarks), seed_(mixBits(seed, trial)), trial_(trial) {}

TexelFormat SeededInputs::formatOf(const ResourceKey& key, const ops::ResourceProperties& use) {
  return formats_.try_emplace(key, seededFormat(use)).first->second;
}

u64 SeededInputs::randomFor(const ResourceKey& key, u64 index) const {
  const Slot& slot = key.first;
  return mixBits(mixBits(seed_ + static_cast<u8>(slot.table), u64{slot.space} << 32 | slot.index), index);
}

u32 SeededInputs::shrinkageOf(const ResourceKey& key) const {
  const u64 random = randomFor(key, ~u64{1});
  return trial_ % 4 == 3 && random % 2 == 0 ? 1 + random / 2 % 5 : 0;
}

SeededInputs::Draw SeededInputs::drawAt(const ResourceKey& key, u64 index) const {
  return {randomFor(key, index), randomFor(key, ~u64{0}), index, key.second == ResourceKind::CBuffer};
}

/// A third of the trials have none, a third have a few, and in the rest they are half of all inputs.
std::optional<double> SeededInputs::landmark(const Draw& draw, bool isReal) const {
  if (!landmarks_)
    return std::nullopt;
  const bool isGuided = trial_ % 3 != 0;
  const u64 chance = mixBits(draw.random, 2);
  const u64 choice = mixBits(draw.random, 3);
  if (isGuided && draw.isConstant && chance % 4 != 0)
    if (const std::optional<double> own = landmarks_->drawForConstant(draw.word, isReal, choice))
      return own;
  // They differ, since DXC assumes that a store through one does not reach a load through another.
  if (!isReal && draw.isConstant && landmarks_->heapIndices.contains(draw.word))
    return static_cast<double>(distinctIndices + (draw.word + draw.resourceRandom % 256) % (3 * distinctIndices));
  const u64 rarity = (trial_ % 3 == 1 ? 2 : 12) * (draw.isConstant ? 4 : 1);
  return isGuided && chance / 4 % rarity == 0 ? landmarks_->draw(isReal, choice) : std::nullopt;
}

/// Constants are mostly sizes, strides and modes. Other buffers also hold packed data, which needs all 32 bits.
/// After one trial of each range, ranges are mixed.
u32 SeededInputs::integer(const Draw& draw) const {
  if (const std::optional<double> near = landmark(draw, false))
    return static_cast<u32>(static_cast<i64>(*near));
  const auto bits = static_cast<u32>(draw.random >> 32);
  const bool isRare = draw.random % 4 == 0;
  const bool isConstant = draw.isConstant;
  switch (trial_ < 8 ? trial_ : (isConstant && seed_ % 2 == 0 ? draw.random >> 16 : draw.resourceRandom >> 8) % 9) {
  case 0: return 1 + bits % 12;
  case 1: return isConstant ? 16 + bits % 48 : bits;
  case 2: return bits % 4;
  case 3: return isRare ? 0 : bits % 40;
  case 4: return isRare ? bits : bits % 8;
  case 5: return isConstant ? 1 + bits % 3 : bits >> (draw.random >> 8) % 32;
  case 6: return isRare ? bits % 2 : 64 + bits % 960;
  case 7: return isRare ? 1U << bits % 8 : isConstant ? bits % 256 : bits % 2;
  default: return isConstant ? 1 + bits % 80 : (bits & 0x0FFF0FFF) | 0x30003000; // Two halves below 2.
  }
}

/// Noise alone would not do: filters ignore neighbours that differ much, a random matrix throws every point off the
/// screen, and no two values are ever equal.
double SeededInputs::real(const Draw& draw) const {
  if (const std::optional<double> near = landmark(draw, true))
    return *near;
  const double unit = unitInterval(draw.random);
  const bool isRare = draw.random % 4 == 0;
  switch (trial_ < 4 ? trial_ : draw.resourceRandom % 11) {
  case 1: return unit * 2 - 0.75;
  case 2: return isRare ? static_cast<double>(draw.random >> 2 & 1) : unit;
  case 3: return isRare ? unit * 32 : unit * 0.25;
  case 4: return std::floor(unit * 5) / 2 - (isRare ? 1 : 0);
  case 5: return std::exp2(unit * 20 - 8);
  case 6: return draw.isConstant ? std::floor(8 + unit * 72) : isRare ? unit : 0;
  case 7:
  case 8: // A matrix near the identity, if it starts at the right row, or a smooth image.
    if (draw.isConstant)
      return ((draw.word / 4 + draw.resourceRandom / 16) % 4 == draw.word % 4 ? 1 : 0) + unit / 64;
    return unitInterval(mixBits(draw.resourceRandom, 0)) * (1 + unit / (draw.resourceRandom / 16 % 2 == 0 ? 16 : 256));
  case 9: return unit * 2 - 1;
  default: return unit;
  }
}

/// The pixels of a quad lie close together, and integers are not interpolated.
u32 SeededInputs::inputWord(const Slot& slot, u64 index, Scalar content) const {
  static const ops::SignatureElement arbitrary;
  const ops::SignatureElement* found = findElement(shader_.entry().signatures.input, slot);
  const ops::SignatureElement& element = found ? *found : arbitrary;
  constexpr u64 recordWords = 4;
  const u64 invocation = index / recordWords;
  const bool isPixel = shader_.metadata.stage == Stage::Pixel;
  const u64 corner = isPixel ? invocation % 4 : 0;
  const Draw draw = drawAt({slot, {}}, index - corner * recordWords);
  const u64 random = draw.random;
  if (element.kind == ops::SemanticKind::VertexId)
    return invocation;
  if (element.type == ComponentType::I1 || element.kind == ops::SemanticKind::IsFrontFace)
    return random % 2;
  if (!isFloat(content))
    return integer(draw);
  if (isPixel && element.kind == ops::SemanticKind::Position && index % 4 < 2)
    return bitsOfFloat(static_cast<double>(random % 16 * 2 + (corner >> index % 4 & 1)) + 0.5);
  const double nearby = corner == 0 ? 0 : unitInterval(mixBits(random, corner)) / 24;
  return bitsOfFloat(real(draw) + nearby);
}

u32 SeededInputs::wordAt(const ResourceKey& key, u64 index, Scalar content) const {
  if (key.first.table >= Table::Input)
    return key.first.table == Table::Input ? inputWord(key.first, index, content) : 0;
  const Draw draw = drawAt(key, index);
  switch (content) {
  case Scalar::F16: return roundToHalf(real(draw)) | roundToHalf(real(draw.next())) << 16;
  case Scalar::F32: return bitsOfFloat(real(draw));
  case Scalar::F64: return fromReal(real(drawAt(key, index / 2 * 2)), Scalar::F64) >> index % 2 * 32;
  case Scalar::I16: return (integer(draw) & 0xFFFF) | integer(draw.next()) << 16;
  case Scalar::I64: return index % 2 == 0 || trial_ % 2 != 0 ? integer(draw) : 0;
  default: return integer(draw);
  }
}

SeededResource::SeededResource(SeededInputs& inputs, const ResourceKey& key, const ops::ResourceProperties& use)
    : use(use), inputs_(inputs), key_(key), contents_(inputs.contentsOf(key)) {
  resource.observer = this;
  resource.sampler = seededSampler(inputs.randomFor(key, 0));
  resource.counter = 1024; // So that it can count down too.
  if (ops::isTyped(use.kind))
    resource.format = inputs.formatOf(key, use);
  const u32 shrinkage = inputs.shrinkageOf(key);
  if (ops::isTexture(use.kind))
    resource.extent = seededExtent(use.kind, shrinkage);
  resource.bytes.resize(seededSize(key, use, resource, shrinkage));
  words.resize(resource.bytes.size() / 4);
  contents_.resize(std::max(contents_.size(), words.size()));
}

void SeededResource::seed(u64 index, Scalar content) {
  if (std::exchange(words[index].isSeeded, true))
    return;
  if (!contents_[index])
    contents_[index] = content;
  storeBits(&resource.bytes[index * 4], 4, inputs_.wordAt(key_, index, *contents_[index]));
}

void SeededResource::willRead(Resource&, u64 offset, Scalar content) {
  for (u64 index = offset / 4; index * 4 < offset + sizeOf(content); ++index) {
    readsUndefined |= words[index].isUndefined;
    seed(index, content);
  }
}

void SeededResource::willWrite(Resource&, u64 offset, Scalar content, bool undefined) {
  const bool isPartial = sizeOf(content) < 4;
  if (isPartial)
    seed(offset / 4, content);
  for (u64 index = offset / 4; index * 4 < offset + sizeOf(content); ++index) {
    if (!words[index].isWritten)
      written.push_back(index);
    const bool isUndefined = undefined || (isPartial && words[index].isUndefined);
    words[index] = {.isSeeded = true, .isWritten = true, .isUndefined = isUndefined, .content = content};
  }
}

Resource* SeededBindings::find(const Slot& slot, const ops::ResourceProperties& use) {
  Slot shared = slot;
  if (slot.table == Table::ResourceHeap) // No real descriptor is both a UAV and an SRV.
    shared.space = use.isUav ? 1 : 0;
  if (slot.index >= 4 * distinctIndices)
    shared.index = 4 * distinctIndices + slot.index % distinctIndices;
  return &at({shared, use.kind}, use).resource;
}

SeededResource& SeededBindings::at(const ResourceKey& key, const ops::ResourceProperties& use) {
  return resources.try_emplace(key, inputs_, key, use).first->second;
}

bool SeededBindings::readsUndefined() const {
  return std::ranges::any_of(resources, [](const auto& entry) { return entry.second.readsUndefined; });
}

} // namespace dxilc::exec
