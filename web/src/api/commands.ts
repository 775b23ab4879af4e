/** Types for the API routes that are commands: those that take an idempotency key. */

import type { paths } from "./schema.d.ts";

type Method = "POST" | "PUT" | "PATCH" | "DELETE";
type Operation<M extends Method, P extends keyof paths> = paths[P][Lowercase<M>];
type TakesKey = { parameters: { header?: { "idempotency-key"?: unknown } } };
type UnderGame<P> = P extends `/api/games/{game}${infer Rest}` ? Rest : never;

/** A command's method and its path under `/api/games/{game}`, such as "POST /messages". */
export type Route = {
  [M in Method]: {
    [P in keyof paths]: NonNullable<Operation<M, P>> extends never ? never
      : Operation<M, P> extends TakesKey ? `${M} ${UnderGame<P>}`
      : never;
  }[keyof paths];
}[Method];

type OperationAt<R extends Route> = R extends `${infer M extends Method} ${infer Rest}`
  ? Operation<M, `/api/games/{game}${Rest}` & keyof paths>
  : never;

type Body<O> = O extends { requestBody: { content: { "application/json": infer B } } } ? { body: B }
  : { body?: never };

type Params<O> = O extends { parameters: { path: infer Path; query?: infer Query } }
  ? { path?: Partial<Path>; query?: Query }
  : never;

/** A command's body and parameters. The session fills in `game` and `cycle` in the path. */
export type Call<R extends Route> = Body<OperationAt<R>> & Params<OperationAt<R>>;
