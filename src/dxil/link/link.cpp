#include "dxil/link/link.h"

#include "dxil/link/merge.h"
#include "dxil/link/translator.h"

#include <algorithm>

namespace dxilc::link {
namespace {

void stopAfterErrors(const Diagnostics& diagnostics) {
  if (diagnostics.hasErrors())
    throw CompileAborted{};
}

Merged planAndMerge(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics) {
  const Plan plan = makePlan(libraries, options, diagnostics);
  stopAfterErrors(diagnostics);
  Merged merged = merge(plan, options, diagnostics);
  stopAfterErrors(diagnostics);
  return merged;
}

/// What the inputs have that the target must not.
struct Conversions {
  /// Of lib_6_x: handles in memory, and arrays of arrays.
  bool fromOffline = false;
  bool fromVectors = false;
  bool ofHandles = false;

  Conversions(std::span<const Library* const> libraries, const Options& options, const Merged& merged)
      : ofHandles(!merged.standIns.empty()) {
    const Version target = merged.shader.shaderModel;
    const bool isFinal = options.stage == Stage::Library && target.minor != offlineMinorVersion;
    for (const Library* library : libraries) {
      const Version model = library->shader().shaderModel;
      fromOffline |= isFinal && model.minor == offlineMinorVersion;
      fromVectors |= isFinal && model.atLeast(6, 9) && !target.atLeast(6, 9);
      ofHandles |= options.stage == Stage::Library && model.atLeast(6, 6) != target.atLeast(6, 6);
    }
  }

  bool any() const { return fromOffline || fromVectors || ofHandles; }
};

struct LiveFunction {
  ValueId function;
  /// It starts an invocation, as a constructor does too.
  bool isShader;
};

/// The definitions, but for the private ones whose calls have all been expanded.
std::vector<LiveFunction> findLiveFunctions(const Merged& merged) {
  const std::deque<dxil::Function>& functions = merged.module.functions;
  std::vector<bool> isCalled(functions.size()), isShader(functions.size());
  for (const dxil::Function& caller : functions)
    for (const dxil::Instruction& call : caller.instructions)
      if (call.opcode == dxil::Opcode::Call)
        isCalled[indexOf(call.callee())] = true;
  for (const dxil::EntryPoint& entry : merged.shader.entryPoints)
    isShader[indexOf(entry.function)] = true;
  for (const ValueId constructor : merged.constructors)
    isShader[indexOf(constructor)] = true;
  std::vector<LiveFunction> live;
  for (u32 index = 0; index < functions.size(); ++index)
    if (!functions[index].isDeclaration() && (!isPrivate(functions[index]) || isCalled[index] || isShader[index]))
      live.push_back({makeValue(ValueKind::Function, index), isShader[index]});
  return live;
}

void convert(Merged& merged, const Conversions& conversions, Diagnostics& diagnostics) {
  dxil::Module& module = merged.module;
  const Version model = merged.shader.shaderModel;
  const ResourceVariables resources(merged, merged.standIns);
  Reshapes reshapes = merged.standIns;
  if (conversions.fromOffline)
    flattenVariables(module, resources, reshapes);
  for (const auto [function, isShader] : findLiveFunctions(merged)) {
    if (conversions.fromOffline || !model.atLeast(6, 6))
      dropLifetimeMarkers(module, function);
    if (conversions.fromOffline && !resolveStoredHandles(module, function, resources, isShader))
      diagnostics.error(SourceLoc::None,
                        "a resource that '{}' uses is a parameter or one of several, which only lib_6_x and shaders "
                        "allow; leave the function out with -exports or -export-shaders-only",
                        demangled(module.function(function).name));
    if (conversions.fromOffline)
      noteResourceUses(module, function, resources);
    reshapeAccesses(module, function, reshapes, conversions.fromOffline);
    adaptHandles(module, function, resources, model);
    if (conversions.fromVectors)
      scalarize(module, function);
  }
  stopAfterErrors(diagnostics);
}

/// Merging once more leaves out what nothing uses any longer.
Merged withoutUnused(Merged merged, const Options& options, Diagnostics& diagnostics) {
  auto draft = std::make_unique<const Library>("", Decoded{std::move(merged.module), std::move(merged.shader)});
  const Library* const libraries[] = {draft.get()};
  const Options same{options.stage, options.shaderModel, options.entryPoint};
  Merged result = planAndMerge(libraries, same, diagnostics);
  for (size_t kind = 0; kind < result.origins.size(); ++kind) {
    const std::vector<dxil::Resource>& before = draft->shader().resources[kind];
    for (const dxil::Resource& resource : result.shader.resources[kind])
      result.origins[kind][resource.id] =
          merged.origins[kind][std::ranges::lower_bound(before, resource.name, {}, &dxil::Resource::name)->id];
  }
  result.draft = std::move(draft);
  return result;
}

Linked linkSoundLibraries(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics) {
  Merged merged = planAndMerge(libraries, options, diagnostics);
  const bool hasExpanded = options.stage == Stage::Library && expandCalls(merged.module, diagnostics);
  const Conversions conversions(libraries, options, merged);
  if (conversions.any())
    convert(merged, conversions, diagnostics);
  return hasExpanded || conversions.any() ? withoutUnused(std::move(merged), options, diagnostics) : std::move(merged);
}

} // namespace

Linked link(std::span<const Library* const> libraries, const Options& options, Diagnostics& diagnostics) {
  for (const Library* library : libraries)
    if (!library->shader().isLibrary())
      diagnostics.fatal(SourceLoc::None, "'{}' is a {} shader, and only libraries can be linked", library->name(),
                        stageName(library->shader().stage));
  try {
    return linkSoundLibraries(libraries, options, diagnostics);
  } catch (const DamagedLibrary& damage) {
    diagnostics.fatal(SourceLoc::None, "'{}' is damaged: {}", damage.name, damage.fault);
  }
}

} // namespace dxilc::link
