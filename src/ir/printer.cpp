#include "ir/printer.h"

#include "base/format.h"

namespace dxilc::ir {
namespace {

class Printer {
public:
  Printer(const Module& module, const Body& body) : module_(module), body_(body) {}

  std::string print(std::string_view name) && {
    appendFormat(out_, "function {}\n", name);
    unsigned depth = 1;
    for (u32 index = 0; index < body_.size(); ++index) {
      const Inst& inst = body_.insts[index];
      if (inst.op == Op::Nop)
        continue;
      depth -= inst.op == Op::End;
      out_.append(size_t{2} * (depth - (inst.op == Op::Else || inst.op == Op::Case)), ' ');
      printInst(index, inst);
      depth += opensRegion(inst.op);
    }
    return std::move(out_);
  }

private:
  void printInst(u32 index, const Inst& inst) {
    if (inst.type != Scalar::Void || opensRegion(inst.op))
      appendFormat(out_, "%{} = ", index);
    out_ += nameOf(inst.op);
    if (inst.type != Scalar::Void)
      printType(inst.type);
    printImmediate(inst);
    const char* separator = " ";
    for (const Value operand : body_.operandsOf(inst)) {
      out_ += std::exchange(separator, ", ");
      printValue(operand);
    }
    out_ += inst.precise ? " precise" : "";
    out_ += inst.relaxed ? " relaxed" : "";
    out_ += inst.nonUniform ? " nonuniform\n" : "\n";
  }

  void printType(Type type) {
    constexpr std::string_view names[] = {"void", "bool",   "i8",   "i16",    "i32", "i64",   "f16",    "f32",
                                          "f64",  "handle", "node", "record", "hit", "tuple", "foreign"};
    appendFormat(out_, ".{}", names[static_cast<size_t>(type.scalar())]);
    if (type.lanes() != 0)
      appendFormat(out_, "x{}", type.lanes());
  }

  void printImmediate(const Inst& inst) {
    constexpr std::string_view hints[] = {"",       "branch",     "flatten", "forcecase",    "call",
                                          "unroll", "try unroll", "loop",    "driver unroll"};
    constexpr std::string_view floatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                                    "uno",   "ueq", "ugt", "uge", "ult", "ule", "une"};
    constexpr std::string_view intPredicates[] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
    if (accessesObject(inst.op)) {
      out_ += ' ';
      printValue(Value::ofObject(inst.object()));
    } else if (opensRegion(inst.op) && inst.hint() != Hint::None) {
      appendFormat(out_, " [{}]", hints[inst.immediate]);
    } else if (inst.op == Op::Exit || inst.op == Op::Continue || inst.op == Op::End) {
      appendFormat(out_, " ^{}", inst.immediate);
    } else if (inst.op == Op::Compare) {
      const u32 firstInteger = static_cast<u32>(Predicate::Eq);
      appendFormat(out_, " {}",
                   inst.immediate < firstInteger ? floatPredicates[inst.immediate]
                                                 : intPredicates[inst.immediate - firstInteger]);
    } else if (inst.op == Op::Call) {
      appendFormat(out_, " {}", module_.functions[inst.immediate].name);
    } else if (inst.op == Op::Extract || inst.op == Op::ExtractLane || inst.op == Op::Argument || isNative(inst.op)) {
      appendFormat(out_, " #{}", inst.immediate);
    }
  }

  void printValue(Value value) {
    if (!value) {
      out_ += "none";
    } else if (value.isInst()) {
      appendFormat(out_, "%{}", value.index());
    } else if (value.isObject()) {
      appendFormat(out_, "@{}.{}", module_.objects[value.index()].name, value.index());
    } else if (const Constant& constant = module_.constants[value]; constant.isUndef) {
      out_ += "undef";
    } else if (constant.type.isFloat()) {
      appendFormat(out_, "{:#}", decodeFloat(constant.type, constant.bits));
    } else if (constant.type.width() > 1) {
      appendFormat(out_, "{}", signExtend(constant.bits, constant.type.width()));
    } else {
      appendFormat(out_, "{}", constant.bits != 0);
    }
  }

  const Module& module_;
  const Body& body_;
  std::string out_;
};

} // namespace

std::string print(const Module& module, const Function& function) {
  return Printer(module, function.body).print(function.name);
}

} // namespace dxilc::ir
