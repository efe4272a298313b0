#include "files/os.h"

#include "files/files.h"

#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace dxilc {
namespace {

constexpr std::wstring_view devicePrefix = LR"(\\.\)";

/// An absolute path, in the form that may be longer than MAX_PATH.
std::wstring nativePath(const std::string& path) {
  const std::wstring given = boost::locale::conv::utf_to_utf<wchar_t>(path);
  std::wstring full(GetFullPathNameW(given.c_str(), 0, nullptr, nullptr), 0);
  full.resize(GetFullPathNameW(given.c_str(), full.size(), full.data(), nullptr));
  if (full.size() < MAX_PATH || full.starts_with(LR"(\\?\)"))
    return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// Passes on what a call of Windows returned, and sets `errno` if that is a failure.
bool withErrno(BOOL succeeded) {
  if (succeeded)
    return true;
  const DWORD error = GetLastError();
  errno = error == ERROR_FILE_NOT_FOUND ? ENOENT : error == ERROR_ALREADY_EXISTS ? EEXIST : EACCES;
  return false;
}

} // namespace

/// Windows has already tried every case.
std::vector<std::string> findFilesIgnoringCase(std::string_view /*path*/) { return {}; }

std::FILE* os::open(const std::string& path, const char* mode) {
  return _wfopen(nativePath(path).c_str(), boost::locale::conv::utf_to_utf<wchar_t>(mode).c_str());
}

os::FileStatus os::statusOf(std::FILE* file) {
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
  BY_HANDLE_FILE_INFORMATION about{};
  if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about))
    return {};
  const u64 index = u64{about.nFileIndexHigh} << 32 | about.nFileIndexLow;
  const bool hasIndex = index != 0 && index != ~u64{0};
  return {hasIndex ? index ^ u64{about.dwVolumeSerialNumber} << 32 : 0,
          u64{about.nFileSizeHigh} << 32 | about.nFileSizeLow};
}

std::optional<std::string> os::replaceableFileAt(const std::string& path) {
  const std::wstring native = nativePath(path);
  if (native.starts_with(devicePrefix))
    return std::nullopt;
  const DWORD attributes = GetFileAttributesW(native.c_str());
  const bool isPlain = !(attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT));
  return isPlain || attributes == INVALID_FILE_ATTRIBUTES ? std::optional(path) : std::nullopt;
}

std::FILE* os::createReplacement(const std::string& path, const std::string& target) {
  if (_waccess(nativePath(target).c_str(), W_OK) != 0 && errno == EACCES)
    return nullptr;
  const int file = _wopen(nativePath(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  if (const DWORD attributes = GetFileAttributesW(nativePath(target).c_str());
      file >= 0 && attributes != INVALID_FILE_ATTRIBUTES)
    SetFileAttributesW(nativePath(path).c_str(), attributes | FILE_ATTRIBUTE_ARCHIVE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

bool os::makeFolder(const std::string& path) { return withErrno(CreateDirectoryW(nativePath(path).c_str(), nullptr)); }

bool os::isLink(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(nativePath(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

bool os::link(const std::string& file, const std::string& name) {
  return withErrno(CreateHardLinkW(nativePath(name).c_str(), nativePath(file).c_str(), nullptr));
}

bool os::replace(const std::string& replacement, const std::string& target) {
  return withErrno(MoveFileExW(nativePath(replacement).c_str(), nativePath(target).c_str(), MOVEFILE_REPLACE_EXISTING));
}

void os::remove(const std::string& path) { DeleteFileW(nativePath(path).c_str()); }

} // namespace dxilc
