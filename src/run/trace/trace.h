#pragma once

#include "dxil/container/stored_sources.h"
#include "run/exec/device.h"

#include <functional>
#include <memory>

namespace dxilc::trace {

struct Options {
  /// As SV_DispatchThreadID. For a vertex or pixel shader, the number of the invocation.
  exec::ThreadId thread{};
  /// If there are any, only the variables of these names are shown, and only the lines that change them.
  std::vector<std::string> watched;
  /// After each line, show every local that is in scope, and each global that changed, whole.
  bool showsAll = false;
};

using Output = std::function<void(std::string_view)>;

class Prober;

/// Prints the source lines that one thread runs, and its variables, from the shader's debug information.
class Tracer {
public:
  /// It refers to all but the output. Throws exec::Error.
  Tracer(const exec::Shader& shader, std::span<const container::StoredFile> sources, const Options& options,
         Output output);
  ~Tracer();

  const exec::Program& program() const { return program_; }
  /// As exec::dispatch. It can be called once.
  exec::Outcome dispatch(exec::Bindings& bindings, const exec::DispatchOptions& options);

private:
  exec::ThreadId thread_;
  std::unique_ptr<Prober> prober_;
  exec::Program program_;
};

} // namespace dxilc::trace
