import blur from "./examples/blur.hlsl";
import compaction from "./examples/compaction.hlsl";
import lighting from "./examples/lighting.hlsl";
import meshlets from "./examples/meshlets.hlsl";
import shadows from "./examples/shadows.hlsl";

export const examples = [
  { title: "Lighting", source: lighting, options: "-T ps_6_6" },
  { title: "Gaussian blur", source: blur, options: "-T cs_6_6 -D RADIUS=8" },
  { title: "Wave compaction", source: compaction, options: "-T cs_6_6" },
  { title: "Mesh shader", source: meshlets, options: "-T ms_6_6" },
  { title: "Ray tracing", source: shadows, options: "-T lib_6_6" },
];
