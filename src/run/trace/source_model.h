#pragma once

#include "run/trace/variable.h"

#include <tuple>

namespace dxilc::trace {

struct Scope;

/// A line in one expansion of a function.
struct Place {
  /// Null where there is no such place.
  Scope* scope = nullptr;
  std::string_view file;
  u32 line = 0;

  bool operator==(const Place&) const = default;
};

/// A function or a block, in one expansion of the function.
struct Scope {
  dxil::MetadataId node;
  /// Null for a function.
  Scope* parent = nullptr;
  /// The function that it is, or is in.
  Scope* function = nullptr;
  std::vector<Variable*> variables;
  /// When it was last around the thread, as Printer counts.
  u64 lastVisit = 0;

  // Of a function.
  std::string_view name;
  Place declaration;
  Place call;
  u32 callDepth = 0;
};

/// The scopes and variables that the debug information describes. Those of functions are made as they are asked for.
class SourceModel {
public:
  explicit SourceModel(const dxil::Module& module) : module_(module) {}

  /// Gives them memory in the program.
  void findGlobals(exec::ProgramBuilder& builder);
  /// `caller` is where the DXIL function that has this location was called from.
  Place placeOf(const dxil::DebugLocation& location, const Place& caller, u32 depth = 0);
  /// What a debug intrinsic at `location` describes. Null if that has no scalars, as a resource has none.
  Variable* variableOf(Node node, const dxil::DebugLocation& location, const Place& caller);
  Storage& addStorage(const Variable& variable, std::span<const exec::Field> fields, const Scattering& scattering);

  bool hasVariable(std::string_view name) const { return std::ranges::count(variables_, name, &Variable::name) != 0; }

  /// Statics and groupshared variables.
  std::vector<Variable*> globals;

private:
  Scope* scopeOf(Node node, dxil::MetadataId inlinedAt, const Place& caller, u32 depth);
  Variable* localOf(Node node, dxil::MetadataId inlinedAt, const Place& caller, u32 depth);
  Variable* globalOf(std::string_view name, Node node);
  Variable* addVariable(std::string_view name, Node node);
  void addGlobal(Node node, exec::ProgramBuilder& builder);

  /// A node, with the call that it was inlined at and the line that called its DXIL function.
  using Expansion = std::tuple<dxil::MetadataId, dxil::MetadataId, const Scope*, u32>;

  const dxil::Module& module_;
  Types types_;
  std::map<Expansion, Scope> scopes_;
  std::map<Expansion, Variable*> locals_;
  /// By name, file and line.
  std::map<std::tuple<std::string_view, std::string_view, u64>, Variable*> globalsByName_;
  std::deque<Variable> variables_;
  std::deque<Storage> storages_;
};

} // namespace dxilc::trace
