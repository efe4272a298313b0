#include "hlsl/index/description.h"
#include "hlsl/lower/d3d/block_layout.h"
#include "host/lsp/features.h"

namespace dxilc::lsp {
namespace {

/// What the checker and the last compile know of a name, beside its declaration. Each fact is a paragraph.
class Facts {
public:
  Facts(const index::Index& index, const Document& document)
      : index_(index), document_(document), program_(index.analysis().program),
        target_(index.analysis().options.target) {}

  std::string of(const index::Meaning& meaning) {
    const sema::Entity& entity = meaning.entity;
    if (entity.is(sema::EntityKind::Variable))
      addVariable(*entity.variable);
    else if (entity.is(sema::EntityKind::Field) && entity.type->record)
      addField(entity.type, entity.field);
    else if (entity.is(sema::EntityKind::Type) && entity.type->record && hasBytes(entity.type))
      add("Size: {} bytes, or {} in a constant buffer", sema::byteSize(*program_, entity.type),
          layouts(sema::LayoutRule::Rows).of(entity.type).size);
    else if (meaning.kind == index::Kind::Buffer && program_)
      for (const sema::BufferBlock* buffer : program_->buffers)
        if (buffer->loc == meaning.declaration)
          addRegister(buffer->name, buffer->binding);
    return std::move(text_);
  }

private:
  template <class... Args> void add(fmt::format_string<Args...> pattern, Args&&... args) {
    text_ += "\n\n";
    appendFormat(text_, pattern, std::forward<Args>(args)...);
  }

  sema::Layouts layouts(sema::LayoutRule rule) const { return {*program_, rule}; }

  /// Vulkan has layouts of its own.
  bool hasBytes(const sema::Type* type) const {
    const auto isUnknown = [](const sema::Type* part) {
      return part->is(sema::TypeKind::Error) || (part->record && !part->record->isComplete);
    };
    return program_ && !target_.isVulkan() && !type->hasObjects() && !sema::containsType(type, isUnknown);
  }

  void addVariable(const sema::Variable& variable) {
    if (const std::span<const sema::Number> value = index_.valueOf(variable); !value.empty())
      add("Value: `{}`", index::describeValue(variable.type, value));
    if (variable.storage != sema::Storage::Uniform || !variable.global)
      return;
    if (variable.type->innermost()->isResource())
      addRegister(variable.global->qualifiedName, variable.global->binding, variable.attributes);
    else if (hasBytes(variable.type))
      addConstant(variable);
  }

  void addRegister(std::string_view name, const sema::Register& written, sema::Attributes attributes = {}) {
    const auto& assigned = document_.findings.registers;
    if (const sema::Attribute* binding = sema::find(attributes, sema::AttributeKind::VkBinding))
      add("Binding {} of set {}", binding->arguments[0].integer,
          binding->arguments.size() > 1 ? binding->arguments[1].integer : 0);
    else if (assigned && assigned->contains(std::string(name)))
      add("Register: `{}`", assigned->at(std::string(name)));
    else if (written.letter != 0)
      add("Register: `{}{}, space{}`", written.letter, written.number, written.space.value_or(0));
    else if (assigned)
      add("It has no register, since the entry point does not use it");
  }

  void addConstant(const sema::Variable& variable) {
    const sema::BufferBlock* buffer = variable.global->buffer;
    std::vector<const sema::Variable*> members;
    for (const sema::Variable* other : program_->globals) {
      if (other->storage != sema::Storage::Uniform || other->global->buffer != buffer ||
          other->type->innermost()->is(sema::TypeKind::Object))
        continue;
      // What follows a member with an error, or one that mixes data and resources, has no sure place.
      if (!hasBytes(other->type))
        return;
      members.push_back(other);
    }
    std::vector<u32> offsets(members.size());
    sema::Layouts rows = layouts(sema::LayoutRule::Rows);
    lower::d3d::placeVariables(rows, target_, members, offsets);
    if (const auto place = std::ranges::find(members, &variable); place != members.end())
      add("Offset: {} in `{}`. Size: {} bytes", offsets[place - members.begin()], buffer ? buffer->name : "$Globals",
          rows.of(variable.type).size);
  }

  void addField(const sema::Type* owner, u32 position) {
    if (!hasBytes(owner))
      return;
    const sema::Record& record = *owner->record;
    const auto member = std::ranges::count_if(record.fields.first(position + 1), sema::startsMember) - !record.base;
    const sema::Field& field = record.fields[position];
    sema::Layouts packed = layouts(sema::LayoutRule::Packed), rows = layouts(sema::LayoutRule::Rows);
    add("Offset: {}, or {} in a constant buffer. Size: {} bytes", packed.of(owner).offsets[member],
        rows.of(owner).offsets[member], packed.of(field.type).size);
    if (field.bitWidth != 0)
      add("Bits {} to {}", field.bitOffset, field.bitOffset + field.bitWidth - 1);
  }

  const index::Index& index_;
  const Document& document_;
  const sema::Program* program_;
  Target target_;
  std::string text_;
};

/// A fence that nothing in the text can close.
std::string fenced(std::string_view language, std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != text.npos)
    fence += '`';
  return fmt::format("{0}{1}\n{2}\n{0}", fence, language, text);
}

} // namespace

json::value answerHover(Workspace& workspace, const json::value& params) {
  constexpr size_t mostMeanings = 8;
  const std::span<const index::Occurrence> occurrences = workspace.occurrencesAt(params);
  if (occurrences.empty())
    return nullptr;
  Document& document = workspace.documentOf(params);
  const index::Index& index = workspace.indexOf(document);
  std::string text;
  for (const index::Occurrence& occurrence : occurrences.first(std::min(occurrences.size(), mostMeanings))) {
    text += (text.empty() ? "" : "\n\n---\n") + fenced("hlsl", index::describe(index.analysis(), occurrence.meaning));
    text += Facts(index, document).of(occurrence.meaning);
    if (const std::string comment = index::commentOn(index.analysis(), occurrence.meaning); !comment.empty())
      text += "\n\n" + fenced("text", comment);
  }
  const index::Span& span = occurrences.front().span;
  return json::object{{"contents", json::object{{"kind", "markdown"}, {"value", text}}},
                      {"range", workspace.rangeOf(*workspace.files.textOf(document.key), {span.begin, span.end})}};
}

} // namespace dxilc::lsp
