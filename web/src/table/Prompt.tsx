// A person's choice: a tap on a card, a fact or a word.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PromptOption, View } from "../generated/engine";
import { askForHint, choose, hinted } from "../state/moves";
import { isLive } from "../state/reveal";
import { cardsBySpelling } from "../state/rules";
import { isUncovered, uncover } from "../state/table";
import { Card, cardName } from "./Card";
import { Row } from "./Stacks";

function Option({ option, index }: { option: PromptOption; index: number }): JSX.Element {
  return (
    <button
      class={option.is_card ? "card-option" : "gold"}
      data-hinted={hinted.value === index}
      aria-label={option.is_card ? cardName(option.label) : undefined}
      onClick={() => void choose(index)}
    >
      {option.is_card ? <Card spelling={option.label} /> : option.label}
    </button>
  );
}

export function Prompt({ view }: { view: View }): JSX.Element | null {
  const tray = useRef<HTMLElement>(null);
  const asked = view.waiting_for;

  // The button that had the focus has gone or is disabled, so the keyboard would lose its place.
  useEffect(() => {
    const focused = document.activeElement;
    const isLost = focused === document.body || focused?.matches(".flip");
    if (isLost && view.trick + view.this_trick.length > 1)
      tray.current?.querySelector("button")?.focus({ preventScroll: true });
    if (isLive.value) tray.current?.scrollIntoView({ block: "nearest" });
  }, [view]);

  const seat = asked === null ? undefined : view.seats[asked - 1];
  if (asked === null || !seat) return null;
  if (!view.prompt) {
    return (
      <section class="prompt" ref={tray} aria-label="Your turn">
        <h2>Pass the screen to {seat.name}</h2>
        <button class="gold" onClick={() => void uncover(asked)}>
          I am {seat.name}: show my cards
        </button>
      </section>
    );
  }

  const { question, options } = view.prompt;
  const titles = options.map((option) => option.label);
  const onlyCard = seat.hand.length === 1 ? cardsBySpelling.value.get(seat.hand[0] ?? "") : undefined;
  const isOnCard = (option: PromptOption): boolean =>
    onlyCard?.facts.some(([title]) => title === option.label) ?? false;
  const callsFacts = onlyCard !== undefined && options.some(isOnCard);
  const offersHand = seat.hand.every((card) => titles.includes(card));
  const hint = options[hinted.value ?? -1];
  return (
    <section class="prompt" ref={tray} aria-label="Your turn">
      <h2>
        {seat.name}: {question}
      </h2>
      {callsFacts && (
        <div class="calling">
          <Card
            spelling={onlyCard.spelling}
            options={{ titles, hinted: hinted.value, choose: (option) => void choose(option) }}
          />
        </div>
      )}
      {!callsFacts && !offersHand && <Row cards={seat.hand} label="Your hand" />}
      <div class="options" data-many={options.length > 6}>
        {options.map(
          (option, index) =>
            !isOnCard(option) && <Option key={`${index} ${option.label}`} option={option} index={index} />,
        )}
      </div>
      <p>
        <button onClick={() => void askForHint()}>Hint</button>{" "}
        {isUncovered.value && <button onClick={() => void uncover(null)}>Cover my cards</button>}{" "}
        <span role="status">{hint && `Try ${hint.is_card ? cardName(hint.label) : hint.label}.`}</span>
      </p>
    </section>
  );
}
