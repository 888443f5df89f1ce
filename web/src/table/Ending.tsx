// The end of a game, and of a game within a match.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/Portrait";
import { COLOURS } from "../games/players";
import type { EndingView, View } from "../generated/engine";
import { POT } from "../state/frames";
import { newDeal } from "../state/moves";
import { players } from "../state/players";
import { isPractice } from "../state/practice";
import { screen, showScreen } from "../state/screen";
import { goOn, recap } from "../state/stage";
import { counted } from "../words";
import { Card } from "./Card";
import { Review } from "./Practice";
import { play } from "./sounds";

const CONFETTI = 36;
/** The first of the players' colours, without brown and grey. */
const BRIGHT_COLOURS = 6;
const SHORT_GAME = 2;
/** A child who is still tapping their pile must not tap the ending away. */
const SETTLING_MILLIS = 1000;
/** Spreads the pieces evenly, with no pattern to see. */
const GOLDEN_RATIO = 0.618;

function Confetti(): JSX.Element {
  const piece = (index: number): JSX.Element => (
    <i
      key={index}
      data-colour={COLOURS[index % BRIGHT_COLOURS]}
      style={{ "--x": (index * GOLDEN_RATIO) % 1, "--late": index / CONFETTI }}
    />
  );
  return <div class="confetti">{Array.from({ length: CONFETTI }, (_, index) => piece(index))}</div>;
}

/** Where nobody has won, everyone is shown. */
function Winners({ winners }: { winners: number[] }): JSX.Element {
  const shown = players.value.filter((_, index) => winners.length === 0 || winners.includes(index + 1));
  return (
    <div class="winners" style={{ "--count": shown.length }}>
      {shown.map((player) => (
        <span key={player.name}>
          {winners.length > 0 && <Icon name="crown" />}
          <Portrait player={player} />
        </span>
      ))}
    </div>
  );
}

/** Whether the tapping has paused since the end. */
function useSettled(winners: number[]): boolean {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    if (screen.peek() === "play") play(winners.length > 0 ? "win" : "draw");
    let timer = 0;
    const waitAgain = (): void => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setSettled(true), SETTLING_MILLIS);
    };
    waitAgain();
    addEventListener("pointerdown", waitAgain);
    return (): void => {
      clearTimeout(timer);
      removeEventListener("pointerdown", waitAgain);
    };
  }, []);
  return isSettled;
}

/** A game of a trick or two is remembered by its cards, which the ending covers. */
function LastCards({ view }: { view: View }): JSX.Element | null {
  const cards = recap.value?.spots[POT]?.cards ?? [];
  if (view.trick > SHORT_GAME || cards.length > 2 * view.seats.length) return null;
  return (
    <div class="options" role="group" aria-label="The last cards">
      {cards.map(({ id, spelling, seat }) => (
        <span key={id} data-is-marked data-colour={players.value[(seat ?? 0) - 1]?.colour}>
          <Card spelling={spelling} />
        </span>
      ))}
    </div>
  );
}

export function Ending({ view, ending }: { view: View; ending: EndingView }): JSX.Element {
  const { outcome, winners, verdict, reason } = ending;
  const isSettled = useSettled(winners);
  const onlyWinnersHaveCards = view.seats.every((seat, index) => {
    const hasCards = seat.cards > 0;
    return hasCards === winners.includes(index + 1);
  });
  const hasAll = view.measure === "card" && winners.length > 0 && onlyWinnersHaveCards;
  return (
    <section class="ending" aria-label="The end">
      {winners.length > 0 && <Confetti />}
      <Winners winners={winners} />
      <h2>{outcome === "endless" ? "This game is endless" : verdict}</h2>
      <p>
        {hasAll && screen.value === "play"
          ? "All the cards are won!"
          : `After ${counted(view.trick, "trick")}: ${reason}.`}
      </p>
      <LastCards view={view} />
      {isPractice.value && <Review />}
      <p class="options">
        <button class="gold large" data-focus aria-disabled={!isSettled} onClick={() => isSettled && newDeal()}>
          <Icon name="again" /> Play again
        </button>
        {screen.value === "play" && (
          <button aria-disabled={!isSettled} onClick={() => isSettled && showScreen("start")}>
            <Icon name="home" /> Another game
          </button>
        )}
      </p>
    </section>
  );
}

export function GameOfMatch({ view }: { view: View }): JSX.Element {
  const last = view.last_trick.at(-1);
  const winners = last?.event.event === "game_end" ? last.event.winners : [];
  const isSettled = useSettled(winners);
  return (
    <section class="ending" aria-label={`The end of ${view.game_name ?? ""}`}>
      <Winners winners={winners} />
      <h2>{last?.sentence}</h2>
      <p>{view.seats.map(({ name, games_won, points }) => `${name} ${games_won ?? points}`).join(" · ")}</p>
      <button class="gold large" data-focus aria-disabled={!isSettled} onClick={() => isSettled && goOn()}>
        <Icon name="play" /> Deal the next
      </button>
    </section>
  );
}
