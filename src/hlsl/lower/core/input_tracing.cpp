#include "hlsl/lower/core/input_tracing.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/frame.h"

namespace dxilc::lower {
namespace {

/// All the scalars of a signature.
constexpr u32 maxTracedScalars = 128;

class InputTracer {
public:
  InputTracer(Context& context, const InputReader& reread)
      : context_(context), builder_(context.builder), body_(builder_.body()), reread_(reread) {}

  Value trace(Value value) {
    if (!value.isInst())
      return {};
    const NodeScope scope(context_, SourceLoc::None);
    const ir::Inst inst = body_[value];
    SmallVector<Value> operands(body_.operandsOf(inst).begin(), body_.operandsOf(inst).end());
    switch (inst.op) {
    case Op::Load: return traceLoad(inst, value.index());
    // A component that is chosen at run time.
    case Op::Select: return remake(inst, operands, {1, 2});
    // A bool.
    case Op::Compare: return context_.bitsOf(operands[1]) == u64{0} ? remake(inst, operands, {0}) : Value();
    default: return reread_(value);
    }
  }

private:
  Value remake(const ir::Inst& inst, SmallVector<Value>& operands, std::initializer_list<u32> traced) {
    for (const u32 position : traced)
      if (!(operands[position] = trace(operands[position])))
        return {};
    return builder_.make(inst.op, inst.type, inst.immediate, asSpan(operands));
  }

  Value traceLoad(const ir::Inst& load, u32 position) {
    const ir::Object& object = context_.module[load.object()];
    if (object.storage != ir::Storage::Local || object.record || object.count > maxTracedScalars)
      return {};
    const Value index = body_.operand(load, 0);
    if (index.isConstant())
      return trace(lastStored(load.object(), index, position));
    const Values choices = context_.generate(
        object.count, [&](u32 i) { return trace(lastStored(load.object(), builder_.int32(i), position)); });
    return std::ranges::count(choices, Value()) == 0 ? pick(context_, choices, index) : Value();
  }

  /// What a scalar of a local holds before the instruction at `position`, if one store on every path decides it.
  Value lastStored(ir::ObjectId object, Value index, u32 position) const {
    while (position-- != 0) {
      const ir::Inst& inst = body_.insts[position];
      if (inst.op != Op::Store || inst.object() != object)
        continue;
      const Value where = body_.operand(inst, 1);
      if (where == index && builder_.isAvailable(Value::ofInst(position)))
        return body_.operand(inst, 0);
      if (where == index || !where.isConstant())
        break;
    }
    return {};
  }

  Context& context_;
  ir::Builder& builder_;
  const ir::Body& body_;
  const InputReader& reread_;
};

} // namespace

Value rereadInput(Context& context, Value value, const InputReader& reread) {
  return context.builder.isReachable() ? InputTracer(context, reread).trace(value) : value;
}

} // namespace dxilc::lower
