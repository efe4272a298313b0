#include "host/lsp/project.h"

#include "base/text.h"
#include "host/driver/permutations.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace dxilc::lsp {
namespace {

std::string extensionOf(std::string_view path) {
  std::string extension(path.substr(std::min(path.rfind('.'), path.size())));
  std::ranges::transform(extension, extension.begin(), toLowerCase);
  return extension;
}

bool isSource(std::string_view path) {
  return isAmong(extensionOf(path), ".hlsl .fx .usf .compute .vsh .psh .gsh .hsh .dsh .csh");
}

bool isHeader(std::string_view path) { return isAmong(extensionOf(path), ".hlsli .hlslh .fxh .ush .cginc .h .inc"); }

} // namespace

std::vector<std::string> Project::configure(const Settings& settings, std::vector<std::string> folders) {
  folders_ = std::move(folders);
  listed_.reset();
  entries_.clear();
  byInput_.clear();
  std::vector<std::string> faults;
  try {
    arguments_ = driver::expandResponseFiles(settings.arguments, files_);
    const Shader trial(arguments_, "any.hlsl");
  } catch (const driver::OptionError& error) {
    faults.push_back("the arguments in the settings are ignored: " + error.message);
    arguments_.clear();
  }
  try {
    if (!settings.batch.empty())
      readBatch(files_.keyOf(settings.batch), faults);
  } catch (const FileError& error) {
    faults.push_back(error.message);
  }
  return faults;
}

void Project::readBatch(const std::string& path, std::vector<std::string>& faults) {
  for (driver::BatchJob& job : driver::readBatch(path)) {
    try {
      job.arguments.insert(job.arguments.begin(), arguments_.begin(), arguments_.end());
      auto shader = std::make_shared<Shader>(
          driver::expandResponseFiles(driver::Permutations(job.arguments).argumentsOf(0), files_));
      const driver::Options& options = shader->options();
      if (options.isRootSignatureTarget ||
          (options.action != driver::Action::Compile && options.action != driver::Action::CheckSyntax))
        continue;
      Entry& entry = entries_.emplace_back(Entry{files_.keyOf(options.input), std::move(shader)});
      byInput_.try_emplace(entry.input, &entry);
    } catch (const driver::OptionError& error) {
      faults.push_back(fmt::format("{}: {}", job.origin, error.message));
    }
  }
}

bool Project::notice(const FileKey& file) {
  bool matters = isSource(file) || isHeader(file);
  if (matters && listed_ && !std::ranges::binary_search(*listed_, file)) {
    listed_.reset();
    listFolders();
    if (std::ranges::binary_search(*listed_, file))
      forgetFiles();
  }
  for (Entry& entry : entries_)
    if (entry.reads && std::ranges::binary_search(*entry.reads, file)) {
      entry = {entry.input, entry.shader};
      matters = true;
    }
  return matters;
}

void Project::forgetFiles() {
  listed_.reset();
  files_.forgetKeys();
  for (Entry& entry : entries_)
    entry = {entry.input, entry.shader};
}

/// Nearer folders come first, so that the limit leaves out the deepest.
void Project::listFolders() {
  constexpr size_t mostNames = 200'000;
  if (listed_)
    return;
  listed_.emplace();
  std::vector<std::string> folders = folders_;
  boost::unordered_flat_set<FileKey> seen;
  for (size_t next = 0, names = 0; next < folders.size() && names < mostNames; ++next) {
    const FileKey folder = files_.keyOf(folders[next]);
    if (!seen.insert(folder).second)
      continue;
    for (const std::string& name : files_.list(folder)) {
      ++names;
      if (name.ends_with('/') && !name.starts_with('.') && name != "node_modules/")
        folders.push_back(fmt::format("{}/{}", folder, name.substr(0, name.size() - 1)));
      else if (isSource(name) || isHeader(name))
        listed_->push_back(files_.keyOf(fmt::format("{}/{}", folder, name)));
    }
  }
  std::ranges::sort(*listed_);
  for (const FileKey& file : *listed_)
    if (isSource(file))
      entryOf(file);
}

Project::Entry& Project::entryOf(const FileKey& input) {
  Entry*& entry = byInput_[input];
  if (!entry)
    entry = &entries_.emplace_back(Entry{input, std::make_shared<Shader>(arguments_, input)});
  return *entry;
}

bool Project::reads(Entry& entry, const FileKey& file) {
  if (!entry.reads)
    entry.reads = entry.shader->findHeaders(files_, listed_ ? *listed_ : std::span<const FileKey>());
  return std::ranges::binary_search(*entry.reads, file);
}

Project::Entry& Project::settle(Entry& entry) {
  if (!entry.shader->isFromBatch() && !entry.errorCount) {
    reads(entry, entry.input);
    entry.errorCount = entry.shader->guessLanguage(files_);
  }
  return entry;
}

/// Where the options are not known, it is the first that has no errors, or else the one with the fewest.
Project::Entry* Project::findIncluder(const FileKey& file, std::span<const FileKey> preferred, bool isFromBatch) {
  constexpr u32 mostTried = 8;
  Entry* best = nullptr;
  u32 tried = 0;
  for (const bool isPreferred : {true, false})
    for (Entry& entry : entries_) {
      if (entry.shader->isFromBatch() != isFromBatch || entry.input == file ||
          (std::ranges::count(preferred, entry.input) != 0) != isPreferred || !reads(entry, file))
        continue;
      if (settle(entry); !best || entry.errorCount < best->errorCount)
        best = &entry;
      if (best->errorCount.value_or(0) == 0 || ++tried == mostTried)
        return best;
    }
  return best;
}

std::shared_ptr<const Shader> Project::shaderFor(const FileKey& file, std::span<const FileKey> preferred) {
  if (const auto own = byInput_.find(file); own != byInput_.end() && own->second->shader->isFromBatch())
    return own->second->shader;
  if (const Entry* job = findIncluder(file, preferred, true))
    return job->shader;
  listFolders();
  // Many projects give their headers the same ending as their shaders.
  if (isSource(file) && settle(entryOf(file)).errorCount == 0U)
    return entryOf(file).shader;
  if (const Entry* includer = findIncluder(file, preferred, false))
    return includer->shader;
  Entry alone{file, std::make_shared<Shader>(arguments_, file)};
  return isSource(file) ? entryOf(file).shader : settle(alone).shader;
}

std::vector<std::shared_ptr<const Shader>> Project::shadersReading(const FileKey& file) {
  listFolders();
  std::vector<std::shared_ptr<const Shader>> shaders;
  for (Entry& entry : entries_)
    if (reads(entry, file))
      shaders.push_back(settle(entry).shader);
  return shaders;
}

} // namespace dxilc::lsp
