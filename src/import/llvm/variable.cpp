#include "import/llvm/variable.h"

#include "import/llvm/unsupported.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>

namespace dxilc::llvm_import {
namespace {

constexpr u32 groupsharedSpace = 3;
/// A longer column of a mutable global keeps its initialiser, and a shorter one is a local that can be promoted.
constexpr u32 mostRowsStoredAtStart = 64;

llvm::Type* typeOfNumberOrPointer(const Leaf& leaf, llvm::LLVMContext& types) {
  if (leaf.kind == Leaf::Pointer)
    return llvm::PointerType::get(types, 0);
  if (leaf.kind == Leaf::Integer)
    return llvm::IntegerType::get(types, leaf.bits);
  return leaf.bits == 16   ? llvm::Type::getHalfTy(types)
         : leaf.bits == 32 ? llvm::Type::getFloatTy(types)
                           : llvm::Type::getDoubleTy(types);
}

ir::Storage storageOf(const llvm::GlobalVariable* global, u32 rows, bool isShared) {
  if (!global)
    return ir::Storage::Local;
  const bool hasValue = global->hasInitializer() && !llvm::isa<llvm::UndefValue>(global->getInitializer());
  if (global->getAddressSpace() == groupsharedSpace) {
    // Clang gives groupshared variables a zero that HLSL does not promise.
    if (hasValue && !global->getInitializer()->isNullValue())
      fail("the groupshared variable '{}' cannot have an initialiser", global->getName().str());
    return ir::Storage::Groupshared;
  }
  if (!global->hasInitializer())
    fail("the variable '{}' is not defined", global->getName().str());
  if (hasValue && global->isConstant())
    return ir::Storage::Constant;
  return isShared || (hasValue && rows > mostRowsStoredAtStart) ? ir::Storage::Static : ir::Storage::Local;
}

} // namespace

void Variable::noteAccess(i64 base, u32 stride, Leaves leaves) {
  rowSize_ = std::gcd(rowSize_, stride);
  for (const Leaf& leaf : leaves)
    accesses_.push_back({base + leaf.offset(), leaf});
}

void Variable::cutColumns(const Shapes& shapes) {
  std::vector<u32> cuts{0, rowSize_};
  for (const auto& [offset, leaf] : accesses_) {
    const u32 widest = leaf.isSplit ? 4 : 8;
    for (u32 done = 0; done < leaf.size(); done += widest)
      cuts.push_back(floorRemainder(offset + done, rowSize_));
    cuts.push_back(floorRemainder(offset + leaf.size(), rowSize_));
  }
  std::ranges::sort(cuts);
  for (size_t i = 1; i < cuts.size(); ++i)
    if (const u32 size = cuts[i] - cuts[i - 1]; size != 0)
      columns_.push_back({cuts[i - 1], size, shapes.integer(size * 8)});
}

size_t Variable::columnAt(i64 offset) const {
  return std::ranges::lower_bound(columns_, floorRemainder(offset, rowSize_), {}, &Column::start) - columns_.begin();
}

/// A column that is accessed as several types holds integers, which keep every bit.
void Variable::typeColumns(const Shapes& shapes) {
  for (const auto& [offset, leaf] : accesses_) {
    for (u32 done = 0; done < leaf.size();) {
      Column& column = columns_[columnAt(offset + done)];
      done += column.size;
      column.isUsed = true;
      column.needsEveryBit |= column.size != leaf.size();
      if (column.size != leaf.size() || !column.leaf.isNumber())
        continue;
      const bool conflicts = column.isTyped && leaf.isNumber() && !column.leaf.hasTypeOf(leaf);
      column.leaf = conflicts ? shapes.integer(column.size * 8) : leaf.at(0);
      column.isTyped = true;
    }
  }
  for (Column& column : columns_)
    if (column.needsEveryBit && column.leaf.bits != column.size * 8)
      column.leaf = shapes.integer(column.size * 8);
}

void Variable::declare(Context& context, const Root& root) {
  if (accesses_.empty() || !columns_.empty())
    return;
  size_ = context.shapes.sizeOf(root.type);
  if (rowSize_ == 0)
    rowSize_ = std::max(size_, 1U);
  cutColumns(context.shapes);
  typeColumns(context.shapes);
  for (Column& column : columns_)
    if (column.isUsed)
      declareColumn(context, root, column);
}

/// The parts of each row's cell, one row after another.
Values Variable::initialValues(Context& context, const llvm::Constant& initializer, const Column& column,
                               u32 rows) const {
  const Leaves leaf(&column.leaf, 1);
  return context.concatenate(rows, [&](u32 row) {
    const u32 offset = row * rowSize_ + column.start;
    if (column.leaf.kind == Leaf::Handle || offset + column.size > size_)
      return context.undefined(leaf);
    const llvm::Constant* cell = llvm::ConstantFoldLoadFromConst(
        const_cast<llvm::Constant*>(&initializer), typeOfNumberOrPointer(column.leaf, initializer.getContext()),
        llvm::APInt(32, offset), context.shapes.layout().dataLayout());
    if (!cell)
      fail("an initialiser cannot be read as the type that it is accessed with");
    return context.valueFor(cell, context.pointers.contained());
  });
}

void Variable::declareColumn(Context& context, const Root& root, Column& column) const {
  ir::Builder& builder = context.builder;
  ir::Module& module = builder.module();
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(root.variable);
  const u32 rows = size_ > column.start ? (size_ - column.start + rowSize_ - 1) / rowSize_ : 1;
  ir::Object object{storageOf(global, rows, isShared_), context.shapes.holderOf(column.leaf), rows};
  const bool hasValue =
      global && object.storage != ir::Storage::Groupshared && !llvm::isa<llvm::UndefValue>(global->getInitializer());
  const Values initial = hasValue ? initialValues(context, *global->getInitializer(), column, rows) : Values();

  column.firstObject = ir::ObjectId{static_cast<u32>(module.objects.size())};
  const u32 partCount = column.leaf.partCount();
  for (u32 part = 0; part < partCount; ++part) {
    const auto initialAt = [&](u32 row) { return context.frozen(initial[row * partCount + part]); };
    if (object.storage == ir::Storage::Local) {
      const ir::ObjectId id = builder.declare(object);
      // A handle that starts as zero names no resource, and must not pass for the first.
      for (u32 row = 0; hasValue && column.leaf.kind != Leaf::Handle && row < rows; ++row)
        builder.store(id, builder.int32(row), initialAt(row));
      continue;
    }
    object.name = module.arena.save(fmt::format("{}.{}", global->getName().str(), module.objects.size()));
    if (hasValue)
      object.initializer = module.arena.copy(context.generate(rows, initialAt));
    module.add(object);
  }
}

Values Variable::readCell(Context& context, const Address& address, const Column& column) const {
  const Value row = address.offsetIn(context.builder, rowSize_);
  return context.generate(column.leaf.partCount(),
                          [&](u32 part) { return context.builder.load(column.object(part), row); });
}

Values Variable::read(Context& context, const Address& address, const Leaf& leaf) const {
  SmallVector<Integers::Piece> pieces;
  for (u32 done = 0; done < leaf.size();) {
    const Column& column = columns_[columnAt(address.base + done)];
    const Values cell = readCell(context, address.plus(done), column);
    if (column.leaf.hasTypeOf(leaf))
      return cell;
    pieces.push_back({context.integers.bitsOf(column.leaf, cell), done * 8});
    done += column.size;
  }
  return context.integers.fromBits(leaf, context.integers.slice(asSpan(pieces), 0, leaf.bits));
}

void Variable::write(Context& context, const Address& address, const Leaf& leaf, Values parts) const {
  const Leaf whole = leaf.at(0);
  // Zero is the one number that can be stored over a pointer or a handle.
  const auto isZero = [&](Value part) { return context.builder.constants().bitsOf(part) == 0U; };
  for (u32 done = 0; done < leaf.size();) {
    const Column& column = columns_[columnAt(address.base + done)];
    // A store to a constant is undefined behaviour, so a pointer that may also go elsewhere never comes here.
    if (context.builder.module()[column.firstObject].storage == ir::Storage::Constant)
      return;
    const Values cell = !column.leaf.isNumber() && leaf.isNumber() && std::ranges::all_of(parts, isZero)
                            ? context.generate(column.leaf.partCount(), [&](u32) { return context.builder.int32(0); })
                            : context.integers.reinterpret({&whole, 1}, parts, {&column.leaf, 1}, done * 8);
    const Value row = address.plus(done).offsetIn(context.builder, rowSize_);
    for (u32 part = 0; part < cell.size(); ++part)
      context.builder.store(column.object(part), row, cell[part]);
    done += column.size;
  }
}

Variable::Cell Variable::cellForAtomic(Context& context, const Address& address, const Leaf& leaf) const {
  const Column& column = columns_[columnAt(address.base)];
  if (context.builder.module()[column.firstObject].storage != ir::Storage::Groupshared)
    fail("an atomic operation needs groupshared memory or a buffer");
  if (!column.leaf.hasTypeOf(leaf))
    fail("the memory of an atomic operation is also accessed in smaller pieces");
  return {column.firstObject, address.offsetIn(context.builder, rowSize_)};
}

} // namespace dxilc::llvm_import
