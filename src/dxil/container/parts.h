#pragma once

#include "dxil/container/container.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ops/semantics.h"

// The parts that restate a module for the runtime. Each is built in the form of the shader's validator version, so a
// validator can compare them with any compiler's. The metadata may hold any values.

namespace dxilc::container {

/// Version 0.0 stands for the newest.
inline bool validatorAtLeast(const dxil::Shader& shader, u8 minor) {
  return shader.validatorVersion == Version{} || shader.validatorVersion.atLeast(1, minor);
}

/// The order in which PSV0 and RDAT list resources.
inline constexpr std::array bindingOrder{ops::ResourceClass::CBuffer, ops::ResourceClass::Sampler,
                                         ops::ResourceClass::Srv, ops::ResourceClass::Uav};

constexpr u32 upperBoundOf(const dxil::Resource& resource) {
  return resource.rangeSize == dxil::unboundedRange ? ~0U : resource.lowerBound + resource.rangeSize - 1;
}

/// The D3D_REGISTER_COMPONENT_TYPE that signature parts give.
u8 registerTypeOf(ops::ComponentType type, const dxil::Shader& shader);

bool writesPosition(const ops::Signatures& signatures);
bool writesDepth(const ops::Signatures& signatures);
bool runsPerSample(const ops::Signatures& signatures);

struct SignatureRow;
/// An element's rows in a signature part, without their names.
std::vector<SignatureRow> signatureRowsOf(const ops::SignatureElement& element, const dxil::Shader& shader,
                                          ops::SignatureKind kind);

/// SFI0.
std::vector<u8> buildFeatureInfo(const dxil::Shader& shader);
/// ISG1, OSG1 or PSG1, of a shader with one entry point. A container has PSG1 only if that has elements.
std::vector<u8> buildSignature(const dxil::Shader& shader, ops::SignatureKind kind);
/// PSV0, of a shader with one entry point.
std::vector<u8> buildPipelineState(const dxil::Module& module, const dxil::Shader& shader);
/// RDAT, of a library. A container keeps subobjects only here, so a validator first puts `readSubobjects` in `shader`.
std::vector<u8> buildRuntimeData(const dxil::Module& module, const dxil::Shader& shader);

/// The strings point into the part. Throws dxil::FormatError.
std::vector<ops::Subobject> readSubobjects(const Part& runtimeData);

/// A function of a library, as RDAT lists it.
struct RuntimeFunction {
  std::string_view name;
  Stage stage = Stage::Library;
  u64 features = 0;
  /// Positions among all resources, in `bindingOrder`.
  std::vector<u32> resources;
};

/// The names point into the part. Throws dxil::FormatError.
std::vector<RuntimeFunction> readFunctions(const Part& runtimeData);

} // namespace dxilc::container
