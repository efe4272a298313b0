#pragma once

#include "base/source_manager.h"

namespace dxilc::preprocess {

/// What the preprocessor did that its tokens do not show, for an editor. Each list is in the order of reading.
struct Journal {
  enum class Role : u8 { Definition, Removal, Use };

  /// A macro's name. One that a directive tests counts as a use, even if no such macro is defined.
  struct MacroMention {
    Symbol name;
    Role role;
    SourceLoc loc;
    /// The name in the definition that is in force, or None.
    SourceLoc definition;
  };
  struct Inclusion {
    /// With its quotes or angle brackets.
    std::string name;
    SourceLoc loc;
    /// Null if it was not found.
    const SourceFile* file;
  };
  /// From the end of one directive's line to the name of the directive that makes the text active again.
  struct InactiveText {
    SourceLoc begin;
    SourceLoc end;
  };

  std::vector<MacroMention> macros;
  std::vector<Inclusion> inclusions;
  std::vector<InactiveText> inactive;
};

} // namespace dxilc::preprocess
