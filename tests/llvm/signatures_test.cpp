#include "shader.h"

namespace dxilc::test {
namespace {

driver::Result compileStage(std::string_view stage, std::string_view body, std::vector<std::string> arguments,
                            std::string_view metadata = {}) {
  return compileIr(fmt::format(R"(target triple = "dxil-pc-shadermodel6.0-{0}"
    define void @main() "hlsl.shader"="{0}" {{
      {1}
      ret void
    }}
    {2})",
                               stage, body, metadata),
                   std::move(arguments));
}

constexpr std::string_view twoInputsAndOutputs = R"(
  %SV_Position0 = call <4 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  %UV3 = call [2 x <2 x i32>] @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %SV_Position0)
  call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, float poison))";

TEST(LlvmSignatures, NameInputsByTheirValuesAndOutputsByAnOption) {
  const driver::Result result =
      compileStage("pixel", twoInputsAndOutputs, {"-output-semantics", "SV_Target2,SV_Depth"});
  EXPECT_EQ(result.diagnostics, "");
  expectText(result.listing, {"SV_Position              0   xyzw", "UV                       4   xy",
                              "SV_Target                2   xyzw", "SV_Depth                 0    N/A"});
  EXPECT_NO_THROW(validContainerOf(result, ""));
}

TEST(LlvmSignatures, AreNeverGuessed) {
  const auto withOutputs = [](const char* list) {
    return compileStage("pixel", twoInputsAndOutputs, {"-output-semantics", list});
  };
  expectError(compileStage("pixel", twoInputsAndOutputs, {}),
              {"output 1 has no semantic", "-output-semantics SV_Target0"});
  expectError(withOutputs("SV_Target"), {"output 2 has no semantic"});
  expectError(withOutputs("SV_Target,SV_Depth,SV_Target1"), {"-output-semantics gives 3, but the IR leaves 2"});
  expectError(withOutputs("SV_Target,a b"), {"'a b' is not a semantic"});
  expectError(withOutputs("SV_Target,COLOR"), {"'COLOR' is not supported for an output"});
  expectError(compileIr(moduleAround(""), {"-output-semantics", "A"}), {"one vertex or pixel shader"});
}

TEST(LlvmSignatures, NameInputsByAnOptionIfClangHasDiscardedNames) {
  constexpr std::string_view body = R"(
    %1 = call <4 x float> @llvm.dx.load.input(i32 4, i32 0, i32 0, i8 0, i32 poison)
    call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %1)
    call void @llvm.dx.store.output(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float> %1))";
  expectError(compileStage("vertex", body, {}), {"input 1 has no semantic", "-input-semantics"});
  const driver::Result result =
      compileStage("vertex", body, {"-input-semantics", "PLACE", "-output-semantics", "COLOR1,SV_Position"});
  expectText(result.listing,
             {"PLACE                    0   xyzw        0", "COLOR                    1   xyzw        0",
              "SV_Position              0   xyzw        1"});
}

TEST(LlvmSignatures, ComeFromMetadataWhereItIs) {
  constexpr std::string_view body = R"(
    %x = call <2 x float> @llvm.dx.load.input(i32 0, i32 1, i8 1, i32 poison)
    call void @llvm.dx.store.output(i32 0, i32 0, i8 0, <2 x float> %x))";
  const auto withColumns = [&](u32 columns, std::vector<std::string> arguments = {}) {
    return compileStage("pixel", body, std::move(arguments),
                        fmt::format(R"(!dx.semantic.signatures = !{{!0}}
      !0 = !{{ptr @main, !{{!1}}, !{{!2}}}}
      !1 = !{{i32 0, !"UV", i32 9, i32 0, !{{i32 4, i32 5}}, i32 3, i32 2, i8 {}, i32 -1, i8 -1, i8 0, i8 0, i32 0}}
      !2 = !{{i32 0, !"SV_Target", i32 9, i32 16, !{{i32 3}}, i32 0, i32 1, i8 2, i32 -1, i8 -1, i8 0, i8 0, i32 0}})",
                                    columns));
  };
  expectText(withColumns(3).listing, {"UV                       5   xyz", "SV_Target                3   xy", "centroid",
                                      "(i32 4, i32 0, i32 1, i8 2, i32 undef)"});
  expectError(withColumns(2), {"no such element, row or column"});
  expectError(withColumns(5), {"'UV' of !dx.semantic.signatures is not valid"});
  expectError(withColumns(3, {"-output-semantics", "SV_Target"}), {"the IR leaves 0"});
}

} // namespace
} // namespace dxilc::test
