import type { SessionId } from '#contracts';

export interface Place {
  readonly sessionId: SessionId;
  readonly position: number;
}

/** How a new message is stored, under the receiving profile's key. */
export interface Identity {
  readonly key: string | null;
  readonly fingerprint: string;
  readonly revises: boolean;
}

/** What becomes of each row of a file. One that is in none of the first three is simply left out. */
export class Fates {
  readonly fresh = new Set<string>();
  /** What the profile has already, with the id that it has it under. */
  readonly held = new Map<string, string>();
  /** What it has erased, and all that came of that. */
  readonly buried = new Set<string>();

  /** By its id in the file. */
  readonly sessions = new Map<
    string,
    { readonly id: SessionId; readonly name: string; readonly isNew: boolean }
  >();
  /** Of the messages that are fresh or held. */
  readonly places = new Map<string, Place>();
  readonly identities = new Map<string, Identity>();

  /** Its id in the profile once the import is done, if it is there. */
  idOf(id: string): string | undefined {
    return this.fresh.has(id) ? id : this.held.get(id);
  }

  bury(id: string): void {
    this.fresh.delete(id);
    this.buried.add(id);
  }
}

/** Which of a file's ids the profile knows. */
export interface Known {
  readonly stored: ReadonlySet<string>;
  readonly erased: ReadonlySet<string>;
}
