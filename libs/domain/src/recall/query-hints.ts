/** What a language model adds to the analysis of a query. */
export interface QueryHints {
  readonly topicKeys: readonly string[];
  /** Synonyms and other words that a matching text may use. */
  readonly terms: readonly string[];
  readonly people: readonly string[];
  /** A sentence that could answer the query, to be embedded beside it. */
  readonly hypothesis: string;
}
