#pragma once

#include "import/dxil/debug_types.h"
#include "ir/builder.h"

namespace dxilc::dxil_import {

class Frame;

/// Turns the calls of llvm.dbg.value and llvm.dbg.declare into notes. It leaves out what it does not understand.
class Variables {
public:
  Variables(const dxil::Module& source, Lines& lines, ir::Module& module)
      : source_(source), lines_(lines), debug_(*module.debug), types_(source, lines, module.arena) {}

  /// Takes any instruction. Gives the home that the variable has until its function returns, if any.
  std::optional<ir::HomeId> describe(Frame& frame, u32 instruction, ir::LocationId call);

private:
  /// What a call says that a value or a pointer holds.
  struct Piece {
    ir::InstanceId instance;
    const ir::DebugType* type;
    /// In bits.
    u64 offset;
    u32 firstSlot;
  };

  ir::VariableId variableOf(dxil::MetadataId node);
  std::optional<Piece> pieceOf(dxil::MetadataId variable, dxil::MetadataId expression, ir::LocationId inlinedAt);
  std::optional<ir::HomeId> addHome(Frame& frame, dxil::ValueId pointer, const Piece& piece, dxil::MetadataId layout);
  dxil::MetadataId layoutOf(const dxil::Function& function, u32 instruction) const;

  const dxil::Module& source_;
  Lines& lines_;
  ir::DebugInfo& debug_;
  DebugTypes types_;
  HashMap<dxil::MetadataId, ir::VariableId> variables_;
  HashMap<std::pair<ir::VariableId, ir::LocationId>, ir::InstanceId> instances_;
};

} // namespace dxilc::dxil_import
