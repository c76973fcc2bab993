import { matches } from '../grammar/pattern.js';
import type { Words } from '../grammar/words.js';

const NAMES_A_MISTAKE = [
  '*? correction|typo|oops|misspoke|mistyped *?',
  '*? i meant *',
  '*? my mistake|bad *?',
  '*? scratch that *?',
  '*? i was wrong|mistaken *?',
  'sorry|wait|oops , that is|was wrong|incorrect',
  'sorry|wait|oops , that is|was not right|correct',
  '*? i got that|it wrong *?',
  '*? to correct myself *',
];
const ADMITS_A_MISTAKE = [
  ...NAMES_A_MISTAKE,
  'sorry|wait|no , *',
  'no wait *',
  '* , not #Name|#Number|#When|#Code *?',
];

/** Whether a sentence takes back something said before, rather than reporting a change. */
export function isCorrection(sentence: Words): boolean {
  const reportsChange = matches(sentence, '*? now|anymore|no-longer|moved|changed|switched *?');
  const opensWithActually = sentence[0]?.lower === 'actually';
  return !reportsChange && (opensWithActually || matches(sentence, ...ADMITS_A_MISTAKE));
}

/** "Sorry, I got that wrong." It says nothing itself, and makes a correction of the next sentence. */
export function announcesACorrection(sentence: Words): boolean {
  const words = sentence.filter(({ text }) => !/^[.!]$/.test(text));
  const isBareOops = matches(words, 'oops *') && !matches(words, 'oops ,? not *');
  return words.length <= 8 && !isBareOops && matches(words, ...NAMES_A_MISTAKE);
}
