#pragma once

#include "base/source_location.h"
#include "base/symbols.h"

namespace dxilc::syntax {
struct CallExpr;
struct Name;
} // namespace dxilc::syntax

namespace dxilc::sema {

struct Context;
struct Entity;
struct Expr;
struct Scope;
struct Type;

/// Hears what each name means, for an editor. What is in a template is told as it was written, and again for each
/// instance. An observer may look names up at the checker's position, and may throw CompileAborted.
class Observer {
public:
  virtual void declared(Symbol /*name*/, const Entity& /*entity*/) {}
  /// A later declaration of a function, struct, enum or namespace.
  virtual void redeclared(SourceLoc /*earlier*/, SourceLoc /*later*/) {}
  /// The entity may be None. `scope` is what the name was looked for in, or null if it is unqualified.
  virtual void lookedUp(Context& /*cx*/, const syntax::Name& /*name*/, const Entity& /*entity*/, Scope* /*scope*/) {}
  /// A name follows a dot. If the object is a struct, `lookedUp` comes next.
  virtual void selected(Context& /*cx*/, const Type* /*object*/, const syntax::Name& /*member*/) {}
  virtual void called(const syntax::CallExpr& /*written*/, const Expr& /*call*/) {}
  /// Every declaration and instance has been checked.
  virtual void finished(Context& /*cx*/) {}

protected:
  ~Observer() = default;
};

} // namespace dxilc::sema
