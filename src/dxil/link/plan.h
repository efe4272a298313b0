#pragma once

#include "base/hash_map.h"
#include "dxil/link/link.h"

namespace dxilc::link {

/// A function or variable of one input.
struct Global {
  u32 library = 0;
  ValueId value = ValueId::None;

  u64 key() const { return u64{library} << 32 | static_cast<u32>(value); }
};

/// What a link takes of its inputs. Nothing is listed twice.
struct Plan {
  struct Definition {
    Global function;
    /// The symbols under which it is exported. None for one that is only called.
    std::vector<std::string> names;
    /// What it must call first. A shader runs the constructors of its own library, but knows of no others.
    std::vector<Global> constructors;
  };

  std::span<const Library* const> libraries;
  /// In the order of the inputs.
  std::vector<Definition> definitions;
  std::vector<Global> variables;
  std::vector<Global> constructors;
  /// The functions that the inputs offer one another.
  HashMap<std::string_view, Global> symbols;

  const Library& libraryOf(Global global) const { return *libraries[global.library]; }
  const dxil::Function& functionOf(Global global) const { return libraryOf(global).module().function(global.value); }
  const dxil::Variable& variableOf(Global global) const { return libraryOf(global).module().variable(global.value); }
  /// The definition that a function stands for, or the function itself if no input has one.
  Global resolve(Global function) const;
};

/// Reports symbols that are undefined or defined twice, and exports that cannot be met.
Plan makePlan(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics);

} // namespace dxilc::link
