// One player: who they are, what they hold, and what they have laid.

import type { JSX } from "preact";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/Portrait";
import type { View } from "../generated/engine";
import { POT, asRecap, type Frame, type LaidCard, type Spot } from "../state/frames";
import { players, sidesOf, totalOf } from "../state/players";
import { cardsBySpelling, outline, setting } from "../state/rules";
import { awaited, awaitedCards, canPlayOn, isAsking, people, tap } from "../state/stage";
import { isSecondTap } from "../taps";
import { counted } from "../words";
import { CallButton } from "./Practice";
import { Fan, Zone } from "./Stacks";

interface Props {
  number: number;
  view: View;
  frame: Frame;
  /** The last trick, while it is still on show. */
  recap: Frame | undefined;
}

/** Two children tap at once, and a second finger makes no click. So a pointer acts as it lifts, and a click is for keys. */
function TurnButton({ number, name }: { number: number; name: string }): JSX.Element {
  return (
    <button
      class="turn"
      aria-label={`${name}: turn your card`}
      aria-disabled={!canPlayOn.value}
      data-is-awaited={awaited.value.includes(number)}
      data-may-repeat
      onPointerUp={(event) => event.button === 0 && !isSecondTap(event) && tap(number)}
      onClick={(event) => event.detail === 0 && tap(number)}
    />
  );
}

function Badge({ number, view, frame }: Props): JSX.Element | null {
  const seat = view.seats[number - 1];
  const player = players.value[number - 1];
  if (!seat || !player) return null;
  const team = sidesOf(view, frame).find((side) => side.seats.includes(number) && side.seats.length > 1);
  const scores = [
    counted(totalOf(number, view, frame), view.measure),
    view.keeps_score && view.measure !== "point" && counted(seat.points, "point"),
    team && `team: ${team.total}`,
    !seat.is_in && !view.ending && "out",
  ];
  return (
    <header class="badge">
      <Portrait player={player} />
      <h2>{seat.name}</h2>
      <span class="score">
        {scores.filter(Boolean).join(" · ")}
        {Boolean(seat.games_won) && (
          <span role="img" aria-label={`${counted(seat.games_won ?? 0, "game")} won`}>
            {" "}
            <Icon name="crown" />
            {seat.games_won}
          </span>
        )}
      </span>
    </header>
  );
}

function Holdings({ number, view, frame }: Props): JSX.Element {
  const own = frame.spots.flatMap((spot, place) => (spot.seat === number ? [{ spot, place }] : []));
  const count = (zone: string): number => own.find(({ spot }) => spot.zone === zone)?.spot.count ?? 0;
  const hasHand = count("hand") > 0 || Number(setting("hand.size")) > 0;
  // A hand that is being chosen from is drawn large, under the table.
  const isChoosing = isAsking.value && view.prompt?.seat === number;
  const isShown = ({ zone }: Spot): boolean => {
    if (zone === "hand") return count("hand") > 0 && !isChoosing;
    if (zone === "won") return count("won") > 0 || !hasHand;
    return zone !== "pile" || count("pile") > 0 || !hasHand;
  };
  const shown = own.filter(({ spot }) => isShown(spot));
  const wanted = awaitedCards.value.find(({ seat }) => seat === number);
  // Its card may have yet to be drawn, or turned over.
  const toTap =
    wanted &&
    (shown.find(({ spot }) => spot.zone === wanted.zone && spot.count > 0) ?? shown.find(({ spot }) => spot.count > 0));
  return (
    <div class="holdings">
      {shown.map(({ spot, place }) => (
        <Zone key={place} spot={spot} place={place} isAwaited={place === toTap?.place} />
      ))}
      {people.value.includes(number) && <TurnButton number={number} name={view.seats[number - 1]?.name ?? ""} />}
    </div>
  );
}

/** The cards of the seat's latest flip. */
function latestOf(laid: LaidCard[]): LaidCard[] {
  const last = laid.at(-1);
  return last && last.round >= 0 && !last.isStake
    ? laid.filter((card) => card.round === last.round && !card.isStake)
    : [];
}

function Played({ number, frame, recap }: Props): JSX.Element {
  const { spots, comparison, taker } = recap ?? frame;
  const laid = spots[POT]?.cards?.filter((card) => card.seat === number) ?? [];
  const place = comparison?.hands.findIndex((hand) => hand.seat === number) ?? -1;
  // A card that is drawn has its name said once it has been compared.
  const drawn =
    setting("deck.show") === null
      ? undefined
      : comparison?.hands[place]?.cards.map((card) => cardsBySpelling.value.get(card)?.answer).join(", ");
  const working = comparison?.workings[place] || drawn;
  const isAhead = recap ? taker === number : comparison?.leaders.includes(number);
  const cards = recap ? asRecap(laid) : laid;
  return (
    <div class="played" data-is-recap={recap !== undefined} data-is-ahead={isAhead}>
      <Fan cards={cards} label="Played" whole={Math.max(1, latestOf(laid).length)} room={1.1} />
      {working && <p class="working">{working}</p>}
      <CallButton seat={number} />
    </div>
  );
}

export function Seat(props: Props): JSX.Element | null {
  const { number, view, frame } = props;
  const seat = view.seats[number - 1];
  if (!seat) return null;
  return (
    <section
      class="seat"
      aria-label={seat.name}
      data-colour={players.value[number - 1]?.colour}
      data-is-taker={frame.taker === number}
      data-is-asked={isAsking.value && view.prompt?.seat === number}
      data-is-out={!seat.is_in}
    >
      <div>
        <Badge {...props} />
        <Holdings {...props} />
        {outline.value?.compares_cards && <Played {...props} />}
      </div>
      {frame.caption?.seat === number && <p class="caption">{frame.caption.text}</p>}
    </section>
  );
}
