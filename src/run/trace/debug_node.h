#pragma once

#include "dxil/module/debug_info.h"
#include "run/exec/error.h"

namespace dxilc::trace {

/// Reads a node of debug metadata. What it lacks, or has in another form, reads as zero, null or empty.
class Node {
public:
  Node(const dxil::Module& module, dxil::MetadataId id) : module_(&module), id_(id) {}

  dxil::MetadataId id() const { return id_; }
  const dxil::Metadata* operator->() const { return &(*module_)[id_]; }
  explicit operator bool() const { return id_ != dxil::MetadataId::Null; }
  bool is(dxil::DebugKind kind) const { return (*this)->debugKind == kind; }

  /// `field` must be a reference in every kind of node that has it.
  Node operator[](std::string_view field) const { return {*module_, static_cast<dxil::MetadataId>(number(field))}; }
  u64 number(std::string_view field) const { return dxil::debugField((*module_)[id_], field); }
  std::string_view name() const { return (*this)["name"]->text; }
  std::string_view fileName() const { return (*this)["file"]["filename"]->text; }

  /// The members of a tuple.
  std::vector<Node> items() const {
    std::vector<Node> nodes;
    for (const dxil::MetadataId each : (*this)->operands)
      nodes.emplace_back(*module_, each);
    return nodes;
  }

private:
  const dxil::Module* module_;
  dxil::MetadataId id_;
};

/// Metadata may form cycles, so each walk over it counts its depth.
inline void checkDepth(u32 depth) {
  constexpr u32 maxDepth = 1024;
  if (depth > maxDepth)
    exec::refuse("the debug information is nested more than {} deep", maxDepth);
}

} // namespace dxilc::trace
