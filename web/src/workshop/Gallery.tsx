// The user's own drafts, and the presets.

import type { JSX } from "preact";
import { deleteDraft, readDrafts, type Draft } from "../project/storage";
import { draft, drafts } from "../state/editing";
import { tell } from "../state/notice";
import { openPreset, openProject } from "../state/open";
import { catalog, project } from "../state/rules";
import { OpenButton } from "./OpenButton";

/** On a phone the table is above the gallery, and out of sight. */
function showTable(): void {
  document.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
}

function Kept({ kept }: { kept: Draft }): JSX.Element {
  const when = new Date(kept.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

  function remove(): void {
    if (!confirm(`Delete your version of ${kept.name} for good?`)) return;
    deleteDraft(kept.id);
    drafts.value = readDrafts();
  }

  return (
    <li class="kept">
      <button
        aria-current={draft.value?.id === kept.id}
        onClick={() =>
          void openProject(kept.project, { draft: { id: kept.id, stamp: kept.stamp }, seats: "mine" }).then(showTable)
        }
      >
        <b>{kept.name}</b> <span>Changed {when}</span>
      </button>
      <button aria-label={`Delete ${kept.name}, changed ${when}`} onClick={remove}>
        ✕
      </button>
    </li>
  );
}

export function Gallery(): JSX.Element {
  const presets = catalog.value?.presets ?? [];
  const groups = [...new Set(presets.map((preset) => preset.group))];
  return (
    <div class="gallery">
      <p>
        <OpenButton label="Open files…" /> or drop them here: rules, scripts, spreadsheets or a saved game.
      </p>
      {drafts.value.length > 0 && (
        <>
          <h2>Your games</h2>
          <ul>
            {drafts.value.map((kept) => (
              <Kept key={kept.id} kept={kept} />
            ))}
          </ul>
        </>
      )}
      {groups.map((group) => (
        <section key={group}>
          <h2>{group}</h2>
          <ul>
            {presets
              .filter((preset) => preset.group === group)
              .map(({ id, name, description }) => (
                <li key={id}>
                  <button
                    aria-current={!draft.value && project.value?.base === id}
                    onClick={() => void openPreset(id, { seats: "mine" }).then(showTable, tell)}
                  >
                    <b>{name}</b> <span>{description}</span>
                  </button>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
