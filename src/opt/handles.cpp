#include "base/hash_map.h"
#include "base/small_vector.h"
#include "opt/passes.h"
#include "opt/resource_choices.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

bool isChosenHandle(const Module& module, const Body& body, Value value) {
  return value.isInst() && body[value].op == Op::Handle && !module.constants.bitsOf(body.operand(body[value], 0));
}

/// For each access through a chosen handle.
using SplitAccesses = HashMap<u32, const Combinations*>;

/// Repeats each access through chosen handles once for each combination of resources.
class AccessSplitter {
public:
  AccessSplitter(Module& module, Body& body, const SplitAccesses& accesses)
      : splicer_(module, body), source_(splicer_.source()), builder_(splicer_.builder()), accesses_(accesses) {
    for (u32 index = 0; index < source_.size(); ++index)
      if (const Inst& inst = source_.insts[index];
          inst.op == Op::Extract && accesses_.contains(source_.operand(inst, 0).index()))
        extracts_[source_.operand(inst, 0).index()].push_back(index);
  }

  void run() {
    for (u32 index = 0; index < source_.size(); ++index) {
      const Inst& inst = source_.insts[index];
      if (isChoice(Value::ofInst(index)) ||
          (inst.op == Op::Extract && extracts_.contains(source_.operand(inst, 0).index())))
        continue;
      if (!accesses_.contains(index)) {
        splicer_.copy(index);
        continue;
      }
      builder_.setLocation(inst.loc);
      const SmallVector<Value> results = split(index, 0, *accesses_.at(index), 0);
      const SmallVector<u32> outputs = outputsOf(index);
      for (size_t position = 0; position < outputs.size(); ++position)
        splicer_.replace(outputs[position], results[position]);
    }
  }

private:
  bool isChoice(Value value) const { return isChosenHandle(builder_.module(), source_, value); }

  /// A tuple cannot leave a region, so its parts do.
  SmallVector<u32> outputsOf(u32 access) {
    const Type type = source_.insts[access].type;
    return type == Scalar::Tuple  ? extracts_[access]
           : type == Scalar::Void ? SmallVector<u32>()
                                  : SmallVector<u32>{access};
  }

  /// Settles the handles among the operands from `position` on, then makes the access. The combinations agree on
  /// the handles that are `settled` already.
  SmallVector<Value> split(u32 access, u32 position, std::span<const Ranges> combinations, u32 settled) {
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
    const auto candidateOf = [&](const Ranges& ranges) { return ranges[settled]; };
    const Value last = candidateOf(combinations.back());
    const Value range =
        candidateOf(combinations.front()) == last ? last : splicer_[source_.operand(source_.insts[handle], 0)];
    const Region choice = builder_.beginSwitch(range);
    for (auto first = combinations.begin(), end = first; first != combinations.end(); first = end) {
      const Value candidate = candidateOf(*first);
      end = std::find_if(first, combinations.end(), [&](const Ranges& each) { return candidateOf(each) != candidate; });
      if (candidate == last)
        builder_.beginDefault();
      else
        builder_.beginCase({&candidate, 1});
      splicer_.replace(handle, handleWithin(candidate, source_.insts[handle]));
      const SmallVector<Value> results = split(access, position + 1, {first, end}, settled + 1);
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
  const SplitAccesses& accesses_;
  HashMap<u32, SmallVector<u32>> extracts_;
};

} // namespace

bool resolveHandles(Module& module, Body& body, const Structure& structure, Diagnostics& diagnostics) {
  const auto isChosen = [&](Value value) { return isChosenHandle(module, body, value); };
  u32 index = 0;
  while (index < body.size() && !isChosen(Value::ofInst(index)))
    ++index;
  if (index == body.size())
    return false;

  ResourceChoices choices(module, body, structure, diagnostics);
  SplitAccesses accesses;
  for (; index < body.size(); ++index) {
    Ranges ranges;
    for (const Value operand : body.operandsOf(body.insts[index]))
      if (isChosen(operand))
        ranges.push_back(body.operand(body[operand], 0));
    if (!ranges.empty())
      accesses.emplace(index, &choices.find(ranges, body.insts[index].loc));
  }
  AccessSplitter(module, body, accesses).run();
  return true;
}

} // namespace dxilc::opt
