#include "base/format.h"
#include "files/files.h"
#include "files/interrupts.h"
#include "files/os.h"
#include "files/program.h"

#include <atomic>
#include <cerrno>
#include <cstring>
#include <list>
#include <unistd.h>

namespace dxilc {
namespace {

[[noreturn]] void failWriting(const std::string& path) {
  throw FileError{fmt::format("cannot write '{}': {}", path, std::strerror(errno))};
}

void writeAndClose(os::File file, std::string_view contents, const std::string& path) {
  if (!file || std::setvbuf(file.get(), nullptr, _IONBF, 0) != 0 ||
      std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fclose(file.release()) != 0)
    failWriting(path);
}

/// Calls `create` with hidden names in the folder of `target` until one is free. Gives "" if it fails otherwise.
template <class Create> std::string createBeside(const std::string& target, Create create) {
  static std::atomic<u64> count = 0;
  do {
    std::string name = fmt::format("{}.dxilc-{}-{}", folderOf(target), getpid(), count++);
    if (create(name))
      return name;
  } while (errno == EEXIST);
  return {};
}

/// New contents on their way to a file. It removes the files that it has made on the side.
class Replacement {
public:
  /// `target` is the file that `path` leads to.
  Replacement(const std::string& path, std::string target, std::string_view contents)
      : path_(path), target_(std::move(target)), contents_(contents) {}
  Replacement(const Replacement&) = delete;

  ~Replacement() {
    for (const std::string* name : {&temporary_, &backup_})
      if (!name->empty())
        os::remove(*name);
  }

  void writeTemporary() {
    os::File file;
    temporary_ = createBeside(target_, [&](const std::string& name) {
      file.reset(os::createReplacement(name, target_));
      return file != nullptr;
    });
    writeAndClose(std::move(file), contents_, path_);
  }

  /// Gives the old file a second name, by which it can come back with its time stamp.
  void makeUndoable() {
    backup_ = createBeside(target_, [&](const std::string& name) {
      return os::link(target_, name) || (errno != EEXIST && errno != ENOENT && os::replace(target_, name));
    });
    if (backup_.empty() && errno != ENOENT)
      failWriting(path_);
    isUndoable_ = true;
  }

  void install() {
    if (!os::replace(temporary_, target_))
      failWriting(path_);
    temporary_.clear();
  }

  void undo() {
    if (!backup_.empty())
      os::replace(backup_, target_);
    else if (isUndoable_ && temporary_.empty())
      os::remove(target_);
  }

private:
  const std::string& path_;
  std::string target_;
  std::string_view contents_;
  std::string temporary_;
  std::string backup_;
  bool isUndoable_ = false;
};

void replaceAllOrNone(std::list<Replacement> replacements) {
  for (Replacement& replacement : replacements)
    replacement.writeTemporary();
  try {
    for (Replacement& replacement : replacements) {
      if (&replacement != &replacements.back())
        replacement.makeUndoable();
      replacement.install();
    }
  } catch (...) {
    // Backwards, since two outputs may name one file.
    replacements.reverse();
    for (Replacement& replacement : replacements)
      replacement.undo();
    throw;
  }
}

} // namespace

void OutputFiles::commit() const {
  // A pipe may block or end the process, so no temporary file exists until those have been written.
  std::list<Replacement> replacements;
  for (const auto& [path, contents] : outputs_) {
    if (path == standardStream)
      printOutput(contents);
    else if (std::optional<std::string> target = os::replaceableFileAt(path))
      replacements.emplace_back(path, std::move(*target), contents);
    else
      writeAndClose(os::File(os::open(path, "wb")), contents, path);
  }
  const DeferredInterrupts deferred;
  replaceAllOrNone(std::move(replacements));
}

} // namespace dxilc
