#pragma once

#include "run/exec/shader.h"
#include "run/testfile/pipeline.h"

#include <deque>

namespace dxilc::testfile {

/// A pipeline's resources, bound through the shader's root signature if it has one, and else by their own registers.
class PipelineBindings final : public exec::Bindings {
public:
  /// Throws exec::Error if the root signature and the pipeline do not fit.
  PipelineBindings(const Pipeline& pipeline, const exec::Shader& shader);

  exec::Resource* find(const exec::Slot& slot, const ops::ResourceProperties& use) override {
    return bound_.find(slot, use);
  }

private:
  void bindAtOwnSlots(const std::vector<Descriptor>& descriptors);
  void bindRootSignature(const Pipeline& pipeline, const container::RootSignature& signature);
  void bindTable(const std::vector<container::DescriptorRange>& ranges, const std::vector<Descriptor>& table);

  exec::FixedBindings bound_;
  std::deque<exec::Resource> staticSamplers_;
};

} // namespace dxilc::testfile
