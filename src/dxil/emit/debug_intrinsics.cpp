#include "dxil/emit/debug_intrinsics.h"

#include "base/small_vector.h"

#include <utility>

namespace dxilc::emit {
namespace {

using dxil::MetadataId;
using dxil::TypeId;
using dxil::ValueId;
using dxil::ValueKind;

TypeId numberTypeOf(dxil::Module& module, bool isFloat, u32 width) {
  if (!isFloat)
    return module.integerType(width);
  return width == 16 ? TypeId::Half : width == 32 ? TypeId::Float : TypeId::Double;
}

ValueId asOperand(MetadataId node) { return makeValue(ValueKind::Metadata, indexOf(node)); }

/// Where the elements of a home lie among the bits of its variable.
struct BitLayout {
  struct Dimension {
    u64 stride, count;
  };

  BitLayout(const ir::Home& home, const ir::DebugType& type) : first(partAt(type, home.firstSlot)) {
    for (const auto [count, slots] : home.dimensions) {
      if (count == 1)
        continue;
      const u64 stride = partAt(type, home.firstSlot + slots).offset - first.offset;
      if (!dimensions.empty() && dimensions.back().stride * dimensions.back().count == stride)
        dimensions.back().count *= count;
      else
        dimensions.push_back({stride, count});
    }
  }

  bool isContiguous() const {
    return dimensions.empty() || (dimensions.size() == 1 && dimensions[0].stride == first.type->stride());
  }

  ir::DebugPart first;
  /// Innermost first, which is how PIX reads them.
  SmallVector<Dimension, 4> dimensions;
};

bool isJump(const dxil::Instruction& instruction) {
  return instruction.opcode == dxil::Opcode::Ret ||
         (instruction.opcode == dxil::Opcode::Br && instruction.operandCount == 1);
}

bool isSameLine(const dxil::DebugLocation& a, const dxil::DebugLocation& b) {
  return a.line == b.line && a.scope == b.scope && a.inlinedAt == b.inlinedAt;
}

/// What the functions of a module have in common. Each is made when it is first needed.
struct Shared {
  ValueId value = ValueId::None, declare = ValueId::None, nothing = ValueId::None;
  /// By offset and size.
  HashMap<std::pair<u64, u64>, MetadataId> expressions;
};

class BodyDescriber {
public:
  BodyDescriber(const EmittedBody& body, const ir::Module& source, dxil::Module& module, DebugScopeWriter& scopes,
                Shared& shared)
      : body_(body), source_(source), debug_(*source.debug), module_(module), scopes_(scopes), shared_(shared),
        function_(module.function(body.function)) {}

  void run() {
    const std::vector<dxil::Instruction> instructions = std::exchange(function_.instructions, {});
    const std::vector<dxil::Attachment> attachments = std::exchange(function_.attachments, {});
    const size_t operandCount = function_.operandPool.size();
    for (dxil::Block& block : function_.blocks) {
      const u32 begin = std::exchange(block.begin, size());
      lastStep_ = {};
      for (u32 index = begin; index < block.end; ++index)
        writeWithNotes(index, instructions[index]);
      block.end = size();
    }
    for (ValueId& operand : std::span(function_.operandPool).first(operandCount))
      operand = moved(operand);
    for (dxil::ValueName& name : function_.names)
      name.value = moved(name.value);
    for (const auto& [value, node] : localNodes_)
      module_.replaceMetadata(node, {.kind = dxil::MetadataKind::Value, .value = moved(value)});
    for (const dxil::Attachment& attachment : attachments)
      function_.attachments.push_back({newIndex_[attachment.instruction], attachment.kind, attachment.node});
    std::ranges::stable_sort(function_.attachments, {}, &dxil::Attachment::instruction);
  }

private:
  u32 size() const { return static_cast<u32>(function_.instructions.size()); }

  void append(const dxil::Instruction& instruction, const dxil::DebugLocation& location) {
    function_.instructions.push_back(instruction);
    function_.debugLocations.push_back(location);
  }

  void append(dxil::Instruction instruction, std::initializer_list<ValueId> operands,
              const dxil::DebugLocation& location) {
    instruction.firstOperand = static_cast<u32>(function_.operandPool.size());
    instruction.operandCount = static_cast<u32>(operands.size());
    function_.operandPool.insert(function_.operandPool.end(), operands);
    append(instruction, location);
  }

  void writeWithNotes(u32 index, const dxil::Instruction& instruction) {
    const auto isHere = [&] { return nextNote_ < body_.notes.size() && body_.notes[nextNote_].instruction == index; };
    while (isHere()) {
      const NoteSite& site = body_.notes[nextNote_++];
      if (site.note->givesValue())
        writeValue(site);
      else if (site.note->isOfHome())
        writeDeclaration(site);
      else if (const dxil::DebugLocation step = locationOf(site.note->loc());
               !isSameLine(step, lastStep_) &&
               (isHere() || isJump(instruction) || !isSameLine(step, locationOf(instruction.loc))))
        writeStep(step);
    }
    newIndex_.push_back(size());
    if (instruction.opcode == dxil::Opcode::Phi || instruction.opcode == dxil::Opcode::Alloca)
      return append(instruction, {});
    // A jump ends the line before it, or has line 0. That of its `if` or loop would send a debugger back there.
    if (!isJump(instruction)) {
      lastStep_ = locationOf(index < body_.prologueSize ? function_.loc : instruction.loc);
    } else if (lastStep_.scope == MetadataId::Null) {
      lastStep_ = locationOf(instruction.loc);
      lastStep_.line = lastStep_.column = 0;
    }
    append(instruction, lastStep_);
  }

  /// DXC's way to let a debugger stop on a line that needs no code.
  void writeStep(const dxil::DebugLocation& location) {
    if (shared_.nothing == ValueId::None) {
      const TypeId type = module_.arrayType(TypeId::I32, 1);
      const ValueId array = module_.addVariable("dx.nothing.a", type);
      dxil::Variable& variable = module_.variable(array);
      variable.linkage = dxil::Linkage::Internal;
      variable.isConstant = true;
      variable.initializer = module_.zero(type);
      shared_.nothing = module_.constantGep(std::array{array, module_.int32(0), module_.int32(0)});
    }
    append({.opcode = dxil::Opcode::Load, .type = TypeId::I32}, {shared_.nothing}, lastStep_ = location);
  }

  ValueId moved(ValueId value) const {
    const bool isInstruction = kindOf(value) == ValueKind::Instruction;
    return isInstruction ? makeValue(ValueKind::Instruction, newIndex_[indexOf(value)]) : value;
  }

  dxil::DebugLocation locationOf(SourceLoc loc) {
    if (loc == SourceLoc::None)
      loc = function_.loc;
    if (std::exchange(lastLoc_, loc) != loc)
      lastLocation_ = scopes_.locationOf(debug_.locationOf(loc));
    return lastLocation_;
  }

  /// Each function has its own nodes for its instructions and arguments.
  MetadataId nodeOf(ValueId value) {
    if (!isLocal(value))
      return module_.valueNode(value);
    MetadataId& node = localNodes_[value];
    if (node == MetadataId::Null)
      node = module_.addMetadata({.kind = dxil::MetadataKind::Value, .value = value});
    return node;
  }

  /// LLVM refuses a piece that is the whole variable.
  MetadataId expressionOf(bool isWhole, u64 offset, u64 size) {
    constexpr u64 bitPiece = 0x9D;
    MetadataId& node = shared_.expressions[isWhole ? std::pair<u64, u64>() : std::pair(offset, size)];
    const u64 codes[] = {bitPiece, offset, size};
    if (node == MetadataId::Null)
      node = module_.addMetadata({.kind = dxil::MetadataKind::Debug,
                                  .debugKind = dxil::DebugKind::Expression,
                                  .numbers = std::span(codes).first(isWhole ? 0 : 3)});
    return node;
  }

  ValueId declareIntrinsic(std::string_view name, std::span<const ValueId> arguments) {
    SmallVector<TypeId> types;
    for (const ValueId argument : arguments)
      types.push_back(kindOf(argument) == ValueKind::Metadata ? TypeId::Metadata : module_.typeOf(argument));
    return module_.addFunction(
        name, module_.functionType(TypeId::Void, asSpan(types)),
        module_.functionAttributes({dxil::AttributeKind::NoUnwind, dxil::AttributeKind::ReadNone}));
  }

  /// As in DXC, the call is located at the variable's declaration.
  void call(ValueId& callee, std::string_view name, ir::InstanceId id, std::initializer_list<ValueId> arguments) {
    if (callee == ValueId::None)
      callee = declareIntrinsic(name, arguments);
    const ir::Variable& variable = debug_.variableOf(id);
    append({.opcode = dxil::Opcode::Call, .subject = static_cast<u32>(callee)}, arguments,
           scopes_.locationOf({variable.loc, variable.scope, debug_[id].inlinedAt}));
  }

  void writeValue(const NoteSite& site) {
    const ir::DebugNote& note = *site.note;
    const ir::VariableId variable = debug_[note.instance()].variable;
    const ir::DebugType& type = *debug_[variable].type;
    const ir::DebugPart part = partAt(type, note.slot);
    ValueId value = note.value.isConstant() ? debugConstantOf(module_, source_.constants[note.value]) : site.value;
    if (value == ValueId::None)
      value = module_.undef(
          numberTypeOf(module_, part.type->kind == ir::DebugType::Float, static_cast<u32>(part.type->size)));
    call(shared_.value, "llvm.dbg.value", note.instance(),
         {asOperand(nodeOf(value)), module_.int64(0), asOperand(scopes_.nodeOf(variable)),
          asOperand(expressionOf(type.slots == 1, part.offset, part.type->size))});
  }

  void writeDeclaration(const NoteSite& site) {
    const ir::Home& home = debug_[site.note->home()];
    const ir::VariableId variable = debug_[home.instance].variable;
    const ir::DebugType& type = *debug_[variable].type;
    const BitLayout layout(home, type);
    const u64 bits = layout.first.type->stride() * (layout.isContiguous() ? home.size() : 1);
    call(shared_.declare, "llvm.dbg.declare", home.instance,
         {asOperand(nodeOf(site.value)), asOperand(scopes_.nodeOf(variable)),
          asOperand(expressionOf(bits >= type.size, layout.first.offset, bits))});
    if (layout.isContiguous())
      return;
    SmallVector<MetadataId> numbers{module_.int32Node(static_cast<u32>(layout.first.offset))};
    for (const auto [stride, count] : layout.dimensions)
      numbers.insert(numbers.end(),
                     {module_.int32Node(static_cast<u32>(stride)), module_.int32Node(static_cast<u32>(count))});
    function_.attach(size() - 1, module_.attachmentKind("dx.dbg.varlayout"), module_.tuple(asSpan(numbers)));
  }

  const EmittedBody& body_;
  const ir::Module& source_;
  const ir::DebugInfo& debug_;
  dxil::Module& module_;
  DebugScopeWriter& scopes_;
  Shared& shared_;
  dxil::Function& function_;
  std::vector<u32> newIndex_;
  HashMap<ValueId, MetadataId> localNodes_;
  size_t nextNote_ = 0;
  /// Of the block's last instruction that a debugger can stop at.
  dxil::DebugLocation lastStep_;
  SourceLoc lastLoc_ = SourceLoc::None;
  dxil::DebugLocation lastLocation_;
};

} // namespace

ValueId debugConstantOf(dxil::Module& module, const ir::Constant& constant) {
  const u32 width = constant.type == ir::Scalar::Bool ? 32 : constant.type.width();
  return module.scalar(numberTypeOf(module, constant.type.isFloat(), width), constant.bits);
}

void describeBodies(Program& program, const ir::Module& source, DebugScopeWriter& scopes) {
  Shared shared;
  for (const EmittedBody& body : program.bodies) {
    if (body.scope == ir::ScopeId::None)
      continue;
    scopes.beginFunction(body.function, body.scope);
    BodyDescriber(body, source, program.module, scopes, shared).run();
  }
}

} // namespace dxilc::emit
