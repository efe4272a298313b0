// Questions on the objects that validate, read and edit containers.

#include "dxc-probe/questions.h"

namespace dxilc::probe {
namespace {

std::string rootSignatureOf(const Library& library, std::string_view text) {
  return library.outputOf(fmt::format("#define RS \"{}\"", text), {L"-Trootsig_1_1", L"-ERS"});
}

void askOfValidator(const Library& library) {
  const auto validate = [&](IDxcBlob* file, u32 flags) {
    return take<IDxcOperationResult>(library.create<IDxcValidator>(validatorClass), &IDxcValidator::Validate, file,
                                     flags);
  };
  const auto verdictOn = [&](std::string_view bytes, u32 flags) {
    return verdictOf(validate(library.copy(bytes).get(), flags));
  };
  const std::string unchecked = library.outputOf(pixelShader, {L"-Tps_6_0", L"-Vd"});
  const std::string bitcode = bitcodeIn(library.partOf(unchecked, "DXIL"));
  for (const u32 flags : {0U, ValidatorFlag::InPlaceEdit, ValidatorFlag::RootSignatureOnly}) {
    const auto file = library.copy(unchecked);
    say(fmt::format("validating with flags {}", flags), validate(file.get(), flags));
    say("  leaves", outline(*file));
  }
  say("validating bitcode", validate(library.copy(bitcode).get(), ValidatorFlag::ModuleOnly));
  say("bitcode as a container", verdictOn(bitcode, 0));
  say("a container as bitcode", verdictOn(unchecked, ValidatorFlag::ModuleOnly));
  say("bitcode in place", verdictOn(bitcode, ValidatorFlag::ModuleOnly | ValidatorFlag::InPlaceEdit));
  say("an unknown flag", verdictOn(unchecked, 8));
  say("null", validate(nullptr, 0));
  say("a root signature alone", verdictOn(rootSignatureOf(library, "CBV(b0)"), ValidatorFlag::RootSignatureOnly));
  say("a root signature that was stripped",
      verdictOn(library.outputOf(pixelShader, {L"-Tps_6_0", L"-Qstrip_rootsignature"}),
                ValidatorFlag::RootSignatureOnly));
  const std::string unfit = library.unfitShader();
  say("a root signature that does not fit", verdictOn(unfit, ValidatorFlag::RootSignatureOnly));
  say("  and its shader", verdictOn(unfit, 0));
}

void askOfParts(const Library& library) {
  const auto parts = library.create<IDxcContainerReflection>(containerReflectionClass);
  const std::string container = library.outputOf(pixelShader, {L"-Tps_6_0"});
  u32 number = 0;
  say("parts before loading", parts->GetPartCount(&number));
  say("loading text", parts->Load(library.copy(pixelShader).get()));
  say("loading half a container", parts->Load(library.copy(container.substr(0, container.size() / 2)).get()));
  say("loading a container", parts->Load(library.copy(container).get()));
  say("no place for the count", parts->GetPartCount(nullptr));
  say("the first part", take<IDxcBlob>(parts, &IDxcContainerReflection::GetPartContent, 0));
  say("  as reflection", take<IUnknown>(parts, &IDxcContainerReflection::GetPartReflection, 0));
  say("a part past the last", parts->GetPartKind(99, &number));
  say("a part that is not there", parts->FindFirstPartKind(partCodeOf("ILDB"), &number));
  say("loading null", parts->Load(nullptr));
  say("  leaves", parts->GetPartCount(&number));

  const auto find = [&](std::string_view bytes, std::string_view name) {
    const Buffer file = bufferOf(bytes);
    const void* data = nullptr;
    return library.utils()->GetDxilContainerPart(&file, partCodeOf(name), &data, &number);
  };
  say("finding a part that is not there", find(container, "ILDB"));
  say("finding a part in text", find(pixelShader, "DXIL"));
}

void askOfPdbs(const Library& library) {
  for (const WideText option : {L"-Zi", L"-Zs"}) {
    const auto result = library.compile(bufferOf(pixelShader), {L"-Tps_6_0", option});
    IDxcBlob* hash = nullptr;
    const auto contents =
        take<IDxcBlob>(library.utils(), &IDxcUtils::GetPDBContents, outputOf(*result, OutputKind::Pdb).get(), &hash);
    say("the PDB of " + commandOf({option}), outline(*contents));
    say("  has the shader's hash",
        bytesOf(*Ref<IDxcBlob>(hash)) == bytesOf(*outputOf(*result, OutputKind::ShaderHash)).substr(4));
  }
  IDxcBlob* hash = nullptr;
  say("text as a PDB",
      take<IDxcBlob>(library.utils(), &IDxcUtils::GetPDBContents, library.copy(pixelShader).get(), &hash));
}

void askOfBuilder(const Library& library) {
  const auto builder = library.create<IDxcContainerBuilder>(containerBuilderClass);
  const auto serialize = [&] { return take<IDxcOperationResult>(builder, &IDxcContainerBuilder::SerializeContainer); };
  const auto add = [&](std::string_view name, std::string_view bytes) {
    return builder->AddPart(partCodeOf(name), library.copy(bytes).get());
  };
  const auto container = library.copy(library.outputOf(pixelShader, {L"-Tps_6_0"}));
  say("building on text", builder->Load(library.copy(pixelShader).get()));
  say("building on a container", builder->Load(container.get()));
  say("  and on another", builder->Load(container.get()));
  say("removing the code", builder->RemovePart(partCodeOf("DXIL")));
  say("removing what is not there", builder->RemovePart(partCodeOf("ILDB")));
  say("adding what is there", add("STAT", "abcd"));
  say("adding a container", add("PRIV", bytesOf(*container)));
  say("adding private data", add("PRIV", "abc"));
  say("removing the reflection", builder->RemovePart(partCodeOf("STAT")));
  say("the result", serialize());
  builder->RemovePart(partCodeOf("RTS0"));
  add("RTS0", library.partOf(rootSignatureOf(library, "CBV(b0), DescriptorTable(SRV(t0))"), "RTS0"));
  say("with a root signature that fits", serialize());
  builder->RemovePart(partCodeOf("RTS0"));
  add("RTS0", library.partOf(rootSignatureOf(library, "CBV(b0)"), "RTS0"));
  say("with one that does not", verdictOf(serialize()));
}

} // namespace

void askOfContainers(const Library& library) {
  startSection("Containers");
  askOfValidator(library);
  askOfParts(library);
  askOfPdbs(library);
  askOfBuilder(library);
}

} // namespace dxilc::probe
