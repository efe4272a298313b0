#pragma once

#include "base/integers.h"

#include <span>
#include <string>

namespace dxilc::reflect {

/// Writes indented JSON. A value is a member of an object if it is given a key, and otherwise an element.
class JsonWriter {
public:
  using Key = std::string_view;

  /// `contents` writes the members.
  template <class Contents> void object(Key key, Contents&& contents) {
    open(key, '{');
    contents();
    close('}');
  }
  /// An array with one object for each item, whose members `describe` writes.
  template <class Items, class Describe> void objects(Key key, const Items& items, Describe&& describe) {
    open(key, '[');
    for (const auto& item : items)
      object({}, [&] { describe(item); });
    close(']');
  }

  /// Bytes that are not UTF-8 are left out.
  void text(Key key, std::string_view value);
  void texts(Key key, std::span<const std::string_view> values);
  void number(Key key, u64 value) { literal(key, std::to_string(value)); }
  void numberOrNull(Key key, u32 value, bool isKnown) { isKnown ? number(key, value) : literal(key, "null"); }
  void numbers(Key key, std::span<const u32> values);
  void flag(Key key, bool value) { literal(key, value ? "true" : "false"); }

  std::string finish() { return std::move(out_ += '\n'); }

private:
  void literal(Key key, std::string_view spelling);
  void open(Key key, char bracket);
  void close(char bracket);
  void startLine();

  std::string out_;
  u32 depth_ = 0;
  /// Nothing has been written in the innermost object or array.
  bool isEmpty_ = true;
};

} // namespace dxilc::reflect
