import { Key } from './key.js';

/** The master key, with others that still open what they sealed and never seal again. */
export class Keyring extends Key {
  private readonly others: readonly Key[];

  constructor(secret: string, others: readonly string[]) {
    super(secret);
    this.others = others.map((other) => new Key(other));
  }

  override open(ciphertext: Buffer, place: string): Buffer {
    const other = this.others.find((key) => key.hasSealed(ciphertext));
    return other ? other.open(ciphertext, place) : super.open(ciphertext, place);
  }
}
