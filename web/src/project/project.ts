// A variant as the page keeps it. Links and drafts hold this, so it is a stored format.

export const RULE_FILE = "rules.yaml";

export interface Project {
  /** The preset that it started from. */
  base: string;
  /** The text of each file by its name. One of them is `RULE_FILE`. */
  files: Record<string, string>;
  /** Each workbook by its name, in base64. */
  workbooks: Record<string, string>;
}

function isTextByName(value: unknown): value is Record<string, string> {
  return typeof value === "object" && value !== null && Object.values(value).every((text) => typeof text === "string");
}

export function isProject(value: unknown): value is Project {
  const { base, files, workbooks } = (value ?? {}) as Partial<Project>;
  return typeof base === "string" && isTextByName(files) && RULE_FILE in files && isTextByName(workbooks);
}

export function isSameProject(a: Project | undefined, b: Project | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function rulesText(project: Project): string {
  return project.files[RULE_FILE] ?? "";
}

export function withFile(project: Project, name: string, text: string): Project {
  return { ...project, files: { ...project.files, [name]: text } };
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

export function bytesOf(project: Project): [string, Uint8Array][] {
  const texts = Object.entries(project.files).map(([name, text]): [string, Uint8Array] => [
    name,
    new TextEncoder().encode(text),
  ]);
  const workbooks = Object.entries(project.workbooks).map(([name, text]): [string, Uint8Array] => [
    name,
    fromBase64(text),
  ]);
  return [...texts, ...workbooks];
}
