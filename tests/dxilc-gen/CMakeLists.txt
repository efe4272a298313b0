# The driver of a Vulkan device is a shared library.
set(DXILC_STATIC_PROGRAMS OFF)
dxilc_program(dxilc-gen generator)
