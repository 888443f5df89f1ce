import type { JSX } from "preact";
import { notice } from "./state/notice";
import { openFiles } from "./state/open";
import { isPlayOnly, outline } from "./state/rules";
import { Table } from "./table/Table";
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
        <h1>{outline.value?.name ?? "War Sandbox"}</h1>
        <p>{outline.value?.description}</p>
        <button class="quiet" onClick={() => (isPlayOnly.value = !isPlayOnly.value)}>
          {isPlayOnly.value ? "Change the rules" : "Just play"}
        </button>
      </header>
      <main>
        <Table />
        {!isPlayOnly.value && <Workshop />}
        <div role="alert">
          {notice.value && (
            <p class="notice">
              {notice.value} <button onClick={() => (notice.value = "")}>OK</button>
            </p>
          )}
        </div>
      </main>
    </div>
  );
}
