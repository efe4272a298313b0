#pragma once

// COM as DXC has it on 64-bit systems. No interface has a virtual destructor or an overloaded method, and no method
// returns a struct, so MinGW lays them out and calls them as Microsoft's compiler does.

#include "host/dxcapi/platform.h"

#include <array>
#include <memory>
#include <string_view>

namespace dxilc::dxcapi {

/// HRESULT.
enum class Status : u32 {
  Ok = 0,
  False = 1,
  NotImplemented = 0x80004001,
  NoInterface = 0x80004002,
  NullPointer = 0x80004003,
  Failed = 0x80004005,
  OutOfBounds = 0x8000000B,
  ClassNotRegistered = 0x80040154,
  FileNotFound = 0x80070002,
  OutOfMemory = 0x8007000E,
  InvalidArgument = 0x80070057,
  NotFound = 0x80070000 | notFoundCode,
  InvalidState = 0x8007139F,
  VerificationFailed = 0x80AA0009,
  ContainerInvalid = 0x80AA000D,
  MissingProgram = 0x80AA000E,
  DuplicatePart = 0x80AA0011,
  MissingPart = 0x80AA0012,
  MalformedContainer = 0x80AA0013,
  IncorrectRootSignature = 0x80AA0014
};

constexpr bool succeeded(Status status) { return static_cast<i32>(status) >= 0; }

struct Guid {
  u32 first = 0;
  u16 second = 0;
  u16 third = 0;
  std::array<u8, 8> last{};

  bool operator==(const Guid&) const = default;
};

/// Reads the usual form, in lower case.
constexpr Guid guid(std::string_view text) {
  const auto hex = [text](size_t at, size_t count) {
    u32 value = 0;
    for (const char digit : text.substr(at, count))
      value = value * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return value;
  };
  Guid id{hex(0, 8), static_cast<u16>(hex(9, 4)), static_cast<u16>(hex(14, 4))};
  for (size_t index = 0; index < id.last.size(); ++index)
    id.last[index] = static_cast<u8>(hex((index < 2 ? 19 : 20) + 2 * index, 2));
  return id;
}

struct IUnknown {
  static constexpr Guid id = guid("00000000-0000-0000-c000-000000000046");
  virtual Status QueryInterface(const Guid& iid, void** object) = 0;
  virtual unsigned long AddRef() = 0;
  virtual unsigned long Release() = 0;
};

/// Notes which interface another extends, for QueryInterface.
template <class Interface> struct Extends : Interface { using Base = Interface; };

struct ReleaseReference {
  template <class T> void operator()(T* object) const { object->Release(); }
};

/// Owns one reference.
template <class T> using Ref = std::unique_ptr<T, ReleaseReference>;

/// Adds a reference.
template <class T> Ref<T> retain(T& object) {
  object.AddRef();
  return Ref<T>(&object);
}

/// Null if the object lacks the interface.
template <class Interface> Ref<Interface> query(IUnknown& object) {
  void* found = nullptr;
  return Ref<Interface>(succeeded(object.QueryInterface(Interface::id, &found)) ? static_cast<Interface*>(found)
                                                                                : nullptr);
}

} // namespace dxilc::dxcapi
