#include "host/driver/options.h"

namespace dxilc::driver {

std::vector<std::string> splitArguments(std::string_view text) {
  std::vector<std::string> arguments;
  bool inArgument = false;
  bool inQuotes = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (!inQuotes && c == '#' && (at == 0 || text[at - 1] == '\n')) {
      at = std::min(text.find('\n', at), text.size());
    } else if (!inQuotes && (c == ' ' || c == '\t' || c == '\r' || c == '\n')) {
      inArgument = false;
    } else {
      if (!std::exchange(inArgument, true))
        arguments.emplace_back();
      if (c == '"')
        inQuotes = !inQuotes;
      else
        arguments.back() += text.substr(at).starts_with("\\\"") ? text[++at] : c;
    }
  }
  return arguments;
}

std::vector<BatchJob> readBatch(const std::string& path) {
  const std::vector<u8> bytes = readFile(path);
  const std::string text = preprocess::decodeText({bytes.begin(), bytes.end()});
  std::vector<BatchJob> jobs;
  std::string_view rest = text;
  for (u32 line = 1; !rest.empty(); ++line) {
    const std::string_view command = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(command.size() + 1, rest.size()));
    if (std::vector<std::string> arguments = splitArguments(command); !arguments.empty())
      jobs.push_back({fmt::format("{}:{}", path, line), std::move(arguments)});
  }
  return jobs;
}

std::vector<std::string> expandResponseFiles(std::span<const std::string> arguments, preprocess::FileSystem& files) {
  constexpr u32 maxFiles = 256;
  constexpr size_t maxBytes = size_t{16} << 20;
  std::vector<std::string> expanded;
  std::vector<std::string> pending(arguments.rbegin(), arguments.rend());
  u32 fileCount = 0;
  size_t bytes = 0;
  while (!pending.empty()) {
    const bool namesFile = pending.back().starts_with('@');
    std::string argument = std::move(pending.back());
    pending.pop_back();
    if (!namesFile) {
      expanded.push_back(std::move(argument));
      continue;
    }
    std::optional<FileContents> file = files.read(argument.substr(1));
    if (!file)
      throw OptionError{fmt::format("cannot read the response file '{}'", argument.substr(1))};
    bytes += file->bytes.size();
    if (++fileCount > maxFiles || bytes > maxBytes)
      throw OptionError{
          fmt::format("'{}' passes the limit of {} response files and {} MiB", argument, maxFiles, maxBytes >> 20)};
    const std::vector<std::string> more = splitArguments(preprocess::decodeText(std::move(file->bytes)));
    pending.insert(pending.end(), more.rbegin(), more.rend());
  }
  return expanded;
}

} // namespace dxilc::driver
