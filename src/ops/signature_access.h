#pragma once

#include "ops/ops.h"
#include "ops/semantics.h"

namespace dxilc::ops {

/// The signature of which an operation's first three operands name an element, a row and a column.
constexpr std::optional<SignatureKind> signatureAccessedBy(Opcode opcode) {
  switch (opcode) {
  case Opcode::LoadInput:
  case Opcode::EvalSnapped:
  case Opcode::EvalSampleIndex:
  case Opcode::EvalCentroid:
  case Opcode::AttributeAtVertex: return SignatureKind::Input;
  case Opcode::LoadOutputControlPoint:
  case Opcode::StoreOutput:
  case Opcode::StoreVertexOutput: return SignatureKind::Output;
  case Opcode::LoadPatchConstant:
  case Opcode::StorePatchConstant:
  case Opcode::StorePrimitiveOutput: return SignatureKind::PatchOrPrimitive;
  default: return std::nullopt;
  }
}

} // namespace dxilc::ops
