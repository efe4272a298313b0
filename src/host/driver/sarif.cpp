#include "host/driver/sarif.h"

#include "base/uri.h"
#include "dxil/reflect/json_writer.h"
#include "host/driver/options.h"

#include <algorithm>
#include <array>

namespace dxilc::driver {
namespace {

/// In SARIF, braces mark a placeholder, and `[text](target)` is a link.
std::string escapeForSarif(std::string_view text) {
  const bool mayHoldLink = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}')
      escaped += c;
    else if (mayHoldLink && (c == '[' || c == ']' || c == '\\'))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string_view levelOf(const Message& message) { return message.severity == Severity::Error ? "error" : "warning"; }

class SarifWriter {
public:
  std::string write(std::span<const Message> messages) {
    std::vector<std::span<const Message>> results;
    for (auto first = messages.begin(); first != messages.end(); first += std::ssize(results.back()))
      results.emplace_back(first, std::find_if(first + 1, messages.end(),
                                               [](const Message& next) { return next.severity != Severity::Note; }));
    json_.object({}, [&] {
      json_.text("$schema",
                 "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
      json_.text("version", "2.1.0");
      arrayOfOne("runs", [&] {
        json_.text("columnKind", "utf16CodeUnits");
        json_.objects("results", results, [&](auto result) { writeResult(result.front(), result.subspan(1)); });
        json_.object("tool", [&] { json_.object("driver", [&] { writeTool(); }); });
      });
    });
    return json_.finish();
  }

private:
  template <class Members> void arrayOfOne(std::string_view key, Members members) {
    json_.objects(key, std::array{0}, [&](int) { members(); });
  }

  void writeTool() {
    json_.text("name", "dxilc");
    json_.text("version", versionText());
    json_.objects("rules", rules_, [&](std::string_view rule) { json_.text("id", rule); });
  }

  void writeResult(const Message& message, std::span<const Message> notes) {
    const std::string_view rule = message.code.empty() ? levelOf(message) : message.code;
    if (std::ranges::count(rules_, rule) == 0)
      rules_.push_back(rule);
    json_.text("ruleId", rule);
    json_.text("level", levelOf(message));
    writeText(message);
    if (!message.range.file.empty())
      arrayOfOne("locations", [&] { writePlace(message.range); });
    if (!notes.empty())
      json_.objects("relatedLocations", notes, [&](const Message& note) {
        json_.number("id", static_cast<u64>(&note - notes.data()));
        writeText(note);
        if (!note.range.file.empty())
          writePlace(note.range);
      });
    if (message.fix)
      arrayOfOne("fixes", [&] { arrayOfOne("artifactChanges", [&] { writeChange(*message.fix); }); });
  }

  void writeText(const Message& message) {
    json_.object("message", [&] { json_.text("text", escapeForSarif(message.text)); });
  }

  void writeChange(const TextFix& fix) {
    writeFile(fix.range);
    arrayOfOne("replacements", [&] {
      writeRegion("deletedRegion", fix.range);
      json_.object("insertedContent", [&] { json_.text("text", fix.replacement); });
    });
  }

  void writePlace(const TextRange& range) {
    json_.object("physicalLocation", [&] {
      writeFile(range);
      writeRegion("region", range);
    });
  }

  void writeFile(const TextRange& range) {
    json_.object("artifactLocation", [&] { json_.text("uri", uriOfPath(range.file)); });
  }

  void writeRegion(std::string_view key, const TextRange& range) {
    json_.object(key, [&] {
      json_.number("startLine", range.line);
      json_.number("startColumn", range.column);
      json_.number("endLine", range.endLine);
      json_.number("endColumn", range.endColumn);
    });
  }

  reflect::JsonWriter json_;
  std::vector<std::string_view> rules_;
};

} // namespace

std::string writeSarif(std::span<const Diagnostic> diagnostics, const SourceManager& sources) {
  std::vector<Message> messages;
  for (const Diagnostic& diagnostic : diagnostics)
    messages.push_back(resolve(diagnostic, sources, ColumnUnit::Utf16));
  return SarifWriter().write(messages);
}

} // namespace dxilc::driver
