#include "dxil/emit/bindings.h"

#include <algorithm>
#include <tuple>

namespace dxilc::emit {
namespace {

constexpr u64 registerLimit = u64{1} << 32;

/// Registers of one class and space, from `begin` up to `end`.
struct RegisterSpan {
  u64 space;
  u64 begin, end;
  const ir::Resource* owner;
};

/// The register files of all classes and spaces, as one sorted list. Only the spans of unused resources may overlap.
class RegisterMap {
public:
  static RegisterSpan spanOf(const ir::Resource& resource, u32 space, u64 begin) {
    const u64 end = resource.count() == ir::Resource::unbounded ? registerLimit : begin + resource.count();
    return {u64{space} << 8 | static_cast<u8>(resource.resourceClass), begin, end, &resource};
  }

  void add(const RegisterSpan& span) { spans_.insert(std::ranges::upper_bound(spans_, keyOf(span), {}, keyOf), span); }

  /// Needs: no overlaps so far.
  const RegisterSpan* findOverlap(const RegisterSpan& span) const {
    const auto found = std::ranges::upper_bound(
        spans_, keyOf(span), {}, [](const RegisterSpan& other) { return std::pair(other.space, other.end); });
    return found != spans_.end() && found->space == span.space && found->begin < span.end ? &*found : nullptr;
  }

  /// The start of the first gap that holds a span. For an unbounded one that is after all the others.
  u64 firstGap(const RegisterSpan& fromZero) const {
    u64 begin = 0;
    for (auto span = std::ranges::lower_bound(spans_, keyOf(fromZero), {}, keyOf);
         span != spans_.end() && span->space == fromZero.space && span->begin < begin + fromZero.end; ++span)
      begin = std::max(begin, span->end);
    return begin;
  }

private:
  static std::pair<u64, u64> keyOf(const RegisterSpan& span) { return {span.space, span.begin}; }

  std::vector<RegisterSpan> spans_;
};

char registerLetterOf(const ir::Resource& resource) { return "tubs"[static_cast<u32>(resource.resourceClass)]; }

void claimExplicit(RegisterMap& map, const ir::Resource& resource, Binding& binding, Diagnostics& diagnostics) {
  binding.space = resource.space.value_or(0);
  binding.firstRegister = *resource.firstRegister;
  const RegisterSpan span = RegisterMap::spanOf(resource, binding.space, binding.firstRegister);
  const char letter = registerLetterOf(resource);
  if (span.end > registerLimit) {
    diagnostics.error(resource.loc, "resource '{}' goes past the last register of space {}", resource.name,
                      binding.space);
  } else if (const RegisterSpan* other = map.findOverlap(span)) {
    diagnostics.error(resource.loc,
                      "resource '{}' at register {}{} overlaps with resource '{}' at register {}{}, in space {}",
                      resource.name, letter, span.begin, other->owner->name, letter, other->begin, binding.space);
    diagnostics.note(other->owner->loc, "'{}' is declared here", other->owner->name);
  } else {
    map.add(span);
  }
}

void claimImplicit(RegisterMap& map, const ir::Resource& resource, Binding& binding, u32 defaultSpace,
                   Diagnostics& diagnostics) {
  binding.space = resource.space.value_or(defaultSpace);
  const u64 begin = map.firstGap(RegisterMap::spanOf(resource, binding.space, 0));
  const RegisterSpan span = RegisterMap::spanOf(resource, binding.space, begin);
  if (span.begin >= registerLimit || span.end > registerLimit)
    return diagnostics.error(resource.loc,
                             "resource '{}' could not be allocated: space {} has no room among its '{}' registers",
                             resource.name, binding.space, registerLetterOf(resource));
  binding.firstRegister = static_cast<u32>(begin);
  map.add(span);
}

} // namespace

std::vector<Binding> assignBindings(const ir::Module& module, std::span<const ResourceUse> uses, const Options& options,
                                    Diagnostics& diagnostics) {
  std::vector<Binding> bindings;
  for (u32 index = 0; index < uses.size(); ++index) {
    const ir::Resource& resource = module.resources[index];
    if (uses[index].isUsed && !resource.isHeapView)
      bindings.push_back({index, resource.space.value_or(resource.firstRegister ? 0 : Binding::unassigned),
                          resource.firstRegister.value_or(Binding::unassigned)});
  }
  std::ranges::sort(bindings, {}, [&](const Binding& binding) {
    const ir::Resource& resource = module.resources[binding.resource];
    return std::tuple(options.bindsTBuffersLast && resource.properties.kind == ops::ResourceKind::TBuffer,
                      resource.rank, binding.resource);
  });
  if (module.target.stage == Stage::Library && !options.autoBindingSpace)
    return bindings;

  RegisterMap map;
  for (Binding& binding : bindings) {
    if (module.resources[binding.resource].firstRegister)
      claimExplicit(map, module.resources[binding.resource], binding, diagnostics);
  }
  for (u32 index = 0; options.reserveUnusedRegisters && index < uses.size(); ++index) {
    const ir::Resource& resource = module.resources[index];
    if (resource.count() == ir::Resource::unbounded)
      diagnostics.error(resource.loc, "'{}' is unbounded, which -flegacy-resource-reservation does not allow",
                        resource.name);
    else if (!uses[index].isUsed && resource.firstRegister)
      map.add(RegisterMap::spanOf(resource, resource.space.value_or(0), *resource.firstRegister));
  }
  for (Binding& binding : bindings) {
    if (!module.resources[binding.resource].firstRegister)
      claimImplicit(map, module.resources[binding.resource], binding, options.autoBindingSpace.value_or(0),
                    diagnostics);
  }
  return bindings;
}

} // namespace dxilc::emit
