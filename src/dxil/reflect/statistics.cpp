#include "dxil/reflect/statistics.h"

#include "dxil/module/data_layout.h"
#include "dxil/reflect/live_values.h"
#include "ops/ops.h"

namespace dxilc::reflect {
namespace {

bool accessesMemory(const dxil::Module& module, const dxil::Function& function, const dxil::Instruction& instruction) {
  using enum ops::Opcode;
  if (instruction.opcode != dxil::Opcode::Call)
    return instruction.opcode == dxil::Opcode::Load || instruction.opcode == dxil::Opcode::Store ||
           instruction.opcode == dxil::Opcode::AtomicRmw || instruction.opcode == dxil::Opcode::CmpXchg;
  const std::optional<ops::Opcode> opcode = ops::opcodeFrom(module.dxilOpcode(function, instruction));
  if (!opcode)
    return false;
  switch (*opcode) {
  case CBufferLoad:
  case CBufferLoadLegacy:
  case TextureStore:
  case TextureStoreSample:
  case BufferStore:
  case RawBufferStore:
  case RawBufferVectorStore:
  case BufferUpdateCounter:
  case LinAlgMatrixLoadFromDescriptor:
  case LinAlgMatrixLoadFromMemory:
  case LinAlgMatrixStoreToDescriptor:
  case LinAlgMatrixStoreToMemory:
  case LinAlgMatrixAccumulateToDescriptor:
  case LinAlgMatrixAccumulateToMemory:
  case LinAlgVectorAccumulateToDescriptor:
  case AtomicBinOp:
  case AtomicCompareExchange: return true;
  default: return (ops::info(*opcode).effects & ops::ReadsResource) != 0;
  }
}

} // namespace

Statistics measure(const dxil::Module& module) {
  const dxil::DataLayout layout(module);
  Statistics statistics;
  for (const dxil::Variable& variable : module.variables)
    if (variable.addressSpace == 0 && !variable.isConstant && variable.linkage == dxil::Linkage::Internal)
      statistics.localBytes += layout.allocSize(variable.valueType);
  for (const dxil::Function& function : module.functions) {
    if (function.isDeclaration())
      continue;
    statistics.instructions += function.instructions.size();
    statistics.peakLiveValues = std::max(statistics.peakLiveValues, countPeakLiveValues(module, function));
    for (const dxil::Instruction& instruction : function.instructions) {
      statistics.memoryOperations += accessesMemory(module, function, instruction);
      if (instruction.opcode == dxil::Opcode::Alloca)
        statistics.localBytes += layout.allocSize(instruction.sourceType());
    }
  }
  return statistics;
}

} // namespace dxilc::reflect
