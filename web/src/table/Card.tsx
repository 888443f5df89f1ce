// Any card, by the spelling that the library gives it.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import type { ListedCard, NamePart } from "../generated/engine";
import { cardsBySpelling, outline } from "../state/rules";
import { PlayingCard } from "./PlayingCard";
import { SUITS, rankOf } from "../words";

const RANKS: Record<string, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };

/** Lets the facts of a card be called. */
export interface FactOptions {
  titles: string[];
  hinted: number | undefined;
  choose: (option: number) => void;
}

/** The letters that the widest name of the deck needs in a line, so that all its names can have one size. */
const nameWidth = computed(() => {
  const widthOf = (card: ListedCard): number => {
    const line = card.name
      .map((part) => (typeof part === "string" ? part : part[1].length > part[0].length ? part[1] : part[0]))
      .join("");
    // Words may wrap, but a sum stays on one line.
    return /\p{L}{3}/u.test(line)
      ? Math.max(line.length / 2.5, ...line.split(" ").map((word) => word.length))
      : line.length - line.split(" ").length / 2 + 0.5;
  };
  return (outline.value?.deck.cards ?? []).reduce((widest, card) => Math.max(widest, widthOf(card)), 2.5);
});

/** As it is read aloud. */
export function cardName(spelling: string): string {
  const card = cardsBySpelling.value.get(spelling);
  if (!card) return spelling || "a card, face down";
  return card.suit ? `${RANKS[rankOf(card)] ?? rankOf(card)} of ${SUITS[card.suit] ?? ""}` : spelling;
}

export function Name({ parts }: { parts: NamePart[] }): JSX.Element {
  const draw = (part: NamePart): JSX.Element | string =>
    typeof part === "string" ? (
      part.replace(/ (?!\p{L})|(?<!\p{L}) /gu, "\u00a0")
    ) : (
      <span class="fraction">
        <span>{part[0]}</span>
        <span>{part[1]}</span>
      </span>
    );
  return <>{parts.map(draw)}</>;
}

function OwnCard({ card, options }: { card: ListedCard; options?: FactOptions }): JSX.Element {
  const fact = ([title, text]: [string, string]): JSX.Element => {
    const option = options?.titles.indexOf(title) ?? -1;
    const line = (
      <>
        <span>{title}</span> <b>{text}</b>
      </>
    );
    if (!options || option < 0) return <span class="fact">{line}</span>;
    return (
      <button class="fact" data-focus data-hinted={options.hinted === option} onClick={() => options.choose(option)}>
        {line}
      </button>
    );
  };
  return (
    <span
      class="own"
      style={{ "--letters": nameWidth.value, "--facts": card.facts.length }}
      data-has-facts={card.facts.length > 0}
    >
      <span class="name" role="img" aria-label={card.spelling}>
        <Name parts={card.name} />
      </span>
      {card.facts.map(fact)}
    </span>
  );
}

export function Card({ spelling, options }: { spelling: string; options?: FactOptions }): JSX.Element {
  const card = cardsBySpelling.value.get(spelling);
  if (spelling === "") return <span class="card back" role="img" aria-label={cardName(spelling)} />;
  if (card && outline.value?.deck.is_own)
    return (
      <span class="card">
        <OwnCard card={card} options={options} />
      </span>
    );
  return (
    <span class="card" role="img" aria-label={cardName(spelling)}>
      <PlayingCard rank={card ? rankOf(card) : spelling} suit={card?.suit ?? null} />
    </span>
  );
}
