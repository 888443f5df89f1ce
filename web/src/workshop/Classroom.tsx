// Practice, a real clock, and things to print.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Practice } from "../games/game";
import { withPictures } from "../games/pictures";
import { download, fileName, print } from "../project/download";
import { game } from "../state/games";
import { deal } from "../state/moves";
import { tell } from "../state/notice";
import { practice } from "../state/practice";
import { mistake, outline, setting } from "../state/rules";
import { inTurn } from "../state/table";
import { Field, Flag } from "./Field";
import { Results } from "./Results";

const PRACTICE = { "": "Off", answers: "Each child answers their own card", winner: "They say who wins" };

function Printing(): JSX.Element {
  const [sets, setSets] = useState(1);
  const [hasBacks, setHasBacks] = useState(false);
  const withPages = (count: number, use: (html: string) => void): void =>
    void inTurn((api) => api.printout(count, hasBacks))
      .then(withPictures)
      .then(use, tell);
  const name = fileName(`${outline.value?.name ?? ""} cards`, "html");
  return (
    <>
      <h2>Print</h2>
      <p>The pages fit A4 and Letter. Cards of your own come with an answer key, on a page of its own.</p>
      {mistake.value && <p>The rules have a mistake, so these are the last ones that worked.</p>}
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
      <Flag label="Backs, for printing on both sides" value={hasBacks} onChange={setHasBacks} />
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
      <Field
        label="Practice"
        kind={{ type: "word", words: canPractise ? Object.keys(PRACTICE) : [""] }}
        labels={PRACTICE}
        value={practice.value ?? ""}
        onChange={(kind) => deal({ practice: (kind as Practice | null) || null })}
        help={
          canPractise
            ? "The working is shown only afterwards. Results are kept when each child answers their own card, under the names in Players."
            : "This game does not compare cards."
        }
      />
      <Flag
        label="Run the clock in real time"
        disabled={!hasClock}
        value={Boolean(game.value?.play.hasRealClock) && hasClock}
        onChange={(isOn) => deal({ hasRealClock: isOn })}
        help={hasClock ? "It starts at the first flip." : "First give the game a clock, under Rules, The end."}
      />
      <p>To put this on the children's tablets, go to Share. Two or more can play on one.</p>
      <Results />
      <Printing />
    </div>
  );
}
