#pragma once

#include "run/exec/resource.h"

#include <optional>

namespace dxilc::exec {

using Texel = std::array<u64, 4>;

/// Converts the texel at a byte offset to four values of `type`. Absent channels are 0, 0, 0 and 1.
Texel readTexel(Resource& resource, u64 offset, Scalar type);

void writeChannel(Resource& resource, u64 texelOffset, u32 channel, Scalar type, u64 bits, bool undefined);

/// How many channels a texel of the resource stores.
inline u32 channelCount(const Resource& resource) { return std::min(resource.format.channels, 4U); }

struct TexelAddress {
  /// Axes that the texture lacks are zero.
  std::array<i64, 3> position{};
  u32 layer = 0;
  u32 level = 0;
  u32 sample = 0;
};

/// The byte offset of a texel, or nothing out of bounds.
std::optional<u64> locate(const Resource& texture, const TexelAddress& address);

using Point = std::array<double, 3>;

/// One filtered read of a texture. A cube is filtered within the face that it hits.
class TextureFilter {
public:
  /// `coordinates` are those of a DXIL sample operation. With a `reference`, texels are compared before filtering.
  TextureFilter(Resource& texture, const Sampler& sampler, ops::ResourceKind kind,
                const std::array<double, 4>& coordinates, const std::array<i32, 3>& offsets,
                std::optional<double> reference);

  /// The level of detail that the gradients ask for, before any bias or clamp.
  double levelFor(const Point& gradientX, const Point& gradientY) const;
  /// Applies the sampler's limits and the texture's.
  double clampLevel(double level) const;

  Texel sample(double level, Scalar type) const;
  Texel gather(u32 channel, Scalar type) const;
  /// Gathers whole texels, of at most 64 bits, with no conversion.
  Texel gatherRaw(Scalar type) const;

private:
  using Colour = std::array<double, 4>;
  using Position = std::array<i64, 3>;
  class Blend;

  void projectOntoCube(const std::array<double, 4>& coordinates);
  Point texelCoordinates(u32 level, bool linear) const;
  std::optional<u64> wrapAndLocate(Position position, u32 level) const;
  Colour colourAt(const Position& position, u32 level) const;
  void blendLevel(Blend& blend, u32 level, bool linear, double weight) const;
  std::array<Position, 4> footprint() const;

  Resource& texture_;
  const Sampler& sampler_;
  std::array<i32, 3> offsets_;
  std::optional<double> reference_;
  bool isCube_;
  u32 axes_;
  Point point_{};
  u32 layer_ = 0;
  /// From gradients of the coordinates to gradients of `point_`.
  double gradientScale_ = 1;
};

} // namespace dxilc::exec
