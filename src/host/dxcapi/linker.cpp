#include "host/dxcapi/blobs.h"
#include "host/dxcapi/classes.h"
#include "host/dxcapi/compiler.h"

#include <map>

namespace dxilc::dxcapi {
namespace {

/// Each library is decoded once, when it is registered.
class Linker final : public Object<IDxcLinker> {
public:
  Status RegisterLibrary(WideText name, IDxcBlob* file) override {
    return guarded([&] {
      const std::string key = narrow(&required(name));
      require(!libraries_.contains(key));
      try {
        libraries_.emplace(key, embed::loadLibrary(key, bytesOf(required(file))));
      } catch (const driver::LibraryError&) {
        throw Status::ContainerInvalid;
      }
    });
  }

  Status Link(WideText entryPoint, WideText profile, const WideText* names, u32 nameCount, const WideText* arguments,
              u32 argumentCount, IDxcOperationResult** result) override {
    const auto link = [&] {
      require(nameCount != 0);
      const Ref<IDxcCompilerArgs> all =
          buildArguments(nullptr, entryPoint, &required(profile), arrayOf(arguments, argumentCount), {});
      std::vector<driver::Library> libraries;
      for (const WideText name : arrayOf(names, nameCount)) {
        const auto found = libraries_.find(narrow(&required(name)));
        if (found == libraries_.end())
          return resultOf({driver::Options{}, driver::failure(fmt::format("'{}' is not registered", narrow(name)))});
        libraries.push_back(found->second);
      }
      return resultOf(embed::compile({.arguments = narrowAll(argumentsOf(*all)), .libraries = libraries}));
    };
    return answer(result, link, Status::InvalidArgument);
  }

private:
  std::map<std::string, driver::Library> libraries_;
};

} // namespace

Ref<IUnknown> makeLinker() { return make<Linker>(); }

} // namespace dxilc::dxcapi
