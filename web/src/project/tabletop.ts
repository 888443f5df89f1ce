// A deck as the card sheets of Tabletop Simulator: a grid of faces, whose last place has the face of a hidden card.

import { strToU8, zipSync } from "fflate";
import { Refusal } from "../engine/diagnostic";

/** Ten by seven is its largest sheet. With these cards that is within its 4,096 pixels. */
const MOST_ACROSS = 10;
const MOST_DOWN = 7;
const CARD_WIDTH = 400;
const CARD_HEIGHT = 560;
const A_SHEET = MOST_ACROSS * MOST_DOWN - 1;
const MOST_SHEETS = 15;
const BACK = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><rect width="100" height="140" fill="#fff"/>
<rect x="5" y="5" width="90" height="130" rx="5" fill="#24477f"/><path d="M50 30L78 70L50 110L22 70Z" fill="none" stroke="#fff" stroke-width="3"/></svg>`;

async function drawn(svg: string): Promise<HTMLImageElement> {
  const picture = new Image();
  // Firefox draws no picture that has no size of its own.
  const sized = svg.replace("<svg ", `<svg width="${CARD_WIDTH}" height="${CARD_HEIGHT}" `);
  picture.src = `data:image/svg+xml,${encodeURIComponent(sized)}`;
  await picture.decode();
  return picture;
}

async function sheet(faces: string[], across: number, down: number): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(across * CARD_WIDTH, down * CARD_HEIGHT);
  const context = canvas.getContext("2d");
  if (!context) throw new Refusal("This browser cannot draw so large a sheet.");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  const put = async (svg: string, place: number): Promise<void> =>
    context.drawImage(await drawn(svg), (place % across) * CARD_WIDTH, Math.floor(place / across) * CARD_HEIGHT);
  for (const [place, face] of faces.entries()) await put(face, place);
  await put(BACK, across * down - 1);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** A zip file. `faces` has one for each copy of each card. */
export async function tabletopSheets(faces: string[]): Promise<Uint8Array> {
  if (faces.length > MOST_SHEETS * A_SHEET)
    throw new Refusal(`Sheets can be made for up to ${MOST_SHEETS * A_SHEET} cards.`);
  const files: Record<string, Uint8Array> = { "back.png": await sheet([], 1, 1) };
  const steps = [
    "In Tabletop Simulator, choose Objects, Components, Custom, Deck. For each sheet, set Back to back.png, and:",
    "",
  ];
  for (let first = 0; first < faces.length; first += A_SHEET) {
    const cards = faces.slice(first, first + A_SHEET);
    const across = Math.min(MOST_ACROSS, Math.max(2, Math.ceil((cards.length + 1) / 2)));
    const down = Math.max(2, Math.ceil((cards.length + 1) / across));
    const name = `sheet-${first / A_SHEET + 1}.png`;
    files[name] = await sheet(cards, across, down);
    steps.push(`Face: ${name}   Width: ${across}   Height: ${down}   Number: ${cards.length}`);
  }
  return zipSync({ ...files, "how to import.txt": strToU8(steps.join("\r\n")) }, { level: 0 });
}
