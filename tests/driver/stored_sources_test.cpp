#include "driver/fixture.h"
#include "dxil/container/pdb.h"
#include "dxil/container/zlib.h"
#include "host/driver/recompile.h"

#include <gtest/gtest.h>

namespace dxilc::driver {
namespace {

using container::SourceCompression;

const std::string withHeaders = std::string("#include \"h.h\"\n#ifndef A\n#error\n#endif") + kernel;

Result recompile(container::Bytes file, const std::string& line = "") {
  const Strings words = split(line + " -recompile stored");
  const StoredCompile stored = readStoredCompile(file);
  const Options given = parseOptions(words);
  StoredFileSystem files(stored, given.edits);
  return compile(optionsForRecompile(stored, given, words), files);
}

template <class Error, class Action> std::string messageOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.message;
  }
  return "no error";
}

TEST(Zlib, ReadsWhatOthersWrite) {
  // "abcabcabc", as zlib writes it at its default level.
  const std::vector<u8> stream{0x78, 0x9C, 0x4B, 0x4C, 0x4A, 0x4E, 0x04, 0x23, 0x00, 0x11, 0x3D, 0x03, 0x73};
  EXPECT_EQ(textOf(container::decompress(stream, 9).value()), "abcabcabc");
  for (const size_t wrongSize : {size_t{0}, size_t{8}, size_t{10}, size_t{1} << 40})
    EXPECT_FALSE(container::decompress(stream, wrongSize)) << wrongSize;
  for (size_t size = 0; size < stream.size(); ++size)
    EXPECT_FALSE(container::decompress(std::span(stream).first(size), 9)) << size;
}

TEST(Zlib, KeepsAnyBytes) {
  for (const u32 multiplier : {0U, 2654435761U}) {
    for (const size_t size : {0, 1, 5553, 200'000}) {
      std::vector<u8> data(size);
      for (u32 state = 1; u8 & byte : data)
        byte = ~(state = state * multiplier + multiplier) >> 24;
      EXPECT_TRUE(container::decompress(container::compress(data), size) == data) << size;
    }
  }
}

TEST(StoredSources, AreReadWhetherCompressedOrNot) {
  const std::string text(1000, 'x'), withZero("a\0b", 3);
  const container::Argument arguments[] = {{"D", "A"}, {"Zi"}, {"", "more"}};
  for (const SourceCompression compression : {SourceCompression::None, SourceCompression::Zlib}) {
    std::vector<u8> part = writeSourceInfo({{{"a", text}, {"b", withZero}, {"c", ""}}, arguments}, compression);
    EXPECT_EQ(part.size() < text.size(), compression == SourceCompression::Zlib);
    const container::StoredSources read = container::readSourceInfo({.data = part});
    ASSERT_EQ(read.files.size(), 3U);
    EXPECT_EQ(read.files[0].text, text);
    EXPECT_EQ(read.files[1].path, "b");
    EXPECT_EQ(read.files[1].text, withZero);
    EXPECT_EQ(read.files[2].text, "");
    EXPECT_TRUE(std::ranges::equal(read.arguments, arguments));

    size_t refusals = 0;
    for (u8& byte : part) {
      byte = ~byte;
      try {
        container::readSourceInfo({.data = part});
      } catch (const dxil::FormatError&) {
        ++refusals;
      }
      byte = ~byte;
    }
    EXPECT_GT(refusals, 50U);
  }
}

TEST(StoredSources, SayWhatIsWrongWithAFile) {
  const auto faultOf = [](container::Bytes file) {
    return messageOf<dxil::FormatError>([&] { readStoredCompile(file); });
  };
  EXPECT_EQ(faultOf(container::writePdb(container::writeContainer({}), {})),
            "the PDB has neither sources nor a debug program");
  const container::Part other{container::PartKind::PdbInfo};
  EXPECT_EQ(faultOf(container::writeContainer({&other, 1})), "sources in a PDBI part are not supported");

  std::string listing = compileText("-T cs_6_0 -Zi -Qembed_debug -Fc a.ll", kernel).listing;
  const std::string_view last = "!\"-Qembed_debug\"";
  listing.replace(listing.find(last), last.size(), "!\"-I\"");
  EXPECT_EQ(faultOf(compileText("-assemble", listing).container),
            "among the stored arguments, option '-I' needs a value: <folder>");
}

TEST(Recompile, GivesTheSameBytes) {
  for (const std::string debug : {"-Zi", "-Zs", "-Zi -Zss -Fd a.pdb -Fo a", "-Zs -Fd pdbs/", "-Zi -Qembed_debug",
                                  "-Zi -Qsource_in_debug_module"}) {
    const Result first = compileText("-T cs_6_2 -DA -HV 2018 -Od -Wno-conversion " + debug, withHeaders);
    ASSERT_TRUE(first.succeeded) << first.diagnostics;
    const Result again =
        recompile(hasPart(first.container, container::PartKind::DebugProgram) ? first.container : first.pdb, "-Fo b");
    EXPECT_TRUE(again.container == first.container && again.pdb == first.pdb) << debug << again.diagnostics;
  }
}

TEST(Recompile, HasARecordWithoutWhatDxcWouldRefuse) {
  const Result result = compileText("-T cs_6_0 -nologo -Zs -Fh a.h -Vn a -Cc -Od", kernel);
  EXPECT_EQ(container::wordsOf(readStoredCompile(result.pdb).arguments), split("-E main -T cs_6_0 -Zs -Od"));
}

TEST(Recompile, TakesFurtherOptions) {
  const Result slim = compileText("-T cs_6_0 -DA -Zs -Fd old.pdb", withHeaders);
  const Result full = recompile(slim.pdb, "-Zi -Fd new.pdb");
  EXPECT_EQ(partNamesOf(container::readPdb(full.pdb)), "ILDN HASH SRCI VERS ILDB ");
  EXPECT_EQ(full.debugName, "new.pdb");
  EXPECT_EQ(full.shaderHash, slim.shaderHash);
  EXPECT_EQ(recompile(slim.pdb, "-T cs_6_6").shaderHash, compileText("-T cs_6_6", kernel).shaderHash);
}

TEST(Recompile, ReadsNoFileThatOnlyThePdbNames) {
  const Result first = compileText("-T cs_6_0 -Zs -setprivate CMakeLists.txt", kernel, {{"CMakeLists.txt", "data"}});
  EXPECT_EQ(messageOf<OptionError>([&] { recompile(first.pdb); }),
            "the file of '-setprivate CMakeLists.txt' is not stored; give that option again");
  EXPECT_TRUE(textOf(recompile(first.pdb, "-setprivate CMakeLists.txt").privateData).starts_with("dxilc_test"));
}

} // namespace
} // namespace dxilc::driver
