#include "dxil/container/parts.h"
#include "dxil/emit/counters.h"
#include "dxil/emit/emit.h"
#include "dxil/module/bitcode.h"

namespace dxilc::emit {
namespace {

using container::PartKind;
using container::PartList;

void addPipelineParts(PartList& parts, const Program& program) {
  const dxil::Shader& shader = program.shader;
  parts.set(PartKind::InputSignature, container::buildSignature(shader, ops::SignatureKind::Input));
  parts.set(PartKind::OutputSignature, container::buildSignature(shader, ops::SignatureKind::Output));
  if (!shader.entryPoints.front().signatures.patchOrPrimitive.empty())
    parts.set(PartKind::PatchConstantSignature,
              container::buildSignature(shader, ops::SignatureKind::PatchOrPrimitive));
  parts.set(PartKind::PipelineStateValidation, container::buildPipelineState(program.module, shader));
  if (!program.rootSignature.empty())
    parts.set(PartKind::RootSignature, program.rootSignature);
}

} // namespace

std::vector<u8> programPartOf(const dxil::Shader& shader, container::Bytes bitcode) {
  return container::writeProgram({shader.stage, shader.shaderModel, shader.dxilVersion, bitcode});
}

PartList assembleParts(Program& program, bool withStatistics) {
  const dxil::Shader& shader = program.shader;
  PartList parts;
  parts.set(PartKind::FeatureInfo, container::buildFeatureInfo(shader));
  if (shader.isLibrary())
    parts.set(PartKind::RuntimeData, container::buildRuntimeData(program.module, shader));
  else
    addPipelineParts(parts, program);

  parts.set(PartKind::Program, programPartOf(shader, dxil::writeBitcode(program.module)));
  if (withStatistics) {
    program.shader.counters = countInstructions(program.module);
    encode(shader, program.module, dxil::MetadataFor::Reflection);
    parts.set(PartKind::Statistics,
              programPartOf(shader, dxil::writeBitcode(program.module, dxil::FunctionBodies::Drop)));
  }
  return parts;
}

} // namespace dxilc::emit
