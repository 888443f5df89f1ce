// Any card, by the spelling that the library gives it.

import type { JSX } from "preact";
import { withPictures } from "../games/pictures";
import { faces } from "../state/rules";

/** As it is read aloud. */
export function cardName(spelling: string): string {
  return faces.value.get(spelling)?.words ?? (spelling || "a card, face down");
}

export function Card({ spelling }: { spelling: string }): JSX.Element {
  if (spelling === "") return <span class="card back" role="img" aria-label={cardName(spelling)} />;
  // The library's templates escape all text.
  const svg = withPictures(faces.value.get(spelling)?.svg ?? "").replace("<svg", '<svg aria-hidden="true"');
  return <span class="card" role="img" aria-label={cardName(spelling)} dangerouslySetInnerHTML={{ __html: svg }} />;
}
