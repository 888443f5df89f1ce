// A trick becomes the pictures that the table shows, one after another. Cards get from place to place only by the view's moves.

import type { ComparedCards, Move, Place, ShownEvent, View } from "../generated/engine";

/** The pot is the first of a view's places. */
export const POT = 0;
/** Of a larger heap, only so many are seen to travel. */
const MOST_ARRIVALS = 10;
/** The rest of a larger stake is laid all at once. */
const MOST_STAKE_LAYERS = 14;

export interface LaidCard {
  /** New at each move. */
  id: string;
  /** Empty for a card that is face down. */
  spelling: string;
  /** Where it came from in this trick, and the id that it had there, if it could be seen. */
  from?: { place: number; id?: string };
  /** In the pot: who laid it, after how many wars, and whether as a stake. */
  seat: number | null;
  round: number;
  isStake: boolean;
}

export interface Spot {
  zone: string;
  seat: number | null;
  count: number;
  /** `null` if they cannot be seen. */
  cards: LaidCard[] | null;
  /** Those that have just come. */
  arrivals: LaidCard[];
}

export interface Comparison {
  /** How many came before it in its trick. */
  round: number;
  hands: ComparedCards[];
  workings: string[];
  leaders: number[];
}

export type Moment = "rest" | "lay" | "stake" | "compare" | "war" | "reveal" | "take" | "move" | "say";

export interface Frame {
  /** What has just happened. */
  moment: Moment;
  spots: Spot[];
  /** Grows through a trick, and is the same for every viewer. It finds this frame again in a later view. */
  progress: number;
  /** The seats that have just laid a card, each with the zone that it came from. */
  laying: { seat: number; zone: string }[];
  /** The seats that have made a choice in this trick. */
  choosers: number[];
  wars: number;
  comparison: Comparison | null;
  taker: number | null;
  caption: { seat: number | null; text: string } | null;
  /** The events of the trick so far that have a sentence. */
  told: ShownEvent[];
}

type Happening = { move: Move; index: number } | ShownEvent;

function spotsOf(places: Place[]): Spot[] {
  return places.map(({ zone, seat, count, cards, laid_by }, place) => {
    const card = (spelling: string, index: number): LaidCard => {
      return { id: `${place}/${index}`, spelling, seat: laid_by[index] ?? null, round: -1, isStake: false };
    };
    return { zone, seat, count, cards: cards?.map(card) ?? null, arrivals: [] };
  });
}

/** `name` makes the ids of the cards. */
function afterMove(spots: Spot[], move: Move, name: string, round: number): Spot[] {
  const source = spots[move.from];
  if (!source) return spots;
  const isFaceDown = move.to === POT && !move.is_face_up;
  const moving = move.cards.map((spelling, index): LaidCard => {
    const was = source.cards?.[move.positions[index] ?? -1];
    // The pot's cards are turned up where they lie.
    if (was && move.from === POT && move.to === POT) return { ...was, spelling };
    const from = { place: move.from, id: was?.id };
    return {
      id: `${name}.${index}`,
      spelling: isFaceDown ? "" : spelling,
      from,
      seat: source.seat,
      round,
      isStake: isFaceDown,
    };
  });
  const gone = new Set(move.positions);
  const left = source.cards?.filter((_, position) => !gone.has(position)) ?? null;
  const next = spots.with(move.from, { ...source, count: source.count - moving.length, cards: left });
  const target = next[move.to];
  if (!target) return next;
  const cards = target.cards && (move.to_top ? [...moving, ...target.cards] : [...target.cards, ...moving]);
  const arrivals = [...target.arrivals, ...moving.slice(-MOST_ARRIVALS)].slice(-MOST_ARRIVALS);
  return next.with(move.to, { ...target, count: target.count + moving.length, cards, arrivals });
}

function momentOf(move: Move): Moment {
  if (move.from === POT) return move.to === POT ? "reveal" : "take";
  if (move.to === POT) return move.is_face_up ? "lay" : "stake";
  return "move";
}

/** A view's moves and events in their order, from event `first` up to event `end`. */
function happenings(view: View, first: number, end: number): Happening[] {
  const events = [...view.last_trick, ...view.this_trick].slice(first, end);
  const moves = view.moves.filter(({ after_events }) => after_events >= first && after_events < end);
  const all: Happening[] = [];
  let next = 0;
  moves.forEach((move, index) => {
    const eventsBefore = Math.max(next, move.after_events - first);
    all.push(...events.slice(next, eventsBefore));
    next = eventsBefore;
    all.push({ move, index });
  });
  return [...all, ...events.slice(next)];
}

class Film {
  readonly frames: Frame[];
  private now: Frame;
  /** Whether a further move of the same kind may join the latest frame. */
  private isOpen = false;
  private comparisons = 0;
  private stakeLayers = 0;

  constructor(
    spots: Spot[],
    private readonly trick: number,
  ) {
    const marks = { wars: 0, comparison: null, taker: null, caption: null };
    this.now = { moment: "rest", spots, progress: 0, laying: [], choosers: [], told: [], ...marks };
    this.frames = [this.now];
  }

  add(happening: Happening): void {
    if ("move" in happening) return this.addMove(happening.move, happening.index);
    const { event, sentence, workings } = happening;
    const told = sentence === null ? this.now.told : [...this.now.told, happening];
    if (event.event === "choose") {
      // What is chosen shows with what comes of it.
      this.now = { ...this.now, told, choosers: [...this.now.choosers, event.seat] };
    } else if (event.event === "compare") {
      const comparison = { round: this.comparisons++, hands: event.hands, workings, leaders: event.leaders };
      this.show("compare", { told, comparison });
    } else if (event.event === "war") {
      this.stakeLayers = 0;
      this.show("war", { told, wars: event.depth });
    } else if (event.event === "say") {
      this.show("say", { told });
    } else if (event.event === "caption" && event.seat === null) {
      this.show("say", { caption: event });
    } else if (event.event === "caption") {
      this.amend({ caption: event });
    } else {
      this.amend({ told, taker: event.event === "take" ? event.seat : this.now.taker });
    }
    this.isOpen = false;
  }

  /** The last frame has all that was told. */
  end(): Frame[] {
    if (this.now !== this.frames.at(-1)) this.frames.push({ ...this.now, moment: "rest", laying: [] });
    return this.frames;
  }

  private addMove(move: Move, index: number): void {
    const moment = momentOf(move);
    const source = this.now.spots[move.from];
    const seat = source?.seat ?? null;
    const isLaid = move.to === POT && source !== undefined && seat !== null;
    const isNextLayer = isLaid && this.now.laying.some((laid) => laid.seat === seat);
    const mayJoin = !isNextLayer || (moment === "stake" && this.stakeLayers >= MOST_STAKE_LAYERS);
    if (!this.isOpen || this.now.moment !== moment || !mayJoin) {
      if (moment === "stake") this.stakeLayers += 1;
      this.show(moment, isLaid ? { comparison: null, caption: null } : {});
    }
    const { spots, wars, laying, progress } = this.now;
    this.amend({
      spots: afterMove(spots, move, `${this.trick}:${index}`, wars),
      laying: isLaid && !laying.some((laid) => laid.seat === seat) ? [...laying, { seat, zone: source.zone }] : laying,
      progress: progress + 1,
    });
    this.isOpen = true;
  }

  private show(moment: Moment, change: Partial<Frame>): void {
    const spots = this.now.spots.map((spot) => (spot.arrivals.length > 0 ? { ...spot, arrivals: [] } : spot));
    const isMark = ["compare", "war", "say"].includes(moment);
    this.now = { ...this.now, moment, spots, laying: [], progress: this.now.progress + Number(isMark), ...change };
    this.frames.push(this.now);
  }

  /** The first frame is the table before the trick, and stays so. */
  private amend(change: Partial<Frame>): void {
    const isLatest = this.now === this.frames.at(-1) && this.frames.length > 1;
    this.now = { ...this.now, ...change };
    if (isLatest) this.frames[this.frames.length - 1] = this.now;
  }
}

/** The trick that a view's events have from `first` up to `end`. Its first frame is the table before it. */
export function framesOf(view: View, first: number, end: number, trick: number): Frame[] {
  const earlier = view.moves.filter(({ after_events }) => after_events < first);
  const moved = earlier.reduce((spots, move) => afterMove(spots, move, "", 0), spotsOf(view.places_before));
  const film = new Film(moved.map(atRest), trick);
  for (const happening of happenings(view, first, end)) film.add(happening);
  return film.end();
}

function atRest(spot: Spot, place: number): Spot {
  const rested = (card: LaidCard, index: number): LaidCard => {
    return { ...card, id: `${place}/${index}`, from: undefined, round: -1, isStake: false };
  };
  return { ...spot, cards: spot.cards?.map(rested) ?? null, arrivals: [] };
}

/** A frame in which several seats lay a card, as it looks when only those in `turned` have. */
export function partly(before: Frame, after: Frame, turned: number[]): Frame {
  const isWaiting = (seat: number | null): boolean =>
    after.laying.some((laid) => laid.seat === seat && !turned.includes(laid.seat));
  const onTable = new Set(before.spots[POT]?.cards?.map((card) => card.id));
  const spots = after.spots.map((spot, place): Spot => {
    if (place !== POT) return isWaiting(spot.seat) ? (before.spots[place] ?? spot) : spot;
    const cards = spot.cards?.filter((card) => onTable.has(card.id) || !isWaiting(card.seat)) ?? [];
    return { ...spot, cards, count: cards.length };
  });
  return { ...after, spots };
}

/** Cards of the last trick, to be shown again. They get other ids and no origin, so that none of them flies. */
export function asRecap(cards: LaidCard[]): LaidCard[] {
  return cards.map((card) => ({ ...card, id: `recap ${card.id}`, from: undefined }));
}

/** How the table last looked before its pot was cleared. */
export function climaxOf(frames: Frame[]): Frame | undefined {
  return frames.findLast((frame) => frame.moment !== "take" && (frame.spots[POT]?.count ?? 0) > 0);
}
