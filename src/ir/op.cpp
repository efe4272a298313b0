#include "ir/op.h"

namespace dxilc::ir {

std::string_view nameOf(Op op) {
  static constexpr char coreNames[][16] = {
#define CORE_OP(name, effects) #name,
#include "ir/core_ops.def"
#undef CORE_OP
  };
  return isDxil(op) ? ops::info(opcodeOf(op)).name : coreNames[static_cast<u32>(op) - static_cast<u32>(Op::Add)];
}

Type typeFrom(ops::Type type, Type overload) {
  switch (type) {
  case ops::Type::Void: return Scalar::Void;
  case ops::Type::I1: return Scalar::Bool;
  case ops::Type::I8: return Scalar::I8;
  case ops::Type::I16: return Scalar::I16;
  case ops::Type::I32: return Scalar::I32;
  case ops::Type::I64: return Scalar::I64;
  case ops::Type::F16: return Scalar::F16;
  case ops::Type::F32: return Scalar::F32;
  case ops::Type::F64: return Scalar::F64;
  case ops::Type::Overload: return overload;
  case ops::Type::I1PerLane: return {Scalar::Bool, overload.lanes()};
  case ops::Type::I32PerLane: return {Scalar::I32, overload.lanes()};
  case ops::Type::Element: return overload.scalar();
  case ops::Type::NineLanes: return {overload.scalar(), 9};
  case ops::Type::I32x2: return {Scalar::I32, 2};
  case ops::Type::Handle: return Scalar::Handle;
  case ops::Type::NodeHandle: return Scalar::NodeHandle;
  case ops::Type::NodeRecordHandle: return Scalar::NodeRecordHandle;
  case ops::Type::HitObject: return Scalar::HitObject;
  default: return Scalar::Tuple;
  }
}

} // namespace dxilc::ir
