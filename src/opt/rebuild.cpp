#include "opt/common_code.h"
#include "opt/note_copier.h"
#include "opt/rebuilder.h"

#include <algorithm>
#include <utility>

namespace dxilc::opt {

Rebuilder::ValueList Rebuilder::operandsOf(const Inst& inst) const {
  const Values operands = source_.operandsOf(inst);
  ValueList values(operands.size(), boost::container::default_init);
  std::transform(operands.begin(), operands.end(), values.begin(), [&](Value operand) { return mapped(operand); });
  return values;
}

void Rebuilder::bindAll(u32 first, Values values) {
  for (const Value value : values)
    bind(first++, value);
}

void Rebuilder::copyNotes(u32 at, bool isInDoubt) {
  for (DebugNote note : notesAt(source_, at)) {
    note.value = mapped(note.value);
    if (!note.isOfHome() || !promoter_.follow(note))
      builder_.note(isInDoubt ? note.inDoubt() : note);
  }
}

void Rebuilder::copyArm(u32 at) {
  simplifier_.memory().noteBranch();
  const bool hasNotes = !source_.notes.empty();
  while (builder_.isReachable()) {
    const Inst& inst = source_.insts[at];
    builder_.setLocation(inst.loc);
    if (hasNotes)
      copyNotes(at, false);
    if (opensRegion(inst.op)) {
      copyRegion(at);
      simplifier_.memory().noteBranch();
      at = structure_.after(structure_.regionOpenedBy(at));
    } else if (isTerminator(inst.op)) {
      ValueList values = operandsOf(inst);
      jump(inst, values);
    } else {
      copyInst(at++);
    }
  }
}

void Rebuilder::copyInst(u32 index) {
  const Inst& inst = source_.insts[index];
  if (inst.op == Op::Nop)
    return;
  if (accessesObject(inst.op) && promoter_.owns(inst.object()))
    return bind(index, promoter_.access(inst, inst.op == Op::Store ? mapped(source_.operand(inst, 0)) : Value()));
  ValueList operands = operandsOf(inst);
  if (options_.definesResourceOperands && isDxil(inst.op))
    defineResourceOperands(inst, operands);
  if (options_.keepsUninitializedReads && inst.op >= Op::FAdd && inst.op <= Op::FMul &&
      staysUndefinedRead(index, asSpan(operands)))
    return bind(index, builder_.append(inst.op, inst.type, 0, asSpan(operands)));
  simplifier_.setPrecise(inst.precise || options_.allPrecise);
  simplifier_.setRelaxed(inst.relaxed);
  if ((inst.op == Op::Load || inst.op == Op::Store) && !operands.empty())
    noteOverrun(index, operands.back());
  if (inst.op == Op::Store && promoter_.watcher().isWatching())
    promoter_.watcher().noteStore(inst.object(), operands.back(), operands[0]);
  bind(index, simplifier_.make(inst.op, inst.type, inst.immediate, asSpan(operands)));
}

void Rebuilder::exit(Region region, Values values) {
  promoter_.noteExit(region);
  builder_.exit(region, values);
}

/// A condition is replaced only if it is known at every exit, or a Result would be needed where none was.
void Rebuilder::noteResults(Target& target, ValueList& values) {
  const bool isFirst = target.resultBounds.empty();
  target.resultBounds.resize(values.size());
  for (size_t position = 0; position < values.size(); ++position) {
    const Type type = builder_.typeOf(values[position]);
    if (type == Scalar::Bool)
      values[position] = simplifier_.decide(values[position], target.start);
    if (!type.isInteger())
      continue;
    const Bounds given = simplifier_.knowledge().boundsOf(values[position]);
    target.resultBounds[position] = isFirst ? given : eitherOf(target.resultBounds[position], given);
  }
}

void Rebuilder::jump(const Inst& inst, ValueList& values) {
  Target& target = targets_[structure_.targetOf(inst)];
  if (inst.op == Op::Exit)
    noteResults(target, values);
  if (inst.op == Op::Return)
    return builder_.ret(values.empty() ? Value() : values[0]);
  if (inst.op == Op::Unreachable)
    return builder_.unreachable();
  if (inst.op == Op::Exit || target.isUnrolled)
    return exit(inst.op == Op::Exit ? target.exit : target.next, asSpan(values));
  keepCarried(target, values);
  builder_.continueLoop(target.next, asSpan(values));
}

void Rebuilder::copyRegion(u32 opener) {
  const u32 id = structure_.regionOpenedBy(opener);
  const Op op = source_.insts[opener].op;
  if (op == Op::If && options_.reshapes && forcedExitOf(id) == none && flatten(opener))
    return;
  if (op == Op::If && options_.reshapes && !mapped(source_.operand(source_.insts[opener], 0)).isConstant())
    hoistCommonCode(id);
  targets_[id].start = result_.body.size();
  targets_[id].resultBounds.clear();
  promoter_.openRegion(rangeOf(id));
  if (op == Op::If)
    return copyIf(id);
  if (op == Op::Switch) {
    copySwitch(id);
  } else if (op == Op::Loop) {
    copyLoop(id);
  } else {
    targets_[id].exit = builder_.beginBlock();
    copyArm(opener + 1);
  }
  closeRegion(id);
}

void Rebuilder::closeRegion(u32 id) {
  const u32 firstNew = result_.body.size();
  const Values results = promoter_.closeRegion();
  bindAll(structure_.region(id).end + 1, results);
  for (size_t position = 0; position < results.size(); ++position)
    if (results[position].isInst() && results[position].index() >= firstNew)
      simplifier_.knowledge().define(results[position], targets_[id].resultBounds[position]);
}

/// Each arm then finds its own copy made already.
void Rebuilder::hoistCommonCode(u32 branch) {
  const SourceLoc loc = builder_.location();
  for (const u32 index : findCommonCode(source_, structure_, branch)) {
    builder_.setLocation(source_.insts[index].loc);
    copyInst(index);
  }
  builder_.setLocation(loc);
}

void Rebuilder::copyIf(u32 id) {
  const Structure::RegionInfo& region = structure_.region(id);
  const Inst& opener = source_.insts[region.opener];
  Promoter::Range arms[] = {{region.opener, region.firstMarker}, {region.firstMarker, region.end}};
  Value condition = mapped(source_.operand(opener, 0));
  if (const u32 forced = forcedExitOf(id); forced != none)
    condition = builder_.boolean(forced < region.firstMarker);
  if (const Body& body = result_.body; condition.isInst() && body[condition].op == Op::Xor &&
                                       body.operand(body[condition], 1) == builder_.boolean(true)) {
    condition = body.operand(body[condition], 0);
    std::swap(arms[0], arms[1]);
  }
  condition = simplifier_.decide(condition);
  result_.reshaped |= condition.isConstant();

  targets_[id].exit = builder_.beginIf(condition, opener.hint());
  for (const bool isThen : {true, false}) {
    if (!isThen)
      builder_.beginElse();
    simplifier_.knowledge().assume(condition, isThen);
    promoter_.beginArm(arms[!isThen]);
    copyArm(arms[!isThen].begin + 1);
  }
  closeRegion(id);
  if (region.exitCount == 1 && builder_.isReachable())
    simplifier_.knowledge().assume(condition, region.firstExit > arms[0].begin && region.firstExit < arms[0].end);
}

void Rebuilder::copySwitch(u32 id) {
  const Structure::RegionInfo& region = structure_.region(id);
  const Inst& opener = source_.insts[region.opener];
  Value selector = mapped(source_.operand(opener, 0));
  Knowledge& knowledge = simplifier_.knowledge();
  if (const Bounds known = knowledge.boundsOf(selector); options_.reshapes && known.isConstant())
    selector = builder_.constant(builder_.typeOf(selector), known.lowest);
  result_.reshaped |= selector.isConstant();
  targets_[id].exit = builder_.beginSwitch(selector, opener.hint());
  for (u32 arm = region.firstMarker; arm != region.end; arm = structure_.next(arm)) {
    const Values labels = source_.operandsOf(source_.insts[arm]);
    if (labels.empty())
      builder_.beginDefault();
    else
      builder_.beginCase(labels);
    if (options_.reshapes && labels.size() == 1)
      knowledge.narrow(selector, knowledge.boundsOf(labels[0]));
    promoter_.beginArm({arm, structure_.next(arm)});
    copyArm(arm + 1);
  }
}

Rebuilt rebuild(Module& module, const Body& source, const Structure& structure, const RebuildOptions& options,
                Diagnostics& diagnostics) {
  return Rebuilder(module, source, structure, options, diagnostics).run();
}

} // namespace dxilc::opt
