#pragma once

#include "base/integers.h"

#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace dxilc::exec {

struct Shader;

/// Inputs that lie on each side of what two shaders compare with. Each is found by undoing the arithmetic between a
/// comparison, a switch or a clamp and its input.
class Landmarks {
public:
  Landmarks(const Shader& first, const Shader& second);

  /// Nothing if there are none. Half of the draws are from those that only one of the shaders has.
  std::optional<double> draw(bool isReal, u64 random) const;
  /// The same, from those that lead back to this word of a constant buffer.
  std::optional<double> drawForConstant(u32 word, bool isReal, u64 random) const;

  /// Whether either shader tells groups apart along each axis.
  std::array<bool, 3> usesAxis{};
  /// The words of constant buffers that are indices into a descriptor heap.
  std::set<u32> heapIndices;

private:
  struct Pool {
    std::vector<double> all;
    std::vector<double> unshared;
  };

  /// By the word, which may be `anyWord`, and whether they are floats.
  std::map<std::pair<u32, bool>, Pool> pools_;
};

} // namespace dxilc::exec
