#include <dxilc/dxilc.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  const char* source = "float4 main(float2 uv : TEXCOORD) : SV_Target { return uv.xyxy; }";
  const char* arguments[] = {"-T", "ps_6_0"};
  const dxilc_request request = {.source = {source, strlen(source)}, .arguments = arguments, .argument_count = 2};

  dxilc_result* result = dxilc_compile(&request);
  const bool succeeded = dxilc_result_succeeded(result);
  fputs(dxilc_result_output(result, DXILC_OUTPUT_DIAGNOSTICS).data, stderr);
  if (succeeded)
    printf("%zu bytes of DXIL\n", dxilc_result_output(result, DXILC_OUTPUT_CONTAINER).size);
  dxilc_result_free(result);
  return succeeded ? 0 : 1;
}
