import { withoutFillers } from '../grammar/openers.js';
import { PREPOSITIONS } from '../grammar/function-words.js';
import { parseClause } from '../grammar/clause.js';
import { isPastForm, thirdPersonOf } from '../grammar/inflect.js';
import { capture, matches, splitAt } from '../grammar/pattern.js';
import { sentencesOf } from '../grammar/sentences.js';
import { has, isIn, plainWord, wordsOf } from '../grammar/words.js';
import type { Words } from '../grammar/words.js';
import type { Turn } from '../turn.js';
import { cite, draftOf, spliced } from './draft.js';
import type { Draft } from './draft.js';
import { isSpecific } from './substance.js';

const GLANCE = 400;
const YES =
  /^(?:yes|yeah|yep|yup|correct|right|exactly|indeed|that['’]s (?:right|correct)|I (?:do|am))(?:,? (?:I (?:do|am|have)|it is|that['’]s (?:right|correct)|correct|exactly|indeed))?[.!]{0,3}$/i;
const TURNED = new Map([
  ['you', 'I'],
  ['your', 'my'],
  ['yourself', 'myself'],
]);
/** "Thanks, Mel!" and "Sure, Mel!" answer nothing. */
const COURTESY =
  /^(?:thank|hey|hi\b|hello|wow|cheers|yeah|yes\b|yep|yup|sure|haha)|, \p{L}{1,20}!$/iu;
const GUESSES = /^(?:probably|perhaps|maybe|likely|still)$/;
const EVASIONS =
  'no|not|nothing|none|never|nope|why|good|great|fine|sure|maybe|dunno|idk|skip|later|nowhere|secret|private|guess *?';

function asTheListener(words: Words): Words {
  return words
    .filter(({ lower }) => !GUESSES.test(lower))
    .map((word, i, all) => {
      const agrees =
        word.lower === 'are' && (all[i - 1]?.lower === 'you' || all[i + 1]?.lower === 'you');
      const turned = agrees ? 'am' : TURNED.get(word.lower);
      return turned === undefined ? word : plainWord(turned);
    });
}

/** What "yes" says, after a question or a guess about the listener. Not after an offer. */
function confirmed(question: Words): (Words | string)[] {
  if (
    matches(
      question,
      '*? want|need|like|mean me|to|help|a|an|more|any *',
      '* any|anything|or|ready|sure|there *?',
    )
  )
    return [];
  const [claim = question] = capture(question, '* , right|correct');
  const [does] = capture(claim, 'do i *');
  if (does) return ['I', does];
  if (matches(claim, '*? ever *')) return [];
  if (matches(claim, 'am|have i *'))
    return ['I', [plainWord(claim[0]?.lower ?? '')], claim.slice(2)];
  const [thing, rest] = capture(claim, 'is my * #Name|#Number|a|an|in|on|at *?');
  if (thing && rest) return ['My', thing, 'is', claim.slice(2 + thing.length)];
  return matches(claim, 'i|my *') ? [claim] : [];
}

/** The same for a question about a thing: "When is the launch?" */
function answeredOfThing(question: Words, answer: Words): (Words | string)[] {
  // "What is the capital of Peru?" is a quiz, and "what is the problem?" has no lasting answer.
  const particular = answer.slice(0, 2).some(isSpecific);
  if (!particular || matches(question, '* of #Name *?', '* i|it|that|this *?')) return [];
  const bare = !isIn(answer[0], PREPOSITIONS);
  const [label, owner] = capture(question, 'what|which * is * on|in|at');
  const labelled = (noun: Words): Words => (has(answer[0], 'Number') ? noun : []);
  if (label && owner) return [owner, 'is', question.slice(-1), labelled(label), answer];
  const [kind, doing] = capture(question, 'what|which *? does *');
  const at = (doing?.length ?? 0) - (isIn(doing?.at(-1), PREPOSITIONS) ? 2 : 1);
  const verb = doing?.[at];
  if (kind && doing && verb && at > 0)
    return [
      doing.slice(0, at),
      thirdPersonOf(verb.lower),
      doing.slice(at + 1),
      labelled(kind),
      answer,
    ];
  if (!matches(question, 'what|who|when|where|which is the|our *')) return [];
  const [asks, , ...thing] = question;
  const participle = isPastForm(thing.at(-1)?.lower ?? '') || thing.at(-1)?.lower === 'due';
  const day = has(answer[0], 'When', 'WeekDay') ? 'on' : 'at';
  const preposition = asks?.lower === 'where' ? 'in' : asks?.lower === 'when' ? day : '';
  const predicate = ['is', participle ? thing.slice(-1) : '', bare ? preposition : '', answer];
  return [participle ? thing.slice(0, -1) : thing, ...predicate];
}

/** A question and its short answer as one statement. */
function answered(question: Words, answer: Words): (Words | string)[] {
  const bare = !isIn(answer[0], PREPOSITIONS);
  const [thing] = capture(question, 'what|who|when|which is my *');
  if (thing) return ['My', thing, 'is', answer];
  const [named] = capture(question, 'what are my * names');
  if (named) return ['My', named, 'names are', answer];
  if (matches(question, 'how old am i')) return ['I am', answer];
  if (matches(question, 'what do i do for? a? work|living?') && matches(answer, 'a|an *'))
    return ['I am', answer];
  const [lasting] = capture(question, 'how long have i *');
  if (lasting && answer.some((word) => has(word, 'Number', 'When')))
    return ['I have', lasting, bare ? 'for' : '', answer];
  const [counted, having] = capture(question, 'how many * do i *');
  if (counted && having && matches(answer, '#Number')) return ['I', having, answer, counted];
  const [place] = capture(question, 'where do i *');
  if (place)
    return ['I', place, bare ? (place.at(-1)?.lower === 'work' ? 'at' : 'in') : '', answer];
  const [state] = capture(question, 'where am i *');
  if (state) return ['I am', state, bare && state.at(-1)?.lower !== 'from' ? 'in' : '', answer];
  const [kind, verb] = capture(question, 'what|which *? do i *');
  if (kind && verb && verb.length <= 2 && verb[0]?.lower !== 'think') return ['I', verb, answer];
  return answeredOfThing(question, answer);
}

/** The statement that a short reply makes together with the last sentence of the turn before. */
export function answerDraft(sentence: string, turn: Turn, asking: Turn): Draft | null {
  const sentences = sentencesOf(asking.text.slice(-GLANCE));
  const asked = sentences.findLast(
    ({ text }, i) => i === sentences.length - 1 || text.endsWith('?'),
  );
  const ambiguous = sentences.filter(({ text }) => text.endsWith('?')).length > 1;
  if (asked === undefined || ambiguous || sentence.length > 60 || sentence.endsWith('?'))
    return null;
  const agrees = YES.test(sentence);
  if (!agrees && (!asked.text.endsWith('?') || COURTESY.test(sentence))) return null;
  const question = asTheListener(withoutFillers(wordsOf(asked.text, asking.said)));
  const reply = withoutFillers(wordsOf(sentence, turn.said));
  const [answer] = splitAt(
    capture(reply, 'it is *')[0] ?? reply,
    (word) => has(word, 'Sign') && word.text !== ',',
  );
  const isPhrase =
    answer.length > 0 &&
    answer.length <= 6 &&
    !matches(answer, EVASIONS) &&
    !answer.some((word) => has(word, 'Pronoun'));
  const fragment = isPhrase && !parseClause(answer)?.subject.length;
  const parts = agrees
    ? confirmed(question)
    : fragment
      ? answered(
          question,
          answer.map((word) =>
            has(word, 'Name', 'Code', 'When')
              ? word
              : plainWord(word.text.toLowerCase(), ...word.tags),
          ),
        )
      : [];
  if (parts.length === 0) return null;
  return draftOf(spliced(turn, ...parts), turn, [cite(turn, sentence), cite(asking, asked.text)]);
}
