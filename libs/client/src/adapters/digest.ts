/** 128 bits that stand for the values. */
export async function digest(...values: unknown[]): Promise<string> {
  const bytes = new TextEncoder().encode(JSON.stringify(values));
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes), 0, 16);
  // Letters alone, since a namespace's policy might take a run of digits for a card or a phone.
  return Array.from(hash, (byte) => String.fromCharCode(97 + (byte >> 4), 97 + (byte & 15))).join(
    '',
  );
}
