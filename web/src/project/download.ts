// Hands files to the user.

export function download(name: string, contents: BlobPart, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** `times-tables.yaml`, for the title "Times Tables". */
export function fileName(title: string, ending: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return `${words.join("-").slice(0, 60)}.${ending}`;
}

export async function downloadAsPng(name: string, svg: string): Promise<void> {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  const canvas = new OffscreenCanvas(2 * picture.width, 2 * picture.height);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  download(name, await canvas.convertToBlob(), "image/png");
}

/** Prints a whole page of the library's in place of this one. */
export function print(html: string): void {
  document.querySelector("iframe.printout")?.remove();
  const frame = document.createElement("iframe");
  frame.className = "printout";
  frame.title = "The pages to print";
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.srcdoc = html;
  frame.onload = (): void => frame.contentWindow?.print();
  document.body.append(frame);
}

/** This page, set to open the game of a link, with the addresses of its pictures. All its code and styles are in its head. */
export function pageWith(fragment: string, pictures: string[]): string {
  const head = document.head.cloneNode(true) as HTMLElement;
  for (const link of head.querySelectorAll(".hosted")) link.remove();
  for (const [name, content] of Object.entries({ game: fragment, pictures: pictures.join(" ") })) {
    head.querySelector(`meta[name=${name}]`)?.remove();
    head.append(Object.assign(document.createElement("meta"), { name, content }));
  }
  const noScript = document.querySelector("noscript")?.outerHTML ?? "";
  return `<!doctype html><html lang="en">${head.outerHTML}<body>${noScript}<div id="app"></div></body></html>`;
}
