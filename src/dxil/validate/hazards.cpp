#include "dxil/validate/checks.h"
#include "dxil/validate/handles.h"

#include <algorithm>

// Shapes that are valid, but that DXC never writes and so drivers may never have seen.

namespace dxilc::validate {
namespace {

/// The argument that chooses a resource, or an element of one, or noIndex.
u32 indexArgumentOf(ops::Opcode op) {
  using enum ops::Opcode;
  switch (op) {
  case CreateHandleFromHeap: return 0;
  case CreateHandleFromBinding:
  case CBufferLoad:
  case CBufferLoadLegacy:
  case BufferLoad:
  case BufferStore:
  case RawBufferLoad:
  case RawBufferStore:
  case RawBufferVectorLoad:
  case RawBufferVectorStore:
  case TextureStore:
  case AtomicCompareExchange:
  case LoadInput:
  case StoreOutput: return 1;
  case CreateHandle:
  case TextureLoad:
  case AtomicBinOp: return 2;
  default: return noIndex;
  }
}

/// These operations have room for three coordinates, starting at their index.
void warnOfSpareCoordinates(const OpCall& call) {
  using enum ops::Opcode;
  if (call.op != TextureLoad && call.op != TextureStore && call.op != AtomicBinOp && call.op != AtomicCompareExchange)
    return;
  const ops::ResourceKind kind = propertiesOfHandle(call.body, call.argument(0)).kind;
  if (!isTexture(kind))
    return;
  for (u32 axis = coordinateCount(kind); axis < 3; ++axis)
    if (!call.isUndef(indexArgumentOf(call.op) + axis))
      call.fail(Rule::HazardOperand, "the texture has no coordinate {}, so that should be undef", axis);
}

} // namespace

void warnOfModuleHazards(Context& context) {
  const dxil::Module& module = context.module;
  const dxil::Shader& shader = context.shader;
  if (module.dataLayout != dxil::minPrecisionLayout && module.dataLayout != dxil::native16BitLayout)
    context.fail(Rule::HazardDataLayout, {}, "the data layout '{}' is not one that DXC writes", module.dataLayout);
  if (!module.findNamedMetadata("llvm.ident"))
    context.fail(Rule::HazardIdent, {}, "the module has no !llvm.ident");
  if (shader.stage >= Stage::Compute || shader.entryPoints.empty() || !shader.validatorVersion.atLeast(1, 1))
    return;
  const ops::Signatures& signatures = shader.entryPoints[0].signatures;
  const auto takesRegisters = [](const std::vector<ops::SignatureElement>& elements) {
    return std::ranges::any_of(elements, &ops::SignatureElement::isAllocated);
  };
  if (shader.viewIdState.empty() && (takesRegisters(signatures.input) || takesRegisters(signatures.output)))
    context.fail(Rule::HazardViewIdState, {}, "a {} shader should have !dx.viewIdState", stageName(shader.stage));
}

void warnOfMemoryHazards(Context& context, TypeId type, const Place& place) {
  if (!context.wantsHazards() || context.shader.isLibrary())
    return;
  if (context.factsOf(type).holdsBool)
    context.fail(Rule::HazardBoolInMemory, place, "{} keeps an i1 in memory", context.spell(type));
  if (context.module[context.module.withoutArrays(type)].name == "dx.types.Handle")
    context.fail(Rule::HazardHandleInMemory, place, "{} keeps a handle in memory", context.spell(type));
}

void warnOfOperandHazards(const OpCall& call) {
  warnOfSpareCoordinates(call);
  if (const u32 index = indexArgumentOf(call.op); index != noIndex && call.isUndef(index))
    call.fail(Rule::HazardUndefIndex, "the index of {} is undef", call.info.name);
  for (size_t position = 0; position < call.info.parameters.size(); ++position)
    if (call.info.parameters[position].mustBeConstant && kindOf(call.argument(position)) != ValueKind::Constant)
      call.fail(Rule::HazardOperand, "operand '{}' of {} should be a constant", call.parameterName(position),
                call.info.name);
}

} // namespace dxilc::validate
