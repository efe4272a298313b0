#include "base/format.h"
#include "base/from_chars.h"
#include "base/small_vector.h"
#include "base/text.h"
#include "dxil/container/root_signature.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace dxilc::container {
namespace {

struct RootKeyword {
  std::string_view name;
  u32 value;
};

using RootKeywords = std::span<const RootKeyword>;

// clang-format off
constexpr RootKeyword rootFlagKeywords[] = {
    {"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", RootFlag::AllowInputLayout},
    {"DENY_VERTEX_SHADER_ROOT_ACCESS", RootFlag::DenyVertex},
    {"DENY_HULL_SHADER_ROOT_ACCESS", RootFlag::DenyHull},
    {"DENY_DOMAIN_SHADER_ROOT_ACCESS", RootFlag::DenyDomain},
    {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", RootFlag::DenyGeometry},
    {"DENY_PIXEL_SHADER_ROOT_ACCESS", RootFlag::DenyPixel},
    {"DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", RootFlag::DenyAmplification},
    {"DENY_MESH_SHADER_ROOT_ACCESS", RootFlag::DenyMesh},
    {"ALLOW_STREAM_OUTPUT", RootFlag::AllowStreamOutput},
    {"LOCAL_ROOT_SIGNATURE", RootFlag::Local},
    {"CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", RootFlag::ResourceHeapIndexed},
    {"SAMPLER_HEAP_DIRECTLY_INDEXED", RootFlag::SamplerHeapIndexed}};

/// A root descriptor takes only the first three.
constexpr RootKeyword rangeFlagKeywords[] = {
    {"DATA_VOLATILE", DescriptorFlag::DataVolatile},
    {"DATA_STATIC", DescriptorFlag::DataStatic},
    {"DATA_STATIC_WHILE_SET_AT_EXECUTE", DescriptorFlag::DataStaticWhileSet},
    {"DESCRIPTORS_VOLATILE", DescriptorFlag::DescriptorsVolatile},
    {"DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS", DescriptorFlag::KeepBoundsChecks}};

constexpr RootKeyword rangeKeywords[] = {{"SRV", 0}, {"UAV", 1}, {"CBV", 2}, {"Sampler", 3}};

// Each of the rest follows a prefix.
constexpr RootKeyword visibilityKeywords[] = {
    {"ALL", 0}, {"VERTEX", 1}, {"HULL", 2}, {"DOMAIN", 3}, {"GEOMETRY", 4}, {"PIXEL", 5}, {"AMPLIFICATION", 6},
    {"MESH", 7}};
constexpr RootKeyword addressKeywords[] = {{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}};
constexpr RootKeyword comparisonKeywords[] = {
    {"NONE", 0}, {"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6},
    {"GREATER_EQUAL", 7}, {"ALWAYS", 8}};
constexpr RootKeyword borderKeywords[] = {
    {"TRANSPARENT_BLACK", 0}, {"OPAQUE_BLACK", 1}, {"OPAQUE_WHITE", 2}, {"OPAQUE_BLACK_UINT", 3},
    {"OPAQUE_WHITE_UINT", 4}};
constexpr RootKeyword filterKeywords[] = {
    {"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 0x1}, {"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4},
    {"MIN_POINT_MAG_MIP_LINEAR", 0x5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
    {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15}, {"ANISOTROPIC", 0x55}};
constexpr RootKeyword filterPrefixes[] = {
    {"FILTER_", 0}, {"FILTER_COMPARISON_", 0x80}, {"FILTER_MINIMUM_", 0x100}, {"FILTER_MAXIMUM_", 0x180}};
// clang-format on

constexpr bool isRootSpace(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
constexpr bool endsRootToken(char c) {
  return isRootSpace(c) || c == '(' || c == ')' || c == ',' || c == '=' || c == '|';
}

template <class T> std::optional<T> parseWhole(std::string_view text) {
  T value{};
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// A token is one punctuation mark, or everything up to the next mark or space.
class RootSignatureParser {
public:
  RootSignatureParser(std::string_view text, RootSignatureVersion version) : text_(text), token_(text.substr(0, 0)) {
    signature_.version = version;
    advance();
  }

  RootSignature parse(RootSignatureUse use) {
    bool hasFlags = false;
    while (!token_.empty()) {
      const std::string_view start = token_;
      if (accept("RootFlags"))
        parseRootFlags(start, std::exchange(hasFlags, true), use);
      else
        parseElement();
      if (!token_.empty())
        expect(",");
    }
    if (use == RootSignatureUse::LocalSubobject)
      signature_.flags |= RootFlag::Local;
    return std::move(signature_);
  }

private:
  // Tokens

  void advance() {
    size_t start = offsetOf(token_) + token_.size();
    while (start < text_.size() && isRootSpace(text_[start]))
      ++start;
    size_t end = start;
    while (end < text_.size() && !endsRootToken(text_[end]))
      ++end;
    token_ = text_.substr(start, std::max<size_t>(end - start, 1));
  }

  size_t offsetOf(std::string_view token) const { return static_cast<size_t>(token.data() - text_.data()); }

  [[noreturn]] void fail(std::string_view token, std::string message) const {
    throw RootSignatureSyntaxError{offsetOf(token), std::move(message)};
  }

  [[noreturn]] void failExpecting(std::string_view expected) const {
    fail(token_, token_.empty() ? fmt::format("expected {}, but the root signature ends", expected)
                                : fmt::format("expected {}, but found '{}'", expected, token_));
  }

  bool accept(std::string_view word) {
    if (!equalsIgnoringCase(token_, word))
      return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word))
      failExpecting(fmt::format("'{}'", word));
  }

  std::optional<u32> acceptOneOf(RootKeywords keywords, std::string_view prefix = {}) {
    if (!equalsIgnoringCase(token_.substr(0, prefix.size()), prefix))
      return std::nullopt;
    for (const RootKeyword& keyword : keywords) {
      if (equalsIgnoringCase(token_.substr(prefix.size()), keyword.name)) {
        advance();
        return keyword.value;
      }
    }
    return std::nullopt;
  }

  // Values

  u32 parseOneOf(RootKeywords keywords, std::string_view prefix = {}) {
    if (const std::optional<u32> value = acceptOneOf(keywords, prefix))
      return *value;
    failExpecting(fmt::format("a value such as {}{}", prefix, keywords.front().name));
  }

  u32 parseFlags(RootKeywords keywords) {
    if (accept("0"))
      return 0;
    u32 flags = 0;
    do
      flags |= parseOneOf(keywords);
    while (accept("|"));
    return flags;
  }

  u32 parseFilter() {
    for (const RootKeyword& prefix : filterPrefixes)
      if (const std::optional<u32> value = acceptOneOf(filterKeywords, prefix.name))
        return prefix.value | *value;
    failExpecting("a value such as FILTER_MIN_MAG_MIP_LINEAR");
  }

  std::string_view tokenWithoutPlus() const { return token_.substr(token_.starts_with('+')); }

  u32 parseUnsigned() {
    const std::optional<u32> value = parseWhole<u32>(tokenWithoutPlus());
    if (!value)
      failExpecting("a decimal number from 0 to 4294967295");
    advance();
    return *value;
  }

  float parseFloat() {
    std::string_view digits = tokenWithoutPlus();
    if (digits.ends_with('f') || digits.ends_with('F'))
      digits.remove_suffix(1);
    const std::optional<double> value = parseWhole<double>(digits);
    if (!value || !(std::abs(*value) <= std::numeric_limits<float>::max()))
      failExpecting("a number that fits a float");
    const bool isIntegerZero = parseWhole<i32>(token_) == 0; // It has no sign, even as "-0".
    advance();
    return isIntegerZero ? 0 : static_cast<float>(*value);
  }

  // Arguments

  /// The arguments that one pair of parentheses has had so far.
  using Seen = SmallVector<std::string_view, 16>;

  static bool has(const Seen& seen, std::string_view name) {
    return std::find(seen.begin(), seen.end(), name) != seen.end();
  }

  void see(Seen& seen, std::string_view name) {
    if (has(seen, name))
      fail(token_, fmt::format("{} is given twice", name));
    seen.push_back(name);
    advance();
  }

  /// Takes `name =`.
  bool acceptName(Seen& seen, std::string_view name) {
    if (!equalsIgnoringCase(token_, name))
      return false;
    see(seen, name);
    expect("=");
    return true;
  }

  /// `parseArgument` returns false for one that it does not know.
  template <class ParseArgument> Seen parseArguments(std::string_view owner, ParseArgument parseArgument) {
    Seen seen;
    expect("(");
    do {
      if (!parseArgument(seen))
        failExpecting(fmt::format("an argument of {}", owner));
    } while (accept(","));
    expect(")");
    return seen;
  }

  /// Also takes the register, which must be there, and the space.
  template <class ParseArgument>
  Seen parseBinding(std::string_view owner, RangeKind kind, u32& number, u32& space, ParseArgument parseOther) {
    constexpr std::string_view theRegister = "the register";
    const char letter = registerLetterOf(kind);
    Seen given = parseArguments(owner, [&](Seen& seen) {
      if (acceptName(seen, "space")) {
        space = parseUnsigned();
        return true;
      }
      const std::optional<u32> parsed =
          token_.substr(0, 1).find_first_of("tubs") == 0 ? parseWhole<u32>(token_.substr(1)) : std::nullopt;
      if (!parsed)
        return parseOther(seen);
      if (token_[0] != letter)
        failExpecting(fmt::format("a '{}' register for {}", letter, owner));
      number = *parsed;
      see(seen, theRegister);
      return true;
    });
    if (!has(given, theRegister))
      fail(owner, fmt::format("{} needs a register, such as {}0", owner, letter));
    return given;
  }

  bool acceptVisibility(Seen& seen, ShaderVisibility& visibility) {
    if (!acceptName(seen, "visibility"))
      return false;
    visibility = ShaderVisibility{parseOneOf(visibilityKeywords, "SHADER_VISIBILITY_")};
    return true;
  }

  bool acceptFlags(Seen& seen, RootKeywords keywords, u32& flags) {
    const std::string_view start = token_;
    if (!acceptName(seen, "flags"))
      return false;
    if (signature_.version == RootSignatureVersion::V1_0)
      fail(start, "descriptors have no flags in rootsig_1_0");
    flags = parseFlags(keywords);
    return true;
  }

  // Elements

  void parseRootFlags(std::string_view start, bool hadFlags, RootSignatureUse use) {
    if (hadFlags)
      fail(start, "RootFlags is given twice");
    expect("(");
    signature_.flags = parseFlags(rootFlagKeywords);
    expect(")");
    if (use == RootSignatureUse::GlobalSubobject && (signature_.flags & RootFlag::Local))
      fail(start, "a global root signature cannot have the flag LOCAL_ROOT_SIGNATURE");
  }

  void parseElement() {
    const std::string_view owner = token_;
    if (accept("RootConstants"))
      parseConstants(owner);
    else if (accept("CBV"))
      parseDescriptor(owner, RootParameterKind::Cbv, RangeKind::Cbv);
    else if (accept("SRV"))
      parseDescriptor(owner, RootParameterKind::Srv, RangeKind::Srv);
    else if (accept("UAV"))
      parseDescriptor(owner, RootParameterKind::Uav, RangeKind::Uav);
    else if (accept("DescriptorTable"))
      parseTable(owner);
    else if (accept("StaticSampler"))
      parseStaticSampler(owner);
    else
      failExpecting("RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler");
  }

  void parseConstants(std::string_view owner) {
    constexpr std::string_view countName = "num32BitConstants";
    RootParameter parameter{RootParameterKind::Constants};
    const Seen given = parseBinding(owner, RangeKind::Cbv, parameter.shaderRegister, parameter.space, [&](Seen& seen) {
      if (!acceptName(seen, countName))
        return acceptVisibility(seen, parameter.visibility);
      parameter.constantCount = parseUnsigned();
      return true;
    });
    if (!has(given, countName))
      fail(owner, fmt::format("{} needs {}", owner, countName));
    signature_.parameters.push_back(parameter);
  }

  void parseDescriptor(std::string_view owner, RootParameterKind kind, RangeKind registers) {
    RootParameter parameter{kind};
    parseBinding(owner, registers, parameter.shaderRegister, parameter.space, [&](Seen& seen) {
      return acceptVisibility(seen, parameter.visibility) ||
             acceptFlags(seen, RootKeywords(rangeFlagKeywords).first(3), parameter.flags);
    });
    signature_.parameters.push_back(parameter);
  }

  void parseTable(std::string_view owner) {
    RootParameter& table = signature_.parameters.emplace_back();
    parseArguments(owner, [&](Seen& seen) {
      const std::string_view start = token_;
      const std::optional<u32> kind = acceptOneOf(rangeKeywords);
      if (kind)
        table.ranges.push_back(parseRange(start, RangeKind{*kind}));
      return kind || acceptVisibility(seen, table.visibility);
    });
  }

  DescriptorRange parseRange(std::string_view owner, RangeKind kind) {
    DescriptorRange range{kind};
    parseBinding(owner, kind, range.baseRegister, range.space, [&](Seen& seen) {
      if (acceptName(seen, "numDescriptors"))
        range.count = accept("unbounded") ? unboundedDescriptors : parseUnsigned();
      else if (acceptName(seen, "offset"))
        range.offset = accept("DESCRIPTOR_RANGE_OFFSET_APPEND") ? appendedOffset : parseUnsigned();
      else
        return acceptFlags(seen, rangeFlagKeywords, range.flags);
      return true;
    });
    return range;
  }

  void parseStaticSampler(std::string_view owner) {
    constexpr std::string_view addressPrefix = "TEXTURE_ADDRESS_";
    StaticSampler& sampler = signature_.staticSamplers.emplace_back();
    parseBinding(owner, RangeKind::Sampler, sampler.shaderRegister, sampler.space, [&](Seen& seen) {
      if (acceptName(seen, "filter"))
        sampler.filter = parseFilter();
      else if (acceptName(seen, "addressU"))
        sampler.addressU = parseOneOf(addressKeywords, addressPrefix);
      else if (acceptName(seen, "addressV"))
        sampler.addressV = parseOneOf(addressKeywords, addressPrefix);
      else if (acceptName(seen, "addressW"))
        sampler.addressW = parseOneOf(addressKeywords, addressPrefix);
      else if (acceptName(seen, "mipLODBias"))
        sampler.mipLodBias = parseFloat();
      else if (acceptName(seen, "maxAnisotropy"))
        sampler.maxAnisotropy = parseUnsigned();
      else if (acceptName(seen, "comparisonFunc"))
        sampler.comparison = parseOneOf(comparisonKeywords, "COMPARISON_");
      else if (acceptName(seen, "borderColor"))
        sampler.borderColor = parseOneOf(borderKeywords, "STATIC_BORDER_COLOR_");
      else if (acceptName(seen, "minLOD"))
        sampler.minLod = parseFloat();
      else if (acceptName(seen, "maxLOD"))
        sampler.maxLod = parseFloat();
      else
        return acceptVisibility(seen, sampler.visibility);
      return true;
    });
  }

  std::string_view text_;
  /// Empty at the end of the text.
  std::string_view token_;
  RootSignature signature_;
};

} // namespace

RootSignature parseRootSignature(std::string_view text, RootSignatureVersion version, RootSignatureUse use) {
  return RootSignatureParser(text, version).parse(use);
}

} // namespace dxilc::container
