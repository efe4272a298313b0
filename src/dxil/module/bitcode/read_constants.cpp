#include "base/format.h"
#include "dxil/module/bitcode/reader.h"

namespace dxilc::dxil::bitcode {
namespace {

constexpr u64 maxConstantParts = 1 << 24;

/// Constants may name later ones, so those with operands are made at the end of the block.
class ConstantReader {
public:
  explicit ConstantReader(Reader& reader)
      : reader_(reader), in_(reader.in), module_(reader.module), firstNumber_(reader.values.size()) {}

  void read() {
    while (in_.nextRecord()) {
      if (in_.code() == ConstantCode::SetType)
        type_ = reader_.takeValueType();
      else
        reader_.values.push_back(readConstant());
    }
    for (size_t number = firstNumber_; number < reader_.values.size(); ++number)
      resolve(number, 0);
  }

private:
  struct Deferred {
    Constant constant;
    std::vector<u64> operands;
  };

  /// Stands in `Reader::values` for an entry of `deferred_`.
  ValueId defer(const Constant& constant, std::vector<u64> operands) {
    deferred_.push_back({constant, std::move(operands)});
    deferred_.back().constant.type = type_;
    return makeValue(ValueKind::None, static_cast<u32>(deferred_.size() - 1));
  }

  ValueId deferExpression(Constant constant, std::vector<u64> operands) {
    constant.kind = ConstantKind::Expression;
    return defer(constant, std::move(operands));
  }

  void require(bool fitsType) const {
    if (!fitsType)
      in_.fail("a constant does not fit its type");
  }

  ValueId readConstant() {
    switch (in_.code()) {
    case ConstantCode::Null: return module_.zero(type_);
    case ConstantCode::Undef: return module_.undef(type_);
    case ConstantCode::Integer:
    // Only the low 64 bits of a wider integer are kept, since its type alone makes a module invalid.
    case ConstantCode::WideInteger:
      require(module_[type_].isInteger());
      return module_.scalar(type_, decodeSigned(in_.take()));
    case ConstantCode::Float: require(module_[type_].isFloatingPoint()); return module_.scalar(type_, in_.take());
    case ConstantCode::Aggregate: return readAggregate();
    case ConstantCode::String:
    case ConstantCode::CString:
    case ConstantCode::Data: return readData();
    case ConstantCode::Binary: return readBinary();
    case ConstantCode::Cast: return readCast();
    case ConstantCode::Gep:
    case ConstantCode::InBoundsGep: return readGep();
    case ConstantCode::Select: return deferExpression({.opcode = Opcode::Select}, {in_.take(), in_.take(), in_.take()});
    case ConstantCode::Compare: return readCompare();
    default: in_.fail(fmt::format("DXIL has no constant with code {}", in_.code()));
    }
  }

  ValueId readAggregate() {
    const Type& type = module_[type_];
    const std::span<const u64> operands = in_.takeRest();
    require(type.isSequence() ? operands.size() == type.count
                              : type.kind == TypeKind::Struct && operands.size() == type.members.size());
    return defer({.kind = ConstantKind::Aggregate}, {operands.begin(), operands.end()});
  }

  ValueId readData() {
    const std::span<const u64> operands = in_.takeRest();
    std::vector<u64> data(operands.begin(), operands.end());
    if (in_.code() == ConstantCode::CString)
      data.push_back(0);
    const Type& type = module_[type_];
    require(type.isSequence() && module_[type.element].isScalar() && type.count == data.size());
    return module_.scalars(type_, data);
  }

  ValueId readBinary() {
    const Opcode opcode = reader_.takeBinaryOpcode(type_);
    std::vector<u64> operands{in_.take(), in_.take()};
    return deferExpression({.opcode = opcode, .flags = static_cast<u8>(in_.takeOr(0) & flag::fast)},
                           std::move(operands));
  }

  ValueId readCast() {
    const Opcode opcode = reader_.takeCastOpcode();
    reader_.takeType();
    return deferExpression({.opcode = opcode}, {in_.take()});
  }

  ValueId readGep() {
    Constant gep{.opcode = Opcode::GetElementPtr};
    if (in_.code() == ConstantCode::InBoundsGep)
      gep.flags = flag::inBounds;
    if (in_.remaining() % 2 != 0)
      gep.sourceType = reader_.takeType();
    std::vector<u64> operands;
    do {
      const TypeId type = reader_.takeType();
      if (gep.sourceType == TypeId::None)
        gep.sourceType = module_[type].element;
      require(gep.sourceType != TypeId::None);
      operands.push_back(in_.take());
    } while (in_.remaining() != 0);
    return deferExpression(gep, std::move(operands));
  }

  ValueId readCompare() {
    reader_.takeType();
    std::vector<u64> operands{in_.take(), in_.take()};
    const Predicate predicate = reader_.takePredicate();
    return deferExpression(
        {.opcode = comparesIntegers(predicate) ? Opcode::ICmp : Opcode::FCmp, .predicate = predicate},
        std::move(operands));
  }

  Extent extentOf(ValueId value) const {
    if (kindOf(value) != ValueKind::Constant)
      return {};
    if (module_.constant(value).operands.empty())
      return {1, 1 + module_.constant(value).data.size()};
    return reader_.constantExtents[indexOf(value)];
  }

  ValueId resolve(u64 number, u32 depth) {
    const ValueId value = reader_.valueAt(number);
    if (isLocal(value))
      in_.fail("a constant uses a value that is not constant");
    if (kindOf(value) != ValueKind::None)
      return value;
    if (depth > maxNesting)
      in_.fail("a constant holds itself, or is nested too deeply");

    Constant constant = deferred_[indexOf(value)].constant;
    std::vector<ValueId> operands;
    Extent extent;
    for (const u64 operand : deferred_[indexOf(value)].operands) {
      const ValueId resolved = resolve(operand, depth + 1);
      if (constant.kind == ConstantKind::Aggregate)
        require(module_.typeOf(resolved) == module_.memberType(constant.type, operands.size()));
      operands.push_back(resolved);
      extent.include(extentOf(resolved));
    }
    if (extent.depth > maxNesting || extent.parts > maxConstantParts)
      in_.fail("a constant is nested too deeply or has too many parts");

    constant.operands = operands;
    const ValueId made = constant.kind == ConstantKind::Aggregate ? module_.aggregate(constant.type, operands)
                                                                  : module_.intern(constant);
    reader_.constantExtents.resize(module_.constantCount());
    reader_.constantExtents[indexOf(made)] = extent;
    return reader_.values[number] = made;
  }

  Reader& reader_;
  BitReader& in_;
  Module& module_;
  size_t firstNumber_;
  TypeId type_ = TypeId::I32;
  std::vector<Deferred> deferred_;
};

} // namespace

void readConstants(Reader& reader) { ConstantReader(reader).read(); }

} // namespace dxilc::dxil::bitcode
