// RUN: -P
__has_warning(conversion)
__has_extension()
