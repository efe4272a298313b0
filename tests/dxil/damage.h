#pragma once

#include "dxil/module/format_error.h"

#include <cstdint>
#include <gtest/gtest.h>
#include <random>
#include <span>
#include <vector>

namespace dxilc::test {

/// Every proper prefix of `file` must make `read` throw a FormatError that points into the prefix.
template <class Read> void expectTruncationsRefused(const std::vector<std::uint8_t>& file, Read read) {
  for (size_t size = 0; size < file.size(); ++size) {
    // A copy, so that a sanitizer sees any read past its end.
    const std::vector<std::uint8_t> prefix(file.data(), file.data() + size);
    try {
      read(std::span(prefix));
      ADD_FAILURE() << "accepted the first " << size << " bytes";
    } catch (const dxil::FormatError& error) {
      EXPECT_LE(error.offset, size) << error.message;
    }
  }
}

/// With a few bits flipped, `read` must return or throw a FormatError that points into the file. Both must happen.
template <class Read> void expectDamageSurvived(const std::vector<std::uint8_t>& file, int rounds, Read read) {
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::uint8_t> damaged = file;
    for (int flip = 0; flip <= round % 3; ++flip) {
      const size_t bit = random() % (8 * file.size());
      damaged[bit / 8] ^= 1 << bit % 8;
    }
    try {
      read(std::span(damaged));
    } catch (const dxil::FormatError& error) {
      EXPECT_LE(error.offset, file.size()) << error.message;
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, rounds);
}

} // namespace dxilc::test
