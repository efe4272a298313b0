#include "base/format.h"
#include "dxil/container/root_signature.h"
#include "dxil/module/shader.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

namespace dxilc::container {
namespace {

constexpr u64 lastRegister = 0xffffffff;
constexpr u32 firstReservedSpace = 0xfffffff0;
constexpr size_t visibilityCount = static_cast<size_t>(ShaderVisibility::Mesh) + 1;

struct BrokenRootRule {
  std::string message;
};

/// An element of the signature, as messages name it.
struct RootElement {
  bool isStaticSampler;
  size_t index;

  std::string name() const {
    return fmt::format("{} {}", isStaticSampler ? "static sampler" : "root parameter", index);
  }

  void require(bool holds, std::string_view problem) const {
    if (!holds)
      throw BrokenRootRule{fmt::format("{} {}", name(), problem)};
  }
};

/// The registers that one element binds.
struct BoundRegisters {
  RangeKind kind;
  u32 space;
  u32 first;
  u64 last;
  ShaderVisibility visibility;
  RootElement element;
  bool isRootDescriptor = false;
};

std::string registersText(RangeKind kind, u32 space, u64 first, u64 last) {
  std::string text = fmt::format("{}{}", registerLetterOf(kind), first);
  if (last != first)
    appendFormat(text, " to {}{}", registerLetterOf(kind), last);
  if (space != 0)
    appendFormat(text, " in space {}", space);
  return text;
}

struct StageAccess {
  ShaderVisibility visibility = ShaderVisibility::All;
  u32 denyFlag = 0;
};

StageAccess accessOf(Stage stage) {
  switch (stage) {
  case Stage::Vertex: return {ShaderVisibility::Vertex, RootFlag::DenyVertex};
  case Stage::Hull: return {ShaderVisibility::Hull, RootFlag::DenyHull};
  case Stage::Domain: return {ShaderVisibility::Domain, RootFlag::DenyDomain};
  case Stage::Geometry: return {ShaderVisibility::Geometry, RootFlag::DenyGeometry};
  case Stage::Pixel: return {ShaderVisibility::Pixel, RootFlag::DenyPixel};
  case Stage::Amplification: return {ShaderVisibility::Amplification, RootFlag::DenyAmplification};
  case Stage::Mesh: return {ShaderVisibility::Mesh, RootFlag::DenyMesh};
  default: return {};
  }
}

/// Throws BrokenRootRule.
class RootSignatureChecker {
public:
  explicit RootSignatureChecker(const RootSignature& signature) : flags_(signature.flags) {
    if (flags_ & ~RootFlag::All)
      throw BrokenRootRule{fmt::format("the root signature has the unknown flags {:#x}", flags_ & ~RootFlag::All)};
    for (size_t i = 0; i < signature.parameters.size(); ++i)
      checkParameter(signature.parameters[i], {false, i});
    for (size_t i = 0; i < signature.staticSamplers.size(); ++i)
      checkSampler(signature.staticSamplers[i], {true, i});
    checkOverlaps();
  }

  void checkShader(const dxil::Shader& shader) {
    const StageAccess access = accessOf(shader.stage);
    std::erase_if(bound_, [&](const BoundRegisters& registers) {
      return registers.visibility != ShaderVisibility::All && registers.visibility != access.visibility;
    });
    for (const std::vector<dxil::Resource>& resources : shader.resources) {
      for (const dxil::Resource& resource : resources) {
        checkResource(resource);
        if (flags_ & access.denyFlag)
          throw BrokenRootRule{
              "the shader uses resources, but a DENY flag of the root signature keeps them from its stage"};
      }
    }
  }

private:
  static auto keyOf(const BoundRegisters& registers) {
    return std::tuple(registers.kind, registers.space, registers.first);
  }

  void bind(const BoundRegisters& registers) {
    registers.element.require(registers.visibility <= ShaderVisibility::Mesh, "has an unknown visibility");
    registers.element.require(registers.space < firstReservedSpace, "uses a register space that the system reserves");
    bound_.push_back(registers);
  }

  static void checkFlags(u32 flags, u32 known, RootElement element) {
    element.require(!(flags & ~known), "has an unknown descriptor flag");
    element.require(std::popcount(flags & DescriptorFlag::Data) <= 1, "has more than one DATA flag on a descriptor");
    element.require(!(flags & DescriptorFlag::DataStatic) || !(flags & DescriptorFlag::DescriptorsVolatile),
                    "has both DESCRIPTORS_VOLATILE and DATA_STATIC on a range");
  }

  void checkParameter(const RootParameter& parameter, RootElement element) {
    if (parameter.kind == RootParameterKind::DescriptorTable)
      return checkTable(parameter, element);
    checkFlags(parameter.flags, DescriptorFlag::Data, element);
    const RangeKind kind = parameter.kind == RootParameterKind::Srv   ? RangeKind::Srv
                           : parameter.kind == RootParameterKind::Uav ? RangeKind::Uav
                                                                      : RangeKind::Cbv;
    bind({kind, parameter.space, parameter.shaderRegister, parameter.shaderRegister, parameter.visibility, element,
          true});
  }

  void checkTable(const RootParameter& table, RootElement element) {
    u64 nextOffset = 0;
    for (const DescriptorRange& range : table.ranges) {
      const bool isSampler = range.kind == RangeKind::Sampler;
      element.require(range.kind <= RangeKind::Sampler, "has a range of an unknown type");
      element.require(isSampler == (table.ranges[0].kind == RangeKind::Sampler),
                      "mixes samplers with other descriptors");
      element.require(range.count != 0, "has a range of no descriptors");
      element.require(!isSampler || !(range.flags & DescriptorFlag::Data), "has a DATA flag on samplers");
      checkFlags(range.flags, DescriptorFlag::All, element);

      const u64 offset = range.offset == appendedOffset ? nextOffset : range.offset;
      const bool unbounded = range.count == unboundedDescriptors;
      const u64 last = unbounded ? lastRegister : u64{range.baseRegister} + range.count - 1;
      nextOffset = unbounded ? lastRegister + 1 : offset + range.count;
      element.require(offset <= lastRegister, "appends a range after one that is unbounded or ends the table");
      element.require(last <= lastRegister, "has a range whose registers do not fit in 32 bits");
      element.require(nextOffset <= lastRegister + 1, "has a range whose offsets do not fit in 32 bits");
      bind({range.kind, range.space, range.baseRegister, last, table.visibility, element});
    }
  }

  void checkSampler(const StaticSampler& sampler, RootElement element) {
    constexpr u32 reductionMask = 0x180, comparing = 0x80, linearMask = 0x15, anisotropic = 0x55;
    const u32 filter = sampler.filter & ~reductionMask;
    element.require(filter == anisotropic || !(filter & ~linearMask), "has an unknown filter");
    for (const u32 mode : {sampler.addressU, sampler.addressV, sampler.addressW})
      element.require(mode >= 1 && mode <= 5, "has an unknown address mode");
    element.require(sampler.mipLodBias >= -16 && sampler.mipLodBias <= 15.99F, "has a mipLODBias outside -16 to 15.99");
    element.require(sampler.maxAnisotropy <= 16, "has a maxAnisotropy above 16");
    element.require((sampler.filter & reductionMask) != comparing ||
                        (sampler.comparison >= 1 && sampler.comparison <= 8),
                    "has a comparison filter and no comparison function");
    element.require(!std::isnan(sampler.minLod) && !std::isnan(sampler.maxLod), "has a level of detail that is NaN");
    bind({RangeKind::Sampler, sampler.space, sampler.shaderRegister, sampler.shaderRegister, sampler.visibility,
          element});
  }

  /// Sweeps the ranges in order of their first registers, with the latest one of each visibility.
  void checkOverlaps() {
    std::stable_sort(bound_.begin(), bound_.end(), [](const BoundRegisters& left, const BoundRegisters& right) {
      return keyOf(left) < keyOf(right);
    });
    std::array<const BoundRegisters*, visibilityCount> latest{};
    for (const BoundRegisters& next : bound_) {
      for (const BoundRegisters* earlier : latest) {
        if (!earlier || earlier->kind != next.kind || earlier->space != next.space || earlier->last < next.first)
          continue;
        if (earlier->visibility == next.visibility ||
            std::min(earlier->visibility, next.visibility) == ShaderVisibility::All)
          throw BrokenRootRule{fmt::format("{} binds {}, as does {}", next.element.name(),
                                           registersText(next.kind, next.space, next.first, next.first),
                                           earlier->element.name())};
      }
      latest[static_cast<u32>(next.visibility)] = &next;
    }
  }

  void checkResource(const dxil::Resource& resource) const {
    const auto kind = static_cast<RangeKind>(resource.resourceClass);
    // Of an unbounded array, only the first element must be bound.
    const u64 end = u64{resource.lowerBound} + resource.rangeSize;
    const u64 last = resource.rangeSize == dxil::unboundedRange || end > lastRegister ? resource.lowerBound : end - 1;
    const auto fail = [&](std::string_view problem) {
      const std::string name = resource.name.empty() ? "the shader's resource" : fmt::format("'{}'", resource.name);
      throw BrokenRootRule{
          fmt::format("{} at {} {}", name, registersText(kind, resource.space, resource.lowerBound, last), problem)};
    };

    const auto key = std::tuple(kind, resource.space, resource.lowerBound);
    const auto after = std::partition_point(bound_.begin(), bound_.end(),
                                            [&](const BoundRegisters& registers) { return keyOf(registers) <= key; });
    if (after == bound_.begin() || after[-1].kind != kind || after[-1].space != resource.space || after[-1].last < last)
      fail("is not within one range of the root signature that this stage can see");
    const bool needsView = isTyped(resource.kind) || isFeedbackTexture(resource.kind) ||
                           resource.kind == dxil::ResourceKind::TBuffer || resource.hasCounter;
    if (needsView && after[-1].isRootDescriptor)
      fail("needs a descriptor table: a root descriptor can only be a raw or structured buffer with no counter");
  }

  u32 flags_;
  std::vector<BoundRegisters> bound_;
};

std::optional<std::string> findBrokenRule(const RootSignature& signature, const dxil::Shader* shader) {
  try {
    RootSignatureChecker checker(signature);
    if (shader)
      checker.checkShader(*shader);
    return std::nullopt;
  } catch (const BrokenRootRule& broken) {
    return broken.message;
  }
}

} // namespace

std::optional<std::string> verifyRootSignature(const RootSignature& signature) {
  return findBrokenRule(signature, nullptr);
}

std::optional<std::string> verifyRootSignature(const RootSignature& signature, const dxil::Shader& shader) {
  return findBrokenRule(signature, &shader);
}

} // namespace dxilc::container
