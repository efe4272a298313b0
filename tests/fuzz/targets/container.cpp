#include "dxil/container/container.h"
#include "dxil/container/pdb.h"
#include "dxil/listing/listing.h"
#include "dxil/module/shader.h"
#include "dxil/reflect/json.h"
#include "dxil/reflect/reflect.h"
#include "dxil/validate/validate.h"
#include "fuzz/targets/mutations.h"
#include "host/driver/stored_compile.h"

namespace dxilc::fuzz::container_target {
namespace {

using container::Part;
using container::PartKind;

std::vector<u8> mutateBitcode(Input bitcode, Random& random) {
  if (random.oneIn(2))
    if (std::vector<u8> mutant = mutateModule(bitcode, random); !mutant.empty())
      return mutant;
  return mutateRecords(bitcode, random);
}

std::vector<u8> mutatePart(const Part& part, Random& random) {
  if (part.kind != PartKind::Program && part.kind != PartKind::Statistics && part.kind != PartKind::DebugProgram)
    return mutateWords(part.data, random);
  container::Program program = container::readProgram(part);
  const std::vector<u8> bitcode = mutateBitcode(program.bitcode, random);
  program.bitcode = bitcode;
  return container::writeProgram(program);
}

/// Changes or drops one part, most often the program, and signs the result.
std::vector<u8> mutateContainer(Input input, Random& random) {
  container::Container file = container::readContainer(input);
  if (file.parts.empty())
    return {};
  const Part* program = file.find(PartKind::Program);
  const size_t index = program && random.oneIn(2) ? program - file.parts.data() : random.below(file.parts.size());
  const std::vector<u8> data = mutatePart(file.parts[index], random);
  file.parts[index].data = data;
  if (random.oneIn(30))
    file.parts.erase(file.parts.begin() + random.below(file.parts.size()));
  std::vector<u8> mutant = container::writeContainer(file.parts);
  container::sign(mutant);
  return mutant;
}

std::vector<u8> mutatePdb(Input input, Random& random) {
  if (random.oneIn(2))
    return mutateWords(input, random);
  return container::writePdb(mutateContainer(container::readPdb(input), random), {});
}

template <class Read> void readOrRefuse(Input input, Read read) {
  try {
    read(input);
  } catch (const dxil::FormatError& error) {
    require(error.offset <= input.size(), "an error points into the file");
  } catch (const dxil::MetadataError& error) {
    require(!error.message.empty(), "an error has a message");
  }
}

} // namespace

void run(Input input) {
  for (const validate::Finding& finding : validate::validateFile(input).findings)
    validate::describe(finding);
  readOrRefuse(input, listing::disassemble);
  readOrRefuse(input, driver::readStoredCompile);
  readOrRefuse(input, [](Input file) { reflect::toJson(file); });
}

std::vector<u8> mutate(Input input, u32 seed) {
  Random random(seed);
  if (random.oneIn(8))
    return {};
  try {
    if (container::isPdb(input))
      return mutatePdb(input, random);
    return container::isContainer(input) ? mutateContainer(input, random) : mutateBitcode(input, random);
  } catch (const dxil::FormatError&) {
    return {};
  }
}

} // namespace dxilc::fuzz::container_target
