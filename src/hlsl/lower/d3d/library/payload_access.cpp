#include "hlsl/lower/d3d/library/payload_access.h"

#include "hlsl/lower/d3d/stages/attributes.h"
#include "hlsl/sema/builtins/builtin.h"
#include "hlsl/sema/chain.h"

#include <algorithm>
#include <array>
#include <utility>

namespace dxilc::lower::d3d {
namespace {

using sema::ExprKind;
using sema::StmtKind;

/// Bounds the recursion. A payload that is passed further down is not checked there.
constexpr u32 maxFollowedCalls = 8;

bool isPayloadStruct(const Type* type) {
  return type->is(TypeKind::Struct) && sema::find(type->record->attributes, sema::AttributeKind::RayPayload);
}

bool takesPayload(sema::Builtin builtin) {
  using enum sema::Builtin;
  return builtin == TraceRay || builtin == HitTraceRay || builtin == HitInvoke;
}

u8 accessMaskOf(Stage stage) {
  if (stage == Stage::Miss)
    return sema::PayloadAccess::Miss;
  return stage == Stage::AnyHit ? sema::PayloadAccess::AnyHit : sema::PayloadAccess::ClosestHit;
}

/// Goes through the code in the order of the source, and so reports only what is a fault whatever the control flow:
/// the first read of a field that nothing has yet written, and the last write.
class PayloadChecker {
public:
  PayloadChecker(const Unit& unit, Stage stage) : unit_(unit), stage_(stage) {}

  void check(const sema::Function& shader) {
    if (!shader.parameters.empty()) {
      payload_ = shader.parameters.front();
      requireAttribute(*payload_);
    }
    visit(shader.body);
    for (const FieldUse& use : uses_)
      if (use.lastWrite != SourceLoc::None && (use.field->payloadAccess.write & accessMaskOf(stage_)) == 0)
        warn(use.lastWrite, "this write is lost", *use.field, "write");
  }

private:
  /// Passed is for an `out` or `inout` argument, which the callee may or may not write.
  enum class Access : u8 { Read, Write, Passed };

  struct FieldUse {
    const sema::Field* field;
    SourceLoc lastWrite = SourceLoc::None;
  };

  void requireAttribute(const sema::Variable& payload) {
    if (!isPayloadStruct(payload.type) && reported_.emplace(&payload, true).second)
      unit_.diagnostics.error(payload.loc,
                              "'{}' is a ray's payload, and needs [raypayload] or -disable-payload-qualifiers",
                              sema::spell(payload.type));
  }

  void warn(SourceLoc loc, std::string_view fault, const sema::Field& field, std::string_view qualifier) {
    unit_.diagnostics.warning(Warning::PayloadAccessShader, loc, "{}, since '{}' is not qualified '{}({})'", fault,
                              field.name, qualifier, stageName(stage_));
  }

  /// Returns whether control can reach the next statement.
  bool visit(const sema::Stmt* stmt) {
    if (!stmt)
      return true;
    switch (stmt->kind) {
    case StmtKind::Block: return visit(stmt->as<sema::BlockStmt>().statements);
    case StmtKind::Declare: visit(stmt->as<sema::DeclareStmt>().variable->initializer); return true;
    case StmtKind::Expr: visit(stmt->as<sema::ExprStmt>().expr); return true;
    case StmtKind::If: return visitIf(stmt->as<sema::IfStmt>());
    case StmtKind::Loop: visitLoop(stmt->as<sema::LoopStmt>()); return true;
    case StmtKind::Switch:
      visit(stmt->as<sema::SwitchStmt>().selector);
      for (const sema::SwitchCase& arm : stmt->as<sema::SwitchStmt>().cases)
        visit(arm.statements);
      return true;
    case StmtKind::Return: visit(stmt->as<sema::ReturnStmt>().value); return false;
    default: return false;
    }
  }

  bool visit(sema::Stmts statements) {
    return std::ranges::all_of(statements, [this](const sema::Stmt* stmt) { return visit(stmt); });
  }

  bool visitIf(const sema::IfStmt& branch) {
    bool continues = false;
    for (const sema::IfArm& arm : branch.arms) {
      const auto* known = arm.condition->tryAs<sema::ConstantExpr>();
      if (known && known->components[0].bits != 0)
        return visit(arm.body) || continues;
      visit(arm.condition);
      continues |= !known && visit(arm.body);
    }
    return visit(branch.otherwise) || continues;
  }

  void visitLoop(const sema::LoopStmt& loop) {
    visit(loop.testsFirst ? loop.condition : nullptr);
    visit(loop.body);
    visit(loop.testsFirst ? loop.step : loop.condition);
  }

  void visit(const sema::Expr* expr, Access access = Access::Read) {
    if (!expr)
      return;
    switch (expr->kind) {
    case ExprKind::Member: return visitMember(expr->as<sema::MemberExpr>(), access);
    case ExprKind::Swizzle: return visit(expr->as<sema::SwizzleExpr>().base, access);
    case ExprKind::Index:
      visit(expr->as<sema::IndexExpr>().base, access);
      return visit(expr->as<sema::IndexExpr>().index);
    case ExprKind::Cast: return visit(expr->as<sema::CastExpr>().operand, access);
    case ExprKind::Construct: return visit(expr->as<sema::ConstructExpr>().operands);
    case ExprKind::Unary: {
      const auto& unary = expr->as<sema::UnaryExpr>();
      return visit(unary.operand, unary.op >= sema::UnaryOp::PreIncrement ? Access::Write : Access::Read);
    }
    case ExprKind::Binary: return visitChain(expr->as<sema::BinaryExpr>());
    case ExprKind::Comma: return visitChain(expr->as<sema::CommaExpr>());
    case ExprKind::Conditional: {
      const auto& choice = expr->as<sema::ConditionalExpr>();
      return visit(std::array{choice.condition, choice.whenTrue, choice.whenFalse});
    }
    case ExprKind::Assign: return visitAssignment(expr->as<sema::AssignExpr>());
    case ExprKind::CompoundAssign: return visitAssignment(expr->as<sema::CompoundAssignExpr>());
    case ExprKind::Call: return visitCall(expr->as<sema::CallExpr>());
    case ExprKind::BuiltinCall: return visitBuiltin(expr->as<sema::BuiltinCallExpr>());
    case ExprKind::ConvertedArgument: return visit(expr->as<sema::ConvertedArgumentExpr>().place, access);
    default: return;
    }
  }

  void visit(sema::Exprs operands) {
    for (const sema::Expr* operand : operands)
      visit(operand);
  }

  template <class Link> void visitChain(const Link& last) {
    const sema::Chain chain(last);
    visit(chain.first());
    for (const Link* link : chain)
      visit(link->right);
  }

  /// The target goes first, since DXC is silent about `p.a = p.a + 1`.
  template <class Assignment> void visitAssignment(const Assignment& assignment) {
    visit(assignment.target, Access::Write);
    visit(assignment.value);
  }

  bool isPayload(const sema::Expr* expr) const {
    const auto* name = expr->tryAs<sema::VariableExpr>();
    return name && name->variable == payload_;
  }

  /// Whether it is the payload, or a [raypayload] struct that is nested in it.
  bool hasQualifiedFields(const sema::Expr* expr) const {
    const auto* member = expr->tryAs<sema::MemberExpr>();
    return isPayloadStruct(expr->type) && (member ? hasQualifiedFields(member->base) : isPayload(expr));
  }

  void visitMember(const sema::MemberExpr& member, Access access) {
    if (isUncertain_ || !hasQualifiedFields(member.base) || member.type->innermost()->is(TypeKind::Struct) ||
        payload_->direction != sema::Direction::InOut)
      return;
    const sema::Field& field = member.base->type->record->fields[member.field];
    const auto [position, isFirst] = positions_.emplace(&field, static_cast<u32>(uses_.size()));
    if (isFirst)
      uses_.push_back({&field});
    if (access != Access::Read)
      uses_[position->second].lastWrite = access == Access::Write ? member.loc : SourceLoc::None;
    else if (isFirst && (field.payloadAccess.read & accessMaskOf(stage_)) == 0)
      warn(member.loc, "this value is undefined", field, "read");
  }

  void visitBuiltin(const sema::BuiltinCallExpr& call) {
    const sema::ArgumentRoles roles = sema::rolesOf(call);
    u32 written = roles.outputs | roles.references;
    for (const sema::Expr* argument : call.arguments) {
      visit(argument, (written & 1) != 0 ? Access::Passed : Access::Read);
      written >>= 1;
    }
    if (takesPayload(call.builtin))
      if (const auto* name = call.arguments.back()->tryAs<sema::VariableExpr>())
        requireAttribute(*name->variable);
  }

  void visitCall(const sema::CallExpr& call) {
    const sema::Variable* receiver = nullptr;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const sema::Variable* parameter = call.function->parameters[i];
      visit(call.arguments[i], parameter->direction == sema::Direction::In ? Access::Read : Access::Passed);
      if (!receiver && isPayload(call.arguments[i]) && !(i == 0 && call.function->hasThis()))
        receiver = parameter;
    }
    if (!receiver || !call.function->body)
      return;
    if (depth_ == maxFollowedCalls || !followed_.emplace(call.function, true).second) {
      isUncertain_ = true;
      return;
    }
    const sema::Variable* outer = std::exchange(payload_, receiver);
    ++depth_;
    visit(call.function->body);
    --depth_;
    payload_ = outer;
    isUncertain_ |= receiver->direction == sema::Direction::Out;
  }

  const Unit& unit_;
  Stage stage_;
  const sema::Variable* payload_ = nullptr;
  u32 depth_ = 0;
  /// Set once a call may have written fields that `uses_` does not show.
  bool isUncertain_ = false;
  std::vector<FieldUse> uses_;
  HashMap<const sema::Field*, u32> positions_;
  HashMap<const sema::Function*, bool> followed_;
  HashMap<const sema::Variable*, bool> reported_;
};

} // namespace

void checkPayloadAccess(const Unit& unit, const sema::Function& shader) {
  if (unit.options.payloadQualifiers && shader.stage != Stage::Callable && shader.stage != Stage::Intersection)
    PayloadChecker(unit, *shader.stage).check(shader);
}

} // namespace dxilc::lower::d3d
