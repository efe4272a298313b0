// RUN: -T lib_6_3 -exports hidden // error: -exports names 'hidden', which the library cannot export
// RUN: -T lib_6_3 -exports plain=offered;plain
// RUN: -T lib_6_3 -exports a,b // error: -exports names 'a,b', which the library cannot export
// RUN: -T lib_6_3 -exports =plain // error: -exports takes NAME or NAME[,NAME...]=INTERNAL, not '=plain'
int plain() { return 1; } // note(2): the other is here
static int hidden() { return 2; }
export int offered() { return plain() + hidden(); } // error(2): the library has another function with this one's name
