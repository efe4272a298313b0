#include "dxil/link/resources.h"

#include "dxil/container/parts.h"
#include "dxil/link/layouts.h"
#include "dxil/module/names.h"

#include <algorithm>
#include <map>

namespace dxilc::link {
namespace {

using dxil::Resource;
using ops::ResourceKind;

constexpr u32 unassigned = ~0U;

bool hasRegister(const Resource& resource) { return resource.lowerBound != unassigned; }

std::string registerOf(const Resource& resource) {
  return fmt::format("{}{}, space{}", "tubs"[static_cast<u8>(resource.resourceClass)], resource.lowerBound,
                     resource.space);
}

bool holdsStructs(ResourceKind kind) {
  return kind == ResourceKind::CBuffer || kind == ResourceKind::TBuffer || kind == ResourceKind::StructuredBuffer;
}

template <class Counts>
std::vector<std::pair<const Resource*, const Resource*>> findClashes(const dxil::Shader& shader, const Counts& counts) {
  std::vector<std::pair<const Resource*, const Resource*>> clashes;
  for (const std::vector<Resource>& resources : shader.resources) {
    std::vector<const Resource*> bound;
    for (const Resource& resource : resources)
      if (hasRegister(resource) && counts(resource))
        bound.push_back(&resource);
    std::ranges::stable_sort(bound, {}, [](const Resource* each) { return std::pair(each->space, each->lowerBound); });
    for (size_t index = 1; index < bound.size(); ++index)
      if (const Resource* first = bound[index - 1], *second = bound[index];
          first->space == second->space && container::upperBoundOf(*first) >= second->lowerBound)
        clashes.emplace_back(first, second);
  }
  return clashes;
}

class ResourceJoiner {
public:
  ResourceJoiner(const Plan& plan, Diagnostics& diagnostics) : plan_(plan), diagnostics_(diagnostics) {}

  void add(Global variable) {
    JoinedResource& joined = findJoined(variable);
    if (joined.declarations.empty())
      joined.record = recordOf(variable);
    else if (const std::string_view difference = findDifference(joined.declarations.front(), variable);
             !difference.empty())
      diagnostics_.error(SourceLoc::None, "the resource '{}' has one {} in {} and another in {}", joined.record.name,
                         difference, placeOf(joined.declarations.front()), placeOf(variable));
    else
      absorb(joined, variable);
    const bool tellsMore = !joined.declarations.empty() && !isReflected(joined.declarations.front());
    joined.declarations.insert(
        tellsMore && isReflected(variable) ? joined.declarations.begin() : joined.declarations.end(), variable);
  }

  std::vector<JoinedResource> finish() {
    std::vector<JoinedResource> all;
    for (auto& [name, joined] : byName_)
      all.push_back(std::move(joined));
    return all;
  }

private:
  const Resource& recordOf(Global variable) const { return *plan_.libraryOf(variable).resourceOf(variable.value); }
  bool isReflected(Global variable) const {
    return !plan_.libraryOf(variable).reflection().shader.structAnnotations.empty();
  }
  std::string placeOf(Global variable) const {
    return plan_.libraryOf(variable).placeOf(dxil::unmangledName(plan_.variableOf(variable).name));
  }

  /// A record's name has no namespace, and two buffers of one library may even share a name.
  JoinedResource& findJoined(Global variable) {
    const std::string qualified = demangled(plan_.variableOf(variable).name);
    const std::string scope = qualified.substr(0, qualified.rfind("::") + 1);
    for (u32 twin = 0;; ++twin) {
      JoinedResource& joined = byName_[{recordOf(variable).name, scope, twin}];
      if (std::ranges::count(joined.declarations, variable.library, &Global::library) == 0)
        return joined;
    }
  }

  std::string_view findDifference(Global first, Global second) const {
    const Resource &a = recordOf(first), &b = recordOf(second);
    if (a.resourceClass != b.resourceClass || a.kind != b.kind || a.samplerKind != b.samplerKind ||
        a.rasterizerOrdered != b.rasterizerOrdered || a.feedbackType != b.feedbackType)
      return "kind";
    if (a.rangeSize != b.rangeSize)
      return "length";
    if (a.globallyCoherent != b.globallyCoherent || a.reorderCoherent != b.reorderCoherent)
      return "coherence";
    if (a.componentType == b.componentType && a.stride == b.stride && a.cbufferSize == b.cbufferSize &&
        a.sampleCount == b.sampleCount && haveSameContents(plan_.libraryOf(first), a, plan_.libraryOf(second), b))
      return {};
    return holdsStructs(a.kind) ? "layout" : "type of element";
  }

  /// One library may give the register that another leaves open.
  void absorb(JoinedResource& joined, Global variable) {
    Resource& record = joined.record;
    const Resource& added = recordOf(variable);
    record.hasCounter |= added.hasCounter;
    record.usedByAtomic64 |= added.usedByAtomic64;
    const auto clashes = [&](Global earlier) {
      const auto differ = [](u32 a, u32 b) { return a != b && a != unassigned && b != unassigned; };
      return differ(recordOf(earlier).space, added.space) || differ(recordOf(earlier).lowerBound, added.lowerBound);
    };
    if (const auto other = std::ranges::find_if(joined.declarations, clashes); other != joined.declarations.end())
      diagnostics_.error(SourceLoc::None, "the resource '{}' is bound to one register in {} and to another in {}",
                         record.name, placeOf(*other), placeOf(variable));
    record.space = std::min(record.space, added.space);
    record.lowerBound = std::min(record.lowerBound, added.lowerBound);
  }

  const Plan& plan_;
  Diagnostics& diagnostics_;
  std::map<std::tuple<std::string_view, std::string, u32>, JoinedResource> byName_;
};

} // namespace

std::vector<JoinedResource> joinResources(const Plan& plan, Diagnostics& diagnostics) {
  ResourceJoiner joiner(plan, diagnostics);
  for (const Global variable : plan.variables)
    if (plan.libraryOf(variable).resourceOf(variable.value))
      joiner.add(variable);
  return joiner.finish();
}

void checkRegisters(const Linked& linked, const std::function<bool(std::string_view)>& counts,
                    Diagnostics& diagnostics) {
  const auto isUsed = [&](const Resource& resource) { return counts(resource.name); };
  const auto placeOf = [&](const Resource* each) {
    return linked.origins[static_cast<u8>(each->resourceClass)][each->id]->placeOf(each->name);
  };
  for (const auto& [first, second] : findClashes(linked.shader, isUsed))
    diagnostics.error(SourceLoc::None, "the resources '{}' in {} and '{}' in {} are both bound to {}", first->name,
                      placeOf(first), second->name, placeOf(second), registerOf(*second));
}

} // namespace dxilc::link
