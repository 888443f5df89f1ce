import type { JSX } from "preact";
import { openFiles } from "./state/files";
import { game } from "./state/games";
import { dismiss, notice } from "./state/notice";
import { outline } from "./state/rules";
import { isPlayOnly, setPlayOnly } from "./state/screen";
import { Table } from "./table/Table";
import { Marked } from "./workshop/Problem";
import { Workshop } from "./workshop/Workshop";

export function App(): JSX.Element {
  function drop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      void openFiles(files);
    }
  }

  return (
    <div class="app" data-play-only={isPlayOnly.value} onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <header class="masthead">
        <h1>{outline.value?.name ?? game.value?.name ?? "War Sandbox"}</h1>
        <p>{outline.value?.description}</p>
        <button class="quiet" onClick={() => setPlayOnly(!isPlayOnly.value)}>
          {isPlayOnly.value ? "Change the rules" : "Just play"}
        </button>
      </header>
      <main>
        <Table />
        {!isPlayOnly.value && <Workshop />}
        <div role="alert">
          {notice.value && (
            <p class="notice">
              <span>
                <Marked text={notice.value} />
              </span>{" "}
              <button onClick={dismiss}>OK</button>
            </p>
          )}
        </div>
      </main>
    </div>
  );
}
