// Times warm compiles through the C API, and through IDxcCompiler3 of each library that is named.

#include "dxcapi/interfaces.h"
#include "dxilc/dxilc.h"
#include "files/files.h"

#include <atomic>
#include <boost/locale/encoding_utf.hpp>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <dlfcn.h>
#include <functional>
#include <sstream>
#include <thread>

namespace dxilc::bench {
namespace {

using namespace dxcapi;

constexpr const char* usage = "Usage: api_bench JOBS ROUNDS [LIBDXCOMPILER...]\n\n"
                              "Each line of JOBS holds a source file and then its options, parted by tabs.\n";

struct Job {
  std::vector<u8> source;
  std::vector<std::string> arguments;
};

/// Returns whether the job compiled.
using Compiler = std::function<bool(const Job&)>;

std::vector<Job> readJobs(const std::string& path) {
  const std::vector<u8> text = readFile(path);
  std::istringstream lines({text.begin(), text.end()});
  std::vector<Job> jobs;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    Job job;
    for (std::string field; std::getline(fields, field, '\t');)
      job.arguments.push_back(field);
    if (job.arguments.empty())
      continue;
    job.source = readFile(job.arguments[0]);
    jobs.push_back(std::move(job));
  }
  return jobs;
}

bool compileInC(const Job& job) {
  std::vector<const char*> arguments;
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(argument.c_str());
  const dxilc_request request{.source = {job.source.data(), job.source.size()},
                              .arguments = arguments.data(),
                              .argument_count = arguments.size(),
                              .include_from_disk = true};
  dxilc_result* result = dxilc_compile(&request);
  const bool compiled = dxilc_result_succeeded(result);
  dxilc_result_free(result);
  return compiled;
}

using CreateInstance = decltype(&DxcCreateInstance);

template <class T> Ref<T> create(CreateInstance createInstance, const Guid& classId) {
  void* object = nullptr;
  createInstance(classId, T::id, &object);
  return Ref<T>(static_cast<T*>(object));
}

/// Makes its own objects, since threads may not share DXC's.
bool compileInCom(CreateInstance createInstance, const Job& job) {
  std::vector<std::wstring> texts;
  std::vector<WideText> arguments;
  texts.reserve(job.arguments.size());
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(texts.emplace_back(boost::locale::conv::utf_to_utf<wchar_t>(argument)).c_str());
  IDxcIncludeHandler* includes = nullptr;
  create<IDxcUtils>(createInstance, utilsClass)->CreateDefaultIncludeHandler(&includes);
  const Buffer source{job.source.data(), job.source.size()};
  void* result = nullptr;
  Status status = create<IDxcCompiler3>(createInstance, compilerClass)
                      ->Compile(&source, arguments.data(), arguments.size(), includes, IDxcResult::id, &result);
  includes->Release();
  if (succeeded(status))
    Ref<IDxcResult>(static_cast<IDxcResult*>(result))->GetStatus(&status);
  return succeeded(status);
}

void measure(const char* name, const Compiler& compile, const std::vector<Job>& jobs, size_t rounds) {
  compile(jobs[0]);
  for (const size_t threadCount : {1, 2}) {
    const size_t count = jobs.size() * rounds;
    std::atomic<size_t> next = 0, failures = 0;
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    std::vector<std::jthread> threads(threadCount);
    for (std::jthread& thread : threads)
      thread = std::jthread([&] {
        for (size_t index = next++; index < count; index = next++)
          failures += !compile(jobs[index % jobs.size()]);
      });
    threads.clear();
    const double cpu = 1000.0 * static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    const double wall = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - wallStart).count();
    std::printf("%7zu %12.3f %12.3f %7zu  %s\n", threadCount, cpu / count, wall / count, failures / rounds, name);
  }
}

int run(int argc, char** argv) {
  const long rounds = argc >= 3 ? std::atol(argv[2]) : 0;
  const std::vector<Job> jobs = rounds > 0 ? readJobs(argv[1]) : std::vector<Job>();
  if (jobs.empty()) {
    std::fputs(usage, stderr);
    return EXIT_FAILURE;
  }
  std::puts("threads   CPU ms/job  wall ms/job  failed");
  measure("C API", compileInC, jobs, rounds);
  for (int index = 3; index < argc; ++index) {
    void* const library = dlopen(argv[index], RTLD_NOW | RTLD_LOCAL);
    const auto createInstance =
        reinterpret_cast<CreateInstance>(library ? dlsym(library, "DxcCreateInstance") : nullptr);
    if (!createInstance)
      throw FileError{dlerror()};
    measure(
        argv[index], [=](const Job& job) { return compileInCom(createInstance, job); }, jobs, rounds);
  }
  return EXIT_SUCCESS;
}

} // namespace
} // namespace dxilc::bench

int main(int argc, char** argv) {
  try {
    return dxilc::bench::run(argc, argv);
  } catch (const dxilc::FileError& error) {
    std::fprintf(stderr, "api_bench: error: %s\n", error.message.c_str());
    return EXIT_FAILURE;
  }
}
