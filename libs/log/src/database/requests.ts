/** The kinds of message after which a client waits for a reply: Query, Sync and Flush. */
const AWAITED: ReadonlySet<number> = new Set(Buffer.from('QSH'));
const LENGTH_BYTES: number = 4;

/**
 * Cuts what a PostgreSQL client sends into whole requests, so that the messages of one statement
 * enter the database together and its reply is one write.
 */
export class Requests {
  private chunks: Buffer[] = [];
  private bytes = 0;
  /** Chunks are joined only once there are this many bytes, or a long statement would be quadratic. */
  private needed = 0;
  /** Where the next message starts. */
  private at = 0;
  /** The first message has a length and no kind. */
  private isFirst = true;

  /** The requests that `chunk` completes. */
  add(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes < this.needed) return [];
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    const requests: Buffer[] = [];
    while ((this.needed = this.endOfMessageIn(rest)) <= rest.length) {
      const isAwaited = this.isFirst || AWAITED.has(rest.readUInt8(this.at));
      this.isFirst = false;
      this.at = isAwaited ? 0 : this.needed;
      if (!isAwaited) continue;
      requests.push(rest.subarray(0, this.needed));
      rest = rest.subarray(this.needed);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.bytes = rest.length;
    return requests;
  }

  /** Or of its length, if that has yet to come. */
  private endOfMessageIn(bytes: Buffer): number {
    const lengthAt = this.isFirst ? 0 : this.at + 1;
    const isKnown = bytes.length >= lengthAt + LENGTH_BYTES;
    return lengthAt + Math.max(LENGTH_BYTES, isKnown ? bytes.readUInt32BE(lengthAt) : 0);
  }
}
