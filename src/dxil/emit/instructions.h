#pragma once

#include "dxil/emit/handles.h"
#include "dxil/emit/memory.h"

namespace dxilc::emit {

/// Writes every instruction but control flow.
class InstructionWriter {
public:
  InstructionWriter(CodeWriter& code, const ir::Function& function, std::span<const HandleSource> handles,
                    bool strictFloats)
      : code_(code), parameters_(function.parameters), memory_(code), handles_(code, handles),
        strictFloats_(strictFloats) {}

  /// What the entry block starts with: allocas, then the handles that never change.
  void writePrologue();
  void writeRun(u32 begin, u32 end);
  /// For a function whose IR returns no value.
  dxil::ValueId writeReturn();
  const MemoryWriter& memory() const { return memory_; }

private:
  dxil::ValueId write(const ir::Inst& inst);
  dxil::ValueId writeOperation(const ir::Inst& inst);
  dxil::ValueId writeOpenOperation(const ir::Inst& inst);
  dxil::ValueId writeCall(const ir::Inst& inst);
  dxil::ValueId writeVector(const ir::Inst& inst);
  dxil::ValueId argumentOf(ir::Value value) {
    return value.isObject() ? memory_.pointerTo(static_cast<ir::ObjectId>(value.index())) : code_.valueOf(value);
  }
  bool isPrecise(const ir::Inst& inst) const { return inst.precise || strictFloats_; }
  u8 mathFlagsOf(const ir::Inst& inst) const { return isPrecise(inst) ? 0 : dxil::flag::fast; }

  CodeWriter& code_;
  std::span<const ir::Parameter> parameters_;
  MemoryWriter memory_;
  HandleWriter handles_;
  const bool strictFloats_;
};

} // namespace dxilc::emit
