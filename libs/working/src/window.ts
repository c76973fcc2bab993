import { Refusal } from '#http';
import { type Conversation, type Entry, isRequest, type Unit } from './conversation.js';
import type { Digester, Shrinking } from './digests.js';

/** Of an older result: one that takes about a tenth of the budget is large. */
const LARGE = { leastCharacters: 1200, charactersAToken: 0.4, quoted: 600 } as const;

/** Which of a conversation's turns stay. */
export interface Cut {
  /** In order, without the system prompt, and with any digests in place. */
  readonly kept: readonly Entry[];
  /** Of those, beyond the last turn's. */
  readonly tokens: number;
  readonly dropped: readonly Entry[];
}

/** A conversation under a budget. The system prompt and the last turn are in it, whatever else is. */
export class Window {
  /** The rest, the latest first. */
  private readonly others: readonly Unit[];
  /** What is left for the rest, and for Annals' own blocks. */
  readonly free: number;

  private constructor(
    readonly conversation: Conversation,
    private readonly digester: Digester,
    readonly maxTokens: number,
    private readonly lastTurn: readonly Entry[],
  ) {
    const held = new Set(lastTurn.map(({ index }) => index));
    this.others = conversation.units.filter(([first]) => !held.has(first?.index ?? -1)).reverse();
    this.free = maxTokens - conversation.tokensOf([...conversation.systemPrompt, ...lastTurn]);
  }

  /**
   * The last turn is the last message with its calls and results, and the last thing that a person
   * said. Its results are digested as far as it takes to leave `wanted` tokens. No other word of it is cut.
   */
  static async open(
    conversation: Conversation,
    digester: Digester,
    maxTokens: number,
    wanted: number,
  ): Promise<Window> {
    const { request, lastUnits } = conversation;
    const lastTurn = [...new Set([request ?? [], ...lastUnits].flat())];
    const results = lastTurn.reduce((sum, entry) => sum + entry.results.length, 0);
    let window = new Window(conversation, digester, maxTokens, lastTurn);
    for (const characters of [Math.floor(maxTokens / Math.max(1, results)), 300, 0]) {
      if (window.free >= wanted) break;
      const shrunk = await shrinkAll(digester, lastTurn, { over: characters, characters });
      const smaller = new Window(conversation, digester, maxTokens, shrunk);
      if (smaller.free > window.free) window = smaller;
    }
    if (window.free >= 0) return window;
    throw Refusal.ofFields(400, {
      field: 'maxTokens',
      message: `is too few for the system prompt and the last turn, which are never cut. They need ${maxTokens - window.free}`,
    });
  }

  /** What all the other turns take as they are, counted no further than `limit`. */
  tokensOfRest(limit: number): number {
    let tokens = 0;
    for (const unit of this.others) if ((tokens += this.conversation.tokensOf(unit)) > limit) break;
    return tokens;
  }

  /** The latest turns that fit. Unless that is all of them, they begin with something that a person said. */
  async cut(room: number): Promise<Cut> {
    const { conversation, maxTokens } = this;
    const over = Math.max(LARGE.leastCharacters, maxTokens * LARGE.charactersAToken);
    const isRoomy = this.tokensOfRest(room) <= room;
    const fitting: Unit[] = [];
    let tokens = 0;
    for (const unit of this.others) {
      const shrinking = { over, characters: LARGE.quoted };
      const shrunk = isRoomy ? unit : await shrinkAll(this.digester, unit, shrinking);
      if ((tokens += conversation.tokensOf(shrunk)) > room) break;
      fitting.push(shrunk);
    }
    const requestAt = conversation.request?.[0]?.index ?? -1;
    const opensWell = ([first]: Unit): boolean =>
      first === undefined || first.index > requestAt || isRequest(first);
    if (fitting.length < this.others.length) fitting.length = fitting.findLastIndex(opensWell) + 1;
    const rest = fitting.flat();
    return {
      kept: [...rest, ...this.lastTurn].sort((a, b) => a.index - b.index),
      tokens: conversation.tokensOf(rest),
      dropped: this.others.slice(fitting.length).reverse().flat(),
    };
  }
}

async function shrinkAll(digester: Digester, entries: Unit, how: Shrinking): Promise<Entry[]> {
  return Promise.all(entries.map((entry) => digester.shrink(entry, how)));
}
