#include "files/program.h"
#include "host/driver/assembly.h"

#include <algorithm>
#include <cstdio>

namespace {

constexpr const char* usage = "usage: dxilc-as [--no-validate] FILE -o OUTPUT\n"
                              "\n"
                              "Turns a listing of DXIL, or bare bitcode, into a validated and signed container.\n"
                              "A FILE or OUTPUT of - is standard input or output.\n"
                              "\n"
                              "  --no-validate  Do not apply DXIL's rules, and do not sign\n";

constexpr int failure = 1, misuse = 2;

} // namespace

int main(int argc, char** argv) {
  using namespace dxilc;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  try {
    if (answersHelpOrVersion(arguments, "dxilc-as", usage))
      return 0;
    driver::Options options{.action = driver::Action::Assemble};
    options.validate = std::erase(arguments, "--no-validate") == 0;
    std::rotate(arguments.begin(), std::find(arguments.begin(), arguments.end(), "-o"), arguments.end());
    if (arguments.size() != 3 || arguments[0] != "-o" || isOption(arguments[2])) {
      std::fputs(usage, stderr);
      return misuse;
    }
    options.input = arguments[2];

    preprocess::ProgramFileSystem disk;
    const driver::Result result = driver::assemble(options, disk);
    std::fwrite(result.diagnostics.data(), 1, result.diagnostics.size(), stderr);
    if (!result.succeeded)
      return failure;
    OutputFiles files;
    files.add(arguments[1], {reinterpret_cast<const char*>(result.container.data()), result.container.size()});
    files.commit();
    return 0;
  } catch (const FileError& error) {
    std::fprintf(stderr, "dxilc-as: error: %s\n", error.message.c_str());
    return failure;
  }
}
