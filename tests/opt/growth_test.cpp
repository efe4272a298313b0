// Code whose size would be quadratic, if it were compiled in the plainest way.

#include "base/format.h"
#include "code.h"

namespace dxilc::test {
namespace {

std::string repeatedText(int count, std::string_view pattern) {
  std::string text;
  for (int number = 0; number < count; ++number)
    text += fmt::format(fmt::runtime(pattern), number);
  return text;
}

std::string texturesAndSamplers(int count) {
  return repeatedText(count, "Texture2D t{0} : register(t{0}, space1); SamplerState s{0};");
}

TEST(ResourceChoices, ATextureAndASamplerThatAreChosenTogetherStayTogether) {
  for (const std::string_view choice : {"if (input[{0}]) {{ image = t{0}; filter = s{0}; }}",
                                        "[branch] if (input[{0}]) {{ image = t{0}; filter = s{0}; }}"}) {
    const std::string body = "Texture2D image = t0; SamplerState filter = s0; while (output[1]--) {" +
                             repeatedText(9, choice) + "} put(image.SampleLevel(filter, 0, 0).x);";
    EXPECT_EQ(occurrences(codeOf(body, "uint", texturesAndSamplers(9)), "@dx.op.sampleLevel"), 9);
  }
}

TEST(ResourceChoices, AChoiceFromAnEarlierIterationMeetsEveryOther) {
  const char* body = R"(
    Texture2D image = t0; SamplerState filter = s0, next = s0;
    for (uint i = 0; i < input[0]; ++i) {
      const bool second = input[i];
      filter = next;
      image = t0; next = s0;
      if (second) { image = t1; next = s1; }
    }
    put(image.SampleLevel(filter, 0, 0).x);)";
  EXPECT_EQ(occurrences(codeOf(body, "uint", texturesAndSamplers(2)), "@dx.op.sampleLevel"), 4);
}

TEST(ResourceChoices, TooManyCombinationsAreRefused) {
  const std::string body = "Texture2D image = t0; SamplerState filter = s0;" +
                           repeatedText(40, "if (input[{0}] == 1) image = t{0}; if (input[{0}] == 2) filter = s{0};") +
                           repeatedText(200, "put(image.SampleLevel(filter, {0}, 0).x);");
  EXPECT_NE(diagnosticsOf(shaderAround(body, "uint", texturesAndSamplers(40)))
                .find("error: choosing among resources at run time takes more than 2097152 steps; index an array of "
                      "them instead"),
            std::string::npos);
}

TEST(WideSwitches, VariablesThatEachHaveACaseStayInMemory) {
  const auto bodyOf = [](int count) {
    return repeatedText(count, "uint v{0} = 1;") + "switch (input[0]) {" +
           repeatedText(count, "case {0}: v{0} = input[1]; break;") + "} uint sum = 0;" +
           repeatedText(count, "sum += v{0} * {0};") + "put(sum);";
  };
  EXPECT_EQ(occurrences(codeOf(bodyOf(20)), "alloca"), 0);
  EXPECT_EQ(occurrences(codeOf(bodyOf(300)), " phi "), 0);
  EXPECT_EQ(evaluate(bodyOf(300), {.input = {7, 11}}), (Uints{299 * 150 + 70}));
}

} // namespace
} // namespace dxilc::test
