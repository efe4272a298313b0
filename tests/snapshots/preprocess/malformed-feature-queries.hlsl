// RUN: -P
__has_warning(conversion) // error: '__has_warning' takes "-Wname" in parentheses
__has_extension() // error: '__has_extension' takes one word in parentheses
