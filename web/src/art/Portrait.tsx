// The players' pictures, each drawn on a grid of 100 by 100.

import type { JSX } from "preact";
import type { Picture, Player } from "../games/players";

const INK = "#2a2320";

/** A shape, and its mirror image on the other side of the face. */
function Both({ children }: { children: JSX.Element | JSX.Element[] }): JSX.Element {
  return (
    <>
      {children}
      <g transform="matrix(-1 0 0 1 100 0)">{children}</g>
    </>
  );
}

function Eyes({ x = 37, y = 52 }: { x?: number; y?: number }): JSX.Element {
  return (
    <Both>
      <circle cx={x} cy={y} r="4.2" fill={INK} />
      <circle cx={x + 1.2} cy={y - 1.4} r="1.3" fill="#fff" />
    </Both>
  );
}

function Line({ d }: { d: string }): JSX.Element {
  return <path d={d} fill="none" stroke={INK} stroke-width="2.4" stroke-linecap="round" />;
}

function Muzzle({ nose = INK }: { nose?: string }): JSX.Element {
  return (
    <>
      <Line d="M42 70Q46 75 50 69Q54 75 58 70" />
      <ellipse cx="50" cy="64" rx="5" ry="3.8" fill={nose} />
    </>
  );
}

function drawing(picture: Picture): JSX.Element {
  const head = (fill: string): JSX.Element => <ellipse cx="50" cy="57" rx="33" ry="29" fill={fill} />;
  switch (picture) {
    case "fox":
      return (
        <>
          <Both>
            <path d="M19 48L19 14L45 32Z" fill="#f59331" />
            <path d="M24 38L24 23L36 32Z" fill={INK} />
          </Both>
          <path d="M12 58Q20 28 50 28Q80 28 88 58Q68 82 50 86Q32 82 12 58Z" fill="#f59331" />
          <path d="M12 58Q38 52 50 76Q62 52 88 58Q68 82 50 86Q32 82 12 58Z" fill="#fff" />
          <Eyes y={50} />
          <ellipse cx="50" cy="76" rx="6" ry="4.5" fill={INK} />
        </>
      );
    case "frog":
      return (
        <>
          <ellipse cx="50" cy="60" rx="37" ry="26" fill="#7ccb4e" />
          <Both>
            <circle cx="32" cy="34" r="15" fill="#7ccb4e" />
            <circle cx="32" cy="34" r="9.5" fill="#fff" />
            <circle cx="24" cy="63" r="5" fill="#f7a8a0" />
          </Both>
          <Eyes x={33} y={35} />
          <Line d="M32 62Q50 79 68 62" />
        </>
      );
    case "cat":
      return (
        <>
          <Both>
            <path d="M19 48L21 15L45 31Z" fill="#ffd666" />
            <path d="M25 36L26 24L36 31Z" fill="#f7a8a0" />
          </Both>
          {head("#ffd666")}
          <Eyes />
          <Muzzle nose="#e8747c" />
          <Both>
            <Line d="M12 60L30 63M13 72L30 68" />
          </Both>
        </>
      );
    case "owl":
      return (
        <>
          <path d="M20 17L38 27H62L80 17Q90 60 74 78Q50 94 26 78Q10 60 20 17Z" fill="#c79560" />
          <Both>
            <circle cx="35" cy="49" r="14.5" fill="#fff" />
            <circle cx="36" cy="49" r="7" fill={INK} />
            <circle cx="38" cy="46.5" r="2" fill="#fff" />
          </Both>
          <path d="M43 61H57L50 74Z" fill="#ffc933" />
        </>
      );
    case "bear":
      return (
        <>
          <Both>
            <circle cx="26" cy="31" r="13" fill="#c08a55" />
            <circle cx="26" cy="31" r="6.5" fill="#f3d9b5" />
          </Both>
          {head("#c08a55")}
          <ellipse cx="50" cy="68" rx="16" ry="13" fill="#f3d9b5" />
          <Eyes y={50} />
          <Muzzle />
        </>
      );
    case "rabbit":
      return (
        <>
          <Both>
            <ellipse cx="37" cy="26" rx="9" ry="21" fill="#f4f1ec" />
            <ellipse cx="37" cy="26" rx="4" ry="14" fill="#f7a8a0" />
          </Both>
          <ellipse cx="50" cy="62" rx="29" ry="25" fill="#f4f1ec" />
          <Eyes x={39} y={56} />
          <Muzzle nose="#e8747c" />
        </>
      );
    case "panda":
      return (
        <>
          <Both>
            <circle cx="26" cy="31" r="13" fill={INK} />
          </Both>
          {head("#fff")}
          <Both>
            <ellipse cx="35" cy="53" rx="9" ry="11" fill={INK} transform="rotate(25 35 53)" />
            <circle cx="37" cy="51" r="3" fill="#fff" />
          </Both>
          <Muzzle />
        </>
      );
    case "pig":
      return (
        <>
          <Both>
            <path d="M20 44L17 20L42 30Z" fill="#f58fa3" />
          </Both>
          {head("#fbc0cb")}
          <ellipse cx="50" cy="66" rx="15" ry="11" fill="#f58fa3" />
          <Both>
            <ellipse cx="44.5" cy="66" rx="2.4" ry="4" fill={INK} />
          </Both>
          <Eyes x={35} y={49} />
        </>
      );
    case "robot":
      return (
        <>
          <path d="M48 18h4v14h-4zM13 48h74v18h-74z" fill="#93a3b3" />
          <circle cx="50" cy="16" r="6" fill="#ffc933" />
          <rect x="20" y="29" width="60" height="54" rx="12" fill="#dde5ec" />
          <rect x="27" y="39" width="46" height="21" rx="10" fill={INK} />
          <Both>
            <circle cx="39" cy="49.5" r="5" fill="#6fe3ff" />
          </Both>
          <Line d="M39 69Q50 77 61 69" />
        </>
      );
  }
}

export function Portrait({ player }: { player: Pick<Player, "colour" | "picture"> }): JSX.Element {
  return (
    <svg class="portrait" data-colour={player.colour} viewBox="0 0 100 100" aria-hidden="true">
      {drawing(player.picture)}
    </svg>
  );
}
