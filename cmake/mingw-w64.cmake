# A toolchain file: builds for 64-bit Windows on Debian. The posix variant of the compiler is the one with std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# Boost, fmt and xxHash are used as headers only, so the host's packages serve. They come after the compiler's own.
file(GLOB host_packages /usr/lib/*-linux-gnu/cmake)
list(APPEND CMAKE_PREFIX_PATH ${host_packages})
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(DXILC_HOST_HEADERS /usr/include)
