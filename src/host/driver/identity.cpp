#include "dxil/container/parts.h"
#include "dxil/container/pdb.h"
#include "dxil/emit/debug_module.h"
#include "host/driver/packaging.h"

namespace dxilc::driver {
namespace {

using container::PartKind;

std::vector<u8> versionPart() {
  return container::writeCompilerVersion(Target{}.validator, fmt::format("dxilc-{}", versionText()));
}

container::ShaderHash hashOf(const container::PartList& parts, const container::SourceInfo& sources, bool withSource) {
  const container::Digest code = container::md5(readProgram(*parts.find(PartKind::Program)).bitcode);
  if (!withSource)
    return {false, code};
  std::vector<u8> message = writeSourceInfo(sources);
  message.insert(message.end(), code.begin(), code.end());
  return {true, container::md5(message)};
}

std::string debugNameOf(const Options& options, const container::Digest& hash) {
  const OutputPaths paths{.pdb = options.outputs.pdb.empty() ? options.debug.formerPdb : options.outputs.pdb};
  return paths.pdb.empty() || paths.namesPdbFolder() ? container::hexadecimalOf(hash) + ".pdb"
                                                     : options.storedPaths.apply(paths.pdb);
}

std::vector<u8> makePdb(const container::PartList& shader, emit::Program& program, const container::SourceInfo& sources,
                        const DebugOptions& options, const container::Digest& hash) {
  std::vector<container::Part> parts;
  const auto copy = [&](PartKind kind) {
    if (const container::Part* part = shader.find(kind))
      parts.push_back(*part);
  };
  std::vector<u8> sourceInfo, debugProgram;
  const std::vector<u8> version = versionPart();
  copy(PartKind::DebugName);
  copy(PartKind::ShaderHash);
  if (!options.keepsSourcesInModule)
    parts.push_back({PartKind::SourceInfo, sourceInfo = writeSourceInfo(sources, container::SourceCompression::Zlib)});
  if (options.slim)
    copy(PartKind::Statistics);
  parts.push_back({PartKind::CompilerVersion, version});
  if (options.full) {
    debugProgram = writeDebugProgram(program, options.keepsSourcesInModule ? sources : container::SourceInfo{});
    parts.push_back({PartKind::DebugProgram, debugProgram});
  }
  return container::writePdb(container::writeContainer(parts), hash);
}

} // namespace

void addIdentity(container::PartList& parts, emit::Program& program, const Provenance& provenance,
                 const Options& options, Result& result) {
  const DebugOptions& debug = options.debug;
  const dxil::Shader& shader = program.shader;
  const container::SourceInfo sources{provenance.files, debug.arguments};
  // A library gets no VERS part, since DXC's linker would not join it with any whose part differs.
  const container::ShaderHash hash = hashOf(parts, sources, debug.hashesSource);
  result.shaderHash = writeShaderHash(hash);
  if (container::validatorAtLeast(shader, 5))
    parts.set(PartKind::ShaderHash, result.shaderHash);
  if (debug.isOn() || debug.hashesBinary || !options.outputs.pdb.empty())
    result.debugName = debugNameOf(options, hash.digest);
  if (!result.debugName.empty() && container::validatorAtLeast(shader, 1))
    parts.set(PartKind::DebugName, container::writeDebugName(result.debugName));

  const bool embeds = debug.embeds || debug.embedsUnasked();
  const bool makesPdb = debug.isOn() && (!debug.discardsPdb || debug.putsPdbInPrivate);
  emit::Program& described = provenance.debugProgram ? *provenance.debugProgram : program;
  if (debug.full && (embeds || makesPdb) && !provenance.debugProgram)
    addDebugInfo(program, *provenance.module, *provenance.sources, sources.files.front().path);
  if (embeds)
    parts.set(PartKind::DebugProgram, writeDebugProgram(described, sources));
  if (makesPdb)
    result.pdb = makePdb(parts, described, sources, debug, hash.digest);
  if (makesPdb && debug.putsPdbInPrivate)
    parts.set(PartKind::PrivateData, result.pdb);
}

} // namespace dxilc::driver
