#pragma once

#include <chrono>
#include <mutex>

namespace dxilc {

/// Counts finished jobs, and on a terminal shows their rate and the time that is left. Threads may share it.
class Progress {
public:
  explicit Progress(size_t total);

  void finishJob(bool succeeded);
  /// Takes the line away, and gives how many jobs failed.
  size_t end();

private:
  using Clock = std::chrono::steady_clock;

  void show(const std::string& line);

  const size_t total_;
  const bool isShown_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point lastShown_;
  size_t finished_ = 0, failed_ = 0, width_ = 0;
};

} // namespace dxilc
