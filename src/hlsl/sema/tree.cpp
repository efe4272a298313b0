#include "hlsl/sema/tree.h"

#include "hlsl/sema/checker/entities.h"

namespace dxilc::sema {
namespace {

std::vector<TemplateArgument> exportArguments(TemplateValues values) {
  std::vector<TemplateArgument> arguments;
  for (const TemplateValue& value : values)
    arguments.push_back({value.isType() ? value.type : nullptr, value.number.integer(), value.qualifiers.isConst});
  return arguments;
}

} // namespace

const Attribute* find(Attributes attributes, AttributeKind kind) {
  for (const Attribute& attribute : attributes)
    if (attribute.kind == kind)
      return &attribute;
  return nullptr;
}

std::vector<NamePart> pathOf(const Scope* scope) {
  std::vector<NamePart> path;
  for (; scope; scope = scope->parent)
    if (!scope->name.empty())
      path.insert(path.begin(), {scope->name.substr(0, scope->name.find('<')), scope->pattern != nullptr,
                                 exportArguments(scope->arguments)});
  return path;
}

std::vector<TemplateArgument> templateArgumentsOf(const Function& function) {
  return exportArguments(static_cast<const FunctionInfo&>(function).arguments);
}

} // namespace dxilc::sema
