#include "run/trace/debug_shader.h"

#include "dxil/container/pdb.h"
#include "run/exec/error.h"

#include <algorithm>

namespace dxilc::trace {
namespace {

using container::Part;
using container::PartKind;

void checkHashes(const container::Container& shader, const container::Container& debug) {
  const Part* wanted = shader.find(PartKind::ShaderHash);
  const Part* found = debug.find(PartKind::ShaderHash);
  if (wanted && found && !std::ranges::equal(wanted->data, found->data))
    exec::cannotRun("the PDB belongs to another shader");
}

} // namespace

std::optional<PdbReference> findPdb(container::Bytes file) try {
  const container::Container parts = container::readContainer(file);
  if (parts.find(PartKind::DebugProgram))
    return std::nullopt;
  if (const Part* part = parts.find(PartKind::PrivateData); part && container::isPdb(part->data))
    return PdbReference{.embedded = part->data};
  if (const Part* part = parts.find(PartKind::DebugName))
    return PdbReference{.name = container::readDebugName(*part)};
  exec::cannotRun("the shader has no debug information; compile it with -Zi");
} catch (const dxil::FormatError& error) {
  exec::refuse("at byte {}: {}", error.offset, error.message);
}

DebugShader loadDebugShader(container::Bytes file, container::Bytes pdb) try {
  const std::vector<u8> inPdb = container::isPdb(pdb) ? container::readPdb(pdb) : std::vector(pdb.begin(), pdb.end());
  const container::Container shader = container::readContainer(file);
  const container::Container debug = pdb.empty() ? shader : container::readContainer(inPdb);
  checkHashes(shader, debug);
  const Part* program = debug.find(PartKind::DebugProgram);
  if (!program)
    exec::cannotRun("the PDB has no debug program; make one with dxilc -recompile");

  DebugShader loaded{exec::Shader(file, program)};
  const Part* sources = debug.find(PartKind::SourceInfo);
  loaded.sources = (sources ? readSourceInfo(*sources) : container::readModuleSources(loaded.shader.module)).files;
  return loaded;
} catch (const dxil::FormatError& error) {
  exec::refuse("at byte {}: {}", error.offset, error.message);
}

} // namespace dxilc::trace
