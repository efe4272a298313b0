#include "dxil/emit/counters.h"

#include "dxil/module/data_layout.h"
#include "dxil/module/globals.h"

#include <numeric>

namespace dxilc::emit {
namespace {

/// The arrays in one kind of memory.
struct ArrayTally {
  u32 bytes = 0, accesses = 0;
};

class InstructionCensus {
public:
  explicit InstructionCensus(const dxil::Module& module) : module_(module), layout_(module) {
    for (const dxil::Variable& variable : module.variables)
      addArray(arraysOf(variable), variable.valueType);
    for (const dxil::Function& function : module.functions) {
      for (const dxil::Instruction& instruction : function.instructions)
        visit(function, instruction);
    }
  }

  std::vector<dxil::Counter> counters() const {
    using enum ops::Opcode;
    using Llvm = dxil::Opcode;
    const u32 floats = sum({Llvm::FAdd, Llvm::FSub, Llvm::FMul, Llvm::FDiv, Llvm::FRem, Llvm::FPToUI, Llvm::FPToSI,
                            Llvm::UIToFP, Llvm::SIToFP, Llvm::FPTrunc, Llvm::FPExt, Llvm::FCmp}) +
                       sumOfRange(FAbs, Round_z) + sum({FMax, FMin, Fma, Dot2, Dot3, Dot4, Dot2AddHalf, FDot});
    const u32 ints = sum({Llvm::Add, Llvm::Sub, Llvm::Mul, Llvm::SDiv, Llvm::SRem, Llvm::AShr, Llvm::Trunc, Llvm::SExt,
                          Llvm::ICmp}) +
                     sum({IMax, IMin, IMul, IMad, Ibfe, Dot4AddI8Packed});
    const u32 uints = sum({Llvm::UDiv, Llvm::URem, Llvm::Shl, Llvm::LShr, Llvm::And, Llvm::Or, Llvm::Xor, Llvm::ZExt}) +
                      sumOfRange(Bfrev, FirstbitSHi) +
                      sum({UMax, UMin, UMul, UDiv, UAddc, USubb, UMad, Msad, Ubfe, Bfi, Dot4AddU8Packed});
    return {{"array_local_bytes", local_.bytes},
            {"array_local_ldst", local_.accesses},
            {"array_static_bytes", static_.bytes},
            {"array_static_ldst", static_.accesses},
            {"array_tgsm_bytes", groupShared_.bytes},
            {"array_tgsm_ldst", groupShared_.accesses},
            {"atomic",
             sum({Llvm::AtomicRmw, Llvm::CmpXchg}) + sum({BufferUpdateCounter, AtomicBinOp, AtomicCompareExchange})},
            {"barrier", sum({Barrier, BarrierByMemoryType, BarrierByMemoryHandle, BarrierByNodeRecordHandle})},
            {"branches", branches_},
            {"floats", floats},
            {"gs_cut", sum({CutStream, EmitThenCutStream})},
            {"gs_emit", sum({EmitStream, EmitThenCutStream})},
            {"insts", total_},
            {"ints", ints},
            {"sig_ld", sum({LoadInput, LoadOutputControlPoint, LoadPatchConstant})},
            {"sig_st", sum({StoreOutput, StorePatchConstant, StoreVertexOutput, StorePrimitiveOutput})},
            {"tex_bias", sum({SampleBias})},
            {"tex_cmp",
             sum({SampleCmp, SampleCmpLevelZero, TextureGatherCmp, SampleCmpLevel, SampleCmpGrad, SampleCmpBias})},
            {"tex_grad", sum({SampleGrad})},
            {"tex_load", sum({TextureLoad, BufferLoad, RawBufferLoad, RawBufferVectorLoad})},
            {"tex_norm", sum({Sample, SampleLevel, TextureGather, TextureGatherRaw})},
            {"tex_store", sum({TextureStore, TextureStoreSample, BufferStore, RawBufferStore, RawBufferVectorStore}) +
                              sumOfRange(WriteSamplerFeedback, WriteSamplerFeedbackGrad)},
            {"uints", uints}};
  }

private:
  ArrayTally& arraysOf(const dxil::Variable& variable) {
    return variable.addressSpace == dxil::address_space::groupShared ? groupShared_ : static_;
  }
  bool isArray(dxil::TypeId type) const { return module_[type].kind == dxil::TypeKind::Array; }
  void addArray(ArrayTally& tally, dxil::TypeId type) const {
    tally.bytes += isArray(type) ? layout_.allocSize(type) : 0;
  }

  void visit(const dxil::Function& function, const dxil::Instruction& instruction) {
    using enum dxil::Opcode;
    ++total_;
    ++instructions_[static_cast<u32>(instruction.opcode)];
    if (const auto operation = ops::opcodeFrom(module_.dxilOpcode(function, instruction)))
      ++operations_[static_cast<u32>(*operation)];
    else if (instruction.opcode == Br)
      branches_ += instruction.operandCount > 1;
    else if (instruction.opcode == Alloca)
      addArray(local_, instruction.sourceType());
    else if (instruction.opcode == Load || instruction.opcode == Store)
      visitAccess(function, function.operands(instruction)[0]);
  }

  void visitAccess(const dxil::Function& function, dxil::ValueId pointer) {
    const auto isA = [&](dxil::Opcode opcode) {
      return kindOf(pointer) == dxil::ValueKind::Instruction && function.instruction(pointer).opcode == opcode;
    };
    if (isA(dxil::Opcode::GetElementPtr))
      pointer = function.operands(function.instruction(pointer))[0];
    if (isA(dxil::Opcode::Alloca))
      local_.accesses += isArray(function.instruction(pointer).sourceType());
    else if (const dxil::ValueId variable = variableBehind(module_, pointer); variable != dxil::ValueId::None)
      arraysOf(module_.variable(variable)).accesses += isArray(module_.variable(variable).valueType);
  }

  u32 countOf(dxil::Opcode opcode) const { return instructions_[static_cast<u32>(opcode)]; }
  u32 countOf(ops::Opcode opcode) const { return operations_[static_cast<u32>(opcode)]; }
  template <class Opcode> u32 sum(std::initializer_list<Opcode> opcodes) const {
    return std::accumulate(opcodes.begin(), opcodes.end(), 0U,
                           [this](u32 total, Opcode opcode) { return total + countOf(opcode); });
  }
  u32 sumOfRange(ops::Opcode first, ops::Opcode last) const {
    return std::accumulate(operations_.begin() + static_cast<u32>(first),
                           operations_.begin() + static_cast<u32>(last) + 1, 0U);
  }

  const dxil::Module& module_;
  const dxil::DataLayout layout_;
  std::array<u32, static_cast<u32>(dxil::Opcode::InsertValue) + 1> instructions_{};
  std::array<u32, ops::opcodeLimit> operations_{};
  ArrayTally local_, static_, groupShared_;
  u32 total_ = 0, branches_ = 0;
};

} // namespace

std::vector<dxil::Counter> countInstructions(const dxil::Module& module) {
  return InstructionCensus(module).counters();
}

} // namespace dxilc::emit
