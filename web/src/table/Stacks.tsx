// Cards that lie together. Each place takes the room that it is given, and sizes its cards to fit.

import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../art/Icon";
import type { LaidCard, Spot } from "../state/frames";
import { players } from "../state/players";
import { counted, spaced } from "../words";
import { Card } from "./Card";

/** A longer fan shows its latest cards. */
const MOST_IN_A_FAN = 16;
/** How much of a card's width shows of one that lies under the next. */
const SLIVER = 0.3;
const BACK_SLIVER = 0.17;
/** From one card to the next, where both are to be seen whole. */
const BESIDE = 1.06;
/** The most that the covered cards of a zone's fan take up, in cards' widths. */
const MOST_FAN_ROOM = 3.6;
/** A stack with more cards is drawn no thicker. */
const THICKEST_STACK = 60;
const NAMES: Record<string, string> = { discard: "Out" };

interface LaidProps {
  card: LaidCard;
  /** In cards' widths from the left. */
  offset?: number;
  isMarked?: boolean;
  isWhole?: boolean;
}

function Laid({ card, offset = 0, isMarked = false, isWhole = true }: LaidProps): JSX.Element {
  const { id, from, spelling, seat } = card;
  return (
    <span
      class="laid"
      data-card={id}
      data-from={from?.place}
      data-was={from?.id}
      data-colour={players.value[(seat ?? 0) - 1]?.colour}
      data-is-marked={isMarked}
      data-is-whole={isWhole}
      style={{ "--offset": offset }}
    >
      <Card key={spelling} spelling={spelling} />
    </span>
  );
}

interface FanProps {
  cards: LaidCard[];
  label: string;
  place?: number;
  /** How many of the last cards are seen whole. */
  whole: number;
  /** The most that the others may take up, in cards' widths. */
  room: number;
  /** Whether each has the colour of the player who laid it. */
  isMarked?: boolean;
  children?: ComponentChildren;
}

export function Fan({ cards, label, place, whole, room, isMarked, children }: FanProps): JSX.Element {
  const shown = cards.slice(-Math.max(whole, MOST_IN_A_FAN));
  const covered = shown.slice(0, Math.max(0, shown.length - whole));
  const slivers = covered.map((card) => (card.spelling ? SLIVER : BACK_SLIVER));
  const squeeze = Math.min(1, room / slivers.reduce((sum, sliver) => sum + sliver, 0));
  const offsets = [0];
  shown.slice(0, -1).forEach((_, index) => {
    const sliver = slivers[index];
    offsets.push((offsets.at(-1) ?? 0) + (sliver === undefined ? BESIDE : sliver * squeeze));
  });
  return (
    <span
      class="place fan"
      role="group"
      aria-label={label}
      data-place={place}
      style={{ "--across": (offsets.at(-1) ?? 0) + 1 }}
    >
      {shown.length === 0 && (
        <span class="laid">
          <span class="card empty" />
        </span>
      )}
      {shown.map((card, index) => (
        <Laid key={card.id} card={card} offset={offsets[index]} isMarked={isMarked} isWhole={index >= covered.length} />
      ))}
      {children}
    </span>
  );
}

interface StackProps {
  spot: Spot;
  place: number;
  label: string;
  children: ComponentChildren;
}

/** Cards that come to a face-down stack slide under it. Of one that is face up, the latest shows. */
function Stack({ spot, place, label, children }: StackProps): JSX.Element {
  const { count, cards, arrivals } = spot;
  const sliding = count > 0 ? arrivals : [];
  // One more than have just come, so that they land on a card.
  const drawn = cards ? cards.slice(-(arrivals.length + 1)) : sliding;
  return (
    <span class="place stack" role="img" aria-label={`${label}: ${counted(count, "card")}`} data-place={place}>
      {drawn.map((card) => (
        <Laid key={card.id} card={card} />
      ))}
      <span class="laid top" style={{ "--depth": Math.sqrt(Math.min(count, THICKEST_STACK)) }}>
        {count === 0 && <span class="card empty" />}
        {count > 0 && !cards && <span class="card back" />}
        {count > 0 && <b>{count}</b>}
      </span>
      {children}
    </span>
  );
}

function backs({ count, arrivals }: Spot): LaidCard[] {
  const back = (index: number): LaidCard => ({
    id: `back ${index}`,
    spelling: "",
    seat: null,
    round: -1,
    isStake: false,
  });
  const earlier = Array.from({ length: Math.min(count - arrivals.length, MOST_IN_A_FAN) }, (_, index) => back(index));
  return [...earlier, ...arrivals.slice(0, count)];
}

interface ZoneProps {
  spot: Spot;
  place: number;
  /** The cards that it had in the last trick, if they are to be shown. */
  recap?: LaidCard[];
  isAwaited?: boolean;
}

/** Any place but the pot. */
export function Zone({ spot, place, recap, isAwaited = false }: ZoneProps): JSX.Element {
  const label = NAMES[spot.zone] ?? spaced(spot.zone);
  const isStack = ["pile", "won", "discard"].includes(spot.zone) || (!spot.cards && spot.zone !== "hand");
  const cards = recap ?? spot.cards ?? backs(spot);
  const width = isStack ? 1 : 1 + Math.min(MOST_FAN_ROOM, SLIVER * Math.max(0, cards.length - 1));
  const hasLabel = spot.zone !== "pile" && spot.zone !== "hand";
  const marks = (
    <>
      {hasLabel && (
        <small aria-hidden="true">{isStack || spot.count <= MOST_IN_A_FAN ? label : `${label}: ${spot.count}`}</small>
      )}
      {isAwaited && <Icon name="hand" />}
    </>
  );
  return (
    <span
      class="zone"
      data-zone={spot.zone}
      data-has-label={hasLabel}
      data-is-awaited={isAwaited}
      data-is-recap={recap !== undefined}
      style={{ "--width": width }}
    >
      {isStack ? (
        <Stack spot={spot} place={place} label={label}>
          {marks}
        </Stack>
      ) : (
        <Fan cards={cards} label={label} place={place} whole={1} room={width - 1}>
          {marks}
        </Fan>
      )}
    </span>
  );
}
