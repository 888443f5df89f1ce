import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../art/Icon";
import type { View } from "../generated/engine";
import { flip, isRunning, newDeal, reseat, stopAndCount, toggleRunning, undo } from "../state/moves";
import { AGAINST_THE_COMPUTER } from "../state/open";
import { isPractice, practice } from "../state/practice";
import { outline } from "../state/rules";
import { screen } from "../state/screen";
import { canPlayOn, hasBegun, isHeld, people } from "../state/stage";
import { reach } from "../state/table";
import { WhoPlays } from "./HowToPlay";

interface ControlProps {
  kind?: string;
  isOn: boolean;
  act: () => unknown;
  children: ComponentChildren;
}

/** A button that is disabled would lose the focus. */
function Control({ kind, isOn, act, children }: ControlProps): JSX.Element {
  return (
    <button class={kind} aria-disabled={!isOn} onClick={() => isOn && act()}>
      {children}
    </button>
  );
}

export function Controls({ view }: { view: View }): JSX.Element {
  const isWorkshop = screen.value === "workshop";
  const isAnyoneIn = people.value.some((seat) => view.seats[seat - 1]?.is_in);
  const isOnlyWatching = !isAnyoneIn && !view.ending;
  const canRun = !isPractice.value && (isWorkshop || isOnlyWatching || isRunning.value);
  return (
    <div class="controls" data-may-repeat>
      <Control isOn={view.trick > 0 || reach.value.hasAnswered || hasBegun.value} act={undo}>
        <Icon name="undo" /> Undo
      </Control>
      <Control kind={isWorkshop || isHeld.value ? "flip gold" : "flip"} isOn={canPlayOn.value} act={flip}>
        {isHeld.value ? (
          <>
            <Icon name="play" /> Go on
          </>
        ) : (
          "Flip"
        )}
      </Control>
      {canRun && (
        <Control kind={isWorkshop || view.ending ? undefined : "gold"} isOn={!view.ending} act={toggleRunning}>
          {!isWorkshop && !isRunning.value && <Icon name="play" />} {isRunning.value ? "Pause" : "Run"}
        </Control>
      )}
      {isPractice.value && (
        <Control isOn={!view.ending} act={stopAndCount}>
          Finish
        </Control>
      )}
      {practice.value === "answers" && !isWorkshop && <WhoPlays />}
      {(isWorkshop || isOnlyWatching) && (
        <button onClick={newDeal}>{!isWorkshop && <Icon name="again" />} New deal</button>
      )}
      {outline.value?.has_choices && people.value.length === 0 && (
        <button onClick={() => reseat(AGAINST_THE_COMPUTER)}>Play it yourself</button>
      )}
    </div>
  );
}
