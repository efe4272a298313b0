#include "import/llvm/context.h"

#include "import/flow/spills.h"
#include "import/llvm/unsupported.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>

namespace dxilc::llvm_import {
namespace {

ops::Type overloadOf(ir::Type type) {
  using enum ops::Type;
  constexpr std::array types{Void, I1, I8, I16, I32, I64, F16, F32, F64};
  return types[static_cast<u32>(type.scalar())];
}

bool isOfParameterType(ir::Type operand, ops::Type parameter, ir::Type overload) {
  if (operand == Scalar::Handle)
    return parameter == ops::Type::Handle;
  return parameter == ops::Type::Overload ? operand == overload : overloadOf(operand) == parameter;
}

u64 elementCountOf(const llvm::Type* type) {
  return type->isStructTy()  ? type->getStructNumElements()
         : type->isArrayTy() ? type->getArrayNumElements()
                             : laneCountOf(type);
}

} // namespace

u32 laneCountOf(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector ? vector->getNumElements() : 1;
}

void Context::reserve(size_t count) {
  values_.reserve(count);
  builder.body().insts.reserve(count * 2);
  builder.body().operands.reserve(count * 4);
}

Values Context::valueOf(const llvm::Value* value) {
  if (const auto found = values_.find(value); found != values_.end()) {
    const auto [parts, namesObjects] = found->second;
    return namesObjects ? flow::reload(builder, arena, parts) : parts;
  }
  const auto* constant = llvm::dyn_cast<llvm::Constant>(value);
  if (!constant)
    fail("an operand is not a value that DXIL can hold");
  const Values parts = valueOfConstant(*constant);
  define(*value, parts);
  return parts;
}

Integer Context::integerOf(const llvm::Value* value) {
  return {value->getType()->getIntegerBitWidth(), valueOf(value)};
}

Values Context::undefined(Leaves leaves) {
  const std::span<Value> parts = arena.array<Value>(partCountOf(leaves));
  for (const Leaf& leaf : leaves)
    std::ranges::fill(parts.subspan(leaf.firstPart, leaf.partCount()), builder.undef(shapes.holderOf(leaf)));
  return parts;
}

Values Context::valueOfConstant(const llvm::Constant& constant) {
  llvm::Type* type = constant.getType();
  const Leaves leaves = shapes.of(type).leaves;
  if (leaves.empty() || llvm::isa<llvm::UndefValue, llvm::ConstantTargetNone>(constant))
    return undefined(leaves);
  if (type->isPointerTy()) {
    const Origin& origin = pointers.originOf(&constant);
    if (origin.roots.empty())
      return undefined(leaves);
    return arena.copy(Address::startOf(builder, origin.roots[0], origin.ranges.empty() ? 0 : origin.ranges[0]).parts());
  }
  if (llvm::isa<llvm::ConstantExpr>(constant)) {
    // Folding a cast that changes the number of lanes needs the data layout, so LLVM may have left one.
    const llvm::Constant* folded = llvm::ConstantFoldConstant(&constant, shapes.layout().dataLayout());
    if (llvm::isa<llvm::ConstantExpr>(folded))
      fail("a constant expression that computes with an address is not supported");
    return valueOfConstant(*folded);
  }
  if (type->isAggregateType() || type->isVectorTy())
    return concatenate(elementCountOf(type),
                       [&](u32 i) { return valueFor(constant.getAggregateElement(i), pointers.contained()); });

  const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant);
  const llvm::APInt bits = real ? real->getValue().bitcastToAPInt() : constant.getUniqueInteger();
  const Leaf& leaf = leaves[0];
  if (leaf.partCount() == 1)
    return single(builder.constant(shapes.holderOf(leaf), bits.getZExtValue()));
  return generate(leaf.partCount(), [&](u32 i) {
    return builder.int32(static_cast<u32>(bits.extractBitsAsZExtValue(std::min(32U, leaf.bits - i * 32), i * 32)));
  });
}

Values Context::valueFor(const llvm::Value* value, const Origin& destination) {
  if (!value->getType()->isPointerTy() || destination.stride == 0 || pointers.originOf(value).roots.empty())
    return valueOf(value);
  Address address = addressOf(value);
  address.steps = address.plus(-destination.base).offsetIn(builder, destination.stride);
  return arena.copy(address.parts());
}

Value Context::operation(Op op, ir::Type overload, Values operands) {
  const ops::OpInfo& info = ops::info(ir::opcodeOf(op));
  if (overload != Scalar::Void && !info.overloads.has(ops::Overload::of(overloadOf(overload))))
    fail("DXIL's operation {} does not take {}-bit operands of this type", info.name, overload.width());
  if (!target().shaderModel.atLeast(info.shaderModel.major, info.shaderModel.minor))
    fail("DXIL's operation {} needs shader model {}.{}", info.name, info.shaderModel.major, info.shaderModel.minor);
  if (entry.properties.stage != Stage::Library && !info.allowedIn(entry.properties.stage))
    fail("DXIL's operation {} is not allowed in this stage", info.name);
  const auto fits = [&](Value operand, const ops::Parameter& parameter) {
    return isOfParameterType(builder.typeOf(operand), parameter.type, overload);
  };
  if (!std::ranges::equal(operands, info.parameters, fits))
    fail("its operands are not those that DXIL's operation {} takes", info.name);
  return builder.dxil(op, overload, operands);
}

} // namespace dxilc::llvm_import
