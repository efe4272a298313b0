#pragma once

#include "dxcapi/object.h"

#include <string>
#include <vector>

namespace dxilc::dxcapi {

class Result final : public Object<IDxcResult> {
public:
  Result(Status status, OutputKind primary) : status_(status), primary_(primary) {}

  /// `name` is the file that the arguments gave for the output.
  void add(OutputKind kind, Ref<IDxcBlobEncoding> blob, std::string name = {});

  Status GetStatus(Status* status) override;
  Status GetResult(IDxcBlob** primary) override;
  Status GetErrorBuffer(IDxcBlobEncoding** errors) override;
  Bool HasOutput(OutputKind kind) override { return outputOf(kind) != nullptr; }
  Status GetOutput(OutputKind kind, const Guid& iid, void** object, IDxcBlobWide** name) override;
  u32 GetNumOutputs() override { return static_cast<u32>(outputs_.size()); }
  OutputKind GetOutputByIndex(u32 index) override;
  OutputKind PrimaryOutput() override { return primary_; }

private:
  struct Output {
    OutputKind kind;
    Ref<IDxcBlobEncoding> blob;
    std::string name;
  };

  const Output* outputOf(OutputKind kind) const;
  /// Null if there is no such output.
  Ref<IDxcBlobEncoding> blobOf(OutputKind kind) const;

  Status status_;
  OutputKind primary_;
  std::vector<Output> outputs_;
};

} // namespace dxilc::dxcapi
