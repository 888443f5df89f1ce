// What a page on a host has and a single file lacks: use with no network, and a place on the home screen.

const LINKS = { manifest: "manifest.webmanifest", "apple-touch-icon": "icon-192.png" };

export function settleOnHost(): void {
  const isDownloaded = document.querySelector("meta[name=game]") !== null;
  if (!import.meta.env.PROD || location.protocol === "file:" || isDownloaded) return;
  for (const [rel, href] of Object.entries(LINKS)) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href, className: "hosted" }));
  }
  // A host with no HTTPS, or with only this one file, still plays while it can be reached.
  navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
}
