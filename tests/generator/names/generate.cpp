#include "generator/names/generate.h"

#include "generator/names/patterns.h"
#include "generator/text.h"

#include <map>
#include <optional>
#include <utility>

namespace dxilc::generator::names {
namespace {

/// Writes declarations and statements.
class Drafter {
public:
  explicit Drafter(u64 seed) : random_(seed) {}

  Program draft() {
    usesTemplates_ = !random_.oneIn(4);
    usesNamespaces_ = !usesTemplates_ || !random_.oneIn(3);
    if (usesTemplates_ && random_.oneIn(2))
      addTrait();
    for (budget_ = 14 + random_.below(14); budget_ > 0;)
      addDeclaration(2);
    for (const Postponed& definition : postponed_) {
      const Inside inside(scopes_, *definition.function);
      addBody(definition.head, definition.item);
    }
    program_.lines.push_back({"void run() {"});
    const Inside inside(scopes_, scopes_.declare(Kind::Block, ""));
    addStatements(10, "put(", ");");
    program_.lines.push_back({"}"});
    return std::move(program_);
  }

private:
  using Kind = Entity::Kind;

  /// A function that is defined at the end, outside its scope.
  struct Postponed {
    Entity* function;
    std::string head;
    Item item;
  };

  /// How such a definition names a struct.
  struct Owner {
    std::string templateHead, name;
  };

  Item add(std::string text, Item item = fixedItem) {
    item = item != fixedItem ? item : ++lastItem_;
    program_.lines.push_back({std::move(text), item, enclosing_});
    return item;
  }

  template <class Body> void enclosedBy(Item item, Entity& scope, Body body) {
    const Item outer = std::exchange(enclosing_, item);
    const Inside inside(scopes_, scope);
    body();
    enclosing_ = outer;
  }

  std::string freshNumber() { return std::to_string(++lastNumber_); }
  Patterns patterns(bool mayAddParameters) { return {random_, scopes_, uses_, mayAddParameters}; }
  static std::string templateHead(std::string_view list) { return joined({"template ", inAngles(list), " "}); }

  /// It makes the choice of a type show.
  void addTrait() {
    scopes_.declare(Kind::Block, "Trait");
    const Item item = add("template <class T> struct Trait { static const int value = 1; };");
    enclosedBy(item, *scopes_.current, [&] {
      add("template <> struct Trait<int> { static const int value = 2; };");
      add("template <> struct Trait<float> { static const int value = 3; };");
      add("template <class T> struct Trait<const T> { static const int value = 4 + Trait<T>::value; };");
      add("template <class T> struct Trait<int(T)> { static const int value = 20 + Trait<T>::value; };");
      add("template <class T, int N> struct Trait<T[N]> { static const int value = 40 * N + Trait<T>::value; };");
      add("template <template <class> class F, class T> struct Trait<F<T> > {");
      add("static const int value = 200 + Trait<T>::value; };");
      add("template <template <class> class F, class T> struct Apply { typedef F<T> type; };");
    });
  }

  void addDeclaration(int depth) {
    if (usesNamespaces_ && depth > 0 && random_.oneIn(depth == 2 ? 2 : 5))
      return addNamespace(depth);
    if (usesNamespaces_ && random_.oneIn(4))
      return addUsing();
    switch (random_.below(usesTemplates_ ? 17 : 10)) {
    case 0: return addConstant(random_.oneIn(12) ? random_.anyOf(functionNames) : random_.anyOf(constantNames));
    case 1: return addConstant(random_.oneIn(12) ? random_.anyOf(namespaceNames) : random_.anyOf(constantNames));
    case 2:
      return random_.oneIn(2) ? addEnum() : addAlias(random_.anyOf(random_.oneIn(2) ? memberTypeNames : structNames));
    case 3:
    case 4:
    case 5: return addStruct(random_.oneIn(16) ? random_.anyOf(namespaceNames) : random_.anyOf(structNames));
    case 10:
    case 11:
    case 12:
    case 13: return addTemplate();
    case 14: return addSpecialization();
    default: return addOverloads();
    }
  }

  void addNamespace(int depth) {
    Entity& scope = scopes_.namespaceNamed(random_.anyOf(namespaceNames));
    const Item item = add(joined({"namespace ", scope.name, " {"}));
    enclosedBy(item, scope, [&] {
      for (u32 count = 1 + random_.below(3); count > 0; --count)
        addDeclaration(depth - 1);
    });
    add("}", item);
  }

  void addUsing() {
    const Entity* target = scopes_.any([&](const Entity& each) {
      return each.parent != nullptr && !each.isLocal && each.kind != Kind::Block && !each.isSpecialization &&
             each.parent->kind == Kind::Namespace && each.parent != scopes_.current;
    });
    if (target == nullptr || target->kind == Kind::Namespace || !random_.oneIn(3))
      return addDirective();
    addUsingDeclaration(*target);
  }

  void addDirective() {
    const Entity* target = scopes_.any([&](const Entity& each) {
      return each.kind == Kind::Namespace && each.parent != nullptr && &each != scopes_.current;
    });
    if (target == nullptr)
      return;
    const std::string name = uses_.nameOf(*target, 1);
    if (random_.oneIn(8)) {
      Entity& alias = scopes_.declare(Kind::Namespace, random_.oneIn(2) ? "d" : random_.anyOf(namespaceNames));
      alias.imports = {target};
      add(joined({"namespace ", alias.name, " = ", name, ";"}));
    } else {
      scopes_.current->imports.push_back(target);
      add(joined({"using namespace ", name, ";"}));
    }
  }

  void addUsingDeclaration(const Entity& target) {
    // g++ and Clang let a struct be brought beside a typedef or namespace of its name, against the standard.
    const auto clashes = [&](const Entity& each) {
      return each.parent == scopes_.current && each.name == target.name &&
             (each.kind == Kind::Alias || each.kind == Kind::Namespace || target.kind == Kind::Alias);
    };
    if (!scopes_.all(clashes).empty())
      return;
    const bool needsKeyword = target.isType() && target.parent->isType() && scopes_.isInTemplate();
    add(joined({needsKeyword ? "using typename " : "using ", uses_.asQualifier(*target.parent, 1), target.name, ";"}));
    Entity& copy = scopes_.declare(target.kind, target.name);
    copy.imports = {&target};
    copy.isMethod = target.isMethod;
    copy.hasDefault = target.hasDefault;
    copy.examples = target.examples;
    // It declares no template parameters, and must not be specialised.
    copy.isTemplate = copy.isSpecialization = target.isTemplate && target.kind != Kind::Function;
  }

  std::string initializer(std::string_view name) {
    const bool isPlain = random_.oneIn(scopes_.isInTemplate() ? 3 : 2);
    return joined({freshNumber(), isPlain ? "" : " + 3 * " + uses_.constant(1, name)});
  }

  void addConstant(std::string_view name) {
    --budget_;
    add(joined({"static const int ", name, " = ", initializer(name), ";"}));
    scopes_.declare(Kind::Constant, name);
  }

  void addEnum() {
    --budget_;
    const std::string_view name = random_.anyOf(scopes_.current->isType() ? memberTypeNames : structNames);
    const std::string_view enumerator = random_.anyOf(constantNames);
    add(joined({"enum ", name, " { ", enumerator, " = ", freshNumber(), " };"}));
    Entity& type = scopes_.declare(Kind::Enum, name);
    scopes_.declare(Kind::Constant, enumerator);
    const Inside inside(scopes_, type);
    scopes_.declare(Kind::Constant, enumerator);
  }

  void addAlias(std::string_view name) {
    --budget_;
    Uses::Type type = uses_.type(1);
    type.text.insert(0, random_.oneIn(8) ? "const " : "");
    add(random_.oneIn(2) ? joined({"typedef ", type.text, " ", name, ";"})
                         : joined({"using ", name, " = ", type.text, ";"}));
    Entity& alias = scopes_.declare(Kind::Alias, name);
    if (type.entity != nullptr)
      alias.imports = {type.entity};
  }

  void addStruct(std::string_view name) {
    Entity& record = scopes_.declare(Kind::Struct, name);
    owners_[&record] = {"", record.name};
    addStructBody(record, "struct " + record.name, nullptr);
  }

  std::string baseClause(Entity& record) {
    const Inside inside(scopes_, record);
    const Entity* base = scopes_.any([&](const Entity& each) {
      return each.isType() && each.kind != Kind::Enum && !record.isWithin(each) &&
             (each.kind == Kind::Struct || !each.imports.empty());
    });
    if (base == nullptr || random_.oneIn(3))
      return "";
    const std::string name = uses_.nameOfBase(*base, record);
    record.imports = {base};
    return " : " + name;
  }

  /// A specialisation gets most of the members of its `primary`.
  void addStructBody(Entity& record, const std::string& head, const Entity* primary) {
    const Item item = add(joined({head, primary == nullptr || random_.oneIn(3) ? baseClause(record) : "", " {"}));
    enclosedBy(item, record, [&] {
      if (primary != nullptr)
        return addMembersLike(*primary);
      if (!random_.oneIn(record.imports.empty() ? 6 : 2))
        addConstant(random_.anyOf(constantNames));
      for (u32 count = random_.below(3) + (budget_ > 0); count > 0; --count)
        addMember();
    });
    add("};", item);
    for (Entity* member : declaredMembers_[&record])
      defineMemberOutside(record, *member);
  }

  /// Declares a struct or a constant, which is defined right after the present struct.
  void addDeclaredMember() {
    const bool isStruct = random_.oneIn(2);
    Entity& member =
        isStruct ? scopes_.declare(Kind::Struct, random_.anyOf(memberTypeNames)) : scopes_.declare(Kind::Field, "n");
    add(joined({isStruct ? "struct " : "static const int ", member.name, ";"}));
    declaredMembers_[scopes_.current].push_back(&member);
  }

  void defineMemberOutside(Entity& record, Entity& member) {
    const Owner& owner = owners_.at(&record);
    const Inside inside(scopes_, record);
    const std::string name = joined({owner.name, "::", member.name});
    if (member.kind == Kind::Struct)
      return addStructBody(member, joined({owner.templateHead, "struct ", name}), nullptr);
    add(joined({owner.templateHead, "const int ", name, " = ", initializer(member.name), ";"}));
    member.kind = Kind::Constant;
  }

  void addMembersLike(const Entity& primary) {
    const auto members = scopes_.all([&](const Entity& each) { return each.parent == &primary && !each.isLocal; });
    if (members.empty())
      addConstant("k");
    for (const Entity* member : members) {
      if (member->isTemplate || random_.oneIn(6))
        continue;
      if (member->kind == Kind::Function)
        addFunction(member->name);
      else if (member->isType())
        addAlias(member->name);
      else
        addConstant(member->name);
    }
  }

  void addMember() {
    const bool mayNest = !scopes_.current->parent->isType() && budget_ > 0;
    const Entity* inherited = scopes_.any([&](const Entity& each) {
      return each.parent != nullptr && each.parent != scopes_.current && !each.isLocal &&
             scopes_.current->reaches(*each.parent) && (each.kind == Kind::Function || !each.isTemplate);
    });
    if (inherited != nullptr && random_.oneIn(5))
      return addUsingDeclaration(*inherited);
    if (mayNest && owners_.contains(scopes_.current) && random_.oneIn(10))
      return addDeclaredMember();
    switch (random_.below(14)) {
    case 0: add(joined({"int ", scopes_.declare(Kind::Field, random_.anyOf(constantNames)).name, ";"})); return;
    case 1: return random_.oneIn(3) ? addEnum() : addConstant("m");
    case 2:
    case 3:
    case 4: return addAlias(random_.anyOf(memberTypeNames));
    case 5: return mayNest ? addStruct(random_.anyOf(memberTypeNames)) : addOverloads();
    case 6: return mayNest && usesTemplates_ ? addTemplate() : addOverloads();
    case 7: return addFunction(random_.oneIn(2) ? "operator()" : "operator[]");
    default: return addFunction(random_.anyOf(functionNames));
    }
  }

  /// Declares the parameters of a primary template, and gives the start of its declaration.
  std::string primaryHead(Entity& entity) {
    const Inside inside(scopes_, entity);
    entity.isTemplate = true;
    TemplateFamily& family = uses_.familyOf(entity.name);
    Patterns list = patterns(true);
    std::vector<Example> examples;
    std::string names, byDefault;
    for (const std::string_view kind : family.parameters) {
      if (examples.size() + 1 == family.parameters.size() && random_.oneIn(3))
        byDefault = " = " + (kind == "class" ? uses_.type(1).text : uses_.constant(1));
      const Pattern parameter = list.newParameter(kind);
      appendToList(names, parameter.text);
      examples.push_back(parameter.example);
    }
    family.examples.push_back(std::move(examples));
    entity.hasDefault = !byDefault.empty();
    owners_[&entity] = {templateHead(list.declarations()), entity.name + inAngles(names)};
    return templateHead(list.declarations() + byDefault);
  }

  void addTemplate() {
    const std::string_view name = random_.anyOf(templateNames);
    const bool isVariable = name == variableTemplateName;
    const bool isTaken =
        !scopes_.all([&](const Entity& each) { return each.parent == scopes_.current && each.name == name; }).empty();
    if (isTaken || (isVariable && (scopes_.current->isType() || random_.oneIn(2))))
      return addOverloads();
    --budget_;
    Entity& entity = scopes_.declare(isVariable ? Kind::Constant : random_.oneIn(5) ? Kind::Alias : Kind::Struct, name);
    const std::string head = primaryHead(entity);
    if (entity.kind == Kind::Alias) {
      const Inside inside(scopes_, entity);
      const Uses::Type type = uses_.type(2);
      add(joined({head, "using ", name, " = ", type.text, ";"}));
      if (type.entity != nullptr)
        entity.imports = {type.entity};
      return;
    }
    addTemplateBody(entity, head, entity.name, nullptr);
    if (!entity.parent->isType() && random_.oneIn(3))
      specializeMethod(entity);
    for (u32 count = random_.below(3); count > 0; --count)
      specialize(entity);
  }

  /// For one instance of the struct.
  void specializeMethod(const Entity& record) {
    const auto methods =
        scopes_.all([&](const Entity& each) { return each.parent == &record && plainEnds_.contains(&each); });
    if (methods.empty())
      return;
    std::string arguments;
    for (const Example& example : uses_.familyOf(record.name).examples.back())
      appendToList(arguments, example.text);
    const Entity* method = random_.anyOf(methods);
    add(joined({"template <> int ", record.name, inAngles(arguments), "::", method->name, plainEnds_.at(method),
                "{ return ", freshNumber(), "; }"}));
  }

  void addTemplateBody(Entity& entity, const std::string& head, const std::string& name, const Entity* primary) {
    if (entity.kind == Kind::Struct)
      return addStructBody(entity, joined({head, "struct ", name}), primary);
    const Inside inside(scopes_, entity);
    add(joined(
        {head, head == templateHead("") ? "" : "static ", "const int ", name, " = ", initializer(entity.name), ";"}));
  }

  void specialize(const Entity& primary) {
    Entity& entity = scopes_.declare(primary.kind, primary.name);
    entity.isTemplate = entity.isSpecialization = true;
    entity.hasDefault = primary.hasDefault;
    Patterns list = patterns(!random_.oneIn(4) || entity.parent->isType());
    std::vector<Example> examples;
    const std::string arguments = [&] {
      const Inside inside(scopes_, entity);
      return list.arguments(entity.name, 2, examples);
    }();
    // g++ allows no full specialisation in a struct.
    const bool isMisplaced = list.declarations().empty() && entity.parent->isType();
    if (isMisplaced ||
        replaced(replaced(list.declarations(), "class ", ""), "int ", "") == arguments.substr(1, arguments.size() - 2))
      return;
    uses_.familyOf(entity.name).examples.push_back(std::move(examples));
    addTemplateBody(entity, templateHead(list.declarations()), entity.name + arguments, &primary);
  }

  /// Of an earlier template of this namespace, which may have been used since.
  void addSpecialization() {
    const Entity* primary = scopes_.any([&](const Entity& each) {
      return each.isTemplate && !each.isSpecialization && each.kind != Kind::Alias && each.parent == scopes_.current;
    });
    if (primary != nullptr)
      primary->kind == Kind::Function ? specializeFunction(*primary) : specialize(*primary);
  }

  void specializeFunction(const Entity& primary) {
    std::string parameters, arguments;
    for (const Example& example : primary.examples)
      appendToList(parameters, example.text + (parameters.empty() ? " p" : " q"));
    for (const Entity* parameter :
         scopes_.all([&](const Entity& each) { return each.isTemplateParameter && each.parent == &primary; }))
      appendToList(arguments, parameter->examples[0].text);
    const bool deduces = !primary.needsArguments && random_.oneIn(2);
    add(joined({"template <> int ", primary.name, deduces ? "" : inAngles(arguments), "(", parameters, ") { return ",
                freshNumber(), "; }"}));
  }

  void addOverloads() {
    const std::string_view name = random_.anyOf(functionNames);
    for (u32 count = 1 + random_.below(3); count > 0; --count)
      addFunction(name);
  }

  /// What goes before and after `int` in a definition in the global namespace, if there can be one.
  std::optional<Owner> ownerOf(const Entity& scope) const {
    if (scope.parent == nullptr)
      return Owner();
    const std::optional<Owner> outer = ownerOf(*scope.parent);
    if (!outer || (scope.isType() && !owners_.contains(&scope)))
      return std::nullopt;
    const Owner own = scope.isType() ? owners_.at(&scope) : Owner{"", scope.name};
    return Owner{outer->templateHead + own.templateHead, joined({outer->name, own.name, "::"})};
  }

  void addFunction(std::string_view name) {
    --budget_;
    Entity& function = scopes_.declare(Kind::Function, name);
    const Inside inside(scopes_, function);
    const bool isOperator = name.starts_with("operator"), isTemplate = usesTemplates_ && random_.oneIn(2);
    function.isMethod = function.parent->isType() && (isOperator || random_.oneIn(2));
    Patterns list = patterns(isTemplate);
    function.needsArguments = isTemplate && !isOperator && random_.oneIn(5);
    if (function.needsArguments)
      list.newParameter(random_.oneIn(3) ? "int" : "class");

    std::string parameters;
    const bool hasFirst = isOperator || !random_.oneIn(function.needsArguments ? 2 : 8);
    const Pattern first = hasFirst ? firstParameter(list) : Pattern();
    if (hasFirst) {
      parameters = first.text + " p";
      function.examples.push_back(first.example);
    }
    std::string byDefault;
    if (!isOperator && random_.oneIn(4)) {
      const bool isGeneric = function.isTemplate && hasFirst && random_.oneIn(2);
      appendToList(parameters, (isGeneric ? list.parameter("class").text : "int") + " q");
      function.hasDefault = !isGeneric && !random_.oneIn(4);
      byDefault = function.hasDefault ? " = " + uses_.expression() : "";
      function.examples.push_back({"int"});
    }
    const std::string condition = function.isTemplate && random_.oneIn(6) ? list.dependentType() : "";
    const std::string head =
        function.isTemplate ? templateHead(list.declarations() + (condition.empty() ? "" : ", class = " + condition))
                            : "";
    if (hasFirst)
      declareObject("p", first.example.type);

    const std::string_view storage = function.parent->isType() && !function.isMethod ? "static " : "";
    const std::string_view end = function.isMethod ? ") $const " : ") ";
    const std::string declaration = joined({head, storage, "int ", name, "(", parameters, byDefault, end});
    // Any other type could mean something else by then, and leave the function undefined.
    const bool isPortable =
        condition.empty() && (!hasFirst || first.text == "int" || first.text == "float" || first.text == "T0");
    if (isPortable && !function.isTemplate && first.text != "T0")
      plainEnds_[&function] = joined({"(", parameters, end});
    if (const std::optional<Owner> owner = ownerOf(*function.parent); owner && isPortable && random_.oneIn(4))
      postponed_.push_back({&function,
                            joined({owner->templateHead, head, "int ", owner->name, name, "(", parameters, end}),
                            add(declaration + ";")});
    else
      addBody(declaration);
  }

  Pattern firstParameter(Patterns& list) {
    const Entity* outer = scopes_.any([](const Entity& each) { return each.isTemplateParameter && each.isType(); });
    return outer != nullptr && random_.oneIn(3) ? Pattern{outer->name, outer->examples[0]} : list.type(2);
  }

  void declareObject(std::string_view name, const Entity* type) {
    Entity& object = scopes_.declare(Kind::Object, name);
    if (type != nullptr)
      object.imports = {type};
  }

  /// Of the function that is the current scope.
  void addBody(const std::string& head, Item item = fixedItem) {
    const Entity& function = *scopes_.current;
    const std::string start = joined({freshNumber(), function.hasDefault ? " + 5 * q" : ""});
    if (scopes_.functionLimit() == 0 ? !random_.oneIn(scopes_.isInTemplate() ? 2 : 4) : random_.oneIn(5)) {
      add(joined({head, "{ return ", start, "; }"}), item);
      return;
    }
    item = add(head + "{", item);
    add(joined({"int sum = ", start, ";"}), item);
    enclosedBy(item, scopes_.declare(Kind::Block, ""),
               [&] { addStatements(1 + random_.below(2), "sum = sum * 31 + ", ";"); });
    add("return sum;", item);
    add("}", item);
  }

  void addStatements(u32 count, std::string_view before, std::string_view after) {
    while (count > 0) {
      if (random_.oneIn(8))
        addLocal();
      if (count > 3 && random_.oneIn(6)) {
        const Item item = add("{");
        enclosedBy(item, scopes_.declare(Kind::Block, ""), [&] {
          addLocal();
          addStatements(3, before, after);
        });
        add("}", item);
        count -= 3;
      } else {
        const Entity* field =
            scopes_.any([&](const Entity& each) { return each.kind == Kind::Field && scopes_.isVisible(each); });
        add(joined(
            {before, field != nullptr && random_.oneIn(3) ? uses_.nameOf(*field, 1) : uses_.expression(), after}));
        --count;
      }
    }
  }

  void addLocal() {
    const u32 form = random_.below(usesNamespaces_ ? 8 : 4);
    if (form == 0) {
      add(joined({"const int ", scopes_.declare(Kind::Constant, random_.anyOf(constantNames)).name, " = ",
                  freshNumber(), ";"}));
    } else if (form == 1) {
      addAlias(random_.anyOf(random_.oneIn(2) ? memberTypeNames : structNames));
    } else if (form < 4) {
      addVariable();
    } else {
      addUsing();
    }
  }

  void addVariable() {
    const Uses::Type type = uses_.type(1);
    const std::string name = "s" + freshNumber();
    add(joined({type.text, " ", name, " = $(", type.text, "$);"}));
    declareObject(name, type.entity);
    if (type.entity != nullptr)
      for (const Entity* field : scopes_.all(
               [&](const Entity& each) { return each.kind == Kind::Field && type.entity->reaches(*each.parent); }))
        add(joined(
            {name, ".", random_.oneIn(2) ? field->parent->name + "::" : "", field->name, " = ", freshNumber(), ";"}));
  }

  Random random_;
  Scopes scopes_{random_};
  Uses uses_{random_, scopes_};
  Program program_;
  bool usesTemplates_ = false, usesNamespaces_ = false;
  /// How many more declarations there may be.
  int budget_ = 0;
  Item lastItem_ = fixedItem, enclosing_ = fixedItem;
  u32 lastNumber_ = 10;
  std::vector<Postponed> postponed_;
  std::map<const Entity*, Owner> owners_;
  std::map<const Entity*, std::vector<Entity*>> declaredMembers_;
  /// What follows the name of each function that is no template, and whose parameters mean the same everywhere.
  std::map<const Entity*, std::string> plainEnds_;
};

} // namespace

Program draft(u64 seed) { return Drafter(seed).draft(); }

} // namespace dxilc::generator::names
