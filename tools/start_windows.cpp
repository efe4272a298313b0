// Starts each program on Windows as it starts elsewhere: with arguments in UTF-8, and streams that pass bytes as they
// are.

#include <boost/locale/encoding_utf.hpp>
#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <vector>
#include <windows.h>

/// C++ lets no code name `main`.
extern "C" int programMain(int argc, char** argv) asm("main");

extern "C" int wmain(int argc, wchar_t** wideArguments) {
  std::vector<std::string> arguments(argc);
  std::vector<char*> argv(argc + 1);
  for (int index = 0; index < argc; ++index) {
    arguments[index] = boost::locale::conv::utf_to_utf<char>(wideArguments[index]);
    argv[index] = arguments[index].data();
  }
  for (std::FILE* stream : {stdin, stdout, stderr})
    _setmode(_fileno(stream), _O_BINARY);

  // The console outlives the program, so it gets its code page back.
  const UINT codePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  const int status = programMain(argc, argv.data());
  std::fflush(nullptr);
  SetConsoleOutputCP(codePage);
  return status;
}
