import { execFileSync } from "node:child_process";

/** Vitest's global setup. Tests import the compiled kernel and dist/, so every run starts with a build. */
export function setup(project) {
  const build = () => void execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
  build();
  project.onTestsRerun(build);
}
