#pragma once

// Where DXC's ABI on Linux is not COM's on Windows.

#include "base/integers.h"

#include <string>

namespace dxilc::dxcapi {

// Bool is BOOL in memory. Methods return it as i32, which suits callers that declare it either way.
#ifdef _WIN32
#define DXCAPI_EXPORT [[gnu::dllexport]]
using Bool = i32;
constexpr u32 notFoundCode = 1168;
constexpr char pathSeparator = '\\';
#else
#define DXCAPI_EXPORT [[gnu::visibility("default")]]
using Bool = bool;
/// ENOTSUP.
constexpr u32 notFoundCode = 95;
constexpr char pathSeparator = '/';
#endif

/// CoTaskMemAlloc and CoTaskMemFree, for memory that changes hands. The first throws std::bad_alloc.
void* allocateShared(size_t size);
void freeShared(void* memory);
/// A BSTR, which the caller frees with SysFreeString. Throws std::bad_alloc.
wchar_t* allocateBasicString(const std::wstring& text);

/// `dir//a.h` is `./dir/a.h`, with the system's separator.
std::string spellPathAsDxc(std::string path);

} // namespace dxilc::dxcapi
