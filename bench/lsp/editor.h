#pragma once

#include "host/lsp/server.h"

#include <random>

namespace dxilc::bench {

namespace json = lsp::json;

/// Where a shader uses a name.
struct NameUse {
  u32 offset;
  std::string name;
};

struct SourceText {
  lsp::FileKey key;
  std::string text;
  std::vector<NameUse> uses;
};

/// A job's source comes first, and then those of its headers that use a name.
using ShaderTexts = std::vector<SourceText>;

enum class Choice : u8 { Largest, Random };

/// Of the jobs that have no errors, the first for each source. Largest counts tokens after preprocessing.
std::vector<ShaderTexts> chooseShaders(const std::string& batch, size_t count, Choice choice);

/// Talks to a server in this process, in the texts that would pass between them.
class Editor {
public:
  explicit Editor(const std::string& batch);

  void open(const SourceText& source);
  void close(const SourceText& source);
  /// Of the document that was opened last, as are the next two.
  void replace(u32 begin, u32 end, std::string_view text);
  const std::string& text() const { return text_.bytes(); }
  /// The result. Throws FileError if the server gives none.
  json::value ask(std::string_view method, u32 offset);

  /// Returns once the diagnostics of the last edit are written.
  void check() { server_.checkNext(); }
  /// Lets the server do all that it has put off.
  void idle();

private:
  void send(std::string_view method, json::object params, bool isRequest = false);
  json::object positionOf(u32 offset) const;

  lsp::Server server_;
  std::string lastMessage_;
  std::string uri_;
  lsp::Text text_{""};
};

/// The same on every platform, which the standard's distributions are not.
inline u32 pick(std::mt19937& random, size_t count) { return static_cast<u32>(random() % count); }

int measureTyping(const std::string& batch, size_t shaders, size_t edits);
int measureDamage(const std::string& batch, size_t shaders, size_t places);

} // namespace dxilc::bench
