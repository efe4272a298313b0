#pragma once

#include "base/hash_map.h"
#include "dxil/module/module.h"
#include "import/flow/plan.h"

namespace dxilc::dxil_import {

/// What is known of a function before any call of it is expanded.
struct Routine {
  explicit Routine(const dxil::Function& studied) : function(studied) {}

  const dxil::Block& blockOf(u32 node) const { return function.blocks[blocks[node]]; }
  /// The value that a phi has along an edge.
  dxil::ValueId incoming(u32 phi, u32 fromNode) const;

  const dxil::Function& function;
  flow::Plan plan;
  /// The block of each node, and the node of each block.
  std::vector<u32> blocks, nodes;
  std::vector<u32> allocas;
  /// By header: the instructions that are used after its loop, and after no loop around that.
  HashMap<u32, std::vector<u32>> escaping;
  /// By phi and block, for the phis that are too long to search.
  HashMap<std::pair<u32, u32>, dxil::ValueId> indexedIncoming;
};

/// The functions that an entry point reaches.
class Routines {
public:
  /// Refuses recursion, and calls that cannot be expanded. Needs nothing of the code.
  Routines(const dxil::Module& source, std::span<const dxil::ValueId> roots);

  std::span<const dxil::ValueId> functions() const { return functions_; }
  /// With its calls expanded.
  u32 sizeOf(dxil::ValueId function) const { return sizes_[indexOf(function)]; }

  /// Comes before all that follows. Needs: sound code.
  void study();
  const Routine& operator[](dxil::ValueId function) const { return *routines_[indexOf(function)]; }
  bool usesVariable(u32 variable) const { return usesVariable_[variable]; }
  /// Whether a handle from a descriptor heap goes anywhere before it is annotated.
  bool movesBareHeapHandles() const { return movesBareHeapHandles_; }
  /// Whether DispatchMesh is given a pointer to this type.
  bool isPayload(dxil::TypeId type) const { return payloads_.contains(type); }

private:
  u32 measure(dxil::ValueId id, u32 depth);
  void studyInstruction(Routine& routine, u32 index);

  const dxil::Module& source_;
  std::vector<dxil::ValueId> functions_;
  std::vector<u32> sizes_;
  std::vector<std::unique_ptr<Routine>> routines_;
  std::vector<bool> usesVariable_;
  bool movesBareHeapHandles_ = false;
  HashMap<dxil::TypeId, bool> payloads_;
};

} // namespace dxilc::dxil_import
