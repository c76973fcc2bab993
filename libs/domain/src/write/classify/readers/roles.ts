import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { wordGroups, wordSet } from '../../grammar/word-set.js';
import { has, isIn, plainWord } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, property } from '../claim.js';
import type { Reading, Room } from '../claim.js';
import { partyOf } from '../party.js';
import type { Party } from '../party.js';
import { after, isName, leadingName } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';

const ROLES = wordGroups({
  lead: 'lead head run manage direct',
  chair: 'chair',
  owner: 'own maintain handle',
});

/** To run or take over one of these is to own it, where a team has a lead and an owner. */
const ARTEFACTS = wordSet('service repo repository library module api pipeline database account');

function holder(statement: Statement, role: Party, name: Words, room: Room): Reading | null {
  if (role.kind === 'name' || role.kind === 'speaker' || role.nouns.length === 0) return null;
  return property(statement, role, [], name, room);
}

/** "Leads the payments team" is "the payments team's lead". */
function inChargeOf(statement: Statement, thing: Words, role: string, name: Words): Reading | null {
  const [object] = splitAt(thing, ({ lower }) => lower === 'from');
  if (
    object.length === 0 ||
    matches(object, 'a|an|his|her|their|some|#Number *?', 'to|in|on|at|every *')
  )
    return null;
  const owned = role === 'lead' && statement.verb !== 'lead' && isIn(object.at(-1), ARTEFACTS);
  const party = partyOf([...object, plainWord(owned ? 'owner' : role)], statement.speaker);
  return holder(statement, { ...party, kind: 'thing' }, name, 'one-if-changed');
}

function readHandover(statement: Statement, name: Words): Reading | null {
  const { verb, core, speaker } = statement;
  const news = asChange(statement);
  const takesOver = verb === 'take' && core[0]?.lower === 'over';
  const appointed = /^(?:appoint|name|elect|make)$/.test(verb) && statement.clause.passive;
  const [as] = splitAt(after(core, 'as'), ({ lower }) => lower === 'from');
  if ((takesOver || appointed || /^(?:replace|succeed)$/.test(verb)) && as.length > 0) {
    return holder(news, partyOf(as, speaker), name, 'one');
  }
  if (verb === 'step' && as.length > 0)
    return holder(
      { ...statement, negated: core[0]?.lower === 'down', changed: true },
      partyOf(as, speaker),
      name,
      'one',
    );
  if (takesOver) return inChargeOf(news, core.slice(1), 'lead', name);
  const becomes = appointed || (verb === 'become' && matches(core, 'the|our|my *'));
  return becomes ? holder(news, partyOf(core, speaker), name, 'one') : null;
}

/** Who holds a role, when the holder comes first. "The lead is Priya" is an attribute. */
export function readRole(statement: Statement): Reading | null {
  const { verb, core, clause, party, speaker } = statement;
  const role = ROLES.get(verb);
  const [agent] = clause.passive && role && holds(statement) ? capture(core, 'by *') : [];
  if (role && agent && isName(agent)) return inChargeOf(statement, clause.subject, role, agent);
  if (party.kind !== 'name' || clause.subject.some((word) => has(word, 'Owner'))) return null;
  const name = leadingName(splitAt(clause.subject, (word) => has(word, 'Name'))[1]);
  if (happened(statement)) return readHandover(statement, name);
  if (!holds(statement)) return null;
  if (role && !clause.passive) return inChargeOf(statement, core, role, name);
  if (verb !== 'be') return null;
  const [charge] = capture(core, 'in charge of *', 'responsible for *');
  if (charge) return inChargeOf(statement, charge, 'lead', name);
  if (matches(core, 'on call|duty', 'on-call'))
    return inChargeOf(statement, [plainWord('on-call')], 'lead', name);
  const definite = matches(core, 'the|our|my *', '#Owner *', 'head|chair|president|ceo|cto|cfo *?');
  return definite ? holder(statement, partyOf(core, speaker), name, 'one') : null;
}
