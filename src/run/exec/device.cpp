#include "run/exec/device.h"

#include "dxil/module/printer.h"
#include "run/exec/error.h"
#include "run/exec/shader.h"

namespace dxilc::exec {
namespace {

constexpr u64 maxGroupSize = 1024;
/// Twice the largest descriptor heap.
constexpr size_t maxViews = 2'000'000;

ThreadId groupSizeOf(const Shader& shader) {
  if (shader.metadata.stage != Stage::Compute)
    return {invocationsPerGroup, 1, 1};
  const ThreadId size = shader.entry().threads;
  if (std::ranges::min(size) == 0 || std::ranges::max(size) > maxGroupSize ||
      size[0] * size[1] * size[2] > maxGroupSize)
    refuse("a group cannot have {} by {} by {} threads", size[0], size[1], size[2]);
  return size;
}

bool preservesDenormals(const Shader& shader) {
  const dxil::Attribute* mode = shader.module.findAttribute(shader.module.function(shader.entry().function).attributes,
                                                            dxil::AttributeKind::Text, "fp32-denorm-mode");
  return mode && mode->text == "preserve";
}

} // namespace

std::string nameThread(const ThreadId& thread, const ThreadId& group) {
  return fmt::format("thread ({}, {}, {}) of group ({}, {}, {})", thread[0], thread[1], thread[2], group[0], group[1],
                     group[2]);
}

Device::Device(const Program& program, Bindings& bindings, const DispatchOptions& options)
    : program(program), options(options), groupSize(groupSizeOf(*program.shader)),
      flushesDenormals(!options.preserveDenormals && !preservesDenormals(*program.shader)),
      constants(program.initialMemory[Space::Constant]), bindings_(bindings), reported_(program.origins.size()) {
  outcome.visits.resize(program.blocks.size());
}

/// Handles count from 1, so that an undefined one is not valid.
u64 Device::handleFor(const Slot& slot, const ops::ResourceProperties& properties) {
  const auto [entry, isNew] = handles_.try_emplace({slot, properties.encode()}, views_.size() + 1);
  if (isNew)
    views_.push_back({slot, properties});
  if (views_.size() > maxViews)
    cannotRun("the shader makes more than {} different handles", maxViews);
  return entry->second;
}

View& Device::viewAt(u64 handle) {
  if (handle - 1 >= views_.size())
    refuse("the shader uses an undefined handle");
  return views_[handle - 1];
}

void Device::lookUp(View& view) {
  view.resource = bindings_.find(view.slot, view.properties);
  if (!view.resource)
    refuse("the shader uses {}, to which nothing is bound", view.slot.name());
}

void Device::report(Hazard::Kind kind, u32 origin, const ThreadId& thread, std::string_view what) {
  using enum Hazard::Kind;
  outcome.isDerailed |= kind == UndefinedBranch || kind == DivergentBarrier || kind == Unreachable;
  if (hasReported(origin) && kind != StepLimit)
    return;
  reported_[origin] = true;
  ++reportCount_;
  addHazard({.kind = kind, .sites = {{fmt::format("{}, in {}", what, nameThread(thread, group)), origin}}});
}

void Device::addHazard(Hazard hazard) {
  std::string& message = hazard.message;
  for (const Hazard::Site& site : hazard.sites) {
    const Origin& origin = program.origins[site.origin];
    appendFormat(message, "{}{}, at `{}`", message.empty() ? "" : "\n  ", site.text,
                 dxil::printInstruction(program.shader->module, *origin.function, origin.instruction));
  }
  const auto place =
      outcome.hazards.end() - static_cast<ptrdiff_t>(hazard.kind == Hazard::Kind::Race ? reportCount_ : 0);
  outcome.hazards.insert(place, std::move(hazard));
}

} // namespace dxilc::exec
