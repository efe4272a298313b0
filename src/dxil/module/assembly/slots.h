#pragma once

#include "base/hash_map.h"
#include "dxil/module/module.h"

#include <array>

namespace dxilc::dxil::assembly {

constexpr u32 noSlot = ~0U;

/// The numbers that assembly gives to whatever has no name, and the order in which it lists things. Both follow LLVM.
class ModuleSlots {
public:
  /// A node of the module, or if that is Null the location of some instructions.
  struct Node {
    MetadataId id = MetadataId::Null;
    DebugLocation location;
  };

  explicit ModuleSlots(const Module& module);

  /// The identified structs that are used: those without names first.
  std::vector<TypeId> structs;
  std::vector<Node> nodes;
  /// What each numbered group has for the function itself.
  std::vector<std::span<const Attribute>> attributeGroups;

  u32 operator[](TypeId unnamedStruct) const { return structSlots_[indexOf(unnamedStruct)]; }
  u32 operator[](MetadataId node) const { return nodeSlots_[indexOf(node)]; }
  u32 operator[](AttributesId list) const { return groupSlots_[static_cast<u32>(list)]; }
  u32 operator[](const DebugLocation& location) const { return locationSlots_.at(keyOf(location)); }
  u32 globalSlot(ValueId global) const { return globalSlots_.at(global); }

private:
  using LocationKey = std::array<u32, 4>;

  static LocationKey keyOf(const DebugLocation& location) {
    return {location.line, location.column, indexOf(location.scope), indexOf(location.inlinedAt)};
  }

  void numberGlobals();
  void numberAttributes(AttributesId list);
  void numberNode(MetadataId root);
  void numberLocation(const DebugLocation& location);
  void numberBody(const Function& function);

  const Module& module_;
  std::vector<u32> structSlots_;
  std::vector<u32> nodeSlots_;
  std::vector<u32> groupSlots_;
  HashMap<LocationKey, u32> locationSlots_;
  HashMap<ValueId, u32> globalSlots_;
};

/// The numbers of a function's unnamed arguments, blocks and results.
class FunctionSlots {
public:
  FunctionSlots() = default;
  FunctionSlots(const Module& module, const Function& function);

  u32 operator[](ValueId local) const;

private:
  std::vector<u32> arguments_;
  std::vector<u32> blocks_;
  std::vector<u32> instructions_;
};

} // namespace dxilc::dxil::assembly
