// The first screen: what to do, and every game.

import type { JSX } from "preact";
import { Cover } from "../art/Cover";
import { Icon } from "../art/Icon";
import { Portrait } from "../art/Portrait";
import { isInProgress, isListed, type Game } from "../games/game";
import { usualPlayer } from "../games/players";
import { games, openGame } from "../state/games";
import { tell } from "../state/notice";
import { makeGame } from "../state/open";
import { showScreen } from "../state/screen";
import { setUp } from "../state/seating";
import { Gallery } from "./Gallery";

/** On a phone the workshop is under the table, and out of sight. */
function showWorkshop(): void {
  requestAnimationFrame(() => document.querySelector(".workshop")?.scrollIntoView({ block: "start" }));
}

const FIRST_GAME = "five-minutes";

function goOnWith(kept: Game): void {
  openGame(kept.id);
  showScreen(isInProgress(kept) ? "play" : "workshop");
}

function Rivals({ isComputer }: { isComputer: boolean }): JSX.Element {
  return (
    <span class="cover">
      <Portrait player={usualPlayer(0, true)} />
      <Icon name="swords" />
      <Portrait player={usualPlayer(1, !isComputer)} />
    </span>
  );
}

export function Start(): JSX.Element {
  const latest = games.value.find(isListed);
  return (
    <main class="start">
      <h1 tabIndex={-1}>War Sandbox</h1>
      <div class="choices">
        {latest && (
          <button onClick={() => goOnWith(latest)}>
            <span class="cover">
              <Icon name="play" />
            </span>
            <b>Go on with your game</b> <span>{latest.name}</span>
          </button>
        )}
        <button onClick={() => void setUp(FIRST_GAME, "computer").catch(tell)}>
          <Rivals isComputer />
          <b>Play the computer</b> <span>About five minutes</span>
        </button>
        <button onClick={() => void setUp(FIRST_GAME, "together").catch(tell)}>
          <Rivals isComputer={false} />
          <b>Play together</b> <span>On this screen</span>
        </button>
        <button onClick={() => void makeGame().then(showWorkshop, tell)}>
          <Cover preset={null} />
          <b>Make a game</b> <span>With your own rules</span>
        </button>
        <button onClick={() => void makeGame("Cards").then(showWorkshop, tell)}>
          <Cover preset="times-tables" />
          <b>Make a deck</b> <span>Of sums, or of your photos</span>
        </button>
      </div>
      <Gallery onKept={goOnWith} onPreset={(id) => setUp(id, "computer")} />
    </main>
  );
}
