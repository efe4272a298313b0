// The kinds of texture that no case runs, and calls that LLVM's verifier cannot check.

#include "shader.h"

namespace dxilc::test {
namespace {

/// `%t` is a texture of the type, which the body spells as {0}, and `%s` a sampler, whose type is {1}.
driver::Result compileWithTexture(std::string_view parameters, std::string_view body) {
  const std::string text = R"(
    %t = call {0} @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr null)
    %s = call {1} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  )" + std::string(body);
  return compileBody(fmt::format(fmt::runtime(text), fmt::format(R"(target("dx.Texture", {}))", parameters),
                                 R"(target("dx.Sampler", 0))"));
}

TEST(LlvmTextures, TakeTheCoordinatesOfTheirKind) {
  expectText(compileWithTexture("float, 0, 0, 0, 7", R"(
    %x = call float @llvm.dx.resource.samplegrad.clamp({0} %t, {1} %s, <3 x float> <float 1.0, float 2.0, float 3.0>,
      <2 x float> splat (float 4.0), <2 x float> splat (float 5.0), <2 x i32> <i32 6, i32 7>, float 8.0)
    store float %x, ptr %out)")
                 .listing,
             {"2darray",
              "float 3.000000e+00, float undef, i32 6, i32 7, i32 undef, float 4.000000e+00, float 4.000000e+00, "
              "float undef, float 5.000000e+00, float 5.000000e+00, float undef, float 8.000000e+00)"});
  expectText(compileWithTexture("<4 x float>, 0, 0, 0, 5", R"(
    %x = call <4 x float> @llvm.dx.resource.gather({0} %t, {1} %s, <3 x float> splat (float 1.0), i32 2, <3 x i32> zeroinitializer)
    store <4 x float> %x, ptr %out)")
                 .listing,
             {" cube ", "float 1.000000e+00, float undef, i32 undef, i32 undef, i32 2)"});
  expectText(compileWithTexture("i32, 1, 0, 0, 4", R"(
    %p = call ptr @llvm.dx.resource.getpointer({0} %t, <3 x i32> <i32 1, i32 2, i32 3>)
    %old = call i32 @llvm.dx.interlocked.or(ptr %p, i32 4))")
                 .listing,
             {"u32          3d", "i32 2, i32 1, i32 2, i32 3, i32 4)  ; AtomicBinOp"});
}

TEST(LlvmTextures, RefuseOperandsThatDoNotFit) {
  const std::pair<std::string_view, std::string_view> faults[]{
      {"float @llvm.dx.resource.sample({0} %t, {1} %s)", "too few operands"},
      {"float @llvm.dx.resource.sample({0} %t, {1} %s, float 0.0, i32 0)", "operand 3 must have 2 lanes"},
      {"float @llvm.dx.resource.sample({0} %t, {1} %s, <2 x i32> poison, <2 x i32> poison)", "not those that"},
      {"float @llvm.dx.resource.sample({0} %t, {0} %t)", "not that of a sampler"},
      {"float @llvm.dx.resource.sample({1} %s)", "not that of a texture"},
      {"[5 x float] @llvm.dx.resource.sample({0} %t, {1} %s, <2 x float> poison, <2 x i32> poison)", "one to four"},
      {"float @llvm.dx.resource.getdimensions.xy({0} %t)", "cannot give a result of this type"},
      {"ptr @llvm.dx.resource.getpointer({0} %t, i32 0)", "no element at an index of the type 'i32'"},
      {"ptr @llvm.dx.resource.getpointer({1} %s, i32 0)", "a sampler has no elements"},
      {"i32 @llvm.dx.resource.gettexelpointer({0} %t)", "must take a handle and give a pointer"},
      {"i32 @llvm.dx.wave.prefix.sum(ptr %in)", "must be an integer"},
      {"i32 @llvm.dx.quad.read.across.x({{}} poison)", "holds no value"},
      {"i32 @llvm.dx.unheard.of()", "not supported"}};
  for (const auto& [call, message] : faults)
    expectError(compileWithTexture("float, 0, 0, 0, 2", fmt::format("%x = call {}", call)), {message, "%x = call"});
}

} // namespace
} // namespace dxilc::test
