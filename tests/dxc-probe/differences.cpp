// Questions that dxilc answers otherwise than DXC, on purpose.

#include "dxc-probe/questions.h"

namespace dxilc::probe {

void askWhereDxilcDiffers(const Library& library) {
  startSection("Where dxilc differs from DXC");
  // DXC's program disassembles for itself, and only its older interface reports times.
  const auto listed = library.compile(bufferOf(pixelShader), {L"-Tps_6_0", L"-Fc", L"listing"});
  say("-Fc gives a listing", outputOf(*listed, OutputKind::Disassembly).status);
  const auto timed = library.compile(bufferOf(pixelShader), {L"-Tps_6_0", L"-ftime-report"});
  say("-ftime-report gives a report", outputOf(*timed, OutputKind::TimeReport).status);

  // Only DXC's program takes this option.
  say("-nologo", verdictOf(library.compile(bufferOf(pixelShader), {L"-Tps_6_0", L"-nologo"})));

  // DXC gives `none` after a gap in the kinds.
  const auto plain = library.compile(bufferOf(pixelShader), {L"-Tps_6_0"});
  std::vector<u32> kinds(plain->GetNumOutputs());
  for (u32 index = 0; index < kinds.size(); ++index)
    kinds[index] = static_cast<u32>(plain->GetOutputByIndex(index));
  say("the outputs by index", fmt::format("{}", kinds));

  // DXC signs a root signature only by validating it.
  const auto unchecked = library.compile(bufferOf(pixelShader), {L"-Tps_6_0", L"-Vd"});
  say("the root signature with -Vd", outline(*outputOf(*unchecked, OutputKind::RootSignature)));

  // DXC signs even what it refuses.
  const auto file = library.copy(library.unfitShader());
  take<IDxcOperationResult>(library.create<IDxcValidator>(validatorClass), &IDxcValidator::Validate, file.get(),
                            ValidatorFlag::InPlaceEdit);
  say("validating a faulty container in place leaves", outline(*file));
}

} // namespace dxilc::probe
