#pragma once

#include "dxil/module/module.h"

namespace dxilc::dxil {

/// The variable that a value is, or that a constant points into. Else None.
inline ValueId variableBehind(const Module& module, ValueId value) {
  while (kindOf(value) == ValueKind::Constant && module.constant(value).kind == ConstantKind::Expression)
    value = module.constant(value).operands.front();
  return kindOf(value) == ValueKind::Variable ? value : ValueId::None;
}

/// Whether a load from the pointer only lets a debugger stop on a line that has no code.
inline bool isDebuggerStop(const Module& module, ValueId pointer) {
  const ValueId variable = variableBehind(module, pointer);
  return variable != ValueId::None && module.variable(variable).name.starts_with("dx.nothing");
}

} // namespace dxilc::dxil
