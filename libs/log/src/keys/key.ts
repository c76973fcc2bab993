import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

// A ciphertext is: format (1 byte), key id (4), nonce (12), AES-256-GCM text, tag (16).
const FORMAT: number = 1;
const HEADER_BYTES: number = 5;
const NONCE_BYTES: number = 12;
const TAG_BYTES: number = 16;

export class UnreadableError extends Error {}

/** One secret, from which a cipher key and a hashing key are derived. */
export class Key {
  private readonly cipherKey: Buffer;
  private readonly hashKey: Buffer;
  /** How each of its ciphertexts begins. It is no secret. */
  readonly header: Buffer;

  constructor(secret: Uint8Array | string) {
    const derive = (purpose: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync('sha256', secret, 'annals', purpose, bytes));
    this.cipherKey = derive('cipher', 32);
    this.hashKey = derive('hash', 32);
    this.header = Buffer.concat([Buffer.of(FORMAT), derive('id', HEADER_BYTES - 1)]);
  }

  /** `place` is authenticated, so a ciphertext that is moved to another row no longer opens. */
  seal(plaintext: Uint8Array, place: string): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.cipherKey, nonce);
    cipher.setAAD(Buffer.concat([this.header, Buffer.from(place)]));
    return Buffer.concat([
      this.header,
      nonce,
      cipher.update(plaintext),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
  }

  hasSealed(ciphertext: Buffer): boolean {
    return ciphertext.subarray(0, HEADER_BYTES).equals(this.header);
  }

  open(ciphertext: Buffer, place: string): Buffer {
    if (!this.hasSealed(ciphertext)) {
      throw new UnreadableError(`${place} is sealed with another key, or in a later format.`);
    }
    const textStart = HEADER_BYTES + NONCE_BYTES;
    try {
      const nonce = ciphertext.subarray(HEADER_BYTES, textStart);
      const decipher = createDecipheriv('aes-256-gcm', this.cipherKey, nonce, {
        authTagLength: TAG_BYTES,
      });
      decipher.setAAD(Buffer.concat([this.header, Buffer.from(place)]));
      decipher.setAuthTag(ciphertext.subarray(-TAG_BYTES));
      return Buffer.concat([
        decipher.update(ciphertext.subarray(textStart, -TAG_BYTES)),
        decipher.final(),
      ]);
    } catch (cause) {
      throw new UnreadableError(`${place} has been damaged or moved.`, { cause });
    }
  }

  /** A keyed hash for look-ups, spelt as a UUID. Parts are never joined, so they cannot blur. */
  hash(...parts: readonly unknown[]): string {
    const hex = createHmac('sha256', this.hashKey).update(JSON.stringify(parts)).digest('hex');
    return hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
  }

  /** Makes a new key for `owner`, which only this one can unwrap. */
  wrapNew(owner: string): Buffer {
    return this.seal(randomBytes(32), `key of ${owner}`);
  }

  unwrap(wrapped: Buffer, owner: string): Key {
    return new Key(this.open(wrapped, `key of ${owner}`));
  }

  /** The same key, wrapped anew. */
  rewrap(wrapped: Buffer, owner: string): Buffer {
    return this.seal(this.open(wrapped, `key of ${owner}`), `key of ${owner}`);
  }
}
