// Keeps a double tap, or a second Enter, from acting twice.

const DOUBLE_MILLIS = 400;
const DOUBLE_PIXELS = 16;

interface Tap {
  event: MouseEvent;
  control: Element | null;
}

let latest: Tap | undefined;

function controlOf({ target }: MouseEvent): Element | null {
  return target instanceof Element ? (target.closest("button, label") ?? target) : null;
}

function followsAtOnce(event: MouseEvent, first: MouseEvent): boolean {
  if (event.timeStamp - first.timeStamp > DOUBLE_MILLIS) return false;
  const areKeys = [event, first].every(({ type, detail }) => type === "click" && detail === 0);
  return areKeys || Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) <= DOUBLE_PIXELS;
}

/**
 * Whether a tap lands on whatever the one before has put under the finger, or repeats that one at the table or inside
 * `data-acts-once`. A control inside `data-may-repeat` may be tapped again at once.
 */
export function isSecondTap(event: MouseEvent): boolean {
  const control = controlOf(event);
  if (!latest || !followsAtOnce(event, latest.event)) return false;
  if (latest.control instanceof HTMLLabelElement && latest.control.control === control) return false;
  // Keys that lie side by side are typed quickly.
  if (latest.control?.isConnected && [latest.control, control].every((key) => key?.closest("[data-is-keypad]")))
    return false;
  if (latest.control !== control) return true;
  return Boolean(control?.closest(".felt, [data-acts-once]")) && !control?.closest("[data-may-repeat]");
}

/** For the capture phase. */
export function ignoreSecondTap(click: MouseEvent): void {
  // The page itself clicks to open a file.
  if (!click.isTrusted) return;
  if (isSecondTap(click)) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    latest = { event: click, control: controlOf(click) };
  }
}
