#include "hlsl/preprocess/predefined.h"

#include "base/text.h"

namespace dxilc::preprocess {

std::string predefinedMacros(const Options& options) {
  // The date and the time are fixed, so that the same input gives the same output.
  std::string text = R"(#define __hlsl_dx_compiler 1
#define __dxilc__ 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 0
#define __DXC_VERSION_COMMITS 0
#define __llvm__ 1
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __clang_version__ "3.7.0"
#define __VERSION__ "dxilc"
#define __GXX_ABI_VERSION 1002
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 1
#define __has_feature(name) 0
#define __has_builtin(name) 0
#define __has_attribute(name) 0
#define __has_cpp_attribute(name) 0
#define __has_declspec_attribute(name) 0
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __ORDER_PDP_ENDIAN__ 3412
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __LITTLE_ENDIAN__ 1
#define __DATE__ "Jan  1 1970"
#define __TIME__ "00:00:00"
#define __TIMESTAMP__ "Thu Jan  1 00:00:00 1970"
#define __SHADER_STAGE_PIXEL 0
#define __SHADER_STAGE_VERTEX 1
#define __SHADER_STAGE_GEOMETRY 2
#define __SHADER_STAGE_HULL 3
#define __SHADER_STAGE_DOMAIN 4
#define __SHADER_STAGE_COMPUTE 5
#define __SHADER_STAGE_LIBRARY 6
#define __SHADER_STAGE_MESH 13
#define __SHADER_STAGE_AMPLIFICATION 14
)";
  const auto define = [&text](std::string_view name, auto value) {
    appendFormat(text, "#define {} {}\n", name, static_cast<unsigned>(value));
  };
  define("__HLSL_VERSION", options.language);
  define("__SHADER_TARGET_STAGE", options.target.stage);
  define("__SHADER_TARGET_MAJOR", options.target.shaderModel.major);
  define("__SHADER_TARGET_MINOR", options.target.shaderModel.minor);
  if (options.target.native16Bit)
    define("__HLSL_ENABLE_16_BIT", 1);
  if (options.target.isVulkan()) {
    define("__spirv__", 1);
    define("__SPIRV_MAJOR_VERSION__", options.target.spirv.major);
    define("__SPIRV_MINOR_VERSION__", options.target.spirv.minor);
    // The one feature expands to two arguments, and so puts its own answer second.
    text += R"(#undef __has_feature
#define __has_feature(name) __dxilc_answer(__dxilc_has_##name, 0,)
#define __dxilc_answer(...) __dxilc_second(__VA_ARGS__)
#define __dxilc_second(first, second, ...) second
#define __dxilc_has_hlsl_vk_buffer_pointer , 1
)";
  }
  return text;
}

std::string commandLineMacros(const Options& options) {
  std::string text;
  for (std::string_view define : options.defines) {
    define = define.substr(0, define.find_first_of("\r\n"));
    const size_t equal = define.find('=');
    // The blank line is for a value that ends in a backslash, which would swallow the next definition.
    appendFormat(text, "#define {} {}\n\n", define.substr(0, equal),
                 equal == std::string_view::npos ? "1" : define.substr(equal + 1));
  }
  return text;
}

bool isExtension(std::string_view name) {
  if (name.size() > 4 && name.starts_with("__") && name.ends_with("__"))
    name = name.substr(2, name.size() - 4);
  return isAmong(name, "c_static_assert cxx_binary_literals cxx_local_type_template_args cxx_variable_templates");
}

bool isKeyword(std::string_view name) {
  static constexpr std::string_view keywords[] = {
#define KEYWORD(name, spelling) spelling,
#include "hlsl/preprocess/tokens.def"
  };
  return std::ranges::find(keywords, name) != std::end(keywords) ||
         isAmong(name, "auto bool const double extern float inline int static unsigned void volatile");
}

} // namespace dxilc::preprocess
