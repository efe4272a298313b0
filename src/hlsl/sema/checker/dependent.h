#pragma once

// What depends on a template's parameters, while those are unknown.
//
// A template is checked once as it was written, with each parameter standing for itself. Whatever depends on one has a
// dependent type. That is an error type, so every rule passes over it in silence. But it also names a Term, which says
// how it is made from the parameters. Terms are interned: two declarations that say the same have the same types.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

using TemplateValueList = SmallVector<TemplateValue, 4>;

struct Term {
  enum class Kind : u8 {
    Parameter, ///< `code` is its level, and in the low half its position.
    Instance,  ///< A template, and then its arguments.
    Array,     ///< The element and the length.
    Member,    ///< Of the one part. `code` is the symbol.
    Opaque     ///< An expression or a type without a name, which `code` and the parts only tell from others.
  };

  Kind kind;
  u64 code;
  TemplateValues parts;
  /// The parameters that occur in it, and those that matching it gives a value. See `bitOfParameter`.
  u64 mentioned = 0;
  u64 deduced = 0;
  /// Of a struct or enum that a template defines.
  Scope* members = nullptr;
};

/// The last bit stands for all that have none.
constexpr u64 bitOfParameter(size_t position) { return u64{1} << std::min<size_t>(position, 63); }

inline bool isDependent(const Type* type) { return isError(type) && type->count != 0; }
/// Null unless the type is dependent.
inline Term* termOf(const Context& cx, const Type* type) {
  return type && isDependent(type) ? cx.terms[type->count - 1] : nullptr;
}
inline bool anyDependent(TemplateValues values) { return std::ranges::any_of(values, &TemplateValue::isDependent); }
u64 hashOfValues(u64 seed, TemplateValues values);

const Type* dependentParameter(Context& cx, u32 level, u32 position);
/// `pattern` is a template, or depends on a parameter itself.
const Type* dependentInstance(Context& cx, const TemplateValue& pattern, TemplateValues arguments);
const Type* dependentArray(Context& cx, const Type* element, const TemplateValue& length);
const Type* dependentMember(Context& cx, const Type* owner, Symbol symbol);
/// It equals no other.
const Type* uniqueDependent(Context& cx);
/// The value, or else the type, of an expression that has been checked and found to be dependent.
const Type* dependentExpression(Context& cx, const syntax::Expr& expr);
/// What `dependentExpression` gave at this position, or null. Checking again would double the work at each level of
/// `A<A<N>::n>::n`.
const Type* findDependentExpression(const Context& cx, const syntax::Expr& expr);

/// A constant, such as a parameter, that has a dependent type in place of a value.
inline const Expr* unknownValue(Context& cx, const Type* type, SourceLoc loc) {
  return cx.arena.make<Expr>(ExprKind::Error, Category::Place, u16{1}, loc, type);
}

/// The scope of a struct or an enum, also of one in a template as it was written. Otherwise null.
Scope* membersOf(const Context& cx, const Type* type);

/// Tells something that depends on a parameter from something that failed, since both have an error type.
class DependenceTest {
public:
  explicit DependenceTest(const Context& cx) : cx_(cx), errors_(cx.at.diagnostics->errorCount()) {}
  bool holdsFor(const Type* type) const {
    return isError(type) && cx_.at.scope->isDependent && cx_.at.diagnostics->errorCount() == errors_;
  }

private:
  const Context& cx_;
  u32 errors_;
};

} // namespace dxilc::sema
