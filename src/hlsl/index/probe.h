#pragma once

#include "hlsl/index/analysis.h"

namespace dxilc::index {

enum class Expectation : u8 {
  Name,
  /// After `.` or `::`.
  Member,
  Semantic,
  Attribute,
  /// The cursor is in a directive or in inactive text, so the probe stands at the end of the source.
  Unknown
};

/// Makes the tokens well formed around `cursorWord`, however little of its statement has been written. That statement
/// becomes `_Static_assert(a.b[i].cursorWord);`, which any scope takes, and the braces that stay open are closed.
Expectation plantProbe(Analysis& analysis);

} // namespace dxilc::index
