export type Lane = 'request' | 'background';

/** So that a flood of requests slows the stages down, and never stops them. */
const REQUESTS_IN_A_ROW: number = 6;

/**
 * Lets one holder at a time use PGlite's only session, requests before background work. Under load
 * the stages then take fewer and larger steps, which is what makes them cheap.
 */
export class Turnstile {
  private readonly waiting: Record<Lane, (() => void)[]> = { request: [], background: [] };
  private isTaken = false;
  private requestsInARow = 0;

  async pass<Result>(lane: Lane, work: () => Promise<Result>): Promise<Result> {
    if (this.isTaken) await new Promise<void>((admit) => this.waiting[lane].push(admit));
    this.isTaken = true;
    try {
      return await work();
    } finally {
      // Not at once, so that a request's next statement is in the queue by then.
      setImmediate(() => {
        this.admitNext();
      });
    }
  }

  private admitNext(): void {
    const { request, background } = this.waiting;
    const isOwed = background.length > 0 && this.requestsInARow >= REQUESTS_IN_A_ROW;
    const queue = request.length > 0 && !isOwed ? request : background;
    this.requestsInARow = queue === request ? this.requestsInARow + 1 : 0;
    this.isTaken = queue.length > 0;
    queue.shift()?.();
  }
}
