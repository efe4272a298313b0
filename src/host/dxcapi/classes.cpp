#include "host/dxcapi/classes.h"

#include "host/driver/options.h"
#include "host/dxcapi/blobs.h"

namespace dxilc::dxcapi {
namespace {

Ref<IUnknown> makeInstance(const Guid& classId) {
  static constexpr std::pair<Guid, Ref<IUnknown> (*)()> classes[] = {
      {compilerClass, makeCompiler},
      {compilerArgsClass, makeCompilerArgs},
      {linkerClass, makeLinker},
      {utilsClass, makeUtils},
      {pdbUtilsClass, makePdbUtils},
      {validatorClass, makeValidator},
      {assemblerClass, makeAssembler},
      {containerBuilderClass, makeContainerBuilder},
      {containerReflectionClass, makeContainerReflection}};
  for (const auto& [id, makeObject] : classes)
    if (id == classId)
      return makeObject();
  throw Status::ClassNotRegistered;
}

} // namespace

Status DxcCreateInstance(const Guid& classId, const Guid& iid, void** object) {
  return answer(iid, object, [&] { return makeInstance(classId); });
}

Status DxcCreateInstance2(IMalloc* /*allocator*/, const Guid& classId, const Guid& iid, void** object) {
  return DxcCreateInstance(classId, iid, object);
}

Status VersionInfo::GetVersion(u32* major, u32* minor) {
  return guarded([&] {
    required(major) = Target{}.validator.major;
    required(minor) = Target{}.validator.minor;
  });
}

Status VersionInfo::GetFlags(u32* flags) {
  return answer(flags, [] { return 0U; });
}

/// Callers key their shader caches by the hash, so it holds dxilc's name and version.
Status VersionInfo::GetCommitInfo(u32* count, char** hash) {
  return answer(hash, [&] {
    required(count) = 0;
    return copyForCaller(fmt::format("dxilc-{}", driver::versionText()));
  });
}

} // namespace dxilc::dxcapi
