#include "lsp/client.h"

namespace dxilc::lsp {
namespace {

constexpr std::string_view shader = R"hlsl(#include "other.hlsli"
#define JOIN(a, ...) a##__VA_ARGS__
#if defined(JOIN) && !defined FAST || __has_include(<none>)
#pragma pack_matrix(row_major)
#elif 1
#undef JOIN
#endif
namespace n { enum class Mode : uint { A = 1 }; using Pair = float2; }
template <typename T, int N = 2> struct Box : Base {
  T v[N]; uint bits : 3;
  T operator[](int i) { return v[i]; }
};
cbuffer Frame : register(b1, space2) { float4x4 view : packoffset(c1); };
RWStructuredBuffer<Box<float> > boxes;
[numthreads(8, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  for (int i = 0, j = (int)n::Mode::A; i < j; ++i)
    switch (i) { case 0: do { boxes[id.x].JOIN(b, its) = i ? view._m01 : max(boxes[0][j], 1.5f); } while (false); }
}
)hlsl";

/// Half-written text has tokens with no place and declarations with no name.
class Typing : public LspTest {
protected:
  void askEverything(const std::string& text) {
    open(text);
    idle();
    for (const std::string feature : {"completion", "signatureHelp", "hover", "definition", "documentHighlight",
                                      "references", "documentSymbol", "semanticTokens/full"})
      ASSERT_TRUE(request("textDocument/" + feature).as_object().contains("result")) << feature << " of " << text;
    received_.clear();
  }

  void SetUp() override {
    save("other.hlsli", "struct Base { int id; };");
    start(R"({"arguments": "-T cs_6_0"})");
    open(std::string(shader));
    ASSERT_THAT(diagnostics(), IsEmpty());
  }
};

TEST_F(Typing, IsAnsweredAfterEachLetterAtTheEnd) {
  for (size_t length = 0; length <= shader.size(); ++length)
    askEverything(fmt::format("{}$", shader.substr(0, length)));
}

TEST_F(Typing, IsAnsweredAfterEachLetterOfALineInTheMiddle) {
  for (size_t length = 0; length < shader.size(); ++length)
    askEverything(fmt::format("{}${}", shader.substr(0, length), shader.substr(shader.find('\n', length))));
}

} // namespace
} // namespace dxilc::lsp
