#include "import/dxil/instructions.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

/// For an arithmetic operation or a conversion of numbers.
Op operationOf(dxil::Opcode opcode) {
  using enum Op;
  static constexpr Op table[] = {Add,   FAdd, Sub,  FSub,     Mul,      FMul,     DivU,     DivS,   FDiv,
                                 RemU,  RemS, FRem, Shl,      ShrU,     ShrS,     And,      Or,     Xor,
                                 Trunc, ZExt, SExt, FloatToU, FloatToS, UToFloat, SToFloat, FTrunc, FExt};
  constexpr auto first = static_cast<u32>(dxil::Opcode::Add);
  static_assert(std::size(table) == static_cast<u32>(dxil::Opcode::FPExt) - first + 1);
  return opcode == dxil::Opcode::BitCast ? Bitcast : table[static_cast<u32>(opcode) - first];
}

/// A bitcast that changes the number of lanes, which DXC leaves in libraries for lib_6_x. The first lane is the lowest.
Values regroupBits(Context& context, Values from, ir::Type to, size_t lanes) {
  ir::Builder& builder = context.builder;
  const unsigned width = builder.typeOf(from[0]).width();
  const auto integerLike = [](unsigned bits) {
    return bits == 1 ? Scalar::Bool : bits == 8 ? Scalar::I8 : ir::integerOfWidth(bits);
  };
  const Scalar source = integerLike(width), target = integerLike(to.width());
  const auto bitsAt = [&](u32 position) {
    Value bits = builder.cast(Op::Bitcast, from[position / width], source);
    if (position % width != 0)
      bits = builder.binary(Op::ShrU, bits, builder.constant(source, position % width));
    return builder.cast(width < to.width() ? Op::ZExt : Op::Trunc, bits, target);
  };
  return context.generate(lanes, [&](u32 lane) {
    Value bits = bitsAt(lane * to.width());
    for (u32 done = width; done < to.width(); done += width)
      bits = builder.binary(Op::Or, bits,
                            builder.binary(Op::Shl, bitsAt(lane * to.width() + done), builder.constant(target, done)));
    return builder.cast(Op::Bitcast, bits, to);
  });
}

/// An operation on numbers or their vectors.
Values translateArithmetic(const Site& site, Op op, u32 immediate = 0) {
  Context& context = site.context;
  const Scalar result = context.shapes.scalarOf(site.instruction.type);
  context.shapes.scalarOf(site.typeOf(0));
  const size_t lanes = context.shapes.of(site.instruction.type).parts;
  SmallVector<Values, 3> operands;
  for (size_t i = 0; i < site.operands.size(); ++i)
    operands.push_back(site.operand(i));
  if (operands.back().size() != lanes)
    return regroupBits(context, operands[0], result, lanes);
  if (op == Op::Bitcast && context.shapes.scalarOf(site.typeOf(0)) == result)
    return operands[0];
  return lanewise(context, lanes, asSpan(operands), [&](Values values, u32 width) {
    return site.builder.make(op, {result, width}, immediate, values);
  });
}

Values translateCompare(const Site& site) {
  const ir::Predicate predicate = site.instruction.predicate;
  if (predicate != ir::Predicate::False && predicate != ir::Predicate::True)
    return translateArithmetic(site, Op::Compare, static_cast<u32>(predicate));
  return site.context.generate(site.context.shapes.of(site.instruction.type).parts,
                               [&](u32) { return site.builder.boolean(predicate == ir::Predicate::True); });
}

Values translateSelect(const Site& site) {
  if (site.context.source[site.instruction.type].kind == TypeKind::Vector)
    return translateArithmetic(site, Op::Select);
  const Value condition = site.scalar(0);
  const Values ifTrue = site.operand(1), ifFalse = site.operand(2);
  return site.context.generate(ifTrue.size(), [&](u32 i) {
    return ifTrue[i] == ifFalse[i] ? ifTrue[i] : site.builder.select(condition, ifTrue[i], ifFalse[i]);
  });
}

Values lanesOf(const Site& site, size_t position) {
  site.context.shapes.scalarOf(site.typeOf(position));
  return site.operand(position);
}

Value selectAtLane(ir::Builder& builder, Value index, u32 lane, Value there, Value elsewhere) {
  return builder.select(builder.compare(ir::Predicate::Eq, index, builder.int32(lane)), there, elsewhere);
}

Values extractElement(const Site& site) {
  const Values lanes = lanesOf(site, 0);
  const Value index = site.frame.int32Of(site.operands[1]);
  if (const std::optional<u64> known = site.builder.constants().bitsOf(index))
    return *known < lanes.size() ? lanes.subspan(*known, 1) : site.context.undefined(site.instruction.type);
  Value chosen = lanes[0];
  for (u32 lane = 1; lane < lanes.size(); ++lane)
    chosen = selectAtLane(site.builder, index, lane, lanes[lane], chosen);
  return site.context.single(chosen);
}

Values insertElement(const Site& site) {
  const Values lanes = lanesOf(site, 0);
  const Value element = site.scalar(1), index = site.frame.int32Of(site.operands[2]);
  const std::optional<u64> known = site.builder.constants().bitsOf(index);
  return site.context.generate(lanes.size(), [&](u32 lane) {
    return !known           ? selectAtLane(site.builder, index, lane, element, lanes[lane])
           : *known == lane ? element
                            : lanes[lane];
  });
}

Values shuffle(const Site& site) {
  const Values first = lanesOf(site, 0), second = site.operand(1), mask = site.operand(2);
  return site.context.generate(mask.size(), [&](u32 i) {
    const u64 lane = site.builder.constants().bitsOf(mask[i]).value_or(~0U);
    if (lane >= 2 * first.size())
      return site.builder.undef(site.builder.typeOf(first[0]));
    return lane < first.size() ? first[lane] : second[lane - first.size()];
  });
}

/// Where the member that the indices name starts among the parts of the first operand.
u32 firstPartOfMember(const Site& site, size_t firstIndex) {
  u32 first = 0;
  TypeId type = site.typeOf(0);
  for (const ValueId index : site.operands.subspan(firstIndex)) {
    if (site.context.shapes.isResource(type))
      fail("the fields of a resource have no meaning in DXIL");
    first += site.context.shapes.before(type, indexOf(index)).parts;
    type = site.context.source.memberType(type, indexOf(index));
  }
  return first;
}

Values insertValue(const Site& site) {
  const u32 first = firstPartOfMember(site, 2);
  const Values whole = site.operand(0), member = site.operand(1);
  return site.context.generate(whole.size(),
                               [&](u32 i) { return i - first < member.size() ? member[i - first] : whole[i]; });
}

} // namespace

Values translateInstruction(const Site& site) {
  using enum dxil::Opcode;
  const dxil::Module& source = site.context.source;
  const dxil::Opcode opcode = site.instruction.opcode;
  if (opcode >= Add && opcode <= FPExt)
    return translateArithmetic(site, operationOf(opcode));
  switch (opcode) {
  case BitCast:
  case AddrSpaceCast:
    return opcode == BitCast && source[site.instruction.type].kind != TypeKind::Pointer
               ? translateArithmetic(site, Op::Bitcast)
               : translatePointerCast(site);
  case ICmp:
  case FCmp: return translateCompare(site);
  case Select: return translateSelect(site);
  case GetElementPtr: return translateGep(site);
  case Load:
  case Store:
  case AtomicRmw:
  case CmpXchg: return translateAccess(site);
  case Call:
    return source.function(site.instruction.callee()).isDxilOp ? translateOperation(site) : translateIntrinsic(site);
  case ExtractElement: return extractElement(site);
  case InsertElement: return insertElement(site);
  case ShuffleVector: return shuffle(site);
  case ExtractValue:
    return site.operand(0).subspan(firstPartOfMember(site, 1), site.context.shapes.of(site.instruction.type).parts);
  case InsertValue: return insertValue(site);
  default: fail("the instruction {} has no meaning in DXIL", nameOf(opcode));
  }
}

} // namespace dxilc::dxil_import
