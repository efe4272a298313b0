#include "files/os.h"

#include "base/text.h"
#include "files/files.h"

#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace dxilc {
namespace {

u64 identityOf(const struct stat& status) {
  return status.st_ino == 0 ? 0 : status.st_ino ^ static_cast<u64>(status.st_dev) << 40;
}

void addEntriesIgnoringCase(const std::string& folder, std::string_view name, std::vector<std::string>& paths) {
  DIR* entries = opendir(folder.empty() ? "." : folder.c_str());
  if (!entries)
    return;
  while (const dirent* entry = readdir(entries))
    if (equalsIgnoringCase(entry->d_name, name))
      paths.push_back(folder + entry->d_name);
  closedir(entries);
}

/// Keeps the folders or else the files, each by the first of its paths in byte order.
void keepDistinct(std::vector<std::string>& paths, bool wantsFolders) {
  std::sort(paths.begin(), paths.end());
  std::vector<u64> seen;
  std::erase_if(paths, [&](const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode) != wantsFolders)
      return true;
    const u64 identity = identityOf(status);
    const bool isRepeat = identity != 0 && std::count(seen.begin(), seen.end(), identity) != 0;
    seen.push_back(identity);
    return isRepeat;
  });
}

} // namespace

std::vector<std::string> findFilesIgnoringCase(std::string_view path) {
  std::vector<std::string> matches = {path.starts_with('/') ? "/" : ""};
  while (!path.empty() && !matches.empty()) {
    const std::string_view name = takePathComponent(path);
    if (name.empty())
      continue;
    for (const std::string& folder : std::exchange(matches, {}))
      addEntriesIgnoringCase(folder, name, matches);
    keepDistinct(matches, !path.empty());
    if (!path.empty())
      for (std::string& folder : matches)
        folder += '/';
  }
  return matches;
}

std::FILE* os::open(const std::string& path, const char* mode) { return std::fopen(path.c_str(), mode); }

os::FileStatus os::statusOf(std::FILE* file) {
  struct stat status {};
  fstat(fileno(file), &status);
  return {identityOf(status), S_ISREG(status.st_mode) ? std::optional<u64>(status.st_size) : std::nullopt};
}

std::optional<std::string> os::replaceableFileAt(const std::string& path) {
  constexpr int mostLinks = 40;
  std::string file = path;
  for (int links = 0; links < mostLinks; ++links) {
    struct stat status {};
    if (lstat(file.c_str(), &status) != 0 || S_ISREG(status.st_mode))
      return file;
    // A link such as /dev/stdout names a file that is already open, which a new file would not replace.
    const bool namesOpenFile = file.starts_with("/dev/") || file.starts_with("/proc/");
    char target[PATH_MAX];
    const ssize_t size = namesOpenFile ? 0 : readlink(file.c_str(), target, sizeof target);
    if (size <= 0)
      break;
    file.resize(target[0] == '/' ? 0 : file.rfind('/') + 1);
    file.append(target, size);
  }
  return std::nullopt;
}

std::FILE* os::createReplacement(const std::string& path, const std::string& target) {
  struct stat status {};
  const bool exists = stat(target.c_str(), &status) == 0;
  if (exists && access(target.c_str(), W_OK) != 0)
    return nullptr;
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, exists ? status.st_mode & 0777 : 0666);
  if (file >= 0 && exists) {
    // Only root can give a file away, and the umask has taken bits from the mode.
    [[maybe_unused]] const bool hasOwner =
        fchown(file, status.st_uid, status.st_gid) == 0 || fchown(file, -1, status.st_gid) == 0;
    fchmod(file, status.st_mode & 0777);
  }
  return file < 0 ? nullptr : fdopen(file, "wb");
}

bool os::makeFolder(const std::string& path) { return mkdir(path.c_str(), 0777) == 0; }

bool os::isLink(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool os::link(const std::string& file, const std::string& name) { return ::link(file.c_str(), name.c_str()) == 0; }

bool os::replace(const std::string& replacement, const std::string& target) {
  return std::rename(replacement.c_str(), target.c_str()) == 0;
}

void os::remove(const std::string& path) { unlink(path.c_str()); }

} // namespace dxilc
