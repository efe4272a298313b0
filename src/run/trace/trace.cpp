#include "run/trace/trace.h"

#include "run/exec/shader.h"
#include "run/trace/prober.h"

namespace dxilc::trace {

Tracer::Tracer(const exec::Shader& shader, std::span<const container::StoredFile> sources, const Options& options,
               Output output)
    : thread_(options.thread), prober_(std::make_unique<Prober>(shader.module, sources, options, std::move(output))),
      program_(exec::decode(shader, exec::Rounding::Nearest, prober_.get())) {
  for (const std::string& name : options.watched)
    if (!prober_->model().hasVariable(name))
      exec::cannotRun("the debug information describes no variable named '{}'", name);
}

Tracer::~Tracer() = default;

exec::Outcome Tracer::dispatch(exec::Bindings& bindings, const exec::DispatchOptions& options) {
  const exec::ThreadId groupSize = exec::Device(program_, bindings, options).groupSize;
  std::array<u64, 3> size{};
  for (size_t axis = 0; axis < size.size(); ++axis)
    size[axis] = u64{groupSize[axis]} * options.groupCount[axis];
  if (!std::ranges::equal(thread_, size, std::less()))
    exec::cannotRun("there is no thread ({}, {}, {}) among the {} by {} by {} that run", thread_[0], thread_[1],
                    thread_[2], size[0], size[1], size[2]);
  return exec::dispatch(program_, bindings, options);
}

} // namespace dxilc::trace
