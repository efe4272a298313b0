#include "generator/program.h"

#include "base/format.h"
#include "generator/text.h"

#include <cctype>

namespace dxilc::generator {
namespace {

void print(const Node& node, std::string& out) {
  size_t next = 0;
  for (size_t at = 0; at < node.text.size(); ++at) {
    if (node.text[at] != '$') {
      out += node.text[at];
    } else if (const char code = node.text[++at]; std::isdigit(code) != 0) {
      next = code - '0';
      print(node.children[next++], out);
    } else {
      for (const size_t first = next; next < node.children.size(); ++next) {
        out += code == ',' && next > first ? ", " : "";
        print(node.children[next], out);
      }
    }
  }
}

std::string textOf(const Function& function) {
  std::string text =
      function.heading(function.isMethod() ? function.parameters[0].variable.type->name + "::" : "") + " ";
  print(function.body, text);
  return text;
}

/// A name is one letter and a number, so only a further digit can make it another name.
bool mentions(std::string_view text, std::string_view name) {
  for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1))
    if (std::isdigit(text[at + name.size()]) == 0)
      return true;
  return false;
}

std::string spell(Scalar type, const std::string& name, i64 value) {
  if (type == Scalar::Bool)
    return value != 0 ? "true" : "false";
  if (isFloat(type))
    return fmt::format("{}({})", name, static_cast<double>(value) / quarters);
  if (type == Scalar::Uint)
    return fmt::format("{}u", value);
  if (value > -100000 && value < 100000 && (value >= 0 || !isUnsigned(type)))
    return fmt::format("{}({})", name, value);
  return bytesOf(type) == 8 ? fmt::format("{}({:#x}ull)", name, static_cast<u64>(value))
                            : fmt::format("{}({:#x}u)", name, static_cast<u32>(value));
}

} // namespace

bool isPlace(const Node& node) {
  using enum Node::Kind;
  return node.kind == Variable || node.kind == Element ||
         ((node.kind == Pick || node.kind == Index) && isPlace(node.children[0]));
}

Node literal(const Type* type, i64 value) {
  return {Node::Kind::Literal, type, spell(type->scalar(), type->name, value), {}, value};
}

Node cast(const Type* type, Node value) {
  if (value.type == type)
    return value;
  Node node{Node::Kind::Convert, type, fmt::format("(({})$0)", type->name)};
  node.children.push_back(std::move(value));
  return node;
}

Node block(std::vector<Node> statements) { return {Node::Kind::Block, nullptr, "{\n$+}\n", std::move(statements)}; }

std::string Function::heading(std::string_view scope) const {
  constexpr const char* directions[] = {"", "out ", "inout "};
  std::string list;
  for (const auto& [variable, direction] : std::span(parameters).subspan(isMethod()))
    appendToList(list,
                 fmt::format("{}{} {}", directions[static_cast<u8>(direction)], variable.type->name, variable.text));
  return fmt::format("{} {}{}({})", result->name, scope, name, list);
}

bool Program::isShared(const Node& place) const {
  if (place.kind == Node::Kind::Variable)
    return cells[place.number].isShared;
  return place.kind == Node::Kind::Element || isShared(place.children[0]);
}

std::string Program::source() const {
  std::string text = fmt::format("[numthreads({}, 1, 1)] void main(uint index : SV_GroupIndex) {{\n", threads);
  text += threads > 1 ? "thread = index;\n" : "";
  for (const Node& statement : functions.back().body.children)
    print(statement, text);
  text += "}\n";
  for (size_t i = functions.size() - 1; i-- > 0;)
    if (mentions(text, functions[i].name))
      text.insert(0, textOf(functions[i]));
  for (size_t i = declarations.size(); i-- > 0;)
    if (mentions(text, declarations[i].name))
      text.insert(0, declarations[i].text);
  return indented(fmt::format("// {}\n{}", flags, text));
}

} // namespace dxilc::generator
