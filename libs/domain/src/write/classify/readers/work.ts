import { PREPOSITIONS } from '../../grammar/function-words.js';
import { capture, matches } from '../../grammar/pattern.js';
import { wordSet } from '../../grammar/word-set.js';
import { has, isIn } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, ending, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { OCCUPATIONS } from '../lexicon/people.js';
import { partyOf } from '../party.js';
import { after, leadingName, leadingPhrase, nameAfter } from '../phrases.js';
import { happened, holds, isPerson } from '../statement.js';
import type { Statement } from '../statement.js';

const JOB = 'job|position|role|offer|post|work|working';
/** One can join these and keep one's job. */
const PASTIMES = wordSet(`
  club gym fitness choir society association league union party church band orchestra group team guild
  library community facebook instagram twitter tiktok linkedin reddit discord slack zoom strava tinder
  toastmasters rotary scouts mensa ymca crossfit parkrun peloton`);

function organisation(words: Words, surely = false): Words {
  const name = leadingName(words);
  const next = words[words.findIndex((word) => word === name.at(-1)) + 1];
  const whole =
    next === undefined || isIn(next, PREPOSITIONS) || has(next, 'Sign') || next.lower === 'and';
  const other = name.some((word) => isIn(word, PASTIMES) || has(word, 'Owner'));
  const personOrPlace = name.every(
    (word) => has(word, 'Person', 'Place') && !has(word, 'Organization'),
  );
  return whole && !other && (surely || !personOrPlace || next?.lower === 'as') ? name : [];
}

/** Not "the London office", and not "for Dana". */
function employerIn(core: Words, prepositions: string): Words {
  const name = nameAfter(core, prepositions);
  const at = core.findIndex((word) => word === name[0]);
  const next = core[at + name.length];
  const person = core[at - 1]?.lower === 'for' && name.length === 1 && has(name[0], 'Person');
  return person || (has(next, 'Noun') && !has(next, 'Date', 'Pronoun')) ? [] : name;
}

function jobTitle(words: Words): Words {
  const [title, rest] = leadingPhrase(words);
  if (!isIn(title.at(-1), OCCUPATIONS) || title.some((word) => has(word, 'Owner'))) return [];
  const [field = []] = matches(title, '*? head|director|vp|chief') ? capture(rest, 'of *') : [];
  return [...title, ...leadingPhrase(field)[0]];
}

function readJobChange(statement: Statement): Reading | null {
  const { verb, core, clause } = statement;
  const news = asChange(statement);
  if (matches(statement.rest, '* early|late *?', '* at #Number *?')) return null;
  const leaves = /^(?:leave|quit|resign|retire|lose|fire|lay|sack)$/.test(verb);
  if (leaves && clause.passive === /^(?:fire|lay|sack)$/.test(verb)) {
    const ownJob = matches(core, 'off? from? my|their|his|her *? job *?');
    const direct = /^(?:leave|quit)$/.test(verb) ? organisation(core, verb === 'quit') : [];
    const from = ownJob || !/^(?:leave|lose)$/.test(verb) ? nameAfter(core, 'at|from|by') : [];
    const next = direct.length > 0 ? nameAfter(core, 'for|join') : [];
    if (next.length > 0 && !next.some((word) => has(word, 'Place')))
      return reading(news, 'employer', next, 'one');
    const old = direct.length > 0 ? direct : from;
    if (old.length > 0) return ending(statement, 'employer', old);
    const bare = verb === 'retire' ? core.length === 0 : verb === 'lay' && core.length === 1;
    return matches(core, 'my|their|his|her job') || bare
      ? ending(statement, 'employer', null)
      : null;
  }
  const takes = /^(?:start|begin|get|take|accept|land|find|switch|change|move)$/.test(verb);
  const hired =
    (takes && matches(core, `*? ${JOB}|jobs *`)) ||
    (verb === 'hire' && clause.passive) ||
    (verb === 'start' && core[0]?.lower === 'at');
  const offered = matches(core, '*? offer *') && verb !== 'accept';
  const employer =
    verb === 'join' &&
    !matches(core, '* for|on *') &&
    (core[0]?.lower !== 'the' || matches(core, '* as *'))
      ? organisation(core)
      : hired && !offered
        ? nameAfter(core, 'at|with|by|from|to')
        : [];
  if (employer.length > 0) return reading(news, 'employer', employer, 'one');
  const promoted = verb === 'promote' && clause.passive ? leadingPhrase(after(core, 'to'))[0] : [];
  const retrained =
    (hired && !offered) || /^(?:retrain|qualify)$/.test(verb)
      ? leadingPhrase(after(core, 'as'))[0]
      : [];
  const title = [promoted, retrained, verb === 'become' ? jobTitle(core) : []].find(
    ({ length }) => length > 0,
  );
  return title ? reading(news, 'occupation', title, 'one') : null;
}

/** Someone's employer or job title. A statement of both is filed under the employer. */
export function readWork(statement: Statement): Reading | null {
  const { verb, core, clause } = statement;
  if (!isPerson(statement)) return null;
  const hires = verb === 'hire' && happened(statement) && matches(core, 'me *?');
  if (hires && statement.party.kind === 'name') {
    return reading(
      { ...asChange(statement), party: partyOf([], statement.speaker) },
      'employer',
      clause.subject,
      'one',
    );
  }
  if (happened(statement)) return readJobChange(statement);
  if (!holds(statement)) return null;
  const [post] = verb === 'have' ? capture(core, 'a new? job|position at|with *') : [];
  if (post && leadingName(post).length > 0) {
    return reading(
      core[1]?.lower === 'new' ? asChange(statement) : statement,
      'employer',
      leadingName(post),
      'one-if-changed',
    );
  }
  const works =
    (verb === 'work' && !matches(core, 'out|on|with|from *')) ||
    (verb === 'employ' && clause.passive) ||
    (verb === 'teach' && nameAfter(core, 'at').length > 0);
  const title =
    verb === 'be'
      ? jobTitle(core)
      : works
        ? leadingPhrase(
            after(core, 'as', (rest) => matches(rest, 'a|an|the *') || jobTitle(rest).length > 0),
          )[0]
        : [];
  if (!works && title.length === 0) return null;
  const employer = employerIn(core, works ? 'at|for|by' : 'at|for|with');
  if (title.at(-1)?.lower === 'student' && employer.length > 0)
    return reading(statement, 'school', employer, 'one-if-changed');
  const occasional = matches(core, '* on|every #Date|#Plural', '* evenings|nights');
  const job = {
    ...statement,
    additional: statement.additional || occasional || title.at(-1)?.lower === 'student',
  };
  if (employer.length > 0)
    return reading(job, 'employer', employer, verb === 'work' ? 'one' : 'one-if-changed');
  // A student may have a job too, and "a teacher" may also be "a translator".
  if (title.length > 0) return reading(job, 'occupation', title, 'one-if-changed');
  const [workplace] = capture(core, 'at|for a|an|the *');
  return workplace && !matches(workplace, '*? office|desk')
    ? reading(job, 'employer', leadingPhrase(workplace)[0], 'one-if-changed')
    : null;
}
