#include "base/format.h"
#include "dxil/listing/listing.h"
#include "dxil/module/format_error.h"
#include "dxil/module/shader.h"
#include "dxil/reflect/json.h"
#include "files/program.h"

#include <cstdio>

namespace {

constexpr const char* usage =
    "usage: dxilc-dis [--json] FILE\n"
    "\n"
    "Prints the listing of a DXIL container, a PDB or bare bitcode. A FILE of - is standard input.\n"
    "\n"
    "  --json  Print the reflection as JSON instead\n";

constexpr int failure = 1, misuse = 2;

int fail(const std::string& message) {
  std::fputs(message.c_str(), stderr);
  return failure;
}

} // namespace

int main(int argc, char** argv) {
  using namespace dxilc;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool wantsJson = std::erase(arguments, "--json") != 0;
  const std::string path = arguments.size() == 1 ? arguments[0] : "";
  try {
    if (answersHelpOrVersion(arguments, "dxilc-dis", usage))
      return 0;
    if (path.empty() || isOption(path)) {
      std::fputs(usage, stderr);
      return misuse;
    }
    const std::vector<u8> file = readFile(path);
    printOutput(wantsJson ? reflect::toJson(file) : listing::disassemble(file));
    return 0;
  } catch (const FileError& error) {
    return fail(fmt::format("dxilc-dis: error: {}\n", error.message));
  } catch (const dxil::FormatError& error) {
    return fail(fmt::format("{}: error: at byte {}: {}\n", path, error.offset, error.message));
  } catch (const dxil::MetadataError& error) {
    return fail(fmt::format("{}: error: the metadata is malformed: {}\n", path, error.message));
  }
}
