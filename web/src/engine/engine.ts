// The page's handle on a worker. A worker that crashes or runs away is ended, and the next call starts another.

import { wrap, type Remote } from "comlink";
import type { Diagnostic } from "../generated/engine";
import packed from "../generated/engine.gz?inline";
import type { Api } from "./worker";
import EngineWorker from "./worker?worker&inline";

const PATIENCE_MILLIS = 20_000;

/** The library has refused something, and the worker is as it was. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** The worker has been ended, with all that it held. */
export class Crash extends Error {}

interface Running {
  worker: Worker;
  api: Remote<Api>;
  started: Promise<void>;
  /** One for each call that is under way. */
  aborts: Set<(crash: Crash) => void>;
}

async function compile(): Promise<WebAssembly.Module> {
  const bytes = await (await fetch(packed)).blob();
  const unpacked = new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

const compiled = compile();

function isDiagnostic(thrown: unknown): thrown is Diagnostic {
  return typeof thrown === "object" && thrown !== null && "severity" in thrown;
}

export function asDiagnostic(error: unknown): Diagnostic {
  if (error instanceof Refusal) return error.diagnostic;
  const message = error instanceof Error ? error.message : String(error);
  return { severity: "error", message, notes: [], help: [], file: null, span: null };
}

export class Engine {
  private running: Running | undefined;

  /** Makes some calls. It fails with a `Refusal` or a `Crash`. */
  run<T>(calls: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const { api, started, aborts } = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.end("the rules took too long, and were stopped"), PATIENCE_MILLIS);
      const abort = (error: Error): void => {
        clearTimeout(timer);
        aborts.delete(abort);
        reject(error);
      };
      aborts.add(abort);
      started.then(() => calls(api)).then(
        (result) => {
          clearTimeout(timer);
          aborts.delete(abort);
          resolve(result);
        },
        (thrown: unknown) => (isDiagnostic(thrown) ? abort(new Refusal(thrown)) : this.end(`the engine crashed (${String(thrown)})`)),
      );
    });
  }

  end(why: string): void {
    const running = this.running;
    this.running = undefined;
    running?.worker.terminate();
    running?.aborts.forEach((abort) => abort(new Crash(why)));
  }

  private start(): Running {
    const worker = new EngineWorker();
    const api = wrap<Api>(worker);
    worker.onerror = (event): void => this.end(`the engine crashed (${event.message})`);
    return { worker, api, started: compiled.then((module) => api.start(module)), aborts: new Set() };
  }
}
