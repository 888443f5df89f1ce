// A house rule's sentence, with a picker in each blank.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { HouseRule, SentencePart } from "../generated/engine";
import { readSetting } from "../project/keys";
import { JOKER, ranksOf } from "../state/house-rules";
import { outline } from "../state/rules";
import { SUITS, spaced } from "../words";
import { Field, kindOf, numberOrText } from "./Field";

type Part<Type> = Extract<SentencePart, { type: Type }>;

/** A deck with more different cards than this is searched. */
const MOST_SHOWN = 60;

function suitsInDeck(): string[] {
  return Object.keys(SUITS).filter((suit) => outline.value?.deck.cards.some((card) => card.suit === suit));
}

function CardPicker({
  part,
  onPick,
}: {
  part: Part<"cards">;
  onPick: (value: unknown, isDone: boolean) => void;
}): JSX.Element {
  const [takesSeveral, setTakesSeveral] = useState(part.cards.length > 1);
  const [typed, setTyped] = useState("");
  const deck = outline.value?.deck;
  const ranks = deck ? [...new Set([...ranksOf(deck), ...(deck.is_own ? [] : [JOKER])])] : [];
  const [suit, setSuit] = useState(part.cards.find((card) => !ranks.includes(card))?.slice(-1) ?? "");
  const spelt = (rank: string): string => (rank === JOKER ? rank : rank + suit);
  const found = ranks.filter((rank) => rank.toLowerCase().includes(typed.trim().toLowerCase()));

  function pick(card: string): void {
    if (!takesSeveral) return onPick(card, true);
    const cards = part.cards.includes(card) ? part.cards.filter((other) => other !== card) : [...part.cards, card];
    if (cards.length > 0) onPick(cards, false);
  }

  return (
    <div class="picker" role="group" aria-label="Pick cards">
      <p class="toolbar">
        {suitsInDeck().length > 1 && (
          <select aria-label="Suit" value={suit} onChange={(event) => setSuit(event.currentTarget.value)}>
            <option value="">Of any suit</option>
            {suitsInDeck().map((letter) => (
              <option key={letter} value={letter}>
                Of {SUITS[letter]}
              </option>
            ))}
          </select>
        )}
        <label>
          <input type="checkbox" checked={takesSeveral} onChange={() => setTakesSeveral(!takesSeveral)} /> More than one
        </label>
        {ranks.length > MOST_SHOWN && (
          <input
            type="search"
            aria-label="Search the cards"
            placeholder="Search for more"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </p>
      <p class="toolbar">
        {found.slice(0, MOST_SHOWN).map((rank) => (
          <button key={rank} aria-pressed={part.cards.includes(spelt(rank))} onClick={() => pick(spelt(rank))}>
            {rank}
          </button>
        ))}
        <button aria-pressed={part.cards.length === 0} onClick={() => onPick("all", true)}>
          any card
        </button>
      </p>
    </div>
  );
}

interface BlankProps<Type> {
  part: Part<Type>;
  /** It settles when the value has been used or refused. */
  onChange: (value: unknown) => Promise<void>;
}

function NumberBlank({ part, onChange }: BlankProps<"number">): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const shown = typed ?? String(part.number);

  async function enter(text: string): Promise<void> {
    if (text.trim() !== "") await onChange(numberOrText(text));
    setTyped(undefined);
  }

  return (
    <input
      type="text"
      inputMode={part.least < 0 ? undefined : part.is_whole ? "numeric" : "decimal"}
      aria-label={spaced(part.param)}
      style={{ width: `${Math.max(shown.length, 1) + 3}ch` }}
      value={shown}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => void enter(event.currentTarget.value)}
    />
  );
}

function WordBlank({ part, onChange }: BlankProps<"suit" | "word">): JSX.Element {
  const value = part.type === "suit" ? part.suit : part.text;
  const options = part.type === "suit" ? suitsInDeck() : part.words;
  return (
    <select
      aria-label={spaced(part.param)}
      value={value}
      onChange={(event) => void onChange(event.currentTarget.value)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {option === value ? part.text : part.type === "suit" ? SUITS[option] : option}
        </option>
      ))}
    </select>
  );
}

interface Props {
  rule: HouseRule;
  onChange: (param: string, value: unknown) => Promise<void>;
}

export function Sentence({ rule, onChange }: Props): JSX.Element {
  const [openPlace, setOpenPlace] = useState<number>();
  const opener = useRef<HTMLButtonElement>(undefined);
  const open = rule.parts[openPlace ?? -1];
  const hasBlank = (param: string): boolean => rule.parts.some((part) => part.type !== "text" && part.param === param);
  const otherParams = rule.params.map(readSetting).filter(([param]) => !hasBlank(param));

  function blank(part: SentencePart, place: number): JSX.Element | string {
    if (part.type === "text") return part.text;
    const change = (value: unknown): Promise<void> => onChange(part.param, value);
    if (part.type === "number") return <NumberBlank key={place} part={part} onChange={change} />;
    if (part.type !== "cards") return <WordBlank key={place} part={part} onChange={change} />;
    return (
      <button
        key={place}
        aria-expanded={place === openPlace}
        onClick={({ currentTarget }) => {
          opener.current = currentTarget;
          setOpenPlace(place === openPlace ? undefined : place);
        }}
      >
        {part.text}
      </button>
    );
  }

  function pick(param: string, value: unknown, isDone: boolean): void {
    void onChange(param, value);
    if (!isDone) return;
    setOpenPlace(undefined);
    opener.current?.focus();
  }

  return (
    <>
      <p class="sentence">{rule.parts.length > 0 ? rule.parts.map(blank) : rule.text || rule.name}</p>
      {open?.type === "cards" && (
        <CardPicker key={openPlace} part={open} onPick={(value, isDone) => pick(open.param, value, isDone)} />
      )}
      {otherParams.map(([param, value]) => (
        <Field
          key={param}
          label={param}
          kind={kindOf(value)}
          value={value}
          onChange={(next) => onChange(param, next)}
        />
      ))}
    </>
  );
}
