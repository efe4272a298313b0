#include "dxil/container/pdb.h"
#include "host/driver/stored_compile.h"
#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"

namespace dxilc::dxcapi {
namespace {

using Texts = std::vector<std::string>;

/// Of the compiler that made a PDB.
class StoredVersion final : public Object<IDxcVersionInfo2, IDxcVersionInfo3> {
public:
  explicit StoredVersion(container::CompilerVersion version) : version_(std::move(version)) {}

  Status GetVersion(u32* major, u32* minor) override {
    return guarded([&] {
      required(major, Status::NullPointer) = version_.major;
      required(minor, Status::NullPointer) = version_.minor;
    });
  }
  Status GetFlags(u32* flags) override {
    return answer(flags, [&] { return version_.flags; });
  }
  Status GetCommitInfo(u32* count, char** hash) override {
    return answer(hash, [&] {
      required(count, Status::NullPointer) = version_.commitCount;
      return copyForCaller(version_.commit);
    });
  }
  Status GetCustomVersionString(char** text) override {
    return answer(text, [&] { return copyForCaller(version_.customVersion); });
  }

private:
  container::CompilerVersion version_;
};

// The older interface gives each text as a BSTR, and the newer as a blob. Where there is no text, either gives null.

Status giveText(const std::optional<std::string>& text, IDxcBlobWide** out) {
  return answer(out, [&] { return text ? makeWideBlob(*text) : nullptr; });
}

Status giveText(const std::optional<std::string>& text, wchar_t** out) {
  return answer(out, [&] { return text.value_or("").empty() ? nullptr : allocateBasicString(widen(*text)); });
}

template <class Text> Status giveItem(const Texts& list, u32 index, Text** out) {
  return index < list.size() ? giveText(list[index], out) : Status::InvalidArgument;
}

Status giveCount(size_t count, u32* out) {
  return answer(out, [&] { return static_cast<u32>(count); });
}

Status giveNothing(IDxcBlob** out) {
  return answer(out, [] { return nullptr; });
}

/// DXC has one status for a file of no kind that it knows, and another for one that is damaged within.
bool isOfKnownKind(std::span<const u8> file) {
  try {
    if (container::isContainer(file))
      return container::readContainer(file), true;
    const container::Bytes bitcode = container::readLoneProgram(file).bitcode;
    return container::isPdb(file) || (bitcode.size() >= 2 && bitcode[0] == 'B' && bitcode[1] == 'C');
  } catch (const dxil::FormatError&) {
    return false;
  }
}

/// A stored compile, with the lists that are asked for by index.
struct PdbContents : driver::StoredCompile {
  PdbContents() = default;
  explicit PdbContents(driver::StoredCompile stored)
      : StoredCompile(std::move(stored)), words(container::wordsOf(arguments)) {
    for (const container::StoredFile& file : files)
      fileNames.push_back(spellPathAsDxc(file.path));
    std::vector<container::Argument> others;
    for (const container::Argument& argument : arguments) {
      if (argument.name == "D")
        defines.push_back(argument.value);
      else if (argument.name != "E" && argument.name != "T")
        others.push_back(argument);
    }
    flags = container::wordsOf(others);
  }

  Texts words, flags, defines, fileNames;
};

class PdbUtils final : public Object<IDxcPdbUtils2, IDxcPdbUtils> {
public:
  Status Load(IDxcBlob* file) override {
    const Status status = guarded([&] {
      const std::span<const u8> bytes = bytesOf(required(file, Status::NullPointer));
      pdb_ = {};
      require(isOfKnownKind(bytes));
      pdb_ = PdbContents(driver::readStoredCompile(bytes));
    });
    return status == Status::ContainerInvalid ? Status::Failed : status;
  }

  Status GetSourceCount(u32* count) override { return giveCount(pdb_.files.size(), count); }
  Status GetFlagCount(u32* count) override { return giveCount(pdb_.flags.size(), count); }
  Status GetArgCount(u32* count) override { return giveCount(pdb_.words.size(), count); }
  Status GetArgPairCount(u32* count) override { return giveCount(pdb_.arguments.size(), count); }
  Status GetDefineCount(u32* count) override { return giveCount(pdb_.defines.size(), count); }

  Status GetSource(u32 index, IDxcBlobEncoding** text) override {
    if (index >= pdb_.files.size())
      return Status::InvalidArgument;
    const std::string& source = pdb_.files[index].text;
    return answer(text, [&] { return copyToBlob({source.data(), source.size(), CodePage::Utf8}); });
  }

  Status GetSourceName(u32 index, IDxcBlobWide** name) override { return giveItem(pdb_.fileNames, index, name); }
  Status GetSourceName(u32 index, wchar_t** name) override { return giveItem(pdb_.fileNames, index, name); }
  Status GetFlag(u32 index, IDxcBlobWide** flag) override { return giveItem(pdb_.flags, index, flag); }
  Status GetFlag(u32 index, wchar_t** flag) override { return giveItem(pdb_.flags, index, flag); }
  Status GetArg(u32 index, IDxcBlobWide** word) override { return giveItem(pdb_.words, index, word); }
  Status GetArg(u32 index, wchar_t** word) override { return giveItem(pdb_.words, index, word); }
  Status GetDefine(u32 index, IDxcBlobWide** define) override { return giveItem(pdb_.defines, index, define); }
  Status GetDefine(u32 index, wchar_t** define) override { return giveItem(pdb_.defines, index, define); }
  Status GetArgPair(u32 index, IDxcBlobWide** name, IDxcBlobWide** value) override {
    return givePair(index, name, value);
  }
  Status GetArgPair(u32 index, wchar_t** name, wchar_t** value) override { return givePair(index, name, value); }
  Status GetTargetProfile(IDxcBlobWide** profile) override { return giveText(pdb_.profile, profile); }
  Status GetTargetProfile(wchar_t** profile) override { return giveText(pdb_.profile, profile); }
  Status GetEntryPoint(IDxcBlobWide** name) override { return giveText(pdb_.entryPoint, name); }
  Status GetEntryPoint(wchar_t** name) override { return giveText(pdb_.entryPoint, name); }
  Status GetMainFileName(IDxcBlobWide** name) override { return giveText(mainFileName(), name); }
  Status GetMainFileName(wchar_t** name) override { return giveText(mainFileName(), name); }
  Status GetName(IDxcBlobWide** name) override { return giveText(pdb_.debugName, name); }
  Status GetName(wchar_t** name) override { return giveText(pdb_.debugName, name); }

  Status GetHash(IDxcBlob** hash) override {
    return answer(hash, [&] {
      require(!pdb_.shaderHash.empty(), Status::Failed);
      return makeBlob(pdb_.shaderHash);
    });
  }

  Status GetVersionInfo(IDxcVersionInfo** version) override {
    return answer(version, [&] { return pdb_.compiler ? make<StoredVersion>(*pdb_.compiler) : throw Status::Failed; });
  }

  i32 IsFullPDB() override { return pdb_.hasDebugProgram; }
  i32 IsPDBRef() override { return pdb_.files.empty(); }

  // Only a PDBI part holds these.
  Status GetLibraryPDBCount(u32* count) override { return giveCount(0, count); }
  Status GetLibraryPDB(u32 /*index*/, IDxcPdbUtils2** library, IDxcBlobWide** /*name*/) override {
    return library ? Status::InvalidArgument : Status::NullPointer;
  }
  Status GetCustomToolchainID(u32* number) override { return giveCount(0, number); }
  Status GetCustomToolchainData(IDxcBlob** data) override { return giveNothing(data); }
  Status GetWholeDxil(IDxcBlob** container) override { return giveNothing(container); }

  // DXC has withdrawn these.
  Status GetFullPDB(IDxcBlob** /*pdb*/) override { return Status::NotImplemented; }
  Status SetCompiler(IDxcCompiler3* /*compiler*/) override { return Status::NotImplemented; }
  Status CompileForFullPDB(IDxcResult** /*result*/) override { return Status::NotImplemented; }
  Status OverrideArgs(DxcArgPair* /*pairs*/, u32 /*count*/) override { return Status::NotImplemented; }
  Status OverrideRootSignature(WideText /*text*/) override { return Status::NotImplemented; }

private:
  std::optional<std::string> mainFileName() const {
    return pdb_.fileNames.empty() ? std::nullopt : std::optional(pdb_.fileNames.front());
  }

  template <class Text> Status givePair(u32 index, Text** name, Text** value) const {
    if (!name || !value)
      return Status::NullPointer;
    if (index >= pdb_.arguments.size())
      return Status::InvalidArgument;
    const auto unlessEmpty = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
    const Status status = giveText(unlessEmpty(pdb_.arguments[index].name), name);
    return succeeded(status) ? giveText(unlessEmpty(pdb_.arguments[index].value), value) : status;
  }

  PdbContents pdb_;
};

} // namespace

Ref<IUnknown> makePdbUtils() { return Ref<IDxcPdbUtils2>(make<PdbUtils>()); }

} // namespace dxilc::dxcapi
