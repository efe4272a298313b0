#include "base/format.h"
#include "dxil/format_error.h"
#include "files/files.h"
#include "listing/listing.h"

#include <cstdio>

namespace {

constexpr const char* usage = "usage: dxilc-dis FILE\n"
                              "\n"
                              "Prints the listing of a DXIL container, or of bare bitcode.\n";

constexpr int failure = 1, misuse = 2;

int fail(const std::string& message) {
  std::fputs(message.c_str(), stderr);
  return failure;
}

} // namespace

int main(int argc, char** argv) {
  using namespace dxilc;
  const std::string argument = argc == 2 ? argv[1] : "";
  if (argument == "--help") {
    std::fputs(usage, stdout);
    return 0;
  }
  if (argument.empty() || argument.starts_with('-')) {
    std::fputs(usage, stderr);
    return misuse;
  }

  try {
    const std::string text = listing::disassemble(readFile(argument));
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
      return fail("dxilc-dis: error: cannot write the listing\n");
    return 0;
  } catch (const FileError& error) {
    return fail(fmt::format("dxilc-dis: error: {}\n", error.message));
  } catch (const dxil::FormatError& error) {
    return fail(fmt::format("{}: error: at byte {}: {}\n", argument, error.offset, error.message));
  }
}
