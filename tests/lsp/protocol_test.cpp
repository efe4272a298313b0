#include "host/lsp/session.h"
#include "host/lsp/uri.h"
#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

using Protocol = LspTest;

TEST(Uri, NamesFilesOnEachSystem) {
  EXPECT_EQ(pathOfUri("file:///a%20b/%C3%A9.hlsl"), "/a b/é.hlsl");
  EXPECT_EQ(pathOfUri("file:///c%3A/a.hlsl"), "c:/a.hlsl");
  EXPECT_EQ(pathOfUri("file://server/share/a.hlsl"), "//server/share/a.hlsl");
  EXPECT_EQ(pathOfUri("file://localhost/a%2"), "/a%2");
  EXPECT_EQ(pathOfUri("untitled:1"), std::nullopt);
  EXPECT_EQ(uriOfPath("/a b/é#.hlsl"), "file:///a%20b/%C3%A9%23.hlsl");
  EXPECT_EQ(uriOfPath("C:/a.hlsl"), "file:///C:/a.hlsl");
  EXPECT_EQ(uriOfPath("//server/a.hlsl"), "file://server/a.hlsl");
}

TEST(Text, CountsUnitsAndEveryLineBreak) {
  const Text text("a\r\né𝛑x\rz");
  EXPECT_EQ(text.offsetOf({1, 3}, Encoding::Utf16), 9U);
  EXPECT_EQ(text.offsetOf({1, 6}, Encoding::Utf8), 9U);
  EXPECT_EQ(text.offsetOf({0, 99}, Encoding::Utf16), 1U);
  EXPECT_EQ(text.offsetOf({99, 0}, Encoding::Utf16), 12U);
  EXPECT_EQ(text.positionOf(9, Encoding::Utf16).character, 3U);
  EXPECT_EQ(text.positionOf(11, Encoding::Utf16).line, 2U);
}

TEST(Json, ReplacesBytesThatAreNoUtf8) { EXPECT_EQ(printJson("é\xE9"), "\"é\xEF\xBF\xBD\""); }

TEST(Stream, FindsMessagesAmongDamagedHeaders) {
  std::FILE* stream = std::tmpfile();
  std::fputs("noise\r\n\r\nContent-Length: -1\r\n\r\ncontent-length:2\r\nContent-Type: x\r\n\r\n{}"
             "restContent-Length: 99999999999999\r\n\r\nContent-Length: 1\n\n1Content-Length: 5\r\n\r\nab",
             stream);
  std::rewind(stream);
  EXPECT_EQ(readMessage(stream), "{}");
  EXPECT_EQ(readMessage(stream), "1");
  EXPECT_EQ(readMessage(stream), std::nullopt);
  std::fclose(stream);
}

TEST_F(Protocol, AnswersBadMessagesWithErrors) {
  const auto codeOf = [&](const std::string& text) {
    server_.receive(text);
    return find(received_.back(), "/error/code");
  };
  EXPECT_EQ(codeOf(R"({"id": 1, "method": "shutdown"})"), -32002);
  open("int x;");
  EXPECT_EQ(codeOf("{"), -32700);
  EXPECT_EQ(codeOf(std::string(100'000, '[')), -32700);
  EXPECT_EQ(codeOf("[]"), -32600);
  EXPECT_EQ(codeOf(R"({"id": 1, "method": 2})"), -32600);
  EXPECT_EQ(codeOf(R"({"id": 1, "method": "initialize"})"), -32600);
  EXPECT_EQ(codeOf(R"({"id": 1, "method": "unknown"})"), -32601);
  EXPECT_EQ(codeOf(R"({"id": 1, "method": "textDocument/hover", "params": []})"), -32602);
  EXPECT_EQ(find(request("textDocument/hover", {{"position", json::object{{"line", -1}}}}), "/error/code"), -32602);
  notify("textDocument/didChange", {{"textDocument", 1}});
  EXPECT_EQ(received_.back().at("method"), "window/logMessage");
  EXPECT_THAT(diagnostics(), IsEmpty());
}

TEST_F(Protocol, ExitsWellOnlyAfterShutdown) {
  start();
  notify("exit", {});
  EXPECT_EQ(server_.exitStatus(), EXIT_FAILURE);
  request("shutdown");
  notify("exit", {});
  EXPECT_EQ(server_.exitStatus(), EXIT_SUCCESS);
}

TEST_F(Protocol, CountsBytesIfTheEditorOffersTo) {
  start("{}", R"({"general": {"positionEncodings": ["utf-16", "utf-8"]}})");
  open("/*𝛑*/ static int x = y;");
  EXPECT_THAT(diagnostics(), ElementsAre(HasSubstr("0:24-25")));
}

TEST_F(Protocol, AppliesChangesInOrder) {
  open("\xEF\xBB\xBF/*𝛑*/ static int x = 1;\r\n");
  server_.receive(fmt::format(R"({{"method": "textDocument/didChange", "params": {{"textDocument": {{"uri": "{}"}},
      "contentChanges": [
        {{"text": "ab", "range": {{"start": {{"line": 0, "character": 23}}, "end": {{"line": 0, "character": 24}}}}}},
        {{"text": "c", "range": {{"start": {{"line": 0, "character": 25}}, "end": {{"line": 0, "character": 25}}}}}}]}}}})",
                              uriOf("main.hlsl")));
  EXPECT_THAT(diagnostics(), ElementsAre(HasSubstr("0:23-26 'abc' is not declared")));
}

TEST_F(Protocol, DropsACompileOfAnOlderText) {
  start(R"({"arguments": "-T ps_6_0"})");
  open("float4 main() { return 0; }");
  server_.checkNext();
  std::optional<WholeCompile> compile = server_.takeCompile();
  if (!compile)
    FAIL();
  open("float4 main() : SV_Target { return 0; }");
  compile->run();
  const size_t count = received_.size();
  server_.finish(std::move(*compile));
  EXPECT_EQ(received_.size(), count);
}

TEST(Neovim, DrivesEachFeature) {
  if (std::system("nvim --clean --headless -c \"exe 'cq' !has('nvim-0.11')\" 2>/dev/null") != 0) {
    ASSERT_EQ(std::getenv("DXILC_REQUIRE_NEOVIM"), nullptr) << "there is no Neovim 0.11 or later";
    GTEST_SKIP() << "there is no Neovim 0.11 or later";
  }
  EXPECT_EQ(std::system("nvim --headless --clean -n -l neovim.lua '" DXILC_LSP "'"), 0);
}

} // namespace
} // namespace dxilc::lsp
