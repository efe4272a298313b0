#include "base/hash_map.h"
#include "base/small_vector.h"
#include "opt/passes.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

using Candidates = SmallVector<Value>;

/// The constants that can reach `range`, in the order of the resources. Empty if they cannot be told.
Candidates traceRange(Module& module, const Body& body, const Structure& structure, Value range) {
  Candidates found;
  HashMap<u32, bool> seen;
  std::vector<Value> pending;
  const auto follow = [&](Value value) {
    if (seen.emplace(value.bits(), true).second)
      pending.push_back(value);
  };
  for (follow(range); !pending.empty();) {
    const Value value = pending.back();
    pending.pop_back();
    if (value.isConstant()) {
      if (module.constants.bitsOf(value).value_or(none) < module.resources.size())
        found.push_back(value);
      continue;
    }
    const Inst& inst = body[value];
    if (inst.op == Op::Result || inst.op == Op::Param) {
      structure.forEachIncoming(value.index(), follow);
    } else if (inst.op == Op::Select) {
      follow(body.operand(inst, 1));
      follow(body.operand(inst, 2));
    } else if (inst.op == Op::ZExt && module.typeOf(body, body.operand(inst, 0)) == Scalar::Bool) {
      follow(module.constants.ofBits(inst.type, 0));
      follow(module.constants.ofBits(inst.type, 1));
    } else if (inst.op == Op::Load && module[inst.object()].storage <= Storage::Constant) {
      structure.forEachStoredValue(inst.object(), follow);
      for (const Value initial : module[inst.object()].initializer)
        follow(initial);
    } else {
      return {};
    }
  }
  std::sort(found.begin(), found.end(),
            [&](Value a, Value b) { return module.constants[a].bits < module.constants[b].bits; });
  return found;
}

/// Repeats each access through a chosen handle once for each candidate.
class AccessSplitter {
public:
  AccessSplitter(Module& module, Body& body, HashMap<u32, Candidates> choices)
      : splicer_(module, body), source_(splicer_.source()), builder_(splicer_.builder()), choices_(std::move(choices)) {
    for (u32 index = 0; index < source_.size(); ++index)
      if (const Inst& inst = source_.insts[index];
          inst.op == Op::Extract && usesChoice(source_[source_.operand(inst, 0)]))
        extracts_[source_.operand(inst, 0).index()].push_back(index);
  }

  void run() {
    for (u32 index = 0; index < source_.size(); ++index) {
      const Inst& inst = source_.insts[index];
      if (choices_.contains(index) || (inst.op == Op::Extract && extracts_.contains(source_.operand(inst, 0).index())))
        continue;
      if (!usesChoice(inst)) {
        splicer_.copy(index);
        continue;
      }
      builder_.setLocation(inst.loc);
      const SmallVector<Value> results = split(index, 0);
      const SmallVector<u32> outputs = outputsOf(index);
      for (size_t position = 0; position < outputs.size(); ++position)
        splicer_.replace(outputs[position], results[position]);
    }
  }

private:
  bool isChoice(Value value) const { return value.isInst() && choices_.contains(value.index()); }

  bool usesChoice(const Inst& inst) const {
    const Values operands = source_.operandsOf(inst);
    return std::any_of(operands.begin(), operands.end(), [&](Value operand) { return isChoice(operand); });
  }

  /// A tuple cannot leave a region, so its parts do.
  SmallVector<u32> outputsOf(u32 access) {
    const Type type = source_.insts[access].type;
    return type == Scalar::Tuple  ? extracts_[access]
           : type == Scalar::Void ? SmallVector<u32>()
                                  : SmallVector<u32>{access};
  }

  /// Settles the handles among the operands from `position` on, then makes the access.
  SmallVector<Value> split(u32 access, u32 position) {
    const Values operands = source_.operandsOf(source_.insts[access]);
    while (position < operands.size() && !isChoice(operands[position]))
      ++position;
    if (position == operands.size()) {
      const Value copy = splicer_.copy(access);
      SmallVector<Value> results;
      for (const u32 output : outputsOf(access))
        results.push_back(output == access ? copy : splicer_.copy(output));
      return results;
    }

    const u32 handle = operands[position].index();
    const Candidates& candidates = choices_.at(handle);
    const Value range = candidates.size() == 1 ? candidates[0] : splicer_[source_.operand(source_.insts[handle], 0)];
    const Region choice = builder_.beginSwitch(range);
    for (const Value& candidate : candidates) {
      if (candidate == candidates.back())
        builder_.beginDefault();
      else
        builder_.beginCase({&candidate, 1});
      splicer_.replace(handle, handleWithin(candidate, source_.insts[handle]));
      const SmallVector<Value> results = split(access, position + 1);
      builder_.exit(choice, asSpan(results));
    }
    const Values results = builder_.end();
    return {results.begin(), results.end()};
  }

  Value handleWithin(Value range, const Inst& chosen) {
    const Resource& resource = builder_.module().resources[builder_.constants()[range].bits];
    const bool isIndexed = resource.isHeapView || !resource.dimensions.empty();
    const Value handle = builder_.handle(range, isIndexed ? splicer_[source_.operand(chosen, 1)] : builder_.int32(0));
    builder_.body().insts[handle.index()].nonUniform = isIndexed && chosen.nonUniform;
    return handle;
  }

  Splicer splicer_;
  const Body& source_;
  Builder& builder_;
  const HashMap<u32, Candidates> choices_;
  HashMap<u32, SmallVector<u32>> extracts_;
};

} // namespace

bool resolveHandles(Module& module, Body& body, const Structure& structure, Diagnostics& diagnostics) {
  HashMap<u32, Candidates> choices;
  for (u32 index = 0; index < body.size(); ++index) {
    const Inst& inst = body.insts[index];
    if (inst.op != Op::Handle || module.constants.bitsOf(body.operand(inst, 0)))
      continue;
    Candidates candidates = traceRange(module, body, structure, body.operand(inst, 0));
    if (candidates.empty())
      diagnostics.fatal(inst.loc, "local resource is used, but no global resource is known to be assigned to it");
    choices.emplace(index, std::move(candidates));
  }
  if (choices.empty())
    return false;
  AccessSplitter(module, body, std::move(choices)).run();
  return true;
}

} // namespace dxilc::opt
