// Changes to HLSL that keep its brackets matched and its tokens whole, so that most results get past the parser.

#include "fuzz/random.h"
#include "fuzz/targets/compile.h"

#include <algorithm>
#include <cctype>
#include <string>

namespace dxilc::fuzz::compile_target {
namespace {

using Words = std::vector<std::string_view>;

Words wordsOf(std::string_view list) {
  Words words;
  for (size_t at = 0, end = 0; at < list.size(); at = end + 1)
    words.push_back(list.substr(at, (end = std::min(list.find(' ', at), list.size())) - at));
  return words;
}

/// A word of one of these can often stand for another.
const std::vector<Words>& families() {
  static const std::vector<Words> all{
      wordsOf(
          "bool int uint float half double int64_t uint64_t uint16_t min16float min16int void auto bool3 int2 uint2 "
          "uint3 uint4 float1 float2 float3 float4 half4 double2 float2x2 float3x4 float4x4 int1x3 bool2x2 "
          "vector<float,7> SamplerState ByteAddressBuffer RWByteAddressBuffer RayDesc RayQuery<0> Texture2D string"),
      wordsOf("Buffer RWBuffer StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer Texture1D "
              "Texture2D RWTexture2D Texture2DArray Texture2DMS TextureCube RWTexture3D TriangleStream"),
      wordsOf("const static in out inout uniform precise groupshared row_major column_major export inline typedef "
              "extern nointerpolation globallycoherent unsigned snorm"),
      wordsOf("+ - * / % << >> & | ^ && || < > <= >= == != = += *= >>= |= ,"),
      wordsOf("0 1 2 3 4 5 16 33 255 -1 0.5 1e30 1u 1h 2.0L 0x80000000 4294967295 0xffffffffffffffffull true \"a\""),
      wordsOf("abs min mad dot mul lerp pow sign asuint asfloat asdouble countbits f32tof16 transpose determinant any "
              "select sincos frexp ddx WaveActiveSum WaveReadLaneAt InterlockedAdd NonUniformResourceIndex sizeof"),
      wordsOf("x y w xy zyx xxxx rgba _m00 _11_22 Load Load2 Store Sample GetDimensions Append"),
      wordsOf("struct class union enum namespace cbuffer tbuffer"),
      wordsOf("if while switch"),
      wordsOf("break continue return discard")};
  return all;
}
constexpr size_t typeFamily = 0, modifierFamily = 2, operatorFamily = 3, numberFamily = 4, functionFamily = 5,
                 memberFamily = 6;

bool isWordLetter(char letter) { return std::isalnum(static_cast<u8>(letter)) != 0 || letter == '_'; }
bool isName(std::string_view token) { return isWordLetter(token[0]) && std::isdigit(static_cast<u8>(token[0])) == 0; }

size_t endOfToken(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest[0] == '#' || rest.starts_with("//"))
    return std::min(text.find('\n', at), text.size());
  if (rest[0] == '"')
    return std::min(text.find('"', at + 1), text.size() - 1) + 1;
  if (!isWordLetter(rest[0])) {
    const bool isDoubled =
        rest.size() > 1 && rest[1] == rest[0] && std::string_view("+-<>&|:").find(rest[0]) != std::string_view::npos;
    const size_t length = isDoubled ? 2 : 1;
    const bool assigns = rest.substr(length).starts_with('=') &&
                         std::string_view("+-*/%<>&|^=!").find(rest[0]) != std::string_view::npos;
    return at + length + assigns;
  }
  while (at < text.size() && (isWordLetter(text[at]) || (text[at] == '.' && !isName(rest))))
    ++at;
  return at;
}

/// A source, with views of its parts. The line of options is none of them.
class Outline {
public:
  explicit Outline(Input input) : text_(input.begin(), input.end()) {
    for (size_t at = text_.find('\n'); (at = text_.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
      const std::string_view token = std::string_view(text_).substr(at, endOfToken(text_, at) - at);
      at += token.size();
      if (token[0] != '#' && !token.starts_with("//"))
        tokens.push_back(token);
    }
    findNesting();
  }
  Outline(const Outline&) = delete;

  std::vector<u8> replacing(std::string_view part, std::string_view with) const {
    std::string text = text_;
    text.replace(part.data() - text_.data(), part.size(), with);
    return {text.begin(), text.end()};
  }
  std::string_view endOfOptions() const {
    return std::string_view(text_).substr(std::min(text_.find('\n'), text_.size()), 0);
  }

  /// The statement or declaration that holds a place, or nothing.
  std::string_view innermostAround(size_t offset) const {
    for (const Words* parts : {&statements, &declarations})
      for (const std::string_view part : *parts)
        if (offset - static_cast<size_t>(part.data() - text_.data()) < part.size())
          return part;
    return {};
  }

  Words tokens;
  /// Declarations at the top, and whatever stands within braces.
  Words declarations, statements;
  /// Arguments, indices and what follows `=` or `return`.
  Words expressions;

private:
  struct Level {
    char bracket;
    size_t statement, expression;
  };

  void findNesting() {
    constexpr size_t nowhere = ~size_t{0};
    std::vector<Level> open{{'{', 0, nowhere}};
    const auto note = [&](Words& list, size_t first, size_t end) {
      if (first < end)
        list.emplace_back(tokens[first].data(), tokens[end - 1].data() + tokens[end - 1].size());
    };
    for (size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view token = tokens[at];
      const bool closes = token == ")" || token == "]" || token == "}";
      if (closes || token == "," || token == ";") {
        note(expressions, open.back().expression, at);
        open.back().expression = open.back().bracket == '{' ? nowhere : at + 1;
      }
      if (closes && open.size() > 1)
        open.pop_back();
      if (token == "(" || token == "[" || token == "{")
        open.push_back({token[0], at + 1, token == "{" ? nowhere : at + 1});
      if (token == "=" || token == "return")
        open.back().expression = at + 1;
      const bool goesOn = at + 1 < tokens.size() && (tokens[at + 1] == ";" || tokens[at + 1] == "else");
      if ((token == ";" || token == "}") && !goesOn && open.back().bracket == '{') {
        note(open.size() == 1 ? declarations : statements, open.back().statement, at + 1);
        open.back().statement = at + 1;
      }
    }
  }

  const std::string text_;
};

class Mutator {
public:
  Mutator(Input input, u32 seed) : input_(input), source_(input), random_(seed) {}

  std::vector<u8> mutate() {
    if (source_.statements.empty() || source_.expressions.empty())
      return {};
    // What is at fault goes, or errors would pile up until no input got past the checker.
    if (const std::optional<size_t> error = random_.oneIn(8) ? std::nullopt : offsetOfError(input_))
      if (const std::string_view faulty = source_.innermostAround(*error); !faulty.empty())
        return source_.replacing(faulty, "");
    switch (random_.below(16)) {
    case 0: return random_.oneIn(8) ? std::vector<u8>() : changeToken();
    case 1: return addOption();
    case 2:
    case 3:
    case 4: return transplant(source_);
    case 5: return source_.replacing(random_.pick(source_.statements), "");
    case 6: return wrapStatement();
    case 7:
    case 8:
    case 9: return wrapExpression();
    default: return changeToken();
    }
  }

  /// Copies a declaration, a statement or an expression to a place where one stands.
  std::vector<u8> transplant(const Outline& donor) {
    constexpr Words Outline::*kinds[] = {&Outline::declarations, &Outline::statements, &Outline::expressions};
    const auto kind = random_.pick(kinds);
    if ((donor.*kind).empty() || (source_.*kind).empty())
      return {};
    const std::string_view place = random_.pick(source_.*kind);
    return source_.replacing(kind == &Outline::expressions ? place : place.substr(0, 0), random_.pick(donor.*kind));
  }

private:
  std::string anyOf(size_t family) { return std::string(random_.pick(families()[family])); }

  std::string anyName() {
    for (int attempt = 0; attempt < 20; ++attempt)
      if (const std::string_view token = random_.pick(source_.tokens); isName(token) && !familyOf(token))
        return std::string(token);
    return "x";
  }

  static const Words* familyOf(std::string_view token) {
    if (std::isdigit(static_cast<u8>(token[0])) != 0)
      return &families()[numberFamily];
    const auto found =
        std::ranges::find_if(families(), [&](const Words& words) { return std::ranges::count(words, token) != 0; });
    return found == families().end() ? nullptr : &*found;
  }

  std::vector<u8> addOption() {
    constexpr std::string_view options[] = {" -Od",       " -Zi",       " -Zpr",       " -Gis",
                                            " -HV 2016",  " -HV 2018",  " -HV 202x",   " -enable-16bit-types",
                                            " -T cs_6_0", " -T cs_6_9", " -T lib_6_9", " -T ps_6_6"};
    return source_.replacing(source_.endOfOptions(), random_.pick(options));
  }

  std::vector<u8> changeToken() {
    std::string_view token = random_.pick(source_.tokens);
    for (int attempt = 0; attempt < 20 && !isName(token) && (!familyOf(token) || token == ","); ++attempt)
      token = random_.pick(source_.tokens);
    const Words* family = familyOf(token);
    if (family == &families()[typeFamily] && random_.oneIn(4))
      return source_.replacing(token, random_.oneIn(2) ? anyName() : anyOf(modifierFamily) + " " + std::string(token));
    return source_.replacing(token, family ? " " + std::string(random_.pick(*family)) + " " : anyName());
  }

  /// In a pattern, @ is the part itself, T a type, N a name, K a number, O an operator, F a function, M a member and E
  /// an expression.
  std::vector<u8> wrap(std::string_view part, std::string_view pattern) {
    std::string text;
    for (const char code : pattern) {
      switch (code) {
      case '@': text += part; break;
      case 'T': text += random_.oneIn(4) ? anyName() : anyOf(typeFamily); break;
      case 'N': text += anyName(); break;
      case 'K': text += anyOf(numberFamily); break;
      case 'O': text += anyOf(operatorFamily); break;
      case 'F': text += anyOf(functionFamily); break;
      case 'M': text += anyOf(memberFamily); break;
      case 'E': text += random_.oneIn(2) ? part : random_.pick(source_.expressions); break;
      default: text += code;
      }
    }
    return source_.replacing(part, text);
  }

  std::vector<u8> wrapExpression() {
    constexpr std::string_view patterns[] = {"(T)(@)",    "(T[K])(@)", "T(@, E)",   "(@).M",  "(@).N",   "(@)[E]",
                                             "(@) O (E)", "(@) O K",   "E ? @ : E", "F(@)",   "F(@, E)", "N(@)",
                                             "-(@)",      "!(@)",      "(@)++",     "{@, E}", "N::N",    "N<T>(@)"};
    const std::string_view part = random_.pick(source_.expressions);
    return wrap(part, random_.pick(patterns));
  }

  std::vector<u8> wrapStatement() {
    constexpr std::string_view patterns[] = {"if (E) { @ }",
                                             "[unroll] for (int i = 0; i < 3; ++i) { @ }",
                                             "do { @ } while (E);",
                                             "switch (E) { case K: @ default: break; }",
                                             "{ T N = E; @ }",
                                             "T N[K]; @",
                                             "T N : K; @",
                                             "static T N = E; @",
                                             "using namespace N; @",
                                             "typedef T N; @",
                                             "template <typename N> @",
                                             "struct N { @ };"};
    const std::string_view part =
        random_.pick(random_.oneIn(4) && !source_.declarations.empty() ? source_.declarations : source_.statements);
    return wrap(part, random_.pick(patterns));
  }

  const Input input_;
  const Outline source_;
  Random random_;
};

} // namespace

std::vector<u8> mutate(Input input, u32 seed) { return Mutator(input, seed).mutate(); }

std::vector<u8> cross(Input input, Input donor, u32 seed) { return Mutator(input, seed).transplant(Outline(donor)); }

} // namespace dxilc::fuzz::compile_target
