// Questions on the compiler's object.

#include "dxc-probe/questions.h"

#include "host/dxcapi/object.h"

#include <map>

namespace dxilc::probe {
namespace {

/// Gives headers from memory, and notes what it was asked for.
class MemoryHeaders final : public Object<IDxcIncludeHandler> {
public:
  MemoryHeaders(const Library& library, std::map<std::wstring, std::string> files,
                Status missing = Status::FileNotFound)
      : library_(library), files_(std::move(files)), missing_(missing) {}

  Status LoadSource(WideText path, IDxcBlob** source) override {
    asked_ += ' ' + quoted(path);
    const auto file = files_.find(path);
    *source = file == files_.end() ? nullptr : library_.copy(file->second).object.release();
    return *source ? Status::Ok : missing_;
  }

  const std::string& asked() const { return asked_; }

private:
  const Library& library_;
  std::map<std::wstring, std::string> files_;
  Status missing_;
  std::string asked_;
};

void askOfOlderCompiler(const Library& library) {
  const auto compiler = library.create<IDxcCompiler2>(compilerClass);
  const auto source = library.copy(pixelShader, CodePage::Utf8);
  const auto compile = [&](IDxcBlob* text, WideText name, WideText profile, const Arguments& arguments) {
    return take<IDxcOperationResult>(compiler, &IDxcCompiler::Compile, text, name, L"main", profile, arguments.data(),
                                     arguments.size(), nullptr, 0, nullptr);
  };
  for (const Arguments& arguments :
       std::vector<Arguments>{{}, {L"-Zi"}, {L"-Zi", L"-Qstrip_debug"}, {L"-Zs"}, {L"-frob"}})
    say("IDxcCompiler with " + commandOf(arguments), compile(source.get(), L"a.hlsl", L"ps_6_0", arguments));
  say("no source", compile(nullptr, L"a.hlsl", L"ps_6_0", {}));
  say("no profile", verdictOf(compile(source.get(), L"a.hlsl", nullptr, {L"-Tps_6_0"})));
  say("no name", verdictOf(compile(source.get(), nullptr, L"ps_6_0", {})));
  say("an empty name", verdictOf(compile(source.get(), L"", L"ps_6_0", {})));

  for (const bool takesPdb : {true, false}) {
    const Arguments arguments = {L"-Zi", L"-Fd", L"a.pdb"};
    IDxcOperationResult* result = nullptr;
    wchar_t* name = nullptr;
    IDxcBlob* pdb = nullptr;
    const Status status =
        compiler->CompileWithDebug(source.get(), L"a.hlsl", L"main", L"ps_6_0", arguments.data(), arguments.size(),
                                   nullptr, 0, nullptr, &result, &name, takesPdb ? &pdb : nullptr);
    say(takesPdb ? "CompileWithDebug" : "CompileWithDebug with no place for the PDB",
        Given<IDxcOperationResult>{status, Ref<IDxcOperationResult>(result)});
    say("  its name", name ? quoted(name) : "none");
    say("  its blob", pdb ? outline(*Ref<IDxcBlob>(pdb)) : "none");
    std::free(name);
  }
  say("Preprocess", take<IDxcOperationResult>(compiler, &IDxcCompiler::Preprocess, source.get(), L"a.hlsl", nullptr, 0,
                                              nullptr, 0, nullptr));
}

void askOfEncodings(const Library& library) {
  const std::string text(pixelShader);
  const std::wstring wide(text.begin(), text.end());
  const std::string wideBytes(reinterpret_cast<const char*>(wide.data()), wide.size() * sizeof(wchar_t));
  const std::tuple<const char*, std::string, CodePage> sources[] = {
      {"UTF-8 with a mark", "\xEF\xBB\xBF" + text, CodePage::Utf8},
      {"bytes with a mark", "\xEF\xBB\xBF" + text, CodePage::Unknown},
      {"bytes and zeros", text + std::string(3, '\0'), CodePage::Unknown},
      {"UTF-32", wideBytes, CodePage::Utf32},
      {"bytes with a mark of UTF-32", std::string("\xFF\xFE\0\0", 4) + wideBytes, CodePage::Unknown},
      {"nothing", "", CodePage::Utf8}};
  for (const auto& [name, bytes, codePage] : sources)
    say(fmt::format("a source of {}", name), verdictOf(library.compile(bufferOf(bytes, codePage), {L"-Tps_6_0"})));
}

void askOfMistakes(const Library& library) {
  const auto compiler = library.create<IDxcCompiler3>(compilerClass);
  const Buffer source = bufferOf(pixelShader);
  const WideText profile = L"-Tps_6_0";
  say("a null source", take<IDxcResult>(compiler, &IDxcCompiler3::Compile, nullptr, &profile, 1, nullptr));
  say("null arguments", take<IDxcResult>(compiler, &IDxcCompiler3::Compile, &source, nullptr, 1, nullptr));
  say("another interface", take<IDxcBlob>(compiler, &IDxcCompiler3::Compile, &source, &profile, 1, nullptr));
  say("no place for the result", compiler->Compile(&source, &profile, 1, nullptr, IDxcResult::id, nullptr));

  const auto result = library.compile(source, {profile});
  void* object = nullptr;
  say("an output that is not there", outputOf(*result, OutputKind::Pdb));
  say("an output as another interface", result->GetOutput(OutputKind::Object, IDxcBlobUtf8::id, &object, nullptr));
  say("no place for an output", result->GetOutput(OutputKind::Object, IDxcBlob::id, nullptr, nullptr));
  say("no place for the status", result->GetStatus(nullptr));
}

void askForHeaders(const Library& library, WideText sourceName, std::string_view source, Arguments arguments = {}) {
  const std::string question = fmt::format("{} in {} {}", quoted(source), quoted(sourceName), commandOf(arguments));
  MemoryHeaders headers(library, {{L"./dir/i.h", ""},
                                  {L"./dir/outer.h", "#include \"inner.h\"\n#include \"top.h\""},
                                  {L"./dir/inner.h", ""},
                                  {L"./top.h", "#pragma once"},
                                  {L"././top.h", ""},
                                  {L"./dir/../top.h", "#pragma once"},
                                  {L"./../up.h", ""},
                                  {L"/abs/i.h", ""}});
  arguments.insert(arguments.end(), {sourceName, L"-Tlib_6_3"});
  const std::string verdict = verdictOf(library.compile(bufferOf(source), arguments, &headers));
  say(question, verdict + ", asked for" + headers.asked());
}

std::string textOf(const Given<IDxcResult>& result, OutputKind kind) {
  const auto output = outputOf(*result, kind);
  return output.object ? quoted(bytesOf(*output)) : describe(output);
}

} // namespace

void askOfCompiles(const Library& library) {
  startSection("Compiles");
  const std::vector<Arguments> commands = {{},
                                           {L"-Fo", L"o", L"-Fe", L"e", L"-Fre", L"re", L"-Frs", L"rs", L"-Fsh", L"sh"},
                                           {L"-Qstrip_reflect", L"-Qstrip_rootsignature"},
                                           {L"-Zi"},
                                           {L"-Zi", L"-Qembed_debug", L"-Fd", L"folder/"},
                                           {L"-Zs", L"-Fd", L"a.pdb"},
                                           {L"-Zi", L"-Qpdb_in_private"},
                                           {L"-P", L"-Fi", L"i"},
                                           {L"-M"},
                                           {L"-E", L"none", L"-Fo", L"o"},

                                           {L"-Tps_6_99"},
                                           {L"-frob"}};
  for (Arguments arguments : commands) {
    const std::string question = "with " + commandOf(arguments);
    arguments.insert(arguments.begin(), {L"a.hlsl", L"-Tps_6_0"});
    say(question, library.compile(bufferOf(pixelShader), arguments));
  }
  say("a library", library.compile(bufferOf("export void f() {}"), {L"-Tlib_6_3"}));
  say("with -Vd", library.compile(bufferOf("void main() {}"), {L"-Tps_6_0", L"-Vd"}));
  say("a root signature", library.compile(bufferOf("#define RS \"CBV(b0)\""), {L"-Trootsig_1_1", L"-ERS"}));
  say("a warning", library.compile(bufferOf("float main(float2 v : V) : SV_Target { return v; }"), {L"-Tps_6_0"}));
  say("a failure to preprocess", verdictOf(library.compile(bufferOf("#error"), {L"-P", L"-Fi", L"i"})));
  say("the size of a hash", library.outputOf(pixelShader, {L"-Tps_6_0"}, OutputKind::ShaderHash).size());
  askOfEncodings(library);
  askOfMistakes(library);
  askOfOlderCompiler(library);
}

void askOfHeaders(const Library& library) {
  startSection("Headers");
  askForHeaders(library, L"a.hlsl", "#include \"dir/i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"dir\\i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"dir//i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"../up.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"/abs/i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"dir/outer.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"dir/i.h\"\n#include \"dir/i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"./top.h\"");
  askForHeaders(library, L"dir/a.hlsl", "#include \"i.h\"");
  askForHeaders(library, L"dir/a.hlsl", "#include \"../top.h\"");
  askForHeaders(library, L"./dir/a.hlsl", "#include \"i.h\"");
  askForHeaders(library, L"/abs/a.hlsl", "#include \"i.h\"");
  askForHeaders(library, L"a.hlsl", "#include \"i.h\"", {L"-Iother", L"-Idir/"});
  askForHeaders(library, L"a.hlsl", "#include <i.h>", {L"-I./other", L"-I/abs"});
  askForHeaders(library, L"a.hlsl", "#if __has_include(\"none.h\")\n#endif", {L"-Idir"});

  const Buffer nested = bufferOf("#include \"dir/outer.h\"\n#include \"dir/inner.h\"");
  const std::map<std::wstring, std::string> files = {
      {L"./dir/outer.h", "#include \"inner.h\"\n#include \"last.h\""}, {L"./dir/inner.h", ""}, {L"./dir/last.h", ""}};
  MemoryHeaders headers(library, files);
  say("the remarks of -H",
      textOf(library.compile(nested, {L"a.hlsl", L"-Tlib_6_3", L"-H"}, &headers), OutputKind::Remarks));
  say("the rule of -M", textOf(library.compile(nested, {L"a.hlsl", L"-Tlib_6_3", L"-M"}, &headers), OutputKind::Text));
  say("no handler", verdictOf(library.compile(nested, {L"-Tlib_6_3"})));
  MemoryHeaders silent(library, {{L"./dir/i.h", ""}}, Status::Ok);
  say("a handler that gives null for a missing header",
      verdictOf(library.compile(bufferOf("#include \"i.h\""), {L"-Tlib_6_3", L"-Idir"}, &silent)));

  MemoryHeaders data(library, {{L"private", "\xEF\xBB\xBFxy\r"}});
  const auto result = library.compile(bufferOf(pixelShader), {L"-Tps_6_0", L"-setprivate", L"private"}, &data);
  say("-setprivate asks for", data.asked());
  say("  and sets", quoted(library.partOf(bytesOf(*outputOf(*result, OutputKind::Object)), "PRIV")));
}

void askOfListings(const Library& library) {
  startSection("Listings");
  const std::string container = library.outputOf(pixelShader, {L"-Tps_6_0"});
  const std::string program = library.partOf(container, "DXIL");
  const std::pair<const char*, std::string> files[] = {
      {"a container", container},
      {"a DXIL part", program},
      {"bitcode", bitcodeIn(program)},
      {"a PDB", library.outputOf(pixelShader, {L"-Tps_6_0", L"-Zi"}, OutputKind::Pdb)},
      {"a root signature", library.outputOf(pixelShader, {L"-Tps_6_0"}, OutputKind::RootSignature)},
      {"half a container", container.substr(0, container.size() / 2)},
      {"text", std::string(pixelShader)}};
  for (const auto& [name, bytes] : files) {
    const Buffer file = bufferOf(bytes);
    say(name, take<IDxcResult>(library.create<IDxcCompiler3>(compilerClass), &IDxcCompiler3::Disassemble, &file));
    const auto listing = take<IDxcBlobEncoding>(library.create<IDxcCompiler>(compilerClass), &IDxcCompiler::Disassemble,
                                                library.copy(bytes).get());
    if (listing.object)
      say("  by IDxcCompiler, it has the code", bytesOf(*listing).find("@dx.op.bufferLoad") != std::string::npos);
    else
      say("  by IDxcCompiler", listing);
  }
}

} // namespace dxilc::probe
