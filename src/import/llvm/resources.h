#pragma once

#include "import/llvm/field_names.h"
#include "import/llvm/shape.h"
#include "ir/builder.h"

#include <optional>

namespace llvm {
class CallInst;
class GlobalVariable;
class Module;
class Value;
} // namespace llvm

namespace dxilc::llvm_import {

class FlowPlan;

/// What a handle's type says.
struct ResourceType {
  ops::ResourceKind kind;
  /// Null for a sampler.
  llvm::Type* element = nullptr;
  bool isWritable = false;
  bool isRasterizerOrdered = false;
  bool isSigned = true;
  bool compares = false;

  static ResourceType of(llvm::Type* handle);
  /// Refuses a sampler.
  static ResourceType withMemory(llvm::Type* handle);
  /// Whether an index is an offset, and not the number of an element.
  bool countsBytes() const { return kind == ops::ResourceKind::RawBuffer || kind == ops::ResourceKind::CBuffer; }
};

/// Whether it turns a handle into a pointer to an element or a texel.
bool makesResourcePointer(const llvm::CallInst& call);

/// The ranges that a module binds.
class Resources {
public:
  /// A range that a call may bind.
  struct Candidate {
    u32 range;
    /// The call's first two operands when it does.
    std::array<u32, 2> key;
  };

  /// A global variable that stands for part of a constant buffer.
  struct Member {
    llvm::Type* handle;
    u32 range;
    u32 offset;
  };

  Resources(const llvm::Module& source, ir::Module& module, Shapes& shapes);

  /// Adds the ranges that the functions bind, implicit ones in the order of their declarations.
  void collect(std::span<const FlowPlan> functions);
  /// There are several if the optimiser has merged calls.
  std::span<const Candidate> candidatesOf(const llvm::CallInst& call) const { return asSpan(candidates_.at(&call)); }
  /// The ranges that a handle may have, in order.
  SmallVector<u32, 2> rangesOf(const llvm::Value& handle) const;
  const llvm::Type* handleTypeOf(u32 range) const { return handleTypes_[range]; }
  std::optional<Member> memberOf(const llvm::GlobalVariable& variable) const;

private:
  struct Binding;
  struct MemberSlot {
    const llvm::GlobalVariable* buffer;
    u32 offset;
  };

  static void enumerate(const llvm::CallInst& call, std::vector<Binding>& bindings);
  u32 addRange(const Binding& binding);

  ir::Module& module_;
  Shapes& shapes_;
  FieldNames fieldNames_;
  std::vector<const llvm::Type*> handleTypes_;
  HashMap<const llvm::CallInst*, SmallVector<Candidate, 1>> candidates_;
  HashMap<const llvm::GlobalVariable*, MemberSlot> members_;
  /// By the type of a constant buffer's handle. A member that the optimiser removed has no name.
  HashMap<const llvm::Type*, std::vector<std::string_view>> memberNames_;
};

} // namespace dxilc::llvm_import
