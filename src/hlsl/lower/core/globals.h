#pragma once

#include "hlsl/lower/core/expressions.h"

#include <vector>

namespace dxilc::lower {

/// What the names of global variables stand for. In a shader, a static variable is a local of the entry point.
class Globals {
public:
  explicit Globals(const sema::Program& program);

  /// Starts a function of the module: initialises the static variables that it can reach, in the source's order.
  void beginFunction(Context& context, const sema::Function& function);

  Operand find(Context& context, const sema::Variable& variable);

  /// Gives a groupshared variable its memory, unless it has some.
  void provide(const sema::Variable& variable, const Place* memory) {
    if (!entries_[variable.index].isBound)
      entries_[variable.index] = {.operand = memory, .isBound = true, .isLasting = true};
  }

  /// Runs the initialiser of a static local, if this is the first time that control reaches it.
  void reach(Context& context, const sema::Variable& variable);

private:
  struct Entry {
    Operand operand;
    /// Of a static local, or a variable that functions share, whose initialiser must wait: whether it has run.
    const Place* guard = nullptr;
    bool isBound = false;
    /// It is the same in every function of the module.
    bool isLasting = false;
  };

  void initialize(Context& context, const sema::Variable& variable);
  void initializeBehindGuard(Context& context, const sema::Variable& variable, bool isShared);
  void describe(Context& context, const sema::Variable& variable);

  std::vector<Entry> entries_;
  /// The entries that the present function has bound.
  std::vector<u32> bound_;
  /// Every shader runs their initialisers.
  std::vector<const sema::Variable*> withEffects_;
};

} // namespace dxilc::lower
