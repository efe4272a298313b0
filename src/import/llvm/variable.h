#pragma once

#include "import/llvm/context.h"

namespace dxilc::llvm_import {

/// An alloca or a global variable as flat objects. The layout follows the accesses, not the declared type.
///
/// The bytes are seen as a table whose rows are as long as the greatest common divisor of all run-time strides. So each
/// access starts and ends at a known place in a row, and a row is cut at those places. Each column is one object, and
/// the row is its index. An access of another type or size moves bits in and out of the cells that it covers.
class Variable {
public:
  /// A shared one is a global that several functions access, and keeps its value between their calls.
  explicit Variable(bool isShared = false) : isShared_(isShared) {}

  void noteAccess(i64 base, u32 stride, Leaves leaves);
  /// Comes after all accesses are noted, at the start of the function. Only the first call counts.
  void declare(Context& context, const Root& root);

  Values read(Context& context, const Address& address, const Leaf& leaf) const;
  void write(Context& context, const Address& address, const Leaf& leaf, Values parts) const;

  struct Cell {
    ir::ObjectId object;
    Value index;
  };
  /// Needs: an integer that is a column of its own, in groupshared memory.
  Cell cellForAtomic(Context& context, const Address& address, const Leaf& leaf) const;

private:
  struct Access {
    i64 offset;
    Leaf leaf;
  };

  struct Column {
    u32 start, size;
    Leaf leaf;
    bool isUsed = false;
    /// Whether an access fits it exactly, and so has given it a type.
    bool isTyped = false;
    /// Whether it is part of a wider access.
    bool needsEveryBit = false;
    /// One for each part of the leaf, in a row.
    ir::ObjectId firstObject = ir::ObjectId::None;

    ir::ObjectId object(u32 part) const { return ir::ObjectId{static_cast<u32>(firstObject) + part}; }
  };

  void cutColumns(const Shapes& shapes);
  void typeColumns(const Shapes& shapes);
  size_t columnAt(i64 offset) const;
  void declareColumn(Context& context, const Root& root, Column& column) const;
  Values initialValues(Context& context, const llvm::Constant& initializer, const Column& column, u32 rows) const;
  Values readCell(Context& context, const Address& address, const Column& column) const;

  bool isShared_;
  std::vector<Access> accesses_;
  u32 rowSize_ = 0;
  u32 size_ = 0;
  std::vector<Column> columns_;
};

} // namespace dxilc::llvm_import
