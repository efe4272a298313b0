// A case that falls through, or is fallen into, follows the Switch, and its arm is an exit of the Block before it:
//
//     Block whole { Block b { Block a { Switch { case 0: exit a; case 1: exit b; case 2: ...; exit whole } } A } B }

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/core/describer.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/core/queries.h"
#include "hlsl/lower/core/statements.h"
#include "hlsl/lower/core/variables.h"

namespace dxilc::lower {
namespace {

/// Makes the memory of the variables that later cases can name. A block of declarations, or of declarations and a
/// loop, may be a single statement of the source, and so have no scope of its own.
void declareAhead(Context& context, sema::Stmts statements) {
  for (const sema::Stmt* stmt : statements) {
    if (stmt->kind == sema::StmtKind::Declare) {
      const sema::Variable& variable = *stmt->as<sema::DeclareStmt>().variable;
      if (!variable.global)
        context.frame->variables[variable.index] = makeLocal(context, variable);
    } else if (stmt->kind == sema::StmtKind::Block) {
      const sema::Stmts inner = stmt->as<sema::BlockStmt>().statements;
      if (std::ranges::none_of(inner, [](const sema::Stmt* part) {
            return part->kind != sema::StmtKind::Declare && part->kind != sema::StmtKind::Block &&
                   part->kind != sema::StmtKind::Loop;
          }))
        declareAhead(context, inner);
    }
  }
}

class SwitchLowering {
public:
  SwitchLowering(Context& context, const sema::SwitchStmt& stmt)
      : context_(context), builder_(context.builder), stmt_(stmt), entries_(stmt.cases.size()) {}

  void run() {
    const Value selector = evaluate(context_, stmt_.selector)[0];
    for (const sema::SwitchCase& arm : stmt_.cases)
      context_.spend(1 + arm.values.size() + arm.statements.size());
    for (size_t i = 0; i + 1 < stmt_.cases.size(); ++i)
      declareAhead(context_, stmt_.cases[i].statements);

    const auto declares = [&](const sema::SwitchCase& arm) { return needsScope(context_, arm.statements); };
    const LexicalBlock block(context_, stmt_, std::ranges::any_of(stmt_.cases, declares));
    whole_ = builder_.beginBlock();
    const bool anyFallsThrough = openChainedCases();
    const NodeScope scope(context_, stmt_.loc);
    const ir::Region dispatch = builder_.beginSwitch(selector, hintOf(stmt_.attributes));
    if (!anyFallsThrough)
      whole_ = dispatch;
    const ir::Region outerBreak = std::exchange(context_.frame->breakTarget, whole_);
    lowerArms();
    builder_.end();
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i]) {
        builder_.end();
        lowerStmts(context_, stmt_.cases[i].statements);
      }
    }
    context_.frame->breakTarget = outerBreak;
    builder_.end();
  }

private:
  bool openChainedCases() {
    bool any = false, fallsOut = false;
    for (size_t i = entries_.size(); i-- != 0;) {
      const bool isFallenInto = i != 0 && !endsInJump(stmt_.cases[i - 1].statements);
      if (isFallenInto || fallsOut)
        entries_[i] = builder_.beginBlock();
      fallsOut = isFallenInto;
      any |= isFallenInto;
    }
    return any;
  }

  void lowerArms() {
    std::optional<size_t> defaultCase;
    for (size_t i = 0; i < entries_.size(); ++i) {
      const std::span<const sema::Number> labels = stmt_.cases[i].values;
      if (stmt_.cases[i].isDefault) {
        defaultCase = i;
        continue;
      }
      builder_.beginCase(context_.generate(
          labels.size(), [&](u32 label) { return constantOf(context_, stmt_.selector->type->scalar, labels[label]); }));
      lowerArm(i);
    }
    builder_.beginDefault();
    defaultCase ? lowerArm(*defaultCase) : builder_.exit(whole_);
  }

  void lowerArm(size_t position) {
    if (!entries_[position])
      lowerStmts(context_, stmt_.cases[position].statements);
    builder_.exit(entries_[position].value_or(whole_));
  }

  Context& context_;
  ir::Builder& builder_;
  const sema::SwitchStmt& stmt_;
  ir::Region whole_{};
  /// For each case that follows the Switch, the Block whose end is its start.
  SmallVector<std::optional<ir::Region>, 16> entries_;
};

} // namespace

void lowerSwitch(Context& context, const sema::SwitchStmt& stmt) { SwitchLowering(context, stmt).run(); }

} // namespace dxilc::lower
