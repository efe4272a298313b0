# Boost, fmt, SPIR-V and xxHash are used as headers only, so the host's packages serve any target. A folder of links
# keeps the host's other headers out of sight.
set(DXILC_HOST_HEADERS ${CMAKE_BINARY_DIR}/host-headers)
file(MAKE_DIRECTORY ${DXILC_HOST_HEADERS})
foreach(name boost fmt spirv xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${DXILC_HOST_HEADERS}/${name} SYMBOLIC)
endforeach()
