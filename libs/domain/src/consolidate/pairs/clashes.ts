import { ATTRIBUTES } from '../../write/classify/lexicon/attributes.js';
import { happened } from '../../write/classify/statement.js';
import { displacement } from '../../write/fold/displace.js';
import { chainKey } from '../../write/fold/index.js';
import { wordSet } from '../../write/grammar/word-set.js';
import { has } from '../../write/grammar/words.js';
import { isTimeKind, kindOf } from '../../write/verify/lexicon/kinds.js';
import { termOf, termSet } from '../reading/lexicon.js';
import { isDerived, type ReadMemory } from '../reading/read-memory.js';
import { normalOf, termsIn } from '../reading/wording.js';
import { denial, noneOrOne } from './denials.js';
import {
  type Clash,
  hasCallersKey,
  hasOpposite,
  haveOneSubject,
  isDenial,
  onlyIn,
  ruleReadingOf,
  timeOf,
} from './differences.js';
import { echo, figureEcho, namedAsOld } from './echoes.js';
import { claimIn, shareASlot } from './slots.js';

/** A person has one of each, under whatever keys a caller files them. */
const PERSONAL = wordSet('residence employer occupation name age marital_status diet');
/** Verbs that only tie a thing to its value, or announce a new one. */
const SETTING = termSet(`start begin happen take place hold held set schedule run cost stand
  move change switch shift push go gone rise risen raise drop lower increase up down to for back`);

/** `replaced` are the values that `newer` has already superseded. */
export function clashOf(
  newer: ReadMemory,
  older: ReadMemory,
  replaced: readonly string[] = [],
): Clash | null {
  const old = [...replaced, ...namedAsOld(newer)];
  const ofOneThing = figureEcho(newer, older, old) ?? underOneTopic(newer, older);
  if (ofOneThing !== null || !haveOneSubject(newer, older)) return ofOneThing;
  return (
    denial(newer, older) ??
    noneOrOne(newer, older) ??
    otherValue(newer, older) ??
    opposite(newer, older) ??
    echo(newer, older, old)
  );
}

/** Filed apart, by a caller, a model or their wording, though they are about one thing. */
function underOneTopic(newer: ReadMemory, older: ReadMemory): Clash | null {
  const { claim: a, isHearsay } = claimIn(newer);
  const b = ruleReadingOf(older);
  if (newer.said.chain === older.said.chain || a.type === 'event' || isDerived(newer)) return null;
  const namesOld = b.value !== null && b.stance === 'affirms' && a.replaces === b.value;
  const isItsKind = namesOld && a.topicKey === 'use' && a.subject === b.subject;
  if (chainKey(a) !== chainKey(b) && !shareASlot(a, b) && !(isItsKind && isUse(older))) return null;
  const isRival =
    timeOf(newer) === 'holds' && b.exclusive && a.value !== b.value && a.stance === 'affirms';
  const reason = displacement(a, b);
  if (reason === null) return isRival ? { reason: 'changed', isCertain: false } : null;
  // "Friday" and "Friday 6 March" may be one value, told twice.
  const [now, then] = [` ${a.value} `, ` ${b.value} `];
  if (a.stance === b.stance && (now.includes(then) || then.includes(now))) return null;
  const mayBeTwoThings = [newer, older].some(hasCallersKey) && !PERSONAL.has(a.topicKey);
  const isBackdated = a.heldFrom !== null && a.heldFrom < older.span.validFrom;
  const isVouched =
    !isHearsay || older.names.every(({ key }) => newer.terms.join(' ').includes(key));
  return { reason, isCertain: !mayBeTwoThings && !isBackdated && isVouched };
}

function isUse({ said }: ReadMemory): boolean {
  return !/^(?:likes|prefers)/.test(said.classification.topicKey);
}

/** The same thing with another number, time or day. */
function otherValue(newer: ReadMemory, older: ReadMemory): Clash | null {
  const [a, b] = [newer.statement, older.statement];
  if (!a || !b || isDenial(newer) || isDenial(older) || a.additional || b.additional) return null;
  const announces = (memory: ReadMemory): boolean =>
    memory.statement !== null &&
    memory.statement.party.kind === 'thing' &&
    happened(memory.statement) &&
    /^(?:move|change|switch|shift|push|rise|raise|increase|drop)$/.test(memory.statement.verb);
  if (![newer, older].every((each) => timeOf(each) === 'holds' || announces(each))) return null;
  const [now, then] = [valuesOf(newer), valuesOf(older)];
  const sorts = (values: Map<string, string>): string => [...values.values()].sort().join();
  const isSame = [...now.keys()].every((value) => then.has(value));
  if (isSame || sorts(now) !== sorts(then) || now.size > 2) return null;
  const apart = [...onlyIn(newer, older), ...onlyIn(older, newer)];
  const isThing = a.party.kind === 'thing' && b.party.kind === 'thing';
  const isFrame = (term: string): boolean => isThing && SETTING.has(term);
  if (!apart.every((term) => now.has(term) || then.has(term) || isFrame(term))) return null;
  // "Room 4 is free" and "room 5 is free" are about two rooms.
  if (termsIn(a.clause.subject).join() !== termsIn(b.clause.subject).join()) return null;
  const isNews = a.changed || announces(newer);
  const holdsOne = isThing && a.party.same === 'always';
  const isMeasure = a.party.nouns.some((noun) => ATTRIBUTES.has(noun)) || a.verb === 'be';
  if (!isNews && !(holdsOne && (isMeasure || SETTING.has(termOf(a.verb))))) return null;
  const isCertain = isNews && a.party.same !== 'unknown' && (holdsOne || a.verb === b.verb);
  return { reason: 'changed', isCertain: isCertain && ![newer, older].some(hasCallersKey) };
}

/** Each value in its predicate, with what sort of value it is. */
function valuesOf({ statement }: ReadMemory): Map<string, string> {
  return new Map(
    (statement?.rest ?? []).flatMap((word): [string, string][] => {
      const kind = kindOf(word.lower);
      if (has(word, 'Number', 'When')) return [[normalOf(word), word.date ? 'date' : 'number']];
      return kind && (isTimeKind(kind) || kind === 'colour') ? [[normalOf(word), kind]] : [];
    }),
  );
}

/** The same words, but for one that is the other's opposite. */
function opposite(newer: ReadMemory, older: ReadMemory): Clash | null {
  const isOneWord = onlyIn(newer, older).length === 1 && onlyIn(older, newer).length === 1;
  const bothHold = timeOf(newer) === 'holds' && timeOf(older) === 'holds';
  if (!isOneWord || !bothHold || isDenial(newer) || isDenial(older)) return null;
  const isNews = newer.statement?.changed === true && newer.statement.party.same === 'always';
  return hasOpposite(newer, older) ? { reason: 'changed', isCertain: isNews } : null;
}
