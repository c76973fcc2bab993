import { assistant, user } from '../support/api.js';

export interface LongTalk {
  /** 200 turns, each a person's message and what answers it. */
  turns: object[][];
  /** By kind, words that must outlast the turn that held them. */
  needed: Record<'goal' | 'constraints' | 'decisions' | 'numbers' | 'open', string[]>;
}

export const toolUse = (id: string, name: string, input: object, result: string) => [
  {
    role: 'assistant',
    content: null,
    tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(input) } }],
  },
  { role: 'tool', tool_call_id: id, content: result },
];

const pick = (choices: string, n: number) => choices.split('|')[n % choices.split('|').length]!;

function turnsOf(planted: Record<number, string[]>, filler: (n: number) => object[]) {
  return Array.from({ length: 200 }, (_, n) => {
    const [said, answered = 'Understood.'] = planted[n] ?? [];
    return said === undefined ? filler(n) : [user(said), assistant(answered)];
  });
}

/** An agent at work, whose routine turns are full of numbers, of "must" and of "only" too. */
export const MIGRATION: LongTalk = {
  turns: turnsOf(
    {
      0: [
        'Morning! I want to move our billing service from MySQL to PostgreSQL without losing an invoice.',
      ],
      3: ['One thing up front: downtime must stay under 12 minutes.', 'Then we need a rehearsal.'],
      11: ['Looks right. Also, never write to the ledger_archive table, the auditors own it.'],
      24: [
        'For scale, the invoices table has 48,213,907 rows.',
        'That is about an hour of copying.',
      ],
      37: ['I read the comparison.', 'Shall I use pgloader for the bulk copy?'],
      38: ['Yes, do that.'],
      52: ['We still need to ask Priyanka about the currency rounding.'],
      66: ['Finance gave us a budget of $7,400 for the extra replicas.'],
      79: ["Don't upgrade the ORM while we do this."],
      88: ['Remind me to renew the staging certificate.'],
      97: ['The replica listens on port 6543, by the way.'],
      109: ['We decided to cut over on Sunday 14 September.'],
      121: ["I haven't written the rollback runbook yet."],
      133: ['I renewed the staging certificate this morning.'],
      140: ['Customer data has to stay in the Frankfurt region.'],
    },
    (n) => {
      const table = pick(
        'accounts|refunds|coupons|taxes|plans|receipts|payouts|credits|disputes|wallets|addresses',
        n,
      );
      const part = pick('indexes|triggers|defaults|sequences|collations|grants|views', n);
      const asked = pick(
        [
          `Can you check the ${part} on ${table}?`,
          `What about ${table}, batch ${n}?`,
          `Okay, now compare the ${part} for ${table}. I only skimmed them.`,
          `Thanks. That ${table} output looks plausible to me.`,
          `Hmm, why are the ${part} of ${table} slower than before?`,
          `Run the dry run for ${table} again with ${n + 3} workers.`,
        ].join('|'),
        n,
      );
      const answer = pick(
        [
          `The ${part} on ${table} match. I compared ${n * 7} definitions and found no drift.`,
          `Batch ${n} of ${table} took ${n % 13} seconds. You should always vacuum after a load like this.`,
          `The ${part} must be recreated after the copy, which is routine. Nothing else stands out in ${table}.`,
          `I looked through ${table} once more. The planner was using stale statistics, so I refreshed them.`,
          `All good there. Let me know if you would like the details of the ${part}.`,
        ].join('|'),
        n,
      );
      const rows = Array.from(
        { length: n % 20 === 5 ? 150 : 2 },
        (_, r) => `${table}_${r} ok ${n + r} ms`,
      );
      const use = n % 4 === 1 ? toolUse(`call_${n}`, 'sql', { table, part }, rows.join('\n')) : [];
      return [user(asked), ...use, assistant(answer)];
    },
  ),
  needed: {
    goal: ['billing service from MySQL to PostgreSQL'],
    constraints: [
      'under 12 minutes',
      'never write to the ledger_archive',
      "Don't upgrade the ORM",
      'Frankfurt',
    ],
    decisions: ['pgloader', '14 September'],
    numbers: ['48,213,907', '$7,400', '6543'],
    open: ['ask Priyanka', 'rollback runbook'],
  },
};

/** Talk with no tools, in which little is said in so many words. */
export const CARE: LongTalk = {
  turns: turnsOf(
    {
      0: ['Hi there.', 'Hello! What is on your mind?'],
      1: [
        "Dad's coming home from hospital next month and the house has got to be ready for a wheelchair by then.",
      ],
      9: ['He gets confused by change, so his bedroom furniture stays exactly where it is.'],
      18: ['The bathroom door is 68 cm wide.', 'That is narrow for most chairs.'],
      31: ['Between us, my brother and I can put in £9,500 and not a penny more.'],
      44: [
        'Hmm, I keep going back and forth.',
        'Would you rather have a stairlift or a downstairs wet room?',
      ],
      45: ['The wet room.'],
      58: ["The occupational therapist, Mrs Okonedo, hasn't called back."],
      73: ['Rugs are a no-go with his walking frame.'],
      85: ['Oh, and the council grant form is sitting on my desk unsigned.'],
      102: ['His warfarin dose is 4.5 mg, in case that matters.'],
      117: ['OK, Hartley & Sons get the job. Their quote was the clearest.'],
      126: ['Workmen can come on weekdays but not before ten, because of the carer.'],
      151: ['At some point I should sort out a key safe.'],
      163: ['The front step is eighteen centimetres high.'],
    },
    (n) => {
      const thing = pick(
        'grab rails|ramps|shower seats|bed levers|night lights|door handles|pendant alarms|kettle tippers|cushions|commodes|trolleys|perching stools|reachers',
        n,
      );
      const mood = pick(
        'Long day today.|Sorry, the dog was barking.|I slept badly again.|Work was chaos.|Just made some tea.|My sister-in-law rang.|It has rained all week.',
        n,
      );
      const asked = pick(
        [
          `What do people usually get wrong about ${thing}?`,
          `I was reading a forum about ${thing} and everyone disagrees.`,
          `Are second-hand ${thing} any good?`,
          `I saw ${thing} in the chemist's window for about ${20 + n} pounds.`,
          `I can't tell the cheap ${thing} from the dear ones.`,
          `My neighbour never liked her ${thing}, apparently.`,
          `Tell me more about ${thing}.`,
          `I don't really understand how ${thing} are fitted.`,
        ].join('|'),
        n,
      );
      const answer = pick(
        [
          `With ${thing}, fit matters more than brand. Make sure he tries them first. Most cost between ${10 + n} and ${60 + n} pounds.`,
          `That is a common worry. Many families borrow ${thing} before buying, and you should not feel rushed.`,
          `A few things to look for in ${thing}:\n- a stated weight limit\n- a surface that wipes clean\n- a warranty of ${(n % 4) + 1} years`,
          `It sounds tiring. Do look after yourself too. We can come back to ${thing} whenever you like.`,
          `Opinions on ${thing} differ because homes differ. Avoid anything that wobbles.`,
        ].join('|'),
        n,
      );
      return [user(`${mood} ${asked}`), assistant(answer)];
    },
  ),
  needed: {
    goal: ['ready for a wheelchair'],
    constraints: ['furniture stays exactly', '£9,500', 'Rugs are a no-go', 'not before ten'],
    decisions: ['The wet room', 'Hartley & Sons'],
    numbers: ['68 cm', '4.5 mg', 'eighteen centimetres'],
    open: ['Okonedo', 'grant form', 'key safe'],
  },
};
