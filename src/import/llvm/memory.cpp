#include "import/llvm/memory.h"

#include "import/llvm/constant_rows.h"
#include "import/llvm/flow_plan.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/IntrinsicInst.h>

namespace dxilc::llvm_import {
namespace {

/// In bytes. A longer transfer is a loop.
constexpr u32 longestUnrolledTransfer = 1024;

ops::AtomicOp atomicOpOf(llvm::AtomicRMWInst::BinOp op) {
  using enum ops::AtomicOp;
  switch (op) {
  case llvm::AtomicRMWInst::Xchg: return Exchange;
  case llvm::AtomicRMWInst::Add:
  case llvm::AtomicRMWInst::Sub: return Add;
  case llvm::AtomicRMWInst::And: return And;
  case llvm::AtomicRMWInst::Or: return Or;
  case llvm::AtomicRMWInst::Xor: return Xor;
  case llvm::AtomicRMWInst::Max: return IMax;
  case llvm::AtomicRMWInst::Min: return IMin;
  case llvm::AtomicRMWInst::UMax: return UMax;
  case llvm::AtomicRMWInst::UMin: return UMin;
  default: fail("DXIL has no such atomic operation");
  }
}

ir::AtomicKind atomicKindOf(ops::AtomicOp op) {
  using enum ir::AtomicKind;
  constexpr std::array kinds{Add, And, Or, Xor, SMin, SMax, UMin, UMax, Exchange};
  return kinds[static_cast<u32>(op)];
}

/// Covers the bytes from `begin` to `end` with the largest integers that are aligned.
void appendFiller(LeafList& leaves, u32 begin, u32 end, i64 base) {
  while (begin < end) {
    u32 size = 4;
    while (size > end - begin || (base + begin) % size != 0)
      size /= 2;
    appendLeaf(leaves, {Leaf::Integer, size * 8}, begin * 8);
    begin += size;
  }
}

} // namespace

Memory::Memory(Context& context, const FlowPlan& function, SharedVariables* shared) : context_(context) {
  for (const Root& root : context.pointers.roots()) {
    const bool isShared =
        shared && llvm::isa_and_nonnull<llvm::GlobalVariable>(root.variable) && holdsOnlyNumbers(root.type);
    variables_.push_back(isShared ? &shared->try_emplace(root.variable, true).first->second
                                  : &ownVariables_.emplace_back());
  }
  for (const llvm::Argument& argument : function.function().args())
    if (argument.getType()->isPointerTy())
      noteAccess(&argument, leavesOfRoot(argument));
  for (const FlowPlan::Node& node : function.nodes())
    for (const llvm::Instruction& instruction : *node.block)
      blaming(instruction, [&] { noteAccesses(instruction); });
}

void Memory::declareVariables() {
  for (size_t root = 0; root < variables_.size(); ++root)
    variables_[root]->declare(context_, Root(context_.pointers.roots()[root]));
}

Leaves Memory::leavesOfRoot(const llvm::Value& pointer) {
  return context_.shapes.of(context_.pointers.roots()[context_.pointers.originOf(&pointer).roots[0]].type).leaves;
}

void Memory::noteAccess(const llvm::Value* pointer, Leaves leaves, u32 step) {
  const Origin& origin = context_.pointers.originOf(pointer);
  for (const u32 root : origin.roots)
    if (context_.pointers.roots()[root].variable)
      variables_[root]->noteAccess(origin.base, std::gcd(origin.stride, step), leaves);
}

void Memory::noteAccesses(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    noteAccess(llvm::getLoadStorePointerOperand(&instruction),
               context_.shapes.of(llvm::getLoadStoreType(&instruction)).stored);
  } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    const Leaf bits{Leaf::Integer, context_.shapes.laneOf(instruction.getOperand(1)->getType()).bits};
    noteAccess(instruction.getOperand(0), {&bits, 1});
  } else if (const auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    const Transfer plan = planTransfer(*call);
    noteAccess(call->getRawDest(), asSpan(plan.leaves), plan.step);
    if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(call))
      noteAccess(copy->getRawSource(), asSpan(plan.leaves), plan.step);
  }
}

/// What the bytes of a transfer most likely hold. Any leaves would move the same bits, but these need no casts.
LeafList Memory::declaredLeaves(const llvm::MemIntrinsic& call, u32 length) {
  const bool isCopy = llvm::isa<llvm::MemTransferInst>(call);
  for (u32 operand = 0; operand < (isCopy ? 2U : 1U); ++operand) {
    const Origin& origin = context_.pointers.originOf(call.getArgOperand(operand));
    llvm::Type* type = origin.roots.empty() ? nullptr : context_.pointers.roots()[origin.roots[0]].type;
    if (!type)
      continue;
    LeafList leaves = context_.shapes.within(type, origin.base, origin.base + length);
    const auto isUnfit = [&](const Leaf& leaf) { return leaf.bits % 16 != 0 || (!isCopy && !leaf.isNumber()); };
    leaves.erase(std::remove_if(leaves.begin(), leaves.end(), isUnfit), leaves.end());
    if (!leaves.empty())
      return leaves;
  }
  return {};
}

Memory::Transfer Memory::planTransfer(const llvm::MemIntrinsic& call) {
  Transfer plan;
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(call.getLength());
  if (!known || known->getValue().ugt(longestUnrolledTransfer))
    plan.step = 1U << std::min(knownZerosOf(call.getLength(), context_.shapes.layout().dataLayout()), 2U);
  const u32 length = plan.step != 0 ? plan.step : static_cast<u32>(known->getZExtValue());
  const i64 base = context_.pointers.originOf(call.getRawDest()).base;
  u32 done = 0;
  for (const Leaf& leaf : declaredLeaves(call, length)) {
    appendFiller(plan.leaves, done, leaf.offset(), base);
    appendLeaf(plan.leaves, leaf, leaf.position);
    done = leaf.offset() + leaf.size();
  }
  appendFiller(plan.leaves, done, length, base);
  return plan;
}

Memory::Place Memory::placeOf(const llvm::Value* pointer, u64 alignment) {
  Place place{context_.pointers.originOf(pointer), context_.addressOf(pointer)};
  place.address.alignment = static_cast<u32>(std::min<u64>(alignment, 16));
  return place;
}

template <class Access> Values Memory::atEachRoot(const Place& place, Leaves results, Access&& access) {
  ir::Builder& builder = context_.builder;
  SmallVector<u32> roots;
  for (const u32 root : place.origin.roots)
    if (context_.pointers.roots()[root].type)
      roots.push_back(root);
  if (roots.size() <= 1)
    return roots.empty() ? context_.undefined(results) : access(roots[0]);

  const ir::Region choice = builder.beginSwitch(place.address.root);
  for (const u32 root : roots) {
    const Value label = builder.int32(root);
    if (root == roots.back())
      builder.beginDefault();
    else
      builder.beginCase({&label, 1});
    if (builder.isReachable())
      builder.exit(choice, access(root));
  }
  return context_.arena.copy(builder.end());
}

/// The optimiser repeats an access for every constant that can reach its range, so those of other roots must not.
Address Memory::addressIn(const Place& place, llvm::Type* handle) {
  ir::Builder& builder = context_.builder;
  Address address = place.address;
  if (place.origin.roots.size() == 1)
    return address;
  address.range = builder.undef(Scalar::I32);
  address.index = builder.int32(0);
  for (const u32 range : place.origin.ranges) {
    if (context_.resources.handleTypeOf(range) != handle)
      continue;
    const Value number = builder.int32(range);
    address.range = builder.select(builder.compare(Predicate::Eq, place.address.range, number), number, address.range);
    if (!builder.module().resources[range].dimensions.empty())
      address.index = place.address.index;
  }
  return address;
}

Values Memory::read(const Place& place, Leaves leaves) {
  return atEachRoot(place, leaves, [&](u32 root) {
    if (const Root& resource = context_.pointers.roots()[root]; resource.handle) {
      const Address address = addressIn(place, resource.handle);
      return RowLayout::of(resource.type).record ? readThroughRowLayout(context_, resource.handle, address, leaves)
                                                 : Buffer(context_, resource.handle, address).read(leaves);
    }
    return context_.concatenate(leaves.size(), [&](u32 i) {
      return variables_[root]->read(context_, place.address.plus(leaves[i].offset()), leaves[i]);
    });
  });
}

void Memory::write(const Place& place, Leaves leaves, Values parts) {
  atEachRoot(place, {}, [&](u32 root) {
    llvm::Type* handle = context_.pointers.roots()[root].handle;
    if (!handle)
      for (const Leaf& leaf : leaves)
        variables_[root]->write(context_, place.address.plus(leaf.offset()), leaf, leaf.partsIn(parts));
    // A read-only buffer among several roots is one that the pointer never has here.
    else if (place.origin.roots.size() == 1 || ResourceType::of(handle).isWritable)
      Buffer(context_, handle, addressIn(place, handle)).write(leaves, parts);
    return Values();
  });
}

void Memory::fill(const llvm::Value& argument, Values parts) {
  write(placeOf(&argument, 1), leavesOfRoot(argument), parts);
}

Values Memory::contentsOf(const llvm::Value& argument) { return read(placeOf(&argument, 1), leavesOfRoot(argument)); }

Values Memory::load(const llvm::LoadInst& load) {
  const Shape& shape = context_.shapes.of(load.getType());
  const Values parts = read(placeOf(load.getPointerOperand(), load.getAlign().value()), shape.stored);
  return shape.stored.data() == shape.leaves.data() ? parts
                                                    : context_.integers.reinterpret(shape.stored, parts, shape.leaves);
}

void Memory::store(const llvm::StoreInst& store) {
  const Shape& shape = context_.shapes.of(store.getValueOperand()->getType());
  Values parts = context_.valueFor(store.getValueOperand(), context_.pointers.contained());
  if (shape.stored.data() != shape.leaves.data())
    parts = context_.integers.reinterpret(shape.leaves, parts, shape.stored);
  write(placeOf(store.getPointerOperand(), store.getAlign().value()), shape.stored, parts);
}

Values Memory::repeatedByte(const llvm::Value* byte, Leaves leaves) {
  Integers& integers = context_.integers;
  const Value word = context_.builder.binary(Op::Mul, context_.scalarOf(byte), context_.builder.int32(0x01010101));
  return context_.concatenate(leaves.size(), [&](u32 i) {
    const u32 bits = leaves[i].bits;
    return integers.fromBits(leaves[i], integers.fromWords(bits, Integers::Words((bits + 31) / 32, word)));
  });
}

void Memory::transfer(const llvm::MemIntrinsic& call) {
  ir::Builder& builder = context_.builder;
  const Transfer plan = planTransfer(call);
  const Leaves leaves = asSpan(plan.leaves);
  const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&call);
  Place to = placeOf(call.getRawDest(), call.getDestAlign().valueOrOne().value());
  Place from = copy ? placeOf(copy->getRawSource(), copy->getSourceAlign().valueOrOne().value()) : to;
  const auto move = [&] { write(to, leaves, copy ? read(from, leaves) : repeatedByte(call.getArgOperand(1), leaves)); };
  if (plan.step == 0)
    return move();

  const Value zero = builder.int32(0), one = builder.int32(1);
  const Value length = context_.integers.resize(context_.integerOf(call.getLength()), 32).value();
  const Value count = builder.binary(Op::DivU, length, builder.int32(plan.step));
  const ir::Region loop = builder.beginLoop({}, {&zero, 1});
  const Value done = builder.param(loop, 0);
  builder.beginIf(builder.compare(Predicate::UGe, done, count));
  builder.exit(loop);
  builder.end();
  const Value next = builder.binary(Op::Add, done, one);
  Value position = done;
  if (llvm::isa<llvm::MemMoveInst>(call)) {
    const Value source = from.address.offsetIn(builder, 1);
    const Value goesBackwards = builder.compare(Predicate::SGt, to.address.offsetIn(builder, 1), source);
    position = builder.select(goesBackwards, builder.binary(Op::Sub, count, next), done);
  }
  to.address = to.address.plus(builder, position, plan.step);
  from.address = from.address.plus(builder, position, plan.step);
  move();
  builder.continueLoop(loop, {&next, 1});
  builder.end();
}

Value Memory::update(const Place& place, const llvm::Value* operand, ops::AtomicOp op, Value value, Value expected) {
  ir::Builder& builder = context_.builder;
  const Leaves leaves = context_.shapes.of(operand->getType()).leaves;
  if (leaves.size() != 1 || !leaves[0].isNumber() || (leaves[0].bits != 32 && leaves[0].bits != 64))
    fail("an atomic operation needs a number of 32 or 64 bits");
  const Leaf bits{Leaf::Integer, leaves[0].bits};
  const ir::Type type = context_.shapes.holderOf(bits);
  const Value integer = builder.cast(Op::Bitcast, value, type);
  const Values old = atEachRoot(place, {&bits, 1}, [&](u32 root) {
    if (llvm::Type* handle = context_.pointers.roots()[root].handle)
      return context_.single(Buffer(context_, handle, addressIn(place, handle)).atomic(op, integer, expected));
    const Variable::Cell cell = variables_[root]->cellForAtomic(context_, place.address, bits);
    const Value first = expected ? expected : builder.int32(static_cast<u32>(atomicKindOf(op)));
    return context_.single(builder.make(expected ? Op::CompareExchange : Op::Atomic, type,
                                        static_cast<u32>(cell.object), {first, integer, cell.index}));
  });
  return builder.cast(Op::Bitcast, old[0], builder.typeOf(value));
}

Values Memory::atomic(const llvm::AtomicRMWInst& atomic) {
  ir::Builder& builder = context_.builder;
  Value value = context_.scalarOf(atomic.getValOperand());
  if (atomic.getOperation() == llvm::AtomicRMWInst::Sub)
    value = builder.binary(Op::Sub, builder.zero(builder.typeOf(value)), value);
  const Place place = placeOf(atomic.getPointerOperand(), atomic.getAlign().value());
  return context_.single(update(place, atomic.getValOperand(), atomicOpOf(atomic.getOperation()), value, {}));
}

Values Memory::compareExchange(const llvm::AtomicCmpXchgInst& exchange) {
  const Value expected = context_.scalarOf(exchange.getCompareOperand());
  const Place place = placeOf(exchange.getPointerOperand(), exchange.getAlign().value());
  const Value old = update(place, exchange.getNewValOperand(), ops::AtomicOp::Exchange,
                           context_.scalarOf(exchange.getNewValOperand()), expected);
  return context_.arena.copy(std::array{old, context_.builder.compare(Predicate::Eq, old, expected)});
}

} // namespace dxilc::llvm_import
