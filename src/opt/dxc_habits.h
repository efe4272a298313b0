#pragma once

// Where the optimiser follows an accident of DXC's, and not the language or good sense. Most are there for the sake of
// bindings: only a resource that is still used gets a register, so to remove more or less than DXC does would move the
// registers of others. Each has a snapshot, tests/snapshots/optimizer/dxc-*.hlsl.
//
// One has no code: rules.cpp lacks `(a - b) + b`, which DXC often misses, and then binds a resource that only b reads.

#include "opt/rule.h"
#include "opt/structure.h"

namespace dxilc::opt::dxc {

/// Even with -Od, a resource is unused if it only feeds a product with zero or the like.
inline bool appliesUnoptimized(const Rule& fastRule) {
  const Term::Kind result = fastRule.terms[fastRule.replacement].kind;
  return (result == Term::Literal || result == Term::Constant) && fastRule.terms[0].op != Op::FDiv;
}

/// Whether the stores to a groupshared object stay although nothing reads it.
bool keepsUnread(const Object& groupshared);

/// Whether a store stays although a later one hides it.
bool keepsHiddenStore(const Module& module, const Body& body, const Inst& store);

/// An [unroll] loop of unknown length ends where it would overrun a local array. If `access` runs in every iteration
/// that passes its loop's last test before it, that test must fail instead. Gives the Exit that it then takes, or
/// `none`.
u32 findExitBeforeOverrun(const Body& body, const Structure& structure, u32 access);

} // namespace dxilc::opt::dxc
