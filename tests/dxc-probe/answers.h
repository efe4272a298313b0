#pragma once

// Puts what a library gives into words. Two compilers differ in their code, hashes and messages, so those are left out.

#include "dxc-probe/library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dxilc::probe {

std::string describe(Status status);
/// Its encoding, its interfaces and all of its bytes.
std::string describe(IDxcBlob& blob);
/// Its status, and a line for each output.
std::string describe(IDxcOperationResult& result);
/// The same as for a blob, but only what kind of contents it has.
std::string outline(IDxcBlob& blob);
std::string quoted(std::string_view bytes);
std::string quoted(WideText text);

template <class T> std::string describe(const Given<T>& given) {
  if (!given.object)
    return describe(given.status) + ", nothing";
  if constexpr (std::is_base_of_v<IDxcBlob, T> || std::is_base_of_v<IDxcOperationResult, T>)
    return describe(*given);
  else
    return describe(given.status);
}

/// The status of the call, or else of its result.
template <class T> std::string verdictOf(const Given<T>& result) {
  Status status = result.status;
  return result.object && succeeded(result->GetStatus(&status)) ? "status " + describe(status) : describe(result);
}

void startSection(std::string_view title);
void say(std::string_view question, const std::string& answer);

template <class Answer> void say(std::string_view question, const Answer& answer) {
  if constexpr (requires { describe(answer); })
    say(question, describe(answer));
  else
    say(question, fmt::to_string(answer));
}

/// The arguments as one would type them.
std::string commandOf(const Arguments& arguments);

} // namespace dxilc::probe
