/** One JSON value in the browser's storage. */
export function storageSlot<T>(storage: Storage, name: string, empty: T) {
  const key = `warcouncil.${name}`;
  return {
    get: (): T => JSON.parse(storage.getItem(key) ?? "null") ?? empty,
    set: (value: T) => storage.setItem(key, JSON.stringify(value)),
  };
}
