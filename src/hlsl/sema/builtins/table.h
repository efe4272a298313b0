#pragma once

#include "hlsl/sema/builtins/builtins.h"
#include "hlsl/sema/builtins/receivers.h"
#include "hlsl/sema/builtins/signature.h"

namespace dxilc::sema::builtins {

/// A row of builtins.def.
struct Overload {
  Builtin builtin{};
  /// The next row of the same name, for any receiver.
  BuiltinSet next = BuiltinSet::None;
  u32 receivers = 0;
  Signature signature;
};

/// How many parameters a term stands for.
inline u32 copiesOf(const Term& term, Receiver receiver) {
  if (receiver.isCombined && (term.form == Form::Object || term.form == Form::AnySampler))
    return 0;
  return term.form == Form::Sizes ? receiver.sizes() : term.form != Form::Offset || receiver.group != Cube;
}

/// The first overload of a set.
const Overload& firstOf(BuiltinSet set);

/// The first overload from `set` on that has one of the receivers.
BuiltinSet skipTo(BuiltinSet set, u32 receivers);

/// The overloads of a set after its first. `object` is null for a function.
inline BuiltinSet laterOverloads(BuiltinSet set, const Type* object) {
  return skipTo(firstOf(set).next, object ? receiverOf(object->object).group : firstOf(set).receivers);
}

/// The signature of a set's first overload, as builtins.def spells it.
std::string_view signatureTextOf(BuiltinSet set);

} // namespace dxilc::sema::builtins
