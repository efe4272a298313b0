#include "host/driver/packaging.h"

#include "dxil/container/bytes.h"
#include "dxil/container/root_signature.h"
#include "dxil/reflect/json.h"

namespace dxilc::driver {
namespace {

using container::Part;
using container::PartKind;
using container::PartList;

dxil::Module programModuleOf(const PartList& parts) {
  const Part* part = parts.find(PartKind::Program);
  if (!part)
    throw dxil::FormatError{0, "the container has no DXIL part"};
  return readModule(readProgram(*part));
}

/// The RTS0 part of the container at `path`, once it is known to bind all that the shader uses.
std::vector<u8> fittingRootSignature(const std::string& path, container::Bytes file, const PartList& parts,
                                     Diagnostics& diagnostics) {
  const dxil::Module module = programModuleOf(parts);
  const dxil::Shader shader = dxil::decode(module);
  if (shader.isLibrary())
    diagnostics.fatal(SourceLoc::None, "a library cannot take the root signature in '{}'", path);
  try {
    const container::Container source = container::readContainer(file);
    const Part* part = source.find(PartKind::RootSignature);
    if (!part)
      diagnostics.fatal(SourceLoc::None, "'{}' holds no root signature", path);
    if (const auto fault =
            container::verifyRootSignature(container::readRootSignature(part->data, part->offset), shader))
      diagnostics.fatal(SourceLoc::None, "the root signature in '{}' is invalid: {}", path, *fault);
    return {part->data.begin(), part->data.end()};
  } catch (const dxil::FormatError& error) {
    diagnostics.fatal(SourceLoc::None, "{}: at byte {}: {}", path, error.offset, error.message);
  }
}

void applyInputs(PartList& parts, const EditInputs& inputs, const ContainerEdits& edits, Result& result,
                 Diagnostics& diagnostics) {
  if (inputs.privateData)
    parts.set(PartKind::PrivateData, *inputs.privateData);
  if (inputs.rootSignature)
    parts.set(PartKind::RootSignature,
              fittingRootSignature(edits.rootSignature, *inputs.rootSignature, parts, diagnostics));
  if (inputs.checkedRootSignature) {
    fittingRootSignature(edits.checkedRootSignature, *inputs.checkedRootSignature, parts, diagnostics);
    result.report += "root signature verification succeeded.\n";
  }
}

/// DXC gives the reflection as bare parts, each with its header.
std::vector<u8> reflectionOf(const PartList& parts) {
  std::vector<u8> bytes;
  for (const PartKind kind : {PartKind::Statistics, PartKind::RuntimeData}) {
    const Part* part = parts.find(kind);
    if (!part)
      break;
    container::appendBytes(bytes, kind);
    container::appendBytes(bytes, static_cast<u32>(part->data.size()));
    bytes.insert(bytes.end(), part->data.begin(), part->data.end());
  }
  return bytes;
}

void copyOutParts(const PartList& parts, const CostlyProducts& wanted, Result& result) {
  if (const Part* part = parts.find(PartKind::ShaderHash))
    result.shaderHash.assign(part->data.begin(), part->data.end());
  if (const Part* part = parts.find(PartKind::PrivateData))
    result.privateData.assign(part->data.begin(), part->data.end());
  if (const Part* part = parts.find(PartKind::RootSignature))
    result.rootSignature = rootSignatureContainerOf(part->data);
  if (wanted.reflection)
    result.reflection = reflectionOf(parts);
  if (wanted.reflectionJson)
    result.reflectionJson = reflect::toJson(parts.write());
}

} // namespace

std::vector<u8> readBinary(const std::string& path, preprocess::FileSystem& files, Diagnostics& diagnostics) {
  const std::optional<FileContents> file = files.read(path);
  if (!file)
    diagnostics.fatal(SourceLoc::None, "cannot read '{}'", path);
  return {file->bytes.begin(), file->bytes.end()};
}

EditInputs readEditInputs(const ContainerEdits& edits, preprocess::FileSystem& files, Diagnostics& diagnostics) {
  const auto read = [&](const std::string& path) {
    return path.empty() ? std::nullopt : std::optional(readBinary(path, files, diagnostics));
  };
  return {read(edits.privateData), read(edits.rootSignature), read(edits.checkedRootSignature)};
}

void finishContainer(PartList parts, const EditInputs& inputs, const Options& options, Result& result,
                     Diagnostics& diagnostics) {
  const ContainerEdits& edits = options.edits;
  applyInputs(parts, inputs, edits, result, diagnostics);
  copyOutParts(parts, options.wanted, result);
  // As in DXC, -Qembed_debug outranks -Qstrip_debug.
  const std::pair<bool, PartKind> stripped[] = {
      {edits.stripsReflection, PartKind::Statistics},
      {edits.stripsRootSignature, PartKind::RootSignature},
      {edits.stripsPrivateData, PartKind::PrivateData},
      {options.debug.strips && !options.debug.embeds, PartKind::DebugProgram}};
  for (const auto& [isStripped, kind] : stripped)
    if (isStripped)
      parts.remove(kind);
  if (edits.extractsRootSignature && result.rootSignature.empty())
    diagnostics.fatal(SourceLoc::None, "there is no root signature to extract");
  result.container = edits.extractsRootSignature ? result.rootSignature : parts.write();
}

std::vector<u8> rootSignatureContainerOf(container::Bytes serialized) {
  const Part part{PartKind::RootSignature, serialized};
  std::vector<u8> file = container::writeContainer({&part, 1});
  container::sign(file);
  return file;
}

} // namespace dxilc::driver
