#include "import/llvm/root_signature.h"

#include "import/llvm/metadata.h"

namespace dxilc::llvm_import {
namespace {

using ops::RootParameterKind;
using ops::ShaderVisibility;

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
  const std::optional<NodeReader> definition = NodeReader::about(entry, "dx.rootsignatures");
  return definition ? std::optional(readSignature(*definition)) : std::nullopt;
}

} // namespace dxilc::llvm_import
