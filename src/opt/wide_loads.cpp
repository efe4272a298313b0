#include "opt/passes.h"

#include <algorithm>
#include <bit>

namespace dxilc::opt {
namespace {

constexpr u32 offsetOperand = 2, maskOperand = 3, alignmentOperand = 4, statusField = 4;
constexpr u32 wordBytes = 4, mostWords = 4;

/// For each tuple, a bit for each field that is read.
std::vector<u8> findUsedFields(const Body& body) {
  std::vector<u8> used(body.size());
  for (const Inst& inst : body.insts)
    if (inst.op == Op::Extract)
      used[body.operand(inst, 0).index()] |= 1U << inst.immediate;
  return used;
}

/// One element of a structured buffer is in bounds or out of them as a whole, so its words may be read together.
class LoadMerger {
public:
  LoadMerger(Module& module, Body& body) : module_(module), body_(body), usedFields_(findUsedFields(body)) {}

  bool run() {
    for (u32 at = 0; at < body_.size(); ++at) {
      if (ordersMemory(body_.insts[at].op))
        firstOpen_ = groups_.size();
      else if (isCandidate(at))
        join(at);
    }
    if (merged_)
      rewrite();
    return merged_;
  }

private:
  /// A load's result is live from the first load of its group, so members stay this close.
  static constexpr u32 farthest = 48;

  struct Group {
    u32 load;
    /// In bytes.
    u32 begin, end;
  };

  bool isCandidate(u32 at) const {
    const Inst& inst = body_.insts[at];
    if ((inst.op != Op::RawBufferLoad && inst.op != Op::BufferLoad) || inst.overload().width() != 32 ||
        usedFields_[at] == 0 || usedFields_[at] >> statusField != 0)
      return false;
    const Resource* resource = resourceBehind(module_, body_, body_.operand(inst, 0));
    return resource != nullptr && resource->properties.kind == ops::ResourceKind::StructuredBuffer &&
           module_.constants.bitsOf(body_.operand(inst, offsetOperand)).value_or(1) % wordBytes == 0;
  }

  u32 offsetOf(const Inst& load) const {
    return static_cast<u32>(module_.constants[body_.operand(load, offsetOperand)].bits);
  }

  void join(u32 at) {
    const Inst& load = body_.insts[at];
    const u32 begin = offsetOf(load), end = begin + wordBytes * std::bit_width(usedFields_[at]);
    groupOf_.resize(body_.size(), none);
    for (size_t index = groups_.size(); index-- > firstOpen_ && at - groups_[index].load <= farthest;) {
      Group& group = groups_[index];
      const Inst& first = body_.insts[group.load];
      const Group both{group.load, std::min(group.begin, begin), std::max(group.end, end)};
      const bool touches = begin <= group.end && group.begin <= end;
      if (touches && both.end - both.begin <= wordBytes * mostWords && first.op == load.op &&
          first.immediate == load.immediate &&
          std::ranges::equal(body_.operandsOf(first).first(2), body_.operandsOf(load).first(2))) {
        group = both;
        groupOf_[at] = static_cast<u32>(index);
        merged_ = true;
        return;
      }
    }
    groupOf_[at] = static_cast<u32>(groups_.size());
    groups_.push_back({at, begin, end});
  }

  void rewrite() {
    for (Inst& inst : body_.insts) {
      if (inst.op != Op::Extract || groupOf_[body_.operand(inst, 0).index()] == none)
        continue;
      Value& tuple = body_.operandsOf(inst)[0];
      const Group& group = groups_[groupOf_[tuple.index()]];
      inst.immediate += (offsetOf(body_[tuple]) - group.begin) / wordBytes;
      tuple = Value::ofInst(group.load);
    }
    for (const Group& group : groups_) {
      Inst& load = body_.insts[group.load];
      if (load.op == Op::RawBufferLoad && group.begin != offsetOf(load))
        body_.operandsOf(load)[alignmentOperand] = module_.constants.ofBits(Scalar::I32, wordBytes);
      body_.operandsOf(load)[offsetOperand] = module_.constants.ofBits(Scalar::I32, group.begin);
    }
  }

  Module& module_;
  Body& body_;
  const std::vector<u8> usedFields_;
  std::vector<Group> groups_;
  std::vector<u32> groupOf_;
  /// The groups before this one have had a write or a branch since.
  size_t firstOpen_ = 0;
  bool merged_ = false;
};

} // namespace

bool mergeLoads(Module& module, Body& body) { return LoadMerger(module, body).run(); }

void narrowLoads(Module& module, Body& body) {
  const std::vector<u8> usedFields = findUsedFields(body);
  for (u32 at = 0; at < body.size(); ++at)
    if (const u32 data = usedFields[at] & lowBits(statusField); body.insts[at].op == Op::RawBufferLoad && data != 0)
      body.operandsOf(body.insts[at])[maskOperand] = module.constants.ofBits(Scalar::I8, lowBits(std::bit_width(data)));
}

} // namespace dxilc::opt
