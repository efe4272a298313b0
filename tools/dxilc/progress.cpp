#include "progress.h"

#include "base/format.h"

#include <cmath>
#include <cstdio>
#include <unistd.h>

namespace dxilc {

Progress::Progress(size_t total) : total_(total), isShown_(isatty(STDERR_FILENO) != 0) {}

void Progress::finishJob(bool succeeded) {
  constexpr std::chrono::milliseconds interval{100};
  const std::lock_guard lock(mutex_);
  ++finished_;
  failed_ += !succeeded;
  const Clock::time_point now = Clock::now();
  if (!isShown_ || (finished_ > 1 && now - lastShown_ < interval))
    return;
  lastShown_ = now;
  const double rate = static_cast<double>(finished_) / std::chrono::duration<double>(now - start_).count();
  const auto seconds = std::lround(static_cast<double>(total_ - finished_) / rate);
  std::string line =
      fmt::format("[{}/{}] {} jobs/s, {}:{:02} left", finished_, total_, std::lround(rate), seconds / 60, seconds % 60);
  if (failed_ != 0)
    appendFormat(line, ", {} failed", failed_);
  show(line);
}

size_t Progress::end() {
  if (isShown_)
    show("");
  return failed_;
}

void Progress::show(const std::string& line) {
  std::fprintf(stderr, "%-*s\r", static_cast<int>(width_), line.c_str());
  width_ = line.size();
}

} // namespace dxilc
