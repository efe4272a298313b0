#include "spirv/emit/flow.h"

#include "opt/constructs.h"
#include "spirv/emit/instructions.h"

namespace dxilc::spirv {
namespace {

using opt::Construct;
using opt::none;

class FlowWriter {
public:
  FlowWriter(Writer& writer, DebugInfo& debugInfo, const ir::Body& body, const opt::Structure& structure)
      : writer_(writer), debugInfo_(debugInfo), body_(body), structure_(structure), code_(writer, body),
        values_(code_.values), packs_(writer.module, body, structure),
        constructs_(opt::chooseConstructs(body, structure)), targets_(structure.regionCount()),
        block_(writer.firstBlock()) {}

  /// Writes from an instruction to the end of its arm.
  void writeArm(u32 at) {
    while (block_ != 0) {
      const ir::Inst& inst = body_.insts[at];
      if (nextNote_ != body_.notes.size())
        writeNotesUpTo(at);
      if (ir::opensRegion(inst.op)) {
        const u32 id = structure_.regionOpenedBy(at);
        writeRegion(id);
        at = structure_.after(id);
      } else if (ir::isTerminator(inst.op)) {
        return writeJump(inst);
      } else {
        writeStraight(at++);
      }
    }
  }

private:
  struct Edge {
    Id from;
    /// One for each phi.
    Operands values;
  };
  /// A block where paths meet.
  struct Join {
    Id label = 0;
    std::vector<Edge> edges;
  };
  struct Target {
    Join end;
    /// Of a loop: its continue target, or its header if a LoopBody ends at the continue target.
    Join next;
  };
  struct LoopMerge {
    Id merge = 0, next = 0;
    spv::LoopControlMask control{};
  };

  void locate(const ir::Inst& inst) {
    writer_.loc = inst.loc;
    debugInfo_.moveTo(inst.loc);
  }

  /// A note may have to wait for its value, but not past the straight code that it is in.
  void writeNotesUpTo(u32 at) {
    for (; nextNote_ != body_.notes.size() && body_.notes[nextNote_].position <= at; ++nextNote_) {
      ir::DebugNote note = body_.notes[nextNote_];
      if (!values_.isDefined(note.value)) {
        if (body_.insts[at].op < Op::Block)
          return;
        note.value = {};
      }
      debugInfo_.write(note, code_);
    }
  }

  void writeStraight(u32 at) {
    const ir::Inst& inst = body_.insts[at];
    const Pack pack = packs_.of(at);
    if (pack.last() != at)
      return;
    const bool endsBlock = ir::isNative(inst.op) && ops::endsBlock(writer_.declarations[Declared{inst.immediate}].op);
    if (endsBlock)
      leaveHeader();
    if (inst.op != Op::Extract && inst.op != Op::Handle)
      locate(inst);
    writeInstruction(code_, pack);
    if (!endsBlock)
      return;
    block_ = 0;
    while (nextNote_ != body_.notes.size() && body_.notes[nextNote_].position < structure_.endOfArm(at))
      ++nextNote_;
  }

  void beginBlock(Id label) {
    writer_.perform(spv::Op::OpLabel, {block_ = label});
    debugInfo_.beginBlock();
  }

  void endBlock(spv::Op op, const Operands& operands = {}) {
    if (header_.merge != 0)
      writer_.perform(spv::Op::OpLoopMerge, {std::exchange(header_.merge, 0), header_.next, wordOf(header_.control)});
    writer_.perform(op, operands);
    block_ = 0;
  }

  /// A loop's header takes the code up to the first branch, and that branch too if it leaves the loop.
  void leaveHeader() {
    if (header_.merge == 0)
      return;
    const Id next = writer_.newId();
    endBlock(spv::Op::OpBranch, {next});
    beginBlock(next);
  }

  Id labelOf(Join& join) { return join.label != 0 ? join.label : join.label = writer_.newId(); }

  /// Calls `visit(pack, type)` for each phi that stands for some Params or Results.
  template <class Visit> void forEachPhi(u32 first, u32 count, Visit visit) {
    for (u32 at = first; at < first + count; ++at)
      if (const Pack pack = packs_.of(at); pack.members[0] == at)
        visit(pack, writer_.declarations.typeOf(body_.insts[at].type, pack.size));
  }

  Edge edgeTo(u32 firstPhi, Values incoming) {
    Edge edge{block_};
    forEachPhi(firstPhi, static_cast<u32>(incoming.size()), [&](const Pack& pack, Declared type) {
      SmallVector<Value, 4> lanes;
      for (const u32 member : pack.lanes())
        lanes.push_back(incoming[member - firstPhi]);
      edge.values.push_back(values_.gather(asSpan(lanes), type));
    });
    return edge;
  }

  /// The Results of a region with one exit are that exit's operands.
  void passResults(const ir::Inst& exit) {
    u32 result = structure_.region(structure_.targetOf(exit)).end + 1;
    for (const Value value : body_.operandsOf(exit))
      values_.alias(result++, value);
  }

  /// Notes that this block makes a jump, and gives the label to branch to.
  Id take(const ir::Inst& jump) {
    const u32 id = structure_.targetOf(jump);
    const opt::Structure::RegionInfo& region = structure_.region(id);
    Join& join = jump.op == Op::Exit ? targets_[id].end : targets_[id].next;
    if (jump.op == Op::Exit && region.exitCount == 1)
      passResults(jump);
    else
      join.edges.push_back(edgeTo((jump.op == Op::Exit ? region.end : region.opener) + 1, body_.operandsOf(jump)));
    return labelOf(join);
  }

  void writeJump(const ir::Inst& jump) {
    const u32 id = structure_.targetOf(jump);
    if (constructs_[id] == Construct::Sequence)
      return passResults(jump);
    leaveHeader();
    if (jump.op == Op::Unreachable)
      endBlock(spv::Op::OpUnreachable);
    else if (constructs_[id] == Construct::Last)
      endBlock(spv::Op::OpReturn);
    else
      endBlock(spv::Op::OpBranch, {take(jump)});
  }

  /// Starts the block, and gives the value of each of its phis.
  Operands arrive(Join& join, u32 firstPhi, u32 count) {
    beginBlock(labelOf(join));
    Operands phis;
    forEachPhi(firstPhi, count, [&](const Pack&, Declared type) {
      Operands incoming;
      for (const Edge& edge : join.edges)
        incoming.insert(incoming.end(), {edge.values[phis.size()], edge.from});
      phis.push_back(incoming.empty()         ? writer_.idOf(writer_.declarations.intern({spv::Op::OpUndef, type}))
                     : join.edges.size() == 1 ? incoming[0]
                                              : writer_.compute(spv::Op::OpPhi, type, incoming));
    });
    join.edges = {};
    return phis;
  }

  void arriveAtEnd(u32 id) {
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const u32 count = region.exitCount > 1 ? structure_.after(id) - region.end - 1 : 0;
    const Operands phis = arrive(targets_[id].end, region.end + 1, count);
    auto phi = phis.begin();
    forEachPhi(region.end + 1, count, [&](const Pack& pack, Declared type) {
      values_.defineLanes(pack.lanes(), {*phi++, type});
    });
    if (region.exitCount == 0)
      endBlock(spv::Op::OpUnreachable);
  }

  void writeScope(u32 first) {
    // SPIR-V allows 1,023 constructs within one another, and a scope may be in two.
    constexpr u32 deepest = 511;
    if (++depth_ > deepest)
      writer_.fail("in SPIR-V, branches and loops cannot be nested more than {} deep", deepest);
    values_.openScope();
    writeArm(first);
    values_.closeScope();
    --depth_;
  }

  void writeRegion(u32 id) {
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const Op op = body_.insts[region.opener].op;
    const Construct construct = constructs_[id];
    if (construct == Construct::Sequence || construct == Construct::Last)
      return writeArm(region.opener + 1);
    if (construct == Construct::Selection && writeAsGuard(id))
      return;
    if (construct != Construct::LoopBody)
      leaveHeader();
    if (op == Op::Loop)
      writeLoop(id);
    else if (op == Op::Switch)
      writeSwitch(id);
    else if (construct == Construct::Selection)
      writeSelection(id, labelOf(targets_[id].end));
    else if (construct == Construct::Breakable)
      writeBreakable(id);
    else
      writeScope(region.opener + 1);
    arriveAtEnd(id);
  }

  /// An If with an arm that only breaks or continues needs no construct.
  bool writeAsGuard(u32 id) {
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const std::array arms{region.opener + 1, region.firstMarker + 1};
    const auto onlyLeaves = [&](u32 arm) {
      const Construct target = constructs_[structure_.targetOf(body_.insts[arm])];
      return target == Construct::Loop || target == Construct::LoopBody;
    };
    if (!onlyLeaves(arms[0]) && !onlyLeaves(arms[1]))
      return false;
    const u32 leaving = !onlyLeaves(arms[0]);
    locate(body_.insts[region.opener]);
    Operands branch{values_.any(body_.operand(body_.insts[region.opener], 0)), 0, 0};
    branch[1 + leaving] = take(body_.insts[arms[leaving]]);
    const Id next = branch[2 - leaving] = writer_.newId();
    endBlock(spv::Op::OpBranchConditional, branch);
    beginBlock(next);
    constructs_[id] = Construct::Sequence;
    writeArm(arms[1 - leaving]);
    return true;
  }

  void mergeSelection(const ir::Inst& opener, Id merge) {
    using enum spv::SelectionControlMask;
    const ir::Hint hint = opener.hint();
    writer_.perform(spv::Op::OpSelectionMerge, {merge, wordOf(hint == ir::Hint::Flatten  ? Flatten
                                                              : hint == ir::Hint::Branch ? DontFlatten
                                                                                         : MaskNone)});
  }

  bool onlyExits(u32 arm, u32 id) const {
    return body_.insts[arm].op == Op::Exit && structure_.targetOf(body_.insts[arm]) == id;
  }

  void writeSelection(u32 id, Id merge) {
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const ir::Inst& opener = body_.insts[region.opener];
    const std::array arms{region.opener + 1, region.firstMarker + 1};
    // A phi tells its edges by their blocks, so only one arm can do without a block.
    const u32 empty = constructs_[id] != Construct::Selection ? none
                      : onlyExits(arms[1], id)                ? 1
                      : onlyExits(arms[0], id)                ? 0
                                                              : none;
    locate(opener);
    Operands branch{values_.any(body_.operand(opener, 0))};
    for (const u32 arm : {0U, 1U})
      branch.push_back(arm == empty ? take(body_.insts[arms[arm]]) : writer_.newId());
    mergeSelection(opener, merge);
    endBlock(spv::Op::OpBranchConditional, branch);
    for (const u32 arm : {0U, 1U}) {
      if (arm != empty) {
        beginBlock(branch[1 + arm]);
        writeScope(arms[arm]);
      }
    }
  }

  void writeBreakable(u32 id) {
    const u32 opener = structure_.region(id).opener;
    const Id first = writer_.newId();
    writer_.perform(spv::Op::OpSelectionMerge, {labelOf(targets_[id].end), 0});
    endBlock(spv::Op::OpSwitch, {writer_.uint32(0), first});
    beginBlock(first);
    if (body_.insts[opener].op == Op::Block)
      return writeScope(opener + 1);
    const Id merge = writer_.newId();
    writeSelection(id, merge);
    beginBlock(merge);
    endBlock(spv::Op::OpUnreachable);
  }

  void writeSwitch(u32 id) {
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const ir::Inst& opener = body_.insts[region.opener];
    const Value selector = body_.operand(opener, 0);
    const Id merge = labelOf(targets_[id].end);
    locate(opener);
    Operands operands{values_.exact(selector, values_.typeOf(selector)), 0};
    std::vector<std::pair<Id, u32>> arms;
    for (u32 marker = region.firstMarker; marker != region.end; marker = structure_.next(marker)) {
      const bool isEmpty = onlyExits(marker + 1, id) && body_.insts[marker + 1].operandCount == 0;
      const Id label = isEmpty ? merge : arms.emplace_back(writer_.newId(), marker + 1).first;
      if (body_.insts[marker].operandCount == 0)
        operands[1] = label;
      for (const Value value : body_.operandsOf(body_.insts[marker])) {
        const ir::Constant& constant = writer_.module.constants[value];
        operands.push_back(static_cast<u32>(constant.bits));
        if (constant.type == ir::Scalar::I64)
          operands.push_back(static_cast<u32>(constant.bits >> 32));
        operands.push_back(label);
      }
    }
    constexpr u32 mostCases = 16383;
    if (operands.size() - 2 > mostCases * (writer_.module.typeOf(body_, selector) == ir::Scalar::I64 ? 3 : 2))
      writer_.fail("in SPIR-V, a switch cannot have more than {} cases", mostCases);
    mergeSelection(opener, merge);
    endBlock(spv::Op::OpSwitch, operands);
    for (const auto& [label, first] : arms) {
      beginBlock(label);
      writeScope(first);
    }
  }

  void writeLoop(u32 id) {
    using enum spv::LoopControlMask;
    const opt::Structure::RegionInfo& region = structure_.region(id);
    const ir::Inst& opener = body_.insts[region.opener];
    const u32 firstParam = region.opener + 1;
    locate(opener);
    const Edge entry = edgeTo(firstParam, body_.operandsOf(opener));
    const Id header = writer_.newId();
    endBlock(spv::Op::OpBranch, {header});
    beginBlock(header);
    SmallVector<size_t> backEdges;
    forEachPhi(firstParam, opener.operandCount, [&](const Pack& pack, Declared type) {
      const Id phi = writer_.compute(spv::Op::OpPhi, type, {entry.values[backEdges.size()], entry.from, 0, 0});
      values_.defineLanes(pack.lanes(), {phi, type});
      backEdges.push_back(writer_.code().size() - 2);
    });

    const u32 loopBody = findLoopBody(id);
    Join& next = targets_[id].next;
    const ir::Hint hint = opener.hint();
    header_ = {labelOf(targets_[id].end), labelOf(loopBody == none ? next : targets_[loopBody].end),
               hint == ir::Hint::None       ? MaskNone
               : hint == ir::Hint::NoUnroll ? DontUnroll
                                            : Unroll};
    if (loopBody != none)
      next.label = header;
    writeScope(firstParam + opener.operandCount);

    Edge back;
    if (loopBody != none) {
      back = next.edges[0];
    } else {
      back.values = arrive(next, firstParam, opener.operandCount);
      back.from = block_;
      endBlock(spv::Op::OpBranch, {header});
    }
    for (size_t i = 0; i < backEdges.size(); ++i) {
      writer_.code()[backEdges[i]] = back.values[i];
      writer_.code()[backEdges[i] + 1] = back.from;
    }
  }

  u32 findLoopBody(u32 loop) const {
    for (u32 at = structure_.region(loop).opener + 1; at < structure_.region(loop).end; ++at) {
      if (!ir::opensRegion(body_.insts[at].op))
        continue;
      const u32 id = structure_.regionOpenedBy(at);
      if (constructs_[id] == Construct::LoopBody)
        return id;
      at = structure_.region(id).end;
    }
    return none;
  }

  Writer& writer_;
  DebugInfo& debugInfo_;
  const ir::Body& body_;
  const opt::Structure& structure_;
  Code code_;
  ValueTable& values_;
  Packs packs_;
  std::vector<Construct> constructs_;
  std::vector<Target> targets_;
  /// Zero between blocks.
  Id block_;
  /// Set while the block is a loop's header.
  LoopMerge header_;
  u32 depth_ = 0;
  size_t nextNote_ = 0;
};

} // namespace

void writeBody(Writer& writer, DebugInfo& debugInfo, const ir::Body& body) {
  opt::Structure structure;
  structure.analyse(writer.module, body);
  FlowWriter(writer, debugInfo, body, structure).writeArm(0);
}

} // namespace dxilc::spirv
