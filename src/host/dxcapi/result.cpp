#include "host/dxcapi/result.h"

#include "host/dxcapi/blobs.h"

namespace dxilc::dxcapi {

void Result::add(OutputKind kind, Ref<IDxcBlobEncoding> blob, std::string name) {
  outputs_.push_back({kind, std::move(blob), std::move(name)});
}

const Result::Output* Result::outputOf(OutputKind kind) const {
  for (const Output& output : outputs_)
    if (output.kind == kind)
      return &output;
  return nullptr;
}

Ref<IDxcBlobEncoding> Result::blobOf(OutputKind kind) const {
  const Output* output = outputOf(kind);
  return output ? retain(*output->blob) : nullptr;
}

Status Result::GetStatus(Status* status) {
  return answer(
      status, [&] { return status_; }, Status::InvalidArgument);
}

Status Result::GetResult(IDxcBlob** primary) {
  return answer(primary, [&] { return blobOf(primary_); });
}

Status Result::GetErrorBuffer(IDxcBlobEncoding** errors) {
  return answer(errors, [&] { return blobOf(OutputKind::Errors); });
}

Status Result::GetOutput(OutputKind kind, const Guid& iid, void** object, IDxcBlobWide** name) {
  if (!object)
    return Status::InvalidArgument;
  const Output* output = outputOf(kind);
  const Status status = answer(iid, object, [&] { return required(output).blob.get(); });
  if (name)
    answer(name, [&] { return succeeded(status) && !output->name.empty() ? makeWideBlob(output->name) : nullptr; });
  return status;
}

OutputKind Result::GetOutputByIndex(u32 index) {
  return index < outputs_.size() ? outputs_[index].kind : OutputKind::None;
}

} // namespace dxilc::dxcapi
