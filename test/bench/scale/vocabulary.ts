import { Random } from './random.js';

const words = (text: string) => text.trim().split(/\s+/);
const ONSETS = words('b br c d dr f g gr h j k l m n p pl r s st t tr v w z');
const VOWELS = words('a e i o u a e o');

/** Real words at the common end, and then as many made-up ones as a long life has rare ones. */
class Lexicon {
  constructor(
    private readonly common: readonly string[],
    private readonly size: number,
    private readonly endings: readonly string[],
  ) {}

  usual(random: Random) {
    return this.at(random.rank(this.size));
  }

  rare(random: Random) {
    return this.at(this.common.length + random.below(this.size));
  }

  private at(rank: number) {
    const known = this.common[rank];
    if (known) return known;
    const random = new Random(this.size, rank);
    const syllable = () => random.pick(ONSETS) + random.pick(VOWELS);
    const word = syllable() + syllable() + random.pick(this.endings);
    return /^[A-Z]/.test(this.common[0]!) ? word[0]!.toUpperCase() + word.slice(1) : word;
  }
}

export const PEOPLE = new Lexicon(
  words(`Anna David Priya Omar Sofia Kenji Laura Peter Amara Lucas Nina Victor Helen Marco Ingrid
    Samuel Rosa Felix Leila Hugo Clara Tariq Julia Oscar Maya Simon Irene Pablo Greta Noah`),
  8000,
  words('na ra lia nor mir ton vik sha'),
);

export const PLACES = new Lexicon(
  words(`Lisbon Toronto Berlin Osaka Denver Nairobi Dublin Madrid Seattle Vienna Lima Oslo Prague
    Boston Sydney Naples Austin Krakow Geneva Glasgow`),
  4000,
  words('burg ville ford mouth stad port'),
);

export const THINGS = new Lexicon(
  words(`project garden report budget bike kitchen camera recipe guitar laptop novel schedule
    database contract jacket piano tent essay printer sofa podcast dashboard invoice telescope
    workshop proposal backpack lamp server playlist fence kayak spreadsheet oven portfolio mural
    keyboard bookshelf newsletter greenhouse prototype mattress violin router quilt thesis canoe
    survey drone carpet album ladder website helmet sketch blender trailer aquarium lecture map`),
  40_000,
  words('ket lor pan dle ment tion ter gram scope board'),
);

export const QUALITIES = words(`old new small large cheap quiet bright heavy simple modern wooden
  blue green red portable reliable noisy sturdy elegant spare digital narrow warm rough`);
export const DEEDS = words(`bought repaired finished sold ordered painted borrowed tested cleaned
  designed returned found built reviewed replaced photographed`);
export const CHORES = words(`check compare measure clean replace move test review label sort update
  protect simplify inspect adjust store share plan`);
export const RELATIONS = words('friend colleague cousin neighbour teacher client coach aunt');
export const PASTIMES = words(`hiking swimming baking painting cycling climbing gardening sailing
  running reading knitting fishing dancing skiing`);
export const JOBS = words('nurse teacher designer developer chef pharmacist translator carpenter');
export const DAYS = words('Monday Tuesday Wednesday Thursday Friday Saturday Sunday');
export const MONTHS = words(`January February March April May June July August September October
  November December`);
