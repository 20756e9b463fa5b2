import { checkFileSize } from "./limits.ts";

/** The bytes at a URL. Stops as soon as they pass the size limit. */
export async function fetchFile(url: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal });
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
        checkFileSize(size, url);
        chunks.push(chunk);
      },
    }),
  );
  return new Blob(chunks).arrayBuffer();
}
