#include "run/trace/prober.h"

#include "dxil/module/dwarf.h"

#include <utility>

namespace dxilc::trace {
namespace {

using dxil::Opcode;
using dxil::ValueId;

/// The bits of a variable that a debug intrinsic is about.
struct Piece {
  u64 offset = 0;
  u64 size = ~u64{0};
  /// The expression computes something from the operand, which DXC's never do.
  bool isComputed = false;
};

Piece pieceOf(Node expression) {
  using dxil::dwarf::bitPiece, dxil::dwarf::dereference;
  std::span<const u64> codes = expression->numbers;
  Piece piece;
  if (codes.size() >= 3 && codes.last(3)[0] == bitPiece) {
    piece = {codes.last(3)[1], codes.last(3)[2]};
    codes = codes.first(codes.size() - 3);
  }
  piece.isComputed = std::ranges::any_of(codes, [&](u64 code) { return code != dereference; });
  return piece;
}

Node nodeOf(const dxil::Module& module, ValueId operand) {
  const bool isNode = kindOf(operand) == dxil::ValueKind::Metadata;
  return {module, isNode ? dxil::MetadataId{indexOf(operand)} : dxil::MetadataId::Null};
}

/// Metadata may name what is no operand, or a value of another function.
bool isReadable(const dxil::Module& module, const dxil::Function& function, ValueId value) {
  switch (kindOf(value)) {
  case dxil::ValueKind::Instruction: return indexOf(value) < function.instructions.size();
  case dxil::ValueKind::Argument: return indexOf(value) < module[function.valueType].members.size();
  case dxil::ValueKind::Constant: return !module.isUndef(value);
  default: return kindOf(value) == dxil::ValueKind::Variable;
  }
}

const dxil::Function* calleeOf(const dxil::Module& module, const dxil::Instruction& instruction) {
  const bool isDirect = instruction.opcode == Opcode::Call && kindOf(instruction.callee()) == dxil::ValueKind::Function;
  return isDirect ? &module.function(instruction.callee()) : nullptr;
}

} // namespace

Prober::Prober(const dxil::Module& module, std::span<const container::StoredFile> sources, const Options& options,
               Output output)
    : module_(module), thread_(options.thread), model_(module), printer_(model_, sources, options, std::move(output)) {}

void Prober::before(exec::ProgramBuilder& builder, const Site& site) {
  if (frames_.empty()) {
    model_.findGlobals(builder);
    frames_.push_back({&site.function});
  }
  while (frames_.back().function != &site.function)
    frames_.pop_back();

  const dxil::Instruction& instruction = site.function.instructions[site.instruction];
  const dxil::Function* callee = calleeOf(module_, instruction);
  if (callee && (callee->name == "llvm.dbg.value" || callee->name == "llvm.dbg.declare"))
    return probeVariable(builder, site);
  if (instruction.opcode == Opcode::Phi || (callee && callee->name.starts_with("llvm.")))
    return;

  const Place place = model_.placeOf(site.function.debugLocation(site.instruction), frames_.back().caller);
  if (place.scope)
    probePlace(builder, site, place);
  if (instruction.opcode == Opcode::Ret && frames_.size() == 1)
    probePlace(builder, site, {});
  if (instruction.opcode == Opcode::Store || instruction.opcode == Opcode::AtomicRmw ||
      instruction.opcode == Opcode::CmpXchg)
    probeSharedWrite(builder, site);
  if (callee && !callee->isDeclaration())
    frames_.push_back({callee, place});
}

void Prober::addProbe(exec::ProgramBuilder& builder, const Site& site, ValueId operand, Action action) {
  Probe& probe = probes_.emplace_back(Probe{this, {}, std::move(action)});
  exec::Registers registers;
  if (operand != ValueId::None) {
    const std::vector<exec::Field>& fields = builder.fieldsOf(module_.typeOf(site.function, operand));
    registers = site.registersOf(operand);
    registers = registers.first(std::min(registers.size(), fields.size()));
    probe.operands = builder.program.arena->copy(std::span(fields).first(registers.size()));
  }
  builder.add(runProbe, registers, {}, {}, {}, std::bit_cast<uintptr_t>(&probe));
}

void Prober::runProbe(exec::Wave& wave, const exec::Step& step) {
  const Probe& probe = *std::bit_cast<const Probe*>(static_cast<uintptr_t>(step.immediate));
  const std::optional<u32> lane = probe.prober->tracedLaneOf(wave);
  if (!lane)
    return;
  const ThreadView thread(wave, *lane);
  std::vector<Cell> operands(step.in.size());
  for (size_t i = 0; i < operands.size(); ++i)
    operands[i] = thread.read(step.in[i], probe.operands[i].type);
  probe.action(thread, operands);
}

std::optional<u32> Prober::tracedLaneOf(const exec::Wave& wave) const {
  exec::ThreadId inGroup;
  for (size_t axis = 0; axis < inGroup.size(); ++axis) {
    if (thread_[axis] / wave.device.groupSize[axis] != wave.device.group[axis])
      return std::nullopt;
    inGroup[axis] = thread_[axis] % wave.device.groupSize[axis];
  }
  for (const u32 lane : wave.lanes())
    if (wave.thread(lane) == inGroup)
      return lane;
  return std::nullopt;
}

void Prober::probePlace(exec::ProgramBuilder& builder, const Site& site, const Place& place) {
  const std::pair probed(place, builder.program.blocks.size());
  if (std::exchange(lastProbed_, probed) == probed)
    return;
  // Blocks are decoded in the order in which they run, so only a loop leads to a probe that is no later.
  addProbe(builder, site, ValueId::None, [this, place, number = probes_.size() + 1](const ThreadView& thread, auto) {
    printer_.arrive(place, std::exchange(lastPassed_, number) >= number, thread);
  });
}

void Prober::probeSharedWrite(exec::ProgramBuilder& builder, const Site& site) {
  const ValueId pointer = site.function.operands(site.function.instructions[site.instruction])[0];
  const dxil::Type& type = module_[module_.typeOf(site.function, pointer)];
  if (type.addressSpace != dxil::address_space::groupShared)
    return;
  addProbe(builder, site, pointer,
           [this, size = builder.layout.allocSize(type.element)](const ThreadView&, std::span<const Cell> operands) {
             for (const Cell& address : operands)
               printer_.noteSharedWrite(address.bits, size);
           });
}

/// Both intrinsics take the value or its address first, and the variable and an expression last.
void Prober::probeVariable(exec::ProgramBuilder& builder, const Site& site) {
  const std::span<const ValueId> operands = site.function.operands(site.function.instructions[site.instruction]);
  if (operands.size() < 3)
    return;
  Variable* variable = model_.variableOf(nodeOf(module_, operands.last(2)[0]),
                                         site.function.debugLocation(site.instruction), frames_.back().caller);
  if (!variable)
    return;
  const Piece piece = pieceOf(nodeOf(module_, operands.back()));
  const ValueId value = nodeOf(module_, operands.front())->value;
  if (piece.isComputed || !isReadable(module_, site.function, value) || site.registersOf(value).empty())
    return addProbe(builder, site, ValueId::None,
                    [=](const ThreadView&, auto) { variable->erase(piece.offset, piece.size); });

  const dxil::Type& type = module_[module_.typeOf(site.function, value)];
  if (type.kind != dxil::TypeKind::Pointer)
    return addProbe(builder, site, value,
                    [=](const ThreadView&, auto cells) { variable->assign(piece.offset, cells); });
  Storage* storage = &model_.addStorage(*variable, builder.fieldsOf(type.element), scatteringOf(site, piece.offset));
  addProbe(builder, site, value,
           [=](const ThreadView&, auto address) { variable->declare(*storage, address[0].bits); });
}

/// DXC splits an array of structs or vectors into an array for each scalar. The attachment gives the first bit of such
/// a one in the variable, and then a stride and a count for each dimension.
Scattering Prober::scatteringOf(const Site& site, u64 start) const {
  std::vector<u64> numbers;
  for (const dxil::Attachment& attachment : site.function.attachmentsOf(site.instruction))
    if (module_.nameOf(attachment.kind) == "dx.dbg.varlayout")
      for (const dxil::MetadataId number : module_[attachment.node].operands)
        numbers.push_back(module_.integerValue(module_[number].value).value_or(0));
  Scattering scattering{numbers.empty() ? start : numbers.front()};
  for (size_t i = 1; i + 1 < numbers.size(); i += 2)
    scattering.dimensions.push_back({numbers[i], numbers[i + 1]});
  // DXC writes the outermost dimension first, and PIX reads the innermost first.
  std::ranges::stable_sort(scattering.dimensions, std::greater(), &Scattering::Dimension::stride);
  return scattering;
}

} // namespace dxilc::trace
