#include "hlsl/sema/checker/dxc_habits.h"

#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"
#include "hlsl/sema/layout.h"

namespace dxilc::sema::dxc {

void declareMembersGlobally(Context& cx, const syntax::BufferDecl& buffer) {
  if (cx.at.scope == cx.globalScope)
    return;
  for (const syntax::Decl* member : buffer.members) {
    const auto* variable = member->tryAs<syntax::VariableDecl>();
    const Entity* entity = variable ? findOwnMember(cx, cx.at.scope, variable->name.symbol) : nullptr;
    if (entity && !findOwnMember(cx, cx.globalScope, variable->name.symbol))
      declareIn(cx, cx.globalScope, variable->name.symbol, *entity);
  }
}

std::string_view nameInBuffer(Context& cx, const BufferBlock& buffer, std::string_view qualifiedName) {
  return qualifiedName.substr(qualify(cx, buffer.scope, "_").size() - 1);
}

Register laterRegister(const Register& earlier, const Register& later) {
  return later.letter == 0 && earlier.letter != 0 ? Register{earlier.letter, earlier.number, later.space, earlier.loc}
                                                  : later;
}

void discardRegisterOffset(Context& cx, const syntax::Expr& offset) {
  const Expr* value = fold(cx, coerce(cx, checkExpr(cx, offset), cx.types.scalar(Scalar::Double), offset.loc));
  const auto* constant = value->tryAs<ConstantExpr>();
  if (!isError(value) && (!constant || constant->components.front().real() <= -1))
    cx.error(offset.loc, "a register's offset must be a constant, and must not be negative");
}

const Type* typeOfUniform(Context& cx, const Type* written) {
  return written->is(ObjectClass::Patch) ? cx.types.array(written->element, written->count) : written;
}

void dropModifiersOfTypedefs(Context& cx, const FunctionInfo& entryPoint) {
  using Word = syntax::Modifier;
  for (size_t i = 0; i < entryPoint.declaredParameters().size(); ++i) {
    const Variable& parameter = *entryPoint.declaredParameters()[i];
    Type type = *parameter.type;
    if (parameter.direction != Direction::In || !type.isNumeric() || parameter.type == type.plain)
      continue;
    syntax::TypeSpec spec = *entryPoint.declaration->parameters[i]->type;
    if (!spec.modifiers.hasAny({Word::Snorm, Word::Unorm}))
      type.norm = Norm::None;
    if (type.orientation != Orientation::Default && !spec.modifiers.hasAny({Word::RowMajor, Word::ColumnMajor})) {
      // Without the pragma, only a typedef can have given it one.
      spec.packing = syntax::MatrixPacking::Unset;
      const Excursion excursion(cx, entryPoint.context);
      if (resolveType(cx, spec)->orientation != Orientation::Default)
        type.orientation = Orientation::Default;
    }
    cx.edit(parameter).type = cx.types.intern(type);
  }
}

bool mayOverlap(const Variable& a, const Variable& b) { return a.global->packOffset == b.global->packOffset; }

u32 packedExtentOf(const Context& cx, const Variable& member) { return byteSize(cx.program, member.type); }

} // namespace dxilc::sema::dxc
