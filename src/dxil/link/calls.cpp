#include "base/nesting.h"
#include "dxil/link/editor.h"
#include "dxil/link/passes.h"
#include "dxil/module/debug_info.h"

#include <algorithm>

namespace dxilc::link {
namespace {

using dxil::MetadataId;
using dxil::Opcode;

constexpr size_t mostExpandedInstructions = size_t{1} << 23;

/// A value passes through memory, since only pointers can be cast.
ValueId convertPassed(Editor& editor, u32 position, ValueId value, TypeId from, TypeId to) {
  if (editor.module[to].kind == dxil::TypeKind::Pointer)
    return editor.before(position).cast(Opcode::BitCast, value, to);
  const ValueId memory = editor.before(0).allocate(from, 4);
  editor.before(position).store(memory, value, 4);
  return editor.load(editor.cast(Opcode::BitCast, memory, editor.module.pointerType(to)), 4);
}

/// Writes a function again, with the code of its callees in place of some calls.
///
/// A call becomes a branch to the callee's blocks, and each return a branch to a new block that starts with a phi of
/// the result. So the new number of every instruction and block is known beforehand.
class CallExpander {
public:
  CallExpander(dxil::Module& module, const dxil::Function& caller, std::span<const dxil::Function* const> callees)
      : module_(module), caller_(caller), callees_(callees) {
    u32 instruction = 0, block = 0;
    for (const dxil::Block& each : caller.blocks) {
      firstBlocks_.push_back(block);
      for (u32 index = each.begin; index < each.end; ++index) {
        if (const dxil::Function* callee = callees[index]) {
          instruction += 1 + callee->instructions.size();
          block += 1 + callee->blocks.size();
        }
        positions_.push_back(instruction++);
      }
      lastBlocks_.push_back(block++);
    }
  }

  dxil::Function expand() {
    for (u32 index = 0; index < caller_.instructions.size(); ++index) {
      if (callees_[index]) {
        expandCall(index, *callees_[index]);
        continue;
      }
      const bool isPhi = caller_.instructions[index].opcode == Opcode::Phi;
      copy(caller_, index, caller_.debugLocation(index), [&](ValueId value) { return ofCaller(value, isPhi); });
    }
    return std::move(out_);
  }

private:
  static ValueId blockAt(size_t index) { return makeValue(ValueKind::Block, static_cast<u32>(index)); }

  ValueId ofCaller(ValueId value, bool isInPhi) const {
    if (kindOf(value) == ValueKind::Block)
      return blockAt((isInPhi ? lastBlocks_ : firstBlocks_)[indexOf(value)]);
    return kindOf(value) == ValueKind::Instruction ? instructionAt(positions_[indexOf(value)]) : value;
  }

  void add(dxil::Instruction instruction, std::span<const ValueId> operands, const dxil::DebugLocation& location) {
    instruction.firstOperand = static_cast<u32>(out_.operandPool.size());
    instruction.operandCount = static_cast<u32>(operands.size());
    out_.operandPool.insert(out_.operandPool.end(), operands.begin(), operands.end());
    out_.instructions.push_back(instruction);
    const auto end = static_cast<u32>(out_.instructions.size());
    if (location.scope != MetadataId::Null) {
      out_.debugLocations.resize(end);
      out_.debugLocations.back() = location;
    }
    if (isTerminator(instruction.opcode))
      out_.blocks.push_back({out_.blocks.empty() ? 0 : out_.blocks.back().end, end});
  }

  template <class Map>
  void copy(const dxil::Function& from, u32 index, const dxil::DebugLocation& location, const Map& map) {
    operands_.clear();
    for (const ValueId operand : from.operands(from.instructions[index]))
      operands_.push_back(mapOperand(module_, operand, map));
    add(from.instructions[index], operands_, location);
    for (const dxil::Attachment& attachment : from.attachmentsOf(index))
      out_.attach(static_cast<u32>(out_.instructions.size() - 1), attachment.kind, attachment.node);
  }

  void expandCall(u32 call, const dxil::Function& callee) {
    const dxil::DebugLocation site = caller_.debugLocation(call);
    const size_t firstBlock = out_.blocks.size() + 1, first = out_.instructions.size() + 1;
    const auto ofCallee = [&](ValueId value) {
      switch (kindOf(value)) {
      case ValueKind::Argument: return ofCaller(caller_.operands(caller_.instructions[call])[indexOf(value)], false);
      case ValueKind::Instruction: return instructionAt(first + indexOf(value));
      case ValueKind::Block: return blockAt(firstBlock + indexOf(value));
      default: return value;
      }
    };
    add({.opcode = Opcode::Br}, std::array{blockAt(firstBlock)}, site);
    chains_.clear();
    std::vector<ValueId> results;
    for (u32 index = 0; index < callee.instructions.size(); ++index) {
      const dxil::DebugLocation location = inlinedAt(callee.debugLocation(index), site);
      if (callee.instructions[index].opcode != Opcode::Ret) {
        copy(callee, index, location, ofCallee);
        continue;
      }
      for (const ValueId result : callee.operands(callee.instructions[index]))
        results.insert(results.end(), {ofCallee(result), blockAt(out_.blocks.size())});
      add({.opcode = Opcode::Br}, std::array{blockAt(firstBlock + callee.blocks.size())}, location);
    }
    add({.opcode = Opcode::Phi, .type = caller_.instructions[call].type}, results, {});
  }

  dxil::DebugLocation inlinedAt(dxil::DebugLocation location, const dxil::DebugLocation& site) {
    if (location.scope == MetadataId::Null || site.scope == MetadataId::Null)
      return site;
    location.inlinedAt = extendChain(location.inlinedAt, site, 0);
    return location;
  }

  /// A copy of a chain of calls that ends with the site.
  MetadataId extendChain(MetadataId link, dxil::DebugLocation site, u32 depth) {
    constexpr u32 longestChain = 1024;
    if (const auto known = chains_.find(link); known != chains_.end())
      return known->second;
    if (link != MetadataId::Null && depth < longestChain) {
      const auto field = [&](std::string_view name) { return static_cast<u32>(debugField(module_[link], name)); };
      site = {field("line"), field("column"), MetadataId{field("scope")},
              extendChain(MetadataId{field("inlinedAt")}, site, depth + 1)};
    }
    return chains_[link] = addDebugNode(
               module_, dxil::DebugKind::Location,
               {{"line", site.line}, {"column", site.column}, {"scope", site.scope}, {"inlinedAt", site.inlinedAt}},
               true);
  }

  dxil::Module& module_;
  const dxil::Function& caller_;
  /// For each instruction. Null unless it is to be expanded.
  std::span<const dxil::Function* const> callees_;
  std::vector<u32> positions_, firstBlocks_, lastBlocks_;
  std::vector<ValueId> operands_;
  HashMap<MetadataId, MetadataId> chains_;
  dxil::Function out_;
};

bool isDebugCall(const dxil::Module& module, const dxil::Instruction& instruction) {
  return instruction.opcode == Opcode::Call && module.function(instruction.callee()).name.starts_with("llvm.dbg.");
}

/// Moves the locals to the first block, and drops the phis that have no choice to make.
void tidyExpansions(dxil::Module& module, ValueId function) {
  Editor editor(module, function);
  for (u32 index = 0; index < editor.size(); ++index) {
    const dxil::Instruction instruction = editor.at(index);
    if (instruction.opcode == Opcode::Alloca)
      editor.replace(index, editor.before(0).add(instruction, editor.operandsAt(index)));
    else if (instruction.opcode == Opcode::Phi && instruction.operandCount <= 2 && instruction.type != TypeId::Void)
      editor.replace(index, instruction.operandCount ? editor.operand(index, 0) : module.undef(instruction.type));
  }
  editor.commit();
}

class Inliner {
public:
  Inliner(dxil::Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics), states_(module.functions.size()) {}

  /// Callees go first, so that each is copied with its own calls expanded.
  void visit(u32 function, u32 depth) {
    constexpr u32 deepestCall = nestingLimit(1024, 256);
    if (states_[function] == State::Open || depth > deepestCall)
      diagnostics_.fatal(SourceLoc::None, "'{}' calls itself, through other libraries, or calls nest too deeply",
                         demangled(module_.functions[function].name));
    if (std::exchange(states_[function], State::Open) == State::New)
      expandWithin(function, depth);
    states_[function] = State::Done;
  }

  bool hasExpanded() const { return expandedInstructions_ != 0; }

private:
  enum class State : u8 { New, Open, Done };

  bool holdsHandle(TypeId id) {
    if (const auto known = handleHolders_.find(id); known != handleHolders_.end())
      return known->second;
    const dxil::Type& type = module_[id];
    const bool holds = type.name == "dx.types.Handle" || (type.element != TypeId::None && holdsHandle(type.element)) ||
                       std::ranges::any_of(type.members, [&](TypeId member) { return holdsHandle(member); });
    return handleHolders_[id] = holds;
  }

  void expandWithin(u32 function, u32 depth) {
    dxil::Function& caller = module_.functions[function];
    std::vector<const dxil::Function*> callees(caller.instructions.size());
    bool hasAny = false;
    for (size_t index = 0; index < callees.size(); ++index) {
      const dxil::Instruction& call = caller.instructions[index];
      if (call.opcode != Opcode::Call || module_.function(call.callee()).isDeclaration())
        continue;
      visit(indexOf(call.callee()), depth + 1);
      const dxil::Function& callee = module_.function(call.callee());
      if (module_.findAttribute(callee.attributes, dxil::AttributeKind::NoInline) && !holdsHandle(callee.valueType))
        continue;
      callees[index] = &callee;
      hasAny = true;
      if ((expandedInstructions_ += callee.instructions.size()) > mostExpandedInstructions)
        diagnostics_.fatal(SourceLoc::None, "expanding the calls in '{}' takes the library past {} instructions",
                           demangled(caller.name), mostExpandedInstructions);
    }
    if (!hasAny)
      return;
    const bool hasDebugInformation = !caller.debugLocations.empty();
    replaceBody(caller, CallExpander(module_, caller, callees).expand());
    tidyExpansions(module_, makeValue(ValueKind::Function, function));
    if (!hasDebugInformation)
      dropDebugInformation(module_, makeValue(ValueKind::Function, function));
  }

  dxil::Module& module_;
  Diagnostics& diagnostics_;
  std::vector<State> states_;
  HashMap<TypeId, bool> handleHolders_;
  size_t expandedInstructions_ = 0;
};

} // namespace

void castArguments(dxil::Module& module, ValueId function) {
  Editor editor(module, function);
  for (u32 index = 0; index < editor.size(); ++index) {
    dxil::Instruction call = editor.at(index);
    if (call.opcode != Opcode::Call || isIntrinsic(module.function(call.callee())))
      continue;
    const dxil::Type type = module[module.function(call.callee()).valueType];
    std::vector<ValueId> arguments = editor.operandsAt(index);
    for (size_t position = 0; position < std::min(arguments.size(), type.members.size()); ++position)
      if (const TypeId given = editor.typeOf(arguments[position]); given != type.members[position])
        arguments[position] = convertPassed(editor, index, arguments[position], given, type.members[position]);
    const TypeId expected = std::exchange(call.type, type.element);
    const ValueId result = editor.before(index).add(call, arguments);
    editor.replace(index, expected == call.type ? result : convertPassed(editor, index, result, call.type, expected));
  }
  editor.commit();
}

void dropDebugInformation(dxil::Module& module, ValueId function) {
  Editor editor(module, function);
  editor.function().debugLocations.clear();
  for (u32 index = 0; index < editor.size(); ++index)
    if (isDebugCall(module, editor.at(index)))
      editor.erase(index);
  editor.commit();
}

bool expandCalls(dxil::Module& module, Diagnostics& diagnostics) {
  Inliner inliner(module, diagnostics);
  for (u32 function = 0; function < module.functions.size(); ++function)
    inliner.visit(function, 0);
  return inliner.hasExpanded();
}

} // namespace dxilc::link
