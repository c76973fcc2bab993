import { en } from 'chrono-node';
import { dayOf, MONTHS } from './calendar.js';
import { dayPeriod, monthPeriod, threeMonths, yearPeriod } from './period.js';
import { absolute, countsFromElsewhere, phrase } from './phrase.js';
import type { PhraseRule, Reading, Setting } from './phrase.js';
import { inWhichYear } from './which-year.js';

const MONTH = `${MONTHS.join('|')}|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)`;
const YEAR = String.raw`(?:1[89]|2[01])\d\d`;
const DAY = String.raw`[0-3]?\d(?:st|nd|rd|th)?`;
const UP_TO = '(?: ?[-–] ?| (?:to|and|until|through) (?:the )?)';
const WEEKDAY = '(?:(?:(?:last|next|this) )?(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?';
const SIDE = 'this past|this coming|last|next|this';
const ITS_YEAR = `(?:,? (?:of )?(${YEAR}|(?:last|next|this) year))?`;
/** The first month of each season, north of the equator: a message does not say where it is from. */
const SEASONS: Readonly<Record<string, number>> = {
  spring: 3,
  summer: 6,
  autumn: 9,
  fall: 9,
  winter: 12,
};

const LEADS_TO_A_TIME =
  /\b(?:in|since|until|till|by|during|before|after|from|between|through|around|early|late|mid|(?:end|start|beginning|middle|as) of)[ -]$/i;
const END_OF_A_RANGE = new RegExp(
  `^ ?(?:and|to|until|till|through|[-–]) ?(?:${DAY} )?(${MONTH})(?: ${DAY})?,? (${YEAR})`,
  'i',
);
const START_OF_A_RANGE = new RegExp(
  `\\b(?:between|from) (?:${MONTH})(?: ${YEAR})? (?:and|to) $`,
  'i',
);
/** What may follow a year, but not a quantity: "in 2000 words" and "since 2048 bytes" are none. */
const AFTER_A_YEAR =
  /^(?:$|[.,!?;:)"”'’\n]|\s*[-–—(]| (?!\w{2,}[^su\W]s\b|(?:ms|px|mb|gb|kb|kg|km|rpm|people|feet|euro|usd|eur)\b)[a-z])/i;

/** A leap year, so that 29 February is read. Only what the words state is taken from chrono. */
const ANY_DAY = new Date(Date.UTC(2024, 5, 15, 12));

function monthOf(name: string): number {
  return MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1;
}

/** In "from November to March 2019" the year at the end dates the start as well. */
function yearOfRange(month: number, { after }: Setting): string | undefined {
  const [, endMonth = '', year] = END_OF_A_RANGE.exec(after) ?? [];
  return year && String(Number(year) - Number(month > monthOf(endMonth)));
}

function readDay(words: string, year: string | undefined, setting: Setting): Reading | null {
  const [parsed] = en.strict.parse(words, ANY_DAY);
  const [month, day] = [parsed?.start.get('month'), parsed?.start.get('day')];
  if (!parsed?.start.isCertain('day') || !month || !day) return null;
  const stated = parsed.start.isCertain('year')
    ? String(parsed.start.get('year'))
    : (year ?? yearOfRange(month, setting));
  const reading = inWhichYear((y) => dayPeriod(dayOf(y, month, day)), stated, undefined, setting);
  return reading && Number(reading.date.slice(-2)) === day ? reading : null;
}

/** "These 2 may fail" and "march 20 miles" hold verbs; a capital or a leading word says month. */
function isAVerb(words: string, { before }: Setting): boolean {
  if (!/\b(?:may|march|mar)\b/.test(words) || /\d(?:st|nd|rd|th)/.test(words)) return false;
  return !LEADS_TO_A_TIME.test(before) && !/\b(?:on|is|for) $/i.test(before);
}

/** Dates that name their month, season or year. */
export const WRITTEN_PHRASES: readonly PhraseRule[] = [
  {
    pattern: phrase(
      `(?:the )?(?:(${DAY})${UP_TO}(${DAY}) (?:of )?(${MONTH})|(${MONTH}) (${DAY})${UP_TO}(${DAY}))${ITS_YEAR}`,
    ),
    read: ([words = '', ...groups], setting) => {
      const [start, end, month] = groups[0] ? groups : [groups[4], groups[5], groups[3]];
      const [first, last] = [start, end].map((day) =>
        readDay(`${day ?? ''} ${month ?? ''}`, groups[6], setting),
      );
      if (!first || !last || last.from <= first.from || (!groups[6] && isAVerb(words, setting)))
        return null;
      const joiner = /\band\b/i.test(words) ? 'and' : 'to';
      return {
        ...first,
        to: last.to,
        name: `${Number(first.date.slice(-2))} ${joiner} ${last.name}`,
      };
    },
  },
  {
    pattern: phrase(
      String.raw`${WEEKDAY}(?:the )?(${DAY} (?:of )?(?:${MONTH})|(?:${MONTH})\.? (?:the )?${DAY}(?![:%]))${ITS_YEAR}`,
    ),
    read: ([, words = '', year], setting) =>
      year === undefined && isAVerb(words, setting)
        ? null
        : readDay(words.replace(/ the /i, ' '), year, setting),
  },
  {
    pattern: phrase(
      String.raw`(${YEAR}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/${YEAR}|\d\d\.\d\d\.${YEAR})(?:T[\d:.]{5,18}(?:Z|[+-][\d:]{4,5})?)?`,
    ),
    read: ([, words = ''], setting) =>
      /\b(?:v|version|build|release) $/i.test(setting.before)
        ? null
        : readDay(words.replace(/^(\d\d)\.(\d\d)\./, '$2/$1/'), undefined, setting),
  },
  {
    pattern: phrase(`(?:(${SIDE}) )?(${MONTH})${ITS_YEAR}`),
    read: ([, side, name = '', year], setting) => {
      if (year === undefined) {
        const led =
          side !== undefined ||
          [LEADS_TO_A_TIME, START_OF_A_RANGE].some((lead) => lead.test(setting.before));
        const verb = /^this$/i.test(side ?? '') && /^(?:may|march|mar)$/.test(name);
        // April, June and Jan are people too: "a gift from April", "in June's car".
        const person =
          /^(?:['’]s| [A-Z][a-z])/.test(setting.after) ||
          (/^(?:april|may|june|jan)$/i.test(name) &&
            /\b(?:from|by|after|around|through) $/i.test(setting.before) &&
            !/^ (?:to|until|through)\b/i.test(setting.after));
        if (!led || verb || person || countsFromElsewhere(setting)) return null;
      }
      const month = monthOf(name);
      return inWhichYear(
        (y) => monthPeriod(y, month),
        year ?? yearOfRange(month, setting),
        side,
        setting,
      );
    },
  },
  {
    pattern: phrase(`(?:(${SIDE}) |the )?(${Object.keys(SEASONS).join('|')})${ITS_YEAR}`),
    read: ([, side, name = '', year], setting) => {
      if (year === undefined && side === undefined) {
        const led = /\b(?:in|over|during|since) $/i.test(setting.before);
        const alone = /^(?:$|[.,!?;]| (?:I|we|and|but|with)\b)/.test(setting.after);
        if (!led || !alone || setting.tense() === 'present') return null;
      }
      if (year === undefined && countsFromElsewhere(setting)) return null;
      const season = name.toLowerCase();
      const first = SEASONS[season] ?? 1;
      const named = (y: number): string =>
        `the ${season} of ${y}${first === 12 ? `–${y + 1}` : ''}`;
      return inWhichYear((y) => threeMonths(y, first, named(y)), year, side, setting);
    },
  },
  {
    pattern: phrase(`Q([1-4]) (?:of )?(${YEAR})`),
    read: ([words = '', quarter, year]) =>
      absolute(threeMonths(Number(year), Number(quarter) * 3 - 2, words)),
  },
  {
    pattern: phrase(`${YEAR}(?![,:-]\\d|%)`),
    read: ([year], { before, after }) => {
      const led =
        LEADS_TO_A_TIME.test(before) ||
        /\b(?:year|class of|(?:between|from) \d{4} (?:and|to)) $/i.test(before);
      const changed = /\b(?:from|by|around|\d{4} (?:and|to)) $/i.test(before);
      const likely = !changed || /^(?:19[5-9]|20[0-3])/.test(year ?? '');
      return led && likely && AFTER_A_YEAR.test(after) ? absolute(yearPeriod(Number(year))) : null;
    },
  },
];
