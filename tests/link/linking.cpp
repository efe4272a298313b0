#include "link/linking.h"

#include "dxil/listing/listing.h"

#include <stdexcept>

namespace dxilc::test {
namespace {

Container containerOf(driver::Result result) {
  if (!result.succeeded)
    throw std::runtime_error(result.diagnostics);
  return std::move(result.container);
}

} // namespace

Container library(std::string_view source, const std::string& flags) {
  return containerOf(runCompiler(source, "-T lib_6_3 " + flags));
}

Container assembledLibrary(std::string_view listing) {
  preprocess::MemoryFileSystem files;
  files.add("test.ll", std::string(listing));
  return containerOf(compile(driver::parseOptions(driver::splitArguments("-assemble -Vd test.ll")), files));
}

driver::Result runLinker(const Containers& libraries, const std::string& flags) {
  preprocess::MemoryFileSystem files;
  std::string list;
  for (char letter = 'a'; const Container& container : libraries) {
    const std::string name = letter++ + std::string(".dxil");
    files.add(name, {container.begin(), container.end()});
    list += name + ';';
  }
  return linkLibraries(driver::parseOptions(driver::splitArguments(fmt::format("-link {} -T cs_6_6 {}", list, flags))),
                       files);
}

Container linked(const Containers& libraries, const std::string& flags) {
  return validContainerOf(runLinker(libraries, flags), flags);
}

std::string linkedListing(const Containers& libraries, const std::string& flags) {
  return listing::disassemble(linked(libraries, flags));
}

std::string linkErrors(const Containers& libraries, const std::string& flags) {
  return runLinker(libraries, flags).diagnostics;
}

Uints linkAndRun(const Containers& libraries, const std::vector<Word>& input) {
  Uints direct = runContainer(linked(libraries), {.input = input}, "linked");
  for (const std::string flags : {"-T lib_6_3 -export-shaders-only", "-T lib_6_8 -exports main", "-T lib_6_x"}) {
    const Container joined = flags.ends_with('x') ? containerOf(runLinker(libraries, flags)) : linked(libraries, flags);
    if (runContainer(linked({joined}, "-T cs_6_2"), {.input = input}, flags) != direct)
      throw std::runtime_error("the values differ by way of " + flags);
  }
  return direct;
}

std::string mainAround(std::string_view body, std::string_view declarations) {
  return fmt::format("StructuredBuffer<uint> input : register(t0);\n"
                     "RWStructuredBuffer<uint> output : register(u0);\n"
                     "{}\n"
                     "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ {} }}\n",
                     declarations, body);
}

} // namespace dxilc::test
