#pragma once

#include "host/driver/options.h"

#include <functional>

namespace dxilc::bench {

/// The jobs of a file for `dxilc --batch`, with their response files read. Throws FileError and driver::OptionError.
std::vector<driver::BatchJob> readJobs(const std::string& path);

/// Says that a job is left out of the figures, and why. `errors` is all that the compiler printed.
void reportFailure(const driver::BatchJob& job, std::string_view compiler, std::string_view errors);

/// Runs the body of `main`, and prints what it throws.
int runReportingErrors(std::string_view program, const std::function<int()>& body);

} // namespace dxilc::bench
