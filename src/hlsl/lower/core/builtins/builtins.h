#pragma once

// What the rest of lowering asks about built-in functions, methods and subscripts.

#include "hlsl/lower/core/place.h"

namespace dxilc::lower {

/// The result of a call: its slots, or else where they are.
struct BuiltinResult {
  BuiltinResult() = default;
  BuiltinResult(Values slots) : values(slots) {}
  BuiltinResult(const Place* where) : place(where) {}

  Values values;
  /// Needed where the call's category is a place. For a call that is a value, the caller takes a snapshot.
  const Place* place = nullptr;
};

/// Evaluates the arguments, and the call. The builder is at the call's location.
BuiltinResult lowerBuiltin(Context& context, const sema::BuiltinCallExpr& call);

/// Starts an entry point's body. Before shader model 6.6, IsHelperLane must remember a pixel's discards.
void trackDiscards(Context& context);

/// Abi::discardIf and Abi::constructObject, by DXIL's operations.
void discardInDxil(Context& context, Value condition);
Value constructInDxil(Context& context, const Type* type);

} // namespace dxilc::lower
