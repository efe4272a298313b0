#include "dxil/link/plan.h"

#include "dxil/module/names.h"
#include "ops/exports.h"

#include <algorithm>

namespace dxilc::link {
namespace {

/// The definitions and variables that some functions need, and the constructors of those variables.
class Reach {
public:
  explicit Reach(const Plan& plan) : plan_(plan) {}

  std::vector<Global> functions, variables;
  /// One that another needs comes before it.
  std::vector<Global> constructors;

  bool has(Global global) const { return seen_.contains(global.key()); }

  void add(Global root) {
    size_t next = functions.size();
    note(root);
    for (; next < functions.size(); ++next)
      for (const Global user = functions[next]; const ValueId used : plan_.libraryOf(user).usesOf(user.value))
        note({user.library, used});
  }

  void addConstructors() {
    for (size_t before = ~size_t{0}; std::exchange(before, constructors.size()) != constructors.size();) {
      std::vector<Global> found;
      for (u32 library = 0; library < plan_.libraries.size(); ++library)
        for (const ValueId function : plan_.libraries[library]->constructors())
          if (!has({library, function}) && touchesVariable({library, function}))
            found.push_back({library, function});
      for (const Global constructor : found)
        add(constructor);
      constructors.insert(constructors.begin(), found.begin(), found.end());
    }
  }

private:
  void note(Global global) {
    const bool isFunction = kindOf(global.value) == ValueKind::Function;
    if (isFunction)
      global = plan_.resolve(global);
    if (seen_.emplace(global.key(), true).second)
      (isFunction ? functions : variables).push_back(global);
  }

  bool touchesVariable(Global constructor) const {
    Reach own(plan_);
    own.add(constructor);
    return std::ranges::any_of(own.variables, [&](Global variable) { return has(variable); });
  }

  const Plan& plan_;
  HashMap<u64, bool> seen_;
};

/// "\1?g@@YAXXZ" for "\1?f@@YAXXZ" and "g".
std::string renamed(std::string_view symbol, std::string_view name) {
  const std::string_view old = dxil::unmangledName(symbol);
  return std::string(symbol).replace(old.data() - symbol.data(), old.size(), name);
}

class Planner {
public:
  Planner(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics)
      : options_(options), diagnostics_(diagnostics), plan_{libraries} {}

  Plan make() {
    collectSymbols();
    options_.stage == Stage::Library ? chooseExports() : chooseEntryPoint();
    Reach reach(plan_);
    for (const Global function : offered_)
      if (names_.contains(function.key()))
        reach.add(function);
    reach.addConstructors();
    plan_.variables = reach.variables;
    plan_.constructors = reach.constructors;
    std::ranges::sort(plan_.variables, {}, &Global::key);
    std::ranges::sort(reach.functions, {}, &Global::key);
    for (const Global function : reach.functions)
      plan_.functionOf(function).isDeclaration() ? checkUndefined(function) : addDefinition(function);
    addCallsOfConstructors();
    return std::move(plan_);
  }

private:
  std::string placeOf(Global function) const {
    return plan_.libraryOf(function).placeOf(plan_.functionOf(function).name);
  }
  const dxil::EntryPoint* entryPointOf(Global function) const {
    return plan_.libraryOf(function).entryPointOf(function.value);
  }

  void collectSymbols() {
    for (u32 library = 0; library < plan_.libraries.size(); ++library) {
      for (u32 index = 0; index < plan_.libraries[library]->module().functions.size(); ++index) {
        const Global global{library, makeValue(ValueKind::Function, index)};
        const dxil::Function& function = plan_.functionOf(global);
        if (function.isDeclaration() || isPrivate(function))
          continue;
        if (const auto [other, isNew] = plan_.symbols.emplace(function.name, global); isNew)
          offered_.push_back(global);
        else if (function.linkage == dxil::Linkage::External)
          diagnostics_.error(SourceLoc::None, "the function '{}' is defined in both {} and {}",
                             demangled(function.name), placeOf(other->second), placeOf(global));
      }
    }
  }

  /// A function that only has the same name, such as another overload.
  const Global* findNamesake(std::string_view symbol) const {
    const auto found = std::ranges::find(offered_, dxil::unmangledName(symbol), [&](Global function) {
      return dxil::unmangledName(plan_.functionOf(function).name);
    });
    return found != offered_.end() ? &*found : nullptr;
  }

  void chooseEntryPoint() {
    const std::string_view name = options_.entryPoint;
    const auto exact = plan_.symbols.find(name);
    const Global* function = exact != plan_.symbols.end() ? &exact->second : findNamesake(name);
    if (!function)
      diagnostics_.fatal(SourceLoc::None, "no library has the entry point '{}'; in a library it needs [shader(\"{}\")]",
                         name, stageName(options_.stage));
    const dxil::EntryPoint* entry = entryPointOf(*function);
    if (!entry || entry->stage != options_.stage)
      diagnostics_.fatal(SourceLoc::None, "'{}' in {} is not a {} shader, as the profile asks", demangled(name),
                         placeOf(*function), stageName(options_.stage));
    exportAs(*function, std::string(plan_.functionOf(*function).name));
  }

  void chooseExports() {
    std::vector<ops::ExportRequest> requests = ops::parseExports(options_.exports, diagnostics_);
    for (const Global function : offered_) {
      const std::string_view symbol = plan_.functionOf(function).name;
      if (options_.exportsShadersOnly && !entryPointOf(function))
        continue;
      if (requests.empty())
        exportAs(function, std::string(symbol));
      for (ops::ExportRequest& request : requests) {
        if (request.functionName() == dxil::unmangledName(symbol) && request.allows(symbol)) {
          request.isMet = true;
          exportAs(function, renamed(symbol, request.name));
        }
      }
    }
    ops::checkExportsAreMet(requests, diagnostics_);
    const auto hasSubobjects = [](const Library* library) { return !library->shader().subobjects.empty(); };
    if (names_.empty() && std::ranges::none_of(plan_.libraries, hasSubobjects))
      diagnostics_.fatal(SourceLoc::None, "the libraries have nothing to export");
  }

  void exportAs(Global function, std::string name) {
    const auto [other, isNew] = exported_.emplace(name, function);
    if (other->second.key() != function.key())
      diagnostics_.error(SourceLoc::None, "'{}' in {} and '{}' in {} would both be exported as '{}'",
                         demangled(plan_.functionOf(other->second).name), placeOf(other->second),
                         demangled(plan_.functionOf(function).name), placeOf(function), demangled(name));
    if (!isNew)
      return;
    names_[function.key()].push_back(std::move(name));
    const dxil::EntryPoint* entry = entryPointOf(function);
    if (!entry || entry->patchConstantFunction == ValueId::None)
      return;
    const Global patch{function.library, entry->patchConstantFunction};
    patchFunctions_.emplace(patch.key(), true);
    exportAs(patch, std::string(plan_.functionOf(patch).name));
  }

  /// A library may leave a function to a later link, unless it is to hold only finished shaders.
  void checkUndefined(Global declaration) {
    const dxil::Function& function = plan_.functionOf(declaration);
    if (options_.stage == Stage::Library && !options_.exportsShadersOnly)
      return;
    diagnostics_.error(SourceLoc::None, "the function '{}' is called in {}, but no library exports it",
                       demangled(function.name), placeOf(declaration));
    if (const Global* other = findNamesake(function.name))
      diagnostics_.note(SourceLoc::None, "'{}' in {} has other types", demangled(plan_.functionOf(*other).name),
                        placeOf(*other));
  }

  void addDefinition(Global function) {
    const auto names = names_.find(function.key());
    plan_.definitions.push_back({function, names != names_.end() ? names->second : std::vector<std::string>()});
  }

  void addCallsOfConstructors() {
    for (Plan::Definition& definition : plan_.definitions) {
      const Global function = definition.function;
      const auto isOwn = [&](Global constructor) { return constructor.library == function.library; };
      if (!(entryPointOf(function) || patchFunctions_.contains(function.key())) ||
          std::ranges::all_of(plan_.constructors, isOwn))
        continue;
      Reach reach(plan_);
      reach.add(function);
      reach.addConstructors();
      std::ranges::remove_copy_if(reach.constructors, std::back_inserter(definition.constructors), isOwn);
    }
  }

  const Options& options_;
  Diagnostics& diagnostics_;
  Plan plan_;
  /// The values of `plan_.symbols`, in order.
  std::vector<Global> offered_;
  HashMap<u64, std::vector<std::string>> names_;
  HashMap<std::string, Global> exported_;
  HashMap<u64, bool> patchFunctions_;
};

} // namespace

Global Plan::resolve(Global function) const {
  const dxil::Function& own = functionOf(function);
  const auto found = isPrivate(own) ? symbols.end() : symbols.find(own.name);
  return found != symbols.end() ? found->second : function;
}

Plan makePlan(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics) {
  return Planner(libraries, options, diagnostics).make();
}

} // namespace dxilc::link
