#include "lint/unset_variables.h"

#include "lint/path.h"
#include "opt/splicer.h"

#include <algorithm>

namespace dxilc::lint {
namespace {

/// A larger array is not worth a store to each element. It has a mark in its first.
constexpr u32 mostMarkedElements = 256;

/// A real parameter with an object is passed by reference, and so has no Argument.
const Object* variableMarkedBy(const Code& code, const Inst& inst) {
  const ObjectId id = inst.op == Op::Argument ? code.function.parameters[inst.immediate].object : ObjectId::None;
  return id == ObjectId::None ? nullptr : &code.module[id];
}

void markVariables(Module& module, Function& function) {
  opt::Splicer splicer(module, function.body);
  Builder& builder = splicer.builder();
  for (u32 index = 0; index < splicer.source().size(); ++index) {
    const Inst& inst = splicer.source().insts[index];
    splicer.copy(index);
    const Object* object = inst.op == Op::Declare ? &module[inst.object()] : nullptr;
    if (!object || object->name.empty() || object->record ||
        !(object->element.isInteger() || object->element.isFloat()))
      continue;
    const Value mark = builder.append(Op::Argument, object->element, static_cast<u32>(function.parameters.size()), {});
    function.parameters.push_back({object->element, inst.object()});
    for (u32 element = 0; element < (object->count <= mostMarkedElements ? object->count : 1); ++element)
      builder.append(Op::Store, {}, inst.immediate, std::array{mark, builder.int32(element)});
  }
}

class UnsetReads {
public:
  UnsetReads(const Code& code, Reporter& reporter)
      : code_(code), body_(code.body), reporter_(reporter), marks_(body_.size()) {}

  void find() {
    findUnsetArrays();
    for (u32 index = 0; index < body_.size(); ++index) {
      const Inst& inst = body_.insts[index];
      marks_[index] = variableIn(index);
      if (!reads(inst))
        continue;
      const Values operands = body_.operandsOf(inst);
      for (const Value operand : inst.op == Op::Select ? operands.first(1) : operands)
        if (markIn(operand))
          examine(index, operand);
    }
  }

private:
  const Object* markIn(Value value) const { return value.isInst() ? marks_[value.index()] : nullptr; }

  /// An array that stays in memory is unset if nothing but marks is stored in it.
  void findUnsetArrays() {
    for (const ObjectId id : code_.structure.accessedObjects()) {
      const Structure::ObjectInfo& info = code_.structure.object(id);
      bool holdsOnlyMarks = info.firstWrite != none && !info.escapes;
      code_.structure.forEachStoredValue(
          id, [&](Value value) { holdsOnlyMarks &= value.isInst() && variableMarkedBy(code_, body_[value]); });
      if (holdsOnlyMarks && code_.module[id].storage == Storage::Local)
        unsetArrays_.insert(id);
    }
  }

  /// Copying a value, as that of a struct with a field that is not set yet, does no harm.
  bool reads(const Inst& inst) const {
    if (inst.op == Op::Store)
      return code_.module[inst.object()].storage == Storage::Groupshared;
    return !isTerminator(inst.op) && inst.op != Op::Loop && inst.op != Op::Call && inst.op != Op::MakeVector;
  }

  /// Calls `visit` with each jump by which a mark is followed to a Result or Param. Loops are taken to set what they
  /// may set, so that only the start of their first iteration has marks.
  template <class Visit> void forEachWayTo(u32 phi, Visit visit) const {
    const Structure& structure = code_.structure;
    if (body_.insts[phi].op == Op::Param)
      return visit(structure.region(structure.ownerOf(phi)).opener);
    for (u32 exit = structure.region(structure.ownerOf(phi)).firstExit; exit != none; exit = structure.next(exit))
      if (structure.loopAround(exit) == structure.loopAround(phi))
        visit(exit);
  }

  /// A variable whose mark the value may be.
  const Object* variableIn(u32 index) const {
    const Inst& inst = body_.insts[index];
    const Object* found = nullptr;
    const auto look = [&](Value value) { found = found ? found : markIn(value); };
    if (inst.op == Op::Result || inst.op == Op::Param)
      forEachWayTo(index, [&](u32 giver) { look(body_.operand(body_.insts[giver], inst.immediate)); });
    else if (inst.op == Op::Select)
      std::ranges::for_each(body_.operandsOf(inst).subspan(1), look);
    else if (inst.op == Op::Load && unsetArrays_.contains(inst.object()))
      found = &code_.module[inst.object()];
    return found ? found : variableMarkedBy(code_, inst);
  }

  struct Finding {
    const Object* variable = nullptr;
    /// The first branch at which the path avoids setting it, if it may be set at all.
    SourceLoc branch = SourceLoc::None;
  };

  /// Looks for a possible path on which the value is a mark.
  Finding trace(Value value, const Path& path) {
    if (!markIn(value) || budget_ == 0)
      return {};
    --budget_;
    if (!path.isPossible())
      return {};
    const Inst& inst = body_[value];
    Finding found;
    const auto tryWay = [&](Value source, const Path& longer, SourceLoc branch) {
      if (!found.variable && (found = trace(source, longer)).branch == SourceLoc::None)
        found.branch = branch;
    };
    if (inst.op == Op::Select) {
      for (const bool isTrue : {true, false}) {
        Path longer = path;
        longer.assume(body_.operand(inst, 0), isTrue);
        tryWay(body_.operand(inst, isTrue ? 1 : 2), longer, inst.loc);
      }
    } else if (inst.op == Op::Result || inst.op == Op::Param) {
      const Inst& opener = body_.insts[code_.structure.region(code_.structure.ownerOf(value.index())).opener];
      forEachWayTo(value.index(), [&](u32 giver) {
        const Value given = body_.operand(body_.insts[giver], inst.immediate);
        if (!markIn(given) || budget_ == 0)
          return;
        Path longer = path;
        longer.arriveBy(value.index(), giver);
        const SourceLoc place = opener.op == Op::Block ? body_.insts[giver].loc : opener.loc;
        tryWay(given, longer, inst.op == Op::Param ? SourceLoc::None : place);
      });
    } else {
      found.variable = markIn(value);
    }
    return found;
  }

  void examine(u32 read, Value value) {
    constexpr u32 stepsForARead = 64, stepsForAFunction = 5000;
    if (stepsTaken_ >= stepsForAFunction || reporter_.isKnown(Warning::Uninitialized, markIn(value)->loc))
      return;
    Path path(code_);
    path.pass(read);
    budget_ = stepsForARead;
    const auto [variable, branch] = trace(value, path);
    stepsTaken_ += stepsForARead - budget_;
    // It is usual for one lane to set a value, and for the others to read it from that one.
    const bool isFromOtherLane = effectsOf(body_.insts[read].op) & ops::Convergent && branch != SourceLoc::None;
    if (!variable || isFromOtherLane || !reporter_.isNew(Warning::Uninitialized, variable->loc))
      return;
    Diagnostics& diagnostics = reporter_.diagnostics;
    const SourceLoc loc = body_.insts[read].loc;
    if (branch == SourceLoc::None) {
      diagnostics.warning(Warning::Uninitialized, loc, "this uses a value of '{}' that has not been set",
                          variable->name);
    } else {
      diagnostics.warning(Warning::Uninitialized, loc, "this uses a value of '{}' that may not be set", variable->name);
      diagnostics.note(branch, "one way through here leaves it unset");
    }
    diagnostics.note(variable->loc, "'{}' is declared here, with no value", variable->name);
  }

  const Code& code_;
  const Body& body_;
  Reporter& reporter_;
  /// By instruction.
  std::vector<const Object*> marks_;
  std::set<ObjectId> unsetArrays_;
  u32 budget_ = 0;
  u32 stepsTaken_ = 0;
};

} // namespace

void markVariables(Module& module) {
  for (Function& function : module.functions)
    markVariables(module, function);
}

void warnOfUnsetVariables(const Code& code, Reporter& reporter) { UnsetReads(code, reporter).find(); }

} // namespace dxilc::lint
