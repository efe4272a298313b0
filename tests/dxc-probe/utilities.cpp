// Questions on the objects that compile nothing.

#include "dxc-probe/questions.h"

namespace dxilc::probe {
namespace {

using namespace std::string_view_literals;

struct Sample {
  std::string_view name;
  std::string_view bytes;
  CodePage codePage;
};

constexpr Sample samples[] = {{"bytes", "ab", CodePage::Unknown},
                              {"bytes and a zero", "ab\0"sv, CodePage::Unknown},
                              {"bytes with a mark of UTF-8", "\xEF\xBB\xBFxy", CodePage::Unknown},
                              {"bytes with a mark of UTF-32", "\xFF\xFE\0\0x\0\0\0"sv, CodePage::Unknown},
                              {"no bytes", "", CodePage::Unknown},
                              {"UTF-8", "a\r\xC3\xA9", CodePage::Utf8},
                              {"UTF-8 and a zero", "ab\0"sv, CodePage::Utf8},
                              {"UTF-8 with a mark", "\xEF\xBB\xBFxy", CodePage::Utf8},
                              {"empty UTF-8", "", CodePage::Utf8},
                              {"a zero as UTF-8", "\0"sv, CodePage::Utf8},
                              {"UTF-32", "a\0\0\0\xE9\0\0\0"sv, CodePage::Utf32},
                              {"UTF-32 and a zero", "a\0\0\0\0\0\0\0"sv, CodePage::Utf32},
                              {"UTF-32 with a mark", "\xFF\xFE\0\0x\0\0\0"sv, CodePage::Utf32},
                              {"empty UTF-32", "", CodePage::Utf32}};

void askOfSample(const Library& library, const Sample& sample) {
  const auto utils = library.utils();
  const auto pinned = take<IDxcBlobEncoding>(utils, &IDxcUtils::CreateBlobFromPinned, sample.bytes.data(),
                                             sample.bytes.size(), sample.codePage);
  say(fmt::format("{}, pinned", sample.name), pinned);
  say("  copied", library.copy(sample.bytes, sample.codePage));
  say("  as UTF-8", take<IDxcBlobUtf8>(utils, &IDxcUtils::GetBlobAsUtf8, pinned.get()));
  say("  as wide text", take<IDxcBlobWide>(utils, &IDxcUtils::GetBlobAsWide, pinned.get()));
}

void askOfSlices(const Library& library) {
  const auto utils = library.utils();
  const auto text = library.copy("abcd", CodePage::Utf8);
  for (const auto& [offset, size] : {std::pair{1U, 2U}, {0, 5}, {0, 0}, {2, 0}, {4, 2}})
    say(fmt::format("{} bytes from {} of a string", size, offset),
        take<IDxcBlob>(utils, &IDxcUtils::CreateBlobFromBlob, text.get(), offset, size));
  say("a slice of null", take<IDxcBlob>(utils, &IDxcUtils::CreateBlobFromBlob, nullptr, 0, 0));
  say("null as UTF-8", take<IDxcBlobUtf8>(utils, &IDxcUtils::GetBlobAsUtf8, nullptr));
  say("a string as UTF-8 is itself",
      take<IDxcBlobUtf8>(utils, &IDxcUtils::GetBlobAsUtf8, text.get()).get() == text.get());
}

void askOfFiles(const Library& library) {
  const auto utils = library.utils();
  const CodePage utf8 = CodePage::Utf8;
  say("a file", take<IDxcBlobEncoding>(utils, &IDxcUtils::LoadFile, L"header.hlsli", nullptr));
  say("a file as UTF-8", take<IDxcBlobEncoding>(utils, &IDxcUtils::LoadFile, L"header.hlsli", &utf8));
  say("no such file", take<IDxcBlobEncoding>(utils, &IDxcUtils::LoadFile, L"none", nullptr));
  say("no name", take<IDxcBlobEncoding>(utils, &IDxcUtils::LoadFile, nullptr, nullptr));
  const auto includes = take<IDxcIncludeHandler>(utils, &IDxcUtils::CreateDefaultIncludeHandler);
  say("a header", take<IDxcBlob>(includes, &IDxcIncludeHandler::LoadSource, L"./header.hlsli"));
  say("no such header", take<IDxcBlob>(includes, &IDxcIncludeHandler::LoadSource, L"./none"));
}

template <class... Interfaces> std::string whichOf(IUnknown& object) {
  return fmt::format("{}", fmt::join({(query<Interfaces>(object) != nullptr)...}, " "));
}

std::string listOf(IDxcCompilerArgs& built) {
  std::vector<std::string> texts;
  for (u32 index = 0; index < built.GetCount(); ++index)
    texts.push_back(quoted(built.GetArguments()[index]));
  return fmt::format("{}", fmt::join(texts, " "));
}

} // namespace

void askOfClasses(const Library& library) {
  startSection("Classes");
  say("the compiler's interfaces", whichOf<IDxcCompiler, IDxcCompiler2, IDxcCompiler3, IDxcVersionInfo, IDxcBlob>(
                                       *library.create<IUnknown>(compilerClass)));
  say("the validator's",
      whichOf<IDxcValidator, IDxcValidator2, IDxcVersionInfo, IDxcCompiler>(*library.create<IUnknown>(validatorClass)));
  say("the utilities'", whichOf<IDxcUtils, IDxcLibrary, IDxcVersionInfo>(*library.create<IUnknown>(utilsClass)));
  say("an interface that a class lacks", library.create<IDxcBlob>(compilerClass));
  say("an unknown class", library.create<IUnknown>(IDxcBlob::id));
  say("a new allocator", library.create<IDxcLibrary>(utilsClass)->SetMalloc(nullptr));
  for (const Guid& classId : {compilerClass, validatorClass})
    say("a version with no place", library.create<IDxcVersionInfo>(classId)->GetVersion(nullptr, nullptr));
}

void askOfBlobs(const Library& library) {
  startSection("Blobs");
  for (const Sample& sample : samples)
    askOfSample(library, sample);
  askOfSlices(library);
  askOfFiles(library);
}

void askOfArguments(const Library& library) {
  startSection("Arguments");
  const Arguments given = {L"-E", L"other", L"/Tvs_6_0", L"-O1"};
  const Define defines[] = {{L"A", nullptr}, {L"B", L""}, {L"C", L"1 2"}};
  const auto build = [&](WideText name, WideText entryPoint, WideText profile) {
    return take<IDxcCompilerArgs>(library.utils(), &IDxcUtils::BuildArguments, name, entryPoint, profile, given.data(),
                                  given.size(), defines, std::size(defines));
  };
  say("with all names", listOf(*build(L"a.hlsl", L"main", L"ps_6_0")));
  say("with empty names", listOf(*build(L"", L"", L"")));
  const auto unnamed = build(nullptr, nullptr, nullptr);
  say("with no names", listOf(*unnamed));
  const char* const more = "-Zi";
  unnamed->AddArgumentsUTF8(&more, 1);
  say("with one more", listOf(*unnamed));
}

} // namespace dxilc::probe
