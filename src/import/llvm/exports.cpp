#include "import/llvm/exports.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>

namespace dxilc::llvm_import {
namespace {

/// A matrix of 4 by 4.
constexpr u32 mostLanesPassed = 16;

[[noreturn]] void refuseInterface(const llvm::Function& function, std::string_view reason) {
  fail("in function '{}': {}", function.getName().str(), reason);
}

ir::Type passedValueOf(Shapes& shapes, llvm::Type* type, const llvm::Function& function) {
  if ((type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) && laneCountOf(type) <= mostLanesPassed)
    if (const Leaf& lane = shapes.laneOf(type); ir::Type(shapes.holderOf(lane)).width() == lane.bits)
      return {shapes.holderOf(lane), laneCountOf(type) > 1 ? laneCountOf(type) : 0};
  refuseInterface(function, "an exported function takes or gives a value of a type that DXIL lacks");
}

void receiveValue(Context& context, const llvm::Argument& argument) {
  const ir::Type type = passedValueOf(context.shapes, argument.getType(), *argument.getParent());
  context.function.parameters.push_back({type});
  const Value value = context.builder.make(Op::Argument, type, argument.getArgNo(), {});
  const u32 lanes = laneCountOf(argument.getType());
  context.define(argument, context.generate(lanes, [&](u32 lane) {
    return lanes == 1 ? value : context.builder.make(Op::ExtractLane, type.scalar(), lane, {value});
  }));
}

void receiveMemory(Context& context, Memory& memory, const llvm::Argument& argument) {
  ir::Builder& builder = context.builder;
  ir::Module& module = builder.module();
  const llvm::Type* array = passedMemoryOf(argument);
  const ir::Type element = passedValueOf(context.shapes, array->getArrayElementType(), *argument.getParent());
  const u32 count = static_cast<u32>(array->getArrayNumElements());
  const ir::RecordType* leaf = module.arena.make<ir::RecordType>(ir::RecordType{ir::RecordType::Leaf, element});
  const ir::RecordType record{ir::RecordType::Array, {}, count, module.arena.copy(std::array{leaf})};
  const ir::ObjectId object =
      module.add({ir::Storage::Parameter, element, count, module.arena.make<ir::RecordType>(record)});
  context.function.parameters.push_back({.object = object});

  const Address start = Address::startOf(builder, context.pointers.originOf(&argument).roots[0]);
  context.define(argument, context.arena.copy(start.parts()));
  memory.fill(argument, context.generate(count, [&](u32 i) { return builder.load(object, builder.int32(i)); }));
}

} // namespace

llvm::Type* passedMemoryOf(const llvm::Argument& pointer) {
  const llvm::Function& function = *pointer.getParent();
  llvm::Type* declared = pointer.getPointeeInMemoryValueType();
  const u64 size = declared ? function.getDataLayout().getTypeAllocSize(declared).getFixedValue()
                            : pointer.getDereferenceableBytes();
  const bool isUnshared = pointer.hasByValAttr() || pointer.hasNoAliasAttr();
  if (size == 0 || !isUnshared || pointer.getType()->getPointerAddressSpace() != 0)
    refuseInterface(function,
                    "an exported function cannot take a resource, or memory that is shared or of unknown size");
  const u32 unit = size % 4 == 0 ? 4 : size % 2 == 0 ? 2 : 1;
  return llvm::ArrayType::get(llvm::IntegerType::get(function.getContext(), unit * 8), size / unit);
}

void receiveArguments(Context& context, Memory& memory, const llvm::Function& source) {
  if (!source.getReturnType()->isVoidTy())
    context.function.returnType = passedValueOf(context.shapes, source.getReturnType(), source);
  for (const llvm::Argument& argument : source.args()) {
    if (argument.getType()->isPointerTy())
      receiveMemory(context, memory, argument);
    else
      receiveValue(context, argument);
  }
}

void returnToCaller(Context& context, Memory& memory, const llvm::Instruction& exit) {
  ir::Builder& builder = context.builder;
  const llvm::Function& source = *exit.getFunction();
  for (const llvm::Argument& argument : source.args()) {
    if (!argument.getType()->isPointerTy() || argument.hasByValAttr() || argument.onlyReadsMemory())
      continue;
    const Values words = memory.contentsOf(argument);
    for (u32 i = 0; i < words.size(); ++i)
      builder.store(context.function.parameters[argument.getArgNo()].object, builder.int32(i), words[i]);
  }
  if (source.getReturnType()->isVoidTy())
    return builder.ret();
  const Values lanes = llvm::isa<llvm::ReturnInst>(exit)
                           ? context.valueOf(exit.getOperand(0))
                           : context.undefined(context.shapes.of(source.getReturnType()).leaves);
  builder.ret(lanes.size() == 1 ? lanes[0] : builder.make(Op::MakeVector, context.function.returnType, 0, lanes));
}

} // namespace dxilc::llvm_import
