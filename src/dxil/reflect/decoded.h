#pragma once

#include "dxil/module/module.h"
#include "dxil/module/shader.h"

namespace dxilc::reflect {

/// What a Reflection was made from, which says more than Direct3D's records can.
struct Decoded {
  explicit Decoded(dxil::Module source) : module(std::move(source)), shader(dxil::decode(module)) {}

  const dxil::Module module;
  const dxil::Shader shader;
};

} // namespace dxilc::reflect
