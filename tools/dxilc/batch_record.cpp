#include "batch_record.h"

#include "base/text.h"
#include "dxil/reflect/json_writer.h"

#include <algorithm>

namespace dxilc {
namespace {

/// Jobs may share a device, standard output, and a folder in which each PDB has its own name.
bool mayBeShared(const std::string& path) {
  return path.empty() || path == "-" || path.starts_with("/dev/") || equalsIgnoringCase(path, "NUL") ||
         path.ends_with('/') || path.ends_with('\\');
}

} // namespace

void BatchRecord::claimOutputs(size_t job, const driver::OutputPaths& paths) {
  for (const std::string* path : paths.all()) {
    if (mayBeShared(*path))
      continue;
    std::string name = preprocess::normalizePath(*path);
    const std::lock_guard lock(mutex_);
    const size_t owner = owners_.emplace(std::move(name), job).first->second;
    if (owner != job)
      throw driver::OptionError{
          fmt::format("'{}' is also the output of a job at {}", *path, jobs_.lineOf(owner).origin)};
  }
}

void BatchRecord::addMessages(size_t job, std::span<const std::string> messages) {
  const std::lock_guard lock(mutex_);
  for (size_t position = 0; position < messages.size(); ++position) {
    Occurrences& occurrences = messages_[messages[position]];
    occurrences.first = std::min(occurrences.first, {job, position});
    if (occurrences.jobs.empty() || occurrences.jobs.back() != job)
      occurrences.jobs.push_back(job);
  }
}

void BatchRecord::addBinary(size_t job, const std::string& path, std::span<const u8> bytes) {
  if (!keepsManifest_ || bytes.empty())
    return;
  Output output{path, container::md5(bytes), bytes.size()};
  const std::lock_guard lock(mutex_);
  outputs_.emplace(job, std::move(output));
}

std::string BatchRecord::messages() {
  std::map<std::pair<size_t, size_t>, std::string> inOrder;
  for (auto& [message, occurrences] : messages_) {
    std::ranges::sort(occurrences.jobs);
    const bool hasPlace = !message.starts_with("error: ") && !message.starts_with("warning: ");
    inOrder[occurrences.first] = (hasPlace ? "" : jobs_.lineOf(occurrences.first.first).origin + ": ") + message +
                                 jobs_.describe(occurrences.jobs);
  }
  std::string text;
  for (const auto& [first, message] : inOrder)
    text += message;
  return text;
}

std::string BatchRecord::manifest() {
  std::map<container::Digest, size_t> positions;
  std::vector<std::vector<size_t>> binaries;
  for (const auto& [job, output] : outputs_) {
    const size_t position = positions.emplace(output.hash, binaries.size()).first->second;
    binaries.resize(positions.size());
    binaries[position].push_back(job);
  }

  reflect::JsonWriter json;
  const auto describeJob = [&](size_t job) {
    const BatchJobs::Line& line = jobs_.lineOf(job);
    json.text("file", outputs_[job].path);
    json.text("line", line.origin);
    json.object("values", [&] {
      for (const driver::Permutations::Set& set : line.permutations.sets())
        json.text(set.name, set.valueIn(job - line.firstJob));
    });
  };
  json.object({}, [&] {
    json.number("version", 1);
    json.objects("binaries", binaries, [&](const std::vector<size_t>& jobs) {
      json.text("md5", container::hexadecimalOf(outputs_[jobs.front()].hash));
      json.number("size", outputs_[jobs.front()].size);
      json.objects("outputs", jobs, describeJob);
    });
  });
  return json.finish();
}

} // namespace dxilc
