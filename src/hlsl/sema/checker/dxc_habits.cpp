#include "hlsl/sema/checker/dxc_habits.h"

#include "hlsl/sema/checker/names.h"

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

} // namespace dxilc::sema::dxc
