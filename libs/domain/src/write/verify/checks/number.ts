import { shown } from '../comparison.js';
import type { Comparison, Fault } from '../comparison.js';
import type { Quantity } from '../reading/quantities.js';

/** Words that give a count without being numbers. */
const IMPLIED: Readonly<Record<string, RegExp>> = { 2: /\b(?:both|couple|pair|twins|another)\b/i };
/** "One of them", "her first dog", "once she left": these count only against another number. */
const WEAK = /^(?:one|first|once|second|half)$/;

/** "At 7" bears out 7:00 and 19:00, and "7:30" bears out 19:30. */
function sameValue({ value: a }: Quantity, { value: b, word }: Quantity): boolean {
  if (a === b || !(a + b).includes(':')) return a === b;
  const [[hour, minute = 0], [otherHour, otherMinute = 0]] = [
    a.split(':').map(Number),
    b.split(':').map(Number),
  ];
  const open = !a.includes(':') || !b.includes(':') || /^[1-9]\d?:\d\d$/.test(word.lower);
  return open && minute === otherMinute && (hour ?? NaN) % 12 === (otherHour ?? NaN) % 12;
}

function faultOf(
  claimed: Quantity,
  comparison: Comparison,
  unused: readonly Quantity[],
): string | null {
  const { cited, passages, find } = comparison;
  const near = cited.flatMap(({ quantities }) => quantities);

  const rival = unused.find(
    ({ of, unit }) =>
      (of !== null && of === claimed.of) || (unit !== null && unit === claimed.unit),
  );
  const pool = unused.some(({ word }) => !WEAK.test(word.lower))
    ? near
    : passages.flatMap(({ quantities }) => quantities);
  const equal = pool.filter((other) => sameValue(claimed, other));
  const says = `It says ${shown(claimed.word)}`;

  if (equal.length === 0) {
    const implied = cited.some(({ text }) => IMPLIED[claimed.value]?.test(text));
    const ordinals =
      /^(?:first|second)$/.test(claimed.word.lower) &&
      unused.some(({ word }) => /(?:st|nd|rd|th)$/.test(word.lower));
    if (!rival && !ordinals && (implied || WEAK.test(claimed.word.lower))) return null;
    const instead = rival ?? unused[0];
    return `${says}, but the source ${instead ? `says ${shown(instead.word)}` : 'has no such number'}.`;
  }
  if (claimed.unit !== null && equal.every(({ unit }) => unit !== null && unit !== claimed.unit)) {
    return `${says} with the unit ${claimed.unit}, but the source's unit is ${equal[0]?.unit ?? ''}.`;
  }
  // The number is there, but counts something else: "two cats and three dogs".
  const counted = near.find(
    (other) => other.of !== null && other.of === claimed.of && !sameValue(claimed, other),
  );
  const elsewhere = equal.every(({ of }) => of !== null && of !== claimed.of);
  const outside =
    rival &&
    find(claimed.word).length > 0 &&
    !equal.some(({ word }) => cited.some(({ quoted }) => quoted.has(word)));
  const instead = counted && elsewhere ? counted : outside ? rival : undefined;
  return instead ? `${says}, but the source says ${shown(instead.word)} of that.` : null;
}

/** Every number, in digits or in words, with its unit and what it counts. */
export function checkNumbers(comparison: Comparison): Fault | null {
  const all = comparison.claim.flatMap(({ quantities }) => quantities);
  const distinct = new Map(
    all
      .filter(({ word }) => word.role !== 'date')
      .map((one) => [[one.value, one.unit, one.of].join(' '), one]),
  );
  const values = [...new Map(all.map((one) => [one.value, one])).values()];
  // The source's numbers that the candidate leaves out, for one of which it may have put another.
  const unused = comparison.cited
    .flatMap(({ quantities }) => quantities)
    .filter((other) => other.word.role !== 'date' && !values.some((own) => sameValue(own, other)));
  for (const claimed of distinct.values()) {
    const reason = faultOf(claimed, comparison, unused);
    if (reason === null) continue;
    const at = comparison.words.indexOf(claimed.word);
    const clock =
      claimed.value.includes(':') ||
      (comparison.words[at - 1]?.lower === 'at' &&
        !/^\d{3}/.test(claimed.value) &&
        claimed.unit === null);
    const dated = [at - 1, at + 1].some((beside) => comparison.words[beside]?.kind === 'month');
    return { check: clock || dated ? 'time' : 'number', reason };
  }
  return null;
}
