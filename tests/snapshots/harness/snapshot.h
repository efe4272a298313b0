#pragma once

// A snapshot is one HLSL file that shows an input together with its outcome. These comments have a meaning:
//
//     // RUN: -T ps_6_0   The file is compiled once for each of these, in its own folder.
//     // SHOW: interface  Asks for a trailer: the `interface`, the `code` of the functions, or the whole `listing`.
//     // CHECK: text      The output holds the text, after that of the previous check.
//     // CHECK-NOT: text  It does not, between the checks on either side.
//     // error: message   Given for this line; likewise `warning` and `note`. A line can end with several. One with no
//                         place in the file stands on its RUN line.
//
// A check or a message that holds for only some RUN lines has their numbers: `// error(1,3): message`.
// `snapshots_test --update` writes the messages and the trailer. A run with no error must give a valid container.

#include <string>
#include <vector>

namespace dxilc::test {

enum class Shown : char { Nothing, Interface, Code, Listing };

/// Indices into `Snapshot::runs`.
using RunSet = std::vector<size_t>;

struct Snapshot {
  struct Run {
    /// Counts from 1.
    size_t line;
    std::string options;
  };

  struct Check {
    size_t line;
    std::string text;
    bool isForbidden;
    /// Empty for all.
    RunSet runs;
  };

  std::string path;
  /// What a person wrote: the file without its messages and its trailer.
  std::vector<std::string> lines;
  std::vector<Run> runs;
  std::vector<Check> checks;
  Shown shown = Shown::Nothing;
  /// The text of each message that the file expects.
  std::vector<std::string> messages;
};

/// Starts the trailer, and the part of it for each run.
inline constexpr std::string_view trailerMark = "//=== ";

/// Throws std::runtime_error for a file that is malformed.
Snapshot readSnapshot(const std::string& path);

} // namespace dxilc::test
