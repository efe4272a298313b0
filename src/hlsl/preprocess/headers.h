#pragma once

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "base/source_manager.h"
#include "hlsl/preprocess/file_system.h"

#include <span>

namespace dxilc::preprocess {

struct KeptFile;
class TokenCache;

/// A file, with what is known about including it again.
struct Header {
  const SourceFile* file = nullptr;
  /// Its tokens from earlier compiles. May be null.
  KeptFile* kept = nullptr;
  /// While this macro is defined, the file gives nothing.
  Symbol guard = Symbol::Empty;
  bool hasPragmaOnce = false;
  bool isBuiltin = false;
};

/// Finds headers, and reads each only once.
class HeaderSearch {
public:
  HeaderSearch(FileSystem& files, TokenCache* cache, SourceManager& sources, Diagnostics& diagnostics)
      : files_(files), cache_(cache), sources_(sources), diagnostics_(diagnostics) {}

  /// Null if the file cannot be read.
  Header* load(const std::string& path);
  /// Looks in each folder in turn, and then again with no regard to letter case. Null if it is nowhere.
  Header* find(std::string_view name, std::span<const std::string_view> folders, SourceLoc loc);
  /// Null if the compiler has no header of that name.
  Header* findBuiltin(std::string_view name);

private:
  Header* loadIgnoringCase(const std::string& path, SourceLoc loc);

  FileSystem& files_;
  TokenCache* cache_;
  SourceManager& sources_;
  Diagnostics& diagnostics_;
  Arena arena_;
  /// Also holds null for each path that has been tried in vain.
  HashMap<std::string, Header*> byPath_;
  HashMap<u64, Header*> byIdentity_;
  HashMap<std::string, Header*> ignoringCase_;
  size_t pathsTried_ = 0;
};

} // namespace dxilc::preprocess
