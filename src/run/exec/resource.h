#pragma once

#include "ops/operands.h"
#include "run/exec/scalar.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace dxilc::exec {

enum class Encoding : u8 { Unsigned, Signed, Float };

struct TexelFormat {
  Encoding encoding = Encoding::Unsigned;
  u32 channelSize = 4;
  u32 channels = 1;

  u32 size() const { return channelSize * channels; }
};

/// Texels are stored by level, then layer, slice, row, column and sample. A cube has six layers.
struct Extent {
  u32 width = 0;
  u32 height = 1;
  u32 depth = 1;
  u32 layers = 1;
  u32 levels = 1;
  u32 samples = 1;

  /// Within Direct3D's limits.
  bool isValid() const {
    return std::min({width, height, depth, layers, levels}) > 0 && std::max(width, height) <= 16384 &&
           std::max(depth, layers) <= 2048 && levels <= 15;
  }

  std::array<u32, 3> sizeAt(u32 level) const {
    return {std::max(width >> level, 1U), std::max(height >> level, 1U), std::max(depth >> level, 1U)};
  }

  u64 firstTexelOf(u32 level) const {
    u64 count = 0;
    for (u32 i = 0; i < level; ++i) {
      const std::array<u32, 3> size = sizeAt(i);
      count += u64{size[0]} * size[1] * size[2];
    }
    return count * layers * samples;
  }
};

/// The enumerations are in Direct3D's order.
struct Sampler {
  enum class Address : u8 { Wrap, Mirror, Clamp, Border, MirrorOnce };
  enum class Comparison : u8 { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };
  enum class Reduction : u8 { Average, Minimum, Maximum };

  bool linearMin = true;
  bool linearMag = true;
  bool linearMip = false;
  std::array<Address, 3> address{Address::Clamp, Address::Clamp, Address::Clamp};
  Comparison comparison = Comparison::Never;
  Reduction reduction = Reduction::Average;
  float minLod = 0;
  float maxLod = std::numeric_limits<float>::max();
  float lodBias = 0;
  std::array<float, 4> border{};
};

struct Resource;

/// Sees each access to a resource before it happens. `content` is what the shader takes the bytes for.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void willRead(Resource& resource, u64 offset, Scalar content) = 0;
  virtual void willWrite(Resource& resource, u64 offset, Scalar content, bool undefined) = 0;
  /// Stores race for the byte, so it may hold either's value.
  virtual void loseValue(u64 /*offset*/) {}
};

/// What an access does to memory. A store keeps it if the value is there already.
enum class Effect : u8 { Reads, Keeps, Changes };

/// Sees each access to a resource after it happens.
class Witness {
public:
  virtual void saw(u64 offset, Scalar content, Effect effect) = 0;

protected:
  ~Witness() = default;
};

/// A buffer, a texture or a sampler.
struct Resource {
  std::vector<u8> bytes;
  TexelFormat format;
  Extent extent;
  Sampler sampler;
  u32 counter = 0;
  /// The tiles of a reserved resource end here.
  u64 mappedSize = ~u64{0};
  Observer* observer = nullptr;
  Witness* witness = nullptr;

  bool holds(u64 offset, u64 size) const { return offset + size <= std::min<u64>(bytes.size(), mappedSize); }

  /// Gives zero out of bounds.
  u64 read(u64 offset, Scalar content) {
    if (!holds(offset, sizeOf(content)))
      return 0;
    if (observer)
      observer->willRead(*this, offset, content);
    if (witness)
      witness->saw(offset, content, Effect::Reads);
    return loadBits(&bytes[offset], sizeOf(content));
  }

  /// Does nothing out of bounds.
  void write(u64 offset, Scalar content, u64 bits, bool undefined) {
    if (!holds(offset, sizeOf(content)))
      return;
    if (observer)
      observer->willWrite(*this, offset, content, undefined);
    const u64 old = loadBits(&bytes[offset], sizeOf(content));
    storeBits(&bytes[offset], sizeOf(content), bits);
    if (witness)
      witness->saw(offset, content, loadBits(&bytes[offset], sizeOf(content)) == old ? Effect::Keeps : Effect::Changes);
  }
};

/// Such as "byte 4 of record 2 of NAME", or "texel (1, 2) of NAME".
std::string describePlace(const Resource& resource, const ops::ResourceProperties& use, u64 offset,
                          std::string_view name);

/// The first four are in the order of ops::ResourceClass.
enum class Table : u8 {
  ShaderResource,
  UnorderedAccess,
  ConstantBuffer,
  Sampler,
  ResourceHeap,
  SamplerHeap,
  /// A row of the signature of a vertex or pixel shader, as a structured buffer. Each invocation has a record of
  /// four 32-bit columns. See semantics.h.
  Input,
  Output,
  /// A structured buffer in which a pixel that is discarded writes 1.
  Discards,
};

/// A place where a shader looks for a resource.
struct Slot {
  Table table = Table::ShaderResource;
  u32 space = 0;
  u32 index = 0;

  /// Such as "t3, space0".
  std::string name() const;
  bool operator<(const Slot& other) const {
    return std::tie(table, space, index) < std::tie(other.table, other.space, other.index);
  }
};

/// Supplies the resources of a dispatch.
class Bindings {
public:
  virtual ~Bindings() = default;
  /// `use` is how the shader declares the resource. Returns null if nothing is bound.
  virtual Resource* find(const Slot& slot, const ops::ResourceProperties& use) = 0;
};

class FixedBindings final : public Bindings {
public:
  void bind(const Slot& slot, Resource& resource) { resources_[slot] = &resource; }
  Resource* find(const Slot& slot, const ops::ResourceProperties& use) override;

private:
  std::map<Slot, Resource*> resources_;
};

} // namespace dxilc::exec
