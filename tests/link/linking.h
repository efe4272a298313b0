#pragma once

#include "host/driver/linking.h"
#include "support/hlsl.h"

namespace dxilc::test {

using Container = std::vector<u8>;
using Containers = std::vector<Container>;

/// Compiles with "-T lib_6_3" and then the flags. The result is not validated again, since lib_6_x cannot be.
Container library(std::string_view source, const std::string& flags = {});
Container assembledLibrary(std::string_view listing);

/// The libraries are the files a.dxil, b.dxil and so on. The flags come after "-T cs_6_6".
driver::Result runLinker(const Containers& libraries, const std::string& flags = {});
/// Throws unless the result is valid.
Container linked(const Containers& libraries, const std::string& flags = {});
std::string linkedListing(const Containers& libraries, const std::string& flags = {});
std::string linkErrors(const Containers& libraries, const std::string& flags = {});

/// Links the shader `main` and runs it. It does so again by way of libraries for old and new shader models, and throws
/// if any run disagrees.
Uints linkAndRun(const Containers& libraries, const std::vector<Word>& input = {});

/// A library's source whose `main` is the body, with `input` and `output` of uint.
std::string mainAround(std::string_view body, std::string_view declarations = {});

} // namespace dxilc::test
