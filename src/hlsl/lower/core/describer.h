#pragma once

#include "hlsl/lower/core/debug_types.h"
#include "hlsl/lower/core/expressions.h"

namespace dxilc::lower {

/// Fills a module's tables of debug information, and notes where scopes begin and what variables hold. It adds no
/// instruction. A Unit has one only if the module is to be debugged.
class Describer {
public:
  /// Where code is, as a debugger sees it.
  struct Position {
    ir::ScopeId scope = ir::ScopeId::None;
    ir::LocationId inlinedAt = ir::LocationId::None;
  };

  struct Call {
    Position caller;
    /// The homes of its parameters, which may be the caller's memory.
    u32 firstHome = 0, endOfHomes = 0;
  };

  Describer(const sema::Program& program, ir::Module& module, sema::TypeTable& types, Shapes& shapes);

  /// Starts the function of the module that was made from `source`, unless the context is in one already.
  void beginFunction(Context& context, const sema::Function& source);

  Call enterCall(Context& context, const sema::Function& function);
  void leaveCall(Context& context, const Call& call);
  /// Gives the position to go back to.
  Position enterBlock(Context& context, const sema::Stmt& block);
  void moveTo(Context& context, Position position);

  /// Says that a local or a parameter starts here, and gives what its name is to stand for in place of `operand`.
  /// `read` is what its place holds, if that is known.
  Operand describeLocal(Context& context, const sema::Variable& variable, const Operand& operand, Values read);
  /// The same for a static or groupshared variable.
  Operand describeGlobal(Context& context, const sema::Variable& variable, const Operand& operand);

  /// Says that elements of an object hold slots of a variable, from here on.
  void addHome(Context& context, const ir::Home& home);
  /// How many homes there are.
  u32 homeCount() const { return static_cast<u32>(debug_.homes.size()); }

private:
  ir::ScopeId addScopeOf(const sema::Function& function);
  ir::Variable describe(const sema::Variable& variable);
  std::span<const ir::Constant> constantOf(const sema::Variable& variable);
  ir::InstanceId instantiate(const sema::Variable& variable, Position position, ir::VariableId global);

  ir::Module& module_;
  ir::DebugInfo& debug_;
  DebugTypes types_;
  /// By a function or a statement, and by a variable, with the scope around it.
  HashMap<std::pair<const void*, ir::ScopeId>, ir::ScopeId> scopes_;
  HashMap<std::pair<const void*, ir::ScopeId>, ir::VariableId> variables_;
  /// Of the function of the module that is being lowered.
  const ir::Body* body_ = nullptr;
  const sema::Function* source_ = nullptr;
  ir::ScopeId outermost_ = ir::ScopeId::None;
  Position position_;
};

/// While it lives, code is in a scope of its own if any of the statements declares a variable.
class LexicalBlock {
public:
  LexicalBlock(Context& context, const sema::Stmt& block, bool declares) : context_(context) {
    if (declares)
      outer_ = context.describer->enterBlock(context, block);
  }
  LexicalBlock(const LexicalBlock&) = delete;
  ~LexicalBlock() {
    if (outer_)
      context_.describer->moveTo(context_, *outer_);
  }

private:
  Context& context_;
  std::optional<Describer::Position> outer_;
};

/// With -Od, lets a debugger stop here, even if what follows needs no code.
inline void noteStep(Context& context, SourceLoc loc) {
  if (context.describer && context.options.unoptimized)
    context.builder.note({0, ir::DebugNote::Step, static_cast<u32>(loc)});
}

/// Whether a debugger needs a scope for what the statements declare.
inline bool needsScope(const Context& context, sema::Stmts statements) {
  return context.describer && std::ranges::count(statements, sema::StmtKind::Declare, &sema::Stmt::kind) != 0;
}

/// Notes the value of each slot of `type` that is a number. With no `values`, they are lost.
void noteValues(Context& context, ir::DebugNote::Kind kind, VariablePart part, const Type* type, Values values);

/// With -Od, what a variable stands for is read at once, so that it has its value from the start. Later reads then
/// find that done, and what none of them needs is dead code. Gives nothing if the place has no value yet, or is large.
Values readAtOnce(Context& context, const sema::Variable& variable, const Place* place);

/// Call it once a local or a parameter is bound to an operand.
inline void introduce(Context& context, const sema::Variable& variable, Operand& bound) {
  const Values read =
      context.options.unoptimized && bound.place ? readAtOnce(context, variable, bound.place) : Values();
  if (context.describer)
    bound = context.describer->describeLocal(context, variable, bound, read);
}

} // namespace dxilc::lower
