// Picks the part of a photo that goes on a card: by dragging it, or with sliders.

import type { JSX, TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { MIDDLE, WIDTH, overhang, paintCropped, type Crop } from "../project/photo";

const MOST_ZOOM = 4;

interface Props {
  photo: HTMLImageElement;
  crop: Crop;
  onCrop: (crop: Crop) => void;
  onUse: () => void;
  onCancel: () => void;
}

export function Cropper({ photo, crop, onCrop, onUse, onCancel }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const grip = useRef<{ x: number; y: number } | undefined>(undefined);

  useEffect(() => void (canvas.current && paintCropped(canvas.current, photo, crop)), [photo, crop]);

  function drag({ clientX: x, clientY: y, buttons, currentTarget }: TargetedPointerEvent<HTMLCanvasElement>): void {
    const before = grip.current;
    grip.current = buttons === 1 ? { x, y } : undefined;
    if (!before || !grip.current) return;
    const [across, down] = overhang(photo, crop.zoom).map((room) => (room * currentTarget.clientWidth) / WIDTH);
    const moved = (share: number, pixels: number, room = 0): number =>
      room < 1 ? share : Math.min(1, Math.max(0, share - pixels / room));
    onCrop({ ...crop, x: moved(crop.x, x - before.x, across), y: moved(crop.y, y - before.y, down) });
  }

  const slider = (label: string, part: keyof Crop, [min, max]: [number, number]): JSX.Element => (
    <label class="field">
      {label}
      <input
        type="range"
        min={min}
        max={max}
        step={0.02}
        value={crop[part]}
        onInput={(event) => onCrop({ ...crop, [part]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  return (
    <div class="cropper">
      <canvas
        ref={canvas}
        role="img"
        aria-label="The part of the photo that is kept"
        onPointerDown={drag}
        onPointerMove={drag}
        onPointerUp={() => (grip.current = undefined)}
      />
      {slider("Zoom", "zoom", [1, MOST_ZOOM])}
      {slider("Left to right", "x", [0, 1])}
      {slider("Top to bottom", "y", [0, 1])}
      <p class="toolbar">
        <button class="main" ref={(button) => void (crop === MIDDLE && button?.focus())} onClick={onUse}>
          Use this photo
        </button>
        <button onClick={onCancel}>Cancel</button>
      </p>
    </div>
  );
}
