#pragma once

#include "host/lsp/server.h"

#include <filesystem>
#include <gmock/gmock.h>

namespace dxilc::lsp {

using Strings = std::vector<std::string>;
using testing::AllOf, testing::Contains, testing::ElementsAre, testing::HasSubstr, testing::IsEmpty,
    testing::IsSupersetOf, testing::Not;

/// A server in this process, with a new folder as its workspace. A `$` in a text marks the cursor.
class LspTest : public testing::Test {
protected:
  LspTest();
  ~LspTest() override;

  void save(const std::string& name, std::string_view text) const;
  /// Takes JSON. The first `open` does this if no test has.
  void start(std::string_view settings = "{}", std::string_view capabilities = "{}");
  void open(std::string text, const std::string& name = "main.hlsl");
  std::string uriOf(const std::string& name) const;

  void notify(std::string_view method, json::object params);
  /// The whole response to a request about the cursor.
  json::value request(std::string_view method, json::object params = {});
  json::value ask(const std::string& feature) { return request("textDocument/" + feature).at("result"); }
  /// Lets the server check and compile.
  void idle();

  /// Each as "line:column-column message", counted from 0.
  Strings diagnostics(const std::string& name = "main.hlsl");
  Strings completions(std::string text);
  std::string hover(std::string text);
  /// Each as "name:line:column".
  static Strings placesOf(const json::value& locations);
  /// The edited places, or else why it is refused.
  Strings rename(std::string_view newName);

  std::filesystem::path folder_;
  std::vector<json::value> received_;
  Server server_;

private:
  bool isStarted_ = false;
  std::string uri_;
  Position cursor_;
};

} // namespace dxilc::lsp
