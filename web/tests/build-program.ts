// The tests check the page against the program. WAR_SANDBOX_PROGRAM names a build of it; otherwise one is made.

import { execFileSync } from "node:child_process";

export default function buildProgram() {
  if (process.env.WAR_SANDBOX_PROGRAM) return;
  // This is the build that `cargo test` makes, so it is usually there already.
  const words = ["test", "--no-run", "--test=suite", "--message-format=json-render-diagnostics"];
  const output = execFileSync("cargo", words, { cwd: new URL("../..", import.meta.url), maxBuffer: 1 << 26 });
  const messages = String(output)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const built = messages.find(({ executable, target }) => executable && target.name === "war-sandbox");
  process.env.WAR_SANDBOX_PROGRAM = built.executable;
}
