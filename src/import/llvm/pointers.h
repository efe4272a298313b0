#pragma once

#include "import/llvm/resources.h"

#include <deque>

namespace llvm {
class Constant;
class GEPOperator;
class Instruction;
} // namespace llvm

namespace dxilc::llvm_import {

/// What a pointer can point into.
struct Root {
  /// An alloca, a global variable, or the copy of an argument's memory.
  const llvm::Value* variable = nullptr;
  /// Otherwise, an element of any resource with this type of handle. The null pointer has neither.
  llvm::Type* handle = nullptr;
  /// Of the variable or the element.
  llvm::Type* type = nullptr;
};

/// What is known of a pointer before it runs. Its offset in bytes is `base + steps * stride`, for some steps.
struct Origin {
  /// In order. There are none for an undefined pointer.
  SmallVector<u32, 2> roots;
  i64 base = 0;
  u32 stride = 0;
  /// The resources that it may point into, in order.
  SmallVector<u32, 2> ranges;
};

/// A GEP's offset in bytes.
struct Displacement {
  /// It adds `(index >> zeros) * scale`, where the bits that are shifted out are known to be zero.
  struct Term {
    const llvm::Value* index;
    i32 scale;
    u32 zeros = 0;
  };

  i64 constant = 0;
  SmallVector<Term, 2> terms;
};

/// Traces every pointer of a function to its roots, and finds the congruence of its offset.
class Pointers {
public:
  Pointers(Shapes& shapes, const Resources& resources) : shapes_(shapes), resources_(resources) {}

  void analyse(const FlowPlan& function);

  const Origin& originOf(const llvm::Value* pointer);
  /// The one origin of all pointers that are in memory, in aggregates or in vectors.
  const Origin& contained() const { return contained_; }
  const std::vector<Root>& roots() const { return roots_; }
  Displacement displacementOf(const llvm::GEPOperator& gep) const;

private:
  u32 rootFor(const void* key, const Root& root);
  Origin& entryFor(const llvm::Value* pointer);
  Origin originOfConstant(const llvm::Constant& pointer);
  Origin displaced(const llvm::GEPOperator& gep);
  void containPointersIn(const llvm::Constant& constant);
  void merge(Origin& into, const Origin& from);
  void visit(const llvm::Instruction& instruction);

  Shapes& shapes_;
  const Resources& resources_;
  /// The first is that of the null pointer.
  std::vector<Root> roots_{Root{}};
  HashMap<const void*, u32> rootNumbers_;
  /// A deque, so that an origin stays where it is.
  std::deque<Origin> storage_;
  HashMap<const llvm::Value*, Origin*> origins_;
  Origin contained_;
  /// Whether an origin that is made by merging has grown.
  bool changed_ = false;
};

/// How many of its lowest bits are known to be zero.
u32 knownZerosOf(const llvm::Value* integer, const llvm::DataLayout& layout);

} // namespace dxilc::llvm_import
