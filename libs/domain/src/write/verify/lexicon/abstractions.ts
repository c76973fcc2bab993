import { stemSet } from './word-classes.js';

/** How somebody feels about a thing, or stands towards another person. */
export const ATTITUDES: ReadonlySet<string> = stemSet(`admire admiration appreciate respect value
  favor cherish treasure trust praise compliment congratulate applaud commend approve welcome thank thankful
  grateful gratitude support supportive encourage reassure assure comfort console cheer urge wish
  sympathize sympathy sympathetic empathize empathy empathetic understand acknowledge recognize agree
  proud impressed inspired excited enthusiastic enthusiasm eager keen willing curious interested glad
  pleased happy delighted amazed fascinated concerned hopeful optimistic confident offer`);

/** Words that judge or colour what was said. Whatever they are wrong about, it is no checkable fact. */
export const EVALUATIVE: ReadonlySet<string> = new Set([
  ...ATTITUDES,
  ...stemSet(`good great nice fine wonderful amazing awesome beautiful lovely pleasant enjoyable
    enjoy fun joy joyful pleasure delight satisfying satisfaction fulfilling rewarding meaningful
    memorable valuable worthwhile useful helpful beneficial positive powerful strong deep profound true
    real genuine unique perfect ideal essential crucial vital key main major central notable remarkable
    calm peace peaceful relax soothing refreshing uplifting motivate motivation determined dedicated
    committed passionate passion tough hard difficult challenging personal overall successful`),
]);

/** Words that only join or stage what a summary says. */
export const GLUE: ReadonlySet<string> = stemSet(`despite amid amidst alongside regarding concerning
  according beyond towards whereas thus therefore hence moreover additionally further together
  especially particularly indicate imply show demonstrate reflect reveal discuss talk refer cite add
  recall remember remind reminisce realize notice comment remark confirm affirm inform inquire
  serve act provide bring come lead cause result allow enable let help contribute continue remain stay
  seem appear look face deal handle engage participate pursue seek try attempt focus base consist
  feature contain represent symbolize signify mean source sense role form means aspect factor matter
  example instance case fact manner lot range variety series level amount ongoing upcoming potential
  possible similar related respective own`);

/** Nouns for what cannot be pointed at, and that no ending gives away. */
export const ABSTRACT_NOUNS: ReadonlySet<string> = stemSet(`
  idea thought belief opinion attitude outlook perspective mind mindset insight knowledge wisdom
  memory vision concept theme topic subject issue detail truth principle reason purpose goal dream
  desire wish choice option priority interest taste habit routine method approach strategy process
  system style pattern technique skill talent craft effort practice task duty project work step
  progress growth change shift impact effect influence outcome benefit advantage success failure
  triumph milestone reward worth risk chance luck fate future history background origin life
  lifestyle journey path course stage phase period moment occasion start end finish break pause
  problem trouble obstacle setback hurdle struggle burden pressure challenge crisis chaos
  conflict doubt fear worry anger sorrow regret shame pride courage spirit soul mood
  emotion energy power strength force drive focus care love warmth charm humor beauty grace honor
  freedom justice harmony balance order control safety ease relief rest leisure solace escape
  outlet wellbeing welfare self character nature culture society world area field space
  atmosphere vibe setting scene context bond link tie contact unity teamwork company group
  advice tip feedback input lesson message news story word response answer request promise
  resource material content item object stuff piece product creation gear supply tool
  individual member folk adventure outing pastime exercise workout session venture endeavor`);

/** Nouns for whole classes of things, which a summary puts for one of them or beside its name. */
export const CATEGORIES: ReadonlySet<string> = stemSet(`animal pet creature wildlife plant crop food
  meal dish snack dessert drink beverage ingredient recipe cuisine grocery clothes clothing footwear
  outfit accessory jewelry furniture decor appliance device gadget electronics machine vehicle
  transport instrument toy medicine medication treatment gift book novel series film genre music song
  art artwork photo game sport app software website platform account brand service program class
  building venue facility home outdoors destination region trip tour team club community family
  relative friend peer`);
