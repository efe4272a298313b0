#include "host/dxcapi/platform.h"

#include <cstdlib>
#include <new>

#ifdef _WIN32
// Windows' own header would declare the interfaces a second time.
extern "C" void* CoTaskMemAlloc(size_t size);
extern "C" void CoTaskMemFree(void* memory);
#else
#define CoTaskMemAlloc std::malloc
#define CoTaskMemFree std::free
#endif

namespace dxilc::dxcapi {

void* allocateShared(size_t size) {
  void* const memory = CoTaskMemAlloc(size);
  if (!memory)
    throw std::bad_alloc();
  return memory;
}

void freeShared(void* memory) { CoTaskMemFree(memory); }

} // namespace dxilc::dxcapi
