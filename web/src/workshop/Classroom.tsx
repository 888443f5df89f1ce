// Practice, a real clock, and things to print.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download, fileName, print } from "../project/download";
import { deal, hasRealClock, inTurn, seed, setRealClock } from "../state/game";
import { tell } from "../state/notice";
import { isPractice } from "../state/reveal";
import { outline, setting } from "../state/rules";

function setPractice(isOn: boolean): void {
  isPractice.value = isOn;
  void deal(seed.value);
}

function Printing(): JSX.Element {
  const [sets, setSets] = useState(1);
  const [hasBacks, setHasBacks] = useState(false);
  const withPages = (count: number, use: (html: string) => void): void =>
    void inTurn((api) => api.printout(count, hasBacks)).then(use, tell);
  const name = fileName(`${outline.value?.name ?? ""} cards`, "html");
  return (
    <>
      <h2>Print</h2>
      <p>The pages fit A4 and Letter. Cards of your own come with an answer key, on a page of its own.</p>
      <div class="field">
        <label for="sets">Sets of cards</label>
        <input
          id="sets"
          type="number"
          min={1}
          max={100}
          value={sets}
          onChange={(event) => setSets(Math.max(1, Math.round(event.currentTarget.valueAsNumber) || 1))}
        />
        <small>Each set has its own mark, so that it can be sorted again.</small>
      </div>
      <div class="field">
        <label for="backs">Backs, for printing on both sides</label>
        <input
          id="backs"
          type="checkbox"
          checked={hasBacks}
          onChange={(event) => setHasBacks(event.currentTarget.checked)}
        />
      </div>
      <p class="toolbar">
        <button class="main" onClick={() => withPages(sets, print)}>
          Print cards and rules
        </button>
        <button onClick={() => withPages(0, print)}>
          Print only the rules{outline.value?.deck.is_own && " and the key"}
        </button>
        <button onClick={() => withPages(sets, (html) => download(name, html, "text/html"))}>Download the pages</button>
      </p>
    </>
  );
}

export function Classroom(): JSX.Element {
  const canPractise = outline.value?.compares_cards ?? false;
  const hasClock = setting("end.after_minutes") !== null;
  return (
    <div>
      <h2>On the screen</h2>
      <div class="field">
        <label for="practice">Practice</label>
        <input
          id="practice"
          type="checkbox"
          disabled={!canPractise}
          checked={isPractice.value}
          onChange={(event) => setPractice(event.currentTarget.checked)}
        />
        <small>
          {canPractise
            ? "The children say who wins, and only then see the working. At the end they get a list to look at again."
            : "This game does not compare cards."}
        </small>
      </div>
      <div class="field">
        <label for="real-clock">Run the clock in real time</label>
        <input
          id="real-clock"
          type="checkbox"
          disabled={!hasClock}
          checked={hasRealClock.value && hasClock}
          onChange={(event) => void setRealClock(event.currentTarget.checked)}
        />
        <small>
          {hasClock ? "It starts at the first flip." : "First give the game a clock, under Rules, The end."}
        </small>
      </div>
      <p>To put this on the children's tablets, go to Share. Two or more can play on one.</p>
      <Printing />
    </div>
  );
}
