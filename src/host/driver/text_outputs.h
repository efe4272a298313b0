#pragma once

// The products of a compile that are text.

#include "host/driver/options.h"

namespace dxilc::driver {

/// Whether it is an identifier of C, or for C++ several of them with `::` between.
bool isHeaderVariable(std::string_view name);
/// Such as "g_main", or "g_post_blur" for post::blur.
std::string headerVariableFor(std::string_view entryPoint);

/// C source that defines the container as an array, after the listing as a comment.
std::string makeHeader(std::span<const u8> container, std::string_view listing, std::string_view variable);

/// A rule for make or ninja. Returns nothing if a path holds a line break, which a rule cannot express.
std::optional<std::string> makeDependencyRule(std::string_view target, std::span<const std::string> prerequisites);

/// Any encoding but UTF-8 gets a byte order mark.
std::string encodeText(std::string utf8, TextEncoding encoding);

} // namespace dxilc::driver
