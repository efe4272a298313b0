#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

/// Lists the functions that one entry point reaches.
class CallWalker {
public:
  explicit CallWalker(Context& context) : context_(context), states_(context.functions.size()) {}

  std::span<const u32> reachedFrom(u32 root) {
    for (const u32 function : reached_)
      states_[function] = State::Unseen;
    reached_.clear();
    walk(root);
    return reached_;
  }

  /// Adds to what has been reached, and reports any recursion on the way.
  void walk(u32 root) {
    if (states_[root] == State::Unseen)
      enter(root);
    while (!stack_.empty())
      step();
  }

private:
  enum class State : u8 { Unseen, Running, Done };

  struct Frame {
    u32 function;
    u32 nextCallee;
  };

  void enter(u32 function) {
    states_[function] = State::Running;
    reached_.push_back(function);
    stack_.push_back({function, 0});
  }

  void step() {
    Frame& frame = stack_.back();
    const std::vector<u32>& callees = context_.functions[frame.function].callees;
    if (frame.nextCallee == callees.size()) {
      states_[frame.function] = State::Done;
      stack_.pop_back();
      return;
    }
    const u32 callee = callees[frame.nextCallee++];
    const dxil::Function& function = context_.module.functions[callee];
    if (states_[callee] == State::Running)
      context_.fail(Rule::FlowNoRecursion, {function.loc}, "the function '{}' is recursive", function.name);
    else if (states_[callee] == State::Unseen)
      enter(callee);
  }

  Context& context_;
  std::vector<State> states_;
  std::vector<Frame> stack_;
  std::vector<u32> reached_;
};

bool launchesThreads(const dxil::EntryPoint& entry) {
  return entry.stage == Stage::Node && entry.node.launch == ops::NodeLaunch::Thread;
}

void checkDerivativesIn(Context& context, const dxil::EntryPoint& entry, const Place& place) {
  const auto [x, y, z] = entry.threads;
  if (!hasThreadGroups(entry.stage))
    return;
  if (launchesThreads(entry))
    context.fail(Rule::SmIncompatibleDerivLaunch, place, "this takes derivatives, but '{}' launches single threads",
                 entry.name);
  else if (!context.atLeast(6) && context.shader.isLibrary())
    context.fail(Rule::SmIncompatibleDerivInComputeShaderModel, place,
                 "this takes derivatives, for which the {} shader '{}' needs shader model 6.6", stageName(entry.stage),
                 entry.name);
  else if (y == 1 && z == 1 ? x % 4 != 0 : x % 2 != 0 || y % 2 != 0)
    context.fail(Rule::SmIncompatibleThreadGroupDim, place,
                 "this takes derivatives, but numthreads({}, {}, {}) does not divide into quads", x, y, z);
}

void checkDemands(Context& context, const dxil::EntryPoint& entry, const Demands& demands) {
  const auto excludes = [&](const auto& limit) { return !(limit.first & ops::stageBit(entry.stage)); };
  if (const auto limit = std::ranges::find_if(demands.stageLimits, excludes); limit != demands.stageLimits.end())
    return context.fail(Rule::SmIncompatibleStage, limit->second, "the {} shader '{}' cannot use this operation",
                        stageName(entry.stage), entry.name);
  if (demands.derivatives)
    checkDerivativesIn(context, entry, *demands.derivatives);
  if (demands.group && (launchesThreads(entry) || (!hasThreadGroups(entry.stage) && demands.groupShared.empty())))
    context.fail(Rule::SmIncompatibleRequiresGroup, *demands.group, "this needs a thread group, but '{}' has none",
                 entry.name);
}

void checkGroupSharedSize(Context& context, const dxil::EntryPoint& entry, std::vector<GroupSharedUse>& uses) {
  if (uses.empty())
    return;
  if (!hasThreadGroups(entry.stage))
    return context.fail(Rule::SmTGSMUnsupported, uses[0].place, "a {} shader cannot use groupshared memory",
                        stageName(entry.stage));
  std::ranges::stable_sort(uses, {}, &GroupSharedUse::variable);
  u64 size = 0;
  for (size_t index = 0; index < uses.size(); ++index)
    if (index == 0 || uses[index].variable != uses[index - 1].variable)
      size += context.sizeOf(context.module.variables[uses[index].variable].valueType);
  const u32 limit = entry.groupSharedLimit.value_or(entry.stage == Stage::Mesh ? 28 * 1024 : 32 * 1024);
  if (size > limit)
    context.fail(entry.groupSharedLimit ? Rule::SmExplicitTGSMSizeOnEntry : Rule::SmMaxTGSMSizeOnEntry,
                 uses.back().place, "'{}' uses {} bytes of groupshared memory, but may use at most {}", entry.name,
                 size, limit);
}

} // namespace

void checkCallGraph(Context& context) {
  CallWalker walker(context);
  if (context.shader.isLibrary())
    for (u32 function = 0; function < context.functions.size(); ++function)
      walker.walk(function);
  for (const dxil::EntryPoint& entry : context.shader.entryPoints) {
    for (const ValueId root : {entry.function, entry.patchConstantFunction}) {
      if (kindOf(root) != ValueKind::Function)
        continue;
      std::vector<GroupSharedUse> groupShared;
      for (const u32 function : walker.reachedFrom(indexOf(root))) {
        const Demands& demands = context.functions[function].demands;
        // Older validators look no further than the entry point's own code.
        if (function == indexOf(root) || context.shader.validatorVersion.atLeast(1, 8))
          checkDemands(context, entry, demands);
        groupShared.insert(groupShared.end(), demands.groupShared.begin(), demands.groupShared.end());
      }
      checkGroupSharedSize(context, entry, groupShared);
    }
  }
}

} // namespace dxilc::validate
