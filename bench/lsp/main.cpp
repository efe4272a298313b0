#include "editor.h"
#include "jobs/jobs.h"

int main(int argc, char** argv) {
  const std::string_view mode = argc == 5 ? argv[1] : "";
  const long shaders = mode.empty() ? 0 : std::atol(argv[3]), count = mode.empty() ? 0 : std::atol(argv[4]);
  if ((mode != "typing" && mode != "damage") || shaders <= 0 || count <= 0) {
    fmt::print(stderr, "usage: lsp_bench typing JOBS SHADERS EDITS\n"
                       "       lsp_bench damage JOBS SHADERS PLACES\n\n"
                       "JOBS is a file for dxilc --batch. The first times the language server on its largest shaders.\n"
                       "The second cuts off and damages some at random, and fails if under 95% of the cut names are "
                       "completed.\n");
    return EXIT_FAILURE;
  }
  return dxilc::bench::runReportingErrors("lsp_bench", [&] {
    return (mode == "typing" ? dxilc::bench::measureTyping : dxilc::bench::measureDamage)(argv[2], shaders, count);
  });
}
