// The tests check the page against the program. WAR_SANDBOX_PROGRAM names a build of it; otherwise one is made.

import { execFileSync } from "node:child_process";

export default function buildProgram() {
  if (process.env.WAR_SANDBOX_PROGRAM) return;
  const words = ["build", "--profile=test",  "--bin=war-sandbox", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", words, { cwd: new URL("../..", import.meta.url), maxBuffer: 1 << 26 });
  const built = String(messages)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).executable);
  process.env.WAR_SANDBOX_PROGRAM = built.findLast(Boolean);
}
