#pragma once

#include "host/driver/options.h"
#include <charconv>

namespace dxilc::driver {

/// Options while they are being read, with the choices whose meaning depends on other options.
struct OptionDraft : Options {
  std::string profile;
  std::optional<Language> language;
  std::optional<Version> validator;
  bool enablesPayloadQualifiers = false;
  bool disablesPayloadQualifiers = false;
  bool columnMajor = false;
  bool packPrefixStable = false;
  bool choosesLinkage = false;
  bool writesDependencies = false;
  bool ignoresUnknownOptions = false;
  /// How many inputs came before -P.
  size_t preprocessPosition = 0;
  /// Of the option being read, if it takes several values: those before the last.
  std::span<const std::string> earlierValues;
  bool targetsSpirv = false;
  Version spirvVersion{1, 0};
  /// How many of the -fvk-use-*-layout options differ.
  u32 layoutChoices = 0;
  bool choosesSpirvDebug = false;
  bool usesDescriptorHeap = false;
};

/// Takes the option's value, or "" for a flag. Returns false if the value is not valid.
using OptionHandler = bool (*)(OptionDraft& options, std::string_view value);

struct OptionSpec {
  /// With hyphens where an argument may have hyphens or underscores.
  std::string_view name;
  /// Empty for a flag. A value may be joined to the name or apart, but only joined if this starts with `=` or `+`.
  /// Several words stand for as many values.
  std::string_view value;
  /// Null for an option that is not supported.
  OptionHandler apply = nullptr;
  /// Empty to leave the option out of --help.
  std::string_view help;
};

std::span<const OptionSpec> optionTable();

template <class T> bool parseDecimal(std::string_view text, T& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Reads `MAJOR<separator>MINOR`.
std::optional<Version> parseVersion(std::string_view text, char separator);

} // namespace dxilc::driver
