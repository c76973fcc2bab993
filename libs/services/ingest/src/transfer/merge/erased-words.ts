import type { AssertionContent } from '#contracts';
import { borrows, CONTEXT_TURNS, groupBy, tellingWordsOf, withoutLinesHolding } from '#domain';
import type { Archive, Part } from '../read/archive.js';
import type { Fates } from './fates.js';

type Worded = Part & { readonly words: ReadonlySet<string> };

/** The words of the file's messages that the profile has erased, which other rows may have borrowed. */
export class ErasedWords {
  private readonly bySession: ReadonlyMap<string, Worded[]>;
  private readonly ofSession: ReadonlyMap<string, ReadonlySet<string>>;
  private readonly all: ReadonlySet<string>;

  private constructor(
    private readonly archive: Archive,
    buried: readonly Worded[],
  ) {
    this.bySession = groupBy(buried, ({ sessionId }) => sessionId);
    this.ofSession = new Map([...this.bySession].map(([id, parts]) => [id, union(parts)]));
    this.all = union(buried);
  }

  static async of(archive: Archive, fates: Fates): Promise<ErasedWords> {
    const buried = [...archive.parts.values()].filter(
      ({ id, origin }) => fates.buried.has(id) && origin !== 'scratchpad',
    );
    return new ErasedWords(archive, await worded(archive, buried));
  }

  get isEmpty(): boolean {
    return this.all.size === 0;
  }

  /** What is `verified` was shown to be its sources', and so can have borrowed only from nearby. */
  async areIn(
    texts: readonly string[],
    derivedFrom: readonly string[],
    isVerified: boolean,
  ): Promise<boolean> {
    const cited = derivedFrom.flatMap((id) => this.archive.parts.get(id) ?? []);
    const [first] = cited;
    const isNear = ({ position }: Part): boolean =>
      cited.some((part) => position < part.position && position >= part.position - CONTEXT_TURNS);
    const erased = !first
      ? this.all
      : isVerified
        ? union(this.bySession.get(first.sessionId)?.filter(isNear) ?? [])
        : this.ofSession.get(first.sessionId);
    if (!erased || erased.size === 0) return false;
    return borrows(texts.join('\n'), union(await worded(this.archive, cited)), erased);
  }

  /** A scratchpad that comes beside erased messages comes without the lines that share their words. */
  scrubbedScratchpad(text: string): string {
    return withoutLinesHolding(text, this.all);
  }

  /** A model files a statement with its topic's other memories in view, and may copy their words. */
  scrubbed(said: AssertionContent): AssertionContent {
    const { content, classification, sources } = said;
    const own = tellingWordsOf([
      content,
      classification.topicKey,
      ...sources.map(({ quote }) => quote),
    ]);
    const isOwn = (text: string): boolean => !borrows(text, own, this.all);
    const { replaces, entities, keywords, questions } = classification;
    const lists = {
      entities: entities.filter(isOwn),
      keywords: keywords.filter(isOwn),
      questions: questions.filter(isOwn),
    };
    return {
      ...said,
      classification: {
        ...classification,
        ...lists,
        replaces: isOwn(replaces ?? '') ? replaces : null,
      },
    };
  }
}

async function worded(archive: Archive, parts: readonly Part[]): Promise<Worded[]> {
  const all: Worded[] = [];
  for (const part of parts) {
    const { text, speaker } = await archive.message(part.id);
    all.push({ ...part, words: tellingWordsOf([text, speaker ?? '']) });
  }
  return all;
}

function union(parts: readonly Worded[]): Set<string> {
  return new Set(parts.flatMap(({ words }) => [...words]));
}
