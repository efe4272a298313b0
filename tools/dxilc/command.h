#pragma once

#include "host/driver/compile.h"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace dxilc {

/// Carries out one command line. It writes the products, and leaves the messages for its caller to show.
class Command {
public:
  /// May be null.
  driver::CompileCache* cache = nullptr;
  /// May be empty, and may throw OptionError.
  std::function<void(driver::Options&)> beforeCompile;

  /// Returns whether it succeeded.
  bool run(const std::vector<std::string>& arguments);

  driver::Result result{.succeeded = true};
  /// What was wrong with the options or with a file, if anything.
  std::string fault;

private:
  void obey(const std::vector<std::string>& arguments);
  void compileAndWrite(driver::Options options, preprocess::FileSystem& files);
};

/// Each prints its text in one piece, so threads may call them side by side.
void printMessages(std::string_view text);
void printError(std::string_view message);

} // namespace dxilc
