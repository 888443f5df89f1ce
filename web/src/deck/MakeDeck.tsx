// The menu of decks, and the patterns of one that was made from it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { KeyKind } from "../generated/engine";
import { isText } from "../project/project";
import { setKey } from "../state/editing";
import { openPhotoDeck, openTopic } from "../state/new-deck";
import { tell } from "../state/notice";
import { catalog, setting } from "../state/rules";
import { itemsOf } from "../words";
import { Field, Flag } from "../workshop/Field";

const SHOWN_AS: Record<string, string> = {
  "": "Written",
  dots: "Dots",
  ten_frame: "Ten frames",
  blocks: "Tens and ones",
  pie: "Pies",
  bar: "Bars",
  number_line: "A number line",
  clock: "Clocks",
  coins: "Coins",
};
const NUMBER: KeyKind = { type: "number", least: -1e15, most: 1e15, is_whole: false };
const CARDS: KeyKind = { type: "number", least: 2, most: 5000, is_whole: true };
const PHOTOS = "photos";

export function shownAs(show: string | null): string {
  return SHOWN_AS[show ?? ""] ?? "";
}

export function MakeDeck(): JSX.Element {
  const topics = catalog.value?.topics ?? [];
  const [chosen, setChosen] = useState("");
  const topic = topics.find(({ id }) => id === chosen);
  return (
    <>
      <h2>Make a deck</h2>
      <p class="toolbar">
        <select
          class="link"
          aria-label="What the deck is for"
          value={chosen}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          <option value="">Pick a topic…</option>
          <option value={PHOTOS}>Your own photos and facts</option>
          {[...new Set(topics.map(({ group }) => group))].map((group) => (
            <optgroup key={group} label={group}>
              {topics
                .filter((one) => one.group === group)
                .map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
        <button
          class="main"
          disabled={chosen === ""}
          onClick={() => void (topic ? openTopic(topic) : openPhotoDeck()).catch(tell)}
        >
          Make this deck
        </button>
      </p>
    </>
  );
}

function Patterns(): JSX.Element {
  const field = (name: string): { value: unknown; onChange: (value: unknown) => unknown } => ({
    value: setting(`deck.make.${name}`),
    onChange: (value) => setKey(`deck.make.${name}`, value ?? undefined),
  });
  return (
    <>
      <Field
        label="Patterns"
        help="Each way of filling the braces is a card: {1..10} is a range, and {2,5,10} a list. Put ; between patterns. Changing a single card turns them into a plain list."
        kind={{ type: "text" }}
        value={(setting("deck.make.patterns") as string[]).join("; ")}
        onChange={(typed) => setKey("deck.make.patterns", isText(typed) ? itemsOf(typed, ";") : [])}
      />
      <Field label="Lowest answer" kind={NUMBER} placeholder="Any" {...field("least")} />
      <Field label="Highest answer" kind={NUMBER} placeholder="Any" {...field("most")} />
      <Flag label="Only whole answers" value={setting("deck.make.whole") === true} onChange={field("whole").onChange} />
      <Field label="How many cards" kind={CARDS} placeholder="All" {...field("cards")} />
    </>
  );
}

export function Recipe(): JSX.Element {
  return (
    <>
      {setting("deck.make") !== null && <Patterns />}
      <Field
        label="Numbers are shown as"
        kind={{ type: "word", words: Object.keys(SHOWN_AS) }}
        labels={SHOWN_AS}
        value={setting("deck.show") ?? ""}
        onChange={(show) => setKey("deck.show", show || undefined)}
      />
    </>
  );
}
