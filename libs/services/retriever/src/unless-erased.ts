import { NoSuchProfileError } from '#log';

/** A profile that an erasure takes in mid-request reads as one that never was. */
export async function unlessErased<Read>(reading: Promise<Read> | undefined): Promise<Read | null> {
  try {
    return (await reading) ?? null;
  } catch (error) {
    if (error instanceof NoSuchProfileError) return null;
    throw error;
  }
}
