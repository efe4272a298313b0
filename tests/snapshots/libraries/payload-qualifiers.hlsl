// RUN: -T lib_6_7
struct [raypayload] Inner { int a : read(caller) : write(miss); };
struct [raypayload] Faulty {
  int unread : write(caller); // error: 'unread' is written but never read
  int unwritten : read(caller); // error: 'unwritten' is read but never written
  int lost : read(anyhit) : write(caller, miss); // error: 'lost' is written by closesthit or miss, but not read by the caller
  int undefined : read(caller, miss) : write(closesthit); // error: 'undefined' is read by a shader, but not written by the caller or anyhit
  int twice : read(caller) : read(miss) : write(caller); // error: 'read' is given twice
  int bare; // error: the payload field 'bare' needs read(...) and write(...) qualifiers
  Inner inner : read(caller) : write(miss); // error: 'inner' is a payload itself, and cannot have payload qualifiers
};
int global : read(caller); // error: only a field can have payload qualifiers
