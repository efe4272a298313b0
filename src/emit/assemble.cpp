#include "container/parts.h"
#include "dxil/bitcode.h"
#include "emit/counters.h"
#include "emit/emit.h"

namespace dxilc::emit {
namespace {

using container::PartKind;

class PartList {
public:
  void add(PartKind kind, std::vector<u8> bytes) { parts_.push_back({kind, storage_.emplace_back(std::move(bytes))}); }
  std::vector<u8> write() const { return container::writeContainer(parts_); }

private:
  /// Moving a vector leaves its bytes where they are.
  std::vector<std::vector<u8>> storage_;
  std::vector<container::Part> parts_;
};

void addPipelineParts(PartList& parts, const Program& program, const Options& options) {
  const dxil::Shader& shader = program.shader;
  parts.add(PartKind::InputSignature, container::buildSignature(shader, ops::SignatureKind::Input));
  parts.add(PartKind::OutputSignature, container::buildSignature(shader, ops::SignatureKind::Output));
  if (!shader.entryPoints.front().signatures.patchOrPrimitive.empty())
    parts.add(PartKind::PatchConstantSignature,
              container::buildSignature(shader, ops::SignatureKind::PatchOrPrimitive));
  parts.add(PartKind::PipelineStateValidation, container::buildPipelineState(program.module, shader));
  if (!program.rootSignature.empty() && !options.stripRootSignature)
    parts.add(PartKind::RootSignature, program.rootSignature);
}

std::vector<u8> programPartOf(const dxil::Shader& shader, container::Bytes bitcode) {
  return container::writeProgram({shader.stage, shader.shaderModel, shader.dxilVersion, bitcode});
}

} // namespace

std::vector<u8> assembleContainer(Program& program, const Options& options) {
  const dxil::Shader& shader = program.shader;
  PartList parts;
  parts.add(PartKind::FeatureInfo, container::buildFeatureInfo(shader));
  if (shader.isLibrary())
    parts.add(PartKind::RuntimeData, container::buildRuntimeData(program.module, shader));
  else
    addPipelineParts(parts, program, options);

  const std::vector<u8> bitcode = dxil::writeBitcode(program.module);
  if (!options.stripReflection) {
    program.shader.counters = countInstructions(program.module);
    encode(shader, program.module, dxil::MetadataFor::Reflection);
    parts.add(PartKind::Statistics,
              programPartOf(shader, dxil::writeBitcode(program.module, dxil::FunctionBodies::Drop)));
  }
  if (container::validatorAtLeast(shader, 5))
    parts.add(PartKind::ShaderHash, container::writeShaderHash({.digest = container::md5(bitcode)}));
  parts.add(PartKind::Program, programPartOf(shader, bitcode));
  return parts.write();
}

} // namespace dxilc::emit
