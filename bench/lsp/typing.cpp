// Deletes the ends of lines and types them again, so that most texts are half written.

#include "editor.h"

#include "hlsl/index/raw_tokens.h"

#include <chrono>
#include <fstream>
#include <unistd.h>

namespace dxilc::bench {
namespace {

class Latencies {
public:
  template <class Action> void measure(Action action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    milliseconds_.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }

  void print(std::string_view name) {
    std::ranges::sort(milliseconds_);
    const auto at = [&](size_t percent) { return milliseconds_.at((milliseconds_.size() - 1) * percent / 100); };
    fmt::print("{:<12} median {:6.2f} ms, 99th percentile {:6.2f} ms, slowest {:6.2f} ms\n", name, at(50), at(99),
               at(100));
  }

private:
  std::vector<double> milliseconds_;
};

double residentMebibytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return static_cast<double>(pages * sysconf(_SC_PAGESIZE)) / (1 << 20);
}

} // namespace

int measureTyping(const std::string& batch, size_t shaders, size_t edits) {
  constexpr size_t longestRun = 40, memorySamples = 10;
  const std::vector<ShaderTexts> chosen = chooseShaders(batch, shaders, Choice::Largest);
  std::mt19937 random;
  Editor editor(batch);
  Latencies diagnostics, completion;
  std::string memory;
  for (size_t done = 0, turn = 0; done < edits; ++turn) {
    const ShaderTexts& shader = chosen[turn % chosen.size()];
    const SourceText& edited = *std::ranges::max_element(shader, {}, [](const SourceText& s) { return s.uses.size(); });
    editor.open(shader.front());
    editor.open(edited);
    editor.idle();
    const u32 start = edited.uses.at(pick(random, std::max<size_t>(edited.uses.size(), 1))).offset;
    const std::string line = editor.text().substr(start, editor.text().find_first_of("\r\n", start) - start);
    editor.replace(start, start + static_cast<u32>(line.size()), "");
    for (u32 typed = 0; typed < std::min(line.size(), longestRun) && done < edits; ++typed) {
      diagnostics.measure([&] {
        editor.replace(start + typed, start + typed, line.substr(typed, 1));
        editor.check();
      });
      if (index::isWordCharacter(line[typed]) || line[typed] == '.')
        completion.measure([&] { editor.ask("textDocument/completion", start + typed + 1); });
      if (++done % std::max<size_t>(edits / memorySamples, 1) == 0)
        appendFormat(memory, " {:.0f}", residentMebibytes());
    }
    editor.ask("textDocument/semanticTokens/full", 0);
    editor.close(edited);
    editor.close(shader.front());
  }
  fmt::print("{} edits of {} shaders\n", edits, chosen.size());
  diagnostics.print("diagnostics");
  completion.print("completion");
  fmt::print("Resident MiB after each tenth of the edits:{}\n", memory);
  return EXIT_SUCCESS;
}

} // namespace dxilc::bench
