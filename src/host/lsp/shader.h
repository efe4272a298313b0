#pragma once

#include "hlsl/index/analysis.h"
#include "host/driver/options.h"
#include "host/lsp/files.h"

namespace dxilc::lsp {

/// A source file with one set of options.
class Shader {
public:
  /// From a batch file. Throws driver::OptionError.
  explicit Shader(std::vector<std::string> arguments);
  /// From the settings, whose arguments may lack anything. Throws driver::OptionError.
  Shader(std::vector<std::string> arguments, const FileKey& input);

  const driver::Options& options() const { return options_; }
  bool isFromBatch() const { return origin_ == Origin::Batch; }
  /// If not, the options are a guess, and an error that depends on them may be false.
  bool hasProfile() const { return origin_ != Origin::Guess; }
  index::Request request() const;

  /// Adds the folders in which the workspace has headers that the options do not find. Returns all that it reads.
  std::vector<FileKey> findHeaders(Files& files, std::span<const FileKey> workspace);
  /// Takes each usual option that leaves fewer errors, and returns how many are left.
  u32 guessLanguage(Files& files);

  /// Those of a whole compile. Nothing if the program has no entry point to go by.
  std::optional<driver::Options> optionsToCompile(const sema::Program& program) const;

private:
  enum class Origin : u8 { Batch, Settings, Guess };

  driver::Options parse(const std::vector<std::string>& more = {}) const;

  Origin origin_;
  std::vector<std::string> arguments_;
  FileKey input_;
  std::vector<std::string> guessedFolders_;
  std::vector<std::string> guessedOptions_;
  driver::Options options_;
};

/// The files that were read, in order.
std::vector<FileKey> filesOf(const index::Analysis& analysis, Files& files);

} // namespace dxilc::lsp
