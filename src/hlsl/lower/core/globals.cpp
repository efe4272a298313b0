#include "hlsl/lower/core/globals.h"

#include "hlsl/lower/core/abi.h"
#include "hlsl/lower/core/casts.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/queries.h"
#include "hlsl/lower/core/variables.h"

namespace dxilc::lower {
namespace {

using sema::Storage;

/// A larger static variable that starts as a constant is cheaper to keep in memory than to fill.
constexpr u32 maxSlotsOfLocalStatic = 1024;

/// Finds the static variables that functions and initialisers can name.
class GlobalFinder {
public:
  using Variables = std::span<const sema::Variable* const>;
  using Functions = std::span<const sema::Function* const>;

  /// Gives those that no earlier search found, in the source's order.
  std::vector<const sema::Variable*> search(Variables firstVariables, Functions firstFunctions) {
    std::vector<const sema::Variable*> found;
    pending_.emplace_back(firstVariables, firstFunctions);
    while (!pending_.empty()) {
      const auto [variables, functions] = pending_.back();
      pending_.pop_back();
      for (const sema::Variable* variable : variables) {
        if (belongsToInvocation(*variable) && seen_.emplace(variable, true).second) {
          found.push_back(variable);
          pending_.emplace_back(variable->global->usedGlobals, variable->global->callees);
        }
      }
      for (const sema::Function* function : functions)
        if (seen_.emplace(function, true).second)
          pending_.emplace_back(function->usedGlobals, function->callees);
    }
    std::ranges::sort(found, {}, &sema::Variable::index);
    return found;
  }

private:
  /// -Gec lets a shader write to its own copy of a uniform.
  static bool belongsToInvocation(const sema::Variable& variable) {
    return variable.storage == Storage::Static || (variable.storage == Storage::Uniform && variable.isModified);
  }

  /// Variables and functions. A library makes a finder for each export, so it must cost only what it meets.
  HashMap<const void*, bool> seen_;
  std::vector<std::pair<Variables, Functions>> pending_;
};

/// Such an initialiser runs even if nothing names its variable.
bool initializerMayHaveEffects(const sema::Variable& variable) {
  return variable.storage == Storage::Static && !variable.global->owner && variable.initializer &&
         (!variable.global->callees.empty() || !variable.global->usedGlobals.empty()) && mayWrite(variable.initializer);
}

/// Null unless the variable is better kept out of the function. Other functions of a library may share it.
const Place* tryLastingMemory(Context& context, const sema::Variable& variable, const Operand& first) {
  if (!variable.isModified || variable.type->hasObjects() || context.target().isVulkan() ||
      (context.stage != Stage::Library && context.shapes.slots(variable.type) <= maxSlotsOfLocalStatic))
    return nullptr;
  if (!variable.initializer)
    return makeStatic(context, variable.type, variable.name, {});
  if (!isInvariant(variable.initializer))
    return nullptr;
  const Values values = first.load(context);
  return areConstants(context, values) ? makeStatic(context, variable.type, variable.name, values) : nullptr;
}

/// Whether a function of a library, which other functions may run before, cannot compute the variable for itself.
bool isSharedState(const Context& context, const sema::Variable& variable) {
  if (context.stage != Stage::Library || variable.storage != Storage::Static)
    return false;
  if (variable.type->hasObjects()) {
    if (!variable.modifiers.has(sema::Modifier::Const))
      context.fail("'{}' holds an object, so an exported or [noinline] function can use it only if it is 'const'",
                   variable.name);
    return false;
  }
  if (variable.isModified || !variable.initializer || isInvariant(variable.initializer))
    return variable.isModified;
  const auto sources = GlobalFinder().search(variable.global->usedGlobals, variable.global->callees);
  return variable.global->owner || std::ranges::any_of(sources, &sema::Variable::isModified);
}

} // namespace

Globals::Globals(const sema::Program& program) : entries_(program.globals.size()) {
  for (const sema::Variable* variable : program.globals)
    if (initializerMayHaveEffects(*variable))
      withEffects_.push_back(variable);
}

void Globals::beginFunction(Context& context, const sema::Function& function) {
  if (context.describer)
    context.describer->beginFunction(context, function);
  for (const u32 index : std::exchange(bound_, {}))
    if (!entries_[index].isLasting)
      entries_[index] = {};
  std::vector<const sema::Variable*> roots(function.usedGlobals.begin(), function.usedGlobals.end());
  if (context.stage != Stage::Library)
    roots.insert(roots.end(), withEffects_.begin(), withEffects_.end());
  // Through a function, an initialiser may name a variable that is declared after it. That one goes first.
  GlobalFinder prerequisites;
  for (const sema::Variable* variable : GlobalFinder().search(roots, function.callees)) {
    for (const sema::Variable* needed : prerequisites.search({}, variable->global->callees))
      if (needed != variable)
        initialize(context, *needed);
    initialize(context, *variable);
  }
}

void Globals::initialize(Context& context, const sema::Variable& variable) {
  const NodeScope scope(context, variable.loc);
  Entry& entry = entries_[variable.index];
  if (std::exchange(entry.isBound, true)) {
    if (!variable.global->owner)
      reach(context, variable);
    return;
  }
  bound_.push_back(variable.index);
  if (const Place* memory = variable.attributes.empty() ? nullptr : context.abi.memoryOf(context, variable)) {
    entry.operand = memory;
    if (variable.initializer)
      lowerExpr(context, variable.initializer).storeIn(context, memory);
    return;
  }
  entry.operand = zerosOf(context, variable.type);
  const bool isShared = isSharedState(context, variable);
  if ((variable.global->owner || isShared) && variable.initializer && !isInvariant(variable.initializer))
    return initializeBehindGuard(context, variable, isShared);

  Operand first = entry.operand;
  if (variable.storage == Storage::Uniform)
    first = context.abi.bindGlobal(context, variable);
  else if (variable.initializer)
    first = lowerExpr(context, variable.initializer);

  const Place* memory = variable.storage == Storage::Static ? tryLastingMemory(context, variable, first) : nullptr;
  if (!memory && isShared)
    return initializeBehindGuard(context, variable, true);
  entry.isLasting = memory != nullptr;
  if (memory || !needsMemory(context, variable)) {
    entry.operand = memory ? memory : retain(context, variable.type, first, variable.name);
    return describe(context, variable);
  }
  // It is described first, so that a debugger sees these stores.
  const Place* local = makeStaticLocal(context, variable);
  entry.operand = local;
  describe(context, variable);
  first.storeIn(context, local);
  if (!variable.initializer)
    constructObjects(context, local);
}

/// Whichever function first reaches a shared global runs its initialiser.
void Globals::initializeBehindGuard(Context& context, const sema::Variable& variable, bool isShared) {
  Entry& entry = entries_[variable.index];
  const Type* flag = context.types.scalar(Scalar::Bool);
  entry.isLasting = isShared;
  entry.operand = isShared ? makeStatic(context, variable.type, variable.name, {}) : makeStaticLocal(context, variable);
  entry.guard = isShared ? makeStatic(context, flag, "initialized", {}) : makeLocal(context, flag);
  describe(context, variable);
  if (!isShared)
    store(context, entry.guard, context.single(context.builder.boolean(false)));
  if (!variable.global->owner)
    reach(context, variable);
}

void Globals::describe(Context& context, const sema::Variable& variable) {
  if (!context.describer)
    return;
  Entry& entry = entries_[variable.index];
  const Operand described = context.describer->describeGlobal(context, variable, entry.operand);
  if (!entry.isLasting)
    entry.operand = described;
}

Operand Globals::find(Context& context, const sema::Variable& variable) {
  Entry& entry = entries_[variable.index];
  if (entry.isBound)
    return entry.operand;
  if (variable.storage == Storage::Uniform) {
    entry.operand = context.abi.bindGlobal(context, variable);
    entry.isLasting = !variable.isModified;
  } else if (variable.storage == Storage::GroupShared) {
    entry.operand = context.abi.memoryOf(context, variable);
    entry.isLasting = true;
    describe(context, variable);
  } else if (variable.storage == Storage::Static) {
    context.fail("'{}' is used before it is initialised", variable.name);
  }
  entry.isBound = true;
  bound_.push_back(variable.index);
  return entry.operand;
}

void Globals::reach(Context& context, const sema::Variable& variable) {
  const Entry& entry = entries_[variable.index];
  if (!entry.guard)
    return;
  ir::Builder& builder = context.builder;
  builder.beginIf(entry.guard->load(context)[0]);
  builder.beginElse();
  store(context, entry.guard, context.single(builder.boolean(true)));
  lowerExpr(context, variable.initializer).storeIn(context, entry.operand.place);
  builder.end();
}

} // namespace dxilc::lower
