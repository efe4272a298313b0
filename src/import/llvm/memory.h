#pragma once

#include "import/llvm/buffer.h"
#include "import/llvm/variable.h"

#include <unordered_map>

namespace llvm {
class AtomicCmpXchgInst;
class AtomicRMWInst;
class LoadInst;
class MemIntrinsic;
class StoreInst;
} // namespace llvm

namespace dxilc::llvm_import {

/// The globals of a library's exported functions. Its values stay where they are.
using SharedVariables = std::unordered_map<const llvm::Value*, Variable>;

/// Turns accesses through pointers into accesses of objects and resources. Where a pointer has several roots, an
/// access becomes a switch over them.
class Memory {
public:
  /// Notes the function's accesses. `shared` is null for an entry point. Needs: its pointers have been analysed.
  Memory(Context& context, const FlowPlan& function, SharedVariables* shared);

  /// Lays out the variables. Needs: the accesses of all functions that share them have been noted.
  void declareVariables();

  Values load(const llvm::LoadInst& load);
  void store(const llvm::StoreInst& store);
  /// memcpy, memmove or memset.
  void transfer(const llvm::MemIntrinsic& call);
  Values atomic(const llvm::AtomicRMWInst& atomic);
  Values compareExchange(const llvm::AtomicCmpXchgInst& exchange);
  /// These two move the whole of the variable that an argument points to.
  void fill(const llvm::Value& argument, Values parts);
  Values contentsOf(const llvm::Value& argument);

private:
  struct Place {
    const Origin& origin;
    Address address;
  };

  /// A transfer moves `leaves` once, or for each `step` bytes of its length.
  struct Transfer {
    LeafList leaves;
    u32 step = 0;
  };

  Leaves leavesOfRoot(const llvm::Value& pointer);
  void noteAccesses(const llvm::Instruction& instruction);
  void noteAccess(const llvm::Value* pointer, Leaves leaves, u32 step = 0);
  LeafList declaredLeaves(const llvm::MemIntrinsic& call, u32 length);
  Transfer planTransfer(const llvm::MemIntrinsic& call);
  Values repeatedByte(const llvm::Value* byte, Leaves leaves);

  Place placeOf(const llvm::Value* pointer, u64 alignment);
  template <class Access> Values atEachRoot(const Place& place, Leaves results, Access&& access);
  Address addressIn(const Place& place, llvm::Type* handle);
  Values read(const Place& place, Leaves leaves);
  void write(const Place& place, Leaves leaves, Values parts);
  Value update(const Place& place, const llvm::Value* operand, ops::AtomicOp op, Value value, Value expected);

  Context& context_;
  std::deque<Variable> ownVariables_;
  /// By root.
  std::vector<Variable*> variables_;
};

} // namespace dxilc::llvm_import
