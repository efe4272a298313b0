// libFuzzer's entry points, for the target that FUZZ_TARGET names.

#include "fuzz/targets/targets.h"

#include <algorithm>

namespace fuzz = dxilc::fuzz;

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  fuzz::FUZZ_TARGET::run({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
  const std::vector<uint8_t> mutant = fuzz::FUZZ_TARGET::mutate({data, size}, seed);
  if (mutant.empty() || mutant.size() > maxSize)
    return LLVMFuzzerMutate(data, size, maxSize);
  std::ranges::copy(mutant, data);
  return mutant.size();
}

#ifdef FUZZ_CROSSES
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor, size_t donorSize,
                                            uint8_t* out, size_t maxSize, unsigned seed) {
  const std::vector<uint8_t> child = fuzz::FUZZ_TARGET::cross({data, size}, {donor, donorSize}, seed);
  return child.size() > maxSize ? 0 : std::ranges::copy(child, out).out - out;
}
#endif
