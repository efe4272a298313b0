#include "hlsl/sema/builtins/description.h"
#include "hlsl/sema/builtins/matcher.h"

namespace dxilc::sema {
namespace {

using builtins::firstOf;
using builtins::laterOverloads;
using builtins::Mismatch;

bool matchAnyOverload(const BuiltinContext& context, const BuiltinRequest& request, BuiltinMatch& match) {
  for (BuiltinSet set = request.set; set != BuiltinSet::None; set = laterOverloads(set, request.object))
    if (matchOverload(context, request, firstOf(set), match).kind == Mismatch::None)
      return true;
  return false;
}

std::string spellBuiltinArguments(Exprs arguments) {
  std::string text;
  for (const Expr* argument : arguments)
    text += (text.empty() ? "" : ", ") + spell(argument->type);
  return text;
}

void noteBuiltinOverload(const BuiltinContext& context, const BuiltinRequest& request, BuiltinSet set,
                         Diagnostics& diagnostics) {
  BuiltinMatch match;
  const Mismatch mismatch = matchOverload(context, request, firstOf(set), match);
  const OverloadDescription overload = describeOverload(set, request.object);
  const std::string& candidate = overload.declaration;
  if (mismatch.kind == Mismatch::Count) {
    const size_t count = request.arguments.size();
    diagnostics.note(request.loc, "'{}' does not take {} argument{}", candidate, count, count == 1 ? "" : "s");
    return;
  }
  const Expr* argument = request.arguments[mismatch.argument];
  diagnostics.note(argument->loc, "'{}' cannot take '{}' as argument {}{}{}", candidate, spell(argument->type),
                   mismatch.argument + 1, overload.legend.starts_with('T') ? "; " : "",
                   overload.legend.starts_with('T') ? overload.legend : "");
}

} // namespace

bool resolveBuiltin(const BuiltinContext& context, const BuiltinRequest& request, BuiltinMatch& match) {
  return matchAnyOverload(context, request, match) && builtins::checkConstraints(context, request, match).empty();
}

void reportBuiltinMismatch(const BuiltinContext& context, const BuiltinRequest& request, Diagnostics& diagnostics) {
  BuiltinMatch match;
  if (matchAnyOverload(context, request, match)) {
    diagnostics.error(request.loc, "{}", builtins::checkConstraints(context, request, match));
    return;
  }
  if (const Mismatch first = matchOverload(context, request, firstOf(request.set), match);
      first.kind == Mismatch::Struct) {
    const Expr* argument = request.arguments[first.argument];
    diagnostics.error(argument->loc, "'{}' needs a struct here, not '{}'", request.name, spell(argument->type));
    return;
  }
  const std::string arguments = spellBuiltinArguments(request.arguments);
  if (!request.object)
    diagnostics.error(request.loc, "no overload of '{}' takes ({})", request.name, arguments);
  else if (request.name.ends_with(']'))
    diagnostics.error(request.loc, "'{}' cannot be indexed by '{}'", spell(request.object), arguments);
  else
    diagnostics.error(request.loc, "no overload of '{}' takes ({}) on '{}'", request.name, arguments,
                      spell(request.object));
  for (BuiltinSet set = request.set; set != BuiltinSet::None; set = laterOverloads(set, request.object))
    noteBuiltinOverload(context, request, set, diagnostics);
}

} // namespace dxilc::sema
