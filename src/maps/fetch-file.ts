import { checkFileSize } from "./limits.ts";

export async function fetchFile(url: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  return bytesOf(await fetch(url, { signal }), url);
}

/** Stops as soon as the bytes pass the size limit. */
export async function bytesOf(response: Response, file: string): Promise<ArrayBuffer> {
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`HTTP status ${response.status}`);
  }
  const chunks: BlobPart[] = [];
  let size = 0;
  await response.body?.pipeTo(
    new WritableStream({
      write(chunk) {
        size += chunk.length;
        checkFileSize(size, file);
        chunks.push(chunk);
      },
    }),
  );
  return new Blob(chunks).arrayBuffer();
}
