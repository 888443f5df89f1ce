// Everything beside the table.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { earlier, undoChange } from "../state/editing";
import { change } from "../state/game";
import { mistake } from "../state/rules";
import { TABS, tab } from "../state/tab";
import { Ask } from "./Ask";
import { Classroom } from "./Classroom";
import { Code } from "./Code";
import { Deck } from "./Deck";
import { Estimate } from "./Estimate";
import { Form } from "./Form";
import { Gallery } from "./Gallery";
import { Problem } from "./Problem";
import { Share } from "./Share";

const PANELS = { Games: Gallery, Rules: Form, Cards: Deck, Ask, Class: Classroom, Code, Share };

function moveByArrow(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = step && TABS.at((TABS.indexOf(tab.value) + step) % TABS.length);
  if (!next) return;
  tab.value = next;
  document.getElementById(`tab-${next}`)?.focus();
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
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <Estimate />
      <div class="panel" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        <Panel />
      </div>
      <div class="outcome">
        {mistake.value && <Problem diagnostic={mistake.value} />}
        <p role="status">{mistake.value ? "The table keeps the last rules that worked." : change.value}</p>
        {earlier.value.length > 0 && <button onClick={undoChange}>Undo the change</button>}
      </div>
    </section>
  );
}
