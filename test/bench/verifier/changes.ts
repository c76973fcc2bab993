/** Ways to make a true fact false. Each gives null when the fact has nothing of its kind. */
export type Change = (
  content: string,
  subject: string,
  other: string,
  random: () => number,
) => string | null;

const NUMBERS = 'two three four five six seven eight nine ten'.split(' ');
const MONTHS = 'January February March April June July August September October November December';
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday';
const NEARBY = 'yesterday,last week,last month,last year,next week,next month,next year';

function another(word: string, choices: string[], random: () => number) {
  const others = choices.filter((choice) => choice !== word);
  return others[Math.floor(random() * others.length)]!;
}

function replaceOneOf(content: string, choices: string[], random: () => number) {
  const pattern = new RegExp(String.raw`\b(?:${choices.join('|')})\b`);
  return pattern.test(content)
    ? content.replace(pattern, (word) => another(word, choices, random))
    : null;
}

function shift(content: string, pattern: RegExp, random: () => number) {
  const by = 1 + Math.floor(random() * 5);
  return pattern.test(content)
    ? content.replace(pattern, (digits) => String(Number(digits) + by))
    : null;
}

export const CHANGES: Record<string, Change> = {
  person: (content, subject, other) =>
    content.includes(subject)
      ? content.replace(new RegExp(`${subject}|${other}`, 'g'), (name) =>
          name === subject ? other : subject,
        )
      : null,
  number: (content, _subject, _other, random) =>
    shift(content, /\b\d{1,3}\b/, random) ?? replaceOneOf(content, NUMBERS, random),
  date: (content, _subject, _other, random) =>
    shift(content, /\b20\d\d\b/, random) ??
    replaceOneOf(content, MONTHS.split(' '), random) ??
    replaceOneOf(content, WEEKDAYS.split(' '), random) ??
    replaceOneOf(content, NEARBY.split(','), random),
  polarity: (content, subject) => {
    const [, verb, rest] = new RegExp(String.raw`^${subject} (\w+)( .*)`).exec(content) ?? [];
    if (verb === undefined || rest === undefined) return null;
    if (/^ (?:not|never)\b/.test(rest)) return `${subject} ${verb}${rest.replace(/^ \w+/, '')}`;
    if (/^(?:is|was|will|can)$/.test(verb)) return `${subject} ${verb} not${rest}`;
    return /(?:s|ed)$/.test(verb) ? `${subject} never ${verb}${rest}` : null;
  },
};
