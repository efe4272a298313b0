#pragma once

#include "base/hash_map.h"
#include "batch_jobs.h"
#include "host/driver/compile.h"

#include <map>
#include <mutex>

namespace dxilc {

/// What the jobs of a batch write and say. Threads may share it. What it gives at the end does not depend on the order
/// in which they ran.
class BatchRecord {
public:
  BatchRecord(const BatchJobs& jobs, bool keepsManifest) : jobs_(jobs), keepsManifest_(keepsManifest) {}

  /// Takes the job's output files for it alone. Throws OptionError if another has one of them.
  void claimOutputs(size_t job, const driver::OutputPaths& paths);
  /// Each is a warning or an error with its notes, ready to show.
  void addMessages(size_t job, std::span<const std::string> messages);
  void addBinary(size_t job, const std::string& path, std::span<const u8> bytes);

  /// Each distinct message once, with the jobs that gave it.
  std::string messages();
  /// JSON that lists each distinct binary, with the jobs that gave it.
  std::string manifest();

private:
  struct Output {
    std::string path;
    container::Digest hash;
    size_t size;
  };

  struct Occurrences {
    /// The first job that gave it, and its position among that job's messages.
    std::pair<size_t, size_t> first{SIZE_MAX, 0};
    std::vector<size_t> jobs;
  };

  const BatchJobs& jobs_;
  bool keepsManifest_;
  std::mutex mutex_;
  HashMap<std::string, size_t> owners_;
  HashMap<std::string, Occurrences> messages_;
  /// By job.
  std::map<size_t, Output> outputs_;
};

} // namespace dxilc
