// Cards of the user's own: where they come from, and how they were read.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { DeckListing } from "../generated/engine";
import { edited, withCards, type Change } from "../project/edit";
import { RULE_FILE, withFile, type Project } from "../project/project";
import { changeProject, leaveDraft, setKeys } from "../state/editing";
import { inTurn, seats } from "../state/game";
import { mistake, outline, project, setting } from "../state/rules";
import { Name } from "../table/Card";
import { OpenButton } from "./OpenButton";
import { Marked } from "./Problem";

const MOST_ROWS = 200;
const PASTED = "cards.csv";
/** Stands for `deck.in_order` among the headings. No heading has a line end. */
const IN_ORDER = "\n";

function rankingBy(heading: string): Change[] {
  return [
    ["deck.value_from", heading && heading !== IN_ORDER ? heading : undefined],
    ["deck.in_order", heading === IN_ORDER || undefined],
  ];
}

/** A table that nothing ranks does not load, but it has to be shown for a column to be picked. */
async function unranked(broken: Project): Promise<DeckListing> {
  const inOrder = edited(broken, rankingBy(IN_ORDER));
  return (await inTurn((api) => api.inspect(inOrder))).deck;
}

/** Pasted cards make a new game, so that the one before stays as it was. */
function takeCells(cells: string): void {
  const heading = /^[\p{L} ]+/u.exec(cells.trim())?.[0].trim() ?? "";
  const naming: Change[] = heading !== "" ? [["name", `${heading} War`]] : [];
  leaveDraft();
  changeProject((before) => edited(withCards(withFile(before, PASTED, cells), PASTED), naming));
}

function playAsTrumps(): void {
  seats.value = ["human", "beginner"];
  changeProject(asTrumps);
}

function asTrumps(before: Project): Project {
  const table = [...Object.keys(before.workbooks), ...Object.keys(before.files)].findLast(
    (name) => !/\.(ya?ml|rhai)$/.test(name) && before.files[RULE_FILE]?.includes(name),
  );
  if (!table) throw new Error("Paste or open a table first.");
  return withFile(before, RULE_FILE, `name: Our Trumps\nextends: trumps\ndeck:\n  cards: ${JSON.stringify(table)}\n`);
}

function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView();
}

function Listing({ deck, isRanked }: { deck: DeckListing; isRanked: boolean }): JSX.Element {
  // Where a fact is called, a card has no one value.
  const isCalled = outline.value?.has_choices && deck.attributes.length > 1 && setting("deck.value_from") === null;
  const hasValues = isRanked && !isCalled;
  const headings = [...deck.named_by, ...deck.attributes].filter(Boolean);
  const ranking = !isRanked
    ? ""
    : setting("deck.in_order")
      ? IN_ORDER
      : ((setting("deck.value_from") as string | null) ?? "");
  return (
    <>
      {isRanked ? (
        <h2>The cards, as they were read</h2>
      ) : (
        <h2 class="to-rank" ref={scrollTo}>
          Which column decides a trick?
        </h2>
      )}
      {isRanked && (
        <p>
          <Marked text={deck.description} />.
        </p>
      )}
      <div class="field">
        <label for="name-from">Column of names</label>
        <select
          id="name-from"
          value={deck.named_by.length === 1 ? deck.named_by[0] : ""}
          onChange={(event) => setKeys(["deck.name_from", event.currentTarget.value || undefined])}
        >
          <option value="">Work it out</option>
          {headings.map((heading) => (
            <option key={heading}>{heading}</option>
          ))}
        </select>
      </div>
      <div class="field">
        <label for="value-from">What decides a trick</label>
        <select id="value-from" value={ranking} onChange={(event) => setKeys(...rankingBy(event.currentTarget.value))}>
          <option value="">{isRanked ? "Work it out" : "Pick a column…"}</option>
          {headings.map((heading) => (
            <option key={heading}>{heading}</option>
          ))}
          <option value={IN_ORDER}>Their order, weakest first</option>
        </select>
      </div>
      {deck.attributes.length > 1 && !outline.value?.has_choices && (
        <p>
          Or let the players call a fact each trick: <button onClick={playAsTrumps}>Play them as Trumps</button>
        </p>
      )}
      <div class="scroll" tabIndex={0} role="group" aria-label="The cards">
        <table>
          <thead>
            <tr>
              {["Name", "How many", ...(hasValues ? ["Value"] : []), ...deck.attributes].map((title, index) => (
                <th key={index}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {deck.cards.slice(0, MOST_ROWS).map((card) => (
              <tr key={card.spelling}>
                <th scope="row">
                  <Name parts={card.name} />
                </th>
                <td>{card.count}</td>
                {hasValues && <td>{card.value.toLocaleString("en", { maximumFractionDigits: 4 })}</td>}
                {card.cells.map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {deck.cards.length > MOST_ROWS && <p>And {deck.cards.length - MOST_ROWS} more.</p>}
    </>
  );
}

export function Deck(): JSX.Element {
  const [cells, setCells] = useState(project.value?.files[PASTED] ?? "");
  const [toRank, setToRank] = useState<DeckListing>();

  useEffect(() => {
    setToRank(undefined);
    if (mistake.value && project.value) unranked(project.value).then(setToRank, () => setToRank(undefined));
  }, [mistake.value]);

  const deck = mistake.value ? toRank : outline.value?.deck;
  return (
    <div class="deck">
      <h2>Use cards of your own</h2>
      <label for="cells">
        Copy cells from a spreadsheet, with a row of headings and then a row for each card, and paste them here.
      </label>
      <textarea
        id="cells"
        rows={4}
        value={cells}
        placeholder={"Question\n7 × 8\n1/2 + 1/4\n√49"}
        onInput={(event) => setCells(event.currentTarget.value)}
      />
      <p class="toolbar">
        <button class="main" disabled={cells.trim() === ""} onClick={() => takeCells(cells)}>
          Use these cards
        </button>
        <OpenButton label="Open a spreadsheet…" accept=".csv,.tsv,.txt,.xlsx,.ods" />
      </p>
      {deck?.is_own && <Listing deck={deck} isRanked={!mistake.value} />}
      {deck && !deck.is_own && <p>This game now uses {deck.description}.</p>}
    </div>
  );
}
