#pragma once

#include "base/integers.h"

#include <compare>
#include <optional>
#include <string_view>

namespace dxilc {

/// The values are DXIL's shader kinds.
enum class Stage : u8 {
  Pixel,
  Vertex,
  Geometry,
  Hull,
  Domain,
  Compute,
  Library,
  RayGeneration,
  Intersection,
  AnyHit,
  ClosestHit,
  Miss,
  Callable,
  Mesh,
  Amplification,
  Node,
  Invalid
};

/// As [shader] and LLVM's triples spell it: "pixel", "closesthit" and so on.
std::string_view stageName(Stage stage);
std::optional<Stage> stageOfName(std::string_view name);
/// "cs", "lib" and so on. Empty for the stages that only libraries hold.
std::string_view profilePrefixOf(Stage stage);
std::optional<Stage> stageOfProfilePrefix(std::string_view prefix);

struct Version {
  u8 major = 0;
  u8 minor = 0;

  constexpr bool atLeast(u8 otherMajor, u8 otherMinor) const {
    return major != otherMajor ? major > otherMajor : minor >= otherMinor;
  }
  friend constexpr bool operator==(Version, Version) = default;
};

/// The newest shader model. It is a preview, so Direct3D takes it only with experimental features turned on.
inline constexpr Version previewShaderModel{6, 10};

/// The value of -HV, as __HLSL_VERSION gives it.
enum class Language : u16 { Hlsl2016 = 2016, Hlsl2017, Hlsl2018, Hlsl2021 = 2021, Hlsl202x = 2029 };

/// The x of lib_6_x, whose libraries are only for linking.
constexpr u8 offlineMinorVersion = 15;

/// What a compile is for. Every phase may read it.
struct Target {
  Stage stage = Stage::Compute;
  Version shaderModel{6, 0};
  Version validator{1, 9};
  /// -enable-16bit-types. Without it, 16-bit values in DXIL mean minimum precision.
  bool native16Bit = false;
  /// The version of SPIR-V, or zero for DXIL.
  Version spirv;

  constexpr bool isVulkan() const { return spirv.major != 0; }
  constexpr bool isOffline() const { return shaderModel.minor == offlineMinorVersion; }

  bool operator==(const Target&) const = default;
};

} // namespace dxilc
