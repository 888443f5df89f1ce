// Keeps a double tap, or a second Enter, from acting twice.

const DOUBLE_MILLIS = 400;
const DOUBLE_PIXELS = 12;

let latest: MouseEvent | undefined;

function isSecond(click: MouseEvent, first: MouseEvent): boolean {
  if (click.timeStamp - first.timeStamp > DOUBLE_MILLIS) return false;
  const areKeys = click.detail === 0 && first.detail === 0;
  return areKeys || Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) <= DOUBLE_PIXELS;
}

/**
 * For the capture phase. A second tap would repeat the first, or land on whatever that has put under the finger.
 * A control inside `data-may-repeat` may be tapped again at once.
 */
export function ignoreSecondTap(click: MouseEvent): void {
  const first = latest?.target;
  if (first instanceof HTMLLabelElement && first.control === click.target) return;
  const isRepeat = first instanceof Element && first === click.target && first.closest("[data-may-repeat]") !== null;
  if (latest && isSecond(click, latest) && !isRepeat) {
    click.preventDefault();
    click.stopPropagation();
    return;
  }
  latest = click;
}
