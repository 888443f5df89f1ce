// Keeps a double tap from acting twice.

const DOUBLE_MILLIS = 400;
const DOUBLE_PIXELS = 12;

let latest: MouseEvent | undefined;

/** For the capture phase. A second tap would repeat the first, or land on whatever that has put under the finger. */
export function ignoreSecondTap(click: MouseEvent): void {
  const first = latest;
  const isFromKey = click.detail === 0;
  const isPassedOnByLabel = first?.target instanceof HTMLLabelElement && first.target.control === click.target;
  if (isFromKey || isPassedOnByLabel) return;
  latest = click;
  if (!first || click.timeStamp - first.timeStamp > DOUBLE_MILLIS) return;
  if (Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) > DOUBLE_PIXELS) return;
  click.preventDefault();
  click.stopPropagation();
}
