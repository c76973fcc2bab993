import { INTENSIFIERS } from './function-words.js';
import { capture, matches } from './pattern.js';
import { opensClause } from './subject.js';
import { wordSet } from './word-set.js';
import { has, isIn } from './words.js';
import type { Words } from './words.js';

const INTERJECTIONS = wordSet(`
  oh ah aw aww um uh hmm wow woah whoa hey hi hello yeah yes yep yup nope nah ok okay well so and but
  anyway anyways btw by-the-way fyi plus also lol haha omg oops sorry thanks thx besides however
  luckily unfortunately sadly thankfully fortunately personally since because although though
  now-that whereas cause cuz`);
/** Openers only when a comma or a colon sets them off. */
const ASIDES = wordSet(`
  no sure right cool great nice wait man look see listen note update correction reminder news awesome
  exactly true agreed congrats first second finally dude edit ps important`);

/** Ways to lead up to a statement that vouch for it and add nothing. */
const FRAMES = [
  'speaking|talking of|about *? , *',
  'guess what *',
  'you know , *',
  'i mean , *',
  'in fact *',
  'of course *',
  'heads up *',
  'just? so you know *',
  'just? for the|your|some? record|information|reference|context|background *',
  'to be honest|clear|fair *',
  'to clarify *',
  'to correct myself *',
  'my bad|mistake *',
  'scratch that *',
  'as you know *',
  'as|like i said|mentioned earlier|before? *',
  'quick|small|good|big|bad|great|exciting update|note|news|correction *',
  'it? turns|turned out that? *',
  'please? remember|note that *',
  'please? remember|note ,|: *',
  'do not forget that *',
  'let us note|remember|record that *',
  'no wait *',
  'it is so|pretty? wild|crazy|great|funny|amazing|nice|sad|true|official that *',
  'hello|hi again|there *',
  'please? keep|bear in mind that? *',
  'i just|recently? realized|realised|remembered|noticed that? *',
  'i just? wanted|want|forgot|have to tell|let|mention|say|share you? know? that? *',
  'i should mention|add|say that? *',
  'just? wanted to tell|let you know? that? *',
  'i just|recently? found out recently? that? *',
  'on another|a side|different|related|brighter? note *',
  'in the meantime *',
  'since we last? talked|spoke|chatted|met last? *',
  'since our last chat|talk|conversation|convo *',
  'in other news *',
  'as for me *',
  'that|this is why *',
  'you will not believe it|this *',
  'i have|got to say|admit *',
];
/** "I'm thrilled that…" takes what follows for granted. */
const REACTION =
  'i|we am|are so|really|super? glad|happy|excited|thrilled|proud|sad|pleased to? say|share|announce|report|tell|let? you? all? know? that? *';

function withoutOneOpener(words: Words): Words {
  const [first, second] = words;
  if (has(first, 'Sign') || isIn(first, INTENSIFIERS)) return words.slice(1);
  if (first?.lower === 'since' && !opensClause(words, 1)) return words;
  if (isIn(first, INTERJECTIONS)) return words.slice(1);
  const setOff = has(second, 'Sign');
  if (setOff && isIn(first, ASIDES)) return words.slice(2);
  // A name that addresses someone, not the first of a list.
  const addresses = setOff && has(first, 'Name') && !has(words[2], 'Name') && second?.text === ',';
  if (addresses && !/^(?:my|our|who|which|a|the)$/.test(words[2]?.lower ?? ''))
    return words.slice(2);
  if (addresses && opensClause(words, 2)) return words.slice(2);
  const framed = capture(words, ...FRAMES).at(-1);
  if (framed) return framed;
  const [reacted] = capture(words, REACTION);
  return reacted && opensClause(reacted, 0) ? reacted : words;
}

const PETS = wordSet('dog puppy pup cat kitten horse rabbit bird parrot hamster turtle pet baby');
const CLOSERS = wordSet(`
  though lol haha btw by-the-way thanks please man dude buddy friend mate bro actually honestly sorry
  anyway fyi`);

function withoutOneCloser(words: Words): Words {
  const [comma, last] = [words.at(-2), words.at(-1)];
  if (has(last, 'Sign') && last?.text !== ')') return words.slice(0, -1);
  if (/^(?:lol|haha|btw|by-the-way|though|please)$/.test(last?.lower ?? ''))
    return words.slice(0, -1);
  if (matches(words.slice(-4), ', take|have a look', ', check it out')) return words.slice(0, -4);
  if (comma?.text !== ',') return words;
  // "I love it, Mel" addresses Mel. "Austin, Texas" and "my dog, Rex" do not.
  const named = words.at(-3);
  const apposed = has(named, 'Name', 'Actor') || isIn(named, PETS);
  const addresses = has(last, 'Person') && !apposed;
  return isIn(last, CLOSERS) || addresses ? words.slice(0, -2) : words;
}

/** Without greetings, fillers, names that address someone, and lead-ins. */
export function withoutFillers(words: Words): Words {
  const shorter = withoutOneCloser(withoutOneOpener(words));
  return shorter.length === words.length ? words : withoutFillers(shorter);
}
