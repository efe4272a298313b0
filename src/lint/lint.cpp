#include "lint/lint.h"

#include "lint/divergence.h"
#include "lint/unset_variables.h"
#include "opt/optimize.h"

#include <algorithm>

namespace dxilc::lint {
namespace {

const EntryPoint* entryPointOf(const Module& module, const Function& function) {
  const auto found = std::ranges::find_if(
      module.entryPoints, [&](const EntryPoint& entry) { return &module[entry.function] == &function; });
  return found == module.entryPoints.end() ? nullptr : &*found;
}

} // namespace

bool isWanted(const Diagnostics& diagnostics) {
  using enum Warning;
  return diagnostics.isOnAnywhere(Uninitialized) || diagnostics.isOnAnywhere(DivergentBarrier) ||
         diagnostics.isOnAnywhere(DivergentDerivative) || diagnostics.isOnAnywhere(DivergentIndex);
}

void warnOfFlow(Module& module, Diagnostics& diagnostics) {
  markVariables(module);
  try {
    // As with -Od, branches stay as they were written, but variables become values and dead code goes.
    Diagnostics echoes;
    opt::optimize(module, {.enabled = false, .unrollFailureIsWarning = true}, echoes);
  } catch (const CompileAborted&) {
    return; // The compile itself reports the cause.
  }

  Reporter reporter(diagnostics);
  Structure structure;
  for (const Function& function : module.functions) {
    if (function.body.insts.empty())
      continue;
    structure.analyse(module, function.body);
    const Guards guards(module, function.body, structure);
    const Code code{module, function, entryPointOf(module, function), function.body, structure, guards};
    warnOfUnsetVariables(code, reporter);
    warnOfDivergence(code, reporter);
  }
}

} // namespace dxilc::lint
