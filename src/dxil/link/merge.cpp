#include "dxil/link/merge.h"

#include "dxil/link/editor.h"
#include "dxil/link/interface.h"
#include "dxil/link/layouts.h"
#include "dxil/link/resources.h"
#include "dxil/link/translator.h"

#include <algorithm>
#include <deque>

namespace dxilc::link {
namespace {

using dxil::Linkage;

class Merger {
public:
  Merger(const Plan& plan, const Options& options, Merged& out, Diagnostics& diagnostics)
      : plan_(plan), options_(options), diagnostics_(diagnostics), out_(out),
        module_(out.module), to_{out.module, out.shader} {
    for (const Library* library : plan.libraries) {
      programs_.emplace_back(library->name(), library->module(), library->shader(), to_);
      reflections_.emplace_back(library->name(), library->reflection().module, library->reflection().shader, to_);
    }
  }

  void run() {
    describeTarget(plan_, options_, out_, diagnostics_);
    for (const Plan::Definition& definition : plan_.definitions)
      for (const std::string& name : definition.names)
        takenNames_.emplace(name, true);
    for (const JoinedResource& resource : joinResources(plan_, diagnostics_))
      addResource(resource);
    for (const Global variable : plan_.variables)
      if (!plan_.libraryOf(variable).resourceOf(variable.value))
        addVariable(variable);
    std::vector<std::vector<ValueId>> copies;
    for (const Plan::Definition& definition : plan_.definitions)
      copies.push_back(declare(definition));
    for (size_t index = 0; index < copies.size(); ++index)
      for (const ValueId copy : copies[index])
        define(plan_.definitions[index], copy);
    if (options_.stage == Stage::Library) {
      listConstructors();
      addSubobjects(plan_, out_.shader, diagnostics_);
      addPayloads(plan_, programs_, out_, diagnostics_);
    }
    for (u32 library = 0; library < plan_.libraries.size(); ++library)
      addNamedMetadata(*plan_.libraries[library], programs_[library], module_);
  }

private:
  ValueId& copyOf(Global global) {
    Translator& program = programs_[global.library];
    return (kindOf(global.value) == ValueKind::Function ? program.functions : program.variables)[indexOf(global.value)];
  }

  std::string unusedName(std::string_view wanted) {
    std::string name(wanted);
    while (!takenNames_.emplace(name, true).second)
      name = fmt::format("{}.{}", wanted, takenNames_.size() + nextNumber_++);
    return name;
  }

  // Variables

  TypeId valueTypeOf(Global variable) { return programs_[variable.library].type(plan_.variableOf(variable).valueType); }

  /// `shape` with another element within its arrays.
  TypeId withElement(TypeId shape, TypeId element) {
    const dxil::Type type = module_[shape];
    return type.kind == dxil::TypeKind::Array ? module_.arrayType(withElement(type.element, element), type.count)
                                              : element;
  }

  /// From shader model 6.6 on, a variable holds handles. One compiler flattens an array of arrays, and one does not.
  TypeId variableTypeOf(const JoinedResource& resource, TypeId object) {
    const TypeId first = valueTypeOf(resource.declarations.front());
    const TypeId element = out_.shader.shaderModel.atLeast(6, 6) ? handleTypeOf(module_) : object;
    const bool allAgree =
        std::ranges::all_of(resource.declarations, [&](Global variable) { return valueTypeOf(variable) == first; });
    if (allAgree && (module_.withoutArrays(first) == element || options_.stage != Stage::Library))
      return first;
    const u32 count = resource.record.rangeSize;
    return module_[first].kind != dxil::TypeKind::Array
               ? element
               : module_.arrayType(element, count == dxil::unboundedRange ? 0 : count);
  }

  void addResource(const JoinedResource& resource) {
    const Global first = resource.declarations.front();
    const TypeId object = reflectedTypeOf(first), type = variableTypeOf(resource, object);
    const ValueId variable = module_.addVariable(unusedName(plan_.variableOf(first).name), type);
    module_.variable(variable).isConstant = true;
    module_.variable(variable).alignment = 4;
    for (const Global declaration : resource.declarations) {
      copyOf(declaration) = variable;
      if (valueTypeOf(declaration) != type)
        out_.standIns[copyOf(declaration) = module_.addVariable({}, valueTypeOf(declaration))] = variable;
      markUsedFields(object, declaration);
    }

    const auto kind = static_cast<u8>(resource.record.resourceClass);
    dxil::Resource& record = out_.shader.resources[kind].emplace_back(resource.record);
    record.id = static_cast<u32>(out_.origins[kind].size());
    out_.origins[kind].push_back(&plan_.libraryOf(first));
    const TypeId described = withElement(type, object);
    record.symbol = described == type
                        ? variable
                        : module_.constantCast(dxil::Opcode::BitCast, variable, module_.pointerType(described));
  }

  TypeId reflectedTypeOf(Global variable) {
    const Library& library = plan_.libraryOf(variable);
    const dxil::Resource& record = library.reflected(*library.resourceOf(variable.value));
    const TypeId type = objectTypeOf(library.reflection().module, record);
    if (library.reflection().module[type].kind != dxil::TypeKind::Struct)
      programs_[variable.library].refuse("a resource has no type");
    return reflections_[variable.library].type(type);
  }

  void markUsedFields(TypeId object, Global declaration) {
    const Library& library = plan_.libraryOf(declaration);
    dxil::StructAnnotation* joined = to_.annotationOf(object);
    const dxil::StructAnnotation* own = reflections_[declaration.library].annotationOf(
        objectTypeOf(library.reflection().module, library.reflected(*library.resourceOf(declaration.value))));
    for (size_t index = 0; joined && own && index < std::min(joined->fields.size(), own->fields.size()); ++index)
      joined->fields[index].usedInCBuffer |= own->fields[index].usedInCBuffer;
  }

  void addVariable(Global global) {
    const dxil::Variable& source = plan_.variableOf(global);
    Translator& program = programs_[global.library];
    const TypeId type = valueTypeOf(global);
    // Drivers know these by name, so all libraries share one.
    const bool isDxilsOwn = source.name.starts_with("dx.");
    if (const auto known = sharedByName_.find(source.name);
        isDxilsOwn && known != sharedByName_.end() && module_.variable(known->second).valueType == type) {
      copyOf(global) = known->second;
      return;
    }
    if (!isPrivate(source))
      checkDefinedOnce(global);
    const ValueId added = copyOf(global) = module_.addVariable(unusedName(source.name), type, source.addressSpace);
    const ValueId initializer = program.value(source.initializer);
    dxil::Variable& copy = module_.variable(added);
    copy.linkage = source.linkage;
    copy.unnamedAddress = source.unnamedAddress;
    copy.alignment = source.alignment;
    copy.isConstant = source.isConstant;
    copy.initializer = initializer;
    if (isDxilsOwn)
      sharedByName_.emplace(source.name, added);
  }

  /// A groupshared variable may be split, in ways that differ among compilers. The parts have suffixes after a dot.
  void checkDefinedOnce(Global variable) {
    std::string name = demangled(plan_.variableOf(variable).name);
    name.resize(std::min(name.size(), name.find('.')));
    const auto [owner, isNew] = owners_.emplace(name, variable.library);
    if (const u32 other = std::exchange(owner->second, variable.library); other != variable.library)
      diagnostics_.error(SourceLoc::None, "the variable '{}' is defined in both {} and {}", name,
                         plan_.libraries[other]->placeOf(name), plan_.libraryOf(variable).placeOf(name));
  }

  // Functions

  ValueId addFunction(Global global, std::string_view name, Linkage linkage) {
    const dxil::Function& source = plan_.functionOf(global);
    Translator& program = programs_[global.library];
    const ValueId added =
        module_.addFunction(name, program.type(source.valueType), program.attributes(source.attributes));
    module_.function(added).linkage = linkage;
    return added;
  }

  /// As in DXC, the name of a function that is not exported tells its library.
  std::vector<ValueId> declare(const Plan::Definition& definition) {
    const Global function = definition.function;
    std::vector<ValueId> copies;
    for (const std::string& name : definition.names)
      copies.push_back(addFunction(function, name, Linkage::External));
    if (copies.empty()) {
      const std::string& library = plan_.libraryOf(function).name();
      const std::string name = fmt::format("{}{}{}{}", options_.exports.empty() ? "" : "internal.", library,
                                           library.empty() ? "" : ".", plan_.functionOf(function).name);
      copies.push_back(addFunction(function, unusedName(name), Linkage::Internal));
    }
    copyOf(function) = copies.front();
    return copies;
  }

  void define(const Plan::Definition& definition, ValueId copy) {
    const Global function = definition.function;
    const Library& library = plan_.libraryOf(function);
    programs_[function.library].copyBody(plan_.functionOf(function), module_.function(copy), [&](ValueId callee) {
      return calleeOf({function.library, callee});
    });
    // A subprogram describes only one function.
    if (copy != copyOf(function))
      dropDebugInformation(module_, copy);
    if (castsArguments_)
      castArguments(module_, copy);
    if (!definition.constructors.empty()) {
      Editor editor(module_, copy);
      for (const Global constructor : definition.constructors)
        editor.before(0).call(copyOf(constructor), {});
      editor.commit();
    }

    if (const dxil::FunctionAnnotation* annotation = library.annotationOf(function.value))
      out_.shader.functionAnnotations.emplace_back(*annotation).function = copy;
    if (const dxil::EntryPoint* source = library.entryPointOf(function.value); source && !definition.names.empty()) {
      dxil::EntryPoint& entry = out_.shader.entryPoints.emplace_back(*source);
      entry.function = copy;
      entry.name = module_.function(copy).name;
      entry.patchConstantFunction = programs_[function.library].value(source->patchConstantFunction);
    }
  }

  ValueId calleeOf(Global declared) {
    ValueId& known = copyOf(declared);
    if (known != ValueId::None)
      return known;
    const dxil::Function& function = plan_.functionOf(declared);
    const TypeId type = programs_[declared.library].type(function.valueType);
    if (isIntrinsic(function))
      return known = declareIntrinsic(declared, type);

    Global target = plan_.resolve(declared);
    if (plan_.functionOf(target).isDeclaration()) {
      target = undefined_.emplace(function.name, declared).first->second;
      if (copyOf(target) == ValueId::None)
        copyOf(target) = addFunction(declared, unusedName(function.name), Linkage::External);
    }
    const TypeId wanted = module_.function(copyOf(target)).valueType;
    castsArguments_ |= wanted != type;
    if (!haveSameShape(module_, type, wanted))
      diagnostics_.error(SourceLoc::None, "the types that '{}' takes or gives have one layout in {} and another in {}",
                         demangled(function.name), plan_.libraryOf(declared).placeOf(function.name),
                         plan_.libraryOf(target).placeOf(function.name));
    return known = copyOf(target);
  }

  /// An operation that is overloaded on a struct ends with the struct's name, which may have got a number.
  ValueId declareIntrinsic(Global declared, TypeId type) {
    const dxil::Module& source = plan_.libraryOf(declared).module();
    const dxil::Function& function = plan_.functionOf(declared);
    std::string name(function.name);
    const auto followRenaming = [&](TypeId used) {
      used = source[used].kind == dxil::TypeKind::Pointer ? source[used].element : used;
      if (const std::string_view old = source[used].name; !old.empty() && function.name.ends_with(old))
        name = std::string(function.name.substr(0, function.name.size() - old.size()))
                   .append(module_[programs_[declared.library].type(used)].name);
    };
    followRenaming(source[function.valueType].element);
    std::ranges::for_each(source[function.valueType].members, followRenaming);
    ValueId& known = intrinsics_[{name, type}];
    return known != ValueId::None ? known : known = addFunction(declared, unusedName(name), Linkage::External);
  }

  void listConstructors() {
    constexpr u32 lowestPriority = 65535;
    std::vector<ValueId> elements;
    for (const Global constructor : plan_.constructors) {
      out_.constructors.push_back(copyOf(constructor));
      const std::array fields{module_.int32(lowestPriority), copyOf(constructor),
                              module_.zero(module_.pointerType(TypeId::I8))};
      const std::array types{TypeId::I32, module_.typeOf(fields[1]), module_.typeOf(fields[2])};
      elements.push_back(module_.aggregate(module_.literalStructType(types), fields));
    }
    if (elements.empty())
      return;
    const TypeId type = module_.arrayType(module_.typeOf(elements.front()), elements.size());
    const ValueId initializer = module_.aggregate(type, elements);
    dxil::Variable& list = module_.variable(module_.addVariable(constructorListName, type));
    list.linkage = Linkage::Appending;
    list.initializer = initializer;
  }

  const Plan& plan_;
  const Options& options_;
  Diagnostics& diagnostics_;
  Merged& out_;
  dxil::Module& module_;
  Destination to_;
  /// One of each for each library.
  std::deque<Translator> programs_, reflections_;
  HashMap<std::string, bool> takenNames_;
  u32 nextNumber_ = 0;
  HashMap<std::string_view, ValueId> sharedByName_;
  /// The library of each variable that is not private.
  HashMap<std::string, u32> owners_;
  HashMap<std::string_view, Global> undefined_;
  HashMap<std::pair<std::string, TypeId>, ValueId> intrinsics_;
  /// Some library knows a struct that it passes by another name.
  bool castsArguments_ = false;
};

} // namespace

Merged merge(const Plan& plan, const Options& options, Diagnostics& diagnostics) {
  Merged merged;
  Merger(plan, options, merged, diagnostics).run();
  return merged;
}

} // namespace dxilc::link
