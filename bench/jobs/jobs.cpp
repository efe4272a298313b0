#include "jobs/jobs.h"

#include "base/format.h"

namespace dxilc::bench {

std::vector<driver::BatchJob> readJobs(const std::string& path) {
  std::vector<driver::BatchJob> jobs = driver::readBatch(path);
  preprocess::DiskFileSystem disk;
  for (driver::BatchJob& job : jobs)
    job.arguments = driver::expandResponseFiles(job.arguments, disk);
  return jobs;
}

void reportFailure(const driver::BatchJob& job, std::string_view compiler, std::string_view errors) {
  if (const size_t error = errors.find("error"); error != errors.npos)
    errors.remove_prefix(errors.rfind('\n', error) + 1);
  fmt::print("{}: left out, since {} failed: {}\n", job.origin, compiler, errors.substr(0, errors.find('\n')));
}

int runReportingErrors(std::string_view program, const std::function<int()>& body) {
  std::string message;
  try {
    return body();
  } catch (const FileError& error) {
    message = error.message;
  } catch (const driver::OptionError& error) {
    message = error.message;
  }
  fmt::print(stderr, "{}: error: {}\n", program, message);
  return EXIT_FAILURE;
}

} // namespace dxilc::bench
