// tests/dxc-probe has the questions that DXC's library can be asked too.

#include "api/dxc_client.h"

namespace dxilc::dxcapi {
namespace {

constexpr std::string_view texturedShader = R"hlsl(
  Buffer<float4> colors;
  [RootSignature("DescriptorTable(SRV(t0))")] float4 main() : SV_Target { return colors[INDEX]; })hlsl";

Status statusOf(IDxcOperationResult& result) {
  Status status = Status::InvalidState;
  result.GetStatus(&status);
  return status;
}

Ref<IDxcBlob> texturedContainer(WideText option = L"-O3") {
  return primaryOf(*compile(utf8(texturedShader), {L"-T", L"ps_6_0", L"-DINDEX=1", option}));
}

Ref<IDxcBlobEncoding> copyToBlob(const Buffer& text) {
  return take<IDxcBlobEncoding>(
      [&](auto out) { return create<IDxcUtils>(utilsClass)->CreateBlob(text.data, text.size, text.codePage, out); });
}

TEST(DxcApi, GivesEveryOutputOfACleanCompile) {
  const Ref<IDxcResult> result =
      compile(utf8(texturedShader), {L"-T", L"ps_6_0", L"-D", L"INDEX=1", L"-Fo", L"é.dxil"});
  ASSERT_EQ(statusOf(*result), Status::Ok);
  EXPECT_EQ(result->PrimaryOutput(), OutputKind::Object);
  EXPECT_TRUE(contentsOf(*outputOf(*result, OutputKind::Reflection)).starts_with("STAT"));
  for (const OutputKind kind : {OutputKind::Object, OutputKind::RootSignature})
    EXPECT_TRUE(contentsOf(*outputOf(*result, kind)).starts_with("DXBC"));
  EXPECT_EQ(outputOf(*result, OutputKind::ShaderHash)->GetBufferSize(), 20U);
  const Ref<IDxcBlobUtf8> errors = outputOf<IDxcBlobUtf8>(*result, OutputKind::Errors);
  EXPECT_STREQ(errors->GetStringPointer(), "");
  EXPECT_EQ(errors->GetBufferSize(), 0U);

  void* object = nullptr;
  EXPECT_EQ(result->GetOutput(OutputKind::Pdb, IDxcBlob::id, &object, nullptr), Status::InvalidArgument);
  const auto name =
      take<IDxcBlobWide>([&](auto out) { return result->GetOutput(OutputKind::Object, IDxcBlob::id, &object, out); });
  static_cast<IDxcBlob*>(object)->Release();
  EXPECT_STREQ(name->GetStringPointer(), L"é.dxil");
}

TEST(DxcApi, TakesTheArgumentsOfKnownCallers) {
  const std::pair<const char*, std::vector<WideText>> callers[] = {
      {"wgpu",
       {L"my label", L"-E", L"main", L"-T", L"ps_6_0", L"-HV", L"2018", L"-no-warnings", L"-Ges", L"-Vd", L"-Zi",
        L"-Od"}},
      {"Dawn",
       {L"-T", L"ps_6_2", L"-E", L"main", L"-opt-disable", L"structurize-loop-exits-for-unroll", L"/Gis", L"/O0",
        L"/Od", L"/Zi", L"/Qembed_debug", L"/Zpr", L"/enable-16bit-types", L"-HV", L"2021"}},
      {"Tint", {L"-T", L"ps_6_6", L"-HV 2021", L"-E", L"main", L"/Zpr", L"/Gis", L""}},
      {"SDL_shadercross", {L"-E", L"main", L"-I", L"shaders", L"-T", L"ps_6_0", L"-Zi", L"name"}},
      {"bgfx",
       {L"-E", L"main", L"-T", L"ps_6_0", L"-WX", L"-O3", L"-Gfp", L"-Zs", L"-Qstrip_debug", L"-Qstrip_priv",
        L"-Qstrip_reflect", L"-Qstrip_rootsignature"}},
      {"Slang", {L"-T", L"ps_6_0", L"-Zpr", L"-Gis", L"-O1", L"-Zi", L"-no-warnings"}},
      {"Diligent", {L"-T", L"ps_6_5", L"-Zpc", L"-Zi", L"-Od", L"-Qembed_debug"}}};
  for (auto [name, arguments] : callers) {
    arguments.push_back(L"-DINDEX=1");
    const Ref<IDxcResult> result = compile(utf8(texturedShader), arguments);
    ASSERT_EQ(contentsOf(*outputOf(*result, OutputKind::Errors)), "") << name;
    EXPECT_TRUE(result->HasOutput(OutputKind::Reflection)) << name;
    IDxcOperationResult* verdict = nullptr;
    create<IDxcValidator>(validatorClass)->Validate(primaryOf(*result).get(), ValidatorFlag::InPlaceEdit, &verdict);
    EXPECT_EQ(statusOf(*Ref<IDxcOperationResult>(verdict)), Status::Ok) << name;
  }
}

TEST(DxcApi, ReportsErrorsInTheResult) {
  const Ref<IDxcResult> badSource = compile(utf8(texturedShader), {L"a.hlsl", L"-Tps_6_0"});
  EXPECT_EQ(statusOf(*badSource), Status::Failed);
  EXPECT_TRUE(contentsOf(*outputOf(*badSource, OutputKind::Errors)).starts_with("a.hlsl:3:"));
  EXPECT_EQ(primaryOf(*badSource)->GetBufferSize(), 0U);
  EXPECT_EQ(statusOf(*compile(utf8(texturedShader), {L"-Tps_6_0", L"-bogus"})), Status::InvalidArgument);

  void* object = nullptr;
  const Guid optimizerClass = guid("ae2cd79f-cc22-453f-9b6b-b124e7a5204c");
  EXPECT_FALSE(succeeded(DxcCreateInstance(optimizerClass, IUnknown::id, &object)));
  EXPECT_EQ(DxcCreateInstance(compilerClass, IDxcBlob::id, &object), Status::NoInterface);
}

TEST(DxcApi, TheOlderCompilerTakesWideTextAndDefines) {
  const std::wstring wide(texturedShader.begin(), texturedShader.end());
  const auto source = copyToBlob({wide.c_str(), (wide.size() + 1) * sizeof(wchar_t), CodePage::Utf32});
  const auto compiler = create<IDxcCompiler2>(compilerClass);
  const WideText replaced[] = {L"-E", L"other", L"-Tvs_6_0"};
  const Define define{L"INDEX", L"1"};
  const auto result = take<IDxcOperationResult>([&](auto out) {
    return compiler->Compile(source.get(), L"a.hlsl", L"main", L"ps_6_0", replaced, 3, &define, 1, nullptr, out);
  });
  EXPECT_EQ(contentsOf(*primaryOf(*result)), contentsOf(*texturedContainer()));

  const auto listing =
      take<IDxcBlobEncoding>([&](auto out) { return compiler->Disassemble(primaryOf(*result).get(), out); });
  EXPECT_NE(contentsOf(*listing).find("@dx.op.bufferLoad"), std::string::npos);
  const auto preprocessed = take<IDxcOperationResult>(
      [&](auto out) { return compiler->Preprocess(source.get(), L"a.hlsl", nullptr, 0, &define, 1, nullptr, out); });
  EXPECT_NE(contentsOf(*primaryOf(*preprocessed)).find("colors[1]"), std::string::npos);
}

TEST(DxcApi, ReadsHeadersOnlyThroughAHandler) {
  const auto includes =
      take<IDxcIncludeHandler>([](auto out) { return create<IDxcLibrary>(utilsClass)->CreateIncludeHandler(out); });
  const Buffer source = utf8("#include \"matrix_shape.hlsli\"\nvoid main() {}");
  const std::vector<WideText> arguments = {L"-Tps_6_0", L"-I", L"../../examples/include"};
  EXPECT_EQ(statusOf(*compile(source, arguments, includes.get())), Status::Ok);
  EXPECT_EQ(statusOf(*compile(source, arguments)), Status::Failed);
}

TEST(DxcApi, ReadsUtf16OnAnySystem) {
  const std::u16string text = u"\uFEFFaé€";
  for (const CodePage codePage : {CodePage::Unknown, CodePage::Utf16}) {
    const auto source = copyToBlob({text.data(), text.size() * sizeof(char16_t), codePage});
    const auto converted =
        take<IDxcBlobUtf8>([&](auto out) { return create<IDxcUtils>(utilsClass)->GetBlobAsUtf8(source.get(), out); });
    EXPECT_STREQ(converted->GetStringPointer(), "aé€");
  }
}

TEST(DxcApi, TheValidatorSignsInPlace) {
  const auto validator = create<IDxcValidator>(validatorClass);
  const auto validate = [&](IDxcBlob* file) {
    return statusOf(*take<IDxcOperationResult>(
        [&](auto out) { return validator->Validate(file, ValidatorFlag::InPlaceEdit, out); }));
  };
  const Ref<IDxcBlob> file = texturedContainer(L"-Vd");
  EXPECT_EQ(validate(file.get()), Status::Ok);
  EXPECT_EQ(contentsOf(*file), contentsOf(*texturedContainer()));
  EXPECT_FALSE(succeeded(validate(copyToBlob({file->GetBufferPointer(), 100}).get())));

  u32 major = 0, minor = 0;
  query<IDxcVersionInfo>(*validator)->GetVersion(&major, &minor);
  EXPECT_GE(std::pair(major, minor), std::pair(1U, 9U));
}

} // namespace
} // namespace dxilc::dxcapi
