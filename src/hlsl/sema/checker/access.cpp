// Fields, swizzles and subscripts.

#include "hlsl/sema/chain.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/dependent.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

struct Selection {
  std::array<u8, 4> components{};
  u32 count = 0;
  /// Why the text is no swizzle of the type, or empty.
  std::string_view fault;

  bool add(u32 component) {
    if (count == components.size()) {
      fault = "it has more than four components";
      return false;
    }
    components[count++] = static_cast<u8>(component);
    return true;
  }

  bool repeats() const {
    u32 seen = 0;
    for (u32 i = 0; i < count; ++i)
      seen |= 1U << components[i];
    return static_cast<u32>(std::popcount(seen)) != count;
  }
};

Selection selectionFault(std::string_view fault) { return {{}, 0, fault}; }

Selection parseVectorSwizzle(std::string_view text, const Type* type) {
  if (isLongVector(type))
    return selectionFault("a vector of more than four components has no swizzles");
  const bool isPosition = text.front() >= 'w';
  Selection selection;
  for (const char letter : text) {
    u32 component = 0;
    const char* letters = isPosition ? "xyzw" : "rgba";
    while (component < 4 && letters[component] != letter)
      ++component;
    if (component == 4)
      return selectionFault("the letters must all be from xyzw, or all from rgba");
    if (component >= type->columns)
      return selectionFault("a component is out of range");
    if (!selection.add(component))
      break;
  }
  return selection;
}

Selection parseMatrixSwizzle(std::string_view text, const Type* type) {
  const bool isZeroBased = text.starts_with("_m");
  const std::string_view prefix = isZeroBased ? "_m" : "_";
  const size_t step = prefix.size() + 2;
  Selection selection;
  for (; !text.empty(); text.remove_prefix(step)) {
    if (text.size() < step || !text.starts_with(prefix) || text[prefix.size()] == 'm')
      return selectionFault("the components must all be like _m00, or all like _11");
    const char origin = isZeroBased ? '0' : '1';
    const auto row = static_cast<u32>(text[step - 2] - origin);
    const auto column = static_cast<u32>(text[step - 1] - origin);
    if (row >= type->rows || column >= type->columns)
      return selectionFault("a component is out of range");
    if (!selection.add(row * type->columns + column))
      break;
  }
  return selection;
}

const Expr* makeSwizzle(Context& cx, const Expr* base, const syntax::Name& name) {
  const Type* type = base->type;
  const std::string_view text = cx.text(name.symbol);
  const Selection selection =
      type->is(TypeKind::Matrix) ? parseMatrixSwizzle(text, type) : parseVectorSwizzle(text, type);
  if (!selection.fault.empty())
    return fail(cx, name.loc, "'{}' is not a swizzle of '{}': {}", text, spell(type), selection.fault);
  if (type->is(TypeKind::Enum))
    base = convertScalar(cx, base, type->scalar);
  const Type* result =
      selection.count == 1 ? cx.types.scalar(type->scalar) : cx.types.vector(type->scalar, selection.count);
  auto* swizzle = make<SwizzleExpr>(cx, name.loc, result, base, selection.components);
  swizzle->category = selection.repeats() || isBitField(base) ? Category::Value : base->category;
  return base->kind == ExprKind::Constant ? fold(cx, swizzle) : swizzle;
}

Entity findBuiltinField(const Context& cx, const Type* type, Symbol symbol) {
  Entity entity;
  for (u32 i = 0; i < type->record->fields.size(); ++i) {
    if (type->record->fields[i].name == cx.text(symbol)) {
      entity = Entity::of(EntityKind::Field);
      entity.type = type;
      entity.field = i;
    }
  }
  return entity;
}

/// The object itself, or the base or anonymous member of it that has that type. Null if there is none.
const Expr* reachPart(Context& cx, const Expr* object, const Type* part) {
  if (object->type == part || distanceToBase(object->type, part) != 0)
    return convert(cx, object, part);
  const Record& record = *object->type->record;
  for (u32 i = 0; i < record.fields.size(); ++i) {
    if (!record.fields[i].name.empty() || !record.fields[i].type->record)
      continue;
    auto* member = make<MemberExpr>(cx, object->loc, record.fields[i].type, object, i);
    member->category = object->category;
    if (const Expr* found = reachPart(cx, member, part))
      return found;
  }
  return record.base ? reachPart(cx, convert(cx, object, record.base), part) : nullptr;
}

/// A method of a struct within a template sees the template's fields, but `this` has none of them.
bool isFieldOfOuterTemplate(const Context& cx, const Expr* self, const Entity& field) {
  const Scope* inner = isDependent(self->type) && self->type != field.type ? membersOf(cx, self->type) : nullptr;
  return inner && !inner->hasUnknownBase && isDependent(field.type) && encloses(membersOf(cx, field.type), inner);
}

/// In a uniform struct that holds resources, only those may be assigned.
bool isShaderConstant(const Context& cx, const Expr* object, const Type* field) {
  const Variable* root = object->type->hasObjects() && !field->hasObjects() ? rootVariable(object) : nullptr;
  return root && root->storage == Storage::Uniform && !cx.options.backwardCompatible;
}

const Expr* toIndex(Context& cx, const Expr* index) {
  const Type* type = index->type;
  if (!type->isNumeric() || type->components() != 1)
    return fail(cx, index->loc, "an index must be a scalar, not '{}'", spell(type));
  if (type->is(TypeKind::Enum) && type->enumeration->isScoped)
    return fail(cx, index->loc, "an index of the scoped enum '{}' needs a cast", spell(type));
  index = settle(cx, index);
  return convert(cx, index, cx.types.scalar(isInteger(type->scalar) ? index->type->scalar : Scalar::UInt));
}

/// The code may never run, or the array may stand for a longer one.
bool mayOverrun(const Context& cx, const IndexExpr& access) {
  const Type* type = access.base->type;
  const bool isFlexibleMember = type->count == 1 && access.base->kind == ExprKind::Member;
  return type->is(TypeKind::Array) &&
         (isFlexibleMember || cx.at.body->returns + cx.at.body->jumps != 0 || cx.at.body->switches != 0);
}

/// For the last step of an access alone: generic code takes the others in branches that never run.
void checkBounds(Context& cx, const IndexExpr& expr) {
  const Type* type = expr.base->type;
  const Expr* index = expr.index;
  const auto* constant = index->tryAs<ConstantExpr>();
  const u32 length = type->is(TypeKind::Array) ? type->count : type->is(TypeKind::Matrix) ? type->rows : type->columns;
  if (!constant || length == 0 || constant->components.front().bits < length || isUnreachable(cx))
    return;
  if (mayOverrun(cx, expr))
    return;
  const i64 position = constant->components.front().integer();
  if (type->is(TypeKind::Array) && cx.language() == Language::Hlsl2016)
    cx.warning(Warning::ArrayBounds, index->loc, "index {} is out of bounds of '{}'", position, spell(type));
  else
    cx.error(index->loc, "index {} is out of bounds of '{}'", position, spell(type));
}

const Expr* indexValue(Context& cx, const Expr* base, const Expr* index, SourceLoc loc) {
  base = settle(cx, base);
  index = toIndex(cx, index);
  if (isError(index))
    return index;
  const Type* type = base->type;

  const Type* result = type->is(TypeKind::Array)    ? type->element
                       : type->is(TypeKind::Matrix) ? cx.types.vector(type->scalar, type->columns)
                                                    : cx.types.scalar(type->scalar);
  if (type->is(TypeKind::Vector) && index->kind != ExprKind::Constant)
    markIndexed(cx, base);
  auto* expr = make<IndexExpr>(cx, loc, result, base, index);
  expr->category = base->category;
  return expr;
}

/// Whether evaluating it surely changes nothing.
bool onlyReads(const Expr* expr) {
  switch (expr->kind) {
  case ExprKind::Constant:
  case ExprKind::Variable: return true;
  case ExprKind::Member: return onlyReads(expr->as<MemberExpr>().base);
  case ExprKind::Swizzle: return onlyReads(expr->as<SwizzleExpr>().base);
  case ExprKind::Cast: return onlyReads(expr->as<CastExpr>().operand);
  case ExprKind::Index: return onlyReads(expr->as<IndexExpr>().base) && onlyReads(expr->as<IndexExpr>().index);
  case ExprKind::Binary: return Chain(expr->as<BinaryExpr>()).allOperands(onlyReads);
  case ExprKind::BuiltinCall:
    return expr->category != Category::Value && std::ranges::all_of(expr->as<BuiltinCallExpr>().arguments, onlyReads);
  default: return false;
  }
}

const Expr* selectMember(Context& cx, const Expr* object, const syntax::Name& name) {
  object = contentsOf(cx, object);
  const Type* type = object->type;
  if (cx.observer) [[unlikely]]
    cx.observer->selected(cx, type, name);
  if (name.symbol == Symbol::Empty)
    return cx.at.diagnostics->echo(), errorExpr(cx, name.loc);
  if (type->isNumeric())
    return makeSwizzle(cx, object, name);
  const bool hasLength = type->is(TypeKind::Array)
                             ? cx.language() == Language::Hlsl2016
                             : type->is(TypeKind::Object) && classOf(type->object) == ObjectClass::Patch;
  if (hasLength && cx.text(name.symbol) == "Length")
    return makeScalar(cx, name.loc, Scalar::UInt, {type->count});
  if (!type->is(TypeKind::Struct))
    return isError(type) ? object
                         : fail(cx, name.loc, "'{}' has no field named '{}'", spell(type), cx.text(name.symbol));
  const Entity member = resolveMember(cx, type, name);
  if (member.is(EntityKind::Field))
    return accessField(cx, object, member, name.loc);
  return afterObject(cx, object, useEntity(cx, member, name));
}

/// `object.member[first][second]`, which is one operation for a texture's `mips` and `sample`.
const Expr* checkDoubleIndex(Context& cx, const syntax::MemberExpr& member, const syntax::IndexExpr& first,
                             const syntax::IndexExpr& second) {
  const Expr* object = checkWhole(cx, *member.object);
  const std::array indices{checkExpr(cx, *first.index), checkExpr(cx, *second.index)};
  if (object->type->is(TypeKind::Object) && !holdsContents(object->type) && !isError(indices[0]) &&
      !isError(indices[1])) {
    const Symbol method = cx.intern(std::string(cx.text(member.member.symbol)) + "[][]");
    if (const Expr* call = callBuiltinMethod(cx, object, {method, second.loc}, indices))
      return call;
  }
  const Expr* row = applySubscript(cx, selectMember(cx, object, member.member), indices[0], first.loc);
  return applySubscript(cx, row, indices[1], second.loc);
}

const Expr* checkSubscript(Context& cx, const syntax::IndexExpr& expr) {
  const Nested nested(cx, expr.loc);
  if (const auto* inner = expr.object->tryAs<syntax::IndexExpr>())
    if (const auto* member = inner->object->tryAs<syntax::MemberExpr>())
      return checkDoubleIndex(cx, *member, *inner, expr);
  const Expr* base = checkWhole(cx, *expr.object);
  return applySubscript(cx, base, checkExpr(cx, *expr.index), expr.loc);
}

} // namespace

u32 bitFieldWidth(const Expr* expr) {
  const auto* member = expr->tryAs<MemberExpr>();
  return member ? member->base->type->record->fields[member->field].bitWidth : 0;
}

const Expr* afterObject(Context& cx, const Expr* object, const Expr* member) {
  if (isError(member) || onlyReads(object))
    return member;
  auto* comma = make<CommaExpr>(cx, member->loc, member->type, object, member);
  comma->category = member->category;
  return comma;
}

const Expr* asCharacters(Context& cx, const Expr* expr) {
  const auto* string = expr->tryAs<StringExpr>();
  if (!string)
    return expr;
  cx.spend(string->text.size(), expr->loc);
  const std::span<const Expr*> characters = cx.arena.array<const Expr*>(string->text.size() + 1);
  for (size_t i = 0; i < characters.size(); ++i)
    characters[i] =
        makeScalar(cx, expr->loc, Scalar::Int, {i < string->text.size() ? static_cast<u8>(string->text[i]) : 0U});
  const Type* type = makeArrayType(cx, cx.types.scalar(Scalar::Int), characters.size(), expr->loc);
  return make<ConstructExpr>(cx, expr->loc, type, Exprs(characters));
}

Entity resolveMember(Context& cx, const Type* type, const syntax::Name& name) {
  if (!type->record->isComplete && !requireComplete(cx, type, name.loc))
    return {};
  Scope* scope = type->record->scope;
  if (name.scope && scope) {
    // The first part of the qualifier is looked for in the object's struct too.
    const Entity own = name.scope->scope || name.scope->symbol == Symbol::Empty
                           ? Entity()
                           : findMember(cx, scope, name.scope->symbol, Wanted::TypeOrNamespace);
    scope = own ? scopeOfEntity(cx, own, *name.scope) : resolveScope(cx, *name.scope);
    if (!scope || scope->isDependent)
      return {};
    if (!scope->type || (scope->type != type && distanceToBase(type, scope->type) == 0)) {
      cx.error(name.loc, "'{}' is not a base of '{}'", scope->name, spell(type));
      return {};
    }
  }
  Entity member = scope ? findMember(cx, scope, name.symbol) : findBuiltinField(cx, type, name.symbol);
  if (!member && type->record->base && !type->record->base->record->scope)
    member = findBuiltinField(cx, type->record->base, name.symbol);
  if (cx.observer) [[unlikely]]
    cx.observer->lookedUp(cx, name, member, scope);
  if (!member && !cx.at.diagnostics->excuses(name.symbol, name.loc))
    cx.error(name.loc, "'{}' is not a member of '{}'{}", cx.text(name.symbol), spell(type),
             scope ? suggestName(cx, name.symbol, scope) : Suggestion{});
  return member;
}

const Expr* accessField(Context& cx, const Expr* object, const Entity& field, SourceLoc loc) {
  if (object && isFieldOfOuterTemplate(cx, object, field))
    object = nullptr;
  if (object ? isError(object) || isError(field.type) : isError(field.type) && cx.at.isUnevaluated)
    return errorExpr(cx, loc);
  const Record& record = isError(field.type) ? *membersOf(cx, field.type)->record : *field.type->record;
  const Field& declared = record.fields[field.field];
  object = object ? reachPart(cx, object, field.type) : nullptr;
  if (!object && cx.at.isUnevaluated)
    object = make<PlaceholderExpr>(cx, loc, field.type);
  if (!object)
    return fail(cx, loc, "'{}' is a field of '{}', and needs an object", declared.name, record.name);
  auto* member = make<MemberExpr>(cx, loc, declared.type, object, field.field);
  const bool isConst = object->category == Category::Place &&
                       (declared.modifiers.has(Modifier::Const) || isShaderConstant(cx, object, declared.type));
  member->category = isConst ? Category::ConstPlace : object->category;
  return member;
}

const Expr* checkWhole(Context& cx, const syntax::Expr& expr) {
  const auto* index = expr.tryAs<syntax::IndexExpr>();
  return index ? checkSubscript(cx, *index) : checkExpr(cx, expr);
}

const Expr* checkMember(Context& cx, const syntax::MemberExpr& expr) {
  return selectMember(cx, checkWhole(cx, *expr.object), expr.member);
}

const Expr* applySubscript(Context& cx, const Expr* base, const Expr* index, SourceLoc loc) {
  if (isError(base) || isError(index))
    return errorExpr(cx, loc);
  const Type* type = base->type;
  if (base->kind == ExprKind::String)
    return fold(cx, indexValue(cx, asCharacters(cx, base), index, loc));
  if (type->is(TypeKind::Array) || type->is(TypeKind::Vector) || type->is(TypeKind::Matrix))
    return indexValue(cx, base, index, loc);
  const Expr* call = type->is(TypeKind::Object) && !holdsContents(type)
                         ? callBuiltinMethod(cx, base, {cx.intern("[]"), loc}, {&index, 1})
                         : callOperator(cx, "[]", contentsOf(cx, base), {&index, 1}, loc);
  return call ? call : fail(cx, loc, "'{}' cannot be indexed", spell(type));
}

const Expr* checkIndex(Context& cx, const syntax::IndexExpr& expr) {
  const Expr* result = checkSubscript(cx, expr);
  if (const auto* element = result->tryAs<IndexExpr>()) {
    if (const auto* row = element->base->tryAs<IndexExpr>(); row && row->base->type->is(TypeKind::Matrix))
      checkBounds(cx, *row);
    checkBounds(cx, *element);
  }
  return result;
}

} // namespace dxilc::sema
