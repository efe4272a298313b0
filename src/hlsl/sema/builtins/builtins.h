#pragma once

// What the checker asks about built-in functions, methods and subscripts.

#include "base/diagnostics.h"
#include "base/small_vector.h"
#include "base/target.h"
#include "hlsl/sema/builtins/builtin.h"
#include "hlsl/sema/conversion.h"
#include "hlsl/sema/tree.h"

#include <optional>
#include <string_view>

namespace dxilc::sema {

/// The overloads of one name.
enum class BuiltinSet : u16 { None };

/// Takes names such as `dot` and `dx::MaybeReorderThread`. The checker asks once for each name.
BuiltinSet findBuiltinFunction(std::string_view name);
/// Subscripts are the methods `[]`, `mips[][]` and `sample[][]`. Static methods are found here too.
BuiltinSet findBuiltinMethod(ObjectKind object, std::string_view name);
/// For suggestions. With no object, the functions.
std::vector<std::string_view> builtinNames(std::optional<ObjectKind> object);

struct BuiltinRequest {
  BuiltinSet set;
  std::string_view name;
  SourceLoc loc;
  const Type* object;       ///< Null for a function.
  Exprs arguments;          ///< Without the object. They are not converted yet, and may have literal types.
  const Type* typeArgument; ///< The T of Load<T>, or null.
};

struct BuiltinParameter {
  const Type* type;
  Direction direction = Direction::In;
  /// The argument must be a place of this very type, and is never copied, as for the destination of an atomic.
  bool byReference = false;
};

/// Where only literals decide a type, it may stay literal, in the parameters and the result alike, as in sqrt(2.0).
/// The checker then folds the call, or replaces every literal scalar in it once the context is known.
struct BuiltinMatch {
  Builtin builtin{};
  SmallVector<BuiltinParameter, 8> parameters; ///< One for each argument.
  const Type* result = nullptr;
  Category category = Category::Value;
  bool modifiesObject = false; ///< The object's variable itself changes, as a RayQuery does.
  bool isStatic = false;       ///< A method that takes no object.
  ConversionCost cost = 0;     ///< To compare with a user's overloads of the name.
};

struct BuiltinContext {
  TypeTable& types;
  const Target& target;
  Language language;
};

/// Reports nothing.
bool resolveBuiltin(const BuiltinContext& context, const BuiltinRequest& request, BuiltinMatch& match);

/// Reports the error for a request that did not resolve, with the overloads that were tried.
void reportBuiltinMismatch(const BuiltinContext& context, const BuiltinRequest& request, Diagnostics& diagnostics);

/// One component of an arithmetic built-in of literals, from that component of each argument. All of them, and the
/// result, are of `scalar`, which is LiteralInt or LiteralFloat. Nothing for a built-in that does not fold this way.
std::optional<Number> foldLiteralBuiltin(Builtin builtin, Scalar scalar, std::span<const Number> arguments);

} // namespace dxilc::sema
