export function fromQuery(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

export function fromFragment(name: string): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

export function seatUrl(game: string, seat: string, more: { page?: string; as?: string } = {}) {
  const given = Object.entries({ seat, ...more }).filter(([, value]) => value);
  return `/games/${game}?${new URLSearchParams(given)}`;
}

export function setQuery(name: string, value?: string) {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}
