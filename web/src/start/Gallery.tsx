// The user's own games, and the presets.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Cover } from "../art/Cover";
import { writeBackup } from "../games/backup";
import { isInProgress, isListed, type Game } from "../games/game";
import { picturesIn } from "../games/pictures";
import { download } from "../project/download";
import { game, games, store } from "../state/games";
import { tell } from "../state/notice";
import { catalog } from "../state/rules";
import { screen } from "../state/screen";
import { dateAndTime, hasAllWords, isoDay } from "../words";
import { OpenButton } from "../workshop/OpenButton";

interface Props {
  onKept: (kept: Game) => void;
  onPreset: (id: string) => Promise<void>;
}

/** The start screen has no game on show. */
function onTable(): Game | undefined {
  return screen.value === "workshop" ? game.value : undefined;
}

function Row({ kept, onKept }: { kept: Game; onKept: Props["onKept"] }): JSX.Element {
  const when = dateAndTime(kept.time);

  function remove(): void {
    const what = kept.isOwn ? `your version of ${kept.name}` : `this game of ${kept.name}`;
    if (confirm(`Delete ${what} for good?`)) store.dispatch(kept.id, { type: "delete" });
  }

  return (
    <li class={kept.isOwn ? "kept" : "unfinished"}>
      <button aria-current={onTable()?.id === kept.id} onClick={() => onKept(kept)}>
        <Cover preset={kept.preset} />
        <b>{kept.name}</b> {kept.deck && <span>{kept.deck}</span>}{" "}
        <span>
          {isInProgress(kept) && `At trick ${kept.play.position?.trick ?? 0} · `}
          {when}
        </span>
      </button>
      <button class="delete" aria-label={`Delete ${kept.name}, last used ${when}`} onClick={remove}>
        ✕
      </button>
    </li>
  );
}

function Group({ title, items }: { title: string; items: JSX.Element[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul>{items}</ul>
    </section>
  );
}

async function downloadBackup(listed: Game[]): Promise<void> {
  const backup = writeBackup({ games: listed, pictures: await picturesIn(listed) });
  download(`war-sandbox-backup-${isoDay(Date.now())}.json`, backup, "application/json");
}

export function Gallery({ onKept, onPreset }: Props): JSX.Element {
  const [search, setSearch] = useState("");
  const all = catalog.value?.presets ?? [];
  const presets = all.filter(({ id, name, description, group }) =>
    hasAllWords([id, name, description, group].join(" "), search),
  );
  const listed = games.value.filter(isListed);
  const found = listed.filter((kept) => hasAllWords(`${kept.name} ${kept.deck}`, search));
  const rows = (isOwn: boolean): JSX.Element[] =>
    found.filter((kept) => kept.isOwn === isOwn).map((kept) => <Row key={kept.id} kept={kept} onKept={onKept} />);
  const tiles = (group: string): JSX.Element[] =>
    presets
      .filter((preset) => preset.group === group)
      .map(({ id, name, description }) => (
        <li key={id}>
          <button aria-current={onTable()?.preset === id} onClick={() => void onPreset(id).catch(tell)}>
            <Cover preset={id} />
            <b>{name}</b> <span>{description}</span>
          </button>
        </li>
      ));
  return (
    <div class="gallery">
      <p class="toolbar">
        <input
          type="search"
          aria-label="Search the games"
          placeholder="Search the games"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <OpenButton label="Open files…" />
      </p>
      <p role="status">{all.length > 0 && presets.length + found.length === 0 && "No game has those words."}</p>
      <Group title="Your games" items={rows(true)} />
      <Group title="In progress" items={rows(false)} />
      {found.length > 0 && (
        <p>
          <button onClick={() => void downloadBackup(listed).catch(tell)}>Download a backup</button> It holds all of
          your games, with the files that you opened, so keep it to yourself.
        </p>
      )}
      {[...new Set(presets.map((preset) => preset.group))].map((group) => (
        <Group key={group} title={group} items={tiles(group)} />
      ))}
      <p>You can also drop files on this page: rules, scripts, spreadsheets, a saved game or a backup.</p>
    </div>
  );
}
