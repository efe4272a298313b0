#include "dxil/emit/emit.h"

#include "dxil/container/features.h"
#include "dxil/container/parts.h"
#include "dxil/emit/entry_points.h"
#include "dxil/emit/function_body.h"
#include "dxil/emit/root_signatures.h"
#include "dxil/emit/view_id.h"

namespace dxilc::emit {
namespace {

/// lib_6_x takes the newest version of DXIL that is no preview.
Version dxilVersionOf(Version model) {
  constexpr u8 newestReleased = previewShaderModel.minor - 1;
  return {1, model.minor > previewShaderModel.minor ? newestReleased : model.minor};
}

u64 flagsOfOptions(const Target& target, const Options& options) {
  using enum dxil::ShaderFlag;
  const std::pair<bool, dxil::ShaderFlag> flags[] = {{!options.optimized, DisableOptimizations},
                                                     {options.allResourcesBound, AllResourcesBound},
                                                     {!options.resourcesMayAlias, ResourcesMayNotAlias},
                                                     {target.native16Bit, NativeLowPrecision}};
  u64 mask = 0;
  for (const auto& [isSet, flag] : flags)
    mask |= isSet ? maskOf(flag) : 0;
  return mask;
}

void describeTarget(Program& program, const Target& target, const Options& options) {
  dxil::Shader& shader = program.shader;
  shader.stage = target.stage;
  shader.shaderModel = target.shaderModel;
  shader.dxilVersion = dxilVersionOf(target.shaderModel);
  shader.validatorVersion = target.validator;
  shader.flags = flagsOfOptions(target, options);
  dxil::Module& module = program.module;
  module.dataLayout = target.native16Bit ? dxil::native16BitLayout : dxil::minPrecisionLayout;
  module.setNamedMetadata("llvm.ident", {module.tuple({module.stringNode(producerName)})});
}

void emitFunctions(Declarations& declarations, Program& program, std::span<const HandleSource> handles,
                   const Options& options) {
  std::vector<ir::FunctionId> defined;
  for (u32 index = 0; index < declarations.source().functions.size(); ++index) {
    if (declarations.source().functions[index].body.size())
      defined.push_back(static_cast<ir::FunctionId>(index));
  }
  for (const ir::FunctionId function : defined)
    program.shader.functionAnnotations.push_back(describeFunction(declarations, function, options));
  for (const ir::FunctionId function : defined)
    program.bodies.push_back(emitBody(declarations, function, handles, options));
  if (declarations.source().debug)
    program.variables = declarations.variables();
}

dxil::PayloadAnnotation describePayload(Declarations& declarations, const ir::PayloadType& payload) {
  dxil::PayloadAnnotation annotation{declarations.typeOf(*payload.record)};
  for (const ir::Field& field : payload.type->fields)
    annotation.fieldAccess.push_back(field.payloadAccess);
  return annotation;
}

bool hasViewIdState(const dxil::Shader& shader) {
  return (shader.stage <= Stage::Domain || shader.stage == Stage::Mesh) && container::validatorAtLeast(shader, 1);
}

void encodeProgram(Program& program, const Options& options) {
  encode(program.shader, program.module,
         options.keepReflectionInProgram ? dxil::MetadataFor::ProgramWithReflection : dxil::MetadataFor::Program);
}

} // namespace

std::unique_ptr<Program> emitProgram(const ir::Module& source, const Options& options, Diagnostics& diagnostics) {
  auto program = std::make_unique<Program>();
  dxil::Shader& shader = program->shader;
  describeTarget(*program, source.target, options);
  if (shader.isLibrary())
    shader.autoBindingSpace = options.autoBindingSpace;
  else if (shader.stage == Stage::Pixel && source.entryPoints.front().properties.earlyDepthStencil)
    shader.flags |= maskOf(dxil::ShaderFlag::ForceEarlyDepthStencil);
  Declarations declarations(source, program->module);
  emitFunctions(declarations, *program, emitResources(declarations, shader, options, diagnostics), options);
  for (const ir::EntryPoint& entry : source.entryPoints)
    shader.entryPoints.push_back(describeEntryPoint(declarations, entry, options, diagnostics));
  for (const ir::PayloadType& payload : source.payloads)
    shader.payloadAnnotations.push_back(describePayload(declarations, payload));
  shader.subobjects = source.subobjects;
  if (!diagnostics.hasErrors())
    emitRootSignatures(source, *program, options, diagnostics);
  if (diagnostics.hasErrors())
    throw CompileAborted{};

  shader.flags = container::computeShaderFlags(program->module, shader);
  if (hasViewIdState(shader))
    shader.viewIdState = computeViewIdState(source, source.entryPoints.front(), shader.entryPoints.front().signatures,
                                            shader.has(dxil::ShaderFlag::ViewID));
  encodeProgram(*program, options);
  return program;
}

void finishLibrary(Program& program, const Target& target, const Options& options) {
  describeTarget(program, target, options);
  program.shader.flags = container::computeShaderFlags(program.module, program.shader);
  encodeProgram(program, options);
}

} // namespace dxilc::emit
