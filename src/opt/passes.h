#pragma once

#include "base/diagnostics.h"
#include "opt/structure.h"

// A pass that takes a Structure needs that of the body as it is now.

namespace dxilc::opt {

/// Marks as precise all that a Precise instruction depends on, and deletes that instruction.
/// Needs: variables promoted, or it marks more than it must.
void propagatePrecise(Body& body, const Structure& structure);

/// Removes the instructions, results, branches and loops that nothing observes.
void removeDeadCode(const Module& module, Body& body, const Structure& structure);

/// Reads neighbouring words of a structured buffer's element with one load. Returns whether it left dead ones.
/// Needs: `narrowLoads` afterwards.
bool mergeLoads(Module& module, Body& body);

/// Drops the unused components at the end of each raw buffer load. Needs: no dead code.
void narrowLoads(Module& module, Body& body);

/// Replaces the uses of each Param and Result that only one constant can reach, even round nested loops.
/// Needs: no dead code. Leaves constants where only `rebuild` expects them, as the condition of an If.
void foldConstantPhis(const Module& module, Body& body, const Structure& structure);

/// Where the way out of a region decides the If that follows it, goes straight to the arm. Returns whether any did.
/// Needs: no dead code. Leaves needless Results for `rebuild`.
bool threadJumps(Module& module, Body& body, const Structure& structure);

/// Keeps a small local array in a promotable twin until an index first varies. Returns whether there were any.
bool delayArrays(Module& module, Body& body, const Structure& structure);

/// Moves the test of each loop that must run once to its end, which saves a branch in each iteration. Returns whether
/// there were any.
bool rotateLoops(Module& module, Body& body, const Structure& structure);

/// Moves code that only one side of the next If needs to that side, unless more values would then be live. It leaves
/// whatever feeds a derivative or a wave operation. Returns whether anything moved. Needs: no dead code.
bool sinkIntoBranches(Module& module, Body& body, const Structure& structure);

/// Redirects the loads of each local array that only ever holds one set of constants to a Constant object, which
/// leaves its stores dead. Returns whether there were any.
bool findConstantTables(Module& module, Body& body, const Structure& structure);

/// Marks [unroll] each loop that a texel offset varies with, since before shader model 6.7 it must be a constant.
/// Gives the locations of those that were not marked already.
std::vector<SourceLoc> markLoopsFeedingOffsets(Body& body, const Structure& structure);

/// Flags each Handle whose index depends on a NonUniform, and deletes those. Returns whether there were any.
bool resolveNonUniform(Body& body, const Structure& structure);

/// Gives each Handle a constant range. Where it is chosen at run time, each access becomes a switch over the
/// candidates. Returns whether anything changed.
bool resolveHandles(Module& module, Body& body, const Structure& structure, Diagnostics& diagnostics);

/// Makes each access to a Bool object an access to an i32.
void widenBoolAccesses(Module& module, Body& body, const Structure& structure);

/// Changes each Bool object to i32. Needs: `widenBoolAccesses` in every function.
void widenBoolObjects(Module& module);

} // namespace dxilc::opt
