import type { Metadata, Origin, PartOrigin } from '#contracts';
import { type Gist, UNNAMED_HUMAN } from '#domain';
import type { Key } from '#log';

type Scalar = Metadata[string];

export interface Criteria {
  readonly types?: readonly string[] | undefined;
  readonly topicKeys?: readonly string[] | undefined;
  readonly sessionId?: string | undefined;
  readonly speaker?: string | undefined;
  readonly metadata?: Readonly<Record<string, Scalar | readonly Scalar[]>> | undefined;
}

interface Spoken {
  readonly speaker: string | null;
  readonly origin: Origin | PartOrigin;
  readonly metadata: Metadata;
}

/** Keyed hashes of what a filter can ask for, so that filtering needs no readable text. */
export class Tags {
  private readonly known = new Map<string, string>();

  constructor(private readonly key: Key) {}

  of(kind: 'type' | 'topic' | 'session' | 'speaker' | 'metadata', ...values: string[]): string {
    const name = JSON.stringify([kind, values]);
    const tag = this.known.get(name) ?? this.key.hash(kind, ...values);
    this.known.set(name, tag);
    return tag;
  }

  ofMessage(message: Spoken, sessionName: string): string[] {
    return [this.of('type', 'message'), this.of('session', sessionName), ...this.ofSpoken(message)];
  }

  /** A memory answers to the session, speaker and metadata of every time that it was said. */
  ofMemory({ wording, sayings }: Gist): string[] {
    const { type, topicKey } = wording.said.classification;
    const said = sayings.flatMap((saying) => [
      this.of('session', saying.sources[0].sessionName),
      ...this.ofSpoken(saying),
    ]);
    return [...new Set([this.of('type', type), this.of('topic', topicKey), ...said])];
  }

  /** A speaker with no name answers to `user`, `assistant` or `tool`. */
  ofSpeaker({ speaker, origin }: Spoken): string {
    const unnamed = origin === 'assistant' || origin === 'tool' ? origin : UNNAMED_HUMAN;
    return this.of('speaker', speaker ?? unnamed);
  }

  private ofSpoken(spoken: Spoken): string[] {
    return [
      this.ofSpeaker(spoken),
      ...Object.entries(spoken.metadata).map(([name, value]) =>
        this.of('metadata', name, String(value)),
      ),
    ];
  }

  /** A match carries a tag of every group, so an empty list matches nothing. */
  groupsFor({ types, topicKeys, sessionId, speaker, metadata = {} }: Criteria): string[][] {
    return [
      types?.map((type) => this.of('type', type)),
      topicKeys?.map((topicKey) => this.of('topic', topicKey)),
      sessionId === undefined ? undefined : [this.of('session', sessionId)],
      speaker === undefined ? undefined : [this.of('speaker', speaker)],
      ...Object.entries(metadata).map(([name, values]) =>
        [values].flat().map((value) => this.of('metadata', name, String(value))),
      ),
    ].filter((group) => group !== undefined);
  }
}
