#include "hlsl/preprocess/builtin_headers.h"
#include "hlsl/preprocess/linear_algebra_header.h"
#include "hlsl/preprocess/vulkan_headers.h"

namespace dxilc::preprocess {
namespace {

constexpr std::string_view enableIfHeader = R"(#pragma once
#if __HLSL_VERSION >= 2021
namespace hlsl {
template <bool Condition, typename Result> struct enable_if {};
template <typename Result> struct enable_if<true, Result> { typedef Result type; };
}
#endif
)";

constexpr std::string_view typeTraitsHeader = R"(#pragma once
#if __HLSL_VERSION >= 2021
#define __DXILC_ANSWER(answer) { static const bool value = answer; }
#define __DXILC_NUMBER(Number, isSigned) \
  template <> struct is_arithmetic<Number> __DXILC_ANSWER(true); \
  template <> struct is_signed<Number> __DXILC_ANSWER(isSigned);
namespace hlsl {
template <typename A, typename B> struct is_same __DXILC_ANSWER(false);
template <typename A> struct is_same<A, A> __DXILC_ANSWER(true);

template <typename Any> struct is_arithmetic __DXILC_ANSWER(false);
template <typename Any> struct is_signed __DXILC_ANSWER(true);
__DXILC_NUMBER(half, true)
__DXILC_NUMBER(float, true)
__DXILC_NUMBER(double, true)
__DXILC_NUMBER(int, true)
__DXILC_NUMBER(int64_t, true)
__DXILC_NUMBER(uint, false)
__DXILC_NUMBER(uint64_t, false)
#ifdef __HLSL_ENABLE_16_BIT
__DXILC_NUMBER(int16_t, true)
__DXILC_NUMBER(uint16_t, false)
#endif

template <typename Any> struct is_vector __DXILC_ANSWER(false);
template <typename Any> struct strip_vector_type { typedef Any type; };
template <typename Lane, int Count> struct is_vector<vector<Lane, Count> > __DXILC_ANSWER(true);
template <typename Lane, int Count> struct strip_vector_type<vector<Lane, Count> > { typedef Lane type; };
template <typename Any>
struct is_arithmetic_vector __DXILC_ANSWER(is_arithmetic<typename strip_vector_type<Any>::type>::value);
}
#undef __DXILC_NUMBER
#undef __DXILC_ANSWER
#endif
)";

constexpr std::string_view vectorUtilsHeader = R"(#pragma once
#include <enable_if>
#if __HLSL_VERSION >= 2021
namespace hlsl {
template <int First, int Count, typename Lane, int Size>
typename enable_if<(Count <= Size - First), vector<Lane, Count> >::type slice(vector<Lane, Size> whole) {
  vector<Lane, Count> part;
  [unroll] for (int lane = 0; lane != Count; lane++)
    part[lane] = whole[First + lane];
  return part;
}
template <int Count, typename Lane, int Size> vector<Lane, Count> slice(vector<Lane, Size> whole) {
  return slice<0, Count, Lane, Size>(whole);
}
}
#endif
)";

} // namespace

std::optional<std::string_view> findBuiltinHeader(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> headers[] = {
      {"enable_if", enableIfHeader},
      {"type_traits", typeTraitsHeader},
      {"vector_utils", vectorUtilsHeader},
      {"dx/linalg.h", linearAlgebraHeader},
      {"vk/spirv.h", spirvHeader},
      {"vk/opcode_selector.h", opcodeSelectorHeader},
      {"vk/khr/cooperative_matrix.h", cooperativeMatrixHeader}};
  for (const auto& [headerName, text] : headers)
    if (headerName == name)
      return text;
  return std::nullopt;
}

} // namespace dxilc::preprocess
