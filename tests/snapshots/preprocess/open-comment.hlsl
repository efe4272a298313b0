// RUN: -P
int a; /* and on // error: this comment has no closing '*/'
