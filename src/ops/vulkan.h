// The options that shape a SPIR-V module.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/integers.h"
#include "base/text.h"

namespace dxilc::ops {

struct DescriptorSlot {
  u32 binding = 0;
  u32 set = 0;

  bool operator==(const DescriptorSlot&) const = default;
};

/// Adds to the bindings of the registers with one letter.
struct BindingShift {
  char letter;
  u32 amount;
  /// Nothing for all spaces.
  std::optional<u32> space;

  bool operator==(const BindingShift&) const = default;
};

struct BoundRegister {
  char letter;
  u32 number;
  u32 space;
  DescriptorSlot slot;

  bool operator==(const BoundRegister&) const = default;
};

enum class BufferLayout : u8 { Relaxed, OpenGl, DirectX, Scalar };

struct VulkanOptions {
  BufferLayout layout = BufferLayout::Relaxed;
  /// A byte-address buffer holds matrices by rows.
  bool rawMatricesByRow = false;
  bool unknownImageFormats = false;

  std::vector<BindingShift> shifts;
  /// The shifts also apply to resources that name no register.
  bool shiftsImplicitBindings = false;
  std::vector<BoundRegister> registers;
  std::optional<DescriptorSlot> globals, resourceHeap, samplerHeap, counterHeap;
  u32 defaultSet = 0;
  bool flattensResourceArrays = false;
  bool preservesBindings = false;

  bool preservesInterface = false;
  bool sortsLocationsByName = false;
  bool packsLocations = false;
  bool invertsY = false;
  bool invertsW = false;
  bool subtractsBaseVertex = false;
  bool subtractsBaseInstance = false;

  /// -fspv-reflect
  bool recordsHlsl = false;
  bool usesVulkanMemoryModel = false;
  bool reconvergesMaximally = false;
  bool preservesSpecialFloats = false;
  /// Whether 32-bit denormals are preserved or flushed, if that is said.
  std::optional<bool> preservesDenormals;
  /// Empty for the function's own.
  std::string entryPointName;
  u32 idLimit = 0x3FFFFF;
  /// If it is not empty, only these may be used. "KHR" stands for all of Khronos's.
  std::vector<std::string> extensions;

  bool allows(std::string_view extension) const {
    if (extensions.empty())
      return !isAmong(extension,
                      "SPV_NV_ray_tracing SPV_NV_compute_shader_derivatives SPV_EXT_demote_to_helper_invocation");
    return std::ranges::any_of(extensions, [&](const std::string& listed) {
      return listed == extension || (listed == "KHR" && extension.starts_with("SPV_KHR_"));
    });
  }

  bool operator==(const VulkanOptions&) const = default;
};

} // namespace dxilc::ops
