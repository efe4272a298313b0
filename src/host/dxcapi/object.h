#pragma once

#include "dxil/module/format_error.h"
#include "host/dxcapi/interfaces.h"

#include <atomic>

namespace dxilc::dxcapi {

/// Implements IUnknown for the listed interfaces and those that they extend.
template <class First, class... Others> class Object : public First, public Others... {
public:
  virtual ~Object() = default;

  Status QueryInterface(const Guid& iid, void** object) final {
    if (!object)
      return Status::NullPointer;
    if (!((*object = find<First>(this, iid)) || ... || (*object = find<Others>(this, iid))))
      return Status::NoInterface;
    AddRef();
    return Status::Ok;
  }

  unsigned long AddRef() final { return ++references_; }

  unsigned long Release() final {
    const unsigned long left = --references_;
    if (left == 0)
      delete this;
    return left;
  }

private:
  template <class Interface> static void* find(Interface* object, const Guid& iid) {
    if constexpr (!std::is_same_v<Interface, IUnknown>)
      if (iid != Interface::id)
        return find<typename Interface::Base>(object, iid);
    return iid == Interface::id ? object : nullptr;
  }

  std::atomic<unsigned long> references_ = 1;
};

template <class T, class... Args> Ref<T> make(Args&&... args) { return Ref<T>(new T(std::forward<Args>(args)...)); }

/// Runs the body of a method. It may throw a Status, and nothing that it throws reaches the caller.
template <class Body> Status guarded(const Body& body) noexcept {
  try {
    body();
    return Status::Ok;
  } catch (const Status& status) {
    return status;
  } catch (const dxil::FormatError&) {
    return Status::ContainerInvalid;
  } catch (const std::bad_alloc&) {
    return Status::OutOfMemory;
  } catch (...) {
    return Status::Failed;
  }
}

inline void require(bool holds, Status otherwise = Status::InvalidArgument) {
  if (!holds)
    throw otherwise;
}

template <class T> T& required(T* pointer, Status otherwise = Status::InvalidArgument) {
  require(pointer != nullptr, otherwise);
  return *pointer;
}

/// Runs the body of a method that gives its caller a value, which is null or zero after a failure.
/// DXC's methods differ in what they say to a null `out`.
template <class T, class Body> Status answer(T* out, const Body& body, Status ifNull = Status::NullPointer) noexcept {
  if (!out)
    return ifNull;
  *out = {};
  return guarded([&] {
    if constexpr (requires { body().release(); })
      *out = body().release();
    else
      *out = body();
  });
}

/// The same, where the caller chooses an interface of the object that `body` returns.
template <class Body> Status answer(const Guid& iid, void** out, const Body& body) noexcept {
  return answer(out, [&] {
    void* object = nullptr;
    const Status status = body()->QueryInterface(iid, &object);
    require(succeeded(status), status);
    return object;
  });
}

} // namespace dxilc::dxcapi
