#pragma once

#include "base/integers.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace dxilc::llvm_import {

/// Reads the operands of a metadata node in order.
class NodeReader {
public:
  /// The list is the named metadata that the node belongs to.
  NodeReader(const llvm::MDNode& node, std::string_view list) : node_(node), list_(list) {}

  /// The node of a list that starts with the function, with that operand read.
  static std::optional<NodeReader> about(const llvm::Function& function, std::string_view list) {
    const llvm::NamedMDNode* nodes = function.getParent()->getNamedMetadata(list);
    for (u32 i = 0; nodes && i < nodes->getNumOperands(); ++i)
      if (NodeReader reader(*nodes->getOperand(i), list);
          llvm::mdconst::dyn_extract_or_null<llvm::Function>(reader.take()) == &function)
        return reader;
    return std::nullopt;
  }

  bool isDone() const { return next_ == node_.getNumOperands(); }
  void skip() { take(); }
  llvm::StringRef text() { return expect(llvm::dyn_cast_or_null<llvm::MDString>(take())).getString(); }
  NodeReader node() { return {expect(llvm::dyn_cast_or_null<llvm::MDNode>(take())), list_}; }
  /// Null stands for an empty one.
  NodeReader optionalNode() {
    if (!isDone() && node_.getOperand(next_))
      return node();
    skip();
    return {*llvm::MDNode::get(node_.getContext(), {}), list_};
  }
  u32 integer() {
    return static_cast<u32>(expect(llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(take())).getLimitedValue());
  }
  float real() {
    const llvm::ConstantFP* number = llvm::mdconst::dyn_extract_or_null<llvm::ConstantFP>(take());
    return expect(number && number->getType()->isFloatTy() ? number : nullptr).getValue().convertToFloat();
  }

private:
  const llvm::Metadata* take() { return isDone() ? nullptr : node_.getOperand(next_++).get(); }

  template <class T> const T& expect(const T* operand) const {
    if (!operand)
      fail("a node of !{} lacks an operand, or has one of the wrong kind", list_);
    return *operand;
  }

  const llvm::MDNode& node_;
  std::string_view list_;
  u32 next_ = 0;
};

} // namespace dxilc::llvm_import
