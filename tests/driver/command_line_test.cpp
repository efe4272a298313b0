#include "base/format.h"
#include "hlsl/preprocess/file_system.h"

#include <filesystem>
#include <fstream>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dxilc {
namespace {

/// Runs the program in a folder of its own.
class CommandLine : public testing::Test {
protected:
  CommandLine() {
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "a.hlsl")
        << "#include \"my h.h\"\n[numthreads(1, 1, 1)] void main() { output[0] = VALUE; }\n";
    std::ofstream(folder / "my h.h") << "RWBuffer<uint> output;\n";
  }
  ~CommandLine() override { std::filesystem::remove_all(folder); }

  int run(std::string_view arguments) { return shell(fmt::format("'{}' {}", DXILC_PROGRAM, arguments)); }

  int shell(std::string_view command) {
    const int status =
        std::system(fmt::format("cd '{}' && {{ {}; }} > stdout 2> stderr", folder.string(), command).c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string read(std::string_view name) {
    return preprocess::DiskFileSystem().read(folder / name).value_or(FileContents{"missing"}).bytes;
  }

  const std::filesystem::path folder =
      std::filesystem::path(testing::TempDir()) / fmt::format("dxilc-command-{}", getpid());
};

TEST_F(CommandLine, WritesEachProduct) {
  ASSERT_EQ(run("-T cs_6_0 -DVALUE=7 a.hlsl -Fo o -Fc c -Fh h -Vn blob -Fsh s -MF d"), 0) << read("stderr");
  EXPECT_EQ(read("stdout") + read("stderr"), "");
  EXPECT_TRUE(read("o").starts_with("DXBC"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "const unsigned char blob[] = {\n  0x44, 0x58, 0x42, 0x43,", read("h"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "define void @main()", read("c"));
  EXPECT_EQ(read("s").size(), 20U);
  EXPECT_EQ(read("d"), "o: a.hlsl \\\n my\\ h.h\n");

  for (const char* arguments : {"-T cs_6_0 -DVALUE=7 a.hlsl", "-dumpbin o"}) {
    EXPECT_EQ(run(arguments), 0);
    EXPECT_EQ(read("stdout"), read("c"));
  }
}

TEST_F(CommandLine, WritesTheSameOutputsInAnyFolder) {
  ASSERT_EQ(shell("mkdir -p one/lib two/lib && for to in one two; do cp a.hlsl $to && cp *.h $to/lib; done"), 0);
  const auto outputsIn = [&](const std::string& name, std::string_view options) {
    const std::string root = folder / name;
    EXPECT_EQ(run(fmt::format("-T cs_6_0 -DVALUE=7 {0}/a.hlsl -I{0}/lib -ffile-prefix-map={0}/=. ", root) +
                  fmt::format(fmt::runtime(options), root)),
              0)
        << read("stderr");
    return read(name + "/o") + read(name + "/pdb");
  };
  for (const char* options : {"-spirv -Zi -Fo {0}/o", "-spirv -fspv-debug=vulkan-with-source -Fo {0}/o",
                              "-P -Fi {0}/o -Doutput=__FILE__", "-Zi -Zss -Qembed_debug -Fd {0}/pdb -Fo {0}/o"})
    EXPECT_TRUE(outputsIn("one", options) == outputsIn("two", options)) << options;

  ASSERT_EQ(run("-recompile one/pdb -Fo again"), 0) << read("stderr");
  EXPECT_TRUE(read("again") == read("two/o"));
}

TEST_F(CommandLine, KeepsRealPathsInMessagesAndDependencies) {
  ASSERT_EQ(shell("mkdir old older && cp a.hlsl old && cp *.h older"), 0);
  const std::string options = "-T cs_6_0 old/a.hlsl -I older -ffile-prefix-map=old=x -ffile-prefix-map=old=new ";
  EXPECT_EQ(run(options), 1);
  EXPECT_TRUE(read("stderr").starts_with("old/a.hlsl:2:")) << read("stderr");
  ASSERT_EQ(run(options + "-DVALUE=1 -Zs -Fd pdb -Fo o -MF d"), 0);
  EXPECT_EQ(read("d"), "o: old/a.hlsl \\\n older/my\\ h.h\n");
  ASSERT_EQ(run("-list-sources pdb"), 0);
  EXPECT_TRUE(read("stdout").ends_with(" new/a.hlsl\n        23 older/my h.h\n")) << read("stdout");
}

TEST_F(CommandLine, ListsExtractsAndRecompilesAPdb) {
  ASSERT_EQ(run("-T cs_6_0 '-DVALUE=3 + 4' a.hlsl -Zs -Fd pdb -Fo o -Fc c"), 0) << read("stderr");
  ASSERT_EQ(shell("mkdir old && mv *.h* o c old"), 0);
  EXPECT_EQ(run("-list-sources pdb"), 0);
  EXPECT_EQ(read("stdout"), "arguments: -E main -T cs_6_0 -D \"VALUE=3 + 4\" -Zs -Fd pdb -Fo o\n"
                            "sources:\n        75 a.hlsl\n        23 ./my h.h\n");
  EXPECT_EQ(run("-extract-sources new pdb"), 0);
  EXPECT_EQ(read("stdout"), "new/a.hlsl\nnew/my h.h\n");
  EXPECT_EQ(read("new/a.hlsl") + read("new/my h.h"), read("old/a.hlsl") + read("old/my h.h"));

  EXPECT_EQ(run("-recompile pdb -Fo again"), 0) << read("stderr");
  EXPECT_EQ(read("again"), read("old/o"));
  EXPECT_EQ(read("o") + read("c"), "missingmissing");
  EXPECT_EQ(run("-recompile again"), 1);
  EXPECT_EQ(read("stderr"), "dxilc: error: 'again' holds no sources; its PDB is 'pdb'\n");
}

TEST_F(CommandLine, PrintsTheIrOnceAfterEachStep) {
  ASSERT_EQ(run("-T cs_6_0 -DVALUE=7 a.hlsl -Fo o -print-after-all | grep '^; after'"), 0);
  EXPECT_EQ(read("stdout"), "; after lower\n; after promote\n; after simplify\n");
}

TEST_F(CommandLine, ABatchGoesOnPastAFailureAndWritesWhatSingleCompilesDo) {
  std::ofstream(folder / "jobs")
      << "-DVALUE=1 -Fo one\r\n# comment\n\n-DVALUE=nothing -Fo bad\n-frob\n-DVALUE=2 -Fo \"t wo\"";
  EXPECT_EQ(run("--batch jobs -j 2 -T cs_6_0 a.hlsl"), 1);
  for (const char* message : {"a.hlsl:2:", "jobs:5: error: unknown option '-frob'", "2 of 4 jobs failed"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, message, read("stderr"));
  EXPECT_EQ(read("bad"), "missing");
  ASSERT_EQ(run("-T cs_6_0 a.hlsl -DVALUE=2 -Fo single"), 0);
  EXPECT_EQ(read("t wo"), read("single"));
  EXPECT_TRUE(read("one").starts_with("DXBC"));
  EXPECT_NE(read("one"), read("single"));
  EXPECT_EQ(run("--batch jobs -j none"), 1);
}

TEST_F(CommandLine, ABatchExpandsSetsAndListsTheSameBinaries) {
  std::ofstream(folder / "jobs") << "-D VALUE={1,max(1,2)} -DSPARE={,a} -Fo p{*}\n"
                                    "-DVALUE={3} -Fo q{VALUE}\n"
                                    "-DLIST={4,5} -DVALUE=4 -Fo text";
  ASSERT_EQ(run("-T cs_6_0 -j2 a.hlsl --manifest list --batch jobs"), 0) << read("stderr");
  for (const auto& [output, value] :
       {std::pair("p.VALUE-1", 1), {"p.VALUE-1.SPARE-a", 1}, {"p.VALUE-max(1,2)", 2}, {"q3", 3}, {"text", 4}}) {
    ASSERT_EQ(run(fmt::format("-T cs_6_0 a.hlsl -DVALUE={} -Fo single", value)), 0);
    EXPECT_EQ(read(output), read("single")) << output;
  }
  ASSERT_EQ(shell("grep -E 'md5|file|SPARE' list | head -n 8 | sed 's/\"md5.*/md5/' | tr -d ' \\n\"'"), 0);
  EXPECT_EQ(read("stdout"), "md5file:p.VALUE-1,SPARE:file:p.VALUE-1.SPARE-a,SPARE:amd5file:p.VALUE-max(1,2),SPARE:");
}

TEST_F(CommandLine, TheSharesOfABatchMakeUpTheWhole) {
  std::ofstream(folder / "jobs") << "-DVALUE={1,2,3} -Fo s{VALUE}\n-DVALUE={4,5} -Fo s{VALUE}";
  for (const auto& [share, written] : {std::pair("2/2", "s3\ns4\ns5\n"), {"1/2", "s1\ns2\n"}}) {
    ASSERT_EQ(run(fmt::format("--batch jobs --share {} -T cs_6_0 a.hlsl && ls s? && rm s?", share)), 0);
    EXPECT_EQ(read("stdout"), written);
  }
  EXPECT_EQ(run("--batch jobs --share 3/2"), 1);
}

TEST_F(CommandLine, ABatchGivesEachMessageOnceWithItsJobs) {
  std::ofstream(folder / "b.hlsl")
      << "#if A\nstatic int a = typo;\n#endif\n#if A + B == 2 && C\nstatic int b = other;\n#endif\n"
         "[numthreads(1, 1, 1)] void main() {}";
  std::ofstream(folder / "jobs") << "-DA={0,1,2} -DB={0,1} -DC={0,1} -Fo o{*}\n-DA=1 -DL={1,2} -Fo same\n-Fo ./same";
  EXPECT_EQ(run("--batch jobs -j1 -T cs_6_0 b.hlsl -fno-caret-diagnostics --manifest list"), 1);
  EXPECT_EQ(read("stderr"), "b.hlsl:2:16: error: 'typo' is not declared\n"
                            "jobs:1: note: in all 8 permutations with A={1,2}\n"
                            "jobs:2: note: in the job with A=1 L={1,2}\n"
                            "jobs:2: note: L={1,2} is one value, since no output's name has {*} in it\n"
                            "b.hlsl:5:16: error: 'other' is not declared\n"
                            "jobs:1: note: in 2 of the 4 permutations with A={1,2} C=1, such as that with A=1 B=1 C=1\n"
                            "jobs:3: error: './same' is also the output of a job at jobs:2\n"
                            "jobs:3: note: in the job with no macros\n"
                            "dxilc: error: 10 of 14 jobs failed\n");
  EXPECT_EQ(read("list"), "missing");
}

TEST_F(CommandLine, ABatchRefusesFaultySets) {
  std::string many = "-Fo o{*}";
  for (int set = 0; set < 25; ++set)
    many += fmt::format(" -DM{}={{0,1}}", set);
  for (const auto& [line, message] :
       {std::pair<std::string, std::string>("-DA={0,1} -DB={0,1} -Fo o{A}",
                                            "the values of B would share an output; put {B} or {*} in its name"),
        {many, "a line may have at most 16777216 permutations"}}) {
    std::ofstream(folder / "jobs") << line;
    EXPECT_EQ(run("--batch jobs"), 1);
    EXPECT_EQ(read("stderr"), "dxilc: error: jobs:1: " + message + "\n");
  }
}

TEST_F(CommandLine, ABatchDoesWithoutThreadsThatCannotStart) {
  // Each thread would take more address space for its stack than the process may have.
  const std::string limited = fmt::format("ulimit -s 250000 && ulimit -v 240000 && '{}'", DXILC_PROGRAM);
  if (shell(limited + " --version") != 0)
    GTEST_SKIP() << "the limits cannot be set, or a sanitizer needs more memory";
  std::ofstream(folder / "jobs") << "-DVALUE=1 -Fo one\n-DVALUE=2 -Fo two\n-DVALUE=3 -Fo three\n";
  EXPECT_EQ(shell(limited + " --batch jobs -j 3 -T cs_6_0 a.hlsl"), 0) << read("stderr");
  for (const char* output : {"one", "two", "three"})
    EXPECT_TRUE(read(output).starts_with("DXBC")) << output;
}

TEST_F(CommandLine, WritesRulesThatMakeReads) {
  if (shell("make --version") != 0)
    GTEST_SKIP() << "there is no make";
  for (const char c : std::string_view(" #$:;|=%")) {
    const std::string input = fmt::format("in{}put", c), header = fmt::format("hea{}der", c);
    std::ofstream(folder / input) << "#include \"" << header << "\"\n[numthreads(1, 1, 1)] void main() {}";
    std::ofstream(folder / header) << "\n";
    ASSERT_EQ(run(fmt::format("-T cs_6_0 '{}' -Fo 'out{}put' -MF Makefile", input, c)), 0) << read("stderr");
    // A pattern gives the rule a recipe. The rule is the default goal, unless it looks like a pattern itself.
    const std::string make = c == '%' ? "make -q out%put" : "make -q";
    std::ofstream(folder / "Makefile", std::ios::app) << "out%put: ; @true\n";
    EXPECT_EQ(shell(make), 0) << read("Makefile") << read("stderr");
    for (const std::string& changed : {input, header})
      EXPECT_EQ(shell(fmt::format("{} -W '{}'", make, changed)), 1) << read("Makefile") << read("stderr");
  }
}

TEST_F(CommandLine, WritesToDevicesPipesAndLinks) {
  ASSERT_EQ(run("-P a.hlsl"), 0);
  EXPECT_EQ(run("-P a.hlsl -Fi /dev/null"), 0);
  run("-P a.hlsl -Fi /dev/stdout | cat");
  EXPECT_EQ(read("stdout"), read("a.i"));

  std::ofstream(folder / "real") << "old";
  std::filesystem::create_symlink("real", folder / "link");
  EXPECT_EQ(run("-P a.hlsl -Fi link"), 0);
  EXPECT_EQ(read("real"), read("a.i"));
}

TEST_F(CommandLine, LeavesOutputsWholeOnFailure) {
  std::ofstream(folder / "o") << "old";
  EXPECT_EQ(run("-T cs_6_0 a.hlsl -Fo o -Fe e"), 1);
  EXPECT_TRUE(read("e").starts_with("a.hlsl:2:")) << read("e");
  EXPECT_EQ(run("-T cs_6_0 -DVALUE=1 a.hlsl -Fo o -Fc none/c"), 1);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cannot write 'none/c'", read("stderr"));
  EXPECT_EQ(run("-dumpbin a.hlsl"), 1);
  EXPECT_EQ(run("-T cs_6_0 none.hlsl -Fo o"), 1);
  EXPECT_EQ(read("o"), "old");
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    EXPECT_FALSE(entry.path().filename().string().starts_with('.')) << entry.path();
}

TEST_F(CommandLine, ADashIsStandardInputOrOutputInEveryProgram) {
  ASSERT_EQ(run("-T cs_6_0 -DVALUE=7 a.hlsl -Fo o -Fc c"), 0);
  EXPECT_EQ(
      shell(fmt::format("'{0}' -T cs_6_0 -DVALUE=7 - -Fo - < a.hlsl | tee piped | '{0}-dis' - | '{0}-as' - -o - | "
                        "'{0}-val' - -o - | '{0}' -dumpbin -",
                        DXILC_PROGRAM)),
      0)
      << read("stderr");
  EXPECT_EQ(read("piped"), read("o"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "i32 7, i32 7, i32 7, i32 7", read("stdout"));
  EXPECT_EQ(read("-"), "missing");
}

TEST_F(CommandLine, EveryProgramHasHelpAndAVersion) {
  for (const std::string suffix : {"", "-as", "-dis", "-run", "-val"}) {
    EXPECT_EQ(shell(fmt::format("'{}{}' -h", DXILC_PROGRAM, suffix)), 0);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "dxilc" + suffix, read("stdout"));
    EXPECT_EQ(shell(fmt::format("'{}{}' --version", DXILC_PROGRAM, suffix)), 0);
    EXPECT_TRUE(read("stdout").starts_with("dxilc" + suffix + ' '));
  }
}

TEST_F(CommandLine, DescribesItself) {
  EXPECT_EQ(run("--help"), 0);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "-Fo <file>", read("stdout"));
  EXPECT_EQ(run("--version"), 0);
  EXPECT_TRUE(read("stdout").starts_with("dxilc "));
  EXPECT_EQ(run("-frob"), 1);
}

} // namespace
} // namespace dxilc
