import type { Classification, MemoryType } from '#contracts';
import { classifyStatement, isHuman, normaliseSubject, spanOf, UNNAMED_HUMAN } from '#domain';
import {
  type Filing,
  MAX_QUESTION,
  MAX_TERM,
  MAX_TERMS,
  QUESTIONS,
} from './classification.prompt.js';
import type { Claim, Placing } from './situation.js';
import type { Statement } from './statement.js';

const ASKS: RegExp = /[?？؟;か]。?$/;

/** The rules' classification, about the subject that was verified. */
export function classifyByRules(statement: Statement): Classification {
  const { content, subject, type } = statement.candidate;
  const given = { subject, type: allowedType(type, statement) };
  return classifyStatement(content, statement.turn, given);
}

/** A placed claim, with what search and ranking want to know. */
export function toClassification(claim: Claim, placing: Placing): Classification {
  const { statement, filing, byRules } = placing;
  const { content, subject, occurredAt } = statement.candidate;
  const type = allowedType(typeOf(filing, claim), statement);
  const inContent = (name: string): boolean =>
    normaliseSubject(name) !== UNNAMED_HUMAN && content.toLowerCase().includes(name.toLowerCase());
  // A weak model fills the list with invented statements, which would be stored and searched.
  const questions = tidy(filing.questions, MAX_QUESTION).filter((text) => ASKS.test(text));
  // "The deadline is 4 May" is not held from then, which the rules can tell and a date cannot.
  const began = occurredAt && spanOf(occurredAt, statement.turn.said.offsetMinutes).from;
  const changed = filing.relation !== 'new' && typeof began === 'number';
  return {
    ...claim,
    type,
    subject: normaliseSubject(subject),
    heldFrom: type === 'event' ? null : (byRules.heldFrom ?? (changed ? began : null)),
    entities: tidy([...filing.entities.filter(inContent), ...byRules.entities]).slice(0, MAX_TERMS),
    keywords: tidy([...filing.keywords, ...byRules.keywords]).slice(0, MAX_TERMS),
    questions: (questions.length < QUESTIONS.least
      ? tidy([...questions, ...byRules.questions], MAX_QUESTION)
      : questions
    ).slice(0, QUESTIONS.most),
    importance: Math.min(Math.max(filing.importance, 1), 5) / 5,
  };
}

/** An event conflicts with nothing, so a sale or a move that retires a fact is filed as a fact. */
function typeOf({ type, relation }: Filing, claim: Claim): MemoryType {
  const retires = claim.exclusive || claim.stance === 'denies' || claim.replaces !== null;
  return type === 'event' && retires && relation !== 'new' && relation !== 'repeats'
    ? 'fact'
    : type;
}

function allowedType(type: MemoryType, { turn }: Statement): MemoryType {
  return type === 'instruction' && !isHuman(turn.origin) ? 'fact' : type;
}

function tidy(texts: readonly string[], maxLength: number = MAX_TERM): string[] {
  const whole = texts.filter((text) => text.length < maxLength).map((text) => text.trim());
  return [...new Set(whole)].filter((text) => text !== '');
}
