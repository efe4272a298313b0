#pragma once

#include "host/dxcapi/object.h"

#include <string>
#include <vector>

namespace dxilc::dxcapi {

class Result final : public Object<IDxcResult> {
public:
  struct Output {
    OutputKind kind;
    Ref<IDxcBlobEncoding> blob;
    std::string name;
  };

  Result(Status status, OutputKind primary) : status_(status), primary_(primary) {}

  /// `name` is the file that the arguments gave for the output.
  void add(OutputKind kind, Ref<IDxcBlobEncoding> blob, std::string name = {});
  /// Null if there is none.
  const Output* outputOf(OutputKind kind) const;

  Status GetStatus(Status* status) override;
  Status GetResult(IDxcBlob** primary) override;
  Status GetErrorBuffer(IDxcBlobEncoding** errors) override;
  i32 HasOutput(OutputKind kind) override { return outputOf(kind) != nullptr; }
  Status GetOutput(OutputKind kind, const Guid& iid, void** object, IDxcBlobWide** name) override;
  u32 GetNumOutputs() override { return static_cast<u32>(outputs_.size()); }
  OutputKind GetOutputByIndex(u32 index) override;
  OutputKind PrimaryOutput() override { return primary_; }

private:
  /// Null if there is no such output.
  Ref<IDxcBlobEncoding> blobOf(OutputKind kind) const;

  Status status_;
  OutputKind primary_;
  std::vector<Output> outputs_;
};

} // namespace dxilc::dxcapi
