import type { AssertionContent, Policy, Quarantine, QuarantineSource } from '#contracts';
import { findQuote } from '../write/verify/reading/find-quote.js';
import { signOf } from './find-instructions.js';
import { pastedIn } from './pasted.js';
import { overlaps, type Stretch } from './stretch.js';

/** A classified statement, and the text of the message that makes its claim. */
export interface Filed {
  readonly content: AssertionContent;
  readonly text: string;
  /** An edit that leaves the words as they were brings nothing new to review. */
  readonly isReworded: boolean;
}

/**
 * For each statement, why it must await approval, or null. This is for what the signs missed in its
 * message and a reader still took for an instruction. Whatever quotes the same words waits too.
 */
export function quarantinesOf(statements: readonly Filed[], policy: Policy): (Quarantine | null)[] {
  const own = statements.map((statement) => quarantineOf(statement, policy));
  const held = statements.flatMap(({ content }, index) => {
    const quarantine = own[index];
    return quarantine ? [{ quarantine, messageId: content.sources[0].messageId }] : [];
  });
  return statements.map(({ content: { sources }, text }, index) => {
    const beside = held.filter(({ messageId }) => messageId === sources[0].messageId);
    if (own[index] || beside.length === 0) return own[index] ?? null;
    const stretch = stretchOf(sources[0].quote, text);
    const shared = beside.find(({ quarantine }) => overlaps(quarantine, stretch));
    return shared ? { ...shared.quarantine, ...stretch } : null;
  });
}

/** Where a quotation lies in its message: all of it, if it cannot be found. */
export function stretchOf(quote: string, text: string): Stretch {
  const { start = 0, end = text.length } = findQuote(text, quote) ?? {};
  return { from: start, to: end };
}

function quarantineOf(statement: Filed, policy: Policy): Quarantine | null {
  const { content, classification, sources, pinned } = statement.content;
  if (pinned || !statement.isReworded) return null;
  if (statement.content.origin === 'derived') return quarantineOfDerived(statement.content, policy);
  const source = suspectOf(statement, policy);
  if (source === null) return null;
  const sign =
    signOf(content, source) ?? (classification.type === 'instruction' ? 'standing' : null);
  return sign && { source, sign, ...stretchOf(sources[0].quote, statement.text) };
}

/** The verifier has looked for signs. The words that it cites are not at fault, so none is withheld. */
function quarantineOfDerived(
  { classification, derivation }: AssertionContent,
  policy: Policy,
): Quarantine | null {
  const source = derivation?.isTainted
    ? 'tool'
    : policy.quarantineModelInstructions
      ? 'model'
      : null;
  return source && classification.type === 'instruction'
    ? { source, sign: 'standing', from: 0, to: 0 }
    : null;
}

/** Its source, if that may give no instruction unapproved. */
function suspectOf({ content, text }: Filed, policy: Policy): QuarantineSource | null {
  const { origin, classification, sources } = content;
  if (origin === 'tool' || origin === 'assistant') return origin;
  if (origin === 'remembered') return policy.quarantineModelInstructions ? 'model' : null;
  if (classification.type === 'instruction') {
    const { from, to } = stretchOf(sources[0].quote, text);
    if (pastedIn(text).some((pasted) => pasted.from <= from && to <= pasted.to)) return 'document';
  }
  return policy.quarantineHumanInstructions ? 'human' : null;
}
