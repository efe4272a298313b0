#include "dxil/link/library.h"

#include "base/format.h"
#include "base/lists.h"
#include "dxil/container/parts.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/globals.h"
#include "dxil/module/names.h"

#include <algorithm>

namespace dxilc::link {
namespace {

using container::PartKind;
using dxil::MetadataId;

Decoded decodeProgram(const container::Program& program) {
  Decoded decoded{readModule(program)};
  decoded.shader = dxil::decode(decoded.module);
  return decoded;
}

bool listsSameResources(const dxil::Shader& first, const dxil::Shader& second) {
  return std::ranges::equal(first.resources, second.resources, [](const auto& left, const auto& right) {
    return std::ranges::equal(left, right, {}, &dxil::Resource::name, &dxil::Resource::name);
  });
}

MetadataId fieldOf(const dxil::Module& module, MetadataId node, std::string_view name) {
  return MetadataId{static_cast<u32>(debugField(module[node], name))};
}

std::string lineIn(const dxil::Module& module, MetadataId scope, u64 line) {
  return fmt::format(" ({}:{})", module[fieldOf(module, fieldOf(module, scope, "file"), "filename")].text, line);
}

/// Empty if the module does not say.
std::string lineOf(const dxil::Module& module, std::string_view symbol) {
  for (const dxil::Function& caller : module.functions) {
    for (u32 index = 0; index < std::min(caller.debugLocations.size(), caller.instructions.size()); ++index) {
      const dxil::Instruction& call = caller.instructions[index];
      const dxil::DebugLocation& location = caller.debugLocations[index];
      if (call.opcode == dxil::Opcode::Call && kindOf(call.callee()) == ValueKind::Function && location.line != 0 &&
          module.function(call.callee()).isDeclaration() && module.function(call.callee()).name == symbol)
        return lineIn(module, location.scope, location.line);
    }
  }
  for (u32 index = 0; index < module.metadataCount(); ++index) {
    const MetadataId node{index};
    const dxil::DebugKind kind = module[node].debugKind;
    if ((kind == dxil::DebugKind::Subprogram || kind == dxil::DebugKind::GlobalVariable) &&
        (module[fieldOf(module, node, "linkageName")].text == symbol ||
         module[fieldOf(module, node, "name")].text == symbol))
      return lineIn(module, node, debugField(module[node], "line"));
  }
  return {};
}

void addSources(dxil::Module& module, std::string_view library, std::vector<container::SourceText>& files) {
  const dxil::NamedMetadata* stored = module.findNamedMetadata("dx.source.contents");
  for (const MetadataId pair : stored ? stored->operands : std::vector<MetadataId>()) {
    const std::span<const MetadataId> parts = module[pair].operands;
    if (parts.size() != 2 || module[parts[0]].text.empty())
      continue;
    const std::string_view path = module[parts[0]].text, text = module[parts[1]].text;
    const auto other = std::ranges::find(files, path, &container::SourceText::path);
    if (other != files.end() && other->text == text)
      continue;
    // The debug nodes share the string.
    if (other != files.end())
      module.replaceMetadata(parts[0],
                             {.kind = dxil::MetadataKind::String, .text = fmt::format("{}/{}", library, path)});
    files.push_back({module[parts[0]].text, text});
  }
}

} // namespace

Library::Library(std::string name, std::vector<u8> file) : name_(std::move(name)), file_(std::move(file)) {
  const container::Container parts =
      container::isContainer(file_) ? container::readContainer(file_) : container::Container{};
  const container::Part* program = parts.find(PartKind::Program);
  if (!program && container::isContainer(file_))
    throw dxil::FormatError{0, "the container has no DXIL part"};
  program_ = decodeProgram(program ? readProgram(*program) : container::readLoneProgram(file_));
  if (const container::Part* part = parts.find(PartKind::RuntimeData))
    program_.shader.subobjects = readSubobjects(*part);
  if (const container::Part* part = parts.find(PartKind::DebugProgram))
    debugPart_ = *part;

  const container::Part* reflected = parts.find(PartKind::Statistics);
  if (!reflected && debugPart_)
    reflected = &*debugPart_;
  if (reflected && shader().structAnnotations.empty() &&
      !listsSameResources(statistics_.emplace(decodeProgram(readProgram(*reflected))).shader, shader()))
    statistics_.reset();
  index();
}

Library::Library(std::string name, Decoded program) : name_(std::move(name)), program_(std::move(program)) { index(); }

std::unique_ptr<const Library> Library::withDebugInformation(std::vector<container::SourceText>& files) const {
  if (!debugPart_)
    return nullptr;
  Decoded debug = decodeProgram(readProgram(*debugPart_));
  debug.shader.subobjects = shader().subobjects;
  addSources(debug.module, name_, files);
  return std::make_unique<Library>(name_, std::move(debug));
}

void Library::index() {
  entryPoints_.resize(module().functions.size());
  for (const dxil::EntryPoint& entry : shader().entryPoints) {
    const ValueId patch = entry.patchConstantFunction;
    if (module().function(entry.function).isDeclaration() ||
        (patch != ValueId::None && module().function(patch).isDeclaration()))
      throw dxil::MetadataError{"an entry point has no code"};
    entryPoints_[indexOf(entry.function)] = &entry;
  }
  annotations_.resize(module().functions.size());
  for (const dxil::FunctionAnnotation& annotation : shader().functionAnnotations)
    annotations_[indexOf(annotation.function)] = &annotation;
  resources_.resize(module().variables.size());
  for (const std::vector<dxil::Resource>& list : shader().resources)
    for (const dxil::Resource& resource : list)
      if (const ValueId variable = variableBehind(module(), resource.symbol); variable != ValueId::None)
        resources_[indexOf(variable)] = &resource;
  findUses();
  findConstructors();
}

void Library::findUses() {
  for (const dxil::Function& function : module().functions) {
    std::vector<ValueId>& uses = uses_.emplace_back();
    for (const ValueId operand : function.operandPool)
      if (const ValueId variable = variableBehind(module(), operand); variable != ValueId::None)
        uses.push_back(variable);
    for (const dxil::Instruction& call : function.instructions)
      if (call.opcode == dxil::Opcode::Call && kindOf(call.callee()) == ValueKind::Function &&
          !isIntrinsic(module().function(call.callee())))
        uses.push_back(call.callee());
    const dxil::EntryPoint* entry = entryPoints_[uses_.size() - 1];
    if (entry && entry->patchConstantFunction != ValueId::None)
      uses.push_back(entry->patchConstantFunction);
  }
}

/// Each element of the list is a priority, a function and some data.
void Library::findConstructors() {
  const auto list = std::ranges::find(module().variables, constructorListName, &dxil::Variable::name);
  if (list == module().variables.end())
    return;
  const auto partsOf = [&](ValueId value) {
    return kindOf(value) == ValueKind::Constant ? module().constant(value).operands : std::span<const ValueId>();
  };
  for (const ValueId element : partsOf(list->initializer)) {
    const std::span<const ValueId> fields = partsOf(element);
    if (fields.size() > 1 && kindOf(fields[1]) == ValueKind::Function && !module().function(fields[1]).isDeclaration())
      constructors_.push_back(fields[1]);
  }
}

bool Library::hasNative16Bit() const {
  return shader().has(dxil::ShaderFlag::NativeLowPrecision) || module().dataLayout == dxil::native16BitLayout;
}

const dxil::Resource& Library::reflected(const dxil::Resource& resource) const {
  const ops::ResourceClass kind = resource.resourceClass;
  return reflection().shader.resourcesOf(kind)[&resource - shader().resourcesOf(kind).data()];
}

std::string Library::placeOf(std::string_view symbol) const {
  return fmt::format("'{}'{}", name_,
                     debugPart_ ? lineOf(decodeProgram(readProgram(*debugPart_)).module, symbol) : std::string());
}

std::string demangled(std::string_view symbol) {
  const std::string_view name = dxil::unmangledName(symbol);
  std::string qualified(name);
  if (name.size() == symbol.size())
    return qualified;
  // The scopes follow from the innermost on. Those of templates would need the whole grammar.
  const std::string_view path = symbol.substr(2, symbol.find("@@") - 2);
  if (path.find('?') == std::string_view::npos && path.size() > name.size())
    for (const std::string_view scope : splitList(path.substr(name.size()), '@'))
      qualified = fmt::format("{}::{}", scope, qualified);
  return qualified;
}

} // namespace dxilc::link
