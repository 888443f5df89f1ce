// Has each card that is new in its place fly there from where it was. Only transforms move, which cost the page no layout.

import { Component, createRef, type ComponentChildren, type JSX } from "preact";
import type { Frame } from "../state/frames";
import { mayMove, tempo } from "../state/stage";

const FLIGHT_MILLIS = 340;
/** Between the cards of a heap. */
const STAGGER_MILLIS = 14;
/** The cards after so many all leave together. */
const MOST_STAGGERED = 10;

interface Props {
  frame: Frame;
  children: ComponentChildren;
}

/** By the id of a card, or the number of a place. */
type Boxes = Map<string | undefined, DOMRect>;

export class Motion extends Component<Props> {
  private readonly root = createRef<HTMLDivElement>();

  private marked(selector: string): HTMLElement[] {
    return [...(this.root.current?.querySelectorAll<HTMLElement>(selector) ?? [])];
  }

  override getSnapshotBeforeUpdate(before: Props): Boxes | null {
    if (before.frame === this.props.frame || !mayMove()) return null;
    const all = this.marked("[data-card], [data-place]");
    return new Map(
      all.map((element) => [element.dataset.card ?? element.dataset.place, element.getBoundingClientRect()]),
    );
  }

  override componentDidUpdate(_props: Props, _state: unknown, before: Boxes | null): void {
    const middle = this.root.current?.getBoundingClientRect();
    if (!before || !middle) return;
    const arrived = this.marked("[data-from]").filter((card) => !before.has(card.dataset.card));
    const flights = arrived.map((card) => ({ card, end: card.getBoundingClientRect() }));
    flights.forEach(({ card, end }, index) => {
      const start = before.get(card.dataset.was) ?? before.get(card.dataset.from);
      const { x, y, width, height } = start ?? middle;
      const across = x + width / 2 - (end.x + end.width / 2);
      const down = y + height / 2 - (end.y + end.height / 2);
      const scale = start ? Math.min(width / end.width, height / end.height) : 1;
      const timing = {
        duration: FLIGHT_MILLIS * tempo.peek(),
        delay: Math.min(index, MOST_STAGGERED) * STAGGER_MILLIS * tempo.peek(),
      };
      const origin = { transform: `translate(${across}px, ${down}px) scale(${scale})` };
      card.animate([origin, { transform: "none" }], {
        ...timing,
        easing: "cubic-bezier(.3,.6,.3,1)",
        fill: "backwards",
      });
    });
  }

  render(): JSX.Element {
    return (
      <div class="arena" ref={this.root}>
        {this.props.children}
      </div>
    );
  }
}
