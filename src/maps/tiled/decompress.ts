import { Decompress } from "fzstd";
import { inflate } from "#map-host";
import { collect } from "../collect.ts";

export const COMPRESSIONS = ["zlib", "gzip", "zstd"] as const;

/** In the byte that describes a zstd frame's window: 128 MiB, the most that zstd's own decoder allocates. */
const LARGEST_WINDOW = 17 << 3;
const HAS_NO_WINDOW = 1 << 5;

/** Undefined if the data has more than `size` bytes. Throws if it is damaged. */
export function decompress(
  packed: Uint8Array,
  compression: (typeof COMPRESSIONS)[number],
  size: number,
): Uint8Array | undefined {
  // As in Tiled, zlib and gzip are told apart by their first bytes, whichever the file names.
  if (compression !== "zstd") return inflate(packed, size);
  if (!(packed[4] & HAS_NO_WINDOW) && packed[5] > LARGEST_WINDOW) return undefined;
  return collect(size, (take) => new Decompress(take).push(packed, true));
}
