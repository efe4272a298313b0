// RUN: -P
#define c_static_assert 0
warnings __has_warning("-Wconversion") __has_warning("-W" "unused-variable") __has_warning("-Wunheard-of")
// CHECK: warnings 1 1 0
extensions __has_extension(c_static_assert) __has_extension(__cxx_binary_literals__) __has_extension(cxx_lambdas)
// CHECK: extensions 1 1 0
words __is_identifier(color) __is_identifier(struct) __is_identifier(float) __is_identifier(1)
// CHECK: words 1 0 0 0
