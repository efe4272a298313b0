// One thread reads messages, and one at a time compiles. All that the server knows stays with the first.

#include "host/lsp/session.h"

#include "base/text.h"
#include "base/thread.h"
#include "host/lsp/server.h"

#include <charconv>
#include <condition_variable>
#include <mutex>
#include <variant>

namespace dxilc::lsp {
namespace {

struct EndOfInput {};
using Event = std::variant<std::string, WholeCompile, EndOfInput>;

class EventQueue {
public:
  void push(Event event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(std::move(event));
    arrival_.notify_one();
  }
  bool isEmpty() {
    const std::scoped_lock lock(mutex_);
    return events_.empty();
  }
  Event take() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [&] { return !events_.empty(); });
    Event event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

private:
  std::mutex mutex_;
  std::condition_variable arrival_;
  std::deque<Event> events_;
};

/// Its end, if it is long, and without the line break. Nothing at the end of the stream.
std::optional<std::string> readHeaderLine(std::FILE* input) {
  constexpr size_t longest = 1024;
  std::string line;
  for (int c = std::getc(input); c != '\n'; c = std::getc(input)) {
    if (c == EOF)
      return std::nullopt;
    if (line.size() == longest)
      line.erase(0, longest / 2);
    if (c != '\r' && c != ' ')
      line += toLowerCase(static_cast<char>(c));
  }
  return line;
}

void writeMessage(std::FILE* output, const json::value& message) {
  const std::string body = printJson(message);
  const std::string framed = fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
  if (std::fwrite(framed.data(), 1, framed.size(), output) != framed.size() || std::fflush(output) != 0)
    std::_Exit(EXIT_FAILURE);
}

} // namespace

std::optional<std::string> readMessage(std::FILE* input) {
  constexpr std::string_view header = "content-length:";
  constexpr size_t longestBody = size_t{1} << 28;
  size_t length = 0;
  while (const std::optional<std::string> line = readHeaderLine(input)) {
    // What is left of a damaged message may come before the header.
    if (const size_t start = line->rfind(header); start != line->npos)
      std::from_chars(line->data() + start + header.size(), line->data() + line->size(), length);
    if (!line->empty() || length == 0 || length > longestBody)
      continue;
    std::string body(length, '\0');
    return std::fread(body.data(), 1, length, input) == length ? std::optional(std::move(body)) : std::nullopt;
  }
  return std::nullopt;
}

void serve(std::FILE* input, std::FILE* output, Settings defaults) {
  EventQueue events;
  Server server([output](const json::value& message) { writeMessage(output, message); }, std::move(defaults));
  const Thread reader([&] {
    while (std::optional<std::string> message = readMessage(input))
      events.push(std::move(*message));
    events.push(EndOfInput{});
  });
  std::optional<Thread> compiler;
  while (!server.exitStatus()) {
    if (events.isEmpty() && server.checkNext())
      continue;
    if (auto compile = events.isEmpty() && !compiler ? server.takeCompile() : std::nullopt)
      compiler.emplace([&events, compile = std::move(*compile)]() mutable {
        compile.run();
        events.push(std::move(compile));
      });
    Event event = events.take();
    if (const auto* message = std::get_if<std::string>(&event)) {
      server.receive(*message);
    } else if (auto* compile = std::get_if<WholeCompile>(&event)) {
      compiler.reset();
      server.finish(std::move(*compile));
    } else {
      server.receive(R"({"method": "exit"})");
    }
  }
  std::_Exit(server.exitStatus().value_or(EXIT_FAILURE));
}

} // namespace dxilc::lsp
