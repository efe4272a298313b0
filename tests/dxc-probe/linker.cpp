// Questions on the linker.

#include "dxc-probe/questions.h"

namespace dxilc::probe {

void askOfLinker(const Library& library) {
  startSection("The linker");
  const auto linker = library.create<IDxcLinker>(linkerClass);
  const auto add = [&](WideText name, std::string_view file) {
    return linker->RegisterLibrary(name, library.copy(file).get());
  };
  const std::string callee = library.outputOf("export float4 f() { return 1; }", {L"-Tlib_6_3"});
  const std::string caller = library.outputOf(
      R"(float4 f(); [shader("pixel")] [RootSignature("")] float4 main() : SV_Target { return f(); })", {L"-Tlib_6_7"});
  say("registering", add(L"callee", callee));
  say("  another", add(L"caller", caller));
  say("  a name again", add(L"callee", caller));
  say("  no name", add(nullptr, callee));
  say("  no library", linker->RegisterLibrary(L"null", nullptr));
  say("  text fails", !succeeded(add(L"text", pixelShader)));

  const auto link = [&](WideText entryPoint, WideText profile, const Arguments& names,
                        const Arguments& arguments = {}) {
    return take<IDxcOperationResult>(linker, &IDxcLinker::Link, entryPoint, profile, names.data(),
                                     static_cast<u32>(names.size()), arguments.data(),
                                     static_cast<u32>(arguments.size()));
  };
  const auto shader = link(L"main", L"ps_6_7", {L"caller", L"callee"});
  say("a shader", verdictOf(shader));
  const auto outputs = take<IDxcResult>(shader, &IUnknown::QueryInterface);
  for (const OutputKind kind : {OutputKind::Object, OutputKind::Errors, OutputKind::Reflection,
                                OutputKind::RootSignature, OutputKind::ShaderHash, OutputKind::Pdb})
    say(fmt::format("  has output {}", static_cast<u32>(kind)), outputs->HasOutput(kind));
  say("the same libraries again, as one", verdictOf(link(nullptr, L"lib_6_7", {L"callee", L"caller"})));
  say("with exports", verdictOf(link(L"", L"lib_6_7", {L"callee", L"caller"}, {L"-exports", L"g=f"})));
  say("a function is missing", verdictOf(link(L"main", L"ps_6_7", {L"caller"})));
  say("a name is not registered", verdictOf(link(L"main", L"ps_6_7", {L"caller", L"callee", L"other"})));
  say("an unknown option", verdictOf(link(L"main", L"ps_6_7", {L"caller", L"callee"}, {L"-unknown"})));
  say("no libraries", verdictOf(link(L"main", L"ps_6_7", {})));
  say("no profile", verdictOf(link(L"main", nullptr, {L"caller"})));
}

} // namespace dxilc::probe
