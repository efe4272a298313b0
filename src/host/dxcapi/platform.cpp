#include "host/dxcapi/platform.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#ifdef _WIN32
// Windows' own header would declare the interfaces a second time.
extern "C" void* CoTaskMemAlloc(size_t size);
extern "C" void CoTaskMemFree(void* memory);
extern "C" wchar_t* SysAllocStringLen(const wchar_t* text, unsigned length);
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

wchar_t* allocateBasicString(const std::wstring& text) {
#ifdef _WIN32
  wchar_t* const copy = SysAllocStringLen(text.data(), text.size());
  return copy ? copy : throw std::bad_alloc();
#else
  // Its size in bytes comes before it.
  const auto size = static_cast<u32>(text.size() * sizeof(wchar_t));
  auto* const memory = static_cast<u32*>(allocateShared(sizeof size + size + sizeof(wchar_t)));
  memory[0] = size;
  return static_cast<wchar_t*>(std::memcpy(memory + 1, text.c_str(), size + sizeof(wchar_t)));
#endif
}

std::string spellPathAsDxc(std::string path) {
  std::ranges::replace(path, '\\', '/');
  const size_t leadingSlashes = std::min(path.find_first_not_of('/'), path.size());
  const auto areSlashes = [](char first, char second) { return first == '/' && second == '/'; };
  path.erase(std::unique(path.begin() + leadingSlashes, path.end(), areSlashes), path.end());
  if (leadingSlashes == 0 && !path.starts_with("./") && path.find(":/") != 1)
    path.insert(0, "./");
  std::ranges::replace(path, '/', pathSeparator);
  return path;
}

} // namespace dxilc::dxcapi
