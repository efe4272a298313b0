#include "generator/scratch_folder.h"

#include "base/format.h"
#include "files/files.h"
#include "generator/text.h"

#include <cstdlib>
#include <filesystem>

namespace dxilc::generator {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "dxilc-gen-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr)
    throw FileError{"cannot make " + path_};
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void ScratchFolder::write(const std::string& name, const std::string& text) const {
  OutputFiles files;
  files.add(path_ + '/' + name, text);
  files.commit();
}

std::string ScratchFolder::read(const std::string& name) const {
  const std::vector<u8> bytes = readFile(path_ + '/' + name);
  return {bytes.begin(), bytes.end()};
}

std::string ScratchFolder::quote(const std::string& name) const {
  return fmt::format("'{}/{}'", replaced(path_, "'", R"('\'')"), name);
}

bool ScratchFolder::run(const std::string& command) const {
  return std::system(fmt::format("{} >{} 2>&1", command, quote("log")).c_str()) == 0;
}

} // namespace dxilc::generator
