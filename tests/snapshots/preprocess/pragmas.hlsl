// RUN: -P -Wunknown-pragmas
#pragma frob // warning: this pragma is not known, and has no effect
#pragma pack_matrix(diagonal) // error: expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)'
#pragma pack_matrix(row_major) now // warning: '#pragma pack_matrix' has no effect when more follows its ')'
#define TAIL "b"
#pragma message("a" TAIL) // warning: ab
#pragma message(1) // error: '#pragma message' needs a string literal
#pragma dxc diagnostic pop // warning: expected 'push', a matching 'pop', or 'ignored', 'warning' or 'error' with "-Wname"
_Pragma(once) // error: '_Pragma' takes a string literal in parentheses
