#include "base/format.h"
#include "dxil/container/container.h"
#include "dxil/damage.h"

#include <algorithm>

namespace dxilc::container {
namespace {

std::string hexOf(const Digest& digest) {
  std::string text;
  for (const u8 byte : digest)
    appendFormat(text, "{:02x}", byte);
  return text;
}

std::vector<u8> makeProgramContainer() {
  const std::vector<u8> bitcode{1, 2, 3, 4, 5, 6, 7, 8};
  const std::vector<u8> program = writeProgram({Stage::Mesh, {6, 5}, {1, 5}, bitcode});
  const std::vector<u8> hash = writeShaderHash({true, md5(bitcode)});
  return writeContainer(std::array{Part{PartKind::ShaderHash, hash}, Part{PartKind::Program, program}});
}

TEST(Md5, GivesTheDigestsOfRfc1321) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "d41d8cd98f00b204e9800998ecf8427e"},
      {"abc", "900150983cd24fb0d6963f7d28e17f72"},
      {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "d174ab98d277d9f5a5611c2c9f419d9f"},
      {"12345678901234567890123456789012345678901234567890123456789012345678901234567890",
       "57edf4a22be3c955ac49da2e2107b67a"}};
  for (const auto& [text, digest] : cases)
    EXPECT_EQ(hexOf(md5(std::vector<u8>(text.begin(), text.end()))), digest);
}

TEST(Container, SignsWithOneOrTwoBlocksOfPadding) {
  // The digest covers 24 bytes of headers and then the part.
  const std::pair<size_t, std::string_view> cases[] = {{31, "dbc9077f20941811286da02cdbf4b50e"},
                                                       {32, "b61518a159a472683b249018c43ea614"},
                                                       {40, "f1504f7cb61b0fcad8751ac6df34ae7e"},
                                                       {100, "1c26349598b5df3ad200e3a1eab881d9"}};
  for (const auto& [size, digest] : cases) {
    const std::vector<u8> data(size, 0x5a);
    std::vector<u8> file = writeContainer(std::array{Part{PartKind::PrivateData, data}});
    sign(file);
    EXPECT_EQ(hexOf(readContainer(file).digest), digest);
  }
}

TEST(Container, KeepsItsParts) {
  const std::vector<u8> file = makeProgramContainer();
  const Container container = readContainer(file);
  ASSERT_EQ(container.parts.size(), 2U);
  EXPECT_EQ(nameOf(container.parts[0].kind), "HASH");
  EXPECT_EQ(container.find(PartKind::Statistics), nullptr);

  const Program program = readProgram(*container.find(PartKind::Program));
  EXPECT_EQ(program.stage, Stage::Mesh);
  EXPECT_EQ(program.shaderModel, (Version{6, 5}));
  EXPECT_EQ(program.dxilVersion, (Version{1, 5}));
  EXPECT_EQ(program.bitcodeOffset, file.size() - 8);
  const ShaderHash hash = readShaderHash(container.parts[0]);
  EXPECT_TRUE(hash.includesSource);
  EXPECT_EQ(hash.digest, md5(program.bitcode));
}

TEST(Container, RefusesDamageWithItsOffset) {
  const auto read = [](Bytes file) {
    for (const Part& part : readContainer(file).parts)
      if (part.kind == PartKind::Program)
        readProgram(part);
  };
  std::vector<u8> file = makeProgramContainer();
  test::expectTruncationsRefused(file, read);
  test::expectDamageSurvived(file, 2000, read);

  constexpr size_t partCountOffset = 28;
  std::fill_n(file.begin() + partCountOffset, 4, 0xff);
  try {
    readContainer(file);
    FAIL();
  } catch (const dxil::FormatError& error) {
    EXPECT_EQ(error.offset, 32U);
    EXPECT_EQ(error.message, "the table of parts needs 17179869180 bytes, but 76 remain");
  }
}

} // namespace
} // namespace dxilc::container
