import { matches } from '../grammar/pattern.js';
import type { Words } from '../grammar/words.js';

const ADMITS_A_MISTAKE = [
  '*? correction|typo|oops|misspoke|mistyped *?',
  '*? i meant *',
  '*? my mistake|bad *?',
  '*? scratch that *?',
  '*? i was wrong|mistaken *?',
  '*? i got that|it wrong *?',
  '*? to correct myself *',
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
