/** Every number that ranking turns on. docs/recall.md says what each one does. */
export const WEIGHTS = {
  /** What a query term counts for, beside 1 for an ordinary word. */
  terms: {
    name: 0.1,
    framing: 0.25,
    dateWord: 0.3,
    date: 1,
    loneLetter: 0.3,
    hint: 0.4,
  },
  keys: { hinted: 0.9, implied: 0.8, named: 0.5, thirdParty: 0.3 },
  sum: { text: 1, vector: 0.7, hypothesis: 0.5, topicKey: 0.4, passage: 0.3, unembedded: 0.7 },
  rrf: { k: 60, memoryText: 0.5, messageText: 1, vector: 0.6, hypothesis: 0.4, topicKey: 1.2 },
  /** Shares of other matches that are added to a document's own; then gains for full coverage. */
  surroundings: {
    question: 0.3,
    before: 0.1,
    after: 0.15,
    twoAway: 0.1,
    session: 0.4,
    remembered: 0.25,
    exchangeCoverage: 0.5,
    sessionCoverage: 0.3,
  },
  /** What the result is multiplied by where the adjustment applies in full. */
  factors: {
    otherSpeaker: 0.6,
    thirdParty: 0.85,
    laterNamed: 0.8,
    unaskedRole: 0.5,
    inPeriod: 1.5,
    wantedTime: 1.25,
    wantedNumber: 1.1,
    mentionsTime: 1.08,
    mentionsName: 1.1,
    firstPerson: 1.1,
    opensSession: 1.15,
    onlyAsks: 0.75,
    brief: 0.85,
    recency: 1.03,
    importance: 1.06,
    strength: 1.03,
    outdated: 0.6,
  },
  /** Two rivals are close when the weaker match is at least this share of the stronger. */
  closeRivals: 0.85,
} as const;
