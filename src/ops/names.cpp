#include "ops/matrix.h"
#include "ops/ops.h"

#include <algorithm>
#include <initializer_list>

namespace dxilc::ops {
namespace {

void appendSuffix(std::string& name, const Overload& overload) {
  if (overload.kind == Overload::None)
    return;
  name += '.';
  if (overload.kind == Overload::Vector)
    name.append("v").append(std::to_string(overload.lanes));
  if (overload.scalar != Type::Void)
    name += scalarName(overload.scalar);
  else if (overload.structName.starts_with(matrixTypePrefix))
    name.append("m").append(overload.structName.substr(matrixTypePrefix.size()));
  else
    name += overload.structName;
}

StructShape shapeOf(std::string_view name, std::initializer_list<Type> fields) {
  StructShape shape{name, static_cast<u8>(fields.size())};
  std::copy(fields.begin(), fields.end(), shape.fieldTypes.begin());
  return shape;
}

// Both are indexed by Type.
constexpr std::string_view resRetNames[] = {"",
                                            "dx.types.ResRet.i1",
                                            "dx.types.ResRet.i8",
                                            "dx.types.ResRet.i16",
                                            "dx.types.ResRet.i32",
                                            "dx.types.ResRet.i64",
                                            "dx.types.ResRet.f16",
                                            "dx.types.ResRet.f32",
                                            "dx.types.ResRet.f64"};
constexpr std::string_view cbufRetNames[] = {"",
                                             "dx.types.CBufRet.i1",
                                             "dx.types.CBufRet.i8",
                                             "dx.types.CBufRet.i16",
                                             "dx.types.CBufRet.i32",
                                             "dx.types.CBufRet.i64",
                                             "dx.types.CBufRet.f16",
                                             "dx.types.CBufRet.f32",
                                             "dx.types.CBufRet.f64"};

/// One 16-byte row of a constant buffer.
StructShape cbufferRow(Type t, bool native16Bit) {
  if (native16Bit && (t == Type::F16 || t == Type::I16))
    return shapeOf(t == Type::F16 ? "dx.types.CBufRet.f16.8" : "dx.types.CBufRet.i16.8", {t, t, t, t, t, t, t, t});
  std::string_view name = cbufRetNames[static_cast<u32>(t)];
  return t == Type::F64 || t == Type::I64 ? shapeOf(name, {t, t}) : shapeOf(name, {t, t, t, t});
}

} // namespace

std::string declarationName(Opcode opcode, const Overload& overload) {
  std::string name;
  name.reserve(64);
  name.append(declarationPrefix).append(info(opcode).className);
  appendSuffix(name, overload);
  return name;
}

std::string openDeclarationName(Opcode opcode, std::span<const Overload> openTypes) {
  std::string name = declarationName(opcode, {});
  for (const Overload& type : openTypes)
    appendSuffix(name, type);
  return name;
}

std::string vectorResRetName(const Overload& overload) {
  std::string name = "dx.types.ResRet";
  appendSuffix(name, overload);
  return name;
}

StructShape structShape(Type type, Type overload, bool native16Bit) {
  using enum Type;
  Type t = overload;
  switch (type) {
  case Handle: return {"dx.types.Handle"};
  case NodeHandle: return {"dx.types.NodeHandle"};
  case NodeRecordHandle: return {"dx.types.NodeRecordHandle"};
  case HitObject: return {"dx.types.HitObject"};
  case ResRet: return shapeOf(resRetNames[static_cast<u32>(t)], {t, t, t, t, I32});
  case CBufRet: return cbufferRow(t, native16Bit);
  case Four: return shapeOf(t == I16 ? "dx.types.fouri16" : "dx.types.fouri32", {t, t, t, t});
  case FourI32: return shapeOf("dx.types.fouri32", {I32, I32, I32, I32});
  case TwoI32: return shapeOf("dx.types.twoi32", {I32, I32});
  case I32Carry: return shapeOf("dx.types.i32c", {I32, I1});
  case SplitDouble: return shapeOf("dx.types.splitdouble", {I32, I32});
  case Dimensions: return shapeOf("dx.types.Dimensions", {I32, I32, I32, I32});
  case SamplePos: return shapeOf("dx.types.SamplePos", {F32, F32});
  case ResourceProperties: return shapeOf("dx.types.ResourceProperties", {I32, I32});
  case ResBind: return shapeOf("dx.types.ResBind", {I32, I32, I32, I8});
  case NodeInfo: return shapeOf("dx.types.NodeInfo", {I32, I32});
  case NodeRecordInfo: return shapeOf("dx.types.NodeRecordInfo", {I32, I32});
  default: return {};
  }
}

} // namespace dxilc::ops
