// Asks a library with DXC's API many questions, and prints each with its answer. answers.txt has dxilc's answers, which
// are also DXC's in all but the last section and a library's VERS part. To see where another library differs:
//
//     build/bin/dxc-probe /path/to/libdxcompiler.so | diff tests/dxc-probe/answers.txt -

#include "dxc-probe/questions.h"

#include <filesystem>

int main(int count, char** arguments) {
  using namespace dxilc::probe;
  if (count != 2) {
    fmt::print(stderr, "Usage: dxc-probe LIBDXCOMPILER\n");
    return EXIT_FAILURE;
  }
  try {
    const Library library(arguments[1]);
    std::filesystem::current_path(PROBE_FOLDER);
    for (const auto askAll : {askOfClasses, askOfBlobs, askOfArguments, askOfCompiles, askOfHeaders, askOfListings,
                              askOfContainers, askOfLinker, askOfPdbUtils, askOfReflection, askWhereDxilcDiffers})
      askAll(library);
  } catch (const std::exception& error) {
    fmt::print("The probe cannot go on: {}\n", error.what());
    return EXIT_FAILURE;
  }
}
