#include "jobs/process.h"

#include "base/format.h"
#include "files/files.h"

#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dxilc::bench {
namespace {

double secondsOf(timeval time) { return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec); }

std::string readToEnd(int file) {
  std::string text;
  char block[4096];
  for (ssize_t count = 0; (count = read(file, block, sizeof block)) > 0;)
    text.append(block, count);
  return text;
}

} // namespace

Run runProgram(std::string program, std::vector<std::string> arguments) {
  std::vector<char*> words{program.data()};
  for (std::string& argument : arguments)
    words.push_back(argument.data());
  words.push_back(nullptr);

  int errorPipe[2];
  if (pipe(errorPipe) != 0)
    throw FileError{fmt::format("cannot make a pipe: {}", std::strerror(errno))};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, errorPipe[1], STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(errorPipe[1]);
  std::string errors = readToEnd(errorPipe[0]);
  close(errorPipe[0]);
  if (error != 0)
    throw FileError{fmt::format("cannot run '{}': {}", program, std::strerror(error))};

  int status = -1;
  rusage used{};
  wait4(child, &status, 0, &used);
  if (WIFSIGNALED(status))
    errors = strsignal(WTERMSIG(status));
  return {status == 0, secondsOf(used.ru_utime) + secondsOf(used.ru_stime), std::move(errors)};
}

} // namespace dxilc::bench
