#pragma once

// In lib_6_x a function may be given a handle in memory, whose resource only a later link can tell. The IR loads it as
// an i32, a token, which is the index of a Handle whose range `isPassed`.

#include "base/diagnostics.h"
#include "dxil/emit/code_writer.h"

namespace dxilc::emit {

/// A token that goes straight to its Handles stands for the loaded handle. Any other is a position in a local array,
/// where the load leaves the handle.
class PassedHandles {
public:
  /// Declares that array, if the function needs one.
  void prepare(CodeWriter& code);
  /// Takes what a Load gave, and gives the value that stands for the instruction.
  dxil::ValueId receive(CodeWriter& code, const ir::Inst& load, dxil::ValueId loaded);
  /// What a token stands for.
  dxil::ValueId handleOf(CodeWriter& code, dxil::ValueId token) const;

private:
  HashMap<u32, u32> positions_;
  dxil::ValueId array_ = dxil::ValueId::None;
};

/// Reports each token whose place in that array could be written again while it is still needed.
void checkPassedHandles(const ir::Module& module, Diagnostics& diagnostics);

/// Memory holds a handle as its variable or heap gives it. Any other value is its own form.
dxil::ValueId storedFormOf(CodeWriter& code, dxil::ValueId value);

} // namespace dxilc::emit
