// A global setup. It builds and packs the checkout once, in a temporary folder that also takes the tests' projects.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function pack({ provide }) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tileweld-")));
  execFileSync("npm", ["pack", "--pack-destination", scratch], { stdio: "pipe" });
  provide("scratch", scratch);
  provide("tarball", join(scratch, readdirSync(scratch)[0]));
  return () => rmSync(scratch, { recursive: true, force: true });
}
