import { messageOf } from '#telemetry';

export interface Finding {
  readonly check: string;
  /** With a warning Annals works, though less well than it could. */
  readonly status: 'ok' | 'warning' | 'failed';
  readonly detail: string;
  readonly cure?: string;
}

export type Verdict = Omit<Finding, 'check'>;

export const ok = (detail: string): Verdict => ({ status: 'ok', detail });
export const warning = (detail: string, cure: string): Verdict => ({
  status: 'warning',
  detail,
  cure,
});
export const failed = (detail: string, cure: string): Verdict => ({
  status: 'failed',
  detail,
  cure,
});

/** `cure` is for when `look` throws. */
export async function checked(
  check: string,
  cure: string,
  look: () => Verdict[] | Promise<Verdict[]>,
): Promise<Finding[]> {
  try {
    return (await look()).map((verdict) => ({ check, ...verdict }));
  } catch (error) {
    return [{ check, ...failed(reasonOf(error), cure) }];
  }
}

/** "fetch failed" alone tells nobody anything. */
function reasonOf(error: unknown): string {
  return messageOf(error instanceof TypeError && error.cause !== undefined ? error.cause : error);
}
