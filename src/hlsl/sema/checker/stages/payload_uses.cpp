// What ray-tracing shaders read and write of a payload that has qualifiers.

#include "hlsl/sema/builtins/builtin.h"
#include "hlsl/sema/chain.h"
#include "hlsl/sema/checker/stages/stages.h"

#include <array>
#include <utility>

namespace dxilc::sema::stages {
namespace {

/// Bounds the recursion. A payload that is passed further down is not checked there.
constexpr u32 maxFollowedCalls = 8;

bool isPayloadStruct(const Type* type) {
  return type->is(TypeKind::Struct) && sema::find(type->record->attributes, AttributeKind::RayPayload);
}

bool takesPayload(Builtin builtin) {
  using enum Builtin;
  return builtin == TraceRay || builtin == HitTraceRay || builtin == HitInvoke;
}

u8 accessMaskOf(Stage stage) {
  if (stage == Stage::Miss)
    return PayloadAccess::Miss;
  return stage == Stage::AnyHit ? PayloadAccess::AnyHit : PayloadAccess::ClosestHit;
}

/// Goes through the code in the order of the source, and so reports only what is a fault whatever the control flow:
/// the first read of a field that nothing has yet written, and the last write.
class PayloadChecker {
public:
  PayloadChecker(const Context& cx, Stage stage) : cx_(cx), stage_(stage) {}

  void check(const Function& shader) {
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
    const Field* field;
    SourceLoc lastWrite = SourceLoc::None;
  };

  void requireAttribute(const Variable& payload) {
    if (!isPayloadStruct(payload.type) && reported_.emplace(&payload, true).second)
      cx_.userDiagnostics.error(payload.loc,
                                "'{}' is a ray's payload, and needs [raypayload] or -disable-payload-qualifiers",
                                spell(payload.type));
  }

  void warn(SourceLoc loc, std::string_view fault, const Field& field, std::string_view qualifier) {
    cx_.userDiagnostics.warning(Warning::PayloadAccessShader, loc, "{}, since '{}' is not qualified '{}({})'", fault,
                                field.name, qualifier, stageName(stage_));
  }

  /// Returns whether control can reach the next statement.
  bool visit(const Stmt* stmt) {
    if (!stmt)
      return true;
    switch (stmt->kind) {
    case StmtKind::Block: return visit(stmt->as<BlockStmt>().statements);
    case StmtKind::Declare: visit(stmt->as<DeclareStmt>().variable->initializer); return true;
    case StmtKind::Expr: visit(stmt->as<ExprStmt>().expr); return true;
    case StmtKind::If: return visitIf(stmt->as<IfStmt>());
    case StmtKind::Loop: visitLoop(stmt->as<LoopStmt>()); return true;
    case StmtKind::Switch:
      visit(stmt->as<SwitchStmt>().selector);
      for (const SwitchCase& arm : stmt->as<SwitchStmt>().cases)
        visit(arm.statements);
      return true;
    case StmtKind::Return: visit(stmt->as<ReturnStmt>().value); return false;
    default: return false;
    }
  }

  bool visit(Stmts statements) {
    return std::ranges::all_of(statements, [this](const Stmt* stmt) { return visit(stmt); });
  }

  bool visitIf(const IfStmt& branch) {
    bool continues = false;
    for (const IfArm& arm : branch.arms) {
      const auto* known = arm.condition->tryAs<ConstantExpr>();
      if (known && known->components[0].bits != 0)
        return visit(arm.body) || continues;
      visit(arm.condition);
      continues |= !known && visit(arm.body);
    }
    return visit(branch.otherwise) || continues;
  }

  void visitLoop(const LoopStmt& loop) {
    visit(loop.testsFirst ? loop.condition : nullptr);
    visit(loop.body);
    visit(loop.testsFirst ? loop.step : loop.condition);
  }

  void visit(const Expr* expr, Access access = Access::Read) {
    if (!expr)
      return;
    switch (expr->kind) {
    case ExprKind::Member: return visitMember(expr->as<MemberExpr>(), access);
    case ExprKind::Swizzle: return visit(expr->as<SwizzleExpr>().base, access);
    case ExprKind::Index: visit(expr->as<IndexExpr>().base, access); return visit(expr->as<IndexExpr>().index);
    case ExprKind::Cast: return visit(expr->as<CastExpr>().operand, access);
    case ExprKind::Construct: return visit(expr->as<ConstructExpr>().operands);
    case ExprKind::Unary: {
      const auto& unary = expr->as<UnaryExpr>();
      return visit(unary.operand, unary.op >= UnaryOp::PreIncrement ? Access::Write : Access::Read);
    }
    case ExprKind::Binary: return visitChain(expr->as<BinaryExpr>());
    case ExprKind::Comma: return visitChain(expr->as<CommaExpr>());
    case ExprKind::Conditional: {
      const auto& choice = expr->as<ConditionalExpr>();
      return visit(std::array{choice.condition, choice.whenTrue, choice.whenFalse});
    }
    case ExprKind::Assign: return visitAssignment(expr->as<AssignExpr>());
    case ExprKind::CompoundAssign: return visitAssignment(expr->as<CompoundAssignExpr>());
    case ExprKind::Call: return visitCall(expr->as<CallExpr>());
    case ExprKind::BuiltinCall: return visitBuiltin(expr->as<BuiltinCallExpr>());
    case ExprKind::ConvertedArgument: return visit(expr->as<ConvertedArgumentExpr>().place, access);
    default: return;
    }
  }

  void visit(Exprs operands) {
    for (const Expr* operand : operands)
      visit(operand);
  }

  template <class Link> void visitChain(const Link& last) {
    const Chain chain(last);
    visit(chain.first());
    for (const Link* link : chain)
      visit(link->right);
  }

  /// The target goes first, since DXC is silent about `p.a = p.a + 1`.
  template <class Assignment> void visitAssignment(const Assignment& assignment) {
    visit(assignment.target, Access::Write);
    visit(assignment.value);
  }

  bool isPayload(const Expr* expr) const {
    const auto* name = expr->tryAs<VariableExpr>();
    return name && name->variable == payload_;
  }

  /// Whether it is the payload, or a [raypayload] struct that is nested in it.
  bool hasQualifiedFields(const Expr* expr) const {
    const auto* member = expr->tryAs<MemberExpr>();
    return isPayloadStruct(expr->type) && (member ? hasQualifiedFields(member->base) : isPayload(expr));
  }

  void visitMember(const MemberExpr& member, Access access) {
    if (isUncertain_ || !hasQualifiedFields(member.base) || member.type->innermost()->is(TypeKind::Struct) ||
        payload_->direction != Direction::InOut)
      return;
    const Field& field = member.base->type->record->fields[member.field];
    const auto [position, isFirst] = positions_.emplace(&field, static_cast<u32>(uses_.size()));
    if (isFirst)
      uses_.push_back({&field});
    if (access != Access::Read)
      uses_[position->second].lastWrite = access == Access::Write ? member.loc : SourceLoc::None;
    else if (isFirst && (field.payloadAccess.read & accessMaskOf(stage_)) == 0)
      warn(member.loc, "this value is undefined", field, "read");
  }

  void visitBuiltin(const BuiltinCallExpr& call) {
    const ArgumentRoles roles = rolesOf(call);
    u32 written = roles.outputs | roles.references;
    for (const Expr* argument : call.arguments) {
      visit(argument, (written & 1) != 0 ? Access::Passed : Access::Read);
      written >>= 1;
    }
    if (takesPayload(call.builtin))
      if (const auto* name = call.arguments.back()->tryAs<VariableExpr>())
        requireAttribute(*name->variable);
  }

  void visitCall(const CallExpr& call) {
    const Variable* receiver = nullptr;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const Variable* parameter = call.function->parameters[i];
      visit(call.arguments[i], parameter->direction == Direction::In ? Access::Read : Access::Passed);
      if (!receiver && isPayload(call.arguments[i]) && !(i == 0 && call.function->hasThis()))
        receiver = parameter;
    }
    if (!receiver || !call.function->body)
      return;
    if (depth_ == maxFollowedCalls || !followed_.emplace(call.function, true).second) {
      isUncertain_ = true;
      return;
    }
    const Variable* outer = std::exchange(payload_, receiver);
    ++depth_;
    visit(call.function->body);
    --depth_;
    payload_ = outer;
    isUncertain_ |= receiver->direction == Direction::Out;
  }

  const Context& cx_;
  Stage stage_;
  const Variable* payload_ = nullptr;
  u32 depth_ = 0;
  /// Set once a call may have written fields that `uses_` does not show.
  bool isUncertain_ = false;
  std::vector<FieldUse> uses_;
  HashMap<const Field*, u32> positions_;
  HashMap<const Function*, bool> followed_;
  HashMap<const Variable*, bool> reported_;
};

} // namespace

void checkPayloadUses(const Context& cx, const Function& shader) {
  if (cx.options.payloadQualifiers && shader.stage != Stage::Callable && shader.stage != Stage::Intersection)
    PayloadChecker(cx, *shader.stage).check(shader);
}

} // namespace dxilc::sema::stages
