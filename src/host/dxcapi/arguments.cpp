#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"

#include <deque>

namespace dxilc::dxcapi {
namespace {

class CompilerArgs final : public Object<IDxcCompilerArgs> {
public:
  void add(std::wstring argument) { pointers_.push_back(texts_.emplace_back(std::move(argument)).c_str()); }

  void add(const Define& define) {
    std::wstring macro = &required(define.name);
    if (define.value)
      macro.append(L"=").append(define.value);
    add(L"-D");
    add(std::move(macro));
  }

  WideText* GetArguments() override { return pointers_.data(); }
  u32 GetCount() override { return static_cast<u32>(pointers_.size()); }

  Status AddArguments(const WideText* arguments, u32 count) override {
    return guarded([&] {
      for (const WideText argument : arrayOf(arguments, count))
        add(&required(argument));
    });
  }

  Status AddArgumentsUTF8(const char* const* arguments, u32 count) override {
    return guarded([&] {
      for (const char* argument : arrayOf(arguments, count))
        add(widen(&required(argument)));
    });
  }

  Status AddDefines(const Define* defines, u32 count) override {
    return guarded([&] {
      for (const Define& define : arrayOf(defines, count))
        add(define);
    });
  }

private:
  std::deque<std::wstring> texts_;
  std::vector<WideText> pointers_;
};

bool isGiven(WideText text) { return text && *text; }

bool isOption(std::wstring_view argument, wchar_t letter) {
  return argument.size() >= 2 && (argument[0] == L'-' || argument[0] == L'/') && argument[1] == letter;
}

} // namespace

Ref<IUnknown> makeCompilerArgs() { return make<CompilerArgs>(); }

Ref<IDxcCompilerArgs> buildArguments(WideText sourceName, WideText entryPoint, WideText profile,
                                     std::span<const WideText> arguments, std::span<const Define> defines) {
  Ref<CompilerArgs> built = make<CompilerArgs>();
  if (sourceName)
    built->add(sourceName);
  for (const auto& [option, value] : {std::pair{L"-E", entryPoint}, std::pair{L"-T", profile}})
    if (isGiven(value)) {
      built->add(option);
      built->add(value);
    }
  for (size_t at = 0; at < arguments.size(); ++at) {
    std::wstring argument = &required(arguments[at]);
    const bool isReplaced =
        (isGiven(entryPoint) && isOption(argument, L'E')) || (isGiven(profile) && isOption(argument, L'T'));
    if (!isReplaced)
      built->add(std::move(argument));
    else if (argument.size() == 2)
      ++at;
  }
  for (const Define& define : defines)
    built->add(define);
  return built;
}

} // namespace dxilc::dxcapi
