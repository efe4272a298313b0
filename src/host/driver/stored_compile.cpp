#include "host/driver/stored_compile.h"

#include "dxil/container/pdb.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "host/driver/options.h"

namespace dxilc::driver {
namespace {

using container::Part;
using container::PartKind;

std::string profileOf(const dxil::Shader& shader) {
  const auto [major, minor] = shader.shaderModel;
  return fmt::format("{}_{}_{}", profilePrefixOf(shader.stage), major,
                     minor == offlineMinorVersion ? "x" : std::to_string(minor));
}

void readDebugProgram(const container::Program& program, StoredCompile& stored) {
  const dxil::Module module = readModule(program);
  const dxil::Shader shader = dxil::decode(module);
  stored.profile = profileOf(shader);
  stored.entryPoint = shader.isLibrary() || shader.entryPoints.empty() ? "" : shader.entryPoints.front().name;
  container::StoredSources sources = container::readModuleSources(module);
  stored.files = std::move(sources.files);
  try {
    stored.arguments = pairArguments(sources.words);
  } catch (const OptionError& error) {
    throw dxil::FormatError{program.bitcodeOffset, "among the stored arguments, " + error.message};
  }
}

void readParts(const container::Container& parts, StoredCompile& stored) {
  if (const Part* part = parts.find(PartKind::ShaderHash))
    stored.shaderHash = writeShaderHash(readShaderHash(*part));
  if (const Part* part = parts.find(PartKind::DebugName))
    stored.debugName = readDebugName(*part);
  if (const Part* part = parts.find(PartKind::CompilerVersion))
    stored.compiler = readCompilerVersion(*part);
  if (const Part* part = parts.find(PartKind::SourceInfo)) {
    container::StoredSources sources = readSourceInfo(*part);
    stored.files = std::move(sources.files);
    stored.arguments = std::move(sources.arguments);
  } else if (const Part* other = parts.find(PartKind::PdbInfo)) {
    throw dxil::FormatError{other->offset, "sources in a PDBI part are not supported"};
  }
  const Part* program = parts.find(PartKind::DebugProgram);
  stored.hasDebugProgram = program != nullptr;
  if (program && stored.files.empty())
    readDebugProgram(readProgram(*program), stored);
}

void settleArguments(StoredCompile& stored) {
  std::erase(stored.arguments, container::Argument{"D", ""});
  for (auto& [name, value] : stored.arguments) {
    // Early versions of DXC gave the input a name.
    if (name == "<input>")
      name.clear();
    else if (name == "E")
      stored.entryPoint = value;
    else if (name == "T")
      stored.profile = value;
  }
  if (stored.entryPoint.value_or("").empty() && !stored.arguments.empty() &&
      !stored.profile.value_or("").starts_with("lib"))
    stored.entryPoint = "main";
}

} // namespace

StoredCompile readStoredCompile(container::Bytes file) {
  StoredCompile stored;
  if (container::isPdb(file)) {
    readParts(container::readContainer(container::readPdb(file)), stored);
    if (stored.files.empty() && !stored.hasDebugProgram)
      throw dxil::FormatError{0, "the PDB has neither sources nor a debug program"};
  } else if (container::isContainer(file)) {
    readParts(container::readContainer(file), stored);
  } else {
    stored.hasDebugProgram = true;
    readDebugProgram(container::readLoneProgram(file), stored);
  }
  settleArguments(stored);
  return stored;
}

} // namespace dxilc::driver
