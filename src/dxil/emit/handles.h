#pragma once

#include "dxil/emit/passed_handles.h"
#include "dxil/emit/resources.h"

namespace dxilc::emit {

/// Turns the Handles of one function into the operations of its shader model.
class HandleWriter {
public:
  HandleWriter(CodeWriter& code, std::span<const HandleSource> sources) : code_(code), sources_(sources) {}

  PassedHandles passed;

  /// Whether the handle belongs in the entry block, where it is made once.
  bool isFixed(const ir::Inst& handle) const;
  dxil::ValueId write(const ir::Inst& handle);

private:
  u32 rangeOf(const ir::Inst& handle) const {
    return static_cast<u32>(code_.source.constants[code_.body.operand(handle, 0)].bits);
  }
  dxil::ValueId create(const ir::Inst& handle);
  dxil::ValueId createUnannotated(const ir::Inst& handle, dxil::ValueId index, bool nonUniform);
  dxil::ValueId createForLibrary(const ir::Inst& handle, dxil::ValueId index, bool nonUniform);

  CodeWriter& code_;
  std::span<const HandleSource> sources_;
  /// By range and index.
  HashMap<u64, dxil::ValueId> fixed_;
};

} // namespace dxilc::emit
