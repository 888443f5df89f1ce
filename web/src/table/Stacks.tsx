// Cards that lie together: a pile, a row, and a zone, which is either.

import type { JSX } from "preact";
import type { ZoneView } from "../generated/engine";
import { counted, spaced } from "../words";
import { Card } from "./Card";

/** A longer row shows its latest cards, and says how many more there are. */
const MOST_IN_A_ROW = 16;

export function Pile({ count, label }: { count: number; label?: string }): JSX.Element {
  return (
    <span class="pile" role="img" aria-label={`${label ?? "Pile"}: ${counted(count, "card")}`}>
      <span class={count > 0 ? "card back" : "card empty"} style={{ "--depth": Math.sqrt(Math.min(count, 80)) }}>
        <b>{count}</b>
      </span>
      {label && <small>{label}</small>}
    </span>
  );
}

export function Row({ cards, label }: { cards: string[]; label: string }): JSX.Element {
  const more = cards.length - MOST_IN_A_ROW;
  return (
    <span class="row" role="group" aria-label={label}>
      <span class="fan">
        {cards.slice(-MOST_IN_A_ROW).map((spelling, index) => (
          <span key={`${index} ${spelling}`}>
            <Card spelling={spelling} />
          </span>
        ))}
      </span>
      <small>{more > 0 ? `${label}, and ${more} more` : label}</small>
    </span>
  );
}

export function Zone({ zone }: { zone: ZoneView }): JSX.Element {
  const label = spaced(zone.name);
  if (zone.cards.length === 0) return <Pile count={zone.count} label={label} />;
  if (zone.is_visible) return <Row cards={zone.cards} label={label} />;
  const unknown = Array<string>(Math.max(0, zone.count - zone.cards.length)).fill("");
  return <Row cards={[...unknown, ...zone.cards]} label={`${label}, face down`} />;
}
