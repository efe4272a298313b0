#include "dxil/container/parts.h"
#include "dxil/container/bytes.h"
#include "dxil/container/features.h"
#include "dxil/container/root_signature.h"
#include "dxil/validate/checks.h"

#include <algorithm>

// The parts of a container restate its module. Each is built again from the module, and compared.

namespace dxilc::validate {
namespace {

using container::Part;
using container::PartKind;

void requireSame(Context& context, const Part& part, container::Bytes expected) {
  const auto [given, built] = std::ranges::mismatch(part.data, expected);
  if (given != part.data.end() || built != expected.end())
    context.fail(Rule::ContainerPartMatches, {}, "the {} part does not match the module, from its byte {} on",
                 nameOf(part.kind), given - part.data.begin());
}

void checkProgramHeader(Context& context, const Part& part) {
  const Version header = container::readProgram(part).shaderModel;
  const Version model = context.shader.shaderModel;
  if (header != model)
    context.fail(Rule::SmProgramVersion, {}, "the header of the {} part says shader model {}.{}, but the module {}.{}",
                 nameOf(part.kind), header.major, header.minor, model.major, model.minor);
}

/// A driver never runs the debug module, so DXIL's rules do not apply to it. It only has to be readable.
void checkDebugProgram(Context& context, const Part& part) {
  checkProgramHeader(context, part);
  readModule(container::readProgram(part));
}

/// A header that ends in the size of up to two strings, and those strings, padded with zeros.
bool isSoundCompilerVersion(const Part& part) {
  constexpr size_t headerSize = 16;
  const u64 size = container::ByteReader(part).read<u32>(headerSize - 4, "the compiler's version");
  if (alignUp<u64>(headerSize + size, 4) != part.data.size())
    return false;
  return size == 0 || (std::ranges::count(part.data.subspan(headerSize, size), 0) <= 2 &&
                       std::ranges::all_of(part.data.subspan(headerSize + size - 1), [](u8 c) { return c == 0; }));
}

bool hasThirdSignature(Stage stage) { return stage == Stage::Hull || stage == Stage::Domain || stage == Stage::Mesh; }

bool mayHavePart(const dxil::Shader& shader, const Part& part) {
  switch (part.kind) {
  case PartKind::InputSignature:
  case PartKind::OutputSignature:
  case PartKind::PipelineStateValidation:
  case PartKind::RootSignature: return !shader.isLibrary();
  case PartKind::PatchConstantSignature: return hasThirdSignature(shader.stage);
  case PartKind::RuntimeData: return shader.isLibrary();
  case PartKind::CompilerVersion: return shader.isLibrary() && isSoundCompilerVersion(part);
  case PartKind::ShaderHash: return part.data.size() == 4 + sizeof(container::Digest);
  case PartKind::Program:
  case PartKind::DebugProgram:
  case PartKind::DebugName:
  case PartKind::FeatureInfo:
  case PartKind::Statistics:
  case PartKind::PrivateData:
  case PartKind::ResourceDefinitions: return true;
  default: return false;
  }
}

void checkPart(Context& context, const Part& part) {
  using ops::SignatureKind;
  const dxil::Shader& shader = context.shader;
  switch (part.kind) {
  case PartKind::InputSignature:
    return requireSame(context, part, container::buildSignature(shader, SignatureKind::Input));
  case PartKind::OutputSignature:
    return requireSame(context, part, container::buildSignature(shader, SignatureKind::Output));
  case PartKind::PatchConstantSignature:
    return requireSame(context, part, container::buildSignature(shader, SignatureKind::PatchOrPrimitive));
  case PartKind::FeatureInfo: return requireSame(context, part, container::buildFeatureInfo(shader));
  case PartKind::RuntimeData: return requireSame(context, part, container::buildRuntimeData(context.module, shader));
  case PartKind::PipelineStateValidation: return checkPipelineState(context, part);
  case PartKind::Program: return checkProgramHeader(context, part);
  case PartKind::DebugProgram: return checkDebugProgram(context, part);
  case PartKind::RootSignature:
    if (const auto fault = container::verifyRootSignature(container::readRootSignature(part.data, part.offset), shader))
      context.fail(Rule::ContainerRootSignatureIncompatible, {}, "{}", *fault);
    return;
  default: return;
  }
}

void checkNoPartIsMissing(Context& context, const container::Container& file) {
  const auto require = [&](PartKind kind) {
    if (!file.find(kind))
      context.fail(Rule::ContainerPartMissing, {}, "the container has no {} part", nameOf(kind));
  };
  if (context.shader.isLibrary())
    return require(PartKind::RuntimeData);
  for (const PartKind kind :
       {PartKind::FeatureInfo, PartKind::InputSignature, PartKind::OutputSignature, PartKind::PipelineStateValidation})
    require(kind);
  if (!context.shader.entryPoints[0].signatures.patchOrPrimitive.empty())
    require(PartKind::PatchConstantSignature);
}

} // namespace

void loadSubobjects(dxil::Shader& shader, const container::Container& file) {
  if (const Part* part = file.find(PartKind::RuntimeData); part && shader.isLibrary() && shader.subobjects.empty())
    shader.subobjects = container::readSubobjects(*part);
}

void checkShaderFlags(Context& context) {
  const dxil::Shader& shader = context.shader;
  const u64 declared = shader.flags & container::checkedFlags;
  u64 needed = container::computeShaderFlags(context.module, shader) & container::checkedFlags;
  // These validators saw the subobjects that need tier 1.1, which the program itself no longer has.
  if (shader.validatorVersion.atLeast(1, 5) && !shader.validatorVersion.atLeast(1, 8))
    needed |= declared & maskOf(dxil::ShaderFlag::RaytracingTier1_1);
  if (declared != needed)
    context.fail(Rule::MetaFlagsUsage, {}, "the shader flags are {:#x}, but the code needs {:#x}", declared, needed);
}

void checkParts(Context& context, const container::Container& file) {
  std::vector<PartKind> seen;
  for (const Part& part : file.parts) {
    if (!mayHavePart(context.shader, part)) {
      context.fail(Rule::ContainerPartInvalid, {}, "this container cannot have such a {} part", nameOf(part.kind));
    } else if (std::ranges::count(seen, part.kind) != 0) {
      context.fail(Rule::ContainerPartRepeated, {}, "the container has more than one {} part", nameOf(part.kind));
    } else {
      seen.push_back(part.kind);
      checkPart(context, part);
    }
  }
  checkNoPartIsMissing(context, file);
}

void checkLoneRootSignature(Reporter& reporter, const container::Container& file) {
  const Part* part = file.find(PartKind::RootSignature);
  if (!part || file.find(PartKind::PipelineStateValidation))
    reporter.fail(Rule::ContainerPartMissing, {}, "the container has no DXIL part");
  else if (const auto fault = container::verifyRootSignature(container::readRootSignature(part->data, part->offset)))
    reporter.fail(Rule::ContainerRootSignatureIncompatible, {}, "{}", *fault);
}

} // namespace dxilc::validate
