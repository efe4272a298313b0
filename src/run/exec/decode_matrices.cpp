#include "run/exec/error.h"
#include "run/exec/function_decoder.h"
#include "run/exec/matrices.h"

namespace dxilc::exec {
namespace {

ops::MatrixType runnableMatrix(const dxil::Type& type) {
  constexpr u64 mostElements = 1U << 20;
  const std::optional<ops::MatrixType> matrix = ops::matrixTypeNamed(type.name);
  if (!matrix || !isMatrixComponent(matrix->component))
    refuse("an operation of linear algebra is given something other than a matrix that DXIL allows");
  if (u64{matrix->rows} * matrix->columns > mostElements)
    cannotRun("a matrix has more than {} elements", mostElements);
  return *matrix;
}

MatrixCall::Operand describeMatrixOperand(ProgramBuilder& builder, ops::Type declared, dxil::TypeId type) {
  MatrixCall::Operand operand{.count = static_cast<u32>(builder.fieldsOf(type).size()),
                              .scalar = builder.firstScalarOf(type)};
  if (declared == ops::Type::Matrix)
    operand.matrix = runnableMatrix(builder.module[type]);
  if (operand.count < (declared == ops::Type::I32x2 ? 2U : declared != ops::Type::Void))
    refuse("a call of linear algebra has the wrong type");
  return operand;
}

bool isMemoryOperand(const ops::Parameter& parameter) {
  return parameter.type == ops::Type::Handle || parameter.type == ops::Type::Shared;
}

void countMatrixAccess(EventCounts& events, const ops::OpInfo& info) {
  const auto memory = std::ranges::find_if(info.parameters, isMemoryOperand);
  if (memory == info.parameters.end())
    return;
  const bool loads = info.result != ops::Type::Void;
  if (info.name.find("Accumulate") != std::string_view::npos)
    ++events[Event::Atomic];
  else if (memory->type == ops::Type::Handle)
    ++events[loads ? Event::ResourceLoad : Event::ResourceStore];
  else
    ++events[loads ? Event::GroupSharedLoad : Event::GroupSharedStore];
}

} // namespace

Registers FunctionDecoder::decodeMatrixOperation(ops::Opcode opcode, const Instruction& instruction,
                                                 Operands arguments) {
  using enum ops::Opcode;
  const ops::OpInfo& info = ops::info(opcode);
  MatrixCall& call = *builder_.program.arena->make<MatrixCall>(
      MatrixCall{opcode, describeMatrixOperand(builder_, info.result, instruction.type)});
  std::vector<Register> in;
  if (const auto memory = std::ranges::find_if(info.parameters, isMemoryOperand); memory != info.parameters.end())
    in.push_back(scalarValueOf(arguments[memory - info.parameters.begin()]));
  for (size_t position = 0; position < arguments.size(); ++position) {
    MatrixCall::Operand& operand = call.operands[position];
    operand = describeMatrixOperand(builder_, info.parameters[position].type, typeOf(arguments[position]));
    operand.first = static_cast<u32>(in.size());
    std::ranges::copy(extract(valueOf(arguments[position]), 0, operand.count), std::back_inserter(in));
  }
  if (opcode == LinAlgMatrixMultiply || opcode == LinAlgMatrixMultiplyAccumulate)
    call.gathered = 2;
  else if (opcode == LinAlgCopyConvertMatrix)
    call.gathered = constantArgument(arguments[1]) != 0;
  countMatrixAccess(builder_.block().events, info);

  // The waves of a group run one after another. All must offer before any reads, and read before any offers again.
  const bool spansWaves = call.gathered != 0 && call.result.matrix.scope == ops::MatrixScope::ThreadGroup;
  const size_t immediate = builder_.program.matrixCalls.size();
  builder_.program.matrixCalls.push_back(&call);
  if (call.gathered != 0)
    builder_.add(offerFragments, in, {}, Scalar::I32, Scalar::I32, immediate);
  if (spansWaves)
    endBlockAtBarrier();
  const Registers results =
      whole(runMatrixOperation, instruction.type, std::array{Registers(in)}, Scalar::I32, immediate);
  if (spansWaves)
    endBlockAtBarrier();
  return results;
}

} // namespace dxilc::exec
