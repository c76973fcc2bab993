/** How the caller of something slow hears of it and stops it. */
export interface Progress {
  readonly signal?: AbortSignal;
  readonly report?: (news: string) => void;
}
