#include "batch_jobs.h"

#include "host/driver/options.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace dxilc {
namespace {

using Set = driver::Permutations::Set;

std::string macrosOf(const BatchJobs::Line& line, size_t job) {
  const std::vector<std::string> arguments = line.permutations.argumentsOf(job - line.firstJob);
  std::vector<std::string_view> macros;
  for (size_t position = 0; position < arguments.size(); ++position)
    if (const std::string_view macro = driver::definitionAt(arguments, position); !macro.empty())
      macros.push_back(macro);
  return macros.empty() ? "no macros" : fmt::format("{}", fmt::join(macros, " "));
}

/// The values of a set that some of the jobs have.
std::vector<std::string_view> valuesAmong(const Set& set, size_t firstJob, std::span<const size_t> jobs) {
  std::vector<bool> isTaken(set.values.size());
  for (const size_t job : jobs)
    isTaken[set.choiceIn(job - firstJob)] = true;
  std::vector<std::string_view> values;
  for (size_t choice = 0; choice < isTaken.size(); ++choice)
    if (isTaken[choice])
      values.push_back(set.values[choice]);
  return values;
}

std::string describeInLine(const BatchJobs::Line& line, std::span<const size_t> jobs) {
  if (jobs.size() == 1)
    return "in the job with " + macrosOf(line, jobs.front());
  std::string inCommon;
  size_t product = 1;
  for (const Set& set : line.permutations.sets()) {
    const std::vector<std::string_view> values = valuesAmong(set, line.firstJob, jobs);
    product *= values.size();
    if (values.size() == 1 && set.values.size() > 1)
      appendFormat(inCommon, " {}={}", set.name, values.front());
    else if (values.size() < set.values.size())
      appendFormat(inCommon, " {}={{{}}}", set.name, fmt::join(values, ","));
  }
  const std::string all = fmt::format("{} permutations{}{}", product, inCommon.empty() ? "" : " with", inCommon);
  if (jobs.size() == product)
    return "in all " + all;
  return fmt::format("in {} of the {}, such as that with {}", jobs.size(), all, macrosOf(line, jobs.front()));
}

} // namespace

BatchJobs::BatchJobs(const std::string& path, std::span<const std::string> common) {
  for (driver::BatchJob& line : driver::readBatch(path)) {
    line.arguments.insert(line.arguments.begin(), common.begin(), common.end());
    try {
      lines_.push_back({line.origin, driver::Permutations(std::move(line.arguments)), count_});
    } catch (const driver::OptionError& error) {
      throw FileError{fmt::format("{}: {}", line.origin, error.message)};
    }
    count_ += lines_.back().permutations.count();
  }
}

const BatchJobs::Line& BatchJobs::lineOf(size_t job) const {
  return *std::prev(std::ranges::upper_bound(lines_, job, {}, &Line::firstJob));
}

std::vector<std::string> BatchJobs::argumentsOf(size_t job) const {
  const Line& line = lineOf(job);
  return line.permutations.argumentsOf(job - line.firstJob);
}

std::string BatchJobs::describe(std::span<const size_t> jobs) const {
  constexpr size_t mostLines = 5;
  std::string notes;
  for (size_t count = 0; !jobs.empty(); ++count) {
    const Line& line = lineOf(jobs.front());
    if (count == mostLines && jobs.size() > 1)
      return notes + fmt::format("{}: note: and in {} more jobs from here on\n", line.origin, jobs.size());
    const size_t size = std::ranges::lower_bound(jobs, line.firstJob + line.permutations.count()) - jobs.begin();
    appendFormat(notes, "{}: note: {}\n", line.origin, describeInLine(line, jobs.first(size)));
    if (const std::string& set = line.permutations.unnamedSet(); !set.empty())
      appendFormat(notes, "{}: note: {} is one value, since no output's name has {{*}} in it\n", line.origin, set);
    jobs = jobs.subspan(size);
  }
  return notes;
}

} // namespace dxilc
