#pragma once

#include "base/diagnostics.h"
#include "opt/structure.h"

// Every pass needs a body that the verifier accepts, and leaves one. A pass that takes a Structure needs that of the
// body as it is, and spoils it unless it says otherwise. "Control flow" is the regions and the jumps between them. A
// pass that returns a bool tells whether it changed anything.

namespace dxilc::opt {

/// Marks as precise all that a Precise instruction depends on, and deletes that instruction.
/// Needs: variables promoted, or it marks more than it must. Keeps: control flow and values.
void propagatePrecise(Body& body, const Structure& structure);

/// Removes the instructions, results, branches and loops that nothing observes.
/// Needs: only `analyseFlow`. Keeps: the order of what is left, endless loops, and loops that wait for other threads.
void removeDeadCode(const Module& module, Body& body, const Structure& structure);

/// Reads neighbouring words of a structured buffer's element with one load.
/// Needs: resolved handles, and `narrowLoads` afterwards. Keeps: control flow. Leaves dead loads.
/// Never moves a load across a write or a branch.
bool mergeLoads(Module& module, Body& body);

/// Where several branches read the same number from a constant buffer, reads it once before them.
/// Needs: resolved handles. Keeps: control flow, and the absence of dead code.
bool hoistRepeatedConstants(Module& module, Body& body, const Structure& structure);

/// Drops the unused components at the end of each raw buffer load.
/// Needs: no dead code. Keeps: the Structure.
void narrowLoads(Module& module, Body& body);

/// Replaces the uses of each Param and Result that only one constant can reach, even round nested loops.
/// Needs: no dead code. Keeps: the Structure, but for counts of uses.
/// Leaves constants where only `rebuild` expects them, as the condition of an If.
bool foldConstantPhis(const Module& module, Body& body, const Structure& structure);

/// Where the way out of a region decides the If that follows it, goes straight to the arm.
/// Needs: no dead code. Keeps: loops. Leaves needless Results for `rebuild`.
/// Never threads near a wave operation, a barrier or a derivative.
bool threadJumps(Module& module, Body& body, const Structure& structure);

/// Keeps a small local array in a promotable twin until an index first varies.
/// Needs: `rebuild` afterwards, to promote the twin. Keeps: control flow.
bool delayArrays(Module& module, Body& body, const Structure& structure);

/// Reads the constant buffer itself in place of a local array that only ever holds a copy of an array there.
/// Needs: `rebuild` afterwards, to share the rows and handles. Keeps: control flow. Leaves dead stores.
bool forwardCopiedConstants(Module& module, Body& body, const Structure& structure);

/// Moves the test of each loop that must run once to its end, which saves a branch in each iteration.
/// Needs: unrolling done, since that looks for the test at the start. Keeps: the nesting and hints of loops.
bool rotateLoops(Module& module, Body& body, const Structure& structure);

/// Moves code that only one side of the next If needs to that side, unless more values would then be live.
/// Needs: no dead code. Keeps: control flow, and the absence of dead code.
/// Never moves what feeds a derivative or a wave operation.
bool sinkIntoBranches(Module& module, Body& body, const Structure& structure);

/// Groups the terms of sums and the factors of products anew, so that they share pairs and merge constants.
/// Needs: no dead code. Keeps: control flow, what is precise, and the absence of dead code.
bool regroupArithmetic(Module& module, Body& body, const Structure& structure);

/// Orders instructions so that fewer registers are live at once, in a body that needs many.
/// Needs: no dead code. Keeps: control flow, the order of writes, and the absence of dead code. Always spoils the
/// Structure. Never moves a read across a write, anything into a loop, or what feeds other lanes across a branch.
bool scheduleForRegisters(Module& module, Body& body, Structure& structure);

/// Redirects the loads of each local array that only ever holds one set of constants to a Constant object.
/// Needs: unrolling done, or it finds fewer. Keeps: control flow and values. Leaves dead stores.
bool findConstantTables(Module& module, Body& body, const Structure& structure);

/// Asks to unroll each loop that a texel offset varies with, since before shader model 6.7 it must be a constant. If
/// that fails, the validator names the offset.
/// Needs: variables promoted. Keeps: the Structure.
void markLoopsFeedingOffsets(Body& body, const Structure& structure);

/// Flags each Handle whose index depends on a NonUniform.
/// Needs: no `rebuild` afterwards, which would drop the flags. Keeps: the Structure, but for counts of uses. Leaves
/// each NonUniform dead.
bool resolveNonUniform(Body& body, const Structure& structure);

/// Gives each Handle a constant range. Where it is chosen at run time, each access becomes a switch over the
/// candidates. Needs: `resolveNonUniform` done, and no other dead code. Keeps: loops, and the order of accesses. Leaves
/// dead code.
bool resolveHandles(Module& module, Body& body, const Structure& structure, Diagnostics& diagnostics);

/// Turns each Switch whose arms do not meet again in one place into a chain of Ifs.
/// Needs: nothing. Keeps: loops, and which instruction dominates which.
bool splitOpenSwitches(Module& module, Body& body, const Structure& structure);

/// Makes each jump out of a Tangle go to the region's end first, and on from there by a flag.
/// Needs: `rebuild` afterwards, to promote its variables, and no `threadJumps` after that. Keeps: loops.
bool sealTangles(Module& module, Body& body, const Structure& structure);

/// Does as `sealTangles` does for each jump that SPIR-V cannot make in one step. See constructs.h.
/// Needs: the same. Keeps: loops.
bool sealMultiLevelJumps(Module& module, Function& function, const Structure& structure, Diagnostics& diagnostics);

/// Changes each Bool object to i32, in every function at once.
/// Needs: all functions optimised. Keeps: control flow, and the absence of dead code.
void widenBoolObjects(Module& module);

/// Leaves the debug notes as a back end needs them: each value dominates its note, none is before a jump that may get
/// no block, and none repeats another. Where paths meet and no phi has a slot's value, it keeps that of the path that
/// was taken, unless `isOptimized`.
/// Needs: all other passes done. Keeps: every instruction.
void settleNotes(const Module& module, Body& body, bool isOptimized);

} // namespace dxilc::opt
