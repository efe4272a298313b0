#pragma once

#include "ir/debug_note.h"
#include "ir/debug_type.h"

#include <vector>

namespace dxilc::ir {

struct Module;

/// Notes give all the slots of a variable at once only up to this many, so that they grow linearly with the program.
constexpr u32 mostSlotsNoted = 1024;

/// A function of the source, or a block in one. All expansions of a function share its scopes.
struct Scope {
  /// None for a function.
  ScopeId parent = ScopeId::None;
  SourceLoc loc = SourceLoc::None;
  /// The rest is for a function.
  std::string_view name;
  /// The result, which is null for void, and then the parameters.
  std::span<const DebugType* const> signature;
};

struct Location {
  SourceLoc loc = SourceLoc::None;
  /// None stands for the outermost scope of the function of the module.
  ScopeId scope = ScopeId::None;
  /// The call that was expanded here. Each expansion has a Location of its own.
  LocationId inlinedAt = LocationId::None;

  bool operator==(const Location&) const = default;
};

struct Variable {
  std::string_view name;
  SourceLoc loc = SourceLoc::None;
  const DebugType* type = nullptr;
  /// None for a global.
  ScopeId scope = ScopeId::None;
  /// Counts parameters from 1.
  u32 argument = 0;
  bool isConst = false;
  bool isStatic = false;
  /// Of a local that stands for a static variable within one function of the module.
  VariableId global = VariableId::None;
  /// Of a global that is one scalar or vector, and never changes.
  std::span<const Constant> constant;
};

/// A variable in one expansion of its function.
struct Instance {
  VariableId variable;
  LocationId inlinedAt = LocationId::None;
};

/// Consecutive elements of a flat object, which hold some slots of a variable.
struct Home {
  struct Dimension {
    u32 count;
    /// In slots.
    u32 stride;
  };

  InstanceId instance;
  ObjectId object;
  u32 firstElement;
  u32 firstSlot;
  /// Innermost first.
  std::span<const Dimension> dimensions;

  u32 size() const;
  /// `element` counts from `firstElement`.
  u32 slotOf(u32 element) const;
};

/// The tables that a module's instructions and notes refer to, if it is to be debugged.
struct DebugInfo {
  /// No place of the source is at or after `firstUnused`.
  explicit DebugInfo(SourceLoc firstUnused) : firstLocation_(static_cast<u32>(firstUnused)) {}

  std::vector<Scope> scopes;
  std::vector<Location> locations;
  std::vector<Variable> variables;
  std::vector<Instance> instances;
  /// No note names those whose object is not a Local. They hold a global all the time.
  std::vector<Home> homes;

  ScopeId add(const Scope& scope) { return append<ScopeId>(scopes, scope); }
  LocationId add(const Location& location) { return append<LocationId>(locations, location); }
  VariableId add(const Variable& variable) { return append<VariableId>(variables, variable); }
  InstanceId add(const Instance& instance) { return append<InstanceId>(instances, instance); }
  HomeId add(const Home& home) { return append<HomeId>(homes, home); }

  const Scope& operator[](ScopeId id) const { return scopes[static_cast<u32>(id)]; }
  const Location& operator[](LocationId id) const { return locations[static_cast<u32>(id)]; }
  const Variable& operator[](VariableId id) const { return variables[static_cast<u32>(id)]; }
  const Instance& operator[](InstanceId id) const { return instances[static_cast<u32>(id)]; }
  const Home& operator[](HomeId id) const { return homes[static_cast<u32>(id)]; }
  const Variable& variableOf(InstanceId id) const { return (*this)[(*this)[id].variable]; }
  /// The function that a scope is, or is in.
  ScopeId functionOf(ScopeId scope) const;

  /// An instruction has room for one number, which passes carry along. Those past the source's own index `locations`.
  /// Any other is a place in the outermost scope of its function.
  Location locationOf(SourceLoc loc) const {
    const u32 index = static_cast<u32>(loc) - firstLocation_;
    return static_cast<u32>(loc) >= firstLocation_ && index < locations.size() ? locations[index] : Location{loc};
  }
  SourceLoc numberOf(const Location& location);

private:
  template <class Id, class Entry> static Id append(std::vector<Entry>& table, const Entry& entry) {
    table.push_back(entry);
    return Id{static_cast<u32>(table.size() - 1)};
  }

  u32 firstLocation_;
};

/// Ends a front end's work. It gives each instruction the scope of the EnterScope note before it, and removes those
/// notes. A function gets the scope that it first enters, or else a new one.
void resolveScopes(Module& module);

} // namespace dxilc::ir
