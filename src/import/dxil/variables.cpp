#include "import/dxil/variables.h"

#include "dxil/module/dwarf.h"
#include "dxil/module/globals.h"
#include "import/dxil/context.h"

namespace dxilc::dxil_import {
namespace {

using dxil::MetadataId;

MetadataId nodeOf(ValueId operand) {
  return kindOf(operand) == ValueKind::Metadata ? MetadataId{indexOf(operand)} : MetadataId::Null;
}

void noteValues(Frame& frame, ValueId value, ir::InstanceId instance, const ir::DebugType& type, u32 firstSlot) {
  ir::Builder& builder = frame.context.builder;
  const Values parts = frame.knownNumbersOf(value);
  for (u32 i = 0; i < std::min<size_t>(parts.size(), ir::mostSlotsNoted) && firstSlot + i < type.slots; ++i) {
    const bool isKnown = parts[i] && !builder.constants().isUndef(parts[i]) && builder.isAvailable(parts[i]);
    if (partAt(type, firstSlot + i).type->isScalar())
      builder.noteValue(ir::DebugNote::Assigned, instance, firstSlot + i, isKnown ? parts[i] : Value());
  }
}

} // namespace

ir::VariableId Variables::variableOf(MetadataId node) {
  // It is how DXC describes a static that has become a local.
  constexpr std::string_view globalPrefix = "global.";
  if (const auto known = variables_.find(node); known != variables_.end())
    return known->second;
  const bool isVariable = source_[node].debugKind == dxil::DebugKind::LocalVariable;
  ir::Variable variable{.name = source_[lines_.fieldOf(node, "name")].text,
                        .loc = lines_.placeOf(node),
                        .type = isVariable ? types_.of(lines_.fieldOf(node, "type")) : nullptr};
  if (!variable.type)
    return variables_[node] = ir::VariableId::None;
  if (variable.name.starts_with(globalPrefix)) {
    variable.name.remove_prefix(globalPrefix.size());
    variable.isStatic = true;
    variable.global = debug_.add(variable);
  } else {
    variable.argument = static_cast<u32>(debugField(source_[node], "arg"));
  }
  variable.scope = lines_.scopeOf(lines_.fieldOf(node, "scope"));
  return variables_[node] = debug_.add(variable);
}

std::optional<Variables::Piece> Variables::pieceOf(MetadataId variable, MetadataId expression,
                                                   ir::LocationId inlinedAt) {
  const ir::VariableId id = variableOf(variable);
  const std::span<const u64> codes = source_[expression].numbers;
  if (id == ir::VariableId::None || !lines_.isInFunction(debug_[id].scope, inlinedAt) ||
      !(codes.empty() || (codes.size() == 3 && codes[0] == dxil::dwarf::bitPiece)))
    return std::nullopt;
  const u64 offset = codes.empty() ? 0 : codes[1];
  const std::optional<u32> slot = slotAt(*debug_[id].type, offset);
  if (!slot)
    return std::nullopt;
  const auto [instance, isNew] = instances_.try_emplace({id, inlinedAt});
  if (isNew)
    instance->second = debug_.add(ir::Instance{id, inlinedAt});
  return Piece{instance->second, debug_[id].type, offset, *slot};
}

MetadataId Variables::layoutOf(const dxil::Function& function, u32 instruction) const {
  for (const dxil::Attachment& attachment : function.attachmentsOf(instruction))
    if (source_.nameOf(attachment.kind) == "dx.dbg.varlayout")
      return attachment.node;
  return MetadataId::Null;
}

/// A layout is the offset, and then the stride and the length of each array around a run of neighbours.
std::optional<ir::HomeId> Variables::addHome(Frame& frame, ValueId pointer, const Piece& piece, MetadataId layout) {
  const std::optional<Memory::Elements> elements = frame.knownElementsOf(pointer);
  if (!elements)
    return std::nullopt;
  const std::span<const MetadataId> numbers = source_[layout].operands;
  const auto numberAt = [&](size_t at) { return source_.integerValue(source_[numbers[at]].value).value_or(0); };
  SmallVector<ir::Home::Dimension> dimensions{{elements->count, 1}};
  u64 lastSlot = piece.firstSlot;
  for (size_t at = 1; at + 1 < numbers.size(); at += 2) {
    const u32 next = slotAt(*piece.type, piece.offset + numberAt(at)).value_or(0);
    const u64 count = numberAt(at + 1);
    if (count == 0 || dimensions[0].count % count != 0 || (count > 1 && next <= piece.firstSlot))
      return std::nullopt;
    dimensions[0].count /= static_cast<u32>(count);
    dimensions.push_back({static_cast<u32>(count), count > 1 ? next - piece.firstSlot : 0});
    lastSlot += (count - 1) * dimensions.back().stride;
  }
  if (lastSlot + dimensions[0].count > piece.type->slots)
    return std::nullopt;
  return debug_.add(ir::Home{piece.instance, elements->object, elements->first, piece.firstSlot,
                             frame.context.builder.module().arena.copy(dimensions)});
}

std::optional<ir::HomeId> Variables::describe(Frame& frame, u32 instruction, ir::LocationId call) {
  const dxil::Function& function = frame.routine.function;
  const dxil::Instruction& intrinsic = function.instructions[instruction];
  const std::span<const ValueId> operands = function.operands(intrinsic);
  if (intrinsic.opcode == dxil::Opcode::Load && isDebuggerStop(source_, operands[0]))
    frame.context.builder.note({0, ir::DebugNote::Step, static_cast<u32>(frame.context.builder.location())});
  const std::string_view name = intrinsic.opcode == dxil::Opcode::Call ? source_.function(intrinsic.callee()).name : "";
  if ((name != "llvm.dbg.value" && name != "llvm.dbg.declare") || operands.size() < 3)
    return std::nullopt;
  const std::optional<Piece> piece = pieceOf(nodeOf(operands[operands.size() - 2]), nodeOf(operands.back()),
                                             lines_.callOf(function.debugLocation(instruction).inlinedAt, call));
  if (!piece)
    return std::nullopt;
  const ValueId subject = source_[nodeOf(operands[0])].value;
  if (name == "llvm.dbg.value") {
    noteValues(frame, subject, piece->instance, *piece->type, piece->firstSlot);
    return std::nullopt;
  }
  const std::optional<ir::HomeId> home = addHome(frame, subject, *piece, layoutOf(function, instruction));
  if (home)
    frame.context.builder.noteHome(ir::DebugNote::EnterHome, *home);
  return home;
}

} // namespace dxilc::dxil_import
