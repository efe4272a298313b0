#include "samples/sample.h"

#include <algorithm>
#include <cmath>

// For each rule about instructions and declarations, a change that breaks it.

namespace dxilc::validate {
namespace {

using enum ops::ResourceKind;
using dxil::AttachmentKind;
using dxil::Opcode;
using Hint = dxil::ControlFlowHint;

ValueId castLocal(Sample& s, Opcode opcode, TypeId from, TypeId to, u32 addressSpace = 0) {
  return s.code().cast(opcode, s.local(from), s.module.pointerType(to, addressSpace));
}

void loopForever(Sample& s) {
  const ValueId loop = s.code().newLabel();
  s.code().branch(loop);
  s.code().beginBlock(loop);
  s.code().branch(loop);
  s.code().beginBlock(s.code().newLabel());
}

void enterLoopTwice(Sample& s) {
  const std::array labels{s.code().newLabel(), s.code().newLabel(), s.code().newLabel()};
  s.code().branch(s.module.int1(true), labels[0], labels[1]);
  s.code().beginBlock(labels[0]);
  s.code().branch(labels[1]);
  s.code().beginBlock(labels[1]);
  s.code().branch(s.module.int1(true), labels[0], labels[2]);
  s.code().beginBlock(labels[2]);
}

/// Calls a function of this name that takes an opcode and the operands.
void callNamed(Sample& s, std::string_view name, ValueId opcode, TypeId operand = TypeId::Float) {
  s.code().call(s.declare(name, {TypeId::I32, operand}, TypeId::Float), std::array{opcode, s.module.zero(operand)});
}

ValueId resourceVariable(Sample& s) {
  return s.resource(RawBuffer).symbol = s.module.addVariable("buffer", s.record());
}

void dispatchMesh(Sample& s, u64 words = 1) {
  s.call(Op::DispatchMesh, {1, 1, 1, s.local(s.record(words))}, s.recordPointer(words));
}

void completeTwice(Sample& s) {
  const ValueId records = s.call(Op::AllocateNodeOutputRecords, {s.call(Op::CreateNodeOutputHandle, {0}), 1, 1});
  s.call(Op::OutputComplete, {records});
  s.sometimes([&] { s.call(Op::OutputComplete, {records}); });
}

// clang-format off
constexpr Breach codeTable[] = {
    BREACH(BitcodeValid, Compute, 0, s.code().binary(Opcode::FAdd, s.int32(1), s.int32(1))),
    BREACH(BitcodeValid, Compute, 0, s.code().binary(Opcode::Add, s.int32(1), s.module.int64(1))),
    BREACH(BitcodeValid, Compute, 0, s.code().cast(Opcode::ZExt, s.module.int64(1), TypeId::I32)),
    BREACH(BitcodeValid, Compute, 0, s.code().store(s.local(TypeId::Float), s.int32(1), 4)),
    BREACH(BitcodeValid, Compute, 0, s.code().select(s.int32(1), s.int32(1), s.int32(2))),
    BREACH(BitcodeValid, Compute, 0, s.code().compare(dxil::Predicate::FEq, s.int32(1), s.int32(2))),
    BREACH(BitcodeValid, Compute, 0, s.call(Op::Sin, {s.int32(1)})),
    BREACH(BitcodeValid, Compute, 0, s.sometimes([] {}); s.code().setIncoming(s.code().phi(TypeId::I32, 1), 0, s.int32(0), makeValue(dxil::ValueKind::Block, 0))),
    BREACH(BitcodeValid, Compute, 0, ValueId value{}; s.sometimes([&] { value = s.variable(); }); s.code().binary(Opcode::Add, value, value)),
    BREACH(BitcodeValid, Compute, 0, s.module.variable(s.groupShared()).initializer = s.module.float32(1)),

    BREACH(FlowDeadLoop, Compute, 0, loopForever(s)),
    BREACH(FlowReducible, Compute, 0, enterLoopTwice(s)),
    BREACH(FlowNoRecursion, Compute, 0, s.defineCallee(); s.code().call(s.entry().function, {})),
    BREACH(FlowFunctionCall, Compute, 0, s.redefineEntry({TypeId::I32})),

    BREACH(TypesDefined, Compute, 0, s.code().load(s.local(s.module.pointerType(s.module.functionType(TypeId::Void, {}))), 4)),
    BREACH(TypesI8, Compute, 0, s.variable(TypeId::I8)),
    BREACH(TypesIntWidth, Compute, 0, s.variable(s.module.integerType(24))),
    BREACH(TypesNoMultiDim, Compute, 0, s.local(s.array(2, s.array(2)))),
    BREACH(TypesNoPtrToPtr, Compute, 0, s.local(s.module.structType("Links", {s.recordPointer()}))),
    BREACH(TypesNoVector, Compute, 8, s.local(s.module.vectorType(TypeId::Float, 4))),

    BREACH(DeclDxilFnExtern, Compute, 0, s.code().call(s.declare("elsewhere"), {})),
    BREACH(DeclDxilNsReserved, Compute, 0, s.local(s.module.structType("dx.mine", {TypeId::I32}))),
    BREACH(DeclFnAttribute, Compute, 0, s.code().function().attributes = s.module.attributes(std::array{dxil::Attribute{.key = "fp32-denorm-mode", .text = "often"}})),
    BREACH(DeclFnFlattenParam, Compute, 0, s.define("helper", {s.recordPointer()})),
    BREACH(DeclFnIsCalled, Miss, 3, s.code().compare(dxil::Predicate::Eq, s.declare("a"), s.declare("b"))),
    BREACH(DeclNotUsedExternal, Compute, 0, s.code().load(s.module.addVariable("outside", TypeId::I32), 4)),
    BREACH(DeclResourceInFnSig, RayGeneration, 3, s.define("helper", {s.module.pointerType(s.module.structType("class.RWTexture2D<float>", {TypeId::Float}))})),
    BREACH(DeclUsedExternalFunction, Compute, 0, s.declare("dx.op.barrier", {TypeId::I32, TypeId::I32})),
    BREACH(DeclUsedInternal, Compute, 0, s.global(TypeId::I32)),
    BREACH(DeclShaderReturnVoid, Compute, 0, s.redefineEntry({}, TypeId::I32)),
    BREACH(DeclShaderMissingArg, ClosestHit, 3, s.redefineEntry({s.recordPointer()})),
    BREACH(DeclExtraArgs, Miss, 3, s.redefineEntry({s.recordPointer(), s.recordPointer()})),
    BREACH(DeclPayloadStruct, Miss, 3, s.redefineEntry({TypeId::I32})),
    BREACH(DeclAttrStruct, AnyHit, 3, s.redefineEntry({s.recordPointer(), TypeId::I32})),
    BREACH(DeclParamStruct, Callable, 3, s.redefineEntry({TypeId::I32})),

    BREACH(InstrAllowed, Compute, 0, s.code().cast(Opcode::PtrToInt, s.local(TypeId::I32), TypeId::I32)),
    BREACH(InstrAllowed, Compute, 8, s.code().extractElement(s.module.zero(s.module.vectorType(TypeId::I32, 2)), s.int32(0))),
    BREACH(InstrNoReadingUninitialized, Compute, 0, s.code().binary(Opcode::Add, s.module.undef(TypeId::I32), s.int32(1))),
    BREACH(InstrNoReadingUninitialized, Compute, 0, s.call(Op::BufferLoad, {undef, 0})),
    BREACH(InstrNoIDivByZero, Compute, 0, s.code().binary(Opcode::SDiv, s.int32(1), s.int32(0))),
    BREACH(InstrNoUDivByZero, Compute, 0, s.code().binary(Opcode::UDiv, s.int32(1), s.int32(0))),
    BREACH(InstrInBoundsAccess, Compute, 0, s.code().gep(std::array{s.local(s.array(4)), s.int32(0), s.int32(4)})),
    BREACH(InstrInBoundsAccess, Compute, 0, s.code().gep(std::array{s.local(s.array(4)), s.int32(0), s.int32(~0U)})),
    BREACH(InstrPtrBitCast, Compute, 0, castLocal(s, Opcode::BitCast, TypeId::I32, TypeId::Double)),
    BREACH(InstrStructBitCast, Compute, 0, castLocal(s, Opcode::BitCast, s.record(), TypeId::I32)),
    BREACH(InstrNoGenericPtrAddrSpaceCast, Compute, 0, castLocal(s, Opcode::AddrSpaceCast, TypeId::I32, TypeId::I32, 1)),
    BREACH(InstrMinPrecisonBitCast, Compute, 0, s.code().cast(Opcode::BitCast, s.variable(TypeId::Half), TypeId::I16)),
    BREACH(InstrExtractValue, Compute, 0, s.code().extractValue(s.module.zero(s.array(2)), 0)),
    BREACH(InstrDxilStructUser, Compute, 0, const ValueId sizes = s.call(Op::GetDimensions, {s.srv(Texture2D), 0}); s.code().select(s.module.int1(true), sizes, sizes)),
    BREACH(InstrFailToResloveTGSMPointer, Compute, 0, s.code().select(s.variable(TypeId::I1), s.groupShared(), s.groupShared())),
    BREACH(InstrAtomicOpNonGroupsharedOrRecord, Compute, 0, s.code().atomicRmw(dxil::AtomicOp::Add, s.local(TypeId::I32), s.int32(1))),
    BREACH(InstrAtomicConst, Compute, 0, s.code().atomicRmw(dxil::AtomicOp::Add, s.groupShared(), s.int32(1)); s.module.variables[0].isConstant = true),
    BREACH(InstrResourceMapToSingleEntry, RayGeneration, 3, const ValueId buffer = resourceVariable(s); s.resource(RawBuffer, true).symbol = buffer),
    BREACH(InstrResourceUser, RayGeneration, 3, const ValueId buffer = resourceVariable(s); s.code().select(s.module.int1(true), buffer, buffer)),

    BREACH(InstrMinPrecisionNotPrecise, Compute, 0, s.code().mark(s.call(Op::Sin, {0}, TypeId::Half), AttachmentKind::Precise)),
    BREACH(MetaUsed, Compute, 0, s.attach(s.variable(), s.module.attachmentKind("mine"), {1})),
    BREACH(MetaValueRange, Miss, 3, s.attach(s.variable(), AttachmentKind::NonUniform, {2})),
    BREACH(MetaWellFormed, Compute, 0, s.attach(s.variable(), AttachmentKind::Loop, {1})),
    BREACH(MetaWellFormed, Compute, 0, s.attach(s.variable(), AttachmentKind::Tbaa, {1})),
    BREACH(MetaControlFlowHintNotOnControlFlow, Compute, 0, s.attach(s.variable(), AttachmentKind::ControlFlowHints, {1})),
    BREACH(MetaBranchFlatten, Compute, 0, s.hintBranch({Hint::Branch, Hint::Flatten})),
    BREACH(MetaForceCaseOnSwitch, Compute, 0, s.hintBranch({Hint::ForceCase})),
    BREACH(MetaInvalidControlFlowHint, Compute, 0, s.hintBranch({Hint::FastOpt})),

    BREACH(InstrOload, Compute, 0, s.call(Op::Sin, {0}, TypeId::Double)),
    BREACH(InstrCallOload, Compute, 0, callNamed(s, "dx.op.binary.f32", s.int32(35))),
    BREACH(InstrIllegalDXILOpFunction, Compute, 0, callNamed(s, "dx.op.sine.f32", s.int32(13))),
    BREACH(InstrIllegalDXILOpCode, Compute, 0, callNamed(s, "dx.op.unary.f32", s.int32(230))),
    BREACH(InstrOpConst, Compute, 0, callNamed(s, "dx.op.unary.f32", s.variable())),
    BREACH(SmOpcode, Compute, 0, s.call(Op::Discard, {1})),
    BREACH(SmOpcode, Pixel, 0, s.call(Op::ViewID)),
    BREACH(SmOpcodeInInvalidFunction, Compute, 5, s.call(Op::DerivFineX, {1})),
    BREACH(SmOpcodeInInvalidFunction, Compute, 6, s.call(Op::CreateHandle, {0, 0, 0, 0})),
    BREACH(SmOpcodeInInvalidFunction, Hull, 0, s.call(Op::StorePatchConstant, {0, 0, 0, 1})),
    BREACH(SmIsSpecialFloat, Compute, 8, s.call(Op::IsNaN, {0}, TypeId::Half)),
    BREACH(InstrNoIndefiniteAsin, Compute, 0, s.call(Op::Asin, {INFINITY})),
    BREACH(InstrNoIndefiniteAcos, Compute, 0, s.call(Op::Acos, {-INFINITY})),
    BREACH(InstrNoIndefiniteLog, Compute, 0, s.call(Op::Log, {INFINITY})),
    BREACH(InstrNoIndefiniteDsxy, Pixel, 0, s.call(Op::DerivCoarseY, {INFINITY})),

    BREACH(InstrBarrierModeUselessUGroup, Compute, 0, s.call(Op::Barrier, {6})),
    BREACH(InstrBarrierModeNoMemory, Compute, 0, s.call(Op::Barrier, {1})),
    BREACH(InstrBarrierModeForNonCS, Pixel, 0, s.call(Op::Barrier, {9})),
    BREACH(InstrBarrierFlagInvalid, Compute, 8, s.call(Op::BarrierByMemoryType, {1, 8})),
    BREACH(InstrBarrierNonConstantFlagArgument, Compute, 8, s.call(Op::BarrierByMemoryType, {s.variable(), 4})),
    BREACH(InstrBarrierRequiresNode, Compute, 8, s.call(Op::BarrierByMemoryType, {4, 4})),

    BREACH(InstrOpConstRange, Compute, 0, s.call(Op::CreateHandle, {0, 0, 0, 0})),
    BREACH(InstrOpConstRange, Compute, 0, s.resource(RawBuffer); s.call(Op::CreateHandle, {0, 0, 1, 0})),
    BREACH(InstrOpConstRange, Compute, 6, s.call(Op::CreateHandleFromBinding, {undef, 1, 0})),
    BREACH(InstrHandleNotFromCreateHandle, Compute, 6, s.call(Op::GetDimensions, {s.call(Op::CreateHandleFromHeap, {0, 0, 0})})),
    BREACH(InstrReorderCoherentRequiresSM69, Compute, 8, dxil::Resource& buffer = s.resource(RawBuffer, true); buffer.reorderCoherent = true; s.call(Op::GetDimensions, {s.handleOf(buffer)})),
    BREACH(InstrSamplerModeForSample, Pixel, 0, s.call(Op::Sample, {s.srv(Texture1D), s.sampler(true), 0})),
    BREACH(InstrSamplerModeForSampleC, Pixel, 0, s.call(Op::SampleCmp, {s.srv(Texture1D), s.sampler(), 0})),
    BREACH(InstrSamplerModeForLOD, Pixel, 0, s.call(Op::CalculateLOD, {s.srv(Texture1D), s.sampler(true), 0})),
    BREACH(InstrSampleCompType, Pixel, 0, s.call(Op::Sample, {s.srv(Texture1D), s.sampler(), 0}); s.shader.resources[0][0].componentType = ops::ComponentType::U32),
    BREACH(InstrImmBiasForSampleB, Pixel, 0, s.call(Op::SampleBias, {s.srv(Texture1D), s.sampler(), 0, undef, undef, undef, undef, undef, undef, 16})),
    BREACH(InstrResourceClassForSamplerGather, Pixel, 0, s.call(Op::Sample, {s.uav(Texture1D), s.sampler(), 0})),
    BREACH(InstrResourceKindForSample, Pixel, 0, s.call(Op::Sample, {s.srv(Texture2DMS), s.sampler(), 0, 0})),
    BREACH(InstrResourceKindForSampleC, Pixel, 0, s.call(Op::SampleCmp, {s.srv(Texture3D), s.sampler(true), 0, 0, 0})),
    BREACH(InstrResourceKindForGather, Pixel, 0, s.call(Op::TextureGather, {s.srv(Texture3D), s.sampler(), 0, 0, 0})),
    BREACH(InstrResourceKindForCalcLOD, Pixel, 0, s.call(Op::CalculateLOD, {s.srv(TypedBuffer), s.sampler(), 0})),
    BREACH(InstrResourceCoordinateMiss, Pixel, 0, s.call(Op::Sample, {s.srv(Texture2DArray), s.sampler(), 0, 0})),
    BREACH(InstrResourceCoordinateTooMany, Pixel, 0, s.call(Op::Sample, {s.srv(Texture1D), s.sampler(), 0, 0})),
    BREACH(InstrResourceOffsetMiss, Pixel, 0, s.call(Op::Sample, {s.srv(Texture2D), s.sampler(), 0, 0, undef, undef, 1})),
    BREACH(InstrResourceOffsetTooMany, Pixel, 0, s.call(Op::TextureGather, {s.srv(TextureCube), s.sampler(), 0, 0, 0, undef, 1})),
    BREACH(InstrTextureOffset, Pixel, 0, s.call(Op::Sample, {s.srv(Texture2D), s.sampler(), 0, 0, undef, undef, -8, 8})),
    BREACH(InstrResourceClassForLoad, Compute, 0, s.call(Op::BufferLoad, {s.sampler(), 0})),
    BREACH(InstrResourceKindForTextureLoad, Compute, 0, s.call(Op::TextureLoad, {s.srv(TextureCube), 0, 0})),
    BREACH(InstrOffsetOnUAVLoad, Compute, 0, s.call(Op::TextureLoad, {s.uav(Texture1D), undef, 0, undef, undef, 1})),
    BREACH(InstrMipOnUAVLoad, Compute, 0, s.call(Op::TextureLoad, {s.uav(Texture1D), 0, 0})),
    BREACH(InstrSampleIndexForLoad2DMS, Compute, 0, s.call(Op::TextureLoad, {s.srv(Texture2DMS), undef, 0, 0})),
    BREACH(InstrResourceKindForTextureStore, Compute, 0, s.call(Op::TextureStore, {s.uav(TypedBuffer), 0, undef, undef, 1, 2, 3, 4, 15})),
    BREACH(InstrResourceClassForUAVStore, Compute, 0, s.call(Op::BufferStore, {s.srv(TypedBuffer), 0, undef, 1, 2, 3, 4, 15})),
    BREACH(InstrWriteMaskForTypedUAVStore, Compute, 0, s.call(Op::BufferStore, {s.uav(TypedBuffer), 0, undef, 1, 2, 3, undef, 7})),
    BREACH(InstrWriteMaskGapForUAV, Compute, 0, s.call(Op::BufferStore, {s.uav(RawBuffer), 0, undef, 1, undef, 3, undef, 5})),
    BREACH(InstrUndefinedValueForUAVStore, Compute, 0, s.call(Op::BufferStore, {s.uav(RawBuffer), 0, undef, 1, undef, undef, undef, 3})),
    BREACH(InstrWriteMaskMatchValueForUAVStore, Compute, 0, s.call(Op::BufferStore, {s.uav(RawBuffer), 0, undef, 1, 2, 3, 4, 3})),
    BREACH(InstrResourceKindForBufferLoadStore, Compute, 2, s.call(Op::RawBufferLoad, {s.srv(TypedBuffer), 0, undef, 1, 4})),
    BREACH(InstrConstAlignForRawBuf, Compute, 2, s.call(Op::RawBufferLoad, {s.srv(RawBuffer), 0, undef, 1, s.variable()})),
    BREACH(Sm64bitRawBufferLoadStore, Compute, 2, s.call(Op::RawBufferLoad, {s.srv(RawBuffer), 0, undef, 1, 8}, TypeId::I64)),
    BREACH(InstrCoordinateCountForStructBuf, Compute, 0, s.call(Op::BufferLoad, {s.srv(StructuredBuffer), 0})),
    BREACH(InstrCoordinateCountForRawTypedBuf, Compute, 0, s.call(Op::BufferLoad, {s.srv(RawBuffer), 0, 0})),
    BREACH(InstrCBufferClassForCBufferHandle, Compute, 0, s.call(Op::CBufferLoadLegacy, {s.srv(RawBuffer), 0})),
    BREACH(InstrCBufferOutOfBound, Compute, 0, s.call(Op::CBufferLoadLegacy, {s.srv(CBuffer), 1})),
    BREACH(InstrResourceKindForGetDim, Compute, 0, s.call(Op::GetDimensions, {s.sampler()})),
    BREACH(InstrMipLevelForGetDimension, Compute, 0, s.call(Op::GetDimensions, {s.srv(RawBuffer), 0})),
    BREACH(InstrUndefResultForGetDimension, Compute, 0, s.code().extractValue(s.call(Op::GetDimensions, {s.srv(TextureCube), 0}), 2)),
    BREACH(InstrBufferUpdateCounterOnUAV, Compute, 0, s.call(Op::BufferUpdateCounter, {s.srv(StructuredBuffer), 1})),
    BREACH(InstrBufferUpdateCounterOnResHasCounter, Compute, 0, s.call(Op::BufferUpdateCounter, {s.uav(StructuredBuffer), 1})),
    BREACH(InstrOnlyOneAllocConsume, Compute, 0, const ValueId list = s.counter(); s.call(Op::BufferUpdateCounter, {list, 1}); s.call(Op::BufferUpdateCounter, {list, -1})),
    BREACH(InstrAtomicIntrinNonUAV, Compute, 0, s.call(Op::AtomicBinOp, {s.srv(RawBuffer), 0, 0, undef, undef, 1})),
    BREACH(InstrCheckAccessFullyMapped, Compute, 0, s.call(Op::CheckAccessFullyMapped, {s.variable()})),

    BREACH(InstrSignatureOperationNotInEntry, Vertex, 1, s.defineCallee(); s.call(Op::ViewID)),
    BREACH(InstrOperandRange, Vertex, 0, s.input("A"); s.call(Op::LoadInput, {0, 1, 0})),
    BREACH(InstrOperandRange, Geometry, 0, s.input("A"); s.call(Op::LoadInput, {0, 0, 0, 3})),
    BREACH(InstrOperandRange, Geometry, 0, s.call(Op::EmitStream, {1})),
    BREACH(SmOperand, Vertex, 0, s.input("A"); s.call(Op::LoadInput, {0, 0, 0, 0})),
    BREACH(InstrAttributeAtVertexNoInterpolation, Pixel, 1, s.input("A"); s.call(Op::AttributeAtVertex, {0, 0, 0, 0})),
    BREACH(InstrEvalInterpolationMode, Pixel, 0, s.input("A").interpolation = ops::Interpolation::Constant; s.call(Op::EvalCentroid, {0, 0, 0})),
    BREACH(InstrCannotPullPosition, Pixel, 0, s.input("SV_Position", 4); s.call(Op::EvalCentroid, {0, 0, 0})),
    BREACH(SmDomainLocationIdxOOB, Domain, 0, s.call(Op::DomainLocation, {3})),
    BREACH(SmPSCoverageAndInnerCoverage, Pixel, 0, s.call(Op::Coverage); s.call(Op::InnerCoverage)),
    BREACH(SmViewIDNeedsSlot, Pixel, 1, s.input("A", 1, 32); s.call(Op::ViewID)),

    BREACH(InstrMissingSetMeshOutputCounts, Mesh, 5, s.call(Op::EmitIndices, {0, 0, 1, 2})),
    BREACH(InstrMultipleSetMeshOutputCounts, Mesh, 5, s.call(Op::SetMeshOutputCounts, {3, 1}); s.call(Op::SetMeshOutputCounts, {3, 1})),
    BREACH(InstrNonDominatingSetMeshOutputCounts, Mesh, 5, s.sometimes([&] { s.call(Op::SetMeshOutputCounts, {3, 1}); }); s.call(Op::EmitIndices, {0, 0, 1, 2})),
    BREACH(InstrMultipleGetMeshPayload, Mesh, 5, s.call(Op::GetMeshPayload); s.call(Op::GetMeshPayload)),
    BREACH(SmMeshShaderPayloadSize, Mesh, 5, s.call(Op::GetMeshPayload, {}, s.recordPointer(4097))),
    BREACH(SmMeshShaderPayloadSizeDeclared, Mesh, 5, s.call(Op::GetMeshPayload, {}, s.recordPointer(2))),
    BREACH(InstrNotOnceDispatchMesh, Amplification, 5, s.variable()),
    BREACH(InstrNonDominatingDispatchMesh, Amplification, 5, s.sometimes([&] { dispatchMesh(s); })),
    BREACH(SmAmplificationShaderPayloadSize, Amplification, 5, dispatchMesh(s, 4097)),
    BREACH(SmAmplificationShaderPayloadSizeDeclared, Amplification, 5, s.entry().payloadSize = 0; dispatchMesh(s)),
    BREACH(SmAmplificationShaderPayloadSizeDeclared, Amplification, 5, s.entry().payloadSize = 0; dispatchMesh(s, 0)),
    BREACH(InstrNodeRecordHandleUseAfterComplete, Node, 8, completeTwice(s)),
    BREACH(InstrSVConflictingLaunchMode, Node, 8, s.entry().node.launch = ops::NodeLaunch::Coalescing; s.call(Op::GroupId, {0})),

    BREACH(DeclAllocateRayQueryFlagsAreConst, Compute, 5, s.call(Op::AllocateRayQuery, {s.variable()})),
    BREACH(DeclAllocateRayQuery2FlagsAreConst, Compute, 9, s.call(Op::AllocateRayQuery2, {0, s.variable()})),
    BREACH(DeclAllowOpacityMicromapsExpectedGivenForceOMM2State, Compute, 9, s.call(Op::AllocateRayQuery2, {0x400, 0})),
    BREACH(InstrUndefHitObject, RayGeneration, 9, s.call(Op::HitObject_HitKind)),
    BREACH(InstrMayReorderThreadUndefCoherenceHintParam, RayGeneration, 9, s.call(Op::MaybeReorderThread, {s.hitObject(), undef, 1})),
    BREACH(InstrParamMultiple, RayGeneration, 9, s.call(Op::HitObject_LoadLocalRootTableConstant, {s.hitObject(), 2})),
    BREACH(InstrResourceKindForTraceRay, RayGeneration, 9, s.call(Op::HitObject_TraceRay, {s.srv(RawBuffer)})),

    BREACH(InstrExpDXILOpCodeRequiresExpSM, Compute, 9, s.call(Op::GetGroupWaveIndex)),
    BREACH(SmOpcode, Pixel, 10, s.call(Op::GetGroupWaveIndex)),
    BREACH(SmIncompatibleRequiresGroup, Node, 10, s.entry().node.launch = ops::NodeLaunch::Thread; s.call(Op::GetGroupWaveCount)),
    BREACH(InstrNoReadingUninitialized, Compute, 10, s.call(Op::RayQuery_CandidateClusterID)),
    BREACH(InstrUndefHitObject, RayGeneration, 10, s.call(Op::HitObject_ClusterID)),

    BREACH(SmIncompatibleStage, RayGeneration, 3, s.defineCallee(); s.call(Op::HitKind)),
    BREACH(SmIncompatibleThreadGroupDim, Compute, 6, s.entry().threads = {3, 2, 1}; s.call(Op::DerivFineX, {1})),
    BREACH(SmIncompatibleDerivInComputeShaderModel, Compute, 5, s.shader.stage = Stage::Library; s.defineCallee(); s.call(Op::DerivFineX, {1})),
    BREACH(SmIncompatibleDerivLaunch, Node, 8, s.entry().node.launch = ops::NodeLaunch::Thread; s.call(Op::DerivFineX, {1})),
    BREACH(SmIncompatibleRequiresGroup, RayGeneration, 3, s.defineCallee(); s.call(Op::Barrier, {9})),
    BREACH(SmTGSMUnsupported, Pixel, 0, s.code().load(s.groupShared(), 4)),
    BREACH(SmMaxTGSMSizeOnEntry, Compute, 0, s.code().load(s.global(s.array(8192), 3), 4); s.defineCallee(); s.code().load(s.groupShared(), 4)),
    BREACH(SmExplicitTGSMSizeOnEntry, Compute, 0, s.asCompiled = true; s.entry().groupSharedLimit = 2; s.code().load(s.groupShared(), 4)),

    BREACH(HazardAttributes, Compute, 0, s.call(Op::Sin, {1}); s.module.functions.back().attributes = {}),
    BREACH(HazardBoolInMemory, Compute, 0, s.local(s.array(2, TypeId::I1))),
    BREACH(HazardHandleInMemory, Compute, 0, s.local(s.code().typeOf(s.sampler()))),
    BREACH(HazardUndefIndex, Compute, 0, s.call(Op::BufferLoad, {s.srv(RawBuffer)})),
    BREACH(HazardOperand, Compute, 0, s.call(Op::TextureLoad, {s.srv(Texture2D), 0, 1, 2, 3})),
    BREACH(HazardOperand, Vertex, 0, s.input("A"); s.call(Op::LoadInput, {0, 0, 1})),
};
// clang-format on

} // namespace

std::span<const Breach> codeBreaches() {
  static const std::vector<Breach> all = [] {
    std::vector<Breach> joined(std::begin(codeTable), std::end(codeTable));
    std::ranges::copy(matrixBreaches(), std::back_inserter(joined));
    return joined;
  }();
  return all;
}

} // namespace dxilc::validate
