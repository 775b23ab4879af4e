import createClient, { createQuerySerializer } from "openapi-fetch";
import type { paths } from "./schema.d.ts";
import type { Schemas } from "./types.ts";

export type Api = ReturnType<typeof api>;

export function api(secret: string, as?: string) {
  const serialized = createQuerySerializer();
  return createClient<paths>({
    headers: { Authorization: `Bearer ${secret}` },
    querySerializer: (query) => serialized({ ...query, as }),
    fetch: fetchWithinRateLimit,
  });
}

export function sleep(seconds: number): Promise<void> {
  return new Promise((resume) => setTimeout(resume, seconds * 1000));
}

/** A 429 did nothing, so any request can wait as long as it is told and go again. */
async function fetchWithinRateLimit(request: Request): Promise<Response> {
  for (;;) {
    const response = await fetch(request.clone());
    if (response.status !== 429) return response;
    await sleep(Number(response.headers.get("Retry-After")) || 1);
  }
}

/** The server said no, and why. */
export class Refused extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.rule ? `${problem.detail} (Rule ${problem.rule})` : problem.detail);
  }
}

/** The server was not reached, or could not answer. The request may be sent again. */
export class Unreachable extends Error {
  constructor(message = "The server cannot be reached.") {
    super(message);
  }
}

export type Reply<T> = Promise<{ data?: T; error?: unknown; response: Response }>;

export async function unwrap<T>(reply: Reply<T>): Promise<T> {
  const { data, error, response } = await reply.catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return data as T;
  const problem = error as Schemas["Problem"] | undefined;
  if (response.status > 500 || !problem?.detail) throw new Unreachable(problem?.detail);
  throw new Refused(problem);
}

/** Sends again until there is an answer, for about a minute. Only for what is safe to repeat. */
export async function retrying<T>(send: () => Reply<T>): Promise<T> {
  for (let triesLeft = 60;; triesLeft--) {
    try {
      return await unwrap(send());
    } catch (error) {
      if (!(error instanceof Unreachable) || !triesLeft) throw error;
      await sleep(1);
    }
  }
}

/** Plain HTTP has no `crypto.randomUUID`. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
