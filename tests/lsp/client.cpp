#include "lsp/client.h"

#include "host/lsp/uri.h"

#include <fstream>
#include <random>

namespace dxilc::lsp {
namespace {

std::string placeOf(const json::value& uri, const json::value& range) {
  const std::string path = stringOf(uri);
  return fmt::format("{}:{}:{}", path.substr(path.rfind('/') + 1), find(range, "/start/line").as_int64(),
                     find(range, "/start/character").as_int64());
}

} // namespace

LspTest::LspTest()
    : folder_(std::filesystem::canonical(testing::TempDir()) / fmt::format("dxilc lsp {}", std::random_device()())),
      server_([this](const json::value& message) {
        received_.push_back(parseJson(printJson(message)).value_or(nullptr));
      }) {
  std::filesystem::create_directory(folder_);
}

LspTest::~LspTest() { std::filesystem::remove_all(folder_); }

void LspTest::save(const std::string& name, std::string_view text) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << text;
}

std::string LspTest::uriOf(const std::string& name) const { return uriOfPath((folder_ / name).string()); }

void LspTest::start(std::string_view settings, std::string_view capabilities) {
  isStarted_ = true;
  server_.receive(fmt::format(R"({{"id": 0, "method": "initialize", "params": )"
                              R"({{"rootUri": "{}", "initializationOptions": {}, "capabilities": {}}}}})",
                              uriOfPath(folder_.string()), settings, capabilities));
}

void LspTest::open(std::string text, const std::string& name) {
  if (!isStarted_)
    start();
  uri_ = uriOf(name);
  if (const size_t mark = text.find('$'); mark != text.npos)
    cursor_ = Text(text.erase(mark, 1)).positionOf(static_cast<u32>(mark), Encoding::Utf16);
  notify("textDocument/didOpen", {{"textDocument", json::object{{"uri", uri_}, {"version", 1}, {"text", text}}}});
}

void LspTest::notify(std::string_view method, json::object params) {
  server_.receive(printJson(json::object{{"method", method}, {"params", std::move(params)}}));
}

json::value LspTest::request(std::string_view method, json::object params) {
  const json::object position{{"line", cursor_.line}, {"character", cursor_.character}};
  params.emplace("textDocument", json::object{{"uri", uri_}});
  params.emplace("position", position);
  params.emplace("range", json::object{{"start", position}, {"end", position}});
  server_.receive(printJson(json::object{{"id", 1}, {"method", method}, {"params", std::move(params)}}));
  return received_.back();
}

void LspTest::idle() {
  while (server_.checkNext())
    continue;
  while (std::optional<WholeCompile> compile = server_.takeCompile()) {
    compile->run();
    server_.finish(std::move(*compile));
  }
}

Strings LspTest::diagnostics(const std::string& name) {
  idle();
  const auto last = std::find_if(received_.rbegin(), received_.rend(), [&](const json::value& message) {
    return find(message, "/params/uri") == json::string(uriOf(name));
  });
  if (last == received_.rend())
    return {"nothing is published"};
  Strings lines;
  for (const json::value& diagnostic : find(*last, "/params/diagnostics").as_array())
    lines.push_back(fmt::format("{}:{}-{} {}", find(diagnostic, "/range/start/line").as_int64(),
                                find(diagnostic, "/range/start/character").as_int64(),
                                find(diagnostic, "/range/end/character").as_int64(),
                                stringOf(diagnostic.at("message"))));
  return lines;
}

Strings LspTest::completions(std::string text) {
  open(std::move(text));
  Strings labels;
  for (const json::value list = ask("completion"); const json::value& item : list.at("items").as_array())
    labels.push_back(stringOf(item.at("label")));
  return labels;
}

std::string LspTest::hover(std::string text) {
  open(std::move(text));
  idle();
  const json::value result = ask("hover");
  return result.is_null() ? "" : stringOf(find(result, "/contents/value"));
}

Strings LspTest::placesOf(const json::value& locations) {
  Strings places;
  for (const json::value& location : locations.is_array() ? locations.get_array() : json::array{locations})
    places.push_back(placeOf(location.at("uri"), location.at("range")));
  return places;
}

Strings LspTest::rename(std::string_view newName) {
  const json::value response = request("textDocument/rename", {{"newName", newName}});
  if (const json::value& refusal = find(response, "/error/message"); refusal.is_string())
    return {stringOf(refusal)};
  Strings places;
  for (const auto& [uri, edits] : find(response, "/result/changes").as_object())
    for (const json::value& edit : edits.as_array())
      places.push_back(placeOf(json::string(uri), edit.at("range")));
  return places;
}

} // namespace dxilc::lsp
