#pragma once

// The objects that DxcCreateInstance makes. The functions throw a Status.

#include "host/dxcapi/object.h"

#include <span>

namespace dxilc::dxcapi {

Ref<IUnknown> makeCompiler();
Ref<IUnknown> makeLinker();
Ref<IUnknown> makeUtils();
Ref<IUnknown> makeValidator();
Ref<IUnknown> makeAssembler();
Ref<IUnknown> makeContainerBuilder();
Ref<IUnknown> makeContainerReflection();
Ref<IUnknown> makePdbUtils();
Ref<IUnknown> makeCompilerArgs();
/// An ID3D12LibraryReflection for a library, and otherwise an ID3D12ShaderReflection.
Ref<IUnknown> makeReflection(std::span<const u8> file);

/// Whether the file is a container with no module in any part. Throws dxil::FormatError for a damaged one.
bool lacksProgram(std::span<const u8> file);

/// A caller's array.
template <class T> std::span<const T> arrayOf(const T* first, u32 count) {
  require(first || count == 0);
  return {first, count};
}

/// The names may be null. An entry point or a profile replaces any among the arguments.
Ref<IDxcCompilerArgs> buildArguments(WideText sourceName, WideText entryPoint, WideText profile,
                                     std::span<const WideText> arguments, std::span<const Define> defines);

/// Gives the version of DXIL that dxilc writes and validates, by which callers choose a shader model.
struct VersionInfo : IDxcVersionInfo2 {
  Status GetVersion(u32* major, u32* minor) final;
  Status GetFlags(u32* flags) final;
  Status GetCommitInfo(u32* count, char** hash) final;
};

} // namespace dxilc::dxcapi
