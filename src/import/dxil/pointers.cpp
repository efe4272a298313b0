#include "dxil/module/data_layout.h"
#include "dxil/module/printer.h"
#include "import/dxil/instructions.h"

#include <algorithm>
#include <set>

// A pointer is a column and an index. The column is nearly always a constant. Where it is not, the access becomes a
// switch over the columns that the pointer can have.

namespace dxilc::dxil_import {
namespace {

TypeId pointeeOf(const Context& context, TypeId pointer) {
  if (context.source[pointer].kind != TypeKind::Pointer)
    fail("a vector of pointers has no meaning in DXIL");
  return context.source[pointer].element;
}

/// Calls `step(aggregate, index)` for each index of a getelementptr but the first.
template <class Step> void walkGep(Context& context, TypeId type, std::span<const ValueId> operands, Step&& step) {
  for (const ValueId index : operands.subspan(std::min<size_t>(operands.size(), 2))) {
    if (context.shapes.isResource(type))
      fail("the fields of a resource have no meaning in DXIL");
    step(type, index);
    type = context.source.memberType(type, context.source.integerValue(index).value_or(0));
  }
}

u32 columnsSkippedBy(Context& context, TypeId type, std::span<const ValueId> operands) {
  u32 columns = 0;
  walkGep(context, type, operands, [&](TypeId aggregate, ValueId index) {
    columns += context.shapes.before(aggregate, context.source.integerValue(index).value_or(0)).columns;
  });
  return columns;
}

/// Follows a pointer back to its variables.
class ColumnSearch {
public:
  std::vector<u32> run(Frame& frame, ValueId pointer) {
    constexpr size_t mostSteps = 1U << 16;
    for (reach(&frame, pointer, 0); !pending_.empty();) {
      if (seen_.size() > mostSteps)
        fail("finding the variables behind the pointer takes more than {} steps", mostSteps);
      const auto [owner, value, skipped] = pending_.back();
      pending_.pop_back();
      stepBack(*owner, value, skipped);
    }
    return {found_.begin(), found_.end()};
  }

private:
  using State = std::tuple<Frame*, ValueId, u32>;

  void reach(Frame* frame, ValueId value, u32 skipped) {
    if (seen_.emplace(State(frame, value, skipped), true).second)
      pending_.emplace_back(frame, value, skipped);
  }

  void arrive(const Context& context, Values pointer, u32 skipped) {
    if (const std::optional<u64> column = context.builder.constants().bitsOf(pointer[0]))
      found_.insert(static_cast<u32>(*column) + skipped);
  }

  void stepBack(Frame& frame, ValueId value, u32 skipped) {
    using enum dxil::Opcode;
    Context& context = frame.context;
    if (kindOf(value) == ValueKind::Argument)
      return reach(frame.caller, frame.arguments[indexOf(value)], skipped);
    if (!isLocal(value) || frame.routine.function.instruction(value).opcode == Alloca)
      return arrive(context, frame.partsOf(value), skipped);
    const dxil::Instruction& instruction = frame.routine.function.instruction(value);
    const std::span<const ValueId> operands = frame.routine.function.operands(instruction);
    if (context.source.dxilOpcode(frame.routine.function, instruction) == static_cast<u32>(Op::GetMeshPayload))
      return arrive(context, context.meshPayload(pointeeOf(context, instruction.type)), skipped);
    switch (instruction.opcode) {
    case GetElementPtr:
      return reach(&frame, operands[0], skipped + columnsSkippedBy(context, instruction.sourceType(), operands));
    case BitCast:
    case AddrSpaceCast: return reach(&frame, operands[0], skipped);
    case Select:
    case Phi:
      for (const ValueId operand : operands.subspan(instruction.opcode == Select ? 1 : 0))
        if (kindOf(operand) != ValueKind::Block)
          reach(&frame, operand, skipped);
      return;
    default: fail("a pointer that is the result of {} is not supported", nameOf(instruction.opcode));
    }
  }

  HashMap<State, bool> seen_;
  std::vector<State> pending_;
  std::set<u32> found_;
};

/// Calls `access(address, results)` for the column that the pointer has at run time, and gives the results.
template <class Access> Values accessThrough(Frame& frame, ValueId pointer, Access&& access) {
  Context& context = frame.context;
  ir::Builder& builder = context.builder;
  const Values parts = frame.partsOf(pointer);
  Memory::Parts results;
  if (const std::optional<u64> column = builder.constants().bitsOf(parts[0])) {
    access(Address{static_cast<u32>(*column), parts[1]}, results);
    return context.copy(asSpan(results));
  }

  if (!frame.candidates.contains(pointer))
    frame.candidates[pointer] = ColumnSearch().run(frame, pointer);
  const std::vector<u32> columns = frame.candidates[pointer];
  if (columns.empty())
    fail("the pointer leads to no variable");
  const ir::Region choice = builder.beginSwitch(columns.size() == 1 ? builder.int32(0) : parts[0]);
  for (const u32 column : columns) {
    const Value label = builder.int32(column);
    column == columns.back() ? builder.beginDefault() : builder.beginCase({&label, 1});
    results.clear();
    access(Address{column, parts[1]}, results);
    builder.exit(choice, context.copy(asSpan(results)));
  }
  return context.copy(builder.end());
}

Values loadThrough(Frame& frame, ValueId pointer, TypeId type, u32 element = 0) {
  Context& context = frame.context;
  return accessThrough(frame, pointer, [&](Address address, Memory::Parts& parts) {
    address.index =
        addScaled(context.builder, address.index, context.builder.int32(element), context.shapes.of(type).stride);
    context.memory.load(type, address, parts);
  });
}

void storeThrough(Frame& frame, ValueId pointer, TypeId type, Values parts, u32 element = 0) {
  Context& context = frame.context;
  accessThrough(frame, pointer, [&](Address address, Memory::Parts&) {
    address.index =
        addScaled(context.builder, address.index, context.builder.int32(element), context.shapes.of(type).stride);
    context.memory.store(type, address, parts);
  });
}

Values translateAtomic(const Site& site) {
  const bool compares = site.instruction.opcode == dxil::Opcode::CmpXchg;
  if (!compares && site.instruction.atomicOp == dxil::AtomicOp::Nand)
    fail("atomicrmw nand has no meaning in DXIL");
  const Value first = compares ? site.scalar(1) : site.builder.int32(static_cast<u32>(site.instruction.atomicOp));
  const Value value = site.scalar(site.operands.size() - 1);
  const Values old = accessThrough(site.frame, site.operands[0], [&](Address address, Memory::Parts& parts) {
    parts.push_back(site.context.memory.modify(compares ? Op::CompareExchange : Op::Atomic, address, first, value));
  });
  return compares ? site.context.pair(old[0], site.builder.compare(ir::Predicate::Eq, old[0], first)) : old;
}

/// What a pointer to bytes pointed to before its cast.
TypeId typeBehind(const Frame& frame, ValueId bytes) {
  const dxil::Module& source = frame.context.source;
  const dxil::Function& function = frame.routine.function;
  if (kindOf(bytes) == ValueKind::Instruction && function.instruction(bytes).opcode == dxil::Opcode::BitCast)
    bytes = function.operands(function.instruction(bytes))[0];
  else if (kindOf(bytes) == ValueKind::Constant && source.constant(bytes).opcode == dxil::Opcode::BitCast)
    bytes = source.constant(bytes).operands[0];
  return pointeeOf(frame.context, frame.typeOf(bytes));
}

/// A memcpy or a memset, which must cover whole elements.
void translateTransfer(const Site& site, bool copies) {
  Context& context = site.context;
  const TypeId type = context.source.withoutArrays(typeBehind(site.frame, site.operands[0]));
  const u64 size = dxil::DataLayout(context.source).allocSize(type);
  const std::optional<u64> length = context.source.integerValue(site.operands[2]);
  if (!length || (size != 0 && *length % size != 0))
    fail("only a constant number of whole elements can be copied or filled");
  if (copies ? context.source.withoutArrays(typeBehind(site.frame, site.operands[1])) != type
             : context.source.integerValue(site.operands[1]) != 0U)
    fail("memory can only be copied from memory of the same type, or filled with zeros");
  for (u32 element = 0; context.shapes.of(type).parts != 0 && element * size < *length; ++element)
    storeThrough(site.frame, site.operands[0], type,
                 copies ? loadThrough(site.frame, site.operands[1], type, element) : context.zero(type), element);
}

} // namespace

Values translateGep(const Site& site) {
  Context& context = site.context;
  const TypeId type = site.instruction.sourceType();
  const Values pointer = site.operand(0);
  Value index = pointer[1];
  const auto advance = [&](TypeId element, ValueId count) {
    index = addSubscript(site.builder, index, site.frame.int32Of(count), context.shapes.of(element).stride);
  };
  if (type == TypeId::I8)
    fail("an offset in bytes has no meaning in DXIL");
  if (site.operands.size() > 1)
    advance(type, site.operands[1]);
  walkGep(context, type, site.operands, [&](TypeId aggregate, ValueId member) {
    if (context.source[aggregate].isSequence())
      advance(context.source[aggregate].element, member);
    else
      index = context.memory.indexOfField(aggregate, static_cast<u32>(*context.source.integerValue(member)), index);
  });
  const Value skipped = site.builder.int32(columnsSkippedBy(context, type, site.operands));
  return context.pair(addScaled(site.builder, pointer[0], skipped, 1), index);
}

/// A cast may lead to a first field, as that to a base class does.
Values translatePointerCast(const Site& site) {
  Context& context = site.context;
  const TypeId from = pointeeOf(context, site.typeOf(0)), to = pointeeOf(context, site.instruction.type);
  const Values pointer = site.operand(0);
  if (to == TypeId::I8 || context.shapes.of(to).columns == 0)
    return pointer;
  Value index = pointer[1];
  for (TypeId type = from; type == TypeId::I8 || !context.shapes.areCongruent(type, to);) {
    type = context.source.withoutArrays(type);
    if (context.shapes.of(type).columns <= 1)
      fail("a pointer to {} cannot be used as one to {}", dxil::printType(context.source, from),
           dxil::printType(context.source, to));
    u32 field = 0;
    while (context.shapes.of(context.source[type].members[field]).columns == 0)
      ++field;
    index = context.memory.indexOfField(type, field, index);
    type = context.source[type].members[field];
  }
  return context.pair(pointer[0], index);
}

Values translateAccess(const Site& site) {
  const TypeId type = pointeeOf(site.context, site.typeOf(0));
  if (site.instruction.opcode == dxil::Opcode::Load)
    return loadThrough(site.frame, site.operands[0], type);
  if (site.instruction.opcode != dxil::Opcode::Store)
    return translateAtomic(site);
  storeThrough(site.frame, site.operands[0], type, site.operand(1));
  return {};
}

Values translateIntrinsic(const Site& site) {
  const std::string_view name = site.context.source.function(site.instruction.callee()).name;
  const bool copies = name.starts_with("llvm.memcpy."), isVoid = site.instruction.type == TypeId::Void;
  if (isVoid && site.operands.size() >= 3 && (copies || name.starts_with("llvm.memset.")))
    translateTransfer(site, copies);
  else if (!isVoid ||
           !(name.starts_with("llvm.dbg.") || name.starts_with("llvm.lifetime.") || name == "llvm.donothing"))
    fail("the function '{}' has no meaning in DXIL", name);
  return {};
}

Value payloadOperand(const Site& site, size_t position) {
  const Values pointer = site.operand(position);
  const std::optional<u64> column = site.builder.constants().bitsOf(pointer[0]);
  const TypeId type = pointeeOf(site.context, site.typeOf(position));
  Memory& memory = site.context.memory;
  if (const std::optional<ir::ObjectId> record =
          column ? memory.recordAt(static_cast<u32>(*column), type) : std::nullopt)
    return Value::ofObject(*record);
  const Values contents = loadThrough(site.frame, site.operands[position], type);
  const u32 copy = memory.addRecord(type, {ir::Storage::Local});
  memory.store(type, {copy, site.builder.int32(0)}, contents);
  return Value::ofObject(*memory.recordAt(copy, type));
}

Value sharedOperand(const Site& site, size_t position) {
  const Values pointer = site.operand(position);
  const auto column = static_cast<u32>(site.builder.constants().bitsOf(pointer[0]).value_or(flow::none));
  const TypeId type = site.context.source.withoutArrays(pointeeOf(site.context, site.typeOf(position)));
  const std::optional<ir::ObjectId> array =
      site.context.memory.sharedArrayAt({column, pointer[1]}, site.context.shapes.scalarOf(type));
  if (!array)
    fail("a matrix in memory is supported only at the start of one groupshared array");
  return Value::ofObject(*array);
}

} // namespace dxilc::dxil_import
