#pragma once

#include "hlsl/lower/core/parameters.h"
#include "hlsl/lower/vulkan/stages/locations.h"
#include "hlsl/lower/vulkan/stages/port_memory.h"

namespace dxilc::lower::vulkan {

/// Makes the varyings of the present entry point its input and output variables.
class Varyings final : public Ports {
public:
  Varyings(Context& context, const sema::Shader& shader)
      : context_(context), shader_(shader), byNumber_(shader.varyingCount) {}

  const Place* connect(Context& context, const sema::Port& port, const Type* type) override;
  /// Comes after all ports are connected.
  void finish();

private:
  StageVariable declare(const sema::Port& port, const sema::Varying& varying, const Type* written, u32 vertices);
  void declareBuiltin(const sema::Port& port, const sema::Varying& varying, u32 vertices, StageVariable& variable);
  void declareLocated(const sema::Port& port, const sema::Varying& varying, u32 vertices, StageVariable& variable);
  void decorate(const sema::Port& port, const sema::Varying& varying, const StageVariable& variable,
                std::string_view semantic);
  const Place* connectIndices(const Type* type);

  Context& context_;
  const sema::Shader& shader_;
  /// The resources of those with a location, by Varying::number.
  std::vector<std::optional<u32>> byNumber_;
  std::vector<Located> inputs_, outputs_;
};

} // namespace dxilc::lower::vulkan
