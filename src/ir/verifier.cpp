#include "ir/verifier.h"

#include "base/format.h"

#include <algorithm>
#include <functional>

namespace dxilc::ir {
namespace {

struct Fault {
  std::string message;
};

void require(bool holds, const char* otherwise) {
  if (!holds)
    throw Fault{otherwise};
}

class TypeChecker {
public:
  TypeChecker(const Module& module, const Function& function) : module_(module), function_(function) {}

  void check(const Inst& inst) const {
    const Values operands = function_.body.operandsOf(inst);
    if (isDxil(inst.op))
      return checkDxil(inst, operands);
    require(inst.op == Op::Call || std::none_of(operands.begin(), operands.end(), std::mem_fn(&Value::isObject)),
            "an object is used as a value");
    if (accessesObject(inst.op))
      return checkAccess(inst, operands);
    if (isCast(inst.op))
      return require(operands.size() == 1 && isLegalCast(inst.op, typeOf(operands[0]), inst.type), "bad conversion");
    if (isBinary(inst.op)) {
      require(inst.op >= Op::FAdd ? inst.type.isFloat() : inst.type.isInteger(), "wrong kind of number");
      return expect(operands, {inst.type, inst.type});
    }
    switch (inst.op) {
    case Op::Compare:
      expect(operands, {typeOf(operands[0]), typeOf(operands[0])});
      return require(typeOf(operands[0]).isFloat() == (inst.predicate() < Predicate::Eq), "wrong kind of predicate");
    case Op::Select: return expect(operands, {{Scalar::Bool, typeOf(operands[0]).lanes()}, inst.type, inst.type});
    case Op::Extract: return expect(operands, {Scalar::Tuple});
    case Op::Handle: return expect(operands, {Scalar::I32, Scalar::I32});
    case Op::If: return expect(operands, {Scalar::Bool});
    case Op::Return:
      return function_.returnType == Scalar::Void ? expect(operands, {}) : expect(operands, {function_.returnType});
    default: return;
    }
  }

private:
  Type typeOf(Value value) const { return module_.typeOf(function_.body, value); }

  void expect(Values operands, std::initializer_list<Type> types) const {
    require(std::equal(operands.begin(), operands.end(), types.begin(), types.end(),
                       [&](Value operand, Type type) { return typeOf(operand) == type; }),
            "wrong number or types of operands");
  }

  static bool isLegalCast(Op op, Type from, Type to) {
    switch (op) {
    case Op::Trunc: return from.isInteger() && to.isInteger() && from.width() > to.width();
    case Op::ZExt:
    case Op::SExt: return from.isInteger() && to.isInteger() && from.width() < to.width();
    case Op::FloatToU:
    case Op::FloatToS: return from.isFloat() && to.isInteger();
    case Op::UToFloat:
    case Op::SToFloat: return from.isInteger() && to.isFloat();
    case Op::FTrunc: return from.isFloat() && to.isFloat() && from.width() > to.width();
    case Op::FExt: return from.isFloat() && to.isFloat() && from.width() < to.width();
    default: return from.width() == to.width() && from.lanes() == to.lanes();
    }
  }

  void checkDxil(const Inst& inst, Values operands) const {
    const std::span<const ops::Parameter> parameters = ops::info(opcodeOf(inst.op)).parameters;
    require(operands.size() == parameters.size(), "wrong number of operands");
    for (size_t position = 0; position < operands.size(); ++position) {
      if (isOpen(parameters[position].type))
        continue;
      const Type wanted = typeFrom(parameters[position].type, inst.overload());
      if (!operands[position].isObject() && wanted != Scalar::Tuple && typeOf(operands[position]) != wanted)
        throw Fault{fmt::format("operand '{}' has the wrong type", parameters[position].name)};
    }
  }

  void checkAccess(const Inst& inst, Values operands) const {
    require(inst.immediate < module_.objects.size(), "no such object");
    const Object& object = module_[inst.object()];
    require(inst.op == Op::Load || object.storage != Storage::Constant, "a constant is written");
    if (object.record)
      return;
    if (inst.op == Op::Store)
      return expect(operands, {object.element, Scalar::I32});
    if (inst.op == Op::Load) {
      expect(operands, {Scalar::I32});
      require(inst.type == object.element, "the type is not the object's");
    }
  }

  const Module& module_;
  const Function& function_;
};

/// Follows the regions, with the ordered list of the instructions that dominate each place.
class FlowChecker {
public:
  FlowChecker(const Module& module, const Body& body) : module_(module), body_(body) {}

  void check(u32 index, const Inst& inst) {
    for (const Value operand : body_.operandsOf(inst)) {
      require(static_cast<bool>(operand), "an operand is missing");
      require(!operand.isInst() || std::binary_search(available_.begin(), available_.end(), operand.index()),
              "an operand does not dominate its use, or escapes from a loop");
    }
    const bool endsArm = inst.op == Op::Else || inst.op == Op::Case || inst.op == Op::End;
    require(reachable_ != endsArm, endsArm ? "an arm has no terminator" : "the instruction is unreachable");
    if (endsArm)
      return endArm(index, inst);
    if (opensRegion(inst.op))
      open_.push_back({index, available_.size(), {}, {}});
    if (inst.op == Op::Exit)
      recordExit(inst);
    if (inst.op == Op::Continue) {
      require(body_.insts[enclosing(inst.immediate)->opener].op == Op::Loop, "the target is no loop");
      requireIncoming(inst, inst.immediate + 1, Op::Param);
    }
    reachable_ = !isTerminator(inst.op) && inst.op != Op::Switch;
    if (inst.type != Scalar::Void)
      available_.push_back(index);
  }

  void finish() const { require(open_.empty() && !reachable_, "the function is not closed"); }

private:
  struct Open {
    u32 opener;
    size_t availableAtStart;
    std::vector<const Inst*> exits;
    /// Of what the region defines, the part that dominates all exits so far.
    std::vector<u32> common;
  };

  std::vector<Open>::iterator enclosing(u32 opener) {
    const auto found =
        std::find_if(open_.rbegin(), open_.rend(), [&](const Open& open) { return open.opener == opener; });
    require(found != open_.rend(), "the target does not enclose the instruction");
    return found.base() - 1;
  }

  void recordExit(const Inst& exit) {
    const auto target = enclosing(exit.immediate);
    const auto loop =
        std::find_if(target, open_.end(), [&](const Open& open) { return body_.insts[open.opener].op == Op::Loop; });
    const auto first = available_.begin() + static_cast<std::ptrdiff_t>(target->availableAtStart);
    const auto last = loop == open_.end() ? available_.end() : std::lower_bound(first, available_.end(), loop->opener);
    if (target->exits.empty())
      target->common.assign(first, last);
    else
      std::erase_if(target->common, [&](u32 value) { return !std::binary_search(first, last, value); });
    target->exits.push_back(&exit);
  }

  void requireIncoming(const Inst& jump, u32 at, Op receiver) const {
    for (const Value operand : body_.operandsOf(jump)) {
      require(at < body_.size() && body_.insts[at].op == receiver, "a jump gives too many values");
      require(body_.insts[at++].type == module_.typeOf(body_, operand), "a jump gives a value of the wrong type");
    }
    require(at == body_.size() || body_.insts[at].op != receiver, "a jump gives too few values");
  }

  void endArm(u32 index, const Inst& marker) {
    require(!open_.empty() && open_.back().opener == marker.immediate, "the regions do not nest");
    const Open& region = open_.back();
    available_.resize(region.availableAtStart);
    reachable_ = marker.op != Op::End || !region.exits.empty();
    if (marker.op != Op::End)
      return;
    for (const Inst* exit : region.exits)
      requireIncoming(*exit, index + 1, Op::Result);
    available_.insert(available_.end(), region.common.begin(), region.common.end());
    open_.pop_back();
  }

  const Module& module_;
  const Body& body_;
  std::vector<Open> open_;
  std::vector<u32> available_;
  bool reachable_ = true;
};

} // namespace

std::string verify(const Module& module, const Function& function) {
  const Body& body = function.body;
  FlowChecker flow(module, body);
  u32 index = 0;
  try {
    for (; index < body.size(); ++index) {
      if (body.insts[index].op == Op::Nop)
        continue;
      flow.check(index, body.insts[index]);
      TypeChecker(module, function).check(body.insts[index]);
    }
    if (index != 0)
      flow.finish();
    return {};
  } catch (const Fault& fault) {
    return index < body.size() ? fmt::format("%{} ({}): {}", index, nameOf(body.insts[index].op), fault.message)
                               : fault.message;
  }
}

} // namespace dxilc::ir
