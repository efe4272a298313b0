// The objects that assemble, validate, read and edit containers.

#include "dxil/container/container.h"
#include "dxil/container/pdb.h"
#include "dxil/module/bitcode.h"
#include "dxil/validate/validate.h"
#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"
#include "host/dxcapi/result.h"
#include "host/embed/embed.h"

#include <algorithm>

namespace dxilc::dxcapi {
namespace {

using container::Part;
using container::PartKind;

Ref<Result> resultOfContainer(Status status, Ref<IDxcBlobEncoding> file) {
  Ref<Result> result = make<Result>(status, OutputKind::Object);
  result->add(OutputKind::Object, std::move(file));
  return result;
}

Ref<Result> withErrors(Ref<Result> result, std::string errors) {
  result->add(OutputKind::Errors, makeUtf8Blob(std::move(errors)));
  return result;
}

Ref<Result> refusalOfContainer(Status status, std::string errors) {
  return withErrors(resultOfContainer(status, makeBlob({})), std::move(errors));
}

/// The validator's job is to sign, so it takes no notice of the digest that a container had.
std::vector<u8> withoutDigest(std::span<const u8> bytes) {
  constexpr size_t start = 4, end = start + sizeof(container::Digest);
  std::vector<u8> file(bytes.begin(), bytes.end());
  if (container::isContainer(file) && file.size() >= end)
    std::fill(file.begin() + start, file.begin() + end, 0);
  return file;
}

Status statusOfFault(const driver::Message& fault, u32 flags) {
  using validate::Rule;
  if (fault.code == nameOf(Rule::ContainerContentInvalid))
    return Status::ContainerInvalid;
  if (fault.code == nameOf(Rule::ContainerRootSignatureIncompatible) && flags & ValidatorFlag::RootSignatureOnly)
    return Status::IncorrectRootSignature;
  return fault.code.starts_with("Container.") ? Status::MalformedContainer : Status::VerificationFailed;
}

Ref<Result> validateBitcode(std::span<const u8> bytes) {
  if (container::isContainer(bytes))
    return withErrors(make<Result>(Status::InvalidArgument, OutputKind::None), "error: expected bare bitcode\n");
  driver::Result checked = embed::validate(bytes);
  if (!checked.succeeded)
    return withErrors(make<Result>(Status::VerificationFailed, OutputKind::None), std::move(checked.diagnostics));
  return make<Result>(Status::Ok, OutputKind::None);
}

Ref<Result> validateContainer(IDxcBlob& blob, u32 flags) {
  const std::span<const u8> bytes = bytesOf(blob);
  if (!container::isContainer(bytes))
    return refusalOfContainer(Status::ContainerInvalid, "error: expected a container\n");
  driver::Result checked = embed::validate(withoutDigest(bytes));
  if (!checked.succeeded) {
    const driver::Message& fault = *std::ranges::find(checked.messages, Severity::Error, &driver::Message::severity);
    return refusalOfContainer(statusOfFault(fault, flags), std::move(checked.diagnostics));
  }
  if (flags & ValidatorFlag::RootSignatureOnly && !container::readContainer(bytes).find(PartKind::RootSignature))
    return refusalOfContainer(Status::MissingPart, "error: the container has no root signature\n");

  Ref<IDxcBlobEncoding> file;
  if (flags & ValidatorFlag::InPlaceEdit) {
    std::ranges::copy(checked.container, static_cast<u8*>(blob.GetBufferPointer()));
    file = query<IDxcBlobEncoding>(blob);
    if (!file)
      file = makeSlice(blob, bytes);
  } else {
    file = makeBlob(std::move(checked.container));
  }
  // Warnings are left out, since wgpu takes any text for a failure.
  return withErrors(resultOfContainer(Status::Ok, std::move(file)), "");
}

/// As DXC's, it leaves validating and signing to the validator.
class Assembler final : public Object<IDxcAssembler> {
public:
  Status AssembleToContainer(IDxcBlob* listing, IDxcOperationResult** result) override {
    return answer(result, [&] {
      const Buffer input = bufferOf(required(listing, Status::NullPointer));
      const std::span<const u8> bytes = bytesOf(input);
      const std::string arguments[] = {"-assemble", "-Vd"};
      const std::string text = dxil::isBitcode(bytes) ? std::string(bytes.begin(), bytes.end()) : textOf(input);
      driver::Result made = embed::compile({text, "shader", arguments}).result;
      Ref<Result> outcome = made.succeeded ? resultOfContainer(Status::Ok, makeBlob(std::move(made.container)))
                                           : make<Result>(Status::Failed, OutputKind::None);
      return made.diagnostics.empty() ? std::move(outcome)
                                      : withErrors(std::move(outcome), std::move(made.diagnostics));
    });
  }
};

class Validator final : public Object<IDxcValidator2, VersionInfo> {
public:
  Status Validate(IDxcBlob* file, u32 flags, IDxcOperationResult** result) override {
    const auto validateFile = [&] {
      if (flags == ValidatorFlag::ModuleOnly)
        return validateBitcode(bytesOf(required(file)));
      require((flags & ~(ValidatorFlag::InPlaceEdit | ValidatorFlag::RootSignatureOnly)) == 0);
      return validateContainer(required(file), flags);
    };
    return answer(result, validateFile, Status::InvalidArgument);
  }

  Status ValidateWithDebug(IDxcBlob* file, u32 flags, Buffer* /*debugBitcode*/, IDxcOperationResult** result) override {
    return Validate(file, flags, result);
  }
};

std::vector<Part>::const_iterator findPart(const std::vector<Part>& parts, PartKind kind) {
  return std::find_if(parts.begin(), parts.end(), [kind](const Part& part) { return part.kind == kind; });
}

bool isProgramKind(PartKind kind) {
  return kind == PartKind::Program || kind == PartKind::Statistics || kind == PartKind::DebugProgram;
}

class ContainerReflection final : public Object<IDxcContainerReflection> {
public:
  Status Load(IDxcBlob* file) override {
    const Status status = guarded([&] {
      Ref<IDxcBlob> loaded = file ? retain(*file) : nullptr;
      if (file && container::isPdb(bytesOf(*file)))
        loaded = makeBlob(container::readPdb(bytesOf(*file)));
      parts_ = loaded ? container::readContainer(bytesOf(*loaded)).parts : std::vector<Part>();
      file_ = std::move(loaded);
    });
    return status == Status::ContainerInvalid ? Status::InvalidArgument : status;
  }

  Status GetPartCount(u32* count) override {
    return answer(count, [&] { return static_cast<u32>(parts().size()); });
  }

  Status GetPartKind(u32 index, u32* kind) override {
    return answer(kind, [&] { return static_cast<u32>(partAt(index).kind); });
  }

  Status GetPartContent(u32 index, IDxcBlob** contents) override {
    return answer(contents, [&] {
      const Part& part = partAt(index);
      return makeSlice(*file_, part.data);
    });
  }

  Status FindFirstPartKind(u32 kind, u32* index) override {
    return answer(index, [&] {
      const auto part = findPart(parts(), PartKind{kind});
      require(part != parts_.end(), Status::NotFound);
      return static_cast<u32>(part - parts_.begin());
    });
  }

  Status GetPartReflection(u32 index, const Guid& iid, void** reflection) override {
    return answer(iid, reflection, [&] {
      require(isProgramKind(partAt(index).kind), Status::NotImplemented);
      return makeReflection(bytesOf(*file_));
    });
  }

private:
  const std::vector<Part>& parts() const {
    require(file_ != nullptr, Status::InvalidState);
    return parts_;
  }

  const Part& partAt(u32 index) const {
    require(index < parts().size(), Status::OutOfBounds);
    return parts_[index];
  }

  Ref<IDxcBlob> file_;
  std::vector<Part> parts_;
};

/// The parts that a shader runs the same without.
PartKind editableKind(u32 code) {
  using enum PartKind;
  const PartKind kind{code};
  require(kind == DebugProgram || kind == DebugName || kind == RootSignature || kind == Statistics ||
          kind == PrivateData);
  return kind;
}

class ContainerBuilder final : public Object<IDxcContainerBuilder> {
public:
  Status Load(IDxcBlob* file) override {
    return guarded([&] {
      const std::span<const u8> bytes = bytesOf(required(file));
      require(blobs_.empty() && container::isContainer(bytes));
      container::Container loaded = container::readContainer(bytes);
      blobs_.push_back(retain(*file));
      parts_ = std::move(loaded.parts);
      wasSigned_ = loaded.digest == container::computeDigest(bytes);
    });
  }

  Status AddPart(u32 code, IDxcBlob* contents) override {
    return guarded([&] {
      const Part part{editableKind(code), bytesOf(required(contents))};
      require(!container::isContainer(part.data));
      require(findPart(parts_, part.kind) == parts_.end(), Status::DuplicatePart);
      blobs_.push_back(retain(*contents));
      // Private data stays last, since only its size need not be a multiple of four.
      parts_.insert(findPart(parts_, PartKind::PrivateData), part);
      needsValidation_ |= part.kind == PartKind::RootSignature;
    });
  }

  Status RemovePart(u32 code) override {
    return guarded([&] {
      const auto part = findPart(parts_, editableKind(code));
      require(part != parts_.end(), Status::MissingPart);
      parts_.erase(part);
    });
  }

  Status SerializeContainer(IDxcOperationResult** result) override {
    return answer(result, [&] {
      std::vector<u8> file = container::writeContainer(parts_);
      driver::Result checked = needsValidation_ ? embed::validate(file) : driver::Result{.succeeded = true};
      if (!checked.succeeded)
        return refusalOfContainer(Status::IncorrectRootSignature, std::move(checked.diagnostics));
      if (wasSigned_)
        container::sign(file);
      return resultOfContainer(Status::Ok, makeBlob(std::move(file)));
    });
  }

private:
  /// What `parts_` are views of.
  std::vector<Ref<IDxcBlob>> blobs_;
  std::vector<Part> parts_;
  bool wasSigned_ = false;
  bool needsValidation_ = false;
};

} // namespace

bool lacksProgram(std::span<const u8> file) {
  const auto holdsModule = [](const Part& part) { return isProgramKind(part.kind); };
  return container::isContainer(file) && std::ranges::none_of(container::readContainer(file).parts, holdsModule);
}

Ref<IUnknown> makeAssembler() { return make<Assembler>(); }
Ref<IUnknown> makeValidator() { return Ref<IDxcValidator2>(make<Validator>()); }
Ref<IUnknown> makeContainerReflection() { return make<ContainerReflection>(); }
Ref<IUnknown> makeContainerBuilder() { return make<ContainerBuilder>(); }

} // namespace dxilc::dxcapi
