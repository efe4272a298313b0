#include "generated/generator.h"

#include "generated/fragments.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace dxilc::test {
namespace {

constexpr u32 bufferWords = 8;

Statement sequence(std::vector<Statement> statements) {
  std::string text;
  for (const Statement& statement : statements)
    text += statement.text;
  return {text, [parts = std::move(statements)](Memory& memory) {
            for (const Statement& part : parts)
              if (const Flow flow = part.run(memory); flow != Flow::Next)
                return flow;
            return Flow::Next;
          }};
}

Statement jump(std::string text, Flow flow) {
  return {std::move(text), [flow](Memory&) { return flow; }};
}

/// Reads all of the source before it writes, as assignment and argument passing do.
void copyWords(Memory& memory, u32 to, u32 from, u32 count) {
  const Memory words(memory.begin() + from, memory.begin() + from + count);
  std::copy(words.begin(), words.end(), memory.begin() + to);
}

class ProgramGenerator : ExpressionGenerator {
public:
  using ExpressionGenerator::ExpressionGenerator;

  GeneratedProgram generate() {
    const Shape* buffer = &shapes_.emplace_back(Shape{"", bufferWords, std::vector(bufferWords, &scalar)});
    const Variable in = addVariable("In", buffer, false), out = addVariable("Out", buffer, true);
    source_ = "StructuredBuffer<uint> In : register(t0);\nRWStructuredBuffer<uint> Out : register(u0);\n";
    for (int count = 0; count < 5; ++count)
      addShape();

    std::vector<Statement> steps;
    for (const char* storage : {"static", "groupshared"}) {
      const Shape* shape = anyShape();
      const Expression first = number(0);
      const Variable global = addVariable(freshName(), shape, true);
      appendFormat(source_, "{} {} {};\n", storage, shape->name, global.name);
      steps.push_back(fill(global.name, global, first));
    }
    for (u32 count = below(4); count > 0; --count)
      addFunction();
    for (int count = 0; count < 4; ++count)
      steps.push_back(declaration());
    for (int count = 0; count < 8; ++count)
      steps.push_back(statement(3));
    const Statement main = sequence(steps);

    GeneratedProgram program;
    Memory memory(wordCount_);
    for (u32 word = 0; word < bufferWords; ++word)
      program.input.push_back(memory[in.firstWord + word] = anyWord());
    main.run(memory);
    program.expected.assign(&memory[out.firstWord], &memory[out.firstWord] + bufferWords);
    appendFormat(source_, "[numthreads(1, 1, 1)] void main() {{\n{}", main.text);
    for (const Variable& variable : scope)
      if (variable.shape != buffer)
        writeOut(variable.name, variable.shape, &memory[variable.firstWord], program.expected);
    program.source = source_ + "}\n";
    return program;
  }

private:
  struct Function {
    std::string name;
    Variable byValue, byReference, result;
    Statement body;
  };

  /// What a jump may leave from the current place.
  struct Enclosing {
    bool breakable = false, loop = false;
    const Variable* result = nullptr;
  };

  std::string freshName() { return fmt::format("n{}", nameCount_++); }
  const Shape* anyShape() { return valueShapes_[below(valueShapes_.size())]; }

  Variable addVariable(std::string name, const Shape* shape, bool writable) {
    wordCount_ += shape->words;
    return scope.emplace_back(Variable{std::move(name), shape, wordCount_ - shape->words, writable});
  }

  const Shape* repeated(std::string name, const Shape* element, u32 count) {
    return valueShapes_.emplace_back(
        &shapes_.emplace_back(Shape{std::move(name), element->words * count, std::vector(count, element)}));
  }

  void addShape() {
    const u32 form = below(4), count = 2 + below(3);
    const Shape* part = anyShape();
    part = part->words > 8 ? &scalar : part;
    if (form < 2) {
      const Shape* row = repeated(fmt::format("uint{}", count), &scalar, count);
      if (form == 1)
        repeated(fmt::format("uint2x{}", count), row, 2);
    } else if (form == 2) {
      appendFormat(source_, "typedef {} {}[{}];\n", part->name, repeated(freshName(), part, count)->name, count);
    } else {
      const Shape* other = anyShape();
      const Shape& made = shapes_.emplace_back(Shape{freshName(), part->words + other->words, {part, other}, true});
      appendFormat(source_, "struct {} {{ {} f0; {} f1; }};\n", made.name, part->name, other->name);
      valueShapes_.push_back(&made);
    }
  }

  void writeOut(const std::string& text, const Shape* shape, const u32* words, std::vector<u32>& expected) {
    if (shape == &scalar) {
      appendFormat(source_, "Out[{}] = {};\n", expected.size(), text);
      expected.push_back(*words);
    }
    for (size_t member = 0; member < shape->members.size(); words += shape->members[member++]->words)
      writeOut(shape->isStruct ? fmt::format("{}.f{}", text, member) : fmt::format("{}[{}]", text, member),
               shape->members[member], words, expected);
  }

  void addFunction() {
    const size_t globalCount = scope.size();
    Function function{freshName(), addVariable(freshName(), anyShape(), true),
                      addVariable(freshName(), anyShape(), true), addVariable("", &scalar, false)};
    scope.pop_back();
    enclosing_.result = &function.result;
    const Statement work = block(2);
    function.body = sequence({work, returnStatement()});
    enclosing_ = {};
    appendFormat(source_, "uint {}({} {}, inout {} {}) {{\n{}}}\n", function.name, function.byValue.shape->name,
                 function.byValue.name, function.byReference.shape->name, function.byReference.name,
                 function.body.text);
    functions_.push_back(function);
    scope.resize(globalCount);
  }

  static Statement fill(const std::string& target, const Variable& variable, const Expression& each) {
    return {fmt::format("{} = ({}){};\n", target, variable.shape->name, each.text),
            [first = variable.firstWord, count = variable.shape->words, value = each.value](Memory& memory) {
              std::fill_n(&memory[first], count, value(memory));
              return Flow::Next;
            }};
  }

  Statement declaration() {
    const Shape* shape = anyShape();
    const Place other = below(2) == 0 ? place(shape, false, 1) : Place();
    const Expression each = number(1);
    const Variable variable = addVariable(freshName(), shape, true);
    const std::string declarator = shape->name + " " + variable.name;
    if (other.text.empty())
      return fill(declarator, variable, each);
    return copy({declarator, shape, [word = variable.firstWord](const Memory&) { return word; }}, other);
  }

  static Statement copy(const Place& to, const Place& from) {
    return {fmt::format("{} = {};\n", to.text, from.text), [to, from](Memory& memory) {
              copyWords(memory, to.firstWord(memory), from.firstWord(memory), to.shape->words);
              return Flow::Next;
            }};
  }

  Statement assignment() {
    const Shape* shape = below(4) == 0 ? anyShape() : &scalar;
    const Place to = place(shape, true, 1), from = place(shape, false, 1);
    if (shape != &scalar)
      return to.text.empty() || from.text.empty() ? assignment() : copy(to, from);
    const Expression value = number(3);
    const bool adds = below(2) == 0;
    return {fmt::format("{} {} {};\n", to.text, adds ? "+=" : "=", value.text), [to, value, adds](Memory& memory) {
              u32& word = memory[to.firstWord(memory)];
              word = value.value(memory) + (adds ? word : 0);
              return Flow::Next;
            }};
  }

  Statement returnStatement() {
    const Expression value = number(2);
    return {fmt::format("return {};\n", value.text), [word = enclosing_.result->firstWord, value](Memory& memory) {
              memory[word] = value.value(memory);
              return Flow::Return;
            }};
  }

  Statement call() {
    const Function callee = functions_[below(functions_.size())];
    const Place in = place(callee.byValue.shape, false, 1), inout = place(callee.byReference.shape, true, 1);
    if (in.text.empty() || inout.text.empty())
      return assignment();
    const Variable result = addVariable(freshName(), &scalar, true);
    return {fmt::format("uint {} = {}({}, {});\n", result.name, callee.name, in.text, inout.text), [=](Memory& memory) {
              const u32 target = inout.firstWord(memory);
              copyWords(memory, callee.byValue.firstWord, in.firstWord(memory), in.shape->words);
              copyWords(memory, callee.byReference.firstWord, target, inout.shape->words);
              callee.body.run(memory);
              copyWords(memory, target, callee.byReference.firstWord, inout.shape->words);
              memory[result.firstWord] = memory[callee.result.firstWord];
              return Flow::Next;
            }};
  }

  Statement block(int depth) {
    const size_t outerCount = scope.size();
    std::vector<Statement> statements;
    for (u32 count = 1 + below(3); count > 0; --count)
      statements.push_back(statement(depth));
    scope.resize(outerCount);
    Statement whole = sequence(std::move(statements));
    return {"{\n" + whole.text + "}\n", whole.run};
  }

  /// A block that may end in a jump.
  Statement arm(int depth) {
    const Statement work = below(4) == 0 ? jump("", Flow::Next) : block(depth);
    const u32 ending = below(6);
    Statement last = jump("", Flow::Next);
    if (ending == 0 && enclosing_.breakable)
      last = jump("break;\n", Flow::Break);
    else if (ending == 1 && enclosing_.loop)
      last = jump("continue;\n", Flow::Continue);
    else if (ending < 4 && enclosing_.result != nullptr)
      last = returnStatement();
    return sequence({jump("{\n", Flow::Next), work, last, jump("}\n", Flow::Next)});
  }

  Statement branch(int depth) {
    constexpr const char* attributes[] = {"", "", "", "[branch] ", "[flatten] "};
    const Expression test = condition(2);
    const Statement yes = arm(depth - 1), no = below(2) == 0 ? arm(depth - 1) : jump("", Flow::Next);
    return {fmt::format("{}if ({}) {}{}{}", attributes[below(std::size(attributes))], test.text, yes.text,
                        no.text.empty() ? "" : "else ", no.text),
            [=](Memory& memory) { return test.value(memory) != 0 ? yes.run(memory) : no.run(memory); }};
  }

  Statement loop(int depth) {
    constexpr const char* attributes[] = {"", "[loop] ", "[unroll] "};
    const u32 attribute = below(std::size(attributes)), most = 1 + below(4);
    const bool testsLast = below(4) == 0, isCounted = attribute == 2 || below(2) == 0;
    const Expression varying = number(1);
    const std::string bound = isCounted ? fmt::format("{}u", most) : fmt::format("{} % 4u", varying.text);
    const Variable counter = addVariable(freshName(), &scalar, false);
    const Enclosing outer = std::exchange(enclosing_, {true, true, enclosing_.result});
    const Statement body = block(depth - 1);
    enclosing_ = outer;
    scope.pop_back();
    return {fmt::format(fmt::runtime(testsLast ? "uint {1} = 0;\n{0}do {3}while (++{1} < {2});\n"
                                               : "{0}for (uint {1} = 0; {1} < {2}; ++{1}) {3}"),
                        attributes[attribute], counter.name, bound, body.text),
            [=, word = counter.firstWord](Memory& memory) {
              for (memory[word] = 0;
                   (testsLast && memory[word] == 0) || memory[word] < (isCounted ? most : varying.value(memory) % 4);
                   ++memory[word]) {
                const Flow flow = body.run(memory);
                if (flow == Flow::Break || flow == Flow::Return)
                  return flow == Flow::Return ? flow : Flow::Next;
              }
              return Flow::Next;
            }};
  }

  Statement switchStatement(int depth) {
    const Expression selector = number(1);
    const u32 armCount = 2 + below(3), defaultArm = below(armCount + 1);
    const Enclosing outer = enclosing_;
    enclosing_.breakable = true;
    std::vector<Statement> arms;
    for (u32 label = 0; label < armCount; ++label) {
      const Statement work = arm(depth - 1);
      arms.push_back(sequence({jump(label == defaultArm ? "default: " : fmt::format("case {}: ", label), Flow::Next),
                               work, below(3) == 0 ? jump("", Flow::Next) : jump("break;\n", Flow::Break)}));
    }
    enclosing_ = outer;
    return {fmt::format("switch ({} % 5u) {{\n{}}}\n", selector.text, sequence(arms).text), [=](Memory& memory) {
              const u32 value = selector.value(memory) % 5;
              Flow flow = Flow::Next;
              for (u32 at = value < armCount ? value : defaultArm; at < armCount && flow == Flow::Next; ++at)
                flow = arms[at].run(memory);
              return flow == Flow::Break ? Flow::Next : flow;
            }};
  }

  Statement statement(int depth) {
    const u32 form = below(depth <= 0 ? 6 : 12);
    if (form == 0)
      return declaration();
    if (form == 1 && !functions_.empty())
      return call();
    return form < 6 ? assignment() : form < 9 ? branch(depth) : form < 11 ? loop(depth) : switchStatement(depth);
  }

  std::string source_;
  std::deque<Shape> shapes_;
  std::vector<const Shape*> valueShapes_{&scalar, &scalar};
  std::vector<Function> functions_;
  Enclosing enclosing_;
  u32 wordCount_ = 0;
  u32 nameCount_ = 0;
};

} // namespace

GeneratedProgram generateProgram(u64 seed) { return ProgramGenerator(seed).generate(); }

} // namespace dxilc::test
