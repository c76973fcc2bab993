/**
 * Every number that ranking turns on; docs/recall.md says what each does. A signal's weight is in
 * log-odds: 1 makes a hit e times as likely to be the evidence, where the signal applies in full.
 */
export const WEIGHTS = {
  /** Without the cross-encoder and with it. `npm run bench:fit -- --write` rewrites these. */
  fitted: {
    words: [1.41, 1.41],
    meaning: [2.19, 2.19],
    time: [1.77, 1.77],
    memoryMeaning: [1.39, 1.39],
    exchangeCoverage: [1.82, 1.82],
    passageCoverage: [2.18, 2.18],
    sessionCoverage: [0.77, 0.77],
    questionWords: [1.0, 1.0],
    questionMeaning: [0.67, 0.67],
    wordsBefore: [-0.64, -0.64],
    meaningAfter: [0.33, 0.33],
    meaningNearby: [0.4, 0.4],
    sessionMeaning: [2.33, 2.33],
    scattered: [-1.84, -1.84],
    otherSpeaker: [-2.26, -2.26],
    laterNamed: [-2.3, -2.3],
    unaskedRole: [-4.72, -4.72],
    inPeriod: [1.31, 1.31],
    nearPeriod: [1.83, 1.83],
    wantedTime: [1.84, 1.84],
    wantedNumber: [1.63, 1.63],
    wantedName: [1.92, 1.92],
    opensSession: [0.79, 0.79],
    asks: [-0.55, -0.55],
    onlyAsks: [-0.49, -0.49],
    brief: [-0.38, -0.38],
    long: [-0.22, -0.22],
    isMemory: [-0.35, -0.35],
    reranker: [0, 2],
  },
  /** Set by hand, because the public data has too few cases to learn them from. */
  chosen: {
    key: 2,
    hypothesis: 1,
    graph: 0.5,
    bridge: 3,
    thirdParty: -0.8,
    recency: 0.15,
    importance: 0.3,
    strength: 0.15,
  },
  /** What a query term counts for, beside 1 for an ordinary word. */
  terms: { name: 0.1, framing: 0.25, dateWord: 0.3, date: 1, loneLetter: 0.3, hint: 0.4 },
  keys: { hinted: 0.9, implied: 0.8, named: 0.5, thirdParty: 0.3 },
  /** The best passage's share of a text's score, and what words stand for where there is no vector. */
  sum: { passage: 0.3, unembedded: 0.7 },
  /** Each list's weight, beside 1 for the others. A rank among the few memories is easier to win. */
  rrf: { k: 60, memoryText: 0.7, topicKey: 1.2 },
  /** What an outdated message's value is multiplied by. */
  outdated: 0.6,
  /** The same, for each better result from its session, when a list is wanted. */
  sameSession: 0.93,
  /** Two rivals are close when the weaker match is at least this share of the stronger. */
  closeRivals: 0.85,
} as const;

export type SignalName = keyof typeof WEIGHTS.fitted | keyof typeof WEIGHTS.chosen;
