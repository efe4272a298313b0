// What only pixel, mesh and amplification shaders do.

#include "hlsl/lower/core/builtins/formula.h"
#include "hlsl/lower/core/input_tracing.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

namespace {

constexpr ops::StageSet pixelStage = ops::stageBit(Stage::Pixel);
constexpr std::string_view demotion = "SPV_EXT_demote_to_helper_invocation";

/// Vulkan has derivatives only of 32-bit floats.
template <Op Operation> builtins::Term derivative(builtins::Term x) {
  return x.scalar() == Scalar::Half ? x.to(Scalar::Float).apply(Operation).to(Scalar::Half) : x.apply(Operation);
}

BuiltinResult askIfHelper(Call& call) {
  return call.context.single(call.context.stage == Stage::Pixel ? isHelperInvocation(call.context)
                                                                : call.builder.boolean(false));
}

/// A scalar of an input, as the instruction that read it has it.
struct InputScalar {
  u32 resource;
  /// To the scalar or the vector that was read, which has `type`.
  SmallVector<Value> path;
  Declared type;
  u32 position = 0;
};

std::optional<InputScalar> inputScalarOf(Context& context, Value value) {
  const ir::Body& body = context.builder.body();
  const bool isPart = body[value].op == Op::Extract;
  const ir::Inst& read = body[isPart ? body.operand(body[value], 0) : value];
  const Value handle = read.op == Op::Read ? body.operand(read, 0) : Value();
  const std::optional<u64> resource =
      handle.isInst() && body[handle].op == Op::Handle ? context.bitsOf(body.operand(body[handle], 0)) : std::nullopt;
  if (!resource || declarationOf(context.module, *resource).storage() != spv::StorageClass::Input)
    return std::nullopt;
  const ir::Declarations& declarations = abiOf(context).declarations;
  const Values path = body.operandsOf(read).subspan(1);
  InputScalar input{static_cast<u32>(*resource),
                    {path.begin(), path.end()},
                    declarationOf(context.module, *resource).type,
                    isPart ? body[value].immediate : 0};
  for (size_t steps = path.size() + context.module.resources[*resource].dimensions.size(); steps != 0; --steps)
    input.type = declarations.partOf(input.type, 0);
  if (const Declared row = declarations.isComposite(input.type) ? declarations.partOf(input.type, 0) : Declared::None;
      declarations.isComposite(row)) {
    input.path.push_back(context.builder.int32(input.position / declarations[row].scalars));
    input.position %= declarations[row].scalars;
    input.type = row;
  }
  return input;
}

/// The variable becomes an array of the three vertices, whose first is what plain reads get.
Value readAtVertex(Call& call, const InputScalar& input) {
  ir::Resource& resource = call.context.module.resources[input.resource];
  if (Declaration& variable = declarationOf(call.context.module, input.resource); resource.dimensions.empty()) {
    const auto has = [&](spv::Decoration decoration) {
      return variable.findNote(spv::Op::OpDecorate, decoration).has_value();
    };
    if (!has(spv::Decoration::Flat) || has(spv::Decoration::BuiltIn))
      call.context.fail("'{}' needs an input that is 'nointerpolation', and no system value", call.name());
    variable.decorate({spv::Decoration::PerVertexKHR});
    variable.type = abiOf(call.context).declarations.array(variable.type, 3);
    resource.dimensions = {call.context.module.arena.make<u32>(3U), 1};
  }
  builtins::Operands operands{call.builder.handle(call.builder.int32(input.resource), call[1][0])};
  operands.insert(operands.end(), input.path.begin(), input.path.end());
  return makeTyped(call.context, Op::Read, input.type,
                   std::bit_cast<u32>(ir::TypedAccess{static_cast<u16>(input.path.size())}),
                   asSpan(operands))[input.position];
}

Value interpolate(Call& call, const InputScalar& input) {
  Context& context = call.context;
  if (context.irType(call.scalar(0)) != ir::Scalar::F32)
    context.fail("for Vulkan, '{}' needs an input of 32-bit floats", call.name());
  Native instruction(context, static_cast<GLSLstd450>(call.rule.mode), input.type);
  instruction.require(spv::Capability::InterpolationFunction)
      .pointer({call.builder.handle(call.builder.int32(input.resource), call.builder.int32(0)), asSpan(input.path)});
  if (call.rule.mode == GLSLstd450InterpolateAtSample) {
    instruction.value(call[1]);
  } else if (call.rule.mode == GLSLstd450InterpolateAtOffset) {
    // Four bits of each count sixteenths of a pixel.
    const builtins::Terms offset(call, 1);
    instruction.value(offset.generate([&](u32 i) { return ((offset[i] << 28) >> 28).to(Scalar::Float) * (1.0 / 16); }));
  }
  return instruction.onlyIn(pixelStage, "interpolation").emit()[input.position];
}

template <Value (*Reread)(Call&, const InputScalar&)> BuiltinResult evaluateInput(Call& call) {
  call.evaluateUpTo(call.count());
  const auto reread = [&](Value value) {
    const std::optional<InputScalar> input = inputScalarOf(call.context, value);
    return input ? Reread(call, *input) : Value();
  };
  return call.context.generate(call[0].size(), [&](u32 i) {
    const Value value = rereadInput(call.context, call[0][i], reread);
    if (!value || call.context.stage != Stage::Pixel)
      call.context.fail("'{}' needs an input of the shader, as it was received", call.name());
    return value;
  });
}

BuiltinResult setMeshCounts(Call& call) {
  call.evaluateUpTo(2);
  Native counts(call.context, spv::Op::OpSetMeshOutputsEXT);
  return counts.value(call[0])
      .value(call[1])
      .onlyIn(ops::stageBit(Stage::Mesh), "'SetMeshOutputCounts'")
      .emit(Op::NativeBarrier);
}

/// A whole groupshared variable becomes the payload. Any other is copied.
BuiltinResult requestMeshes(Call& call) {
  constexpr spv::StorageClass taskPayload = spv::StorageClass::TaskPayloadWorkgroupEXT;
  Context& context = call.context;
  Entry& entry = *abiOf(context).entry;
  if (!entry.meshGroups)
    context.fail("only an amplification shader can call 'DispatchMesh'");
  const Place* payload = call.place(3);
  store(context, entry.meshGroups, context.list({call[0][0], call[1][0], call[2][0]}));
  const std::optional<u32> whole = wholeResourceOf(context, payload);
  if (!entry.meshPayload) {
    const spv::StorageClass storage =
        whole ? declarationOf(context.module, *whole).storage() : spv::StorageClass::Function;
    const bool isShared = storage == spv::StorageClass::Workgroup || storage == taskPayload;
    entry.meshPayload = {isShared ? *whole : entry.outgoing(context, taskPayload, payload->type).resource,
                         payload->type};
    declarationOf(context.module, entry.meshPayload->resource).words[0] = taskPayload;
  }
  if (entry.meshPayload->type->plain != payload->type->plain)
    context.fail("each call of 'DispatchMesh' must pass a payload of the same type");
  if (whole != entry.meshPayload->resource) {
    synchronizeGroup(context);
    copy(context, placeOfVariable(context, payload->type, entry.meshPayload->resource), payload);
  }
  return {};
}

} // namespace

void discardPixelIf(Context& context, Value condition) {
  const bool demotes = context.target().spirv.atLeast(1, 6) || abiOf(context).options.allows(demotion);
  context.builder.beginIf(condition);
  Native discard(context, demotes ? spv::Op::OpDemoteToHelperInvocation : spv::Op::OpKill);
  if (demotes)
    discard.require(spv::Capability::DemoteToHelperInvocation, demotion, 6);
  discard.onlyIn(pixelStage, "discarding").emit(Op::NativeBarrier);
  if (!demotes)
    context.builder.unreachable();
  context.builder.end();
}

Value isHelperInvocation(Context& context) {
  const Type* boolean = context.types.scalar(Scalar::Bool);
  if (context.target().spirv.atLeast(1, 6))
    return abiOf(context)
        .entry->placeOfBuiltin(context, spv::BuiltIn::HelperInvocation, spv::StorageClass::Input, boolean)
        ->load(context)[0];
  Native query(context, spv::Op::OpIsHelperInvocationEXT, vectorOf(context, ir::Scalar::Bool));
  return query.require(spv::Capability::DemoteToHelperInvocation, demotion)
      .onlyIn(pixelStage, "'HelperInvocation'")
      .emit(Op::NativeRead)[0];
}

void launchMeshes(Context& context) {
  const Entry& entry = *abiOf(context).entry;
  synchronizeGroup(context);
  Native launch(context, spv::Op::OpEmitMeshTasksEXT);
  for (const Value count : entry.meshGroups->load(context))
    launch.value(count);
  if (entry.meshPayload)
    launch.pointer(*pointerTo(context, placeOfVariable(context, entry.meshPayload->type, entry.meshPayload->resource)));
  launch.emit(Op::NativeBarrier);
  context.builder.unreachable();
}

Rule stageRule(Builtin builtin) {
  using builtins::formula;
  switch (builtin) {
  case Builtin::Ddx: return {formula<derivative<Op::DerivX>>};
  case Builtin::Ddy: return {formula<derivative<Op::DerivY>>};
  case Builtin::DdxCoarse: return {formula<derivative<Op::DerivCoarseX>>};
  case Builtin::DdyCoarse: return {formula<derivative<Op::DerivCoarseY>>};
  case Builtin::DdxFine: return {formula<derivative<Op::DerivFineX>>};
  case Builtin::DdyFine: return {formula<derivative<Op::DerivFineY>>};
  case Builtin::Fwidth: return {formula<derivative<Op::Fwidth>>};
  case Builtin::IsHelperLane: return {askIfHelper};
  case Builtin::EvaluateAttributeAtSample: return {evaluateInput<interpolate>, Op::Nop, GLSLstd450InterpolateAtSample};
  case Builtin::EvaluateAttributeCentroid:
    return {evaluateInput<interpolate>, Op::Nop, GLSLstd450InterpolateAtCentroid};
  case Builtin::EvaluateAttributeSnapped: return {evaluateInput<interpolate>, Op::Nop, GLSLstd450InterpolateAtOffset};
  case Builtin::GetAttributeAtVertex: return {evaluateInput<readAtVertex>};
  case Builtin::GetRenderTargetSampleCount:
  case Builtin::GetRenderTargetSamplePosition: return {builtins::unsupported};
  case Builtin::SetMeshOutputCounts: return {setMeshCounts};
  case Builtin::DispatchMesh: return {requestMeshes};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
