#include "hlsl/sema/checker/dependent.h"

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/checker/templates.h"

namespace dxilc::sema {
namespace {

/// Nothing can be deduced from the arguments of `T::template Inner<U>`.
bool isTransparent(const Context& cx, const Term& term) {
  const Term* pattern = term.kind == Term::Kind::Instance ? termOf(cx, term.parts.front().type) : nullptr;
  return term.kind <= Term::Kind::Array && (!pattern || pattern->kind == Term::Kind::Parameter);
}

const Type* internTerm(Context& cx, Term::Kind kind, u64 code, TemplateValues parts) {
  cx.steps += parts.size() + 1;
  const Link<const Type*>*& sameHash = cx.dependentTypes[hashOfValues(code * 8 + static_cast<u64>(kind), parts)];
  for (const auto* link = sameHash; link; link = link->next)
    if (const Term& known = *termOf(cx, link->value);
        known.kind == kind && known.code == code && std::ranges::equal(known.parts, parts))
      return link->value;
  Term* term = cx.terms.emplace_back(cx.arena.make<Term>(kind, code, cx.arena.copy(parts)));
  if (kind == Term::Kind::Parameter)
    term->mentioned = term->deduced = bitOfParameter(static_cast<u32>(code));
  for (const TemplateValue& part : parts)
    if (const Term* inner = termOf(cx, part.type)) {
      term->mentioned |= inner->mentioned;
      term->deduced |= isTransparent(cx, *term) ? inner->deduced : 0;
    }
  cx.prepend(sameHash, cx.types.intern({.kind = TypeKind::Error, .count = static_cast<u32>(cx.terms.size())}));
  return sameHash->value;
}

/// Turns an expression into a term, with each name replaced by what it stands for.
class ExpressionTerm {
public:
  explicit ExpressionTerm(Context& cx) : cx_(cx) {}

  TemplateValue of(const syntax::Expr& expr) && {
    const Nested nested(cx_, expr.loc);
    if (const auto* paren = expr.tryAs<syntax::ParenExpr>())
      return ExpressionTerm(cx_).of(*paren->inner);
    addParts(expr);
    if (expr.is<syntax::NameExpr>() && parts_.size() == 1)
      return parts_.front();
    return {internTerm(cx_, Term::Kind::Opaque, static_cast<u64>(expr.kind), asSpan(parts_))};
  }

private:
  void addParts(const syntax::Expr& expr) {
    using namespace syntax;
    using Kind = syntax::ExprKind;
    switch (expr.kind) {
    case Kind::IntLiteral: return addNumber(expr.as<IntLiteralExpr>().value);
    case Kind::FloatLiteral: return addNumber(std::bit_cast<u64>(expr.as<FloatLiteralExpr>().value));
    case Kind::BoolLiteral: return addNumber(expr.as<BoolLiteralExpr>().value);
    case Kind::StringLiteral: return addNumber(indexOf(cx_.intern(expr.as<StringLiteralExpr>().value)));
    case Kind::Name: return addName(expr.as<NameExpr>().name);
    case Kind::Unary: return addOperation(expr.as<syntax::UnaryExpr>().op, {expr.as<syntax::UnaryExpr>().operand});
    case Kind::Binary: {
      const auto& binary = expr.as<syntax::BinaryExpr>();
      return addOperation(binary.op, {binary.left, binary.right});
    }
    case Kind::Assign: {
      const auto& assign = expr.as<syntax::AssignExpr>();
      return addOperation(assign.op, {assign.target, assign.value});
    }
    case Kind::Conditional: {
      const auto& choice = expr.as<syntax::ConditionalExpr>();
      return addOperation(0, {choice.condition, choice.whenTrue, choice.whenFalse});
    }
    case Kind::Index: return addOperation(0, {expr.as<syntax::IndexExpr>().object, expr.as<syntax::IndexExpr>().index});
    case Kind::Cast:
      addType(*expr.as<syntax::CastExpr>().type);
      return addOperand(*expr.as<syntax::CastExpr>().operand);
    case Kind::Construct:
      addType(*expr.as<syntax::ConstructExpr>().type);
      return addOperands(expr.as<syntax::ConstructExpr>().arguments);
    case Kind::Call:
      addOperand(*expr.as<syntax::CallExpr>().callee);
      return addOperands(expr.as<syntax::CallExpr>().arguments);
    case Kind::Member: {
      const auto& member = expr.as<syntax::MemberExpr>();
      addOperation(member.member.symbol, {member.object});
      resolveTemplateArguments(cx_, member.member, parts_);
      return;
    }
    case Kind::Sizeof: {
      const syntax::TemplateArgument& operand = expr.as<SizeofExpr>().operand;
      return operand.type ? addType(*operand.type) : addOperand(*operand.value);
    }
    default: return;
    }
  }

  void addName(const syntax::Name& name) {
    const Lookup found = lookUp(cx_, name);
    const Entity& entity = found.entity;
    const Variable* variable = entity.is(EntityKind::Variable) ? entity.variable : nullptr;
    if (entity.is(EntityKind::Constant) && entity.constant->kind == ExprKind::Constant) {
      addNumber(entity.constant->as<ConstantExpr>().components.front().bits);
    } else if (entity.is(EntityKind::Constant)) {
      parts_.push_back({entity.constant->type});
    } else if (entity.is(EntityKind::Dependent)) {
      parts_.push_back({entity.type});
    } else if (entity.is(EntityKind::VariableTemplate)) {
      parts_.push_back({.pattern = entity.pattern});
    } else {
      // Two declarations may call their parameters differently.
      const bool isParameter = variable && variable->storage == Storage::Parameter;
      addNumber(isParameter ? variable->index : indexOf(name.symbol));
      addNumber(isParameter ? ~u64{0} : variable ? variable->serial : found.scope ? found.scope->id + 1 : 0);
    }
    resolveTemplateArguments(cx_, name, parts_);
  }

  template <class Op> void addOperation(Op op, std::initializer_list<const syntax::Expr*> operands) {
    addNumber(static_cast<u64>(op));
    addOperands({operands.begin(), operands.size()});
  }
  void addOperands(syntax::List<const syntax::Expr*> operands) {
    for (const syntax::Expr* operand : operands)
      addOperand(*operand);
  }
  void addOperand(const syntax::Expr& operand) { parts_.push_back(ExpressionTerm(cx_).of(operand)); }
  void addType(const syntax::TypeSpec& spec) { parts_.push_back({resolveType(cx_, spec)}); }
  void addNumber(u64 bits) { parts_.push_back(TemplateValue::ofNumber(cx_.types.scalar(Scalar::UInt64), {bits})); }

  Context& cx_;
  TemplateValueList parts_;
};

} // namespace

u64 hashOfValues(u64 seed, TemplateValues values) {
  size_t hash = boost::hash_value(seed);
  for (const TemplateValue& value : values)
    boost::hash_combine(hash, value.isNumber ? value.number.bits
                              : value.type   ? boost::hash_value(value.type) + value.qualifiers.isConst
                                             : boost::hash_value(value.pattern));
  return hash;
}

const Type* dependentParameter(Context& cx, u32 level, u32 position) {
  return internTerm(cx, Term::Kind::Parameter, u64{level} << 32 | position, {});
}

const Type* dependentInstance(Context& cx, const TemplateValue& pattern, TemplateValues arguments) {
  TemplateValueList parts{pattern};
  parts.insert(parts.end(), arguments.begin(), arguments.end());
  return internTerm(cx, Term::Kind::Instance, 0, asSpan(parts));
}

const Type* dependentArray(Context& cx, const Type* element, const TemplateValue& length) {
  return internTerm(cx, Term::Kind::Array, 0, std::array{TemplateValue{element}, length});
}

const Type* dependentMember(Context& cx, const Type* owner, Symbol symbol) {
  return internTerm(cx, Term::Kind::Member, indexOf(symbol), std::array{TemplateValue{owner}});
}

const Type* uniqueDependent(Context& cx) { return internTerm(cx, Term::Kind::Opaque, ~u64{cx.terms.size()}, {}); }

const Type* dependentExpression(Context& cx, const syntax::Expr& expr) {
  // A function that only its arguments will find is not declared yet.
  const Trial quiet(cx);
  const TemplateValue value = ExpressionTerm(cx).of(expr);
  const Type* type = value.isType() && isDependent(value.type) ? value.type : uniqueDependent(cx);
  return cx.dependentExpressions[{&expr, cx.at.scope}] = type;
}

const Type* findDependentExpression(const Context& cx, const syntax::Expr& expr) {
  if (!cx.at.scope->isDependent)
    return nullptr;
  const auto found = cx.dependentExpressions.find({&expr, cx.at.scope});
  return found == cx.dependentExpressions.end() ? nullptr : found->second;
}

Scope* membersOf(const Context& cx, const Type* type) {
  if (const Term* term = termOf(cx, type))
    return term->members;
  return type->record ? type->record->scope : type->enumeration ? type->enumeration->scope : nullptr;
}

} // namespace dxilc::sema
