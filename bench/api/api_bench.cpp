// Times warm compiles through the C API, and through IDxcCompiler3 of each library that is named.

#include "base/format.h"
#include "dxilc/dxilc.h"
#include "host/dxcapi/interfaces.h"
#include "jobs/jobs.h"

#include <algorithm>
#include <atomic>
#include <boost/locale/encoding_utf.hpp>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <dlfcn.h>
#include <thread>

namespace dxilc::bench {
namespace {

using namespace dxcapi;

constexpr const char* usage = R"(Usage: api_bench JOBS ROUNDS [LIBDXCOMPILER...]

JOBS is a file for `dxilc --batch`. Sources are read beforehand, headers come from disk, and nothing is written. A job
that any library fails is named, and left out for all. From the second round on, a compiler that keeps results only
preprocesses.
)";

struct Job : driver::BatchJob {
  std::vector<u8> source;
};

/// Gives the errors of a job that fails.
using Failure = std::optional<std::string>;
using Compiler = std::function<Failure(const Job&)>;

struct Contestant {
  std::string name;
  /// Each thread makes its own, since threads may not share DXC's objects.
  std::function<Compiler()> makeCompiler;
};

Job loadJob(driver::BatchJob job) {
  // Only DXC's program knows this option. Its library refuses the first form, and takes the second for the source.
  std::erase(job.arguments, "-nologo");
  std::erase(job.arguments, "/nologo");
  std::vector<u8> source = readFile(driver::parseOptions(job.arguments).input);
  return {std::move(job), std::move(source)};
}

Failure compileInC(dxilc_compiler* compiler, const Job& job) {
  std::vector<const char*> arguments;
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(argument.c_str());
  const dxilc_request request{.source = {job.source.data(), job.source.size()},
                              .arguments = arguments.data(),
                              .argument_count = arguments.size(),
                              .include_from_disk = true,
                              .compiler = compiler};
  const std::shared_ptr<dxilc_result> result(dxilc_compile(&request), dxilc_result_free);
  if (dxilc_result_succeeded(result.get()))
    return std::nullopt;
  const dxilc_buffer errors = dxilc_result_output(result.get(), DXILC_OUTPUT_DIAGNOSTICS);
  return std::string(static_cast<const char*>(errors.data), errors.size);
}

using CreateInstance = decltype(&DxcCreateInstance);

template <class T> Ref<T> create(CreateInstance createInstance, const Guid& classId) {
  void* object = nullptr;
  createInstance(classId, T::id, &object);
  return Ref<T>(static_cast<T*>(object));
}

Failure compileInCom(IDxcCompiler3& compiler, IDxcIncludeHandler& includes, const Job& job) {
  std::vector<std::wstring> texts;
  std::vector<WideText> arguments;
  texts.reserve(job.arguments.size());
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(texts.emplace_back(boost::locale::conv::utf_to_utf<wchar_t>(argument)).c_str());
  const Buffer source{job.source.data(), job.source.size()};
  void* object = nullptr;
  Status status = compiler.Compile(&source, arguments.data(), arguments.size(), &includes, IDxcResult::id, &object);
  const Ref<IDxcResult> result(static_cast<IDxcResult*>(object));
  IDxcBlobEncoding* blob = nullptr;
  if (!result || !succeeded(result->GetStatus(&status)) || !succeeded(result->GetErrorBuffer(&blob)) || !blob)
    return fmt::format("the call gave {:#x}", static_cast<u32>(status));
  const Ref<IDxcBlobEncoding> errors(blob);
  if (succeeded(status))
    return std::nullopt;
  return std::string(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize());
}

Compiler makePlainCompiler() {
  return [](const Job& job) { return compileInC(nullptr, job); };
}

Compiler makeKeepingCompiler() {
  const std::shared_ptr<dxilc_compiler> compiler(dxilc_compiler_create(), dxilc_compiler_free);
  return [=](const Job& job) { return compileInC(compiler.get(), job); };
}

Compiler makeComCompiler(CreateInstance createInstance) {
  IDxcIncludeHandler* handler = nullptr;
  create<IDxcUtils>(createInstance, utilsClass)->CreateDefaultIncludeHandler(&handler);
  const std::shared_ptr<IDxcIncludeHandler> includes = Ref<IDxcIncludeHandler>(handler);
  const std::shared_ptr<IDxcCompiler3> compiler = create<IDxcCompiler3>(createInstance, compilerClass);
  return [=](const Job& job) { return compileInCom(*compiler, *includes, job); };
}

Contestant loadLibrary(const char* path) {
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  const auto createInstance = reinterpret_cast<CreateInstance>(library ? dlsym(library, "DxcCreateInstance") : nullptr);
  if (!createInstance)
    throw FileError{dlerror()};
  return {path, [=] { return makeComCompiler(createInstance); }};
}

/// A failure is quicker than a compile, so it may not count. This also warms each library.
void dropFailedJobs(const Contestant& contestant, std::vector<Job>& jobs) {
  std::erase_if(jobs, [&, compile = contestant.makeCompiler()](const Job& job) {
    const Failure errors = compile(job);
    if (errors)
      reportFailure(job, contestant.name, *errors);
    return errors.has_value();
  });
}

/// Returns whether every job compiled again.
bool measure(const Contestant& contestant, const std::vector<Job>& jobs, size_t rounds, size_t threadCount) {
  const size_t count = jobs.size() * rounds;
  std::atomic<size_t> next = 0, failures = 0;
  const auto wallStart = std::chrono::steady_clock::now();
  const std::clock_t cpuStart = std::clock();
  std::vector<std::jthread> threads(threadCount);
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      const Compiler compile = contestant.makeCompiler();
      for (size_t index = next++; index < count; index = next++)
        failures += compile(jobs[index % jobs.size()]).has_value();
    });
  threads.clear();
  const double cpu = 1000.0 * static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
  const double wall = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - wallStart).count();
  fmt::print("{:7} {:12.3f} {:12.3f} {:7}  {}\n", threadCount, cpu / count, wall / count, failures.load(),
             contestant.name);
  return failures == 0;
}

int run(std::span<char*> arguments) {
  const long rounds = arguments.size() >= 2 ? std::atol(arguments[1]) : 0;
  if (rounds < 1) {
    std::fputs(usage, stderr);
    return EXIT_FAILURE;
  }
  std::vector<Contestant> contestants{{"the C API", makePlainCompiler},
                                      {"the C API with a dxilc_compiler", makeKeepingCompiler}};
  std::ranges::transform(arguments.subspan(2), std::back_inserter(contestants), loadLibrary);
  std::vector<Job> jobs;
  std::ranges::transform(readJobs(arguments[0]), std::back_inserter(jobs), loadJob);

  const size_t listed = jobs.size();
  for (const Contestant& contestant : contestants)
    dropFailedJobs(contestant, jobs);
  fmt::print("All compiled {} of {} jobs.\n", jobs.size(), listed);
  if (jobs.empty())
    return EXIT_FAILURE;

  fmt::print("threads   CPU ms/job  wall ms/job  failed\n");
  bool isSound = true;
  for (const Contestant& contestant : contestants)
    for (const size_t threadCount : {1, 2})
      isSound &= measure(contestant, jobs, rounds, threadCount);
  return isSound ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  using namespace dxilc::bench;
  return runReportingErrors("api_bench", [&] { return run({argv + 1, argv + argc}); });
}
