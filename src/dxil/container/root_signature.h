#pragma once

#include "dxil/container/container.h"
#include "ops/root_signature.h"

#include <optional>
#include <string_view>

namespace dxilc::dxil {
struct Shader;
}

namespace dxilc::container {

using ops::appendedOffset, ops::DescriptorFlag, ops::DescriptorRange, ops::RangeKind, ops::RootFlag, ops::RootParameter,
    ops::RootParameterKind, ops::RootSignature, ops::RootSignatureVersion, ops::ShaderVisibility, ops::StaticSampler,
    ops::unboundedDescriptors;

/// Where the text came from: an attribute or macro, or one of the two kinds of subobject.
enum class RootSignatureUse : u8 { Shader, GlobalSubobject, LocalSubobject };

struct RootSignatureSyntaxError {
  /// In the text.
  size_t offset = 0;
  std::string message;
};

/// Throws RootSignatureSyntaxError.
RootSignature parseRootSignature(std::string_view text, RootSignatureVersion version,
                                 RootSignatureUse use = RootSignatureUse::Shader);

/// The contents of an RTS0 part.
std::vector<u8> writeRootSignature(const RootSignature& signature);
/// Throws dxil::FormatError, with offsets that count from `fileOffset`.
RootSignature readRootSignature(Bytes data, size_t fileOffset = 0);

/// Says which rule the signature breaks, if any.
std::optional<std::string> verifyRootSignature(const RootSignature& signature);
/// The same, and then whether it binds every resource of a shader that is not a library.
std::optional<std::string> verifyRootSignature(const RootSignature& signature, const dxil::Shader& shader);

} // namespace dxilc::container
