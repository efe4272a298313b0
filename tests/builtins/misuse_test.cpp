// Calls each built-in as its description says, with arguments that are known only at run time, in stages and shader
// models where it may not belong. Whatever is reported must be in the user's terms.

#include "hlsl/sema/builtins/description.h"
#include "host/driver/compile.h"
#include "host/driver/wording.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>
#include <regex>

namespace dxilc::sema {
namespace {

struct Setting {
  const char* options;
  const char* head;
};

constexpr Setting settings[] = {
    {"-T cs_6_0", "[numthreads(3, 1, 1)] void main(uint n : SV_GroupIndex)"},
    {"-T vs_6_8", "void main(uint n : N)"},
    {"-T ps_6_0", "void main(nointerpolation uint n : N)"},
    {"-T ps_6_6 -spirv", "void main(nointerpolation uint n : N)"},
    {"-T lib_6_9", "struct P { uint n; }; [shader(\"callable\")] void main(inout P p)"},
};

struct Receiver {
  ObjectKind kind;
  const char* declaration;
};

constexpr Receiver receivers[] = {
    {ObjectKind::Texture2D, "Texture2D object;"},
    {ObjectKind::TextureCubeArray, "TextureCubeArray object;"},
    {ObjectKind::Texture2DMS, "Texture2DMS<float4> object;"},
    {ObjectKind::RWTexture2D, "RWTexture2D<float4> object;"},
    {ObjectKind::RWTexture2DMS, "RWTexture2DMS<float4> object;"},
    {ObjectKind::RasterizerOrderedBuffer, "RasterizerOrderedBuffer<float4> object;"},
    {ObjectKind::FeedbackTexture2D, "FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> object;"},
    {ObjectKind::RWByteAddressBuffer, "RWByteAddressBuffer object;"},
    {ObjectKind::RWStructuredBuffer, "RWStructuredBuffer<float4> object;"},
    {ObjectKind::RayQuery, "static RayQuery<0> object;"},
    {ObjectKind::HitObject, "static dx::HitObject object;"},
};

/// Gives the letters of a description a meaning.
std::string concrete(const std::string& text, const std::string& legend) {
  static const std::regex extent(R"(([a-z0-9]|_t|x|, )[MNK]\b|([a-z])[MNK](?=x))"), letter(R"(\bT\b)");
  const char* type = legend.ends_with("struct")    ? "Plain"
                     : legend.ends_with("written") ? "RWByteAddressBuffer"
                                                   : "uint";
  return std::regex_replace(std::regex_replace(text, extent, "$01$022"), letter, type);
}

struct Call {
  std::string globals;
  std::string body;
};

Call callOf(const std::string& callee, const OverloadDescription& overload) {
  static const std::regex form(R"(\[?(out |inout )?(.*) (\w+)\]?)");
  Call call;
  std::string arguments, uses;
  for (const std::string& parameter : overload.parameters) {
    std::smatch parts;
    if (!std::regex_match(parameter, parts, form))
      continue;
    const std::string type = concrete(parts[2], overload.legend), name = "the_" + parts[3].str();
    const bool isValue = type == "RayDesc" || type == "Plain" || (type[0] >= 'a' && !type.starts_with("dx::"));
    if (parts[1] == "inout " && type != "Plain")
      appendFormat(call.globals, "groupshared {} {};\n", type, name);
    else if (isValue)
      appendFormat(call.body, "{0} {1} = ({0})io[1];\n", type, name);
    else
      appendFormat(type.starts_with("dx::") || type == "RayQuery" ? call.body : call.globals, "{} {};\n",
                   type == "RayQuery" ? "RayQuery<0>" : type, name);
    arguments += (arguments.empty() ? "" : ", ") + name;
    if (parts[1] == "out ")
      appendFormat(uses, "io[2] += (uint){};\n", name);
  }
  const bool givesNumber = !std::regex_search(overload.declaration, std::regex("^(static )?(void|dx::|[A-Z]\\w)"));
  appendFormat(call.body, "{}{}({});\n{}", givesNumber ? "io[0] = (uint)" : "", callee, arguments, uses);
  return call;
}

void expectPlainWords(const std::string& source, const char* options) {
  static const std::regex word(R"(\w+)"),
      jargon(R"(internal|dx\.|undef|operand '|handle|<coordinates|<axes|<\*>|\w[!?][ ,)])");
  for (const driver::Message& message : test::runCompiler(source, options).messages) {
    const std::string text = message.text.substr(0, message.text.rfind(" ["));
    bool isPlain = !std::regex_search(text, jargon);
    for (auto match = std::sregex_iterator(text.begin(), text.end(), word); match != std::sregex_iterator(); ++match)
      isPlain &= !driver::namesOnlyDxilOperation(match->str());
    EXPECT_TRUE(isPlain) << message.text << '\n' << options << '\n' << source;
  }
}

void misuse(const Call& call) {
  for (const Setting& setting : settings)
    expectPlainWords(fmt::format("struct Plain {{ float2 a; }}; RWStructuredBuffer<uint> io;\n{}{} {{\n{}}}",
                                 call.globals, setting.head, call.body),
                     setting.options);
}

TEST(Misuse, OfAFunctionIsReportedInTermsOfHlsl) {
  for (const std::string_view name : builtinNames(std::nullopt))
    for (const OverloadDescription& overload : describeOverloads(findBuiltinFunction(name), nullptr))
      misuse(callOf(std::string(name), overload));
}

TEST(Misuse, OfAMethodIsReportedInTermsOfHlsl) {
  Arena arena;
  TypeTable types(arena);
  for (const auto& [kind, declaration] : receivers) {
    const Type* object = types.object(kind, types.vector(Scalar::Float, 4));
    for (const std::string_view name : builtinNames(kind)) {
      for (const OverloadDescription& overload : describeOverloads(findBuiltinMethod(kind, name), object)) {
        Call call = callOf("object." + std::string(name == "[]" ? "operator[]" : name), overload);
        call.globals += declaration;
        misuse(call);
      }
    }
  }
}

TEST(Description, ReadsAsHlsl) {
  Arena arena;
  TypeTable types(arena);
  const auto describe = [&](std::string_view name, std::optional<ObjectKind> kind = {}) {
    const Type* object = kind ? types.object(*kind, types.vector(Scalar::Float, 3)) : nullptr;
    return describeOverloads(kind ? findBuiltinMethod(*kind, name) : findBuiltinFunction(name), object)
        .back()
        .declaration;
  };
  EXPECT_EQ(describe("clamp"), "T clamp(T x, T low, T high)");
  EXPECT_EQ(describe("refract"), "floatN refract(floatN incident, floatN normal, float ratio)");
  EXPECT_EQ(describe("mul"), "matrix<T, M, N> mul(matrix<T, M, K> a, matrix<T, K, N> b)");
  EXPECT_EQ(describe("SampleLevel", ObjectKind::TextureCube),
            "float3 SampleLevel(SamplerState sampler, float3 location, float level, [out uint status])");
  EXPECT_EQ(describe("GetDimensions", ObjectKind::RWTexture2DArray),
            "void GetDimensions(out uint width, out uint height, out uint elements)");
  EXPECT_EQ(describe("mips[][]", ObjectKind::Texture2D), "float3 mips[uint level][uint2 location]");
}

TEST(Description, ExplainsItsLetters) {
  const std::pair<const char*, const char*> legends[] = {
      {"all", "T is a scalar, vector or matrix of numbers or bools"},
      {"asint16", "T is a scalar, vector or matrix of half, int16_t or uint16_t"},
      {"dot", "T stands for numbers"},
      {"sin", "N is any length; scalars and matrices work too"},
      {"CallShader", "T is a struct"},
      {"vk::RawBufferLoad", "T is uint, or the type in angle brackets, or that of the value"}};
  for (const auto& [name, legend] : legends)
    EXPECT_EQ(describeOverload(findBuiltinFunction(name), nullptr).legend, legend);
  const std::vector<OverloadDescription> barriers = describeOverloads(findBuiltinFunction("Barrier"), nullptr);
  EXPECT_EQ(barriers.at(1).legend, "T is a resource that can be written");
  EXPECT_EQ(barriers.at(2).legend, "T is a node's record");
  Arena arena;
  const Type* heap = TypeTable(arena).object(ObjectKind::ResourceHeap);
  EXPECT_EQ(describeOverload(findBuiltinMethod(heap->object, "[]"), heap).legend,
            "T is the type of the variable that takes it");
}

} // namespace
} // namespace dxilc::sema
