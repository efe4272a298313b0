#include "dxil/module/bitcode/writer.h"

#include <algorithm>

namespace dxilc::dxil::bitcode {
namespace {

class ConstantWriter {
public:
  ConstantWriter(Writer& writer, ConstantScope scope)
      : module_(writer.module), numbers_(writer.numbers), out_(writer.out), shared_(writer.shared) {
    if (scope == ConstantScope::Function)
      return;
    const u32 valueWidth = std::bit_width(numbers_.moduleValueCount());
    aggregate_ = out_.define({literal(ConstantCode::Aggregate), arrayOf, fixed(valueWidth)});
    string_ = out_.define({literal(ConstantCode::String), arrayOf, fixed(8)});
  }

  void write(const Constant& constant) {
    if (constant.type != currentType_) {
      currentType_ = constant.type;
      out_.push(numbers_[currentType_]);
      out_.record(ConstantCode::SetType, shared_.setType);
    }
    switch (constant.kind) {
    case ConstantKind::Undef: return out_.record(ConstantCode::Undef);
    case ConstantKind::Null: return out_.record(ConstantCode::Null);
    case ConstantKind::Integer:
    case ConstantKind::Float: return writeScalar(constant);
    case ConstantKind::Aggregate: pushOperands(constant); return out_.record(ConstantCode::Aggregate, aggregate_);
    case ConstantKind::Data: return writeData(constant);
    case ConstantKind::Expression: return writeExpression(constant);
    }
  }

private:
  void writeScalar(const Constant& constant) {
    if (constant.bits == 0)
      return out_.record(ConstantCode::Null);
    if (constant.kind == ConstantKind::Float) {
      out_.push(constant.bits);
      return out_.record(ConstantCode::Float);
    }
    out_.push(encodeSigned(signExtend(constant.bits, std::min(module_[constant.type].bits, 64U))));
    out_.record(ConstantCode::Integer, shared_.integer);
  }

  void writeData(const Constant& constant) {
    for (const u64 element : constant.data)
      out_.push(element);
    const Type& type = module_[constant.type];
    if (type.kind == TypeKind::Array && type.element == TypeId::I8)
      return out_.record(ConstantCode::String, string_);
    out_.record(ConstantCode::Data);
  }

  void writeExpression(const Constant& constant) {
    const std::span<const ValueId> operands = constant.operands;
    if (isCast(constant.opcode)) {
      out_.push(castCodeOf(constant.opcode));
      pushTyped(operands[0]);
      return out_.record(ConstantCode::Cast, shared_.constantCast);
    }
    if (isBinary(constant.opcode)) {
      out_.push(binaryCodeOf(constant.opcode));
      pushOperands(constant);
      if (constant.flags != 0)
        out_.push(constant.flags);
      return out_.record(ConstantCode::Binary);
    }
    if (constant.opcode == Opcode::GetElementPtr) {
      out_.push(numbers_[constant.sourceType]);
      for (const ValueId operand : operands)
        pushTyped(operand);
      return out_.record(constant.flags & flag::inBounds ? ConstantCode::InBoundsGep : ConstantCode::Gep);
    }
    if (constant.opcode == Opcode::Select) {
      pushOperands(constant);
      return out_.record(ConstantCode::Select);
    }
    pushTyped(operands[0]);
    out_.push(numbers_[operands[1]], constant.predicate);
    out_.record(ConstantCode::Compare);
  }

  void pushOperands(const Constant& constant) {
    for (const ValueId operand : constant.operands)
      out_.push(numbers_[operand]);
  }

  void pushTyped(ValueId value) { out_.push(numbers_[module_.typeOf(value)], numbers_[value]); }

  const Module& module_;
  const Numbering& numbers_;
  BitWriter& out_;
  const SharedAbbreviations& shared_;
  Abbreviation aggregate_;
  Abbreviation string_;
  TypeId currentType_ = TypeId::None;
};

} // namespace

void writeConstants(Writer& writer, std::span<const ValueId> constants, ConstantScope scope) {
  if (constants.empty())
    return;
  writer.out.enterBlock(BlockId::Constants, 4, SharedAbbreviations::forConstants);
  ConstantWriter constantWriter(writer, scope);
  for (const ValueId value : constants)
    constantWriter.write(writer.module.constant(value));
  writer.out.exitBlock();
}

} // namespace dxilc::dxil::bitcode
