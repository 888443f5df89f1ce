// Compiles the library to WebAssembly, and leaves it with its bindings in src/generated.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const engine = fileURLToPath(new URL("../engine", import.meta.url));
const generated = fileURLToPath(new URL("../src/generated", import.meta.url));

function run(program, ...words) {
  execFileSync(program, words, { cwd: engine, stdio: "inherit" });
}

function output(program, ...words) {
  return execFileSync(program, words, { cwd: engine, encoding: "utf8", maxBuffer: 1 << 26 });
}

const target = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version=1")).target_directory;

if (!existsSync(output("rustc", "--print=target-libdir", "--target=wasm32-unknown-unknown").trim())) {
  run("rustup", "target", "add", "wasm32-unknown-unknown");
}

// Messages in the module name source files, and the page should not show whose machine built it.
const flags = JSON.stringify([`--remap-path-prefix=${homedir()}=~`, `--remap-path-prefix=${join(engine, "../..")}=.`]);
run("cargo", "build", "--release", "--locked", `--config=target.wasm32-unknown-unknown.rustflags=${flags}`);

const compiled = join(target, "wasm32-unknown-unknown/release/war_sandbox_web.wasm");
run("cargo", "run", "--locked", "--package=bindgen", "--target=host-tuple", compiled, generated);

// Packed before it is written as base64, the page is a third of the size.
const module = join(generated, "engine_bg.wasm");
writeFileSync(join(generated, "engine.gz"), gzipSync(readFileSync(module), { level: 9 }));
rmSync(module);
