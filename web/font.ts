/** Copies the typeface of headings and map pictures beside the bundle, which `deno bundle` cannot take in. */

const FILES = { "700Bold/Alegreya_700Bold.ttf": "alegreya.ttf", LICENSE_FONT: "alegreya.txt" };

for (const [from, to] of Object.entries(FILES)) {
  const source = new URL(from, import.meta.resolve("@expo-google-fonts/alegreya"));
  Deno.copyFileSync(source, `../app/static/${to}`);
}
