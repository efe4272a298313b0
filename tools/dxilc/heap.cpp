#include "heap.h"

#include "base/integers.h"

#include <cstdlib>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace dxilc {

// Faulting in 4 KiB pages can take a third of a compile, and one huge page costs as much as 64 of them.
void prepareHeap() {
  constexpr uintptr_t hugePage = 2 << 20;
  constexpr int step = 32 << 20;
  mallopt(M_TOP_PAD, 2 * step);
  mallopt(M_MMAP_THRESHOLD, step);
  mallopt(M_TRIM_THRESHOLD, 8 * step);

  // Grow the heap, then keep the part before its first whole huge page out of use. The block is large because malloc
  // writes just after it, which rules out a huge page there.
  [[maybe_unused]] static void* volatile unused;
  char* const start = static_cast<char*>(sbrk(0));
  unused = std::malloc(step - hugePage);
  char* const end = static_cast<char*>(sbrk(0));
  const auto address = reinterpret_cast<uintptr_t>(start);
  char* const boundary = start + (alignUp(address, hugePage) - address);
  if (!unused || end <= boundary)
    return;
  madvise(boundary, end - boundary, MADV_HUGEPAGE);
  unused = std::realloc(unused, boundary - static_cast<char*>(unused));
}

} // namespace dxilc

#else

void dxilc::prepareHeap() {}

#endif
