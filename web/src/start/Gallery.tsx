// The user's own games, and the presets.

import type { JSX } from "preact";
import { writeBackup } from "../games/backup";
import { isInProgress, type Game } from "../games/game";
import { download } from "../project/download";
import { game, games, openGame, store } from "../state/games";
import { tell } from "../state/notice";
import { openPreset } from "../state/open";
import { catalog } from "../state/rules";
import { dateAndTime } from "../words";
import { OpenButton } from "./OpenButton";

/** On a phone the table is above the gallery, and out of sight. */
function showTable(): void {
  document.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
}

function Row({ kept }: { kept: Game }): JSX.Element {
  const when = dateAndTime(kept.time);

  function open(): void {
    openGame(kept.id);
    showTable();
  }

  function remove(): void {
    const what = kept.isOwn ? `your version of ${kept.name}` : `this game of ${kept.name}`;
    if (confirm(`Delete ${what} for good?`)) store.dispatch(kept.id, { type: "delete" });
  }

  return (
    <li class={kept.isOwn ? "kept" : "unfinished"}>
      <button aria-current={game.value?.id === kept.id} onClick={open}>
        <b>{kept.name}</b> {kept.deck && <span>{kept.deck}</span>}{" "}
        <span>
          {isInProgress(kept) && `At trick ${kept.play.position?.trick} · `}
          {when}
        </span>
      </button>
      <button aria-label={`Delete ${kept.name}, last used ${when}`} onClick={remove}>
        ✕
      </button>
    </li>
  );
}

function Rows({ title, listed }: { title: string; listed: Game[] }): JSX.Element | null {
  if (listed.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul>
        {listed.map((kept) => (
          <Row key={kept.id} kept={kept} />
        ))}
      </ul>
    </>
  );
}

function downloadBackup(listed: Game[]): void {
  download(`war-sandbox-backup-${new Date().toLocaleDateString("sv")}.json`, writeBackup(listed), "application/json");
}

export function Gallery(): JSX.Element {
  const presets = catalog.value?.presets ?? [];
  const groups = [...new Set(presets.map((preset) => preset.group))];
  const own = games.value.filter((kept) => kept.isOwn);
  const unfinished = games.value.filter((kept) => !kept.isOwn && isInProgress(kept));
  return (
    <div class="gallery">
      <p>
        <OpenButton label="Open files…" /> or drop them here: rules, scripts, spreadsheets, a saved game or a backup.
      </p>
      <Rows title="Your games" listed={own} />
      <Rows title="In progress" listed={unfinished} />
      {own.length + unfinished.length > 0 && (
        <p>
          <button onClick={() => downloadBackup([...own, ...unfinished])}>Download a backup</button> It holds all of
          these, with the files that you opened, so keep it to yourself.
        </p>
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
                    aria-current={game.value?.preset === id}
                    onClick={() => void openPreset(id).then(showTable, tell)}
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
