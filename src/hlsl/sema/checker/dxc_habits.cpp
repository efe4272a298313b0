#include "hlsl/sema/checker/dxc_habits.h"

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

bool mayOverlap(const Variable& a, const Variable& b) { return a.global->packOffset == b.global->packOffset; }

u32 packedExtentOf(const Context& cx, const Variable& member) { return byteSize(cx.program, member.type); }

bool overlooksOverrun(const Context& cx, const IndexExpr& access) {
  const Type* type = access.base->type;
  const bool isFlexibleMember = type->count == 1 && access.base->kind == ExprKind::Member;
  return type->is(TypeKind::Array) &&
         (isFlexibleMember || cx.at.body->returns + cx.at.body->jumps != 0 || cx.at.body->switches != 0);
}

} // namespace dxilc::sema::dxc
