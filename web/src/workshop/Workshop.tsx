// Everything beside the table.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { Deck } from "../deck/Deck";
import type { Game } from "../games/game";
import { Gallery } from "../start/Gallery";
import { redoChange, undoChange } from "../state/editing";
import { game, openGame } from "../state/games";
import { openPreset } from "../state/open";
import { mistake } from "../state/rules";
import { TABS, showTab, tab } from "../state/screen";
import { comparison } from "../state/table";
import { Ask } from "./Ask";
import { Classroom } from "./Classroom";
import { Code } from "./Code";
import { Estimate } from "./Estimate";
import { Form } from "./Form";
import { Problem } from "./Problem";
import { Share } from "./Share";

/** On a phone the table is above the gallery, and out of sight. */
function showTable(): void {
  document.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
}

function Games(): JSX.Element {
  function open(kept: Game): void {
    openGame(kept.id);
    showTable();
  }
  return <Gallery onKept={open} onPreset={(id) => openPreset(id).then(showTable)} />;
}

const PANELS = { Games, Rules: Form, Cards: Deck, Ask, Class: Classroom, Code, Share };

function moveByArrow(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = step && TABS.at((TABS.indexOf(tab.value) + step) % TABS.length);
  if (!next) return;
  showTab(next);
  document.getElementById(`tab-${next}`)?.focus();
}

function Outcome(): JSX.Element {
  const canUndo = Boolean(game.value?.past.length);
  const canRedo = Boolean(game.value?.future.length);
  const words = mistake.value ? "The table keeps the last rules that worked." : comparison.value;
  return (
    <div class="outcome" data-is-empty={!words && !canUndo && !canRedo}>
      {mistake.value && <Problem diagnostic={mistake.value} />}
      <p role="status">{words}</p>
      {canUndo && <button onClick={undoChange}>Undo the change</button>}
      {canRedo && <button onClick={redoChange}>Redo</button>}
    </div>
  );
}

export function Workshop(): JSX.Element {
  const Panel = PANELS[tab.value];
  return (
    <section class="workshop" aria-label="The workshop">
      <div class="tabs" role="tablist" onKeyDown={moveByArrow}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={tab.value === name}
            tabIndex={tab.value === name ? 0 : -1}
            onClick={() => showTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <Estimate />
      <div class="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        {/* What is half entered in one game must not pass to the next. */}
        <Panel key={tab.value === "Games" ? "" : game.value?.id} />
      </div>
      <Outcome />
    </section>
  );
}
