#pragma once

#include "host/lsp/shader.h"

namespace dxilc::lsp {

struct Settings {
  /// A file for `dxilc --batch`, or nothing.
  std::string batch;
  /// They come before those of each job, and are all that any other file has.
  std::vector<std::string> arguments;

  bool operator==(const Settings&) const = default;
};

/// The shaders of a workspace: the jobs of its batch file, and the other sources in its folders.
class Project {
public:
  explicit Project(Files& files) : files_(files) {}

  /// Returns what is wrong with the settings, which then count as far as they can.
  std::vector<std::string> configure(const Settings& settings, std::vector<std::string> folders);
  /// Tells it that a file on disk has changed, come or gone. False if it knows of no shader that may read it.
  bool notice(const FileKey& file);
  /// Reads every folder and header again when they are next needed.
  void forgetFiles();

  /// The file's own job, or else a shader that includes it, or else the file alone. Of shaders that include it, those
  /// whose source is among `preferred` come first.
  std::shared_ptr<const Shader> shaderFor(const FileKey& file, std::span<const FileKey> preferred);
  /// Each whose source is the file, or includes it.
  std::vector<std::shared_ptr<const Shader>> shadersReading(const FileKey& file);

private:
  struct Entry {
    FileKey input;
    std::shared_ptr<Shader> shader;
    /// Both are found on demand. Only a shader that is not from the batch file has its errors counted.
    std::optional<std::vector<FileKey>> reads;
    std::optional<u32> errorCount;
  };

  void readBatch(const std::string& path, std::vector<std::string>& faults);
  void listFolders();
  Entry& entryOf(const FileKey& input);
  bool reads(Entry& entry, const FileKey& file);
  Entry& settle(Entry& entry);
  Entry* findIncluder(const FileKey& file, std::span<const FileKey> preferred, bool isFromBatch);

  Files& files_;
  std::vector<std::string> arguments_;
  std::vector<std::string> folders_;
  /// Sources and headers, once they are listed.
  std::optional<std::vector<FileKey>> listed_;
  /// The jobs come first.
  std::deque<Entry> entries_;
  HashMap<FileKey, Entry*> byInput_;
};

} // namespace dxilc::lsp
