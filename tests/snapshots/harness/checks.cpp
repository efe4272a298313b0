#include "snapshots/harness/checks.h"

#include "snapshots/harness/text.h"

#include <algorithm>

namespace dxilc::test {

const Snapshot::Check* firstFailedCheck(const Snapshot& snapshot, size_t run, std::string_view output) {
  std::vector<const Snapshot::Check*> forbidden;
  const auto forbiddenIn = [&](std::string_view passed) {
    const auto found = std::ranges::find_if(forbidden, [&](auto* check) { return contains(passed, check->text); });
    return found == forbidden.end() ? nullptr : *found;
  };
  for (const Snapshot::Check& check : snapshot.checks) {
    if (!check.runs.empty() && std::ranges::count(check.runs, run) == 0)
      continue;
    if (check.isForbidden) {
      forbidden.push_back(&check);
      continue;
    }
    const size_t at = output.find(check.text);
    if (at == output.npos)
      return &check;
    if (const Snapshot::Check* failed = forbiddenIn(output.substr(0, at)))
      return failed;
    forbidden.clear();
    output.remove_prefix(at + check.text.size());
  }
  return forbiddenIn(output);
}

} // namespace dxilc::test
