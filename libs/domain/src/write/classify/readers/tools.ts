import { capture, matches, splitAt } from '../../grammar/pattern.js';
import { has } from '../../grammar/words.js';
import type { Words } from '../../grammar/words.js';
import { asChange, ending, reading } from '../claim.js';
import type { Reading } from '../claim.js';
import { PURPOSES, TOOL_KINDS } from '../lexicon/kinds.js';
import { keyOf, keyWordsOf, valueOf } from '../normalise.js';
import { sharedOwner } from '../party.js';
import { after, leadingPhrase } from '../phrases.js';
import { happened, holds } from '../statement.js';
import type { Statement } from '../statement.js';
import { habitTopic } from './habits.js';

const KINDS: ReadonlySet<string> = new Set(TOOL_KINDS.values());

export function toolKindOf(tool: Words): string | undefined {
  return tool.map(({ lower }) => TOOL_KINDS.get(lower)).findLast((kind) => kind !== undefined);
}

/** The job that a tool does, as said or else as known. Without one, all tools share a topic. */
function topicOf(tool: Words, rest: Words): string {
  const nouns = keyWordsOf(rest.slice(1));
  const head = nouns.at(-1) ?? '';
  const job = PURPOSES.get(head) ?? head;
  const kind = toolKindOf(tool);
  if (nouns.length === 0) return kind ?? 'use';
  if (kind !== undefined && nouns.some((noun) => (PURPOSES.get(noun) ?? noun) === kind))
    return kind;
  return nouns.length === 1 && KINDS.has(job) ? job : `use.${keyOf(nouns)}`;
}

function uses(statement: Statement, words: Words, old: Words): Reading | null {
  const [tool, rest] = leadingPhrase(words);
  if (tool.length === 0) return null;
  // Two tools at once are no repeat of the first, and no rival to either.
  if (rest[0]?.lower === 'and' && old.length === 0 && !statement.negated && !statement.changed)
    return reading(statement, 'use', words, 'many');
  const [purpose] = splitAt(rest, ({ lower }) => lower === 'from');
  const topic = topicOf(toolKindOf(old) === undefined ? tool : old, purpose);
  const found = reading(
    { ...statement, displaced: old },
    topic,
    tool,
    topic === 'use' ? 'many' : 'one-if-changed',
  );
  const shared = matches(statement.clause.subject, 'we', '* and others', 'our|the team');
  return shared ? { ...found, subject: sharedOwner(statement.speaker) } : found;
}

function readSwitch(statement: Statement): Reading | null {
  const { verb, core } = statement;
  const swaps = /^(?:replace|swap|ditch|drop)$/.test(verb);
  const [old = [], next = []] = swaps
    ? capture(core, 'out? * with|for *')
    : matches(core, 'over|back|away? from|to *')
      ? [leadingPhrase(after(core, 'from'))[0], after(core, 'to')]
      : [];
  const isTool = (words: Words): boolean =>
    toolKindOf(words) !== undefined ||
    has(words[0], 'Name', 'Code') ||
    matches(words, 'a|an|the #Name #Name? #Number');
  if (next.length === 0) {
    const [dropped = []] = /^(?:drop|ditch|uninstall|abandon|retire)$/.test(verb)
      ? [core]
      : capture(core, 'away? off|from of? *');
    return isTool(dropped) ? uses({ ...statement, negated: true }, dropped, []) : null;
  }
  if (isTool(old) || isTool(next)) return uses(asChange(statement), next, old);
  // "Switched from coffee to tea": the verb of the old habit is not known, only its object.
  return old.length > 0 && verb !== 'move'
    ? ending(statement, habitTopic('take', old), null)
    : null;
}

/** What someone uses, and for what. */
export function readTool(statement: Statement): Reading | null {
  const { verb, core, displaced, party, clause } = statement;
  const team = matches(clause.subject, 'our|the team');
  if (
    verb === 'use' &&
    holds(statement) &&
    !clause.passive &&
    !core.some((word, i) => has(word, 'Number') && !has(core[i - 1], 'Name'))
  ) {
    if (party.kind !== 'thing' || team) return uses(statement, core, displaced);
    const found = uses(statement, core, displaced);
    return (
      found && {
        ...found,
        subject: party.owner,
        topicKey: `${keyOf(party.nouns)}.${found.topicKey}`,
      }
    );
  }
  if (party.kind === 'thing' && !team) return null;
  if (
    verb === 'be' &&
    holds(statement) &&
    core[0]?.lower === 'on' &&
    toolKindOf(core) &&
    core.length <= 3
  ) {
    return uses(statement, core.slice(1), displaced);
  }
  if (
    /^(?:have|own)$/.test(verb) &&
    holds(statement) &&
    matches(core, 'a|an #Name #Number?') &&
    toolKindOf(core) === 'phone'
  )
    return uses(statement, core, displaced);
  const switches =
    /^(?:switch|migrate|move|change|upgrade|replace|swap|ditch|drop|uninstall|abandon|retire)$/.test(
      verb,
    );
  return switches && happened(statement) && !clause.passive && valueOf(core) !== ''
    ? readSwitch(statement)
    : null;
}
