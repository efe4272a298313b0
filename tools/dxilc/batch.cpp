#include "batch.h"

#include "base/thread.h"
#include "batch_record.h"
#include "command.h"
#include "host/driver/compile_cache.h"
#include "host/driver/option_table.h"
#include "progress.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <thread>

namespace dxilc {
namespace {

using driver::OptionError;

struct BatchOptions {
  std::string file;
  std::string manifest;
  u32 threadCount = std::max(std::thread::hardware_concurrency(), 1U);
  /// The jobs are cut into `shareCount` runs, which count from 1.
  u32 share = 1, shareCount = 1;
};

/// Removes an option and its value from wherever they stand. A short one may have its value joined to it.
std::optional<std::string> takeOption(std::vector<std::string>& arguments, const std::string& name) {
  const auto at = std::ranges::find_if(arguments, [&](const std::string& argument) {
    const bool isJoined = name.size() == 2 && argument.starts_with(name) &&
                          argument.find_first_not_of("0123456789", 2) == std::string::npos;
    return argument == name || isJoined;
  });
  if (at == arguments.end())
    return std::nullopt;
  const bool isApart = *at == name;
  if (isApart && at + 1 == arguments.end())
    throw OptionError{fmt::format("{} needs a value", name)};
  std::string value = isApart ? at[1] : at->substr(name.size());
  arguments.erase(at, at + 1 + isApart);
  return value;
}

BatchOptions takeBatchOptions(std::vector<std::string>& arguments) {
  constexpr u32 mostThreads = 1024;
  BatchOptions options{.file = takeOption(arguments, "--batch").value_or(""),
                       .manifest = takeOption(arguments, "--manifest").value_or("")};
  if (const std::optional<std::string> count = takeOption(arguments, "-j"))
    if (!driver::parseDecimal(*count, options.threadCount) || options.threadCount - 1 >= mostThreads)
      throw OptionError{fmt::format("-j needs a number from 1 to {}", mostThreads)};
  if (const std::optional<std::string> share = takeOption(arguments, "--share")) {
    const size_t slash = share->find('/');
    if (slash == std::string::npos || !driver::parseDecimal(share->substr(0, slash), options.share) ||
        !driver::parseDecimal(share->substr(slash + 1), options.shareCount) || options.share - 1 >= options.shareCount)
      throw OptionError{"--share needs a number and a count, from 1/N to N/N"};
  }
  return options;
}

/// Each is a warning or an error with its notes.
std::vector<std::string> messagesOf(const Command& command) {
  std::vector<std::string> messages;
  for (const driver::Message& message : command.result.messages)
    if (!message.shown.empty())
      messages.push_back(message.shown);
  if (messages.empty() && !command.result.diagnostics.empty())
    messages.push_back(command.result.diagnostics);
  if (!command.fault.empty())
    messages.push_back(fmt::format("error: {}\n", command.fault));
  return messages;
}

bool runJob(const BatchJobs& jobs, size_t job, BatchRecord& record, driver::CompileCache& cache) {
  std::string object;
  bool isSarif = false;
  Command command{&cache, [&](driver::Options& options) {
                    record.claimOutputs(job, options.outputs);
                    object = options.outputs.object;
                    isSarif = options.diagnosticStyle.format == DiagnosticFormat::Sarif;
                    options.showsMessagesApart = !isSarif;
                  }};
  const bool succeeded = command.run(jobs.argumentsOf(job));
  if (isSarif)
    printMessages(std::exchange(command.result.diagnostics, {}));
  record.addMessages(job, messagesOf(command));
  if (succeeded)
    record.addBinary(job, object, command.result.container);
  return succeeded;
}

template <class Work> void runOnThreads(size_t count, const Work& work) {
  std::list<Thread> others;
  try {
    while (others.size() + 1 < count)
      others.emplace_back(work);
  } catch (const std::exception&) {
    // The system has no more threads or memory to give, so the threads that did start share the jobs.
  }
  work();
}

bool runJobs(const BatchJobs& jobs, const BatchOptions& options) {
  const size_t begin = u64{jobs.count()} * (options.share - 1) / options.shareCount;
  const size_t end = u64{jobs.count()} * options.share / options.shareCount;
  BatchRecord record(jobs, !options.manifest.empty());
  Progress progress(end - begin);
  std::atomic<size_t> next = begin;
  runOnThreads(std::min<size_t>(options.threadCount, end - begin), [&] {
    driver::CompileCache cache;
    for (size_t job = next++; job < end; job = next++)
      progress.finishJob(runJob(jobs, job, record, cache));
  });

  const size_t failed = progress.end();
  printMessages(record.messages());
  if (failed != 0) {
    printError(fmt::format("{} of {} jobs failed", failed, end - begin));
  } else if (!options.manifest.empty()) {
    OutputFiles files;
    files.add(options.manifest, record.manifest());
    files.commit();
  }
  return failed == 0;
}

} // namespace

bool runBatch(std::vector<std::string> arguments) {
  try {
    const BatchOptions options = takeBatchOptions(arguments);
    return runJobs(BatchJobs(options.file, arguments), options);
  } catch (const OptionError& error) {
    printError(error.message);
  } catch (const FileError& error) {
    printError(error.message);
  }
  return false;
}

} // namespace dxilc
