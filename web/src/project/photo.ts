// A photo becomes a small JPEG. It is drawn anew on a canvas, so none of its metadata is left.

import { Refusal } from "../engine/diagnostic";

const MOST_BYTES = 30 << 20;
const MOST_PIXELS = 64_000_000;
const QUALITY = 0.82;
/** The shape of the picture on a card. */
export const WIDTH = 560;
const HEIGHT = 420;

/** The part to keep. `x` and `y` go from 0 to 1 over the room that it has to move in. */
export interface Crop {
  zoom: number;
  x: number;
  y: number;
}

export const MIDDLE: Crop = { zoom: 1, x: 0.5, y: 0.5 };

export async function readPhoto(file: File): Promise<HTMLImageElement> {
  if (file.size > MOST_BYTES)
    throw new Refusal(`\`${file.name}\` is too large: a picture may have ${MOST_BYTES >> 20} MB.`);
  const photo = new Image();
  // Loading reads only the size, so a huge picture is refused before it is unpacked.
  const isRead = await new Promise<boolean>((resolve) => {
    photo.onload = (): void => resolve(true);
    photo.onerror = (): void => resolve(false);
    photo.src = URL.createObjectURL(file);
  });
  URL.revokeObjectURL(photo.src);
  const { naturalWidth: width, naturalHeight: height } = photo;
  if (!isRead || width * height === 0)
    throw new Refusal(`\`${file.name}\` is not a picture that this browser can read. Use a JPEG, PNG or WebP file.`);
  if (width * height > MOST_PIXELS)
    throw new Refusal(
      `\`${file.name}\` is ${width} by ${height} pixels, and a picture may have ${MOST_PIXELS / 1e6} million. Make it smaller.`,
    );
  return photo;
}

/** How much wider and higher than the canvas the photo is drawn. */
export function overhang(photo: HTMLImageElement, zoom: number): [number, number] {
  const scale = zoom * Math.max(WIDTH / photo.naturalWidth, HEIGHT / photo.naturalHeight);
  return [scale * photo.naturalWidth - WIDTH, scale * photo.naturalHeight - HEIGHT];
}

function paint(
  canvas: HTMLCanvasElement,
  photo: HTMLImageElement,
  [x, y, width, height]: [number, number, number, number],
): void {
  const context = canvas.getContext("2d");
  if (!context) return;
  // What is transparent would be black in a JPEG.
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(photo, x, y, width, height);
}

export function paintCropped(canvas: HTMLCanvasElement, photo: HTMLImageElement, { zoom, x, y }: Crop): void {
  const [across, down] = overhang(photo, zoom);
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  paint(canvas, photo, [-x * across, -y * down, WIDTH + across, HEIGHT + down]);
}

/** A `data:` address. With no crop, the whole photo is kept. */
export function shrunk(photo: HTMLImageElement, crop?: Crop): string {
  const canvas = document.createElement("canvas");
  if (crop) {
    paintCropped(canvas, photo, crop);
  } else {
    const scale = Math.min(1, WIDTH / Math.max(photo.naturalWidth, photo.naturalHeight));
    canvas.width = Math.ceil(scale * photo.naturalWidth);
    canvas.height = Math.ceil(scale * photo.naturalHeight);
    paint(canvas, photo, [0, 0, canvas.width, canvas.height]);
  }
  return canvas.toDataURL("image/jpeg", QUALITY);
}
