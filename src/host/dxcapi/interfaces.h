#pragma once

// DXC's interfaces. Their identifiers, the order of their methods and the types of their parameters are the ABI.

#include "host/dxcapi/com.h"

namespace dxilc::dxcapi {

constexpr Guid compilerClass = guid("73e22d93-e6ce-47f3-b5bf-f0664f39c1b0");
constexpr Guid compilerArgsClass = guid("3e56ae82-224d-470f-a1a1-fe3016ee9f9d");
/// Both IDxcUtils and IDxcLibrary.
constexpr Guid utilsClass = guid("6245d6af-66e0-48fd-80b4-4d271796748c");
constexpr Guid pdbUtilsClass = guid("54621dfb-f2ce-457e-ae8c-ec355faeec7c");
constexpr Guid validatorClass = guid("8ca3e215-f728-4cf3-8cdd-88af917587a1");
constexpr Guid containerReflectionClass = guid("b9f54489-55b8-400c-ba3a-1675e4728b91");
constexpr Guid containerBuilderClass = guid("94134294-411f-4574-b4d0-8741e25240d2");
constexpr Guid linkerClass = guid("ef6a8087-b0ea-4d56-9e45-d07e1a8b7806");
constexpr Guid assemblerClass = guid("d728db68-f903-4f80-94cd-dccf76ec7151");

using WideText = const wchar_t*;

enum class CodePage : u32 {
  Unknown = 0,
  Utf16 = 1200,
  Utf32 = 12000,
  Utf8 = 65001,
  Wide = sizeof(wchar_t) == 2 ? Utf16 : Utf32
};

struct Buffer {
  const void* data = nullptr;
  size_t size = 0;
  CodePage codePage = CodePage::Unknown;
};

struct Define {
  WideText name;
  /// May be null.
  WideText value;
};

enum class OutputKind : u32 {
  None,
  Object,
  Errors,
  Pdb,
  ShaderHash,
  Disassembly,
  Hlsl,
  Text,
  Reflection,
  RootSignature,
  ExtraOutputs,
  Remarks,
  TimeReport
};

struct ValidatorFlag {
  static constexpr u32 InPlaceEdit = 1, RootSignatureOnly = 2, ModuleOnly = 4;
};

/// Only as far as it is called.
struct IMalloc : IUnknown {
  virtual void* Alloc(size_t size) = 0;
  virtual void* Realloc(void* memory, size_t size) = 0;
  virtual void Free(void* memory) = 0;
};

struct IDxcBlob : Extends<IUnknown> {
  static constexpr Guid id = guid("8ba5fb08-5195-40e2-ac58-0d989c3a0102");
  virtual void* GetBufferPointer() = 0;
  virtual size_t GetBufferSize() = 0;
};

struct IDxcBlobEncoding : Extends<IDxcBlob> {
  static constexpr Guid id = guid("7241d424-2646-4191-97c0-98e96e42fc68");
  virtual Status GetEncoding(Bool* isKnown, CodePage* codePage) = 0;
};

struct IDxcBlobUtf8 : Extends<IDxcBlobEncoding> {
  static constexpr Guid id = guid("3da636c9-ba71-4024-a301-30cbf125305b");
  virtual const char* GetStringPointer() = 0;
  virtual size_t GetStringLength() = 0;
};

struct IDxcBlobWide : Extends<IDxcBlobEncoding> {
  static constexpr Guid id = guid("a3f84eab-0faa-497e-a39c-ee6ed60b2d84");
  virtual WideText GetStringPointer() = 0;
  virtual size_t GetStringLength() = 0;
};

struct IDxcIncludeHandler : Extends<IUnknown> {
  static constexpr Guid id = guid("7f61fc7d-950d-467f-b3e3-3c02fb49187c");
  virtual Status LoadSource(WideText path, IDxcBlob** source) = 0;
};

struct IDxcCompilerArgs : Extends<IUnknown> {
  static constexpr Guid id = guid("73effe2a-70dc-45f8-9690-eff64c02429d");
  virtual WideText* GetArguments() = 0;
  virtual u32 GetCount() = 0;
  virtual Status AddArguments(const WideText* arguments, u32 count) = 0;
  virtual Status AddArgumentsUTF8(const char* const* arguments, u32 count) = 0;
  virtual Status AddDefines(const Define* defines, u32 count) = 0;
};

struct IDxcLibrary : Extends<IUnknown> {
  static constexpr Guid id = guid("e5204dc7-d18c-4c3c-bdfb-851673980fe7");
  virtual Status SetMalloc(IMalloc* allocator) = 0;
  virtual Status CreateBlobFromBlob(IDxcBlob* whole, u32 offset, u32 size, IDxcBlob** blob) = 0;
  virtual Status CreateBlobFromFile(WideText path, const CodePage* codePage, IDxcBlobEncoding** blob) = 0;
  virtual Status CreateBlobWithEncodingFromPinned(const void* data, u32 size, CodePage codePage,
                                                  IDxcBlobEncoding** blob) = 0;
  virtual Status CreateBlobWithEncodingOnHeapCopy(const void* data, u32 size, CodePage codePage,
                                                  IDxcBlobEncoding** blob) = 0;
  virtual Status CreateBlobWithEncodingOnMalloc(const void* data, IMalloc* allocator, u32 size, CodePage codePage,
                                                IDxcBlobEncoding** blob) = 0;
  virtual Status CreateIncludeHandler(IDxcIncludeHandler** handler) = 0;
  virtual Status CreateStreamFromBlobReadOnly(IDxcBlob* blob, IUnknown** stream) = 0;
  virtual Status GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobEncoding** text) = 0;
  virtual Status GetBlobAsWide(IDxcBlob* blob, IDxcBlobEncoding** text) = 0;
};

struct IDxcUtils : Extends<IUnknown> {
  static constexpr Guid id = guid("4605c4cb-2019-492a-ada4-65f20bb7d67f");
  virtual Status CreateBlobFromBlob(IDxcBlob* whole, u32 offset, u32 size, IDxcBlob** blob) = 0;
  virtual Status CreateBlobFromPinned(const void* data, u32 size, CodePage codePage, IDxcBlobEncoding** blob) = 0;
  virtual Status MoveToBlob(const void* data, IMalloc* allocator, u32 size, CodePage codePage,
                            IDxcBlobEncoding** blob) = 0;
  virtual Status CreateBlob(const void* data, u32 size, CodePage codePage, IDxcBlobEncoding** blob) = 0;
  virtual Status LoadFile(WideText path, const CodePage* codePage, IDxcBlobEncoding** blob) = 0;
  virtual Status CreateReadOnlyStreamFromBlob(IDxcBlob* blob, IUnknown** stream) = 0;
  virtual Status CreateDefaultIncludeHandler(IDxcIncludeHandler** handler) = 0;
  virtual Status GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobUtf8** text) = 0;
  virtual Status GetBlobAsWide(IDxcBlob* blob, IDxcBlobWide** text) = 0;
  virtual Status GetDxilContainerPart(const Buffer* file, u32 kind, const void** data, u32* size) = 0;
  virtual Status CreateReflection(const Buffer* file, const Guid& iid, void** reflection) = 0;
  virtual Status BuildArguments(WideText sourceName, WideText entryPoint, WideText profile, const WideText* arguments,
                                u32 argumentCount, const Define* defines, u32 defineCount,
                                IDxcCompilerArgs** built) = 0;
  virtual Status GetPDBContents(IDxcBlob* pdb, IDxcBlob** hash, IDxcBlob** container) = 0;
};

struct IDxcOperationResult : Extends<IUnknown> {
  static constexpr Guid id = guid("cedb484a-d4e9-445a-b991-ca21ca157dc2");
  virtual Status GetStatus(Status* status) = 0;
  virtual Status GetResult(IDxcBlob** primary) = 0;
  virtual Status GetErrorBuffer(IDxcBlobEncoding** errors) = 0;
};

struct IDxcResult : Extends<IDxcOperationResult> {
  static constexpr Guid id = guid("58346cda-dde7-4497-9461-6f87af5e0659");
  virtual i32 HasOutput(OutputKind kind) = 0;
  virtual Status GetOutput(OutputKind kind, const Guid& iid, void** object, IDxcBlobWide** name) = 0;
  virtual u32 GetNumOutputs() = 0;
  virtual OutputKind GetOutputByIndex(u32 index) = 0;
  virtual OutputKind PrimaryOutput() = 0;
};

struct IDxcCompiler : Extends<IUnknown> {
  static constexpr Guid id = guid("8c210bf3-011f-4422-8d70-6f9acb8db617");
  virtual Status Compile(IDxcBlob* source, WideText sourceName, WideText entryPoint, WideText profile,
                         const WideText* arguments, u32 argumentCount, const Define* defines, u32 defineCount,
                         IDxcIncludeHandler* includes, IDxcOperationResult** result) = 0;
  virtual Status Preprocess(IDxcBlob* source, WideText sourceName, const WideText* arguments, u32 argumentCount,
                            const Define* defines, u32 defineCount, IDxcIncludeHandler* includes,
                            IDxcOperationResult** result) = 0;
  virtual Status Disassemble(IDxcBlob* file, IDxcBlobEncoding** listing) = 0;
};

struct IDxcCompiler2 : Extends<IDxcCompiler> {
  static constexpr Guid id = guid("a005a9d9-b8bb-4594-b5c9-0e633bec4d37");
  virtual Status CompileWithDebug(IDxcBlob* source, WideText sourceName, WideText entryPoint, WideText profile,
                                  const WideText* arguments, u32 argumentCount, const Define* defines, u32 defineCount,
                                  IDxcIncludeHandler* includes, IDxcOperationResult** result, wchar_t** debugName,
                                  IDxcBlob** debugBlob) = 0;
};

struct IDxcCompiler3 : Extends<IUnknown> {
  static constexpr Guid id = guid("228b4687-5a6a-4730-900c-9702b2203f54");
  virtual Status Compile(const Buffer* source, const WideText* arguments, u32 argumentCount,
                         IDxcIncludeHandler* includes, const Guid& iid, void** result) = 0;
  virtual Status Disassemble(const Buffer* file, const Guid& iid, void** result) = 0;
};

struct IDxcLinker : Extends<IUnknown> {
  static constexpr Guid id = guid("f1b5be2a-62dd-4327-a1c2-42ac1e1e78e6");
  virtual Status RegisterLibrary(WideText name, IDxcBlob* file) = 0;
  virtual Status Link(WideText entryPoint, WideText profile, const WideText* names, u32 nameCount,
                      const WideText* arguments, u32 argumentCount, IDxcOperationResult** result) = 0;
};

struct IDxcValidator : Extends<IUnknown> {
  static constexpr Guid id = guid("a6e82bd2-1fd7-4826-9811-2857e797f49a");
  virtual Status Validate(IDxcBlob* file, u32 flags, IDxcOperationResult** result) = 0;
};

struct IDxcValidator2 : Extends<IDxcValidator> {
  static constexpr Guid id = guid("458e1fd1-b1b2-4750-a6e1-9c10f03bed92");
  virtual Status ValidateWithDebug(IDxcBlob* file, u32 flags, Buffer* debugBitcode, IDxcOperationResult** result) = 0;
};

struct IDxcContainerBuilder : Extends<IUnknown> {
  static constexpr Guid id = guid("334b1f50-2292-4b35-99a1-25588d8c17fe");
  virtual Status Load(IDxcBlob* file) = 0;
  virtual Status AddPart(u32 kind, IDxcBlob* contents) = 0;
  virtual Status RemovePart(u32 kind) = 0;
  virtual Status SerializeContainer(IDxcOperationResult** result) = 0;
};

struct IDxcAssembler : Extends<IUnknown> {
  static constexpr Guid id = guid("091f7a26-1c1f-4948-904b-e6e3a8a771d5");
  virtual Status AssembleToContainer(IDxcBlob* listing, IDxcOperationResult** result) = 0;
};

struct IDxcContainerReflection : Extends<IUnknown> {
  static constexpr Guid id = guid("d2c21b26-8350-4bdc-976a-331ce6f4c54c");
  virtual Status Load(IDxcBlob* file) = 0;
  virtual Status GetPartCount(u32* count) = 0;
  virtual Status GetPartKind(u32 index, u32* kind) = 0;
  virtual Status GetPartContent(u32 index, IDxcBlob** contents) = 0;
  virtual Status FindFirstPartKind(u32 kind, u32* index) = 0;
  virtual Status GetPartReflection(u32 index, const Guid& iid, void** reflection) = 0;
};

struct IDxcVersionInfo : Extends<IUnknown> {
  static constexpr Guid id = guid("b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e");
  virtual Status GetVersion(u32* major, u32* minor) = 0;
  virtual Status GetFlags(u32* flags) = 0;
};

struct IDxcVersionInfo2 : Extends<IDxcVersionInfo> {
  static constexpr Guid id = guid("fb6904c4-42f0-4b62-9c46-983af7da7c83");
  /// The caller frees `hash`.
  virtual Status GetCommitInfo(u32* count, char** hash) = 0;
};

struct IDxcVersionInfo3 : Extends<IUnknown> {
  static constexpr Guid id = guid("5e13e843-9d25-473c-9ad2-03b2d0b44b1e");
  /// The caller frees `text`.
  virtual Status GetCustomVersionString(char** text) = 0;
};

struct DxcArgPair {
  WideText pName;
  WideText pValue;
};

/// Each text is a BSTR, which the caller frees with SysFreeString.
struct IDxcPdbUtils : Extends<IUnknown> {
  static constexpr Guid id = guid("e6c9647e-9d6a-4c3b-b94c-524b5a6c343d");
  virtual Status Load(IDxcBlob* file) = 0;
  virtual Status GetSourceCount(u32* count) = 0;
  virtual Status GetSource(u32 index, IDxcBlobEncoding** text) = 0;
  virtual Status GetSourceName(u32 index, wchar_t** name) = 0;
  virtual Status GetFlagCount(u32* count) = 0;
  virtual Status GetFlag(u32 index, wchar_t** flag) = 0;
  virtual Status GetArgCount(u32* count) = 0;
  virtual Status GetArg(u32 index, wchar_t** word) = 0;
  virtual Status GetArgPairCount(u32* count) = 0;
  virtual Status GetArgPair(u32 index, wchar_t** name, wchar_t** value) = 0;
  virtual Status GetDefineCount(u32* count) = 0;
  virtual Status GetDefine(u32 index, wchar_t** define) = 0;
  virtual Status GetTargetProfile(wchar_t** profile) = 0;
  virtual Status GetEntryPoint(wchar_t** name) = 0;
  virtual Status GetMainFileName(wchar_t** name) = 0;
  virtual Status GetHash(IDxcBlob** hash) = 0;
  virtual Status GetName(wchar_t** name) = 0;
  virtual i32 IsFullPDB() = 0;
  virtual Status GetFullPDB(IDxcBlob** pdb) = 0;
  virtual Status GetVersionInfo(IDxcVersionInfo** version) = 0;
  virtual Status SetCompiler(IDxcCompiler3* compiler) = 0;
  virtual Status CompileForFullPDB(IDxcResult** result) = 0;
  virtual Status OverrideArgs(DxcArgPair* pairs, u32 count) = 0;
  virtual Status OverrideRootSignature(WideText text) = 0;
};

struct IDxcPdbUtils2 : Extends<IUnknown> {
  static constexpr Guid id = guid("4315d938-f369-4f93-95a2-252017cc3807");
  virtual Status Load(IDxcBlob* file) = 0;
  virtual Status GetSourceCount(u32* count) = 0;
  virtual Status GetSource(u32 index, IDxcBlobEncoding** text) = 0;
  virtual Status GetSourceName(u32 index, IDxcBlobWide** name) = 0;
  virtual Status GetLibraryPDBCount(u32* count) = 0;
  virtual Status GetLibraryPDB(u32 index, IDxcPdbUtils2** library, IDxcBlobWide** name) = 0;
  virtual Status GetFlagCount(u32* count) = 0;
  virtual Status GetFlag(u32 index, IDxcBlobWide** flag) = 0;
  virtual Status GetArgCount(u32* count) = 0;
  virtual Status GetArg(u32 index, IDxcBlobWide** word) = 0;
  virtual Status GetArgPairCount(u32* count) = 0;
  virtual Status GetArgPair(u32 index, IDxcBlobWide** name, IDxcBlobWide** value) = 0;
  virtual Status GetDefineCount(u32* count) = 0;
  virtual Status GetDefine(u32 index, IDxcBlobWide** define) = 0;
  virtual Status GetTargetProfile(IDxcBlobWide** profile) = 0;
  virtual Status GetEntryPoint(IDxcBlobWide** name) = 0;
  virtual Status GetMainFileName(IDxcBlobWide** name) = 0;
  virtual Status GetHash(IDxcBlob** hash) = 0;
  virtual Status GetName(IDxcBlobWide** name) = 0;
  virtual Status GetVersionInfo(IDxcVersionInfo** version) = 0;
  virtual Status GetCustomToolchainID(u32* number) = 0;
  virtual Status GetCustomToolchainData(IDxcBlob** data) = 0;
  virtual Status GetWholeDxil(IDxcBlob** container) = 0;
  virtual i32 IsFullPDB() = 0;
  virtual i32 IsPDBRef() = 0;
};

extern "C" {
DXCAPI_EXPORT Status DxcCreateInstance(const Guid& classId, const Guid& iid, void** object);
DXCAPI_EXPORT Status DxcCreateInstance2(IMalloc* allocator, const Guid& classId, const Guid& iid, void** object);
}

} // namespace dxilc::dxcapi
