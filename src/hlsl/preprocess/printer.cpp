#include "hlsl/preprocess/lexer.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/preprocess.h"

namespace dxilc::preprocess {
namespace {

class SourcePrinter {
public:
  SourcePrinter(const SourceManager& sources, const SymbolTable& symbols) : sources_(sources), symbols_(symbols) {}

  void print(const Token& token) {
    const SourcePosition position = sources_.positionOf(token.loc);
    // The arguments of a macro may come from other lines than its name, in any order, and must not move the line.
    if (previous_.empty() || token.startsLine || position.name != name_ ||
        (position.line > line_ && !isFromMacro(token.loc)))
      moveTo(position);
    const std::string_view spelling = spellingOf(token, symbols_);
    if (previous_.empty())
      out_.append(std::min<u32>(position.column - 1, maxIndent), ' ');
    else if (token.followsSpace || wouldJoin(spelling))
      out_ += ' ';
    out_ += previous_ = spelling;
  }

  void print(const Pragma& pragma) {
    endLine();
    moveTo(sources_.positionOf(pragma.loc));
    appendFormat(out_, "#pragma {}\n", pragma.text);
    ++line_;
  }

  std::string take() {
    endLine();
    return std::move(out_);
  }

private:
  static constexpr u32 maxBlankLines = 8;
  static constexpr u32 maxIndent = 120;

  void endLine() {
    if (std::exchange(previous_, {}).empty())
      return;
    out_ += '\n';
    ++line_;
  }

  void moveTo(const SourcePosition& position) {
    endLine();
    if (position.name == name_ && position.line >= line_ && position.line - line_ <= maxBlankLines) {
      out_.append(position.line - line_, '\n');
    } else {
      appendFormat(out_, "#line {} \"", position.line);
      appendEscaped(out_, sources_.storedPathOf(position.name));
      out_ += "\"\n";
    }
    name_ = position.name;
    line_ = position.line;
  }

  /// Whether the previous token and this one, side by side, would be read as something else.
  bool wouldJoin(std::string_view spelling) {
    pair_.assign(previous_).append(spelling);
    return pair_.starts_with("//") || pair_.starts_with("/*") || pair_ == ".." ||
           scanToken(pair_.c_str()).end != pair_.data() + previous_.size();
  }

  const SourceManager& sources_;
  const SymbolTable& symbols_;
  std::string out_;
  std::string pair_;
  /// The last token on the current line.
  std::string_view previous_;
  std::string_view name_;
  u32 line_ = 0;
};

} // namespace

std::string printPreprocessed(const Output& output, const SourceManager& sources, const SymbolTable& symbols) {
  SourcePrinter printer(sources, symbols);
  auto pragma = output.pragmas.begin();
  for (size_t index = 0; index < output.tokens.size(); ++index) {
    for (; pragma != output.pragmas.end() && pragma->tokenIndex <= index; ++pragma)
      printer.print(*pragma);
    if (!output.tokens[index].is(TokenKind::End))
      printer.print(output.tokens[index]);
  }
  return printer.take();
}

} // namespace dxilc::preprocess
