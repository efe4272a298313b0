// Times warm compiles through the C API, and through IDxcCompiler3 of each library that is named.

#include "dxilc/dxilc.h"
#include "files/files.h"
#include "host/dxcapi/interfaces.h"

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
/// Each thread makes its own, since threads may not share DXC's objects.
using CompilerMaker = std::function<Compiler()>;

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

bool compileInC(dxilc_compiler* compiler, const Job& job) {
  std::vector<const char*> arguments;
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(argument.c_str());
  const dxilc_request request{.source = {job.source.data(), job.source.size()},
                              .arguments = arguments.data(),
                              .argument_count = arguments.size(),
                              .include_from_disk = true,
                              .compiler = compiler};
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

bool compileInCom(IDxcCompiler3& compiler, IDxcIncludeHandler& includes, const Job& job) {
  std::vector<std::wstring> texts;
  std::vector<WideText> arguments;
  texts.reserve(job.arguments.size());
  arguments.reserve(job.arguments.size());
  for (const std::string& argument : job.arguments)
    arguments.push_back(texts.emplace_back(boost::locale::conv::utf_to_utf<wchar_t>(argument)).c_str());
  const Buffer source{job.source.data(), job.source.size()};
  void* result = nullptr;
  Status status = compiler.Compile(&source, arguments.data(), arguments.size(), &includes, IDxcResult::id, &result);
  if (succeeded(status))
    Ref<IDxcResult>(static_cast<IDxcResult*>(result))->GetStatus(&status);
  return succeeded(status);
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

void measure(const char* name, const CompilerMaker& makeCompiler, const std::vector<Job>& jobs, size_t rounds) {
  makeCompiler()(jobs[0]);
  for (const size_t threadCount : {1, 2}) {
    const size_t count = jobs.size() * rounds;
    std::atomic<size_t> next = 0, failures = 0;
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    std::vector<std::jthread> threads(threadCount);
    for (std::jthread& thread : threads)
      thread = std::jthread([&] {
        const Compiler compile = makeCompiler();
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
  measure("C API", makePlainCompiler, jobs, rounds);
  measure("C API with a dxilc_compiler", makeKeepingCompiler, jobs, rounds);
  for (int index = 3; index < argc; ++index) {
    void* const library = dlopen(argv[index], RTLD_NOW | RTLD_LOCAL);
    const auto createInstance =
        reinterpret_cast<CreateInstance>(library ? dlsym(library, "DxcCreateInstance") : nullptr);
    if (!createInstance)
      throw FileError{dlerror()};
    measure(
        argv[index], [=] { return makeComCompiler(createInstance); }, jobs, rounds);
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
