#pragma once

#include "host/driver/permutations.h"

namespace dxilc {

/// The lines of a batch file. Their permutations are its jobs, which are numbered in order and made when they are run.
class BatchJobs {
public:
  struct Line {
    /// The file and the line, for messages.
    std::string origin;
    driver::Permutations permutations;
    size_t firstJob;
  };

  /// The common arguments go before those of each line. Throws FileError, also for a faulty set of values.
  BatchJobs(const std::string& path, std::span<const std::string> common);

  size_t count() const { return count_; }
  const Line& lineOf(size_t job) const;
  std::vector<std::string> argumentsOf(size_t job) const;

  /// Lines of notes that say which jobs these are. They are given in order.
  std::string describe(std::span<const size_t> jobs) const;

private:
  std::vector<Line> lines_;
  size_t count_ = 0;
};

} // namespace dxilc
