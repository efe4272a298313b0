#include "sema/tree.h"

#include "sema/checker/entities.h"

namespace dxilc::sema {

const Attribute* find(Attributes attributes, AttributeKind kind) {
  for (const Attribute& attribute : attributes)
    if (attribute.kind == kind)
      return &attribute;
  return nullptr;
}

std::vector<std::string_view> enclosingNames(const Function& function) {
  std::vector<std::string_view> names;
  for (const Scope* scope = function.scope; scope; scope = scope->parent)
    if (!scope->name.empty())
      names.insert(names.begin(), scope->name);
  return names;
}

} // namespace dxilc::sema
