/** Copies the headings' typeface beside the bundle, which `deno bundle` cannot take in. */

const FILES = {
  "files/alegreya-latin-700-normal.woff2": "alegreya.woff2",
  LICENSE: "alegreya.txt",
};

for (const [from, to] of Object.entries(FILES)) {
  const source = new URL(from, import.meta.resolve("@fontsource/alegreya"));
  Deno.copyFileSync(source, `../app/static/${to}`);
}
