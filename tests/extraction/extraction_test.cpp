#include "files/extraction.h"

#include <filesystem>
#include <gtest/gtest.h>
#include <unistd.h>

namespace dxilc {
namespace {

class Extracting : public testing::Test {
protected:
  ~Extracting() override { std::filesystem::remove_all(folder); }

  std::string extract(std::string_view name, std::string_view contents) {
    Extraction extraction(folder);
    const std::string path = extraction.add(name, contents);
    extraction.commit();
    return path.substr(folder.size());
  }

  std::string contentsOf(const std::string& name) const { return tryReadFile(folder + name, 100).value().bytes; }

  const std::string folder = testing::TempDir() + "dxilc-extraction-" + std::to_string(getpid()) + '/';
};

TEST_F(Extracting, StaysInItsFolder) {
  const std::pair<std::string, std::string> cases[] = {
      {"./a/b.h", "a/b.h"},  {"../../up.h", "__/__/up.h"},       {"a/.. /x", "a/___/x"},
      {"/root.h", "root.h"}, {"C:\\src\\c.h", "C_/src/c.h"},     {R"(\\server\share\d.h)", "server/share/d.h"},
      {"NUL.h", "_NUL.h"},   {std::string("a\0b\n", 4), "a_b_"}, {"", "_"}};
  for (const auto& [name, path] : cases) {
    EXPECT_EQ(extract(name, path), path);
    EXPECT_EQ(contentsOf(path), path);
  }
}

TEST_F(Extracting, KeepsNamesApartThatComeToOnePath) {
  Extraction extraction(folder);
  extraction.add("a.h", "first");
  extraction.add("/A.h", "second");
  extraction.commit();
  EXPECT_EQ(contentsOf("a.h") + contentsOf("A.h.2"), "firstsecond");
}

TEST_F(Extracting, ReplacesNoFileAndFollowsNoLink) {
  extract("real/a.h", "old");
  EXPECT_EQ(extract("real/a.h", "old"), "real/a.h");
  EXPECT_THROW(extract("real/a.h", "new"), FileError);
  EXPECT_EQ(contentsOf("real/a.h"), "old");

  std::filesystem::create_symlink("real", folder + "folder");
  std::filesystem::create_symlink("real/b.h", folder + "file");
  EXPECT_THROW(extract("folder/b.h", ""), FileError);
  EXPECT_THROW(extract("file", ""), FileError);
  EXPECT_FALSE(std::filesystem::exists(folder + "real/b.h"));
}

} // namespace
} // namespace dxilc
