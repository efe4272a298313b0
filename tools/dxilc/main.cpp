#include "batch.h"
#include "command.h"
#include "heap.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>

int main(int argc, char** argv) {
  dxilc::prepareHeap();
#ifdef SIGXFSZ
  // A file that passes the size limit is then an error that cleans up, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (std::ranges::count(arguments, "--batch") != 0)
    return dxilc::runBatch(arguments) ? EXIT_SUCCESS : EXIT_FAILURE;

  dxilc::Command command;
  const bool succeeded = command.run(arguments);
  dxilc::printMessages(command.result.diagnostics);
  if (!command.fault.empty())
    dxilc::printError(command.fault);
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
