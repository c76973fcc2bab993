import { matches } from '../grammar/pattern.js';
import { wordSet } from '../grammar/word-set.js';
import { has, isIn } from '../grammar/words.js';
import type { Draft } from './draft.js';
import { ownNewsIn } from './own-news.js';
import { substanceOf } from './substance.js';

/** Verbs of opinion, wish and conversation: what follows them is not asserted, or will not last. */
const PASSING = wordSet(`
  think guess hope wish wonder suppose bet agree appreciate thank understand know mean see hear believe
  doubt imagine promise apologize apologise say tell ask admire sound seem wait feel let dream assume
  claim joke picture realize realise remember forget`);
const FEELINGS = wordSet(`
  glad happy sure sorry grateful thankful proud excited stoked thrilled lucky blessed curious ready
  determined confident here fine good okay amazed impressed pumped psyched hopeful tired back game up
  down eager`);

/** An opinion, a feeling or a move in the conversation, with nothing in it to outlast the chat. */
export function isPassing({ clause }: Draft): boolean {
  const { verb, rest, tense, progressive } = clause;
  const considers =
    /^(?:think|hope)$/.test(verb) &&
    (matches(rest, 'to *') || (progressive && matches(rest, 'of|about #Gerund *')));
  const witnessed = verb === 'see' && tense !== 'present' && !matches(rest, 'how|that|what|i *');
  const acquainted =
    verb === 'know' && (tense === 'perfect' || rest.some((word) => has(word, 'Demonym')));
  const recounts =
    /^(?:hear|remember|forget|admire|see|feel)$/.test(verb) && substanceOf(rest) >= 3;
  const decided = verb === 'agree' && tense !== 'present' && matches(rest, 'to|on|that *');
  if (ownNewsIn(clause.words)?.news.some((word) => has(word, 'Name'))) return false;
  if (PASSING.has(verb)) return !considers && !decided && !witnessed && !acquainted && !recounts;
  if (verb === 'look')
    return (
      !matches(rest, 'for|to|into|after *') ||
      matches(rest, 'for *? advice|tips|ideas|suggestions|recommendations|help *?')
    );
  if (
    /^(?:have|need|want|get)$/.test(verb) &&
    matches(
      rest,
      'a|an|some|one|another? #Adjective|quick|more|few? question|questions|help|advice|idea|ideas|tips *?',
    )
  )
    return true;
  const feels = verb === 'be' && rest.slice(0, 2).some((word) => isIn(word, FEELINGS));
  return feels && (matches(rest, '*? sorry|glad|happy|sure|curious *') || substanceOf(rest) < 2.5);
}
