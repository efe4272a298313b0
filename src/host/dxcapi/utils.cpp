#include "dxil/container/pdb.h"
#include "files/files.h"
#include "hlsl/preprocess/limits.h"
#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"

namespace dxilc::dxcapi {
namespace {

Ref<IDxcBlobEncoding> loadFile(WideText path, const CodePage* codePage) {
  require(path != nullptr, Status::NullPointer);
  std::optional<FileContents> file = tryReadFile(narrow(path), preprocess::maxSourceBytes);
  if (!file)
    throw Status::FileNotFound;
  require(file->bytes.size() <= preprocess::maxSourceBytes, Status::OutOfMemory);
  const auto bytes = std::make_shared<const std::string>(std::move(file->bytes));
  return codePage ? makeEncodedBlob({bytes->data(), bytes->size(), *codePage}, bytes)
                  : makeBlob(bytesOf({bytes->data(), bytes->size()}), bytes);
}

/// Frees `data` when the last copy goes.
std::shared_ptr<const void> adopt(void* data, IMalloc* allocator) {
  if (!allocator)
    return {data, freeShared};
  return {data, [owner = std::shared_ptr<IMalloc>(retain(*allocator))](void* memory) { owner->Free(memory); }};
}

template <class Out> Status refuse(Out* out) {
  return answer(out, []() -> Out { throw Status::NotImplemented; });
}

class DiskIncludeHandler final : public Object<IDxcIncludeHandler> {
public:
  Status LoadSource(WideText path, IDxcBlob** source) override {
    return answer(source, [&] { return loadFile(path, nullptr); });
  }
};

class Utils final : public Object<IDxcUtils, IDxcLibrary> {
public:
  /// No bytes from the start stand for all of them.
  Status CreateBlobFromBlob(IDxcBlob* whole, u32 offset, u32 size, IDxcBlob** blob) override {
    return answer(blob, [&] {
      const std::span<const u8> bytes = bytesOf(required(whole, Status::NullPointer));
      require(u64{offset} + size <= bytes.size());
      return offset == 0 && size == 0 ? retain(*whole) : makeSlice(*whole, bytes.subspan(offset, size));
    });
  }

  Status CreateBlobFromPinned(const void* data, u32 size, CodePage codePage, IDxcBlobEncoding** blob) override {
    return answer(blob, [&] { return makeEncodedBlob({data, size, codePage}, nullptr); });
  }

  Status MoveToBlob(const void* data, IMalloc* allocator, u32 size, CodePage codePage,
                    IDxcBlobEncoding** blob) override {
    return answer(blob, [&] {
      return makeEncodedBlob({data, size, codePage}, adopt(const_cast<void*>(data), allocator));
    });
  }

  Status CreateBlob(const void* data, u32 size, CodePage codePage, IDxcBlobEncoding** blob) override {
    return answer(blob, [&] { return copyToBlob({data, size, codePage}); });
  }

  Status LoadFile(WideText path, const CodePage* codePage, IDxcBlobEncoding** blob) override {
    return answer(blob, [&] { return loadFile(path, codePage); });
  }

  Status CreateDefaultIncludeHandler(IDxcIncludeHandler** handler) override {
    return answer(handler, [] { return make<DiskIncludeHandler>(); });
  }

  Status GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobUtf8** text) override { return asString(blob, text, makeUtf8Blob); }
  Status GetBlobAsWide(IDxcBlob* blob, IDxcBlobWide** text) override { return asString(blob, text, makeWideBlob); }

  Status GetDxilContainerPart(const Buffer* file, u32 kind, const void** data, u32* size) override {
    return answer(data, [&] {
      const container::Container parts = container::readContainer(bytesOf(required(file)));
      const container::Part* part = parts.find(container::PartKind{kind});
      require(part != nullptr, Status::MissingPart);
      required(size) = static_cast<u32>(part->data.size());
      return part->data.data();
    });
  }

  Status BuildArguments(WideText sourceName, WideText entryPoint, WideText profile, const WideText* arguments,
                        u32 argumentCount, const Define* defines, u32 defineCount, IDxcCompilerArgs** built) override {
    return answer(built, [&] {
      return buildArguments(sourceName, entryPoint, profile, arrayOf(arguments, argumentCount),
                            arrayOf(defines, defineCount));
    });
  }

  Status CreateReflection(const Buffer* file, const Guid& iid, void** reflection) override {
    return answer(iid, reflection, [&] { return makeReflection(bytesOf(required(file))); });
  }

  Status CreateReadOnlyStreamFromBlob(IDxcBlob* /*blob*/, IUnknown** stream) override { return refuse(stream); }

  Status GetPDBContents(IDxcBlob* pdb, IDxcBlob** hash, IDxcBlob** contents) override {
    return answer(contents, [&] {
      require(container::isPdb(bytesOf(required(pdb))), Status::Failed);
      Ref<IDxcBlobEncoding> inside = makeBlob(container::readPdb(bytesOf(*pdb)));
      const container::Container parts = container::readContainer(bytesOf(*inside));
      const container::Part* part = parts.find(container::PartKind::ShaderHash);
      require(part && part->data.size() >= sizeof(container::Digest), Status::MissingPart);
      if (hash)
        *hash = makeSlice(*inside, part->data.last(sizeof(container::Digest))).release();
      return inside;
    });
  }

  // IDxcLibrary has older names for the same work.

  Status SetMalloc(IMalloc* /*allocator*/) override { return Status::NotImplemented; }
  Status CreateBlobFromFile(WideText path, const CodePage* codePage, IDxcBlobEncoding** blob) override {
    return LoadFile(path, codePage, blob);
  }
  Status CreateBlobWithEncodingFromPinned(const void* data, u32 size, CodePage codePage,
                                          IDxcBlobEncoding** blob) override {
    return CreateBlobFromPinned(data, size, codePage, blob);
  }
  Status CreateBlobWithEncodingOnHeapCopy(const void* data, u32 size, CodePage codePage,
                                          IDxcBlobEncoding** blob) override {
    return CreateBlob(data, size, codePage, blob);
  }
  Status CreateBlobWithEncodingOnMalloc(const void* data, IMalloc* allocator, u32 size, CodePage codePage,
                                        IDxcBlobEncoding** blob) override {
    return MoveToBlob(data, allocator, size, codePage, blob);
  }
  Status CreateIncludeHandler(IDxcIncludeHandler** handler) override { return CreateDefaultIncludeHandler(handler); }
  Status CreateStreamFromBlobReadOnly(IDxcBlob* /*blob*/, IUnknown** stream) override { return refuse(stream); }
  Status GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobEncoding** text) override { return asString(blob, text, makeUtf8Blob); }
  Status GetBlobAsWide(IDxcBlob* blob, IDxcBlobEncoding** text) override { return asString(blob, text, makeWideBlob); }

private:
  /// A blob that already is such a string is given back.
  template <class Interface, class Make> static Status asString(IDxcBlob* blob, Interface** text, Make makeString) {
    return answer(text, [&] {
      using String = typename decltype(makeString(""))::element_type;
      Ref<String> string = query<String>(required(blob, Status::NullPointer));
      return string ? std::move(string) : makeString(textOf(bufferOf(*blob)));
    });
  }
};

} // namespace

Ref<IUnknown> makeUtils() { return Ref<IDxcUtils>(make<Utils>()); }

} // namespace dxilc::dxcapi
