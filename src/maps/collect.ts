/** The bytes that an unpacker hands to `take`. Past `size` of them it is stopped, and the result is undefined. */
export function collect(size: number, unpack: (take: (chunk: Uint8Array) => void) => void): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let length = 0;
  try {
    unpack((chunk) => {
      length += chunk.length;
      // Throws when the chunk does not fit.
      bytes.set(chunk, length - chunk.length);
    });
  } catch (error) {
    if (length <= size) throw error;
    return undefined;
  }
  return bytes.subarray(0, length);
}
