#pragma once

#include "base/source_location.h"
#include "ir/value.h"

namespace dxilc::ir {

/// These index the tables of DebugInfo.
enum class ScopeId : u32 { None = ~0U };
enum class LocationId : u32 { None = ~0U };
enum class VariableId : u32 { None = ~0U };
enum class InstanceId : u32 { None = ~0U };
enum class HomeId : u32 {};

/// What a debugger learns when control passes a place in a body. A note is no instruction, so no pass counts it, takes
/// it for a use or is stopped by it, and the program is the same without it.
struct DebugNote {
  enum Kind : u8 {
    /// A slot of a variable gets a value, or loses it.
    Assigned,
    /// The slot has this value already, whichever path led here. It is for readers that do not follow paths.
    Merged,
    /// The program has read this value from the slot. If it proves not to be needed, nothing is lost.
    Seen,
    /// From here on a Home holds part of a variable, or no longer does.
    EnterHome,
    LeaveHome,
    /// A Home that is still in memory is written at an index that varies.
    WriteHome,
    /// A statement starts, which may have no code. The subject is its `loc`.
    Step,
    /// Only from a front end: the scope of what follows is that of a Location. See `resolveScopes`.
    EnterScope
  };

  /// The instruction that it comes before.
  u32 position;
  Kind kind;
  u32 subject;
  u32 slot = 0;
  /// Empty if the program does not have the value.
  Value value;

  bool givesValue() const { return kind <= Seen; }
  bool isOfHome() const { return kind >= EnterHome && kind <= WriteHome; }
  InstanceId instance() const { return InstanceId{subject}; }
  HomeId home() const { return HomeId{subject}; }
  SourceLoc loc() const { return SourceLoc{subject}; }
  /// Identifies the slot among those of all variables.
  u64 piece() const { return u64{subject} << 32 | slot; }

  /// What is still true if it is not known whether control passes the note.
  DebugNote inDoubt() const { return {position, kind == Merged || kind == Step ? Seen : kind, subject, slot}; }
  bool saysNothing() const { return kind == Seen && !value; }
};

} // namespace dxilc::ir
