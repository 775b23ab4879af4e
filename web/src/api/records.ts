/** Helpers for the tables of records by id that views and scenarios are made of. */

export const alike = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export function mapRecords<T>(table: Record<string, T>, change: (record: T, id: string) => T) {
  return Object.fromEntries(Object.entries(table).map(([id, record]) => [id, change(record, id)]));
}

export function filterRecords<T>(
  table: Record<string, T>,
  keep: (record: T, id: string) => unknown,
) {
  return Object.fromEntries(Object.entries(table).filter(([id, record]) => keep(record, id)));
}

export function entriesWhere<T>(table: Record<string, T>, keep: (record: T) => unknown) {
  return Object.entries(table).filter(([, record]) => keep(record));
}
