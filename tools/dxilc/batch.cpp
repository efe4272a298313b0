#include "batch.h"

#include "command.h"
#include "host/driver/compile_cache.h"
#include "host/driver/options.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdio>
#include <thread>
#include <unistd.h>

namespace dxilc {
namespace {

/// Takes `-j N` or `-jN` from the front. Gives zero if it is malformed.
u32 takeThreadCount(std::span<const std::string>& arguments) {
  if (arguments.empty() || !arguments[0].starts_with("-j"))
    return std::max(std::thread::hardware_concurrency(), 1U);
  const bool isApart = arguments[0] == "-j" && arguments.size() > 1;
  const std::string_view digits = isApart ? arguments[1] : std::string_view(arguments[0]).substr(2);
  arguments = arguments.subspan(isApart ? 2 : 1);
  u32 count = 0;
  return std::from_chars(digits.begin(), digits.end(), count).ptr == digits.end() ? count : 0;
}

bool runJobs(const std::vector<driver::BatchJob>& jobs, u32 threadCount) {
  const bool showsProgress = isatty(STDERR_FILENO) != 0;
  std::atomic<size_t> next = 0, finished = 0, failed = 0;
  const auto work = [&] {
    driver::CompileCache cache;
    for (size_t index = next++; index < jobs.size(); index = next++) {
      failed += !runCommand(jobs[index].arguments, jobs[index].origin, &cache);
      if (showsProgress)
        std::fprintf(stderr, "[%zu/%zu]\r", ++finished, jobs.size());
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      while (others.size() + 1 < std::min<size_t>(threadCount, jobs.size()))
        others.emplace_back(work);
    } catch (const std::exception&) {
      // The system has no more threads or memory to give, so the threads that did start share the jobs.
    }
    work();
  }
  if (showsProgress)
    std::fprintf(stderr, "%*s\r", static_cast<int>(fmt::formatted_size("[{0}/{0}]", jobs.size())), "");
  if (failed != 0)
    printError("dxilc", fmt::format("{} of {} jobs failed", failed.load(), jobs.size()));
  return failed == 0;
}

} // namespace

bool runBatch(std::span<const std::string> arguments) {
  constexpr u32 mostThreads = 1024;
  std::span<const std::string> common = arguments.subspan(arguments.empty() ? 0 : 1);
  const u32 threadCount = takeThreadCount(common);
  if (arguments.empty() || threadCount == 0 || threadCount > mostThreads) {
    printError("dxilc", fmt::format("--batch needs a file, and -j a number from 1 to {}", mostThreads));
    return false;
  }
  try {
    std::vector<driver::BatchJob> jobs = driver::readBatch(arguments[0]);
    for (driver::BatchJob& job : jobs)
      job.arguments.insert(job.arguments.begin(), common.begin(), common.end());
    return runJobs(jobs, threadCount);
  } catch (const FileError& error) {
    printError("dxilc", error.message);
    return false;
  }
}

} // namespace dxilc
