import { gunzipSync, unzlibSync } from "fflate";
import { Decompress } from "fzstd";

export const COMPRESSIONS = ["zlib", "gzip", "zstd"] as const;

/** Every zstd decoder is expected to offer this much history, whatever the size of the content. */
const ZSTD_WINDOW = 2 ** 23;
/** For a gzip header's file name and comment. */
const HEADER_ROOM = 1024;
const TOO_MUCH = "it inflates beyond the layer's size";

/** Unpacks up to `size` bytes and one more, which shows that there was too much. Throws if the data is damaged. */
export function decompress(packed: Uint8Array, compression: (typeof COMPRESSIONS)[number], size: number): Uint8Array {
  const out = new Uint8Array(size + 1);
  if (compression === "zstd") return unzstd(packed, out);

  // fflate stops only between blocks, and a block may be of any length. No packer doubles the size of its input.
  if (packed.length > 2 * size + HEADER_ROOM) throw new Error(TOO_MUCH);
  // Tiled tells the two apart by their first byte, whichever the file names.
  const isGzip = packed[0] === 0x1f;
  const bytes = isGzip ? gunzipSync(packed, { out }) : unzlibSync(packed, { out });
  if (bytes.length !== size) return bytes;
  // fflate does not look at the checksums.
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const words = new Int32Array(out.buffer, 0, size / 4);
  const matches = isGzip
    ? view.getInt32(packed.length - 8, true) === crc32(words)
    : view.getInt32(packed.length - 4) === adler32(words);
  if (!matches) throw new Error("its checksum is wrong");
  return bytes;
}

function unzstd(packed: Uint8Array, out: Uint8Array): Uint8Array {
  checkZstdFrame(packed, Math.max(out.length, ZSTD_WINDOW));
  let length = 0;
  try {
    new Decompress((block) => {
      out.set(block.subarray(0, out.length - length), length);
      length += block.length;
      if (length >= out.length) throw new RangeError("the output is full");
    }).push(packed, true);
  } catch (error) {
    if (length < out.length) throw error;
  }
  return out.subarray(0, length);
}

/** fzstd allocates whatever window each frame asks for, so the data must be one frame with a modest one (RFC 8878). */
function checkZstdFrame(packed: Uint8Array, largestWindow: number): void {
  const read = (at: number, count: number) => packed.subarray(at, at + count).reduceRight((sum, b) => sum * 256 + b, 0);
  if (read(0, 4) !== 0xfd2fb528) throw new Error("it does not start as zstd does");
  const flags = packed[4];
  const singleSegment = (flags >> 5) & 1;
  const sizeAt = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const window = singleSegment ? read(sizeAt, sizeBytes) : 2 ** (10 + (packed[5] >> 3));
  if (window > largestWindow) throw new Error(TOO_MUCH);

  let at = sizeAt + sizeBytes;
  for (let isLast = false; !isLast && at <= packed.length; ) {
    const header = read(at, 3);
    const isRun = (header & 6) === 2;
    isLast = (header & 1) === 1;
    at += 3 + (isRun ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== packed.length) throw new Error("it is cut off, or goes on after its end");
}

/** Four bytes a step. 256 words keep both sums below 2^31. */
function adler32(words: Int32Array): number {
  let low = 1;
  let high = 0;
  for (let i = 0; i < words.length; ) {
    for (const end = Math.min(i + 256, words.length); i < end; i++) {
      const word = words[i];
      const a = word & 255;
      const b = a + ((word >> 8) & 255);
      const c = b + ((word >> 16) & 255);
      const d = c + (word >>> 24);
      high = (high + 4 * low + a + b + c + d) | 0;
      low = (low + d) | 0;
    }
    low %= 65521;
    high %= 65521;
  }
  return (high << 16) | low;
}

let crcTables: Int32Array | undefined;

/** Four bytes a step: table `n` holds the effect of a byte that `n` more follow. */
function crc32(words: Int32Array): number {
  crcTables ??= Int32Array.from({ length: 1024 }, (_, index) => {
    let crc = index & 255;
    for (let bit = 0; bit < 8 * (1 + (index >> 8)); bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  const tables = crcTables;
  let crc = -1;
  for (let i = 0; i < words.length; i++) {
    crc ^= words[i];
    crc =
      tables[768 + (crc & 255)] ^
      tables[512 + ((crc >> 8) & 255)] ^
      tables[256 + ((crc >> 16) & 255)] ^
      tables[crc >>> 24];
  }
  return ~crc;
}
