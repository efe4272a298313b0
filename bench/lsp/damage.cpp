// Cuts sources off within a name, and damages them at random.

#include "editor.h"

#include <chrono>

namespace dxilc::bench {
namespace {

class Trial {
public:
  explicit Trial(const std::string& batch) : editor_(batch) {}

  void run(const ShaderTexts& shader, size_t places) {
    editor_.open(shader.front());
    for (size_t place = 0; place < places; ++place) {
      const SourceText& source = shader[pick(random_, shader.size())];
      if (source.uses.empty()) {
        place -= shader.size() > 1;
        continue;
      }
      editor_.open(source);
      cut(source);
      editor_.open(source);
      damage();
      editor_.close(source);
      editor_.open(shader.front());
    }
    editor_.close(shader.front());
  }

  /// Whether the right name was offered often enough.
  bool report() const {
    const auto percent = [&](size_t count) { return 100.0 * static_cast<double>(count) / static_cast<double>(cuts_); };
    fmt::print("{0} cut and {0} damaged texts were answered, the slowest in {1:.0f} ms\n", cuts_, slowest_);
    fmt::print("The right name was offered for {:.2f}%, among the first ten for {:.2f}%, and first for {:.2f}%\n",
               percent(offered_), percent(amongTen_), percent(first_));
    return percent(offered_) >= 95;
  }

private:
  /// Leaves from none to three letters of a name, but never all of it.
  void cut(const SourceText& source) {
    const NameUse& use = source.uses[pick(random_, source.uses.size())];
    const u32 end = use.offset + pick(random_, std::min<size_t>(use.name.size(), 4));
    editor_.replace(end, static_cast<u32>(editor_.text().size()), "");
    const json::value list = askEverything(end);
    const json::array& items = list.at("items").as_array();
    const auto found =
        std::ranges::find(items, use.name, [](const auto& item) { return lsp::stringOf(item.at("label")); });
    ++cuts_;
    offered_ += found != items.end();
    amongTen_ += found != items.end() && found - items.begin() < 10;
    first_ += found != items.end() && found == items.begin();
    if (found == items.end())
      fmt::print("{}:{}: '{}' is not offered after {} letters\n", source.key,
                 std::ranges::count(editor_.text(), '\n') + 1, use.name, end - use.offset);
  }

  void damage() {
    static constexpr std::string_view scraps[] = {"",          "{",       "}",         "(",         ")",  "[",
                                                  ";",         "<",       ".",         "::",        "\"", "/*",
                                                  "\n#if 0\n", "struct ", "template<", "\n#define "};
    const std::string text = editor_.text();
    const u32 begin = pick(random_, text.size()), length = pick(random_, 2) * pick(random_, 60);
    const std::string_view scrap = pick(random_, 4) == 0
                                       ? std::string_view(text).substr(pick(random_, text.size()), pick(random_, 200))
                                       : scraps[pick(random_, std::size(scraps))];
    editor_.replace(begin, begin + length, scrap);
    askEverything(begin + pick(random_, 40));
  }

  /// Returns the completions.
  json::value askEverything(u32 offset) {
    const auto start = std::chrono::steady_clock::now();
    editor_.idle();
    for (const char* method :
         {"hover", "definition", "documentHighlight", "signatureHelp", "documentSymbol", "semanticTokens/full"})
      editor_.ask(std::string("textDocument/") + method, offset);
    json::value list = editor_.ask("textDocument/completion", offset);
    slowest_ =
        std::max(slowest_, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return list;
  }

  Editor editor_;
  std::mt19937 random_;
  size_t cuts_ = 0, offered_ = 0, amongTen_ = 0, first_ = 0;
  double slowest_ = 0;
};

} // namespace

int measureDamage(const std::string& batch, size_t shaders, size_t places) {
  const std::vector<ShaderTexts> chosen = chooseShaders(batch, shaders, Choice::Random);
  Trial trial(batch);
  for (const ShaderTexts& shader : chosen)
    trial.run(shader, places);
  fmt::print("{} shaders\n", chosen.size());
  return trial.report() ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace dxilc::bench
