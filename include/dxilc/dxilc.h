/* libdxilc: compiles HLSL to DXIL, and links, validates, disassembles and reflects DXIL, all in memory.
 *
 * No function exits, prints, throws or writes a file. Any number of threads may call at once, and they share no lock.
 * A call needs little of the caller's stack, and does not depend on the caller's floating-point modes.
 * All strings are UTF-8 and end with a zero byte. */

#ifndef DXILC_DXILC_H
#define DXILC_DXILC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define DXILC_API
#else
#define DXILC_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dxilc_buffer {
  const void* data;
  size_t size;
} dxilc_buffer;

/* Gives the text of a header, and returns true, or returns false if there is no such file.
 * `path` is the name in the #include, joined to the including file's folder or to a -I folder, such as "./lib/a.h".
 * `contents` must stay valid until the next call or the end of the compile.
 * It runs on the thread and the stack that called dxilc_compile, and may call this library. */
typedef bool (*dxilc_include_callback)(void* context, const char* path, dxilc_buffer* contents);

/* Keeps the files that its compiles read, and what it made of them, so that later compiles are faster.
 * Each compile still asks for every file, and so sees any change. Any number of threads may use one at once. */
typedef struct dxilc_compiler dxilc_compiler;

/* Returns NULL only if memory ran out. */
DXILC_API dxilc_compiler* dxilc_compiler_create(void);

/* No compile may be using it. Its results stay valid. */
DXILC_API void dxilc_compiler_free(dxilc_compiler* compiler);

/* Set the fields that you do not use to zero. */
typedef struct dxilc_request {
  /* UTF-8, or UTF-16 with a byte order mark. */
  dxilc_buffer source;
  /* Names the source in diagnostics, and its folder is searched for headers. The default is "hlsl.hlsl". */
  const char* source_name;
  /* The options of the dxilc program, such as {"-T", "cs_6_6", "-E", "main"}. */
  const char* const* arguments;
  size_t argument_count;
  dxilc_include_callback include;
  void* include_context;
  /* Whether a header that `include` does not give is looked for on disk. */
  bool include_from_disk;
  /* Changes only the time that the compile takes. */
  dxilc_compiler* compiler;
} dxilc_request;

typedef enum dxilc_output {
  /* The signed container, or with -spirv the module. */
  DXILC_OUTPUT_CONTAINER,
  /* Text: the warnings and errors as the dxilc program shows them. */
  DXILC_OUTPUT_DIAGNOSTICS,
  /* Text: from dxilc_disassemble, or from a compile with -Fc. */
  DXILC_OUTPUT_LISTING,
  /* Text: from a compile with -P. */
  DXILC_OUTPUT_PREPROCESSED,
  /* What -Fre writes, even with -Qstrip_reflect. dxilc_reflect reads it. */
  DXILC_OUTPUT_REFLECTION,
  /* A container of the root signature alone, if the shader has one. */
  DXILC_OUTPUT_ROOT_SIGNATURE,
  /* Four bytes of flags, and the 16-byte hash of the shader. */
  DXILC_OUTPUT_SHADER_HASH,
  /* Text: what -H, -ftime-report and -print-after-all ask for. */
  DXILC_OUTPUT_REPORT,
  /* Text: from dxilc_reflect. */
  DXILC_OUTPUT_REFLECTION_JSON,
  /* From a compile with -Zi or -Zs. */
  DXILC_OUTPUT_PDB,
  /* Text: the file name by which a debugger looks for the PDB. */
  DXILC_OUTPUT_DEBUG_NAME
} dxilc_output;

typedef enum dxilc_severity {
  /* Adds to the warning or error before it. */
  DXILC_SEVERITY_NOTE,
  DXILC_SEVERITY_WARNING,
  DXILC_SEVERITY_ERROR
} dxilc_severity;

typedef struct dxilc_diagnostic {
  dxilc_severity severity;
  const char* message;
  /* What follows -W for a warning, or the name of a rule of the validator, or "". */
  const char* code;
  /* "", with line and column 0, if there is no place. Lines and columns count from 1, and columns count bytes. */
  const char* file;
  uint32_t line;
  uint32_t column;
} dxilc_diagnostic;

/* Owns all that its accessors return, and never changes. A call returns NULL for it only if memory ran out.
 * The accessors take NULL as a failure with no outputs. */
typedef struct dxilc_result dxilc_result;

DXILC_API dxilc_result* dxilc_compile(const dxilc_request* request);

/* A shader library from any compiler, decoded. Any number of links, on any threads, may use one at once. */
typedef struct dxilc_library dxilc_library;

/* Copies the container. `name` stands for it in diagnostics. Returns NULL only if memory ran out: if the data is
 * damaged, a link that uses it says so. */
DXILC_API dxilc_library* dxilc_library_create(const char* name, const void* data, size_t size);

/* No link may be using it. The results of links stay valid. */
DXILC_API void dxilc_library_free(dxilc_library* library);

/* Does what `dxilc -link` does, with the outputs of a compile. The arguments are such as {"-T", "ps_6_0", "-E",
 * "main"}. */
DXILC_API dxilc_result* dxilc_link(const dxilc_library* const* libraries, size_t library_count,
                                   const char* const* arguments, size_t argument_count);

/* Checks a container or bare bitcode from any compiler. The output of a valid container is a signed copy. */
DXILC_API dxilc_result* dxilc_validate(const void* data, size_t size);

/* Makes the listing of a container, bare bitcode or SPIR-V from any compiler. */
DXILC_API dxilc_result* dxilc_disassemble(const void* data, size_t size);

/* Describes the bindings, constants and signatures of a container from any compiler, or of a compile's reflection
 * output, as JSON in the format of reflection.md. */
DXILC_API dxilc_result* dxilc_reflect(const void* data, size_t size);

DXILC_API bool dxilc_result_succeeded(const dxilc_result* result);

/* An output that was not made has size 0. Text is followed by a zero byte, which `size` does not count. */
DXILC_API dxilc_buffer dxilc_result_output(const dxilc_result* result, dxilc_output output);

/* The diagnostics in order. Returns NULL past the last. */
DXILC_API const dxilc_diagnostic* dxilc_result_diagnostic(const dxilc_result* result, size_t index);

/* The source's name, and then each header that a successful compile read. Returns NULL past the last. */
DXILC_API const char* dxilc_result_dependency(const dxilc_result* result, size_t index);

DXILC_API void dxilc_result_free(dxilc_result* result);

/* Such as "0.1.0". */
DXILC_API const char* dxilc_version(void);

#ifdef __cplusplus
}
#endif

#endif
