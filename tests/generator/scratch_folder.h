#pragma once

#include <string>

namespace dxilc::generator {

/// A temporary folder for the files of another program. Its functions throw FileError.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  /// The path of a file, as one word of a command.
  std::string quote(const std::string& name) const;
  /// Whether the shell command succeeds.
  bool run(const std::string& command) const;
  /// What the last command printed.
  std::string log() const { return read("log"); }

private:
  std::string path_;
};

} // namespace dxilc::generator
