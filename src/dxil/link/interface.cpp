#include "dxil/link/interface.h"

#include <algorithm>

namespace dxilc::link {
namespace {

using dxil::ShaderFlag;

/// Only the libraries that have 16-bit values must agree. Without any, the first decides.
bool chooseNative16Bit(std::span<const Library* const> libraries, Diagnostics& diagnostics) {
  const Library *native = nullptr, *minimum = nullptr;
  for (const Library* library : libraries)
    if (library->shader().has(ShaderFlag::LowPrecisionPresent))
      (library->hasNative16Bit() ? native : minimum) = library;
  if (native && minimum)
    diagnostics.error(SourceLoc::None, "'{}' was compiled with -enable-16bit-types, but '{}' uses minimum precision",
                      native->name(), minimum->name());
  return native || (!minimum && !libraries.empty() && libraries.front()->hasNative16Bit());
}

/// Only a library of shader model 6.7 or later, with a UAV, says so.
bool mayHaveAliases(const Library* library) {
  const dxil::Shader& shader = library->shader();
  return shader.shaderModel.atLeast(6, 7) && !shader.resourcesOf(ops::ResourceClass::Uav).empty() &&
         !shader.has(ShaderFlag::ResourcesMayNotAlias);
}

bool isSameSubobject(const ops::Subobject& first, const ops::Subobject& second) {
  return first.kind == second.kind && first.numbers == second.numbers && first.strings == second.strings &&
         first.rootSignature == second.rootSignature;
}

} // namespace

void describeTarget(const Plan& plan, const Options& options, Decoded& out, Diagnostics& diagnostics) {
  std::vector<const Library*> used;
  for (const Plan::Definition& definition : plan.definitions)
    if (const Library* library = &plan.libraryOf(definition.function); used.empty() || used.back() != library)
      used.push_back(library);
  dxil::Shader& shader = out.shader;
  shader.stage = Stage::Library;
  if (options.stage == Stage::Library)
    shader.shaderModel = options.shaderModel;
  else
    for (const Library* library : used)
      shader.shaderModel.minor = std::max(shader.shaderModel.minor, library->shader().shaderModel.minor);
  if (std::ranges::none_of(used, mayHaveAliases))
    shader.flags |= maskOf(ShaderFlag::ResourcesMayNotAlias);
  if (chooseNative16Bit(used, diagnostics)) {
    shader.flags |= maskOf(ShaderFlag::NativeLowPrecision);
    out.module.dataLayout = dxil::native16BitLayout;
  }
}

void addSubobjects(const Plan& plan, dxil::Shader& shader, Diagnostics& diagnostics) {
  HashMap<std::string_view, std::pair<const ops::Subobject*, const Library*>> byName;
  for (const Library* library : plan.libraries) {
    for (const ops::Subobject& subobject : library->shader().subobjects) {
      if (const auto [other, isNew] = byName.try_emplace(subobject.name, &subobject, library); isNew)
        shader.subobjects.push_back(subobject);
      else if (!isSameSubobject(subobject, *other->second.first))
        diagnostics.error(SourceLoc::None, "the subobject '{}' is one thing in '{}' and another in '{}'",
                          subobject.name, other->second.second->name(), library->name());
    }
  }
}

void addPayloads(const Plan& plan, std::deque<Translator>& programs, Decoded& out, Diagnostics& diagnostics) {
  HashMap<TypeId, std::pair<const dxil::PayloadAnnotation*, const Library*>> byType;
  for (u32 index = 0; index < plan.libraries.size(); ++index) {
    const Library* library = plan.libraries[index];
    for (const dxil::PayloadAnnotation& payload : library->shader().payloadAnnotations) {
      const TypeId type = programs[index].type(payload.type);
      if (const auto [other, isNew] = byType.try_emplace(type, &payload, library); isNew)
        out.shader.payloadAnnotations.push_back({type, payload.fieldAccess});
      else if (other->second.first->fieldAccess != payload.fieldAccess)
        diagnostics.error(SourceLoc::None, "the payload '{}' has other qualifiers in '{}' than in '{}'",
                          out.module[type].name, library->name(), other->second.second->name());
    }
  }
}

void addNamedMetadata(const Library& library, Translator& program, dxil::Module& module) {
  for (const std::string_view name : {"llvm.dbg.cu", "llvm.module.flags"}) {
    const dxil::NamedMetadata* added = library.module().findNamedMetadata(name);
    const dxil::NamedMetadata* earlier = module.findNamedMetadata(name);
    // A flag may be given only once.
    if (!added || (earlier && name == "llvm.module.flags"))
      continue;
    std::vector<dxil::MetadataId> operands = earlier ? earlier->operands : std::vector<dxil::MetadataId>();
    for (const dxil::MetadataId operand : added->operands)
      operands.push_back(program.metadata(operand));
    module.setNamedMetadata(name, std::move(operands));
  }
}

} // namespace dxilc::link
