#include "hlsl/preprocess/file_system.h"

#include "files/program.h"
#include "hlsl/preprocess/limits.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace dxilc::preprocess {
namespace {

std::string toUtf8(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  const bool isBigEndian = bytes.starts_with("\xFE\xFF");
  if (!isBigEndian && !bytes.starts_with("\xFF\xFE"))
    return bytes;
  std::u16string units;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(static_cast<u8>(bytes[at + isBigEndian]) | static_cast<u8>(bytes[at + !isBigEndian])
                                                                                  << 8);
  return boost::locale::conv::utf_to_utf<char>(units);
}

} // namespace

std::optional<FileContents> DiskFileSystem::read(const std::string& path) { return tryReadFile(path, maxSourceBytes); }

std::optional<FileContents> ProgramFileSystem::read(const std::string& path) {
  return path == standardStream ? tryReadStandardInput(maxSourceBytes) : DiskFileSystem::read(path);
}

void MemoryFileSystem::add(std::string_view path, std::string bytes) {
  files_.emplace_back(normalizePath(path), std::move(bytes));
}

std::optional<FileContents> MemoryFileSystem::read(const std::string& path) {
  const std::string normal = normalizePath(path);
  const auto file =
      std::find_if(files_.rbegin(), files_.rend(), [&normal](const auto& entry) { return entry.first == normal; });
  if (file == files_.rend())
    return std::nullopt;
  return FileContents{file->second};
}

std::string normalizePath(std::string_view path) {
  std::string normal = path.starts_with('/') || path.starts_with('\\') ? "/" : "";
  size_t droppable = 0;
  while (!path.empty()) {
    const std::string_view component = takePathComponent(path);
    if (component == ".." && droppable > 0) {
      normal.resize(normal.rfind('/', normal.size() - 2) + 1);
      --droppable;
    } else if (!component.empty() && component != ".") {
      normal.append(component) += '/';
      droppable += component != "..";
    }
  }
  if (normal.size() > 1)
    normal.pop_back();
  return normal;
}

std::string decodeText(std::string bytes) {
  std::string text = toUtf8(std::move(bytes));
  if (text.find('\n') == std::string::npos)
    std::replace(text.begin(), text.end(), '\r', '\n');
  return text;
}

} // namespace dxilc::preprocess
