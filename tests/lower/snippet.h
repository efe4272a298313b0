#pragma once

#include "base/format.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {

/// A shader of one thread. `N(x)` is x, but not a constant. `put`, `putAll` and `putRows` append ints to the buffer
/// `Out`.
inline std::string snippet(std::string_view declarations, std::string_view body) {
  return fmt::format(R"(
    #define N(x) ((x) + int(WaveGetLaneIndex()))
    RWByteAddressBuffer Out : register(u0);
    static uint end;
    void put(int x) {{ Out.Store(4 * end++, x); }}
    void putAll(int2 v) {{ put(v.x); put(v.y); }}
    void putAll(int3 v) {{ put(v.x); putAll(v.yz); }}
    void putAll(int4 v) {{ put(v.x); putAll(v.yzw); }}
    void putRows(int2x2 m) {{ putAll(m[0]); putAll(m[1]); }}
    void putRows(int2x3 m) {{ putAll(m[0]); putAll(m[1]); }}
    {}
    [numthreads(1, 1, 1)] void main() {{ {} }})",
                     declarations, body);
}

/// Each word of t0 and b0 holds its own position.
inline Ints outputOf(std::string_view source, std::string_view flags = {}) {
  RunOptions setup{.flags = std::string(flags)};
  for (int i = 0; i < 256; ++i)
    setup.input.emplace_back(i);
  return run<int>(source, setup);
}

inline void expectOutput(std::string_view declarations, std::string_view body, const Ints& expected,
                         std::string_view flags = {}) {
  EXPECT_EQ(outputOf(snippet(declarations, body), flags), expected) << flags;
}

inline void expectError(std::string_view declarations, std::string_view body, std::string_view message) {
  const std::string diagnostics = diagnosticsOf(snippet(declarations, body));
  EXPECT_NE(diagnostics.find(message), std::string::npos) << diagnostics;
}

inline size_t countInListing(std::string_view declarations, std::string_view body, std::string_view text) {
  const std::string listing = listingOf(snippet(declarations, body));
  size_t count = 0;
  for (size_t at = listing.find(text); at != std::string::npos; at = listing.find(text, at + 1))
    ++count;
  return count;
}

} // namespace dxilc::test
