import { stemmer } from 'stemmer';
import { isFunctionWord } from './function-words.js';

/** Each group is a word and the forms of it that no suffix rule reaches. */
const IRREGULAR = `
  become became, begin began begun, blow blew blown, break broke broken, bring brought,
  build built, buy bought buys buying, catch caught, choose chose chosen, come came, deal dealt,
  die died dying dies, dig dug, draw drew drawn, dream dreamt, drink drank drunk,
  drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
  find found, fly flew flown flies, forget forgot forgotten, freeze froze frozen, get got gotten,
  give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden,
  hold held, keep kept, know knew known, lead led, learn learnt, leave left, lend lent, lose lost,
  make made, mean meant, meet met, pay paid, ride rode ridden, run ran, say said, see saw seen,
  seek sought, sell sold, send sent, shoot shot, show shown, sing sang sung, sit sat, sleep slept,
  speak spoke spoken, spend spent, stand stood, steal stole stolen, stick stuck, swim swam swum,
  take took taken, teach taught, tell told, think thought, throw threw thrown, try tried tries,
  understand understood, wake woke woken, wear wore worn, win won, write wrote written,
  child children, foot feet, knife knives, man men, mouse mice, person people, shelf shelves,
  tooth teeth, wife wives, woman women,
  color colour colours coloured, favorite favourite favourites, center centre, gray grey,
  neighbor neighbour neighbours, theater theatre, flavor flavour flavours,
  mother mom mum moms mums, father dad dads`;

const BASE_FORMS: ReadonlyMap<string, string> = new Map(
  IRREGULAR.split(',').flatMap((group) => {
    const [base = '', ...forms] = group.trim().split(' ');
    return forms.map((form) => [form, base] as const);
  }),
);

const ENGLISH_WORD = /^[a-z]{3,30}$/;
const MAX_REMEMBERED = 50_000;
/** A longer word may be a view into its whole message, which a cache would then keep alive. */
const MAX_REMEMBERED_LENGTH = 12;
const remembered = new Map<string, string>();

/** The stem of a folded English word. Any other word is its own stem. */
export function stem(word: string): string {
  const known = remembered.get(word);
  if (known !== undefined) return known;
  if (!ENGLISH_WORD.test(word)) return word;
  const cut = stemmer(BASE_FORMS.get(word) ?? word);
  // "Use", "one" and "Ines" must not be taken for "us", "on" and "in".
  const stemmed = isFunctionWord(cut) && !isFunctionWord(word) ? `${cut}~` : cut;
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (word.length <= MAX_REMEMBERED_LENGTH) remembered.set(word, stemmed);
  return stemmed;
}
