// Questions on IDxcPdbUtils and IDxcPdbUtils2.

#include "dxc-probe/questions.h"

#include <cstdlib>
#include <cstring>

namespace dxilc::probe {
namespace {

using Utils = Given<IDxcPdbUtils2>;

/// With the length that is before it. It frees the string.
std::string describeBasicString(Status status, wchar_t* text) {
  if (!text)
    return describe(status) + ", nothing";
  char* const start = reinterpret_cast<char*>(text) - sizeof(u32);
  u32 size = 0;
  std::memcpy(&size, start, sizeof size);
  std::string answer = fmt::format("{} of {} bytes", quoted(text), size);
  std::free(start);
  return answer;
}

template <class Method, class... Values>
std::string askForString(IDxcPdbUtils& older, Method method, Values... values) {
  wchar_t* text = nullptr;
  const Status status = (older.*method)(values..., &text);
  return describeBasicString(status, text);
}

std::string textOf(const Given<IDxcBlobWide>& text) {
  return text.object ? quoted(text->GetStringPointer()) : text.status == Status::Ok ? "null" : describe(text.status);
}

template <class Count, class Item> std::string listOf(const Utils& utils, Count getCount, Item getItem) {
  u32 count = 0;
  std::string list = describe((*utils.*getCount)(&count));
  for (u32 index = 0; index < count; ++index)
    list += ' ' + textOf(take<IDxcBlobWide>(utils, getItem, index));
  return list;
}

std::string pairsOf(const Utils& utils) {
  u32 count = 0;
  std::string list = describe(utils->GetArgPairCount(&count));
  for (u32 index = 0; index < count; ++index) {
    IDxcBlobWide* name = nullptr;
    const auto value = take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetArgPair, index, &name);
    list += fmt::format(" {}:{}", textOf({value.status, Ref<IDxcBlobWide>(name)}), textOf(value));
  }
  return list;
}

void askOfContents(const Library& library, std::string_view what, std::string_view file) {
  const Utils utils = library.create<IDxcPdbUtils2>(pdbUtilsClass);
  say(what, utils->Load(library.copy(file).get()));
  say("  full, and only a reference", fmt::format("{} {}", utils->IsFullPDB() & 0xFF, utils->IsPDBRef() & 0xFF));
  say("  sources", listOf(utils, &IDxcPdbUtils2::GetSourceCount, &IDxcPdbUtils2::GetSourceName));
  say("  pairs", pairsOf(utils));
  say("  main file, profile, entry point and name",
      fmt::format("{} {} {} {}", textOf(take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetMainFileName)),
                  textOf(take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetTargetProfile)),
                  textOf(take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetEntryPoint)),
                  textOf(take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetName))));
  say("  hash and version", fmt::format("{} {}", describe(take<IDxcBlob>(utils, &IDxcPdbUtils2::GetHash).status),
                                        describe(take<IDxcVersionInfo>(utils, &IDxcPdbUtils2::GetVersionInfo).status)));
}

Given<IDxcResult> compileWithHeader(const Library& library, Arguments arguments) {
  arguments.insert(arguments.end(), {L"-Fd", L"out/a.pdb", L"a.hlsl"});
  const auto includes = take<IDxcIncludeHandler>(library.utils(), &IDxcUtils::CreateDefaultIncludeHandler);
  return library.compile(
      bufferOf("#include \"header.hlsli\"\n[shader(\"pixel\")] float4 main() : SV_Target { return 1; }"), arguments,
      includes.get());
}

void askOfKindsOfFile(const Library& library) {
  const auto make = [&](OutputKind kind, const Arguments& arguments) {
    return bytesOf(*outputOf(*compileWithHeader(library, arguments), kind));
  };
  const std::string pdb = make(OutputKind::Pdb, {L"-Emain", L"-Tps_6_0", L"-Zi"});
  askOfContents(library, "a PDB of -Zi", pdb);
  askOfContents(library, "a PDB of -Zs", make(OutputKind::Pdb, {L"-Emain", L"-Tps_6_0", L"-Zs"}));
  askOfContents(library, "a library's PDB", make(OutputKind::Pdb, {L"-Tlib_6_3", L"-Zs"}));
  askOfContents(library, "a PDB with the sources in its module",
                make(OutputKind::Pdb, {L"-Emain", L"-Tps_6_0", L"-Zi", L"-Qsource_in_debug_module"}));
  const std::string embedding =
      make(OutputKind::Object, {L"-Emain", L"-Tps_6_0", L"-Zi", L"-Qembed_debug", L"-DA", L"-Wno-conversion"});
  askOfContents(library, "a container with debug information", embedding);
  askOfContents(library, "its ILDB part", library.partOf(embedding, "ILDB"));
  askOfContents(library, "that part's bitcode", bitcodeIn(library.partOf(embedding, "ILDB")));
  askOfContents(library, "its DXIL part", library.partOf(embedding, "DXIL"));
  askOfContents(library, "a library with debug information",
                make(OutputKind::Object, {L"-Tlib_6_3", L"-Zi", L"-Qembed_debug", L"-validator-version", L"1.7"}));
  askOfContents(library, "a container without", make(OutputKind::Object, {L"-Emain", L"-Tps_6_0", L"-Zi"}));

  const Utils utils = library.create<IDxcPdbUtils2>(pdbUtilsClass);
  utils->Load(library.copy(pdb).get());
  say("loading null", utils->Load(nullptr));
  say("  leaves", listOf(utils, &IDxcPdbUtils2::GetSourceCount, &IDxcPdbUtils2::GetSourceName));
  say("loading text", utils->Load(library.copy(pixelShader).get()));
  say("  leaves", listOf(utils, &IDxcPdbUtils2::GetSourceCount, &IDxcPdbUtils2::GetSourceName));
  say("loading half a container", utils->Load(library.copy(embedding.substr(0, embedding.size() / 2)).get()));
}

void askOfVersion(const Utils& utils) {
  const auto version = take<IDxcVersionInfo>(utils, &IDxcPdbUtils2::GetVersionInfo);
  u32 major = 0, number = 0;
  char* text = nullptr;
  say("the version", version->GetVersion(&major, &number));
  say("  is", fmt::format("{}.x", major));
  say("  with no place for it", version->GetVersion(nullptr, &number));
  say("its commit", query<IDxcVersionInfo2>(*version)->GetCommitInfo(&number, &text));
  std::free(text);
  say("its custom string", query<IDxcVersionInfo3>(*version)->GetCustomVersionString(&text));
  std::free(text);
}

void askOfOlderUtils(IDxcPdbUtils& older) {
  say("the older interface's source name", askForString(older, &IDxcPdbUtils::GetSourceName, 1));
  say("  flag", askForString(older, &IDxcPdbUtils::GetFlag, 0));
  say("  argument", askForString(older, &IDxcPdbUtils::GetArg, 3));
  say("  define", askForString(older, &IDxcPdbUtils::GetDefine, 1));
  say("  define past the last", askForString(older, &IDxcPdbUtils::GetDefine, 2));
  say("  profile", askForString(older, &IDxcPdbUtils::GetTargetProfile));
  say("  entry point", askForString(older, &IDxcPdbUtils::GetEntryPoint));
  say("  main file", askForString(older, &IDxcPdbUtils::GetMainFileName));
  say("  name", askForString(older, &IDxcPdbUtils::GetName));
  wchar_t* name = nullptr;
  say("  value of a flag", askForString(older, &IDxcPdbUtils::GetArgPair, 2, &name));
  say("  and its name", describeBasicString(Status::Ok, name));
  say("  full PDB", take<IDxcBlob>(&older, &IDxcPdbUtils::GetFullPDB));
  say("  compile", take<IDxcResult>(&older, &IDxcPdbUtils::CompileForFullPDB));
  say("  compiler", older.SetCompiler(nullptr));
  say("  other arguments", older.OverrideArgs(nullptr, 0));
  say("  other root signature", older.OverrideRootSignature(L""));
}

void askOfOnePdb(const Library& library) {
  const auto result = compileWithHeader(library, {L"-Emain", L"-Tps_6_0", L"-Zi", L"-DA", L"/D", L"B=2", L"-Iinc",
                                                  L"-HV", L"2021", L"-O2", L"-Wno-conversion"});
  const Utils utils = library.create<IDxcPdbUtils2>(pdbUtilsClass);
  utils->Load(outputOf(*result, OutputKind::Pdb).get());
  say("arguments", listOf(utils, &IDxcPdbUtils2::GetArgCount, &IDxcPdbUtils2::GetArg));
  say("flags", listOf(utils, &IDxcPdbUtils2::GetFlagCount, &IDxcPdbUtils2::GetFlag));
  say("defines", listOf(utils, &IDxcPdbUtils2::GetDefineCount, &IDxcPdbUtils2::GetDefine));
  say("a source", take<IDxcBlobEncoding>(utils, &IDxcPdbUtils2::GetSource, 1));
  say("a source past the last", take<IDxcBlobEncoding>(utils, &IDxcPdbUtils2::GetSource, 2));
  say("no place for a source", utils->GetSource(0, nullptr));
  say("no place for a count", utils->GetSourceCount(nullptr));
  say("a pair past the last", take<IDxcBlobWide>(utils, &IDxcPdbUtils2::GetArgPair, 99, nullptr));
  say("the hash is the shader's",
      bytesOf(*take<IDxcBlob>(utils, &IDxcPdbUtils2::GetHash)) == bytesOf(*outputOf(*result, OutputKind::ShaderHash)));
  u32 number = 1;
  say("libraries", utils->GetLibraryPDBCount(&number) == Status::Ok ? number : ~0U);
  IDxcPdbUtils2* inner = nullptr;
  say("the first of those", utils->GetLibraryPDB(0, &inner, nullptr));
  say("the toolchain", utils->GetCustomToolchainID(&number) == Status::Ok ? number : ~0U);
  say("its data", take<IDxcBlob>(utils, &IDxcPdbUtils2::GetCustomToolchainData));
  say("the whole DXIL", take<IDxcBlob>(utils, &IDxcPdbUtils2::GetWholeDxil));
  askOfVersion(utils);
  askOfOlderUtils(*query<IDxcPdbUtils>(*utils));
}

} // namespace

void askOfPdbUtils(const Library& library) {
  startSection("PDBs");
  say("making the older interface", library.create<IDxcPdbUtils>(pdbUtilsClass));
  askOfKindsOfFile(library);
  askOfOnePdb(library);
}

} // namespace dxilc::probe
