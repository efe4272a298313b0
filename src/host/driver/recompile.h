#pragma once

// What the program does with the sources that a PDB or a container holds.

#include "host/driver/options.h"
#include "host/driver/stored_compile.h"

#include <map>

namespace dxilc::driver {

/// Throws FileError, also for a file that is damaged or holds no sources.
StoredCompile loadStoredCompile(const std::string& path);

/// The arguments, as a response file would have them, and then each source's size and name.
std::string listStoredSources(const StoredCompile& stored);

/// The options of the stored compile, followed by those of the command line that asks for it again, which was parsed
/// as `given`. Only the latter say what to write. Throws OptionError.
Options optionsForRecompile(const StoredCompile& stored, const Options& given,
                            std::span<const std::string> commandLine);

/// The stored sources. Of the disk it shows only the files that the options for editing a container name.
class StoredFileSystem final : public preprocess::FileSystem {
public:
  StoredFileSystem(const StoredCompile& stored, const ContainerEdits& edits);

  std::optional<FileContents> read(const std::string& path) override;
  std::vector<std::string> findIgnoringCase(const std::string& path) override;

private:
  std::map<std::string, std::string_view> texts_;
  const ContainerEdits& edits_;
};

} // namespace dxilc::driver
