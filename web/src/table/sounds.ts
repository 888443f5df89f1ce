// The table's sounds, which are made of tones so that the page needs no recordings.

import type { Moment } from "../state/frames";
import { preference } from "../state/preference";

/** Its start and its length in seconds, and its first and last pitch in hertz. */
type Tone = [start: number, length: number, pitch: number, lastPitch?: number];
export type Sound = Moment | "win" | "draw" | "right" | "wrong";

const VOLUME = 0.18;
const [C, D, E, G, HIGH_C] = [523, 587, 659, 784, 1047];

// prettier-ignore
const TONES: Partial<Record<Sound, Tone[]>> = {
  lay: [[0, 0.07, 700, 250]],
  stake: [[0, 0.1, 220, 110]],
  war: [[0, 0.14, 196], [0.16, 0.14, 196], [0.32, 0.5, 294]],
  reveal: [[0, 0.25, 300, 900]],
  take: [[0, 0.12, G], [0.09, 0.25, HIGH_C]],
  say: [[0, 0.18, D]],
  right: [[0, 0.12, E], [0.1, 0.3, HIGH_C]],
  wrong: [[0, 0.3, 262, 220]],
  win: [[0, 0.16, C], [0.16, 0.16, E], [0.32, 0.16, G], [0.48, 0.3, HIGH_C], [0.8, 0.14, G], [0.94, 0.7, HIGH_C]],
  draw: [[0, 0.25, E], [0.25, 0.5, E]],
};

export const hasSound = preference("sound", true, (value) => typeof value === "boolean");

let audio: AudioContext | undefined;

export function play(sound: Sound): void {
  const tones = TONES[sound];
  if (!tones || !hasSound.peek()) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [delay, length, pitch, lastPitch = pitch] of tones) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const loudness = new GainNode(audio);
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(lastPitch, start + length);
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 50, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

// Safari lets sound start only in a tap, and the tones come a moment later.
addEventListener("pointerup", ({ target }) => {
  if (hasSound.peek() && target instanceof Element && target.closest(".felt"))
    void (audio ??= new AudioContext()).resume();
});
