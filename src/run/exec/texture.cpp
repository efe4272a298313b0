#include "run/exec/texture.h"

#include <cmath>

namespace dxilc::exec {
namespace {

Scalar channelType(const TexelFormat& format) {
  if (format.encoding == Encoding::Float)
    return floatOfSize(format.channelSize);
  return format.channelSize == 1 ? Scalar::I8 : format.channelSize == 2 ? Scalar::I16 : Scalar::I32;
}

/// Where one side is a float and the other is not, the bits pass through.
u64 convertChannel(u64 bits, Scalar from, Scalar to, Encoding encoding) {
  if (from != to && isFloat(from) && isFloat(to))
    return fromReal(toReal(bits, from), to);
  return (encoding == Encoding::Signed ? signExtend(bits, widthOf(from)) : bits) & lowBits(widthOf(to));
}

/// Keeps wild coordinates, and NaN, within the range of the integer types.
double tamed(double coordinate) { return std::isnan(coordinate) ? 0 : std::clamp(coordinate, -0x1p30, 0x1p30); }

u32 nearestLayer(double coordinate, u32 count) {
  return static_cast<u32>(std::clamp(std::nearbyint(tamed(coordinate)), 0.0, std::max(count, 1U) - 1.0));
}

/// A position that takes the border colour stays out of bounds.
i64 applyAddressMode(i64 position, i64 size, Sampler::Address mode) {
  const auto modulo = [](i64 value, i64 period) { return (value % period + period) % period; };
  switch (mode) {
  case Sampler::Address::Wrap: return modulo(position, size);
  case Sampler::Address::Mirror: return std::min(modulo(position, 2 * size), modulo(~position, 2 * size));
  case Sampler::Address::Clamp: return std::clamp<i64>(position, 0, size - 1);
  case Sampler::Address::MirrorOnce: return std::min(std::max(position, ~position), size - 1);
  default: return position;
  }
}

/// The bits of a Comparison are less, equal and greater.
bool passesComparison(Sampler::Comparison comparison, double reference, double texel) {
  const u32 outcome = reference < texel ? 1 : reference == texel ? 2 : 4;
  return (static_cast<u32>(comparison) & outcome) != 0;
}

} // namespace

Texel readTexel(Resource& resource, u64 offset, Scalar type) {
  const TexelFormat& format = resource.format;
  const Scalar stored = channelType(format);
  Texel texel{0, 0, 0, isFloat(type) ? fromReal(1, type) : 1};
  for (u32 i = 0; i < channelCount(resource); ++i)
    texel[i] = convertChannel(resource.read(offset + i * format.channelSize, stored), stored, type, format.encoding);
  return texel;
}

void writeChannel(Resource& resource, u64 texelOffset, u32 channel, Scalar type, u64 bits, bool undefined) {
  const TexelFormat& format = resource.format;
  const Scalar stored = channelType(format);
  resource.write(texelOffset + channel * format.channelSize, stored,
                 convertChannel(bits, type, stored, format.encoding), undefined);
}

std::optional<u64> locate(const Resource& texture, const TexelAddress& address) {
  const Extent& extent = texture.extent;
  if (address.level >= extent.levels || address.layer >= extent.layers || address.sample >= extent.samples)
    return std::nullopt;
  const std::array<u32, 3> size = extent.sizeAt(address.level);
  u64 index = address.layer;
  for (u32 axis = 3; axis-- > 0;) {
    if (address.position[axis] < 0 || address.position[axis] >= size[axis])
      return std::nullopt;
    index = index * size[axis] + address.position[axis];
  }
  return (extent.firstTexelOf(address.level) + index * extent.samples + address.sample) * texture.format.size();
}

/// Combines weighted texels by a sampler's reduction.
class TextureFilter::Blend {
public:
  explicit Blend(Sampler::Reduction reduction) : reduction_(reduction) {}

  void add(const Colour& colour, double weight) {
    for (u32 i = 0; i < 4; ++i) {
      if (reduction_ == Sampler::Reduction::Average)
        result_[i] += colour[i] * weight;
      else if (isEmpty_ || (colour[i] < result_[i]) == (reduction_ == Sampler::Reduction::Minimum))
        result_[i] = colour[i];
    }
    isEmpty_ = false;
  }

  const Colour& result() const { return result_; }

private:
  Sampler::Reduction reduction_;
  Colour result_{};
  bool isEmpty_ = true;
};

TextureFilter::TextureFilter(Resource& texture, const Sampler& sampler, ops::ResourceKind kind,
                             const std::array<double, 4>& coordinates, const std::array<i32, 3>& offsets,
                             std::optional<double> reference)
    : texture_(texture), sampler_(sampler), offsets_(offsets), reference_(reference), isCube_(ops::isCube(kind)),
      axes_(isCube_ ? 2 : ops::axisCount(kind)) {
  if (isCube_) {
    projectOntoCube(coordinates);
    return;
  }
  std::copy_n(coordinates.begin(), axes_, point_.begin());
  if (ops::isArrayed(kind))
    layer_ = nearestLayer(coordinates[axes_], texture.extent.layers);
}

void TextureFilter::projectOntoCube(const std::array<double, 4>& coordinates) {
  const auto [x, y, z, cube] = coordinates;
  const u32 axis = std::abs(z) >= std::max(std::abs(x), std::abs(y)) ? 2 : std::abs(y) >= std::abs(x) ? 1 : 0;
  const u32 face = axis * 2 + (coordinates[axis] < 0 ? 1 : 0);
  const double across[] = {-z, z, x, x, x, -x};
  const double down[] = {-y, -y, z, -z, -y, -y};
  gradientScale_ = 0.5 / std::abs(coordinates[axis]);
  point_ = {across[face] * gradientScale_ + 0.5, down[face] * gradientScale_ + 0.5, 0};
  layer_ = nearestLayer(cube, texture_.extent.layers / 6) * 6 + face;
}

double TextureFilter::levelFor(const Point& gradientX, const Point& gradientY) const {
  const std::array<u32, 3> size = texture_.extent.sizeAt(0);
  const auto length = [&](const Point& gradient) {
    double sum = 0;
    for (u32 axis = 0; axis < (isCube_ ? 3 : axes_); ++axis)
      sum += std::pow(gradient[axis] * gradientScale_ * size[isCube_ ? 0 : axis], 2);
    return std::sqrt(sum);
  };
  return std::log2(std::fmax(length(gradientX), length(gradientY)));
}

double TextureFilter::clampLevel(double level) const {
  const double allowed = std::fmin(std::fmax(level, sampler_.minLod), sampler_.maxLod);
  return std::fmin(std::fmax(allowed, 0), texture_.extent.levels - 1);
}

/// Hardware snaps texel coordinates to eight fractional bits.
Point TextureFilter::texelCoordinates(u32 level, bool linear) const {
  const std::array<u32, 3> size = texture_.extent.sizeAt(level);
  Point result{};
  for (u32 axis = 0; axis < axes_; ++axis)
    result[axis] = std::nearbyint(tamed(point_[axis] * size[axis]) * 256) / 256 - (linear ? 0.5 : 0) + offsets_[axis];
  return result;
}

std::optional<u64> TextureFilter::wrapAndLocate(Position position, u32 level) const {
  const std::array<u32, 3> size = texture_.extent.sizeAt(level);
  for (u32 axis = 0; axis < axes_; ++axis)
    position[axis] =
        applyAddressMode(position[axis], size[axis], isCube_ ? Sampler::Address::Clamp : sampler_.address[axis]);
  return locate(texture_, {position, layer_, level});
}

TextureFilter::Colour TextureFilter::colourAt(const Position& position, u32 level) const {
  Colour colour;
  if (const std::optional<u64> offset = wrapAndLocate(position, level))
    std::ranges::transform(readTexel(texture_, *offset, Scalar::F32), colour.begin(), asFloat);
  else
    std::ranges::copy(sampler_.border, colour.begin());
  if (reference_)
    colour.fill(passesComparison(sampler_.comparison, *reference_, colour[0]) ? 1 : 0);
  return colour;
}

void TextureFilter::blendLevel(Blend& blend, u32 level, bool linear, double weight) const {
  const Point at = texelCoordinates(level, linear);
  for (u32 corner = 0; corner < (linear ? 1U << axes_ : 1); ++corner) {
    Position position{};
    double share = weight;
    for (u32 axis = 0; axis < axes_; ++axis) {
      const u32 isFar = corner >> axis & 1;
      const double low = std::floor(at[axis]);
      position[axis] = static_cast<i64>(low) + isFar;
      if (linear)
        share *= isFar != 0 ? at[axis] - low : 1 - (at[axis] - low);
    }
    if (share != 0)
      blend.add(colourAt(position, level), share);
  }
}

Texel TextureFilter::sample(double level, Scalar type) const {
  const bool magnifies = std::fmin(std::fmax(level, sampler_.minLod), sampler_.maxLod) <= 0;
  level = clampLevel(level);
  const auto nearest = static_cast<u32>(std::floor(level + 0.5));
  if (!isFloat(type)) { // Integers are never filtered.
    const Point at = texelCoordinates(nearest, false);
    Position position{};
    std::ranges::transform(at, position.begin(), [](double value) { return static_cast<i64>(std::floor(value)); });
    const std::optional<u64> offset = wrapAndLocate(position, nearest);
    return offset ? readTexel(texture_, *offset, type) : Texel{};
  }

  const bool linear = magnifies ? sampler_.linearMag : sampler_.linearMin;
  const double fraction = level - std::floor(level);
  Blend blend(sampler_.reduction);
  if (sampler_.linearMip && fraction != 0) {
    blendLevel(blend, static_cast<u32>(level), linear, 1 - fraction);
    blendLevel(blend, static_cast<u32>(level) + 1, linear, fraction);
  } else {
    blendLevel(blend, nearest, linear, 1);
  }
  Texel texel;
  std::ranges::transform(blend.result(), texel.begin(), [type](double value) { return fromReal(value, type); });
  return texel;
}

/// Counter-clockwise from the lower left.
std::array<TextureFilter::Position, 4> TextureFilter::footprint() const {
  const Point at = texelCoordinates(0, true);
  const auto x = static_cast<i64>(std::floor(at[0]));
  const auto y = static_cast<i64>(std::floor(at[1]));
  return {{{x, y + 1, 0}, {x + 1, y + 1, 0}, {x + 1, y, 0}, {x, y, 0}}};
}

Texel TextureFilter::gather(u32 channel, Scalar type) const {
  Texel texel;
  std::ranges::transform(footprint(), texel.begin(), [&](const Position& position) {
    if (isFloat(type))
      return fromReal(colourAt(position, 0)[channel], type);
    const std::optional<u64> offset = wrapAndLocate(position, 0);
    return offset ? readTexel(texture_, *offset, type)[channel] : 0;
  });
  return texel;
}

Texel TextureFilter::gatherRaw(Scalar type) const {
  Texel texel;
  std::ranges::transform(footprint(), texel.begin(), [&](const Position& position) {
    const std::optional<u64> offset = wrapAndLocate(position, 0);
    return offset ? texture_.read(*offset, type) : 0;
  });
  return texel;
}

} // namespace dxilc::exec
