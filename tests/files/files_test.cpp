#include "files/files.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>
#include <gtest/gtest.h>
#include <map>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace dxilc {
namespace {

namespace fs = std::filesystem;
using Listing = std::map<std::string, std::string>;

/// Works in a folder of its own, which starts with the file "old".
class Outputs : public testing::Test {
protected:
  Outputs() {
    fs::create_directories(folder);
    fs::current_path(folder);
    std::ofstream("old") << "before";
  }
  ~Outputs() override {
    fs::current_path(home);
    fs::remove_all(folder);
  }

  /// Whoever started the tests may have them ignored.
  static void SetUpTestSuite() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
      std::signal(signal, SIG_DFL);
  }

  /// Gives the error, if there is one.
  static std::string write(const std::vector<std::string>& paths, std::string_view contents = "after") {
    try {
      OutputFiles files;
      for (const std::string& path : paths)
        files.add(path, contents);
      files.commit();
      return "";
    } catch (const FileError& error) {
      return error.message;
    }
  }

  /// For a child process.
  [[noreturn]] static void writeAndExit(const std::vector<std::string>& paths, size_t size, rlim_t sizeLimit) {
    const rlimit limit{sizeLimit, sizeLimit}, noCore{};
    setrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_CORE, &noCore);
    std::fputs(write(paths, std::string(size, 'x')).c_str(), stderr);
    std::_Exit(0);
  }

  static Listing regularFiles() {
    Listing files;
    for (const fs::directory_entry& entry : fs::directory_iterator("."))
      if (fs::is_regular_file(entry.symlink_status()))
        files[entry.path().filename()] = tryReadFile(entry.path(), 100)->bytes;
    return files;
  }

  const Listing untouched = {{"old", "before"}};
  const fs::path home = fs::current_path();
  const fs::path folder = fs::path(testing::TempDir()) / ("dxilc-outputs-" + std::to_string(getpid()));
};

TEST_F(Outputs, AreAllLeftAsTheyWereIfOneCannotBeWritten) {
  fs::create_directory("folder");
  fs::create_symlink("loop", "loop");
  for (const std::string path : {"/dev/full", "none/new", "folder", "old/new", "loop"}) {
    EXPECT_TRUE(write({"old", "new", path}).starts_with("cannot write '" + path + "': ")) << path;
    EXPECT_EQ(regularFiles(), untouched) << path;
  }
}

TEST_F(Outputs, ComeBackIfALaterOneCannotBeRenamed) {
  const fs::file_time_type longAgo = fs::last_write_time("old") - std::chrono::hours(1);
  fs::last_write_time("old", longAgo);
  const std::string tooLong(300, 'x');
  for (const std::vector<std::string>& paths :
       {std::vector<std::string>{"old", "new", tooLong}, {"old", "new", "old", "new", tooLong, "last"}}) {
    EXPECT_TRUE(write(paths).starts_with("cannot write '" + tooLong));
    EXPECT_EQ(regularFiles(), untouched);
    EXPECT_EQ(fs::last_write_time("old"), longAgo);
  }
}

TEST_F(Outputs, KeepTheModeOfWhatTheyReplace) {
  const mode_t mask = umask(077);
  fs::permissions("old", fs::perms(0775));
  EXPECT_EQ(write({"old", "new"}), "");
  umask(mask);
  EXPECT_EQ(fs::status("old").permissions(), fs::perms(0775));
  EXPECT_EQ(fs::status("new").permissions(), fs::perms(0600));
  EXPECT_EQ(regularFiles(), (Listing{{"old", "after"}, {"new", "after"}}));
}

TEST_F(Outputs, AreWholeAndAloneAfterAnInterrupt) {
  const auto interruptWriters = [](int signal) {
    for (const std::string name : {"old", "new"})
      std::thread([name] {
        while (true)
          write({name, name});
      }).detach();
    while (!fs::exists("new") || tryReadFile("old", 100)->bytes != "after")
      std::this_thread::yield();
    kill(getpid(), signal);
    while (true)
      pause();
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    fs::remove("new");
    EXPECT_EXIT(interruptWriters(signal), testing::KilledBySignal(signal), "");
    EXPECT_EQ(regularFiles(), (Listing{{"old", "after"}, {"new", "after"}}));
  }
}

TEST_F(Outputs, SurviveADiskThatFillsHalfway) {
  EXPECT_EXIT((std::signal(SIGXFSZ, SIG_IGN), writeAndExit({"old"}, 2000, 1000)), testing::ExitedWithCode(0),
              "cannot write 'old'");
  EXPECT_EQ(regularFiles(), untouched);
}

TEST_F(Outputs, SurviveAKillHalfway) {
  EXPECT_EXIT(writeAndExit({"old", "new"}, 2000, 1000), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(regularFiles(), untouched);
}

TEST_F(Outputs, LeaveNothingBehindWhenAPipeBreaks) {
  mkfifo("pipe", 0600);
  const auto writeToReaderThatLeaves = [] {
    std::signal(SIGPIPE, SIG_DFL);
    std::thread([] { const std::ifstream reader("pipe"); }).detach();
    writeAndExit({"old", "pipe"}, 1 << 21, RLIM_INFINITY);
  };
  EXPECT_EXIT(writeToReaderThatLeaves(), testing::KilledBySignal(SIGPIPE), "");
  EXPECT_EQ(regularFiles(), untouched);
}

TEST_F(Outputs, DoNotReplaceAReadOnlyFile) {
  fs::permissions(".", fs::perms::all);
  fs::permissions("old", fs::perms::owner_read | fs::perms::others_read);
  // Root may write to anything.
  const auto writeAsPlainUser = [] {
    constexpr uid_t nobody = 65534;
    if (getuid() != 0 || setuid(nobody) == 0)
      writeAndExit({"old"}, 1, RLIM_INFINITY);
  };
  EXPECT_EXIT(writeAsPlainUser(), testing::ExitedWithCode(0), "cannot write 'old': Permission denied");
  EXPECT_EQ(regularFiles(), untouched);
}

TEST_F(Outputs, GoThroughLinksPipesAndDevices) {
  fs::create_symlink("old", "link");
  fs::create_symlink("new", "dangling");
  mkfifo("pipe", 0600);
  std::jthread reader([] { EXPECT_EQ(tryReadFile("pipe", 100)->bytes, "after"); });
  EXPECT_EQ(write({"link", "dangling", "pipe", "/dev/null"}), "");
  EXPECT_EQ(regularFiles(), (Listing{{"old", "after"}, {"new", "after"}}));
  EXPECT_TRUE(fs::is_character_file("/dev/null"));
}

} // namespace
} // namespace dxilc
