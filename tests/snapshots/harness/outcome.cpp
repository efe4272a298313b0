#include "snapshots/harness/outcome.h"

#include "dxil/validate/validate.h"
#include "snapshots/harness/text.h"
#include "spirv/listing/listing.h"
#include "support/spirv.h"

#include <stdexcept>

namespace dxilc::test {
namespace {

/// The snapshot's folder, as if the compiler ran in it, with the snapshot as its author wrote it.
class SnapshotFolder final : public preprocess::FileSystem {
public:
  explicit SnapshotFolder(const Snapshot& snapshot) : snapshot_(snapshot), folder_(folderOf(snapshot.path)) {}

  std::optional<FileContents> read(const std::string& path) override {
    if (preprocess::normalizePath(path) == inputNameOf(snapshot_))
      return FileContents{joinLines(snapshot_.lines)};
    return disk_.read(folder_ + path);
  }

  std::vector<std::string> findIgnoringCase(const std::string& path) override {
    std::vector<std::string> paths = disk_.findIgnoringCase(folder_ + path);
    for (std::string& found : paths)
      found.erase(0, folder_.size());
    return paths;
  }

private:
  const Snapshot& snapshot_;
  std::string folder_;
  preprocess::DiskFileSystem disk_;
};

driver::Result compileAndValidate(const Snapshot& snapshot, const Snapshot::Run& run) {
  SnapshotFolder files(snapshot);
  const std::vector<std::string> arguments = driver::expandResponseFiles(driver::splitArguments(run.options), files);
  driver::Options options = driver::parseOptions(arguments, inputNameOf(snapshot));
  options.wanted.listing = snapshot.shown != Shown::Nothing || !snapshot.checks.empty();
  driver::Result result = driver::compile(options, files);
  if (spirv::isModule(result.container))
    validateSpirv(result.container, run.options);
  else if (options.validate && !result.container.empty() && !options.isRootSignatureTarget &&
           !options.edits.extractsRootSignature)
    if (const validate::Report report = validate::validateFile(result.container); !report.findings.empty())
      throw std::runtime_error(run.options + ": " + validate::describe(report.findings[0]));
  return result;
}

} // namespace

std::string inputNameOf(const Snapshot& snapshot) { return snapshot.path.substr(folderOf(snapshot.path).size()); }

Outcome compileSnapshot(const Snapshot& snapshot, const Snapshot::Run& run) {
  driver::Result result;
  try {
    result = compileAndValidate(snapshot, run);
  } catch (const driver::OptionError& error) {
    result = driver::failure(error.message);
  }
  for (const driver::Message& message : result.messages)
    if (message.text.starts_with("internal "))
      throw std::runtime_error(run.options + ": " + message.text);
  return {std::move(result.messages), result.succeeded ? result.report + result.preprocessed + result.listing : ""};
}

} // namespace dxilc::test
