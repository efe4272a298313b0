#include "base/diagnostics_printer.h"

namespace dxilc {
namespace {

constexpr std::string_view boldColor = "\x1b[1m";
constexpr std::string_view caretColor = "\x1b[1;32m";

struct SeverityLabel {
  std::string_view text;
  std::string_view color;
};

SeverityLabel labelOf(Severity severity) {
  switch (severity) {
  case Severity::Error: return {"error: ", "\x1b[1;31m"};
  case Severity::Warning: return {"warning: ", "\x1b[1;35m"};
  default: return {"note: ", "\x1b[1;36m"};
  }
}

bool continuesUtf8(char c) { return (static_cast<u8>(c) & 0xC0) == 0x80; }

/// Keeps the source's control characters from steering the terminal.
std::string printable(std::string_view text) {
  std::string result(text);
  for (char& c : result)
    if ((static_cast<u8>(c) < ' ' && c != '\t' && c != '\n') || c == '\x7f')
      c = '?';
  return result;
}

class DiagnosticPrinter {
public:
  DiagnosticPrinter(const SourceManager& sources, const SymbolTable& symbols, const DiagnosticStyle& style)
      : sources_(sources), symbols_(symbols), style_(style) {}

  void print(const Diagnostic& diagnostic) {
    if (isLeftOut(diagnostic.severity))
      return;
    std::string message = diagnostic.message;
    if (const std::string_view option = optionNameOf(diagnostic.group); !option.empty() && style_.showOption) {
      const bool wasRaised =
          diagnostic.severity == Severity::Error && WarningLevels().severityOf(diagnostic.group) != Severity::Error;
      appendFormat(message, " [{}-W{}]", wasRaised ? "-Werror," : "", option);
    }
    if (diagnostic.loc != SourceLoc::None && diagnostic.severity != Severity::Note)
      printIncludeTrail(sources_.positionOf(diagnostic.loc).includedAt);
    printMessage(diagnostic.severity, diagnostic.loc, message, diagnostic.range);
    printMacroTrail(sources_.placeOf(diagnostic.loc));
  }

  std::string take() { return std::move(out_); }

private:
  /// Deep includes and long names can make each of thousands of warnings very long. Errors are always shown.
  bool isLeftOut(Severity severity) {
    constexpr size_t maxBytesOfWarnings = 8 << 20;
    if (severity != Severity::Note)
      leftOutLast_ = severity == Severity::Warning && out_.size() > maxBytesOfWarnings;
    if (leftOutLast_ && !std::exchange(leftOutAny_, true))
      printMessage(Severity::Warning, SourceLoc::None, "the warnings are too long; the rest are not shown");
    return leftOutLast_;
  }

  void paint(std::string_view color, std::string_view text) {
    if (style_.color)
      appendFormat(out_, "{}{}\x1b[0m", color, text);
    else
      out_ += text;
  }

  std::string placeOf(const SourcePosition& position) const {
    const bool isMsvc = style_.format == DiagnosticFormat::Msvc;
    std::string place = printable(position.name);
    appendFormat(place, "{}{}", isMsvc ? "(" : style_.format == DiagnosticFormat::Vi ? " +" : ":", position.line);
    if (style_.showColumn)
      appendFormat(place, "{}{}", isMsvc ? ',' : ':', position.column);
    return place + (isMsvc ? "): " : ": ");
  }

  void printMessage(Severity severity, SourceLoc loc, std::string_view message, SourceRange range = {}) {
    const bool hasPlace = loc != SourceLoc::None;
    const SourcePosition position = hasPlace ? sources_.positionOf(loc) : SourcePosition{};
    if (hasPlace)
      paint(boldColor, placeOf(position));
    paint(labelOf(severity).color, labelOf(severity).text);
    paint(severity == Severity::Note ? "" : boldColor, printable(message));
    out_ += '\n';
    if (hasPlace && style_.showSource)
      printSourceLine(position, sources_.extentOf(loc, range));
  }

  void printSourceLine(const SourcePosition& position, const SourceExtent& extent) {
    const std::string_view line = position.lineText;
    const size_t caret = std::min<size_t>(position.column - 1, line.size());
    const size_t start =
        extent.start.lineInFile == position.lineInFile ? extent.start.column - 1 : line.find_first_not_of(" \t");
    const size_t end = extent.end.lineInFile == position.lineInFile ? extent.end.column - 1 : line.size();
    // Generated code can have very long lines, of which only the part near the caret helps.
    constexpr size_t reach = 160;
    size_t first = caret > reach ? caret - reach : 0;
    size_t last = std::min(line.size(), caret + reach);
    while (first > 0 && first < last && continuesUtf8(line[first]))
      ++first;
    while (last < line.size() && last > caret && continuesUtf8(line[last]))
      --last;
    out_ += printable(line.substr(first, last - first));
    out_ += '\n';
    std::string marks;
    for (size_t at = first; at <= caret || at < std::min(end, last); ++at)
      if (at == caret)
        marks += '^';
      else if (!continuesUtf8(line[at]))
        marks += line[at] == '\t' ? '\t' : at >= start ? '~' : ' ';
    const size_t indent = marks.find_first_of("^~");
    out_.append(marks, 0, indent);
    paint(caretColor, std::string_view(marks).substr(indent));
    out_ += '\n';
  }

  void printIncludeTrail(SourceLoc includedAt) {
    if (std::exchange(lastInclude_, includedAt) == includedAt)
      return;
    std::vector<SourcePosition> trail;
    for (; includedAt != SourceLoc::None; includedAt = trail.back().includedAt)
      trail.push_back(sources_.positionOf(includedAt));
    for (; !trail.empty(); trail.pop_back())
      appendFormat(out_, "In file included from {}:{}:\n", printable(trail.back().name), trail.back().line);
  }

  /// From the outermost macro to the innermost, leaving out the middle of a long trail.
  void printMacroTrail(SourceLoc loc) {
    constexpr size_t keptAtEachEnd = 3;
    std::vector<SourceLoc> trail;
    for (; isInExpansion(loc); loc = sources_.expansionOf(loc).site)
      trail.push_back(loc);
    for (size_t step = trail.size(); step-- > 0;) {
      if (step >= keptAtEachEnd && step + keptAtEachEnd < trail.size())
        continue;
      const std::string_view macro = symbols_.text(sources_.expansionOf(trail[step]).macro);
      printMessage(Severity::Note, sources_.spellingOf(trail[step]), fmt::format("expanded from macro '{}'", macro));
    }
  }

  const SourceManager& sources_;
  const SymbolTable& symbols_;
  const DiagnosticStyle& style_;
  std::string out_;
  SourceLoc lastInclude_ = SourceLoc::None;
  bool leftOutLast_ = false;
  bool leftOutAny_ = false;
};

} // namespace

std::string printDiagnostics(std::span<const Diagnostic> diagnostics, const SourceManager& sources,
                             const SymbolTable& symbols, const DiagnosticStyle& style) {
  DiagnosticPrinter printer(sources, symbols, style);
  for (const Diagnostic& diagnostic : diagnostics)
    printer.print(diagnostic);
  return printer.take();
}

} // namespace dxilc
