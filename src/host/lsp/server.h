#pragma once

#include "host/lsp/diagnostics.h"

#include <functional>

namespace dxilc::lsp {

/// The Language Server Protocol, with no threads and no streams. Its owner gives it each message, and between messages
/// calls `checkNext` and runs the compiles that it hands out.
class Server {
public:
  using Send = std::function<void(const json::value& message)>;

  /// The editor's settings take the place of `defaults`, where it has any.
  explicit Server(Send send, Settings defaults = {}) : send_(std::move(send)), defaults_(std::move(defaults)) {}

  /// Takes any text.
  void receive(std::string_view text);
  /// Publishes the front end's diagnostics for the document that changed last. False if none is waiting for that.
  bool checkNext();
  std::optional<WholeCompile> takeCompile();
  /// Publishes what it found, unless the texts have changed since.
  void finish(WholeCompile compile);

  /// Set once the editor has said to exit.
  std::optional<int> exitStatus() const { return exitStatus_; }

private:
  enum class Phase : u8 { Starting, Running, ShutDown };

  json::value answer(std::string_view method, const json::value& params);
  json::value initialize(const json::value& params);
  void obey(std::string_view method, const json::value& params);
  void applyChanges(const json::value& params);
  void noticeFile(const json::value& uri);
  void readSettings(const json::value& settings);
  void configure();
  void check(Document& document);
  void publish(json::object diagnostics);
  void notify(std::string_view method, json::object params);

  Send send_;
  Settings defaults_;
  Settings settings_ = defaults_;
  std::vector<std::string> folders_;
  Workspace workspace_;
  Phase phase_ = Phase::Starting;
  std::optional<int> exitStatus_;
};

} // namespace dxilc::lsp
