# Writes dxcapi.h. Its classes and interfaces are those of interfaces.h, with DXC's names for the types.

function(write_public_header output)
  set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/interfaces.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)

  set(byte "([0-9a-f][0-9a-f])")
  string(REGEX REPLACE "-${byte}${byte}-${byte}${byte}${byte}${byte}${byte}${byte}\"\\)"
                       ", {0x\\1, 0x\\2, 0x\\3, 0x\\4, 0x\\5, 0x\\6, 0x\\7, 0x\\8}}" text "${text}")
  string(REGEX REPLACE "guid\\(\"([0-9a-f]+)-([0-9a-f]+)-([0-9a-f]+)" "{0x\\1, 0x\\2, 0x\\3" text "${text}")
  string(REGEX REPLACE "Extends<([A-Za-z0-9]+)>" "\\1" text "${text}")
  foreach(pair Status=HRESULT Guid=GUID WideText=LPCWSTR CodePage=UINT32 Buffer=DxcBuffer Define=DxcDefine Bool=BOOL
               OutputKind=DXC_OUT_KIND u32=UINT32 i32=INT32 size_t=SIZE_T DXCAPI_EXPORT=extern)
    string(REPLACE "=" ";" pair ${pair})
    list(POP_FRONT pair ours theirs)
    string(REGEX REPLACE "([ (\n])${ours}([ *&])" "\\1${theirs}\\2" text "${text}")
  endforeach()
  string(REGEX MATCHALL "GUID [a-z][A-Za-z]*Class = [^;]+" definitions "${text}")
  foreach(definition IN LISTS definitions)
    string(REGEX MATCH "GUID (.)([A-Za-z]*)Class( = .*)" found "${definition}")
    string(TOUPPER ${CMAKE_MATCH_1} initial)
    list(APPEND classes "constexpr GUID CLSID_Dxc${initial}${CMAKE_MATCH_2}${CMAKE_MATCH_3}")
  endforeach()
  list(JOIN classes ";\n" classes)
  string(REGEX MATCH "struct IMalloc.*\n}\n\n" interfaces "${text}")
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dxcapi.h.in ${output} @ONLY)
endfunction()
