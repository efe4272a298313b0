#include "hlsl/sema/checker/stages/stages.h"

namespace dxilc::sema::stages {
namespace {

void checkShader(Context& cx, const Function& function, Stage stage) {
  ops::NodeProperties node;
  if (stage == Stage::Node)
    node = readNode(cx, function);
  else if (isRayStage(stage))
    checkRayShader(cx, function);
  if (!function.body)
    return;

  Shader shader{&function, readAttributes(cx, function, stage)};
  shader.properties.node = std::move(node);
  if (stage == Stage::Node)
    readThreadIds(cx, shader);
  else if (!isRayStage(stage))
    readPorts(cx, shader);
  cx.program.shaders.push_back(std::move(shader));
}

} // namespace

void checkShaders(Context& cx) {
  if (cx.program.entryPoint)
    checkShader(cx, *cx.program.entryPoint, cx.entry.stage);
  if (cx.options.target.stage != Stage::Library)
    return;
  for (const Function* function : cx.program.functions)
    if (function->stage)
      checkShader(cx, *function, *function->stage);
  checkSubobjects(cx);
}

} // namespace dxilc::sema::stages
