#include "hlsl/lower/vulkan/stages/shader.h"

#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/casts.h"
#include "hlsl/lower/core/entry_points.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/stages/modes.h"
#include "hlsl/lower/vulkan/stages/varyings.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

namespace {

void runFunction(Context& context, Varyings& varyings, const sema::Function& function,
                 std::span<const sema::Port> ports) {
  Parameters parameters(context, varyings, function, ports);
  if (!parameters.clipDistances().empty())
    context.fail("[clipplanes] is not supported in SPIR-V; write to SV_ClipDistance");
  context.stageObjects = &parameters.objects();
  context.globals.beginFunction(context, function);
  parameters.writeOutputs(expand(context, function, parameters.arguments()));
  context.stageObjects = nullptr;
}

/// The first thread runs it, once all have written their control points.
void runPatchFunction(Context& context, Varyings& varyings, const sema::Shader& shader) {
  using enum spv::MemorySemanticsMask;
  const bool ordersOutputs = abiOf(context).options.usesVulkanMemoryModel;
  Native(context, spv::Op::OpControlBarrier)
      .constant(spv::Scope::Workgroup)
      .constant(ordersOutputs ? spv::Scope::Workgroup : spv::Scope::Invocation)
      .constant(ordersOutputs ? AcquireRelease | OutputMemory | MakeAvailable | MakeVisible : MaskNone)
      .emit(Op::NativeBarrier);
  const Place* thread = abiOf(context).entry->placeOfBuiltin(
      context, spv::BuiltIn::InvocationId, spv::StorageClass::Input, context.types.scalar(Scalar::UInt));
  context.builder.beginIf(
      context.builder.compare(ir::Predicate::Eq, thread->load(context)[0], context.builder.int32(0)));
  runFunction(context, varyings, *shader.function->patchConstantFunction, shader.patchFunctionPorts);
  context.builder.end();
}

void runRayShader(Context& context, const sema::Function& function) {
  using enum spv::StorageClass;
  SmallVector<Operand, 2> arguments;
  for (const sema::Variable* parameter : function.parameters) {
    const spv::StorageClass storage = !arguments.empty()                 ? HitAttributeKHR
                                      : context.stage == Stage::Callable ? IncomingCallableDataKHR
                                                                         : IncomingRayPayloadKHR;
    const u32 resource =
        addVariable(context.module, variableOf(context, parameter->type, storage, parameter->name), arguments.empty());
    // With a root, a callee writes the payload itself, and so nothing is lost if it ends the shader.
    Place* place = placeOfVariable(context, parameter->type, resource);
    place->root = parameter;
    arguments.push_back(place);
  }
  context.globals.beginFunction(context, function);
  expand(context, function, asSpan(arguments));
}

void runPipelineShader(Context& context, const sema::Shader& shader) {
  Entry& entry = *abiOf(context).entry;
  Varyings varyings(context, shader);
  if (context.stage == Stage::Pixel)
    entry.prepareInterlock(context);
  if (context.stage == Stage::Amplification) {
    entry.meshGroups = makeLocal(context, context.types.vector(Scalar::UInt, 3));
    copy(context, entry.meshGroups, zerosOf(context, entry.meshGroups->type));
  }
  runFunction(context, varyings, *shader.function, shader.ports);
  if (context.stage == Stage::Hull)
    runPatchFunction(context, varyings, shader);
  entry.endInterlock(context);
  if (context.stage == Stage::Amplification)
    launchMeshes(context);
  varyings.finish();
}

} // namespace

void lowerShader(const Unit& unit, const sema::Shader& shader) {
  Vulkan& abi = abiOf(unit);
  const sema::Function& function = *shader.function;
  ir::EntryPoint& point = unit.module.entryPoints.emplace_back(describeEntryPoint(unit, shader));
  point.function = static_cast<ir::FunctionId>(unit.module.functions.size());
  if (!abi.options.entryPointName.empty() && unit.program.entryPoint)
    point.name = abi.options.entryPointName;
  Context context(unit,
                  unit.module.functions.emplace_back(ir::Function{.name = function.name, .loc = function.loc}).body,
                  shader.properties.stage);
  context.builder.setLocation(function.loc);
  Entry entry(unit.module, shader);
  abi.entry = &entry;

  declareModes(context);
  if (abi.options.preservesBindings)
    point.keptVariables = abi.resources.declareAll(context);
  for (const sema::Variable* variable : unit.program.globals)
    if (unit.program.entryPoint && sema::find(variable->attributes, sema::AttributeKind::VkBuiltinOutput))
      declareMemory(context, *variable);
  sema::isRayStage(context.stage) ? runRayShader(context, function) : runPipelineShader(context, shader);
  context.builder.ret();
  declareQuads(context);
  abi.entry = nullptr;
}

} // namespace dxilc::lower::vulkan
