#include "dxil/container/root_signature.h"
#include "dxil/module/shader.h"
#include "fuzz/targets/mutations.h"

namespace dxilc::fuzz::root_signature_target {
namespace {

using namespace container;

dxil::Shader shaderWithEachResource() {
  dxil::Shader shader{.stage = Stage::Pixel, .entryPoints = {{}}};
  for (u32 kind = 0; kind < shader.resources.size(); ++kind)
    shader.resources[kind].push_back({.resourceClass = static_cast<ops::ResourceClass>(kind),
                                      .kind = ops::ResourceKind::RawBuffer,
                                      .rangeSize = kind == 0 ? 2U : 1U});
  return shader;
}

void checkSignature(const RootSignature& signature) {
  if (verifyRootSignature(signature))
    return;
  verifyRootSignature(signature, shaderWithEachResource());
  const std::vector<u8> bytes = writeRootSignature(signature);
  const RootSignature reread = readRootSignature(bytes);
  require(!verifyRootSignature(reread), "a valid signature is valid when read back");
  require(writeRootSignature(reread) == bytes, "a signature that is read back gives the same bytes");
}

void checkText(std::string_view text, RootSignatureVersion version, RootSignatureUse use) {
  try {
    checkSignature(parseRootSignature(text, version, use));
  } catch (const RootSignatureSyntaxError& error) {
    require(error.offset <= text.size(), "an error points into the text");
  }
}

bool isBinary(Input input) { return input.size() >= 4 && input[1] == 0; }

} // namespace

void run(Input input) {
  if (!isBinary(input)) {
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    checkText(text, RootSignatureVersion::V1_1, RootSignatureUse::Shader);
    checkText(text, RootSignatureVersion::V1_0, RootSignatureUse::GlobalSubobject);
    checkText(text, RootSignatureVersion::V1_1, RootSignatureUse::LocalSubobject);
    return;
  }
  RootSignature signature;
  try {
    signature = readRootSignature(input);
  } catch (const dxil::FormatError& error) {
    return require(error.offset <= input.size(), "an error points into the part");
  }
  checkSignature(signature);
}

std::vector<u8> mutate(Input input, u32 seed) {
  Random random(seed);
  return isBinary(input) && random.oneIn(2) ? mutateWords(input, random) : std::vector<u8>();
}

} // namespace dxilc::fuzz::root_signature_target
