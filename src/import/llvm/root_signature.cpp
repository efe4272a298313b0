#include "import/llvm/root_signature.h"

#include "import/llvm/unsupported.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace dxilc::llvm_import {
namespace {

using ops::RootParameterKind;
using ops::ShaderVisibility;

/// Reads the operands of a metadata node in order.
class NodeReader {
public:
  explicit NodeReader(const llvm::MDNode& node) : node_(node) {}

  bool isDone() const { return next_ == node_.getNumOperands(); }
  void skip() { take(); }
  llvm::StringRef text() { return expect(llvm::dyn_cast_or_null<llvm::MDString>(take())).getString(); }
  NodeReader node() { return NodeReader(expect(llvm::dyn_cast_or_null<llvm::MDNode>(take()))); }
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
      fail("a node of !dx.rootsignatures lacks an operand, or has one of the wrong kind");
    return *operand;
  }

  const llvm::MDNode& node_;
  u32 next_ = 0;
};

ops::DescriptorRange readRange(NodeReader node) {
  constexpr std::array<llvm::StringRef, 4> names{"SRV", "UAV", "CBV", "Sampler"};
  const llvm::StringRef name = node.text();
  const auto* kind = llvm::find(names, name);
  if (kind == names.end())
    fail("a descriptor table cannot hold a '{}'", name.str());
  ops::DescriptorRange range{static_cast<ops::RangeKind>(kind - names.begin()), node.integer(), node.integer(),
                             node.integer()};
  range.offset = node.integer();
  range.flags = node.integer();
  return range;
}

ops::StaticSampler readSampler(NodeReader node) {
  const ops::StaticSampler sampler{node.integer(),
                                   node.integer(),
                                   node.integer(),
                                   node.integer(),
                                   node.real(),
                                   node.integer(),
                                   node.integer(),
                                   node.integer(),
                                   node.real(),
                                   node.real(),
                                   node.integer(),
                                   node.integer(),
                                   ShaderVisibility{node.integer()}};
  if (!node.isDone() && node.integer() != 0)
    fail("the flags of a static sampler need root signature version 1.2, which is not supported");
  return sampler;
}

ops::RootParameter readParameter(llvm::StringRef name, NodeReader node) {
  constexpr std::array<llvm::StringRef, 5> names{"DescriptorTable", "RootConstants", "RootCBV", "RootSRV", "RootUAV"};
  const auto* kind = llvm::find(names, name);
  if (kind == names.end())
    fail("a root signature cannot hold a '{}'", name.str());
  ops::RootParameter parameter{static_cast<RootParameterKind>(kind - names.begin()), ShaderVisibility{node.integer()}};
  if (parameter.kind == RootParameterKind::DescriptorTable) {
    while (!node.isDone())
      parameter.ranges.push_back(readRange(node.node()));
    return parameter;
  }
  parameter.shaderRegister = node.integer();
  parameter.space = node.integer();
  (parameter.kind == RootParameterKind::Constants ? parameter.constantCount : parameter.flags) = node.integer();
  return parameter;
}

ops::RootSignature readSignature(NodeReader definition) {
  definition.skip();
  NodeReader elements = definition.node();
  ops::RootSignature signature;
  if (definition.integer() == static_cast<u32>(ops::RootSignatureVersion::V1_0))
    signature.version = ops::RootSignatureVersion::V1_0;
  while (!elements.isDone()) {
    NodeReader element = elements.node();
    if (const llvm::StringRef name = element.text(); name == "RootFlags")
      signature.flags = element.integer();
    else if (name == "StaticSampler")
      signature.staticSamplers.push_back(readSampler(element));
    else
      signature.parameters.push_back(readParameter(name, element));
  }
  return signature;
}

} // namespace

std::optional<ops::RootSignature> rootSignatureOf(const llvm::Function& entry) {
  const llvm::NamedMDNode* definitions = entry.getParent()->getNamedMetadata("dx.rootsignatures");
  for (u32 i = 0; definitions && i < definitions->getNumOperands(); ++i)
    if (const llvm::MDNode& definition = *definitions->getOperand(i);
        definition.getNumOperands() != 0 &&
        llvm::mdconst::dyn_extract_or_null<llvm::Function>(definition.getOperand(0)) == &entry)
      return readSignature(NodeReader(definition));
  return std::nullopt;
}

} // namespace dxilc::llvm_import
