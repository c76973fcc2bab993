/**
 * The weights of ranking; docs/recall.md says what each does. A signal's weight is in
 * log-odds: 1 makes a hit e times as likely to be the evidence, where the signal applies in full.
 */
export const WEIGHTS = {
  /** Without the cross-encoder and with it. `npm run bench:fit -- --write` rewrites these. */
  fitted: {
    words: [1.39, 0.17],
    meaning: [2.22, 1.61],
    time: [1.41, 1.86],
    memoryMeaning: [0.72, -0.06],
    exchangeCoverage: [1.86, 1.36],
    passageCoverage: [1.9, 1.78],
    sessionCoverage: [0.96, 0.97],
    questionWords: [0.84, 0.39],
    questionMeaning: [0.72, 0.65],
    wordsBefore: [-0.5, -0.44],
    meaningAfter: [0.4, 0.27],
    meaningNearby: [0.47, 0.54],
    sessionMeaning: [2.1, 2.22],
    scattered: [-1.48, -1.59],
    otherSpeaker: [-2.26, -2.08],
    laterNamed: [-2, -1.53],
    unaskedRole: [-3.44, -2.97],
    inPeriod: [1.32, 1.49],
    nearPeriod: [1.38, 1.43],
    wantedTime: [1.6, 1.48],
    wantedNumber: [1.44, 0.84],
    wantedName: [1.01, 1.1],
    opensSession: [0.83, 0.86],
    asks: [-0.54, -0.5],
    onlyAsks: [-0.51, -0.4],
    brief: [-0.59, -0.47],
    long: [-0.51, -0.59],
    isMemory: [-0.16, -0.02],
    reranker: [0, 2.12],
  },
  /** Not fitted, because the public data has too few cases to learn them from. */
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
