// Finding the entry points, and the rules that need the whole program.

#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::sema {
namespace {

using Functions = SmallVector<const FunctionInfo*, 2>;

/// The name may be qualified. The last declared comes first.
Functions functionsNamed(Context& cx, std::string_view name) {
  Scope* scope = cx.globalScope;
  for (size_t end = name.find("::"); end != std::string_view::npos; end = name.find("::")) {
    const Entity outer = findMember(cx, scope, cx.intern(name.substr(0, end)));
    if (!outer.is(EntityKind::Namespace))
      return {};
    scope = outer.scope;
    name.remove_prefix(end + 2);
  }
  const Entity entity = findMember(cx, scope, cx.intern(name));
  Functions functions;
  for (const auto* link = entity.is(EntityKind::Functions) ? entity.overloads : nullptr; link; link = link->next)
    if (link->value.function)
      functions.push_back(link->value.function);
  return functions;
}

template <class Test> Functions thoseThat(const Functions& functions, Test test) {
  Functions kept;
  std::ranges::copy_if(functions, std::back_inserter(kept), test);
  return kept;
}

void findEntryPoint(Context& cx, SourceLoc end) {
  const std::string_view name = cx.entry.name;
  const Functions candidates = thoseThat(functionsNamed(cx, name), &Function::body);
  if (candidates.empty()) {
    std::vector<std::string_view> names;
    for (const Function* function : cx.program.functions)
      names.push_back(function->name);
    return cx.error(end, "the entry point '{}' is not defined{}", name, suggestAmong(name, names));
  }
  cx.program.entryPoint = candidates.back();
  if (candidates.back()->modifiers.has(Modifier::Inline))
    cx.error(candidates.back()->loc, "an entry point cannot be 'inline'");
  if (candidates.size() > 1) {
    cx.error(candidates[candidates.size() - 2]->loc, "the entry point '{}' is overloaded", name);
    cx.note(candidates.back()->loc, "the first definition is here");
  }
}

bool isTessFactor(std::string_view semantic) {
  const std::string_view name = semantic.substr(0, semantic.find_last_not_of("0123456789") + 1);
  return ops::semanticKindOf(name) == ops::SemanticKind::TessFactor;
}

bool hasTessFactorField(const Type* type) {
  return type->record && std::ranges::any_of(type->record->fields, isTessFactor, &Field::semantic);
}

bool givesTessFactors(const Function& function) {
  const auto gives = [](std::string_view semantic, const Type* type) {
    return isTessFactor(semantic) || containsType(type, hasTessFactorField);
  };
  return gives(function.semantic, function.returnType) ||
         std::ranges::any_of(function.parameters, [&](const Variable* parameter) {
           return parameter->direction != Direction::In && gives(parameter->semantic, parameter->type);
         });
}

/// Of several overloads, it is the last that gives tessellation factors.
void findPatchConstantFunction(Context& cx, Function& function) {
  const Attribute* attribute = find(function.attributes, AttributeKind::PatchConstantFunc);
  if (!attribute)
    return;
  const std::string_view name = attribute->arguments.front().text;
  const Functions overloads = functionsNamed(cx, name);
  const Functions declared = thoseThat(overloads, [](const Function* overload) { return givesTessFactors(*overload); });
  const Functions fitting = thoseThat(declared, &Function::body);
  // One that gives no factors is refused later, for that.
  const Functions& candidates = declared.empty() ? overloads : declared;
  if (candidates.empty() || !candidates.front()->body)
    return cx.error(attribute->loc, "the patch constant function '{}' is not defined", name);
  function.patchConstantFunction = candidates.front();
  if (fitting.size() > 1) {
    cx.warning(Warning::Unnamed, attribute->loc, "several overloads of '{}' give tessellation factors", name);
    cx.note(function.patchConstantFunction->loc, "the last is used");
  }
}

/// Follows calls from the entry points, without recursion of its own, and reports cycles.
class CallWalk {
public:
  explicit CallWalk(Context& cx) : cx_(cx), states_(cx.program.functions.size(), State::Unseen) {}

  void walkFrom(const Function& root) {
    enter(root);
    while (!path_.empty()) {
      auto& [function, next] = path_.back();
      if (next < function->callees.size()) {
        enter(*function->callees[next++]);
      } else {
        states_[function->index] = State::Done;
        path_.pop_back();
      }
    }
  }

private:
  enum class State : u8 { Unseen, OnPath, Done };

  void enter(const Function& function) {
    State& state = states_[function.index];
    if (state == State::Unseen) {
      state = State::OnPath;
      path_.emplace_back(&function, 0);
      // The nearest cycle is reported first.
      for (const Function* callee : function.callees)
        if (states_[callee->index] == State::OnPath)
          enter(*callee);
    } else if (state == State::OnPath) {
      state = State::Done;
      cx_.error(function.loc, "'{}' is recursive, which HLSL does not allow", function.name);
      cx_.note(path_.back().first->loc, "it is called again by '{}'", path_.back().first->name);
    }
  }

  Context& cx_;
  std::vector<State> states_;
  std::vector<std::pair<const Function*, size_t>> path_;
};

bool reaches(const Context& cx, const Function& from, const Function& to) {
  std::vector<bool> seen(cx.program.functions.size());
  std::vector<const Function*> waiting{&from};
  while (!waiting.empty()) {
    const Function* function = waiting.back();
    waiting.pop_back();
    for (const Function* callee : function->callees)
      if (!seen[callee->index]) {
        seen[callee->index] = true;
        waiting.push_back(callee);
      }
  }
  return seen[to.index];
}

void checkHullPhases(Context& cx, const Function& entry) {
  const Function& patch = *entry.patchConstantFunction;
  if (reaches(cx, entry, patch) || reaches(cx, patch, entry))
    cx.error(entry.loc, "'{}' and its patch constant function '{}' cannot call each other", entry.name, patch.name);
}

} // namespace

void checkEntryPoints(Context& cx, SourceLoc end) {
  const bool isLibrary = cx.options.target.stage == Stage::Library;
  if (!isLibrary && !cx.entry.name.empty())
    findEntryPoint(cx, end);
  CallWalk walk(cx);
  for (const Function* function : cx.program.functions) {
    const bool isEntry = isLibrary ? function->stage.has_value() : function == cx.program.entryPoint;
    if (isEntry && function->stage.value_or(cx.entry.stage) == Stage::Hull)
      findPatchConstantFunction(cx, *cx.functions[function->index]);
    if (isEntry || (isLibrary && function->modifiers.has(Modifier::Export)))
      walk.walkFrom(*function);
    if (function->patchConstantFunction) {
      walk.walkFrom(*function->patchConstantFunction);
      checkHullPhases(cx, *function);
    }
  }
  for (const Variable* variable : cx.program.globals)
    if (!variable->global->owner)
      for (const Function* callee : variable->global->callees)
        walk.walkFrom(*callee);
}

} // namespace dxilc::sema
