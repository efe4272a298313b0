#pragma once

#include "host/llc/compile.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {

inline driver::Result compileIr(const std::string& text, std::vector<std::string> arguments = {}) {
  arguments.emplace_back("test.ll");
  return llc::compile(llc::parseOptions(arguments), text);
}

/// A compute shader around `body`. `%in` and `%out` point to the starts of the raw buffers t0 and u0, `%a` and `%b`
/// are the first two words of the input, and `call void @put(i32)` appends to the output.
inline std::string moduleAround(std::string_view body, const RunOptions& options = {}, u32 threads = 1) {
  return fmt::format(R"(target triple = "dxil-pc-shadermodel6.6-compute"
@written = internal global i32 0
{0}
define void @put(i32 %value) {{
  %offset = load i32, ptr @written
  %handle = call {2} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %place = call ptr @llvm.dx.resource.getpointer({2} %handle, i32 %offset)
  store i32 %value, ptr %place
  %next = add i32 %offset, 4
  store i32 %next, ptr @written
  ret void
}}
define void @main() convergent "hlsl.shader"="compute" "hlsl.numthreads"="{4},1,1" {{
entry:
  %source = call {3} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %target = call {2} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %in = call ptr @llvm.dx.resource.getpointer({3} %source, i32 0)
  %out = call ptr @llvm.dx.resource.getpointer({2} %target, i32 0)
  %a = load i32, ptr %in
  %b.place = getelementptr i32, ptr %in, i32 1
  %b = load i32, ptr %b.place
{1}
  ret void
}}
)",
                     options.declarations, body, R"(target("dx.RawBuffer", i8, 1, 0))",
                     R"(target("dx.RawBuffer", i8, 0, 0))", threads);
}

inline void expectText(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    EXPECT_NE(text.find(part), std::string::npos) << "no \"" << part << "\" in:\n" << text;
}

inline void expectError(const driver::Result& result, std::initializer_list<std::string_view> parts) {
  EXPECT_FALSE(result.succeeded);
  expectText(result.diagnostics, parts);
}

inline driver::Result compileBody(std::string_view body, std::string declarations = {}) {
  return compileIr(moduleAround(body, {.declarations = std::move(declarations)}));
}

/// The words of the output, which must be the same with -O0.
inline Uints runIr(std::string_view body, const RunOptions& options = {}, u32 threads = 1) {
  const auto runAt = [&](const std::string& level) {
    return runContainer(validContainerOf(compileIr(moduleAround(body, options, threads), {level}), level), options,
                        level);
  };
  Uints words = runAt("-O3");
  EXPECT_EQ(runAt("-O0"), words);
  return words;
}

} // namespace dxilc::test
