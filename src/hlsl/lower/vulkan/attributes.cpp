#include "hlsl/lower/vulkan/attributes.h"

namespace dxilc::lower::vulkan {

using sema::AttributeKind;

void addRequirements(ir::Declaration& declaration, sema::Attributes attributes) {
  for (const sema::Attribute& attribute : attributes) {
    if (attribute.kind == AttributeKind::VkCapability)
      declaration.require(static_cast<spv::Capability>(attribute.arguments[0].integer));
    else if (attribute.kind == AttributeKind::VkExtension)
      declaration.require(attribute.arguments[0].text);
  }
}

void addDecorations(ir::Declaration& declaration, sema::Attributes attributes, std::optional<u32> member) {
  using enum spv::Op;
  for (const sema::Attribute& attribute : attributes) {
    const bool takesStrings = attribute.kind == AttributeKind::VkDecorateString;
    if (attribute.kind != AttributeKind::VkDecorate && !takesStrings)
      continue;
    ir::Words words = member ? ir::Words{*member} : ir::Words{};
    words.push_back(attribute.arguments[0].integer);
    for (const sema::AttributeArgument& argument : attribute.arguments.subspan(1))
      std::ranges::copy(takesStrings ? ir::wordsOf(argument.text) : ir::Words{argument.integer},
                        std::back_inserter(words));
    declaration.note(takesStrings ? (member ? OpMemberDecorateString : OpDecorateString)
                                  : (member ? OpMemberDecorate : OpDecorate),
                     words);
  }
}

} // namespace dxilc::lower::vulkan
