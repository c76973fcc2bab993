/** Ways to make a true fact false. Each gives null when the fact has nothing of its kind. */
export type Change = (
  content: string,
  subject: string,
  other: string,
  random: () => number,
) => string | null;

const NUMBERS = [
  'two three four five six seven eight nine ten eleven twelve twenty',
  'first second third fourth fifth',
  'once twice',
].map((words) => words.split(' '));
const DATES = [
  'January February March April June July August September October November December'.split(' '),
  'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' '),
  [
    'yesterday',
    'tomorrow',
    ...['week', 'month', 'year'].flatMap((unit) => [`last ${unit}`, `next ${unit}`]),
  ],
  ['last weekend', 'next weekend'],
  ['days ago', 'weeks ago', 'months ago', 'years ago'],
  ['day before', 'week before', 'month before', 'year before'],
  ['spring', 'summer', 'autumn', 'winter'],
  ['morning', 'afternoon', 'evening'],
  ['daily', 'weekly', 'monthly', 'yearly'],
];

export function pick<Choice>(choices: Choice[], random: () => number) {
  return choices[Math.floor(random() * choices.length)];
}

/** Puts one phrase for another of its group, in the first group that the fact has one of. */
function exchange(content: string, groups: string[][], random: () => number) {
  for (const group of groups) {
    const pattern = new RegExp(String.raw`\b(?:${group.join('|')})\b`);
    const others = (word: string) => group.filter((choice) => choice !== word);
    if (pattern.test(content))
      return content.replace(pattern, (word) => pick(others(word), random)!);
  }
  return null;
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
    shift(content, /\b\d{1,3}\b/, random) ?? exchange(content, NUMBERS, random),
  date: (content, _subject, _other, random) =>
    shift(content, /\b20\d\d\b/, random) ?? exchange(content, DATES, random),
  polarity: (content, subject) => {
    const [, verb, rest] = new RegExp(String.raw`^${subject} (\w+)( .*)`).exec(content) ?? [];
    if (verb === undefined || rest === undefined) return null;
    if (/^ (?:not|never)\b/.test(rest)) return `${subject} ${verb}${rest.replace(/^ \w+/, '')}`;
    if (/^(?:is|was|will|can)$/.test(verb)) return `${subject} ${verb} not${rest}`;
    return /(?:s|ed)$/.test(verb) ? `${subject} never ${verb}${rest}` : null;
  },
};
