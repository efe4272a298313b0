#include "snapshots/harness/excerpt.h"

#include "host/driver/options.h"
#include "snapshots/harness/text.h"

#include <algorithm>

namespace dxilc::test {
namespace {

using Lines = std::vector<std::string>;

/// The tables in the listing's comments, without those that are empty.
Lines tablesIn(std::span<const std::string> comments) {
  Lines rows;
  const auto dropEmptyTable = [&] {
    if (!rows.empty() && rows.back().ends_with(':'))
      rows.pop_back();
  };
  for (const std::string_view comment : comments) {
    const std::string_view row = trimEnd(comment.substr(comment.starts_with("; ") ? 2 : 0));
    const bool isRuling = row.empty() || startsWithAny(row, {";", "---", "Name      ", "no parameters"});
    const bool isIncidental =
        startsWithAny(row, {"shader hash:", "shader debug name:", "UsesViewID: false", "SigInput", "SigOutput",
                            "SigPatch", "MinimumExpectedWaveLaneCount: 0", "MaximumExpectedWaveLaneCount: 4294967295"});
    if (isRuling || isIncidental)
      continue;
    if (row.ends_with(':'))
      dropEmptyTable();
    rows.emplace_back(row);
  }
  dropEmptyTable();
  return rows;
}

Lines functionsIn(std::span<const std::string> lines) {
  Lines code;
  for (const std::string& line : lines)
    if (line.starts_with("define ") || (!code.empty() && code.back() != "}" && !line.empty()))
      code.emplace_back(trimEnd(line));
  return code;
}

Lines::const_iterator findLine(const Lines& lines, std::initializer_list<std::string_view> starts) {
  return std::ranges::find_if(lines, [&](const std::string& line) { return startsWithAny(line, starts); });
}

/// Which outputs depend on which inputs is left out, since it follows from the code. A library adds its functions.
Lines interfaceIn(const Lines& lines) {
  Lines rows = tablesIn({lines.begin(), findLine(lines, {"; ViewId state:", "target "})});
  if (findLine(rows, {"EntryFunctionName"}) == rows.end())
    for (const std::string& line : lines)
      if (line.starts_with("define "))
        rows.push_back(line.substr(0, line.rfind(')') + 1));
  return rows;
}

Lines wholeOf(const Lines& lines) {
  const auto module = lines.empty() || !lines[0].starts_with(';') ? lines.begin() : findLine(lines, {"target "});
  Lines all = tablesIn({lines.begin(), module});
  for (std::string line : std::span(module, lines.end())) {
    if (const size_t at = line.find(driver::versionText()); at != line.npos)
      line.replace(at, driver::versionText().size(), "VERSION");
    if (!trim(line).empty())
      all.emplace_back(trimEnd(line));
  }
  return all;
}

} // namespace

Lines excerptOf(std::string_view listing, Shown shown) {
  const Lines lines = splitLines(listing);
  return shown == Shown::Interface ? interfaceIn(lines) : shown == Shown::Code ? functionsIn(lines) : wholeOf(lines);
}

} // namespace dxilc::test
