import { Refused, Unreachable } from "./client.ts";
import { hostKey } from "./host.ts";
import type { paths } from "./schema.d.ts";

export type Route = keyof paths & `/api/imports/${string}`;
export type Result<R extends Route> =
  paths[R]["post"]["responses"][200]["content"]["application/json"];

const LARGEST_MB = 100;

/** Uploads a file. It uses XMLHttpRequest because `fetch` cannot report upload progress. */
export function upload<R extends Route>(
  route: R,
  fields: { file: File } & Record<string, File | string | undefined>,
  { onProgress, signal }: { onProgress?(share: number): void; signal?: AbortSignal } = {},
): Promise<Result<R>> {
  if (fields.file.size > LARGEST_MB * 1e6) {
    return Promise.reject(new Error(`A file may be ${LARGEST_MB} MB at most.`));
  }
  const [request, form] = [new XMLHttpRequest(), new FormData()];
  for (const [name, value] of Object.entries(fields)) if (value) form.set(name, value);
  request.open("POST", route);
  request.responseType = "json";
  request.setRequestHeader("Authorization", `Bearer ${hostKey.get()}`);
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal?.addEventListener("abort", () => request.abort());
  return new Promise((resolve, reject) => {
    request.onabort = () => reject(signal!.reason);
    request.onerror = () => reject(new Unreachable());
    request.onload = () => {
      if (request.status === 200) resolve(request.response);
      else reject(request.response?.detail ? new Refused(request.response) : new Unreachable());
    };
    request.send(form);
  });
}
