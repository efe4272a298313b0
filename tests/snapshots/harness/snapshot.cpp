#include "snapshots/harness/snapshot.h"

#include "snapshots/harness/text.h"

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace dxilc::test {
namespace {

/// `// NAME(1,2): text`
struct Directive {
  RunSet runs;
  std::string text;
};

RunSet parseRunNumbers(const std::string& numbers) {
  RunSet runs;
  std::istringstream list(numbers);
  for (std::string number; std::getline(list, number, ',');)
    runs.push_back(std::stoul(number) - 1);
  return runs;
}

std::optional<Directive> directiveIn(std::string_view comment, std::string_view name) {
  const size_t colon = comment.find(':');
  if (colon == comment.npos || !comment.starts_with(name))
    return std::nullopt;
  const std::string_view numbers = comment.substr(name.size(), colon - name.size());
  Directive directive{.text = std::string(trim(comment.substr(colon + 1)))};
  if (numbers.starts_with('(') && numbers.ends_with(')'))
    directive.runs = parseRunNumbers(std::string(numbers.substr(1, numbers.size() - 2)));
  else if (!numbers.empty())
    return std::nullopt;
  return directive;
}

constexpr std::string_view commentMark = "// ";

/// Moves the messages at the end of `line` to `messages`.
void takeMessages(std::string& line, std::vector<std::string>& messages) {
  for (size_t at = line.size(); at != 0 && (at = line.rfind(commentMark, at - 1)) != line.npos;)
    for (const std::string_view severity : {"error", "warning", "note"})
      if (auto message = directiveIn(std::string_view(line).substr(at + commentMark.size()), severity)) {
        messages.push_back(std::move(message->text));
        line.resize(trimEnd(std::string_view(line).substr(0, at)).size());
        break;
      }
}

Shown shownNamed(const std::string& name) {
  if (name == "interface")
    return Shown::Interface;
  if (name == "code")
    return Shown::Code;
  if (name == "listing")
    return Shown::Listing;
  throw std::runtime_error("SHOW takes interface, code or listing, and not '" + name + "'");
}

void readDirective(Snapshot& snapshot, std::string_view comment, size_t line) {
  if (const auto run = directiveIn(comment, "RUN"))
    snapshot.runs.push_back({line, run->text});
  else if (const auto show = directiveIn(comment, "SHOW"))
    snapshot.shown = shownNamed(show->text);
  else if (const auto wanted = directiveIn(comment, "CHECK"))
    snapshot.checks.push_back({line, wanted->text, false, wanted->runs});
  else if (const auto forbidden = directiveIn(comment, "CHECK-NOT"))
    snapshot.checks.push_back({line, forbidden->text, true, forbidden->runs});
  else if (comment.starts_with("CHECK"))
    throw std::runtime_error("the only checks are CHECK: and CHECK-NOT:");
}

} // namespace

Snapshot readSnapshot(const std::string& path) {
  Snapshot snapshot{.path = path};
  for (std::string& line : splitLines(readText(path))) {
    if (line.starts_with(trailerMark))
      break;
    takeMessages(line, snapshot.messages);
    snapshot.lines.push_back(line);
    if (const size_t at = line.find(commentMark); at != line.npos)
      readDirective(snapshot, std::string_view(line).substr(at + commentMark.size()), snapshot.lines.size());
  }
  if (snapshot.runs.empty())
    throw std::runtime_error("the file has no RUN line");
  while (snapshot.lines.back().empty())
    snapshot.lines.pop_back();
  for (const Snapshot::Check& check : snapshot.checks)
    if (std::ranges::any_of(check.runs, [&](size_t run) { return run >= snapshot.runs.size(); }))
      throw std::runtime_error("a check names a RUN line that the file lacks");
  return snapshot;
}

} // namespace dxilc::test
