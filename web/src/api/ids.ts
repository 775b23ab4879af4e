/** 16 random hex digits. `crypto.randomUUID` is not available over plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An id made of a name and a random suffix. A counter would reveal how many units are hidden. */
export function slugId(name: string): string {
  const slug = name.toLowerCase().replaceAll(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "").slice(0, 30);
  return `${slug || "x"}-${randomId().slice(0, 5)}`;
}
