import type { Check } from '#contracts';
import type { Comparison } from '../comparison.js';
import { isPersonKind, isTimeKind } from '../lexicon/kinds.js';
import { tagsOf } from '../lexicon/word-classes.js';
import { isVerbAt } from '../reading/clauses.js';
import { isCapitalised, phraseAt } from '../reading/words.js';
import type { Word } from '../reading/words.js';

const FILLER = '(?: (?:the|a|an|his|her|their|my))?';
const BEFORE_AN_ORGANISATION = new RegExp(
  String.raw`\b(?:(?:work|employ|intern|job|position|role|stud|teach|taught|volunteer|bank|interview|enrol|insured|offer|\w+(?:er|or|ist|yst)\b)\w*(?: as an?(?: \w+){1,2})? (?:at|for|by)|(?:banks?|insured|interview|job|account|mortgage|loan|policy|contract) with|(?:degree|phd|masters?|mba|diploma|resigned|retired) from|join\w*|founded|hired by|graduated from|attends|member of|(?:employer|company|bank|school|university|provider) is|applied to|supports)${FILLER}$`,
);
const ORGANISATION =
  /\b(?:inc|ltd|llc|gmbh|corp|corporation|company|university|college|school|bank|institute|labs?|group|foundation|airlines|industries)\b/;
const BEFORE_A_PLACE = new RegExp(
  String.raw`\b(?:(?<!(?:interested|believes?|degree|fluent|written|writes?|codes?|programs?|answers?|reply|respond|invest\w{0,3}|major\w{0,3}) )in|at|near|inside|under|behind|outside|(?:mov|relocat|went|go|travel|trip|fl[eyi]|dr[oi]v|walk|been|return|came|come)\w* (?:back )?(?:to|from)|(?:is|are) (?:from|on)|visit\w*|hometown is)${FILLER}$`,
);
const BEFORE_A_PERSON =
  /\b(?:dr|mr|mrs|ms|prof|named|called|name is|met|married|dating|told|with|reports to)$/;

function fromLexicon({ lower, kind }: Word): Check | undefined {
  const tags = tagsOf(lower);
  if (isTimeKind(kind) || /Month|WeekDay|Duration/.test(tags) || /^(?:may|march)$/.test(lower))
    return 'time';
  if (/City|Country|Region|Place/.test(tags)) return 'location';
  if (/Organization|SportsTeam/.test(tags)) return 'organisation';
  if (/Name|Person/.test(tags)) return 'entity';

  if (kind === undefined) return undefined;
  return isPersonKind(kind) && kind !== 'occupation' ? 'entity' : 'object';
}

/** Which check a wrong word fails: told by the words before it, and by what it is known to name. */
export function checkFailedBy(
  word: Word,
  rival: Word | undefined,
  { words, english }: Comparison,
): Check {
  const at = words.indexOf(word);
  // The start of a name or a compound noun: "at Northwind Traders".
  let start = at;
  while (
    start > at - 2 &&
    words[start - 1]?.role === 'claim' &&
    !isVerbAt(words, start - 1) &&
    start > 2
  )
    start--;
  const before = phraseAt(words, start - 6, 6);
  const known = fromLexicon(word) ?? (rival && fromLexicon(rival));
  if (known === 'time') return known;
  if (BEFORE_AN_ORGANISATION.test(before)) return 'organisation';
  if (isCapitalised(word) && ORGANISATION.test(phraseAt(words, start, 3))) return 'organisation';
  if (known === 'organisation' && /\b(?:an?|drives?|uses?|owns?)$/.test(before)) return 'object';
  if (BEFORE_A_PLACE.test(before) && known !== 'organisation' && word.kind !== 'colour')
    return 'location';
  if (/\b(?:named|called|name is)$/.test(before)) return 'entity';
  if (isPersonKind(word.kind) && words[at - 1]?.possessive) return 'entity';
  if (known !== undefined) return known;
  if (isCapitalised(word) && /\b(?:left|quit)$/.test(before)) return 'organisation';
  if (/^(?:dr|mr|mrs|ms|prof)$/.test(words[start]?.lower ?? '')) return 'entity';
  const previous = words[at - 1];
  const person =
    at === 0 ||
    word.possessive ||
    isPersonKind(previous?.kind) ||
    previous?.kind === 'animal' ||
    (previous?.lower === 'is' && isPersonKind(words[at - 2]?.kind) && isCapitalised(word));
  return english &&
    (person || (BEFORE_A_PERSON.test(before) && (isCapitalised(word) || !before.endsWith('with'))))
    ? 'entity'
    : 'object';
}
