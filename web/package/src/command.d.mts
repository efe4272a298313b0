// The script that Emscripten writes for the dxilc program, with Node's file system.

interface Runtime {
  ENV: Record<string, string | undefined>;
  FS: { streams: { tty: boolean }[] };
  callMain(args: string[]): number;
}

export default function start(settings: {
  locateFile: () => string;
  preRun: ((runtime: Runtime) => void)[];
}): Promise<Runtime>;
