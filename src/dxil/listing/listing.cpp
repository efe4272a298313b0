#include "dxil/listing/listing.h"

#include "dxil/container/debug_parts.h"
#include "dxil/container/parts.h"
#include "dxil/container/pdb.h"
#include "dxil/listing/sections.h"
#include "dxil/module/printer.h"

namespace dxilc::listing {
namespace {

using container::Part;
using container::PartKind;

void listIdentity(std::string& out, const container::Container& file) {
  if (const Part* part = file.find(PartKind::DebugName)) {
    if (const std::string_view name = container::readDebugName(*part); !name.empty())
      comment(out, " shader debug name: {}", name);
  }
  if (const Part* part = file.find(PartKind::ShaderHash)) {
    const container::ShaderHash hash = container::readShaderHash(*part);
    comment(out, " shader hash: {}{}", container::hexadecimalOf(hash.digest),
            hash.includesSource ? " (includes source)" : "");
  }
}

void listParts(std::string& out, const container::Container& file, Stage stage) {
  if (const Part* part = file.find(PartKind::FeatureInfo))
    listFeatures(out, *part);
  if (const Part* part = file.find(PartKind::InputSignature))
    listSignaturePart(out, "Input", *part);
  if (const Part* part = file.find(PartKind::OutputSignature))
    listSignaturePart(out, "Output", *part);
  if (const Part* part = file.find(PartKind::PatchConstantSignature))
    listSignaturePart(out, "Patch Constant", *part);
  listIdentity(out, file);
  if (const Part* part = file.find(PartKind::PipelineStateValidation))
    listPipelineState(out, *part, stage);
}

/// `reflection` has the names and annotations that were stripped from `program`.
void listMetadata(std::string& out, const dxil::Module& program, const dxil::Module& reflection,
                  const Part* runtimeData) {
  const size_t start = out.size();
  try {
    const dxil::Shader shader = dxil::decode(program);
    const dxil::Shader reflected = dxil::decode(reflection);
    listSignatures(out, shader);
    listBuffers(out, reflection, reflected);
    listBindings(out, reflected);
    listViewIdState(out, reflected);
    listSubobjects(out, runtimeData ? container::readSubobjects(*runtimeData) : shader.subobjects);
  } catch (const dxil::MetadataError& error) {
    // The assembly that follows is what someone needs to find the fault.
    out.resize(start);
    comment(out, " The metadata is malformed: {}.", error.message);
  }
}

void listModule(std::string& out, const dxil::Module& program, const dxil::Module& reflection,
                const Part* runtimeData) {
  if (program.findNamedMetadata("dx.version"))
    listMetadata(out, program, reflection, runtimeData);
  dxil::printModule(out, program, commentOnInstruction);
}

void listContainer(std::string& out, const container::Container& file) {
  const Part* programPart = file.find(PartKind::DebugProgram);
  if (!programPart)
    programPart = file.find(PartKind::Program);
  if (!programPart)
    throw dxil::FormatError{0, file.find(PartKind::SourceInfo) ? "a PDB made with -Zs holds no code"
                                                               : "the container has no DXIL part"};
  const container::Program program = container::readProgram(*programPart);
  listParts(out, file, program.stage);

  const dxil::Module module = readModule(program);
  const Part* runtimeData = file.find(PartKind::RuntimeData);
  if (const Part* statistics = file.find(PartKind::Statistics))
    listModule(out, module, readModule(container::readProgram(*statistics)), runtimeData);
  else
    listModule(out, module, module, runtimeData);
}

} // namespace

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (static_cast<u8>(c) >= ' ')
      result += c;
    else
      appendFormat(result, "\\{:02X}", static_cast<u8>(c));
  }
  return result;
}

std::string componentLetters(u32 mask, std::string_view gap) {
  std::string letters;
  for (u32 component = 0; component < 4; ++component)
    letters += mask >> component & 1 ? std::string_view("xyzw").substr(component, 1) : gap;
  return letters;
}

std::string disassemble(std::span<const u8> file) {
  std::string out;
  if (container::isPdb(file)) {
    const std::vector<u8> contents = container::readPdb(file);
    listContainer(out, container::readContainer(contents));
  } else if (container::isContainer(file)) {
    listContainer(out, container::readContainer(file));
  } else {
    const dxil::Module module = readModule(container::readLoneProgram(file));
    listModule(out, module, module, nullptr);
  }
  return out;
}

} // namespace dxilc::listing
