// The objects that validate, read and edit containers.

#include "dxil/container/container.h"
#include "dxil/container/pdb.h"
#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"
#include "host/dxcapi/result.h"
#include "host/embed/embed.h"

#include <algorithm>

namespace dxilc::dxcapi {
namespace {

using container::Part;
using container::PartKind;

Ref<Result> resultOfContainer(Status status, Ref<IDxcBlobEncoding> file, std::string errors) {
  Ref<Result> result = make<Result>(status, OutputKind::Object);
  result->add(OutputKind::Object, std::move(file));
  result->add(OutputKind::Errors, makeUtf8Blob(std::move(errors)));
  return result;
}

/// The validator's job is to sign, so it takes no notice of the digest that a container had.
std::vector<u8> withoutDigest(std::span<const u8> bytes) {
  constexpr size_t start = 4, end = start + sizeof(container::Digest);
  std::vector<u8> file(bytes.begin(), bytes.end());
  if (container::isContainer(file) && file.size() >= end)
    std::fill(file.begin() + start, file.begin() + end, 0);
  return file;
}

Ref<Result> validateBlob(IDxcBlob& blob, u32 flags) {
  const bool isModule = flags & ValidatorFlag::ModuleOnly;
  require(flags <= ValidatorFlag::All && (!isModule || flags == ValidatorFlag::ModuleOnly));
  const std::span<const u8> bytes = bytesOf(blob);
  if (container::isContainer(bytes) == isModule)
    return resultOfContainer(Status::ContainerInvalid, makeBlob({}),
                             isModule ? "error: expected bare bitcode\n" : "error: expected a container\n");

  driver::Result checked = embed::validate(withoutDigest(bytes));
  const Status status = checked.succeeded ? Status::Ok : Status::VerificationFailed;
  // wgpu takes any text for a failure.
  if (checked.succeeded)
    checked.diagnostics.clear();
  if (!checked.succeeded || !(flags & ValidatorFlag::InPlaceEdit))
    return resultOfContainer(status, makeBlob(std::move(checked.container)), std::move(checked.diagnostics));
  std::copy(checked.container.begin(), checked.container.end(), static_cast<u8*>(blob.GetBufferPointer()));
  return resultOfContainer(status, makeSlice(blob, bytes), std::move(checked.diagnostics));
}

class Validator final : public Object<IDxcValidator2, VersionInfo> {
public:
  Status Validate(IDxcBlob* file, u32 flags, IDxcOperationResult** result) override {
    return answer(result, [&] { return validateBlob(required(file), flags); });
  }

  Status ValidateWithDebug(IDxcBlob* file, u32 flags, Buffer* /*debugBitcode*/, IDxcOperationResult** result) override {
    return Validate(file, flags, result);
  }
};

std::vector<Part>::const_iterator findPart(const std::vector<Part>& parts, PartKind kind) {
  return std::find_if(parts.begin(), parts.end(), [kind](const Part& part) { return part.kind == kind; });
}

class ContainerReflection final : public Object<IDxcContainerReflection> {
public:
  Status Load(IDxcBlob* file) override {
    return guarded([&] {
      Ref<IDxcBlob> loaded = file ? retain(*file) : nullptr;
      if (file && container::isPdb(bytesOf(*file)))
        loaded = makeBlob(container::readPdb(bytesOf(*file)));
      parts_ = loaded ? container::readContainer(bytesOf(*loaded)).parts : std::vector<Part>();
      file_ = std::move(loaded);
    });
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
      const PartKind kind = partAt(index).kind;
      require(kind == PartKind::Program || kind == PartKind::Statistics || kind == PartKind::DebugProgram,
              Status::NotImplemented);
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
        return resultOfContainer(Status::IncorrectRootSignature, makeBlob({}), std::move(checked.diagnostics));
      if (wasSigned_)
        container::sign(file);
      return resultOfContainer(Status::Ok, makeBlob(std::move(file)), "");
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

Ref<IUnknown> makeValidator() { return Ref<IDxcValidator2>(make<Validator>()); }
Ref<IUnknown> makeContainerReflection() { return make<ContainerReflection>(); }
Ref<IUnknown> makeContainerBuilder() { return make<ContainerBuilder>(); }

} // namespace dxilc::dxcapi
