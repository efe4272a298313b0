#pragma once

#include "generator/expressions.h"

namespace dxilc::generator {

/// Makes the functions of a program.
class Statements {
public:
  /// `digest` is a uint that takes in values as they go out of scope, so that they reach the output.
  Statements(Context& context, Node digest) : context_(context), expressions_(context), digest_(std::move(digest)) {}

  void addFunction();
  /// It begins with `start`, and leaves each thread's digest in the buffer `output`.
  void addEntryPoint(std::vector<Node> start, const Node& output);

  static Node assignment(Node target, Node value);

private:
  /// What a jump may leave from the current place.
  struct Enclosing {
    bool isBreakable = false, isLoop = false;
    const Type* result = nullptr;
    /// How many copies of a statement there are, if all loops are unrolled.
    int copies = 1;
    bool mayContinue = true;
    bool mayEndThread = false;
  };

  Node statement(int depth);
  Node simpleStatement();
  Node declare(const Type* type, Node value, bool isWritable, u32 limit = 0);
  Node declaration();
  Node anyAssignment();
  Node update(const Node& target, bool mayBeAtomic = true);
  std::optional<Node> bitFieldAssignment();
  std::optional<Node> resourceStatement();
  std::optional<Node> call();
  Node condition(int depth);
  Node observe(Place place);
  void observeFrom(size_t firstVariable, u32 leaves, std::vector<Node>& statements);

  enum class Ending : u8 { None, MayJump, Break };
  Node body(int depth, Ending ending = Ending::MayJump);
  std::optional<Node> jump();
  Node branch(int depth);
  Node flagged(int depth);
  Node boundsChecked(int depth);
  Node loop(int depth);
  Node loopBody(int depth, int trips);
  Node countedLoop(int depth);
  Node bitLoop(int depth);
  Node waterfall(int depth);
  Node switchStatement(int depth);
  void exchange(std::vector<Node>& statements);

  Context& context_;
  Expressions expressions_;
  Node digest_;
  Enclosing enclosing_;
  /// How many more statements the function may have, with its calls expanded and its loops unrolled.
  int budget_ = 0;
  /// For each function, how many it has.
  std::vector<int> costs_;
};

} // namespace dxilc::generator
