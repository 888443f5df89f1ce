// Sends copies of the cards on the table to the pile of whoever took them. The cards themselves stay to be read.

const WAIT_MILLIS = 520;
const TRAVEL_MILLIS = 480;

export function sendCards(felt: HTMLElement, taker: number, pace: number): void {
  const piles = felt.querySelectorAll(`[data-seat="${taker}"] .holdings > .pile .card`);
  const target = (felt.dataset.hasWonPiles === "true" ? piles[1] : piles[0])?.getBoundingClientRect();
  if (!target) return;
  const origin = felt.getBoundingClientRect();
  felt.querySelectorAll<HTMLElement>(".laid .card:not(.empty)").forEach((card, index) => {
    const from = card.parentElement?.getBoundingClientRect() ?? target;
    const copy = card.cloneNode(true) as HTMLElement;
    copy.classList.add("travelling");
    copy.ariaHidden = "true";
    copy.style.cssText = `--card: ${card.offsetWidth}px; left: ${from.left - origin.left}px; top: ${from.top - origin.top}px`;
    felt.append(copy);
    const arrival = `translate(${target.left - from.left}px, ${target.top - from.top}px) scale(${target.width / card.offsetWidth})`;
    const frames = [
      { opacity: 1, transform: "none" },
      { opacity: 1, offset: 0.85 },
      { opacity: 0, transform: arrival },
    ];
    const timing = {
      delay: (WAIT_MILLIS + Math.min(index, 12) * 35) * pace,
      duration: TRAVEL_MILLIS * pace,
      easing: "ease-in-out",
    };
    copy.animate(frames, timing).onfinish = (): void => copy.remove();
  });
}
