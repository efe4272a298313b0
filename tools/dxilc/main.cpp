#include "batch.h"
#include "command.h"
#include "heap.h"

#include <csignal>
#include <cstdlib>

int main(int argc, char** argv) {
  dxilc::prepareHeap();
#ifdef SIGXFSZ
  // A file that passes the size limit is then an error that cleans up, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool isBatch = !arguments.empty() && arguments[0] == "--batch";
  const bool succeeded =
      isBatch ? dxilc::runBatch(std::span(arguments).subspan(1)) : dxilc::runCommand(arguments, "dxilc");
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
