#include "hlsl/index/meaning.h"

namespace dxilc::index {
namespace {

Kind kindOfVariable(const sema::Variable& variable) {
  if (variable.storage == sema::Storage::Parameter)
    return Kind::Parameter;
  const bool isLocal = variable.storage == sema::Storage::Local || (variable.global && variable.global->owner);
  return isLocal ? Kind::Local : Kind::Global;
}

Kind kindOf(const sema::Entity& entity) {
  using enum sema::EntityKind;
  switch (entity.kind) {
  case Variable: return kindOfVariable(*entity.variable);
  case VariableTemplate: return Kind::Global;
  case Field: return Kind::Field;
  case Constant: return Kind::Enumerator;
  case BuiltinFunctions: return Kind::Function;
  case Namespace: return Kind::Namespace;
  case Type:
    if (entity.isTag || entity.isInjected)
      return entity.type->enumeration ? Kind::Enum : Kind::Struct;
    return entity.type->is(sema::TypeKind::Object) && entity.loc == SourceLoc::None ? Kind::Struct : Kind::Alias;
  default: return Kind::Struct;
  }
}

} // namespace

const sema::FunctionInfo& functionOf(const sema::Overload& overload) {
  return overload.pattern ? *overload.pattern->signature : *overload.function;
}

Meaning meaningOf(Symbol name, const sema::Entity& entity) {
  if (!entity.is(sema::EntityKind::Functions) || !entity.overloads)
    return {name, kindOf(entity), entity.loc, entity};
  Meaning meaning = meaningOf(name, index::functionOf(entity.overloads->value));
  meaning.entity = entity;
  return meaning;
}

Meaning meaningOf(Symbol name, const sema::FunctionInfo& function) {
  return {name, function.owner ? Kind::Method : Kind::Function, function.loc, {}, function.declaration};
}

Meaning memberOf(const sema::Type* object, Symbol name) {
  return {.name = name, .kind = object->isNumeric() ? Kind::Swizzle : Kind::Method, .object = object};
}

} // namespace dxilc::index
