// Times the jobs of a batch file with dxilc and with DXC, each as a process of its own, and prints how many times
// faster dxilc is.

#include "base/format.h"
#include "jobs/jobs.h"
#include "jobs/process.h"

#include <algorithm>
#include <cmath>

namespace dxilc::bench {
namespace {

constexpr const char* usage = R"(Usage: batch_bench JOBS DXC [ROUNDS [DXILC]]

Runs each line of JOBS, a file for `dxilc --batch`, with the program DXC and then with dxilc, and compares their user
and system CPU time. Of several ROUNDS, a job's fastest counts. The jobs write their outputs, and one that names none
also spends time on its listing. A job that either compiler fails is named, and left out.
)";

struct Timing {
  std::string_view origin;
  double dxc = HUGE_VAL;
  double dxilc = HUGE_VAL;

  double speedUp() const { return dxc / dxilc; }
};

struct Contest {
  std::string dxc;
  std::string dxilc;
  long rounds;

  /// The two take turns, so that other work on the machine slows both alike.
  std::optional<Timing> time(const driver::BatchJob& job) const {
    Timing best{job.origin};
    const auto runWith = [&](const std::string& program, double& seconds) {
      const Run run = runProgram(program, job.arguments);
      seconds = std::min(seconds, run.seconds);
      if (!run.succeeded)
        reportFailure(job, program, run.errors);
      return run.succeeded;
    };
    for (long round = 0; round < rounds; ++round) {
      const bool dxcSucceeded = runWith(dxc, best.dxc);
      if (!runWith(dxilc, best.dxilc) || !dxcSucceeded)
        return std::nullopt;
    }
    return best;
  }
};

void printSummary(std::vector<Timing> timings) {
  Timing total{.dxc = 0, .dxilc = 0};
  for (const Timing& timing : timings) {
    total.dxc += timing.dxc;
    total.dxilc += timing.dxilc;
  }
  std::ranges::stable_sort(timings, {}, &Timing::speedUp);
  const double median = (timings[(timings.size() - 1) / 2].speedUp() + timings[timings.size() / 2].speedUp()) / 2;
  const Timing& worst = timings.front();
  fmt::print("DXC's CPU time over dxilc's:\n");
  fmt::print("Total  {:6.1f}  ({:.3f} s against {:.3f} s)\n", total.speedUp(), total.dxc, total.dxilc);
  fmt::print("Median {:6.1f}\n", median);
  fmt::print("Worst  {:6.1f}  ({:.1f} ms against {:.1f} ms, at {})\n", worst.speedUp(), worst.dxc * 1000,
             worst.dxilc * 1000, worst.origin);
}

int run(std::span<char*> arguments) {
  const long rounds = arguments.size() > 2 ? std::atol(arguments[2]) : 1;
  if (arguments.size() < 2 || arguments.size() > 4 || rounds < 1) {
    std::fputs(usage, stderr);
    return EXIT_FAILURE;
  }
  const Contest contest{arguments[1], arguments.size() > 3 ? arguments[3] : DXILC_PROGRAM, rounds};
  const std::vector<driver::BatchJob> jobs = readJobs(arguments[0]);
  std::vector<Timing> timings;
  for (const driver::BatchJob& job : jobs)
    if (const std::optional<Timing> timing = contest.time(job))
      timings.push_back(*timing);
  fmt::print("Both compiled {} of {} jobs.\n", timings.size(), jobs.size());
  if (timings.empty())
    return EXIT_FAILURE;
  printSummary(std::move(timings));
  return EXIT_SUCCESS;
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  using namespace dxilc::bench;
  return runReportingErrors("batch_bench", [&] { return run({argv + 1, argv + argc}); });
}
