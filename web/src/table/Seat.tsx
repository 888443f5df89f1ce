import type { JSX } from "preact";
import type { View } from "../generated/engine";
import { sceneNumber } from "../state/reveal";
import type { Scene } from "../state/scene";
import { counted } from "../words";
import { Card } from "./Card";
import { Pile, Row, Zone } from "./Stacks";

const PLAYED_BY: Record<string, string> = { beginner: "easy computer", search: "strong computer" };

const MOST_BESIDE_THE_PILE = 5;

export function Seat({ number, view, scene }: { number: number; view: View; scene: Scene }): JSX.Element | null {
  const seat = view.seats[number - 1];
  if (!seat) return null;
  const laid = scene.laid[number] ?? [];
  const isTaker = scene.moment === "end" && scene.taker === number;
  const isBeaten = scene.leaders.length > 0 && !scene.leaders.includes(number);
  const roles = [
    seat.team !== null && `team ${seat.team}`,
    view.seat === number && "you",
    PLAYED_BY[seat.strategy],
    !seat.is_in && !view.ending && "out",
  ];
  const scores = [
    view.keeps_score && counted(seat.points, "point"),
    view.measure === "trick" && counted(seat.tricks_won, "trick"),
    seat.games_won !== null && counted(seat.games_won, "game"),
    view.measure === "card" && counted(seat.cards, "card"),
  ];
  // A hand that is being chosen from is drawn large, under the table.
  const isChoosing = view.prompt !== null && view.seat === number;
  const hand = seat.hand.length > 0 && !isChoosing && <Row cards={seat.hand} label="Hand" />;
  const isLong = seat.hand.length > MOST_BESIDE_THE_PILE;
  return (
    <section
      class="seat"
      aria-label={seat.name}
      data-seat={number}
      data-taker={isTaker}
      data-out={!seat.is_in && laid.length === 0}
    >
      <header>
        <h2>
          {view.ending?.winners.includes(number) && "♛ "}
          {seat.name}
        </h2>
        <small>{roles.filter(Boolean).join(", ")}</small>
        <span class="score">{scores.filter(Boolean).join(" · ")}</span>
      </header>
      <div class="holdings">
        {(seat.pile > 0 || seat.hand.length === 0) && <Pile count={seat.pile} />}
        {seat.won !== null && <Pile count={seat.won} label="Won" />}
        {!isLong && hand}
        {view.zones
          .filter((zone) => zone.seat === number)
          .map((zone) => (
            <Zone key={zone.name} zone={zone} />
          ))}
      </div>
      <div class="laid" data-beaten={isBeaten}>
        <div class="fan">
          {laid.map((card) => (
            <span key={`${sceneNumber.value} ${card.id}`} data-latest={card.isLatest}>
              <Card spelling={card.spelling} />
            </span>
          ))}
          {laid.length === 0 && (
            <span>
              <span class="card empty" />
            </span>
          )}
        </div>
        <p class="working">{scene.workings[number]}</p>
        {isTaker && <span class="takes">Takes it</span>}
      </div>
      {isLong && <div class="long-hand">{hand}</div>}
    </section>
  );
}
