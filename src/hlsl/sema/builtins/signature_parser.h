#pragma once

#include "hlsl/sema/builtins/signature.h"

namespace dxilc::sema::builtins {

/// Reads the notation of signature.h in a constant expression, so that a mistake fails the build.
class SignatureParser {
public:
  constexpr explicit SignatureParser(const char* text) : next_(text) {}

  constexpr Signature signature() {
    Signature result;
    result.isStatic = skip("static ");
    result.isMutating = skip("mutating ");
    result.result = term();
    result.givesPlace = skip("&");
    expect(skip("("));
    while (!skip(")")) {
      if (skip("..."))
        result.isVariadic = true;
      else
        result.parameters[result.parameterCount++] = parameter();
      skip(", ");
    }
    expect(*next_ == '\0');
    return result;
  }

private:
  struct Word {
    std::string_view text;
    Form form;
    ObjectKind object;
  };

  static constexpr std::array<Word, 30> words{{
      {"void", Form::Void},
      {"string", Form::String},
      {"T", Form::Element},
      {"Texel", Form::Texel},
      {"Data", Form::Data},
      {"Item", Form::Item},
      {"Index", Form::Index},
      {"Offset", Form::Offset},
      {"Sizes", Form::Sizes},
      {"Struct", Form::Struct},
      {"RayDesc", Form::RayDesc},
      {"AnySampler", Form::AnySampler},
      {"Sampled", Form::Sampled},
      {"Uav", Form::Uav},
      {"NodeRecord", Form::NodeRecord},
      {"BuiltInTrianglePositions", Form::TrianglePositions},
      {"OwnScalar", Form::OwnScalar},
      {"OwnVector", Form::OwnVector},
      {"SharedArray", Form::SharedArray},
      {"LinAlgMatrix", Form::Object, ObjectKind::LinAlgMatrix},
      {"ByteAddressBuffer", Form::Object, ObjectKind::ByteAddressBuffer},
      {"RWByteAddressBuffer", Form::Object, ObjectKind::RWByteAddressBuffer},
      {"SamplerState", Form::Object, ObjectKind::SamplerState},
      {"SamplerComparisonState", Form::Object, ObjectKind::SamplerComparisonState},
      {"RaytracingAccelerationStructure", Form::Object, ObjectKind::RaytracingAccelerationStructure},
      {"RayQuery", Form::Object, ObjectKind::RayQuery},
      {"BufferPointer", Form::Object, ObjectKind::BufferPointer},
      {"HitObject", Form::Object, ObjectKind::HitObject},
      {"ThreadNodeOutputRecords", Form::Object, ObjectKind::ThreadNodeOutputRecords},
      {"GroupNodeOutputRecords", Form::Object, ObjectKind::GroupNodeOutputRecords},
  }};

  /// Not constexpr, so reaching it is an error.
  static void malformedSignature() {}
  static constexpr void expect(bool condition) {
    if (!condition)
      malformedSignature();
  }

  constexpr bool skip(const char* text) {
    const char* end = next_;
    for (; *text; ++text, ++end)
      if (*end != *text)
        return false;
    next_ = end;
    return true;
  }

  constexpr std::string_view word() {
    const char* start = next_;
    while ((*next_ >= 'a' && *next_ <= 'z') || (*next_ >= 'A' && *next_ <= 'Z') || (*next_ >= '0' && *next_ <= '9') ||
           *next_ == '_' || *next_ == '!')
      ++next_;
    return {start, static_cast<size_t>(next_ - start)};
  }

  constexpr Term parameter() {
    const Passing passing = skip("out ")     ? Passing::Out
                            : skip("inout ") ? Passing::InOut
                            : skip("ref ")   ? Passing::Ref
                                             : Passing::In;
    Term result = term();
    expect(skip(" ") && !word().empty());
    result.passing = passing;
    result.isOptional = skip("?");
    return result;
  }

  constexpr Term term() {
    Term result = named(word());
    if (skip("<*>")) {
      result.shape = Shape::Any;
      result.rows = M;
      result.columns = N;
    } else if (skip("<")) {
      result.shape = Shape::Vector;
      result.columns = extent();
      if (skip(",")) {
        result.shape = Shape::Matrix;
        result.rows = result.columns;
        result.columns = extent();
      }
      expect(skip(">"));
    }
    return result;
  }

  static constexpr Term named(std::string_view name) {
    for (u8 i = 0; const Family& family : families) {
      if (family.name == name)
        return {Form::Numeric, i};
      ++i;
    }
    size_t i = 0;
    while (words[i].text != name)
      expect(++i < words.size());
    return {words[i].form, static_cast<u8>(words[i].object)};
  }

  constexpr u8 extent() {
    if (skip("axes"))
      return Axes;
    if (skip("coordinates"))
      return skip("+1") ? CoordinatesAndLevel : Coordinates;
    const char letter = *next_++;
    if (letter >= '1' && letter <= '4')
      return static_cast<u8>(letter - '0');
    expect(letter == 'm' || letter == 'n' || letter == 'k');
    return letter == 'm' ? M : letter == 'n' ? N : K;
  }

  const char* next_;
};

} // namespace dxilc::sema::builtins
