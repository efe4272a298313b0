#include "snapshots/harness/coverage.h"

#include "snapshots/harness/literals.h"
#include "snapshots/harness/text.h"

#include <algorithm>
#include <functional>
#include <gtest/gtest.h>
#include <set>
#include <sstream>

namespace dxilc::test {
namespace {

const std::string sourceFolder = PROJECT_FOLDER "/src/";
const std::string testFolder = PROJECT_FOLDER "/tests/";

bool startsWith(std::string_view text, std::string_view start) { return text.starts_with(start); }

/// The validator's messages, those for damaged containers, and an editor's texts are tested with their own modules.
bool mayHoldMessages(std::string_view path) {
  const bool holdsHelpText = path.ends_with("/option_table.cpp");
  return !holdsHelpText && !path.starts_with("hlsl/index/") &&
         startsWithAny(path, {"base/diagnostics.cpp", "hlsl/", "opt/", "dxil/emit/", "dxil/container/root_signature_",
                              "host/driver/"});
}

/// One line of at least three parts, of which one is a plain word. No snapshot may hold an internal error.
bool readsAsMessage(const std::string& text) {
  size_t parts = 0;
  bool hasWord = false;
  std::istringstream stream(text);
  for (std::string part; stream >> part; ++parts)
    hasWord |= part.size() > 1 && part.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == part.npos;
  return parts >= 3 && hasWord && !contains(text, "\n") && !text.starts_with("internal ");
}

/// The text between the fields of a format string.
std::vector<std::string> fixedPiecesOf(std::string_view format) {
  std::vector<std::string> pieces(1);
  for (size_t at = 0; at < format.size(); ++at) {
    if (startsWithAny(format.substr(at), {"{{", "}}"})) {
      pieces.back() += format[at++];
    } else if (const size_t end = format[at] == '{' ? format.find('}', at) : format.npos; end != format.npos) {
      pieces.emplace_back();
      at = end;
    } else {
      pieces.back() += format[at];
    }
  }
  return pieces;
}

bool holdsInOrder(std::string_view message, std::span<const std::string> pieces) {
  for (const std::string& piece : pieces) {
    const size_t at = message.find(piece);
    if (at == message.npos)
      return false;
    message.remove_prefix(at + piece.size());
  }
  return true;
}

std::set<std::string> messagesOf(std::span<const Snapshot> snapshots) {
  std::set<std::string> messages;
  for (const Snapshot& snapshot : snapshots)
    messages.insert(snapshot.messages.begin(), snapshot.messages.end());
  return messages;
}

bool isProvoked(std::string_view format, const std::set<std::string>& messages) {
  const std::vector<std::string> pieces = fixedPiecesOf(format);
  return std::ranges::any_of(messages, [&](const std::string& message) { return holdsInOrder(message, pieces); });
}

struct BuiltinRow {
  std::string enumerator;
  std::string name;
  size_t signatures = 1;
};

std::vector<BuiltinRow> builtinRows() {
  std::vector<BuiltinRow> rows;
#define FUNCTION(enumerator, name, ...) rows.push_back({#enumerator, name});
#define METHOD FUNCTION
#define OVERLOAD(...) ++rows.back().signatures;
#include "hlsl/sema/builtins/builtins.def"
#undef FUNCTION
#undef METHOD
#undef OVERLOAD
  return rows;
}

} // namespace

void expectEveryMessageProvoked(std::span<const Snapshot> snapshots) {
  std::set<std::string> messages = messagesOf(snapshots);
  for (const std::string& path : filesBelow(testFolder, {".cpp"}))
    if (path.ends_with("_test.cpp"))
      for (StringLiteral& literal : stringLiteralsIn(readText(path)))
        messages.insert(std::move(literal.text));

  std::vector<std::string> exceptions = splitLines(readText(testFolder + "snapshots/not-provoked.txt"));
  std::erase_if(exceptions, [](const std::string& line) { return line.empty() || line.starts_with("# "); });
  std::set<std::string> needless(exceptions.begin(), exceptions.end());
  for (const std::string& path : filesBelow(sourceFolder, {".cpp", ".h"})) {
    if (!mayHoldMessages(path.substr(sourceFolder.size())))
      continue;
    const std::string code = readText(path);
    const std::vector<std::string> lines = splitLines(code);
    for (const auto& [line, text] : stringLiteralsIn(code)) {
      const bool listsWords = contains(lines[line - 1], "isAmong(");
      if (listsWords || !readsAsMessage(text) || isProvoked(text, messages))
        continue;
      const auto exception = std::ranges::find_if(exceptions, std::bind_front(startsWith, trim(text)));
      if (exception == exceptions.end())
        ADD_FAILURE_AT(path.c_str(), line) << "no test provokes: " << text;
      else
        needless.erase(*exception);
    }
  }
  for (const std::string& text : needless)
    ADD_FAILURE() << "tests/snapshots/not-provoked.txt need not list: " << text;
}

void expectEveryBuiltinChecked(std::span<const Snapshot> snapshots) {
  const std::set<std::string> messages = messagesOf(snapshots);
  std::vector<std::string_view> checkedLines;
  for (const Snapshot& snapshot : snapshots)
    for (const Snapshot::Check& check : snapshot.checks)
      checkedLines.emplace_back(snapshot.lines[check.line - 1]);

  for (const BuiltinRow& row : builtinRows()) {
    const std::string pieces[] = {"/*" + row.enumerator + "*/", row.name.substr(0, row.name.find(']')), "// CHECK"};
    const size_t count =
        std::ranges::count_if(checkedLines, [&](std::string_view line) { return holdsInOrder(line, pieces); });
    if (count < row.signatures && !isProvoked("'" + row.name + "' is not supported in DXIL", messages))
      ADD_FAILURE() << "the snapshots need " << row.signatures << " of: " << pieces[0] << ' ' << row.name
                    << "(...) // CHECK: what it becomes";
  }
}

} // namespace dxilc::test
