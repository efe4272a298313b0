#pragma once

#include "base/hash_map.h"
#include "hlsl/preprocess/file_system.h"
#include "host/lsp/text.h"

#include <memory>

namespace dxilc::lsp {

/// The one path of a file, which is absolute and holds no link.
using FileKey = std::string;

/// The disk, with the editor's unsaved texts in place of their files. A copy is a snapshot that another thread may use.
class Files final : public preprocess::FileSystem {
public:
  /// Relative paths count from it.
  void setRoot(std::string folder);
  FileKey keyOf(const std::string& path);
  /// After links may have changed.
  void forgetKeys() { keys_.clear(); }

  void overlay(const FileKey& key, std::string bytes) { overlays_[key] = std::make_shared<Text>(std::move(bytes)); }
  void removeOverlay(const FileKey& key) { overlays_.erase(key); }
  /// Empty if the file cannot be read.
  std::shared_ptr<const Text> textOf(const FileKey& key);

  /// The names in a folder, saved or not, in order. Those of folders end in a slash.
  std::vector<std::string> list(const std::string& folder);

  std::optional<FileContents> read(const std::string& path) override;
  std::vector<std::string> findIgnoringCase(const std::string& path) override;

private:
  std::string absolute(const std::string& path) const;

  std::string root_ = "./";
  HashMap<FileKey, std::shared_ptr<const Text>> overlays_;
  HashMap<std::string, FileKey> keys_;
};

} // namespace dxilc::lsp
