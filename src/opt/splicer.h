#pragma once

#include "base/small_vector.h"
#include "ir/builder.h"
#include "opt/note_copier.h"
#include "opt/structure.h"

#include <optional>
#include <utility>

namespace dxilc::opt {

/// Writes a body again in order, for a pass that replaces a few instructions and leaves the rest alone.
class Splicer {
public:
  Splicer(Module& module, Body& body) : source_(std::exchange(body, {})), builder_(module, body), map_(source_.size()) {
    body.insts.reserve(source_.insts.size());
    body.operands.reserve(source_.operands.size());
    if (!source_.notes.empty())
      notes_.emplace(source_, body, map_);
  }

  const Body& source() const { return source_; }
  Body takeSource() && { return std::move(source_); }
  Builder& builder() { return builder_; }

  Value operator[](Value old) const { return old.isInst() ? map_[old.index()] : old; }
  void replace(u32 index, Value value) {
    map_[index] = value;
    if (notes_)
      notes_->define(index);
  }

  /// Says that the pass has come to an instruction. It must, where it replaces control flow and does not copy it.
  void moveTo(u32 index) {
    builder_.setLocation(source_.insts[index].loc);
    if (notes_)
      notes_->moveTo(index);
  }
  /// Says that the pass leaves out the code up to an instruction.
  void skipTo(u32 index) {
    if (notes_)
      notes_->skipTo(index);
  }

  /// The replacements of a source instruction's operands.
  SmallVector<Value> operandsOf(const Inst& inst) const {
    SmallVector<Value> values;
    for (const Value operand : source_.operandsOf(inst))
      values.push_back((*this)[operand]);
    return values;
  }

  /// Appends a copy, which becomes the instruction's replacement.
  Value copy(u32 index) {
    if (notes_)
      notes_->approach(index);
    Body& body = builder_.body();
    Inst& inst = body.insts.emplace_back(source_.insts[index]);
    inst.firstOperand = static_cast<u32>(body.operands.size());
    for (const Value operand : source_.operandsOf(source_.insts[index]))
      body.operands.emplace_back((*this)[operand]);
    if (inst.op >= Op::Else && inst.op <= Op::Continue)
      inst.immediate = map_[inst.immediate].index();
    builder_.setLocation(inst.loc);
    replace(index, Value::ofInst(body.size() - 1));
    return map_[index];
  }

  /// Ends a new If, whose first arm has ended in a jump, with an empty second one.
  void endTest(Value opener) {
    for (const Op op : {Op::Else, Op::Exit, Op::End})
      builder_.append(op, {}, opener.index(), {});
  }

private:
  Body source_;
  Builder builder_;
  std::vector<Value> map_;
  std::optional<NoteCopier> notes_;
};

} // namespace dxilc::opt
