#include "ops/matrix.h"
#include "run/exec/error.h"
#include "run/exec/function_decoder.h"
#include "run/exec/handlers.h"
#include "run/exec/packing.h"
#include "run/exec/races.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

using Op = ops::Opcode;

bool is64Bit(ops::ComponentType type) {
  using enum ops::ComponentType;
  return type == I64 || type == U64 || type == F64 || type == SNormF64 || type == UNormF64;
}

/// The metadata gives it only through the type of the resource, whose first field is an element.
u32 componentCountOf(const dxil::Module& module, const dxil::Resource& resource) {
  if (resource.symbol == dxil::ValueId::None)
    return 4;
  const dxil::TypeId type = module.memberType(module.withoutArrays(module[module.typeOf(resource.symbol)].element), 0);
  const u32 count = module[type].kind == dxil::TypeKind::Vector ? module[type].count : module[type].isScalar() ? 1 : 4;
  return module[module.scalarType(type)].bits == 64 && !is64Bit(resource.componentType) ? count * 2 : count;
}

Declaration declarationOfRange(const Shader& shader, u64 resourceClass, u64 id) {
  const std::vector<dxil::Resource>& ranges = shader.metadata.resources[resourceClass % 4];
  const auto range = std::ranges::find(ranges, id, &dxil::Resource::id);
  if (range == ranges.end())
    refuse("a handle is made from a range that the metadata does not declare");

  ops::ResourceProperties properties{.kind = range->kind,
                                     .isUav = range->resourceClass == ops::ResourceClass::Uav,
                                     .rasterizerOrdered = range->rasterizerOrdered,
                                     .globallyCoherent = range->globallyCoherent};
  if (range->resourceClass == ops::ResourceClass::CBuffer)
    properties = {.kind = ops::ResourceKind::CBuffer, .detail = range->cbufferSize};
  else if (range->resourceClass == ops::ResourceClass::Sampler)
    properties = {.kind = ops::ResourceKind::Sampler};
  else if (ops::isTyped(range->kind))
    properties.detail =
        ops::ResourceProperties::typedDetail(range->componentType, componentCountOf(shader.module, *range));
  else
    properties.detail = range->stride;
  return {static_cast<Table>(resourceClass % 4), range->space, properties};
}

Declaration declarationOfRecords(Table table, u32 stride) {
  return {table, 0, {.kind = ops::ResourceKind::StructuredBuffer, .detail = stride}};
}

Declaration declarationOfElement(const Shader& shader, Table table, u64 id) {
  const ops::Signatures& signatures = shader.entry().signatures;
  const std::vector<ops::SignatureElement>& elements = table == Table::Input ? signatures.input : signatures.output;
  if (id >= elements.size() || elements[id].rows > 32)
    refuse("the signature has no valid element {}", id);
  return declarationOfRecords(table, rowSize);
}

/// How many scalars of such an operand a handler reads.
size_t leastScalarsOf(ops::Type type) {
  return type == ops::Type::ResBind ? 4 : type == ops::Type::ResourceProperties ? 2 : 1;
}

bool readsInput(Op opcode) {
  return opcode == Op::LoadInput || opcode == Op::AttributeAtVertex ||
         (opcode >= Op::EvalSnapped && opcode <= Op::EvalCentroid);
}

std::optional<Event> eventOf(Op opcode) {
  const ops::OpInfo& info = ops::info(opcode);
  if (opcode == Op::AtomicBinOp || opcode == Op::AtomicCompareExchange || opcode == Op::BufferUpdateCounter)
    return Event::Atomic;
  if (info.parameters.empty() || info.parameters[0].type != ops::Type::Handle)
    return std::nullopt;
  if (info.result == ops::Type::Void)
    return Event::ResourceStore;
  const bool loads = info.result == ops::Type::ResRet || info.result == ops::Type::CBufRet || opcode == Op::CBufferLoad;
  return loads ? std::optional(Event::ResourceLoad) : std::nullopt;
}

void noteCooperation(Program& program, Op opcode) {
  const ops::OpInfo& info = ops::info(opcode);
  if (info.hasAny(ops::Derivative) || info.name.starts_with("Quad")) {
    program.usesQuads = true;
    program.cooperation = std::max(program.cooperation, Cooperation::Quad);
  } else if (info.name.starts_with("Wave") || info.name.starts_with("GetGroupWave") || isLinearAlgebra(opcode)) {
    program.cooperation = Cooperation::Wave;
  }
}

/// The bits of BarrierMode that fence the same as a MemoryType and a BarrierSemantic.
u32 barrierModeOf(u64 memory, u64 semantics) {
  using Mode = ops::BarrierMode;
  const bool isForDevice = (semantics & ops::BarrierSemantic::DeviceScope) != 0;
  if (!isForDevice && (semantics & ops::BarrierSemantic::GroupScope) == 0)
    return 0;
  const u32 uavFence = isForDevice ? Mode::UavFenceGlobal : Mode::UavFenceThreadGroup;
  return ((memory & ops::MemoryType::Uav) != 0 ? uavFence : 0) |
         ((memory & ops::MemoryType::GroupShared) != 0 ? Mode::GroupSharedFence : 0);
}

/// These give one of their operands, or a number that is exact.
bool isExact(Op opcode) {
  return opcode == Op::FAbs || opcode == Op::Saturate || opcode == Op::FMin || opcode == Op::FMax ||
         (opcode >= Op::Round_ne && opcode <= Op::Round_z) || opcode == Op::MakeDouble || opcode == Op::LegacyF16ToF32;
}

} // namespace

u64 FunctionDecoder::constantArgument(dxil::ValueId value) const {
  const std::optional<u64> known = module_.integerValue(value);
  if (!known)
    refuse("an operand that must be a constant is not one");
  return *known;
}

/// Makes one step of all the scalars of the operands and the result.
Registers FunctionDecoder::whole(Handler run, dxil::TypeId type, std::span<const Registers> operands,
                                 Scalar operandType, u64 immediate) {
  std::vector<Register> in;
  for (const Registers operand : operands)
    in.insert(in.end(), operand.begin(), operand.end());
  const Registers results = builder_.newRegisters(type);
  builder_.add(run, in, results, builder_.firstScalarOf(type), operandType, immediate);
  return results;
}

Scalar FunctionDecoder::overloadedType(const ops::OpInfo& info, Operands arguments) {
  const auto overloaded = std::ranges::find(info.parameters, ops::Type::Overload, &ops::Parameter::type);
  if (overloaded != info.parameters.end())
    return scalarTypeOf(arguments[overloaded - info.parameters.begin()]);
  return arguments.empty() ? Scalar::I32 : scalarTypeOf(arguments[0]);
}

/// Memory is always coherent here, so what a barrier fences matters only to the search for races.
void FunctionDecoder::decodeBarrier(Op opcode, Operands arguments) {
  const u64 flags = constantArgument(arguments.back());
  const u64 memory = opcode == Op::BarrierByMemoryType ? constantArgument(arguments[0]) : ops::MemoryType::Uav;
  builder_.add(fenceMemory, {}, {}, {}, {}, opcode == Op::Barrier ? flags : barrierModeOf(memory, flags));
  static_assert(ops::BarrierMode::SyncThreadGroup == ops::BarrierSemantic::GroupSync);
  if ((flags & ops::BarrierMode::SyncThreadGroup) != 0)
    endBlockAtBarrier();
}

Registers FunctionDecoder::decodeOperation(Op opcode, const Instruction& instruction, Operands arguments) {
  const ops::OpInfo& info = ops::info(opcode);
  if (arguments.size() != info.parameters.size() ||
      builder_.fieldsOf(instruction.type).empty() != (info.result == ops::Type::Void))
    refuse("a call of {} has the wrong type", info.name);

  if (opcode == Op::Barrier || opcode == Op::BarrierByMemoryType || opcode == Op::BarrierByMemoryHandle) {
    decodeBarrier(opcode, arguments);
    return {};
  }

  // No debugger is attached.
  if (opcode == Op::DebugBreak || opcode == Op::ExperimentalNop)
    return {};

  noteCooperation(builder_.program, opcode);
  if (isLinearAlgebra(opcode))
    return decodeMatrixOperation(opcode, instruction, arguments);
  for (const auto find : {handleHandler, accessHandler, signatureHandler})
    if (const Handler run = find(opcode))
      return decodeResourceOperation(opcode, run, instruction, arguments);
  if (const Handler run = sampleHandler(opcode))
    return withRounding(decodeResourceOperation(opcode, run, instruction, arguments), instruction.type);

  const Handler arithmetic = arithmeticHandler(opcode);
  const Handler run = arithmetic ? arithmetic : laneHandler(opcode);
  if (!run)
    cannotRun("the DXIL operation {} is not supported", info.name);
  std::vector<Registers> in;
  for (const dxil::ValueId argument : arguments)
    in.push_back(valueOf(argument));
  const Scalar operandType = overloadedType(info, arguments);
  const Registers results = module_[instruction.type].kind == dxil::TypeKind::Vector
                                ? componentwise(run, instruction.type, in, operandType)
                                : whole(run, instruction.type, in, operandType);
  return arithmetic && !isExact(opcode) ? withRounding(results, instruction.type) : results;
}

Registers FunctionDecoder::decodeResourceOperation(Op opcode, Handler run, const Instruction& instruction,
                                                   Operands arguments) {
  const ops::OpInfo& info = ops::info(opcode);
  std::vector<Registers> in;
  std::vector<Register> stored;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ops::Type type = info.parameters[i].type;
    const bool mayBeUnused =
        ops::isScalar(type) ? opcode != Op::Discard : opcode == Op::CalculateLOD && !ops::isHandle(type);
    const bool isUnusedCoordinate = mayBeUnused && module_.isUndef(arguments[i]);
    in.push_back(isUnusedCoordinate ? builder_.save(std::array{builder_.constant(0)}) : valueOf(arguments[i]));
    if (in.back().size() < leastScalarsOf(type))
      refuse("a call of {} has the wrong type", info.name);
    if (type == ops::Type::Overload)
      stored.insert(stored.end(), in.back().begin(), in.back().end());
  }
  if (const std::optional<Event> event = eventOf(opcode))
    ++builder_.block().events[*event];

  const Shader& shader = *builder_.program.shader;
  std::vector<Declaration>& declarations = builder_.program.declarations;
  const size_t next = declarations.size();
  if (opcode == Op::CreateHandle)
    declarations.push_back(declarationOfRange(shader, constantArgument(arguments[0]), constantArgument(arguments[1])));
  else if (readsInput(opcode) || opcode == Op::StoreOutput)
    declarations.push_back(declarationOfElement(shader, readsInput(opcode) ? Table::Input : Table::Output,
                                                constantArgument(arguments[0])));
  else if (opcode == Op::Discard)
    declarations.push_back(declarationOfRecords(Table::Discards, 4));

  const bool isDeclared = declarations.size() != next;
  const Registers results = whole(run, instruction.type, in, overloadedType(info, arguments), isDeclared ? next : 0);
  if (!isDeclared)
    builder_.noteFloatsLater(stored.empty() ? results : Registers(stored));
  return results;
}

} // namespace dxilc::exec
