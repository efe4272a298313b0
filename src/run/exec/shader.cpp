#include "run/exec/shader.h"

#include "run/exec/error.h"
#include "run/exec/scalar.h"

#include <numeric>

namespace dxilc::exec {

Shader::Shader(std::span<const u8> file, const container::Part* debugProgram) {
  try {
    const container::Container parts = container::readContainer(file);
    const container::Part* code = debugProgram ? debugProgram : parts.find(container::PartKind::Program);
    if (!code)
      refuse("the container has no DXIL part");
    const container::Program program = container::readProgram(*code);
    digest = std::accumulate(program.bitcode.begin(), program.bitcode.end(), u64{0}, mixBits);
    module = readModule(program);
    metadata = dxil::decode(module);
    if (const container::Part* part = parts.find(container::PartKind::RootSignature))
      rootSignature = container::readRootSignature(part->data, part->offset);
  } catch (const dxil::FormatError& error) {
    refuse("at byte {}: {}", error.offset, error.message);
  } catch (const dxil::MetadataError& error) {
    refuse("{}", error.message);
  }

  if (metadata.stage != Stage::Compute && metadata.stage != Stage::Vertex && metadata.stage != Stage::Pixel)
    cannotRun("only compute, vertex and pixel shaders can be run");
  if (metadata.entryPoints.size() != 1 || kindOf(entry().function) != dxil::ValueKind::Function)
    refuse("the shader does not have exactly one entry point");
}

} // namespace dxilc::exec
