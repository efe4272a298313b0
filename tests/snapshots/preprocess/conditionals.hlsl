// RUN: -P
#ifdef A B // warning: #ifdef ignores the rest of this line
#endif
#endif // error: this #endif belongs to no #if
#if 0
#else
#elif 1 // error: this #elif follows the #else of its #if
#endif
#if 1 // error: this conditional has no #endif
