#include "generator/reduce.h"

#include <utility>

namespace dxilc::generator {
namespace {

class Reducer {
public:
  Reducer(Program& program, const Compiler& compiler, Failure failure)
      : program_(program), compiler_(compiler), failure_(std::move(failure)), source_(program.source()) {}

  Failure run() {
    for (size_t before = 0; std::exchange(before, source_.size()) != source_.size();)
      for (const bool shrinksExpressions : {false, true})
        for (size_t i = program_.functions.size(); i-- > 0;)
          shrinkChildren(program_.functions[i].body, shrinksExpressions);
    return failure_;
  }

private:
  bool stillFails() {
    std::string source = program_.source();
    if (source.size() >= source_.size())
      return false;
    std::optional<Failure> failure = check(program_, compiler_);
    if (!failure || failure->kind != failure_.kind || gistOf(*failure) != gistOf(failure_))
      return false;
    failure_ = std::move(*failure);
    source_ = std::move(source);
    return true;
  }

  bool tryReplacing(Node& node, Node other) {
    std::swap(node, other);
    if (stillFails())
      return true;
    std::swap(node, other);
    return false;
  }

  /// From the end, so that the uses of a variable go before its declaration.
  void dropChildren(Node& list, size_t first) {
    for (size_t end = list.children.size(), count = 1; end > first;) {
      count = std::min(count, end - first);
      Node shorter = list;
      shorter.children.erase(shorter.children.begin() + (end - count), shorter.children.begin() + end);
      if (tryReplacing(list, std::move(shorter)))
        end -= std::exchange(count, 2 * count);
      else if (std::exchange(count, 1) == 1)
        --end;
    }
  }

  /// Tries the nearest descendants that could stand in the node's place.
  bool hoist(Node& node, const Node& within) {
    for (const Node& child : within.children) {
      const bool fits = child.type == node.type && child.kind != Node::Kind::Case &&
                        (node.type != nullptr || child.kind == Node::Kind::Block || within.children.size() == 1);
      if (fits ? tryReplacing(node, child) : hoist(node, child))
        return true;
    }
    return false;
  }

  void shrinkExpression(Node& node) {
    if (node.kind == Node::Kind::Literal)
      return;
    if (!node.type->contains(Type::Kind::Buffer))
      for (const i64 value : {0, 1})
        if (tryReplacing(node, node.type->kind == Type::Kind::Scalar
                                   ? literal(node.type, value)
                                   : cast(node.type, literal(program_.types.scalar(Scalar::Uint), value))))
          return;
    while (hoist(node, node)) {
    }
  }

  void shrinkChildren(Node& node, bool shrinksExpressions) {
    if (node.kind == Node::Kind::Block || node.kind == Node::Kind::Switch)
      dropChildren(node, node.kind == Node::Kind::Switch ? 1 : 0);
    for (Node& child : node.children) {
      if (child.type != nullptr && shrinksExpressions)
        shrinkExpression(child);
      while (node.kind == Node::Kind::Block && child.type == nullptr && hoist(child, child)) {
      }
      shrinkChildren(child, shrinksExpressions);
    }
  }

  Program& program_;
  const Compiler& compiler_;
  Failure failure_;
  std::string source_;
};

} // namespace

Failure reduce(Program& program, const Compiler& compiler, Failure failure) {
  return Reducer(program, compiler, std::move(failure)).run();
}

} // namespace dxilc::generator
