#pragma once

#include "dxil/module/module.h"
#include "dxil/module/shader.h"

namespace dxilc::dxil {

/// A shader's struct annotations, by the type that each describes.
class StructAnnotations {
public:
  StructAnnotations(const Module& module, const Shader& shader) : byType_(module.typeCount()) {
    for (const StructAnnotation& annotation : shader.structAnnotations)
      byType_[indexOf(annotation.type)] = &annotation;
  }

  /// Null if the type has none.
  const StructAnnotation* find(TypeId type) const { return byType_[indexOf(type)]; }

private:
  std::vector<const StructAnnotation*> byType_;
};

} // namespace dxilc::dxil
