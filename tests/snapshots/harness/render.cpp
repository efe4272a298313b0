#include "snapshots/harness/render.h"

#include "snapshots/harness/excerpt.h"
#include "snapshots/harness/text.h"

#include <algorithm>

namespace dxilc::test {
namespace {

/// A message as it stands in the file.
struct Remark {
  size_t line;
  Severity severity;
  std::string text;
  RunSet runs;
};

/// A comment after a backslash would change the line's meaning, and a line with no code is the file's end.
Remark placeMessage(const Snapshot& snapshot, size_t run, const driver::Message& message) {
  Remark remark{snapshot.runs[run].line, message.severity, std::string(trim(message.text)), {run}};
  std::ranges::replace(remark.text, '\n', ' ');
  if (message.line == 0)
    return remark;
  const bool isInFile = message.file == inputNameOf(snapshot);
  const std::string_view code =
      isInFile && message.line <= snapshot.lines.size() ? trim(snapshot.lines[message.line - 1]) : "";
  if (!isInFile || code.ends_with('\\'))
    remark.text = fmt::format("{}:{}: {}", message.file, message.line, remark.text);
  else if (!code.empty() && !code.starts_with("//"))
    remark.line = message.line;
  return remark;
}

/// A message that several runs give stands once.
std::vector<Remark> gatherRemarks(const Snapshot& snapshot, std::span<const Outcome> outcomes) {
  std::vector<Remark> remarks;
  for (size_t run = 0; run < outcomes.size(); ++run)
    for (const driver::Message& message : outcomes[run].messages) {
      Remark remark = placeMessage(snapshot, run, message);
      const auto twin = std::ranges::find_if(remarks, [&](const Remark& other) {
        return other.line == remark.line && other.severity == remark.severity && other.text == remark.text &&
               other.runs.back() != run;
      });
      if (twin == remarks.end())
        remarks.push_back(std::move(remark));
      else
        twin->runs.push_back(run);
    }
  return remarks;
}

std::string commentOf(const Snapshot& snapshot, const Remark& remark) {
  std::string numbers;
  if (remark.runs.size() != snapshot.runs.size() && remark.line != snapshot.runs[remark.runs[0]].line) {
    for (const size_t run : remark.runs)
      appendFormat(numbers, "{}{}", numbers.empty() ? '(' : ',', run + 1);
    numbers += ')';
  }
  const std::string_view severity = remark.severity == Severity::Error     ? "error"
                                    : remark.severity == Severity::Warning ? "warning"
                                                                           : "note";
  return fmt::format(" // {}{}: {}", severity, numbers, remark.text);
}

/// Runs in a row that show the same share one copy of it.
void appendTrailer(std::vector<std::string>& lines, const Snapshot& snapshot, std::span<const Outcome> outcomes) {
  std::vector<std::string> previous;
  for (size_t run = 0; run < outcomes.size(); ++run) {
    std::vector<std::string> shown = excerptOf(outcomes[run].output, snapshot.shown);
    if (shown.empty())
      continue;
    if (shown == previous)
      lines.resize(lines.size() - shown.size());
    else
      lines.emplace_back();
    lines.push_back(std::string(trailerMark) + snapshot.runs[run].options);
    for (const std::string& line : shown)
      lines.push_back("// " + line);
    previous = std::move(shown);
  }
}

} // namespace

std::vector<std::string> renderSnapshot(const Snapshot& snapshot, std::span<const Outcome> outcomes) {
  std::vector<std::string> lines = snapshot.lines;
  for (const Remark& remark : gatherRemarks(snapshot, outcomes))
    lines[remark.line - 1] += commentOf(snapshot, remark);
  if (snapshot.shown != Shown::Nothing)
    appendTrailer(lines, snapshot, outcomes);
  return lines;
}

} // namespace dxilc::test
